"""The OS/2 table's claims of coverage. Word substitutes another font for text outside them."""

from __future__ import annotations

from collections.abc import Collection

from fontTools.ttLib.tables.O_S_2f_2 import intersectUnicodeRanges

from zaozi.fonts import sfnt
from zaozi.hanzi.charsets import is_hanzi

_LATIN_1 = 1 << 0
_CODE_PAGES = {"gb2312": 1 << 18, "big5": 1 << 20, "gbk": 1 << 18}
"""A hanzi counts for the first of these that has it. fontTools takes GB2312 for traditional."""
_VERSION_0_LENGTH = 78
_RANGE_FIELDS = [f"ulUnicodeRange{word}" for word in (1, 2, 3, 4)]


def clear(tables: sfnt.Tables) -> None:
    """Claim nothing."""
    if "OS/2" in tables:
        _add_code_page_fields(tables)
        sfnt.set_fields(tables, "OS/2", ulCodePageRange1=0, **dict.fromkeys(_RANGE_FIELDS, 0))


def claim(tables: sfnt.Tables, new: Collection[str], mapped: Collection[str]) -> None:
    """Add the blocks and code pages of the `new` characters. `mapped` has old and new alike."""
    if "OS/2" not in tables or not new:
        return
    _add_code_page_fields(tables)
    blocks = sum(1 << bit for bit in intersectUnicodeRanges(map(ord, new)))
    added = {name: blocks >> 32 * word & 0xFFFFFFFF for word, name in enumerate(_RANGE_FIELDS)}
    added["ulCodePageRange1"] = sum({_code_page(char) for char in new})
    sfnt.set_fields(
        tables,
        "OS/2",
        usFirstCharIndex=min(ord(min(mapped)), 0xFFFF),
        usLastCharIndex=min(ord(max(mapped)), 0xFFFF),
        **{name: bits | sfnt.get_field(tables, "OS/2", name) for name, bits in added.items()},
    )


def _add_code_page_fields(tables: sfnt.Tables) -> None:
    if sfnt.get_field(tables, "OS/2", "version") == 0:
        tables["OS/2"] = tables["OS/2"][:_VERSION_0_LENGTH].ljust(_VERSION_0_LENGTH + 8, b"\0")
        sfnt.set_fields(tables, "OS/2", version=1, ulCodePageRange1=_LATIN_1)


def _code_page(char: str) -> int:
    if not is_hanzi(char):
        return _LATIN_1 if char.isascii() and char.isalpha() else 0
    return next((bit for codec, bit in _CODE_PAGES.items() if char.encode(codec, "ignore")), 0)

"""The name table: reading a font's names, and giving it a new family or style."""

from __future__ import annotations

import re
import zlib
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from fontTools.ttLib import newTable

from zaozi.fonts import sfnt

ENGLISH, CHINESE = 0x409, 0x804
LONGEST_FAMILY = 31
"""Windows lists no longer name."""
_LONGEST_POSTSCRIPT_NAME = 63
_MACINTOSH, _WINDOWS = 1, 3
_MAC_BOLD, _MAC_ITALIC = 0x1, 0x2
_ITALIC, _BOLD, _REGULAR = 0x1, 0x20, 0x40


class NameId(IntEnum):
    """The records that Zaozi reads or sets."""

    COPYRIGHT = 0
    FAMILY = 1
    STYLE = 2
    UNIQUE = 3
    FULL = 4
    POSTSCRIPT = 6
    DESCRIPTION = 10
    LICENCE = 13
    LICENCE_URL = 14
    TYPOGRAPHIC_FAMILY = 16
    TYPOGRAPHIC_STYLE = 17


FAMILY_RECORDS = frozenset({1, 3, 4, 6, 16, 18, 20, 21, 22, 25})
"""Every record that holds the family name, or depends on one that does."""


def read(tables: Mapping[str, bytes]) -> Any:
    """fontTools' name table for the font."""
    names = newTable("name")
    names.decompile(tables.get("name", b"\0\0\0\0\0\6"), None)
    return names


def family_of(names: Any) -> str:
    """The family name without the style, in English where there is one."""
    return _first(names, NameId.TYPOGRAPHIC_FAMILY, NameId.FAMILY)


def style_of(names: Any) -> str:
    """The whole style name, such as "Light Italic"."""
    return _first(names, NameId.TYPOGRAPHIC_STYLE, NameId.STYLE) or "Regular"


def local_families(names: Any) -> dict[int, str]:
    """The family name in each Windows language that has one."""
    return {
        record.langID: record.toUnicode("replace")
        for key in (NameId.FAMILY, NameId.TYPOGRAPHIC_FAMILY)
        for record in names.names
        if record.nameID == key and record.platformID == _WINDOWS
    }


def set_family(tables: sfnt.Tables, families: Mapping[int, str]) -> None:
    """Name the font by `families`, which has a name for ENGLISH and for any other languages."""
    names = read(tables)
    style, linked_style = style_of(names), _first(names, NameId.STYLE) or "Regular"
    # Old programs know four styles to a family, so any other is part of the family's name.
    unlinked = [word for word in style.split() if word not in [*linked_style.split(), "Regular"]]
    had_macintosh_names = names.getName(NameId.FAMILY, _MACINTOSH, 0, 0)
    names.names = [record for record in names.names if record.nameID not in FAMILY_RECORDS]
    postscript = postscript_name(families[ENGLISH], style)
    for language, family in families.items():
        ending = "".join(f" {word}" for word in unlinked)[: LONGEST_FAMILY // 2].rstrip()
        records = {
            NameId.FAMILY: shortened(family, LONGEST_FAMILY - len(ending)) + ending,
            NameId.FULL: full_name(family, style),
        }
        if unlinked:
            records[NameId.TYPOGRAPHIC_FAMILY] = family
        if language == ENGLISH:
            records[NameId.UNIQUE] = f"Zaozi;{postscript}"
            records[NameId.POSTSCRIPT] = postscript
        if language == ENGLISH or not names.getName(NameId.STYLE, _WINDOWS, 1, language):
            records[NameId.STYLE] = linked_style
        for key, text in records.items():
            names.setName(text, key, _WINDOWS, 1, language)
            if had_macintosh_names and language == ENGLISH and text.isascii():
                names.setName(text, key, _MACINTOSH, 0, 0)
    tables["name"] = names.compile(None)


def set_style(tables: sfnt.Tables, style: str) -> None:
    """Make the font the `style` of its family, in its names and in its bold and italic flags."""
    names = read(tables)
    families = {**local_families(names), ENGLISH: family_of(names) or "Untitled"}
    italic = "Italic" in style.split() or bool(
        sfnt.get_field(tables, "head", "macStyle") & _MAC_ITALIC
    )
    bold = style.removesuffix("Italic").strip() == "Bold"
    linked_style = ("Bold " * bold + "Italic" * italic).strip() or "Regular"
    for key, text in ((NameId.STYLE, linked_style), (NameId.TYPOGRAPHIC_STYLE, style)):
        names.removeNames(nameID=key)
        names.setName(text, key, _WINDOWS, 1, ENGLISH)
    tables["name"] = names.compile(None)
    set_family(tables, families)
    sfnt.set_fields(tables, "head", macStyle=_MAC_BOLD * bold | _MAC_ITALIC * italic)
    others = sfnt.get_field(tables, "OS/2", "fsSelection") & ~(_ITALIC | _BOLD | _REGULAR)
    sfnt.set_fields(
        tables, "OS/2", fsSelection=others | (_BOLD * bold | _ITALIC * italic or _REGULAR)
    )


def add_credits(tables: sfnt.Tables, credits: Sequence[str]) -> None:
    """Add to the font's description each sentence that it lacks."""
    names = read(tables)
    description = _first(names, NameId.DESCRIPTION)
    if lacking := [sentence for sentence in credits if sentence not in description]:
        text = " ".join([description, *lacking]).strip()
        # An old English record for the Macintosh would hide the new one from many programs.
        names.removeNames(NameId.DESCRIPTION, _MACINTOSH, 0, 0)
        names.setName(text, NameId.DESCRIPTION, _WINDOWS, 1, ENGLISH)
        tables["name"] = names.compile(None)


def fingerprint(name: str) -> str:
    """Six letters and digits that stand for a name which cannot be spelt out."""
    return f"{zlib.crc32(name.encode()) % 16**6:06X}"


def shortened(name: str, length: int) -> str:
    """`name` in at most `length` characters, still different from other names.

    >>> shortened("Extraordinarily Long", 15)
    'Extraord C24F79'
    """
    if len(name) <= length:
        return name
    mark = fingerprint(name)
    return f"{name[: length - len(mark) - 1].rstrip()} {mark}"


def full_name(family: str, style: str) -> str:
    """The name of one font of a family."""
    return family if style == "Regular" else f"{family} {style}"


def postscript_name(family: str, style: str) -> str:
    """A name in ASCII letters and digits, which differs for different Chinese names too."""
    stem, ending = (re.sub(r"[^A-Za-z0-9]", "", part) for part in (family, style))
    if not family.isascii() or not stem:
        stem = (stem or "Zaozi") + fingerprint(family)
    ending = (ending or fingerprint(style))[: _LONGEST_POSTSCRIPT_NAME // 2]
    stem = shortened(stem, _LONGEST_POSTSCRIPT_NAME - len(ending) - 1).replace(" ", "")
    return f"{stem}-{ending}"


def _first(names: Any, *keys: NameId) -> str:
    return next(filter(None, map(names.getDebugName, keys)), "").strip("\0 ")

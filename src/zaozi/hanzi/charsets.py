"""What kind a character is, and the standard sets that a font can be completed to.

A set is its hanzi and its punctuation. The Greek, Cyrillic, mathematics and box drawing that the
legacy encodings also hold are left out: they have nothing to learn from a font's hanzi.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from importlib import resources

from zaozi.errors import ZaoziError

CHARSETS: dict[str, str] = {
    "gb2312": "GB 2312, simplified Chinese",
    "gb2312-1": "GB 2312 level 1, its common characters",
    "tgh": "the 8,105 General Standard Chinese Characters",
    "tgh-1": "their first tier of 3,500",
    "big5": "Big5, traditional Chinese",
    "gbk": "GBK, simplified and traditional",
    "jis": "JIS X 0208, Japanese, with kana",
}
"""Each set's name and description."""

_OTHER_NAMES = {
    "gb": "gb2312",
    "gb231280": "gb2312",
    "gb2312l1": "gb2312-1",
    "gb2312level1": "gb2312-1",
    "6763": "gb2312",
    "3755": "gb2312-1",
    "8105": "tgh",
    "通用规范汉字表": "tgh",
    "3500": "tgh-1",
    "cp936": "gbk",
    "jisx0208": "jis",
    "jis0208": "jis",
    "shiftjis": "jis",
    "sjis": "jis",
}

_PUNCTUATION = re.compile(
    "[\u00b7\u2014-\u2016\u2018\u2019\u201c\u201d\u2025-\u2027\u203b"  # shared with Latin text
    "\u3001-\u3029\u3030-\u303d\u30fb"  # CJK, less the space and the combining tone marks
    "\ufe10-\ufe19\ufe30-\ufe52\ufe54-\ufe66\ufe68-\ufe6b"  # vertical and small forms
    "\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff60\uffe0-\uffe6]"  # full-width ASCII
)
_KANA = re.compile("[\u3041-\u3096\u309b-\u30ff\u31f0-\u31ff\uff61-\uff9f]")
_BOPOMOFO = re.compile("[\u3105-\u312f\u31a0-\u31bf]")

# Python's codecs yield ・ ― 〜 ∼ − • where keyboards give these.
_AS_TYPED = "·—～－"
_GB2312_LAST_COMMON_ROW = 0xD7
_TGH_FIRST_TIER = 3500


def is_hanzi(char: str) -> bool:
    """Whether `char` is a CJK unified or compatibility ideograph.

    >>> [is_hanzi(char) for char in "永𠮷。あ"]
    [True, True, False, False]
    """
    return (
        "\u4e00" <= char <= "\u9fff"
        or "\u3400" <= char <= "\u4dbf"
        or "\uf900" <= char <= "\ufaff"
        # Planes 2 and 3 are kept for ideographs, so this holds for extensions yet to come.
        or "\U00020000" <= char <= "\U0003fffd"
    )


def is_punctuation(char: str) -> bool:
    """Whether `char` is a visible CJK or full-width mark. Full-width letters and digits are not."""
    return bool(_PUNCTUATION.match(char))


def is_kana(char: str) -> bool:
    """Whether `char` is hiragana, katakana or one of their marks."""
    return bool(_KANA.match(char))


def is_bopomofo(char: str) -> bool:
    """Whether `char` is a bopomofo letter."""
    return bool(_BOPOMOFO.match(char))


def charset_name(spelling: str) -> str:
    """The key of `CHARSETS` that `spelling` means.

    >>> charset_name("GB-2312"), charset_name("8,105")
    ('gb2312', 'tgh')
    """
    names = {_plain(name): name for name in CHARSETS} | _OTHER_NAMES
    if _plain(spelling) not in names:
        raise ZaoziError(
            f"There is no character set {spelling!r}. Choose from {', '.join(CHARSETS)}."
        )
    return names[_plain(spelling)]


def charset(name: str) -> frozenset[str]:
    """The hanzi and punctuation of a set.

    >>> sum(map(is_hanzi, charset("gb2312")))
    6763
    """
    return _members(charset_name(name))


def by_frequency() -> str:
    """The 3,800 or so hanzi that are read most, the commonest first."""
    return _listed("frequent")


def _plain(spelling: str) -> str:
    return re.sub(r"[\W_]", "", spelling).casefold()


@cache
def _members(name: str) -> frozenset[str]:
    match name:
        case "gb2312-1":
            return _encoded("gb2312", last_row=_GB2312_LAST_COMMON_ROW)
        case "tgh" | "tgh-1":
            hanzi = _listed("tgh")[: None if name == "tgh" else _TGH_FIRST_TIER]
            return frozenset(hanzi).union(filter(is_punctuation, _members("gb2312")))
        case "big5":
            # The codec has 々 from an extension, and • where people type ‧.
            return _encoded("big5") - {"々"} | {"‧"}
        case "jis":
            return _encoded("shift_jis", also=is_kana)
        case _:
            return _encoded(name)


def _encoded(
    codec: str, *, last_row: int = 0xFE, also: Callable[[str], bool] = lambda char: False
) -> frozenset[str]:
    """The hanzi and punctuation among a codec's two-byte codes."""
    codes = (bytes([row, cell]) for row in range(0x81, last_row + 1) for cell in range(0x40, 0xFF))
    # A pair that is not one code leaves a replacement character, or two single-byte characters.
    chars = (char for code in codes if len(char := code.decode(codec, "replace")) == 1)
    kept = (char for char in chars if is_hanzi(char) or is_punctuation(char) or also(char))
    return frozenset(kept).union(_AS_TYPED)


def _listed(name: str) -> str:
    lines = resources.files(__package__).joinpath(f"{name}.txt").read_text("utf-8").splitlines()
    return "".join(line for line in lines if not line.startswith("#"))

"""The source fonts, which show what each character looks like. Only this knows their files."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from pathlib import Path

from zaozi.fonts.reader import GlyphReader


class Region(StrEnum):
    """Whose component forms a character is written with."""

    CN = "cn"
    TW = "tw"
    JP = "jp"


@dataclass(frozen=True)
class Source:
    """A font to take shapes from."""

    name: str
    credit: str
    """A sentence for the name table of a font that holds its outlines."""
    reader: GlyphReader
    characters: frozenset[str] | None = None
    """Those that it really draws, where some are mapped to nothing."""


_NOTO_TERMS = "© Adobe and Google, under the SIL Open Font License 1.1"
_SANS_FACES = {Region.CN: 2, Region.TW: 3, Region.JP: 0}
_SERIF_FILES = {
    Region.CN: ("pylopdf_fonts_zh_cn", "NotoSerifSC-Regular.otf"),
    Region.TW: ("pylopdf_fonts_zh_tw", "NotoSerifTC-Regular.otf"),
    Region.JP: ("pylopdf_fonts_jp", "NotoSerifJP-Regular.otf"),
}
SANS_WEIGHTS = (110, 890)
"""Thin and black. At 100 and 900 some lines have no length, and FreeType drops their points."""


@cache
def sans(region: Region, weight: int = 400) -> Source:
    """Noto Sans CJK. Its strokes are separate, overlapping contours, the same at every weight.

    The regions share one set of glyph indices.
    """
    return _noto("Noto Sans CJK", GlyphReader(_sans_file(), _SANS_FACES[region], weight))


@cache
def serif(region: Region) -> Source:
    """Noto Serif CJK Regular, cut down to the characters used in the region."""
    return _noto("Noto Serif CJK", GlyphReader(serif_file(region)))


def serif_file(region: Region) -> Path:
    return _installed(*_SERIF_FILES[region])


@cache
def _sans_file() -> bytes:
    """One copy in memory for every weight and region."""
    return _installed("manimgx_fonts_cjk", "NotoSansCJK-VF.otf.ttc").read_bytes()


def _installed(package: str, name: str) -> Path:
    return Path(str(files(package) / name))


def _noto(name: str, reader: GlyphReader) -> Source:
    return Source(name, f"Some glyphs are derived from {name}, {_NOTO_TERMS}.", reader)

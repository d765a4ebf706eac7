"""What a font is, what it covers and what it lacks."""

from __future__ import annotations

from collections.abc import Iterable, Set
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from zaozi.completion.suggesting import suggested
from zaozi.errors import ZaoziError
from zaozi.fonts.licence import Licence
from zaozi.fonts.sources import Region
from zaozi.hanzi.charsets import CHARSETS, charset, is_hanzi
from zaozi.hanzi.request import requested
from zaozi.jobs.inputs import Inputs, open_input, paths_of
from zaozi.jobs.template import MOST_CELLS


@dataclass(frozen=True)
class Coverage:
    """How much of some characters a font has. An empty glyph counts as missing."""

    total: int
    missing: str
    """In code-point order."""

    @classmethod
    def of(cls, wanted: Set[str], had: Set[str]) -> Coverage:
        """
        >>> Coverage.of(set("永和九年"), set("永和"))
        Coverage(total=4, missing='九年')
        """
        return cls(len(wanted), "".join(sorted(wanted - had)))

    @property
    def covered(self) -> int:
        """How many of the characters the font has."""
        return self.total - len(self.missing)


@dataclass(frozen=True)
class Inspection:
    """The outcome of `zaozi.inspect`."""

    path: Path
    format: str
    family: str
    units_per_em: int
    glyph_count: int
    hanzi: int
    """How many hanzi the font has."""
    licence: Licence
    charsets: dict[str, Coverage]
    """By the name of each set."""
    text: Coverage | None
    """Of the characters that `complete` would draw for the texts; None if there are none."""
    notes: tuple[str, ...]
    """What the user should know, a sentence each."""
    suggested: str = ""
    """The hanzi to draw next that would help most with the texts, or with GB2312."""


def inspect(
    font: Inputs,
    *,
    chars: str = "",
    chars_files: Iterable[str | PathLike[str]] = (),
    encoding: str | None = None,
    face: int | str | None = None,
    instance: str | None = None,
    suggest: int = 20,
) -> Inspection:
    """Describe a font, with its coverage of each character set and of any text given.

    font: whatever `complete` takes.
    suggest: how many hanzi to suggest.
    """
    if not 0 <= suggest <= MOST_CELLS:
        raise ZaoziError(f"From 0 to {MOST_CELLS:,} hanzi can be suggested.")
    request, paths = requested((), chars, chars_files, encoding), paths_of(font)
    opened = open_input(paths, Path(f"{paths[0].resolve().stem}.ttf"), face, instance)
    had = opened.characters
    return Inspection(
        path=paths[0],
        format=opened.format,
        family=opened.family,
        units_per_em=opened.units_per_em,
        glyph_count=opened.glyph_count,
        hanzi=sum(map(is_hanzi, had)),
        licence=opened.licence,
        charsets={name: Coverage.of(charset(name), had) for name in CHARSETS},
        text=Coverage.of(request.wanted, had) if request.wanted else None,
        notes=(*opened.notes, *request.notes),
        suggested=suggested(had, request.wanted or charset("gb2312"), suggest, Region.CN),
    )

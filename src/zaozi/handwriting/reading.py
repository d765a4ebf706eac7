"""Filled pages, in any order, as the outlines of a font."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from zaozi.errors import ZaoziError
from zaozi.fonts.images import GlyphFolder
from zaozi.fonts.images.drawing import Drawing
from zaozi.fonts.images.placement import placed_as_written
from zaozi.handwriting.cells import Fault, read_cell
from zaozi.handwriting.flattening import FlatPage, flattened
from zaozi.handwriting.scans import pictures_in
from zaozi.handwriting.sheet import CELLS, Page
from zaozi.hanzi.charsets import is_hanzi


def read_sheets(paths: Sequence[Path]) -> GlyphFolder:
    """A character that was written twice is taken from the later page, unless that one is cut."""
    drawings: dict[str, Drawing] = {}
    faults: dict[str, Fault | None] = {}
    pages: set[Page] = set()
    notes: list[str] = []
    for flat in (each for path in paths for each in _pages_in(path, notes)):
        pages.add(flat.page)
        for char, square in zip(flat.page.chars, CELLS, strict=False):
            cell = read_cell(flat, square, is_hanzi=is_hanzi(char))
            if char not in drawings or (cell.drawing and (faults[char] or not cell.fault)):
                faults[char] = cell.fault
                drawings |= {char: cell.drawing} if cell.drawing else {}
    if not drawings:
        raise ZaoziError("No handwriting can be read on these pages. Use a dark pen.")
    for fault in Fault:
        if chars := "".join(sorted(char for char in faults if faults[char] is fault)):
            notes.append(f"{fault.value}: {chars}")
    for total in sorted({page.total for page in pages}):
        numbers = set(range(1, total + 1)) - {each.number for each in pages if each.total == total}
        notes += [f"Page {number} of {total} was not given." for number in sorted(numbers)]
    return GlyphFolder(*placed_as_written(dict(sorted(drawings.items()))), tuple(notes))


def _pages_in(path: Path, notes: list[str]) -> Iterator[FlatPage]:
    """A scanner takes the blank backs too, so only a file with no sheet at all is an error."""
    others, number = [], 0
    for number, picture in enumerate(pictures_in(path), 1):
        try:
            flat = flattened(picture)
        except ZaoziError as error:
            where = f"page {number} of {path}" if number > 1 else path
            raise ZaoziError(f"Cannot read {where}: {error}.") from None
        if flat:
            yield flat
        else:
            others.append(str(number))
    if len(others) == number:
        raise ZaoziError(f"{path} shows no sheet from zaozi template, with its corner squares.")
    if others:
        notes.append(f"These pages of {path.name} show no sheet: {', '.join(others)}.")

"""A folder of glyph pictures, one character a file, read as the outlines of a font.

`names` says which character each file shows. `bitmap` and `svg` turn a file into a `Drawing`: ink
on a canvas, in the file's own units. `placement` then looks at all the drawings together to tell
what the canvases mean, and sets each in the em.
"""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from zaozi.errors import ZaoziError
from zaozi.fonts.images.bitmap import read_bitmaps
from zaozi.fonts.images.drawing import Drawing
from zaozi.fonts.images.names import files_note, glyph_files
from zaozi.fonts.images.placement import placed
from zaozi.fonts.images.svg import read_svg
from zaozi.glyphs.outline import Outline

__all__ = ["GlyphFolder", "read_drawing", "read_glyph_folder"]


@dataclass(frozen=True)
class GlyphFolder:
    """Glyphs at 1,000 units to the em. A hanzi's square is x 0 to 1000, y -120 to 880."""

    outlines: dict[str, Outline]
    """Without overlaps, outer contours anticlockwise, in code point order."""
    advances: dict[str, int]
    notes: tuple[str, ...]
    """Sentences for the user: files passed over or blank, and any change of size."""


def read_drawing(char: str, path: Path) -> Drawing:
    """One picture of a character, on its own."""
    return read_svg(path) if path.suffix.lower() == ".svg" else read_bitmaps({char: path})[char]


def read_glyph_folder(folder: Path) -> GlyphFolder:
    """Read every picture in `folder` that is named by a character or a code point."""
    files, notes = glyph_files(folder)
    svgs = {char: path for char, path in files.items() if path.suffix.lower() == ".svg"}
    drawings = {char: read_svg(path) for char, path in svgs.items()}
    drawings |= read_bitmaps({char: path for char, path in files.items() if char not in svgs})

    inked = {char: drawings[char] for char in sorted(drawings) if not drawings[char].is_blank}
    if blank := [path for char, path in files.items() if char not in inked]:
        notes.append(files_note(blank, "blank"))
    if not inked:
        advice = "Name each picture by its character, like 永.png or U+548C.svg."
        raise ZaoziError(" ".join([f"{folder} has no glyph pictures.", *notes, advice]))
    outlines, advances, changes = placed(inked)
    return GlyphFolder(outlines, advances, (*notes, *changes))

"""Opening what a completion starts from: the user's font or images, and a source font."""

from __future__ import annotations

import string
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from zaozi.completion.guide import has_guide
from zaozi.completion.samples import Samples
from zaozi.errors import ZaoziError
from zaozi.fonts.destination import wants_quadratic
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.font import Font
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, Source
from zaozi.glyphs.clean import finished
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.hanzi.request import Request

Inputs = str | PathLike[str] | Sequence[str | PathLike[str]]
_SCANS = {
    ".pdf",
    ".png",
    ".jpg",
    ".jpeg",
    ".bmp",
    ".tif",
    ".tiff",
    ".webp",
    ".gif",
    ".heic",
    ".heif",
}
_REGION_OF_SET = {"big5": Region.TW, "jis": Region.JP}


def paths_of(input: Inputs) -> list[Path]:
    """A font, a folder of glyph images, or some photos of handwritten sheets."""
    paths = [Path(input)] if isinstance(input, str | PathLike) else list(map(Path, input))
    if not paths or (paths[1:] and not all(map(_is_scan, paths))):
        raise ZaoziError("Give one font or folder, or else photos, scans or PDFs of sheets.")
    return paths


def open_input(input: Inputs, output: Path, face: int | str | None, instance: str | None) -> Font:
    """The input as a font. One made from images has no path, and is named after `output`."""
    paths = paths_of(input)
    path = paths[0]
    is_folder = path.is_dir() and path.suffix.lower() != ".ufo"
    if not (_is_scan(path) or is_folder) or (path / "metainfo.plist").exists():
        return open_font(path, face=face, instance=instance)
    from zaozi.fonts.building import UNITS_PER_EM, new_font
    from zaozi.fonts.images import read_glyph_folder

    if is_folder:
        folder = read_glyph_folder(path)
    else:
        from zaozi.handwriting.reading import read_sheets

        folder = read_sheets(paths)
    glyphs, quadratic = [], wants_quadratic(None, output)
    for char, outline in folder.outlines.items():
        outline = finished(outline, quadratic=quadratic, units_per_em=UNITS_PER_EM)
        glyphs.append(NewGlyph(char, outline, folder.advances[char]))
    return replace(new_font(glyphs, output.stem, quadratic=quadratic), notes=folder.notes)


def _is_scan(path: Path) -> bool:
    return path.suffix.lower() in _SCANS and not path.is_dir()


def basic_characters() -> frozenset[str]:
    """What a new font needs besides hanzi."""
    punctuation = (char for char in charset("gb2312-1") if not is_hanzi(char))
    return frozenset([*string.ascii_letters, *string.digits, *string.punctuation, *punctuation])


def region_for(name: str | None, request: Request) -> Region:
    """The region named, or else the one that all the sets asked for belong to, or else China."""
    if name is None:
        regions = {_REGION_OF_SET.get(each, Region.CN) for each in request.charsets}
        return regions.pop() if len(regions) == 1 else Region.CN
    if name.lower() not in list(Region):
        raise ZaoziError(f"There is no region {name!r}. Choose from {', '.join(Region)}.")
    return Region(name.lower())


def open_source(path: Path) -> Source:
    """The user's own choice of a font to fit glyphs from."""
    font = open_font(path)
    samples_of(font, "".join(filter(is_hanzi, font.characters)), path)
    credit = f"Some glyphs are derived from {font.family}. {font.licence.copyright or ''}"
    return Source(font.family, credit.strip(), font.reader, font.characters)


def samples_of(font: Font, hanzi: str, path: Path) -> Samples:
    """Those of a font's hanzi that the guide has too, as only they can be measured against it."""
    samples = Samples(font.reader, "".join(filter(has_guide, hanzi)))
    if not samples.spread(5):
        lacks = "no usable common hanzi" if hanzi else "no hanzi"
        raise ZaoziError(f"{path} has {lacks} to learn a style from. Five are enough.")
    return samples

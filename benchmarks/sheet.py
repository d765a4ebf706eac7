"""A sheet of new glyphs, each under the one that the font's designer drew, to be looked at.

    python -m benchmarks.sheet sheet.png FONT... [--keep 100] [--count 50] [--size 200]

The glyphs are the first hanzi of a random order, however they were drawn: none is picked.
With several counts to keep, each gives a row of its own under the genuine one.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import zaozi
from benchmarks.cutdown import cut_down, shuffled_hanzi
from zaozi.fonts.opening import open_font
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render

COLUMNS = 10


def drawn_from(font: Path, kept: list[str], wanted: list[str]) -> list[Outline]:
    with TemporaryDirectory() as folder:
        given = cut_down(font, kept, Path(folder))
        done = zaozi.complete(given, given.with_stem("out"), chars="".join(wanted))
    glyphs = sorted(done.glyphs, key=lambda glyph: wanted.index(glyph.char))
    print(font.stem, len(kept), *(glyph.char + glyph.method[0] for glyph in glyphs))
    return [glyph.outline for glyph in glyphs]


def rows_for(font: Path, keep: list[int], count: int, size: int, seed: int) -> list[np.ndarray]:
    hanzi, reader = shuffled_hanzi(font, seed), open_font(font).reader
    wanted, rest = hanzi[:count], hanzi[count:]
    versions = [[reader.outline(char) for char in wanted]]
    versions += [drawn_from(font, rest[:kept], wanted) for kept in keep]
    cells = np.zeros((-(-count // COLUMNS) * COLUMNS, len(versions) * size, size), np.uint8)
    for cell, outlines in zip(cells, zip(*versions, strict=True), strict=False):
        cell[:] = np.vstack([render(o.scaled(1000 / reader.units_per_em), size) for o in outlines])
        cell[:size] //= 3
    return [np.hstack(list(row)) for row in cells.reshape(-1, COLUMNS, *cells.shape[1:])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("fonts", nargs="+", type=Path)
    parser.add_argument("--keep", nargs="+", type=int, default=[100])
    for name, default in {"count": 50, "size": 200, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    settings = given.keep, given.count, given.size, given.seed
    rows = [row for font in given.fonts for row in rows_for(font, *settings)]
    Image.fromarray(255 - np.vstack(rows)).save(given.output, optimize=True)


if __name__ == "__main__":
    main()

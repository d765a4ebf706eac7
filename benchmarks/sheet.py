"""A sheet of assembled glyphs, each under the one that the font's designer drew, to be looked at.

    python -m benchmarks.sheet sheet.png FONT... [--keep 750] [--count 50] [--size 200]

The glyphs are the first that were assembled, of hanzi in a random order: none is picked.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import zaozi
from benchmarks.cutdown import cut_down, shuffled_hanzi
from zaozi.fonts.opening import open_font
from zaozi.glyphs.raster import render

COLUMNS = 10


def rows_for(font: Path, keep: int, count: int, size: int, seed: int) -> list[np.ndarray]:
    hanzi, reader = shuffled_hanzi(font, seed), open_font(font).reader
    wanted, kept = hanzi[: 3 * count], hanzi[3 * count :][:keep]
    with TemporaryDirectory() as folder:
        given = cut_down(font, kept, Path(folder))
        done = zaozi.complete(given, given.with_stem("out"), chars="".join(wanted))
    made = {g.char: g.outline for g in done.glyphs if g.method == zaozi.Method.ASSEMBLED}
    chars = [char for char in wanted if char in made][:count]
    print(font.stem, "".join(chars))

    cells = np.zeros((-(-count // COLUMNS) * COLUMNS, 2 * size, size), np.uint8)
    for cell, char in zip(cells, chars, strict=False):
        genuine, new = (
            o.scaled(1000 / reader.units_per_em) for o in (reader.outline(char), made[char])
        )
        cell[:] = np.vstack([render(genuine, size) // 3, render(new, size)])
    return [np.hstack(list(row)) for row in cells.reshape(-1, COLUMNS, 2 * size, size)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("fonts", nargs="+", type=Path)
    for name, default in {"keep": 750, "count": 50, "size": 200, "seed": 0}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    settings = given.keep, given.count, given.size, given.seed
    rows = [row for font in given.fonts for row in rows_for(font, *settings)]
    Image.fromarray(255 - np.vstack(rows)).save(given.output, optimize=True)


if __name__ == "__main__":
    main()

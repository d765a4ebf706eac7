"""Every font in some folders is inspected and completed, to find those that go worst.

    python -m benchmarks.fonts FOLDER... [--sheet worst.png]

Each is asked for a few simplified characters, and to redraw 12 of its own, which are scored.
It is a fault if OTS has a new complaint or an old glyph has changed. The sheet shows the ten worst.
"""

import argparse
import logging
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import zaozi
from tests.builders import sanitizer_complaints
from zaozi.completion.comparison import window_for
from zaozi.fonts.folders import font_files_in
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.raster import render
from zaozi.hanzi.charsets import charset, is_hanzi

GUIDE = set(sans(Region.CN).reader.mapped)
ASKED, REDRAWN, SIDE = "这们说时，", 12, 112


def trial(path: Path, folder: Path) -> tuple[float, list[str], np.ndarray]:
    """The unlikeness, the faults, and a picture of the genuine glyphs above the redrawn ones."""
    found, font = zaozi.inspect(path), open_font(path)
    hanzi = sorted(filter(is_hanzi, font.characters & charset("gbk") or font.characters & GUIDE))
    hidden = "".join(np.random.default_rng(0).permutation(hanzi)[: min(REDRAWN, len(hanzi) // 4)])
    output = folder / ("out.otf" if "CFF" in found.format else "out.ttf")
    zaozi.complete(path, output, chars=ASKED, redraw=hidden, overwrite=True, workers=1)
    old, new = font.reader, open_font(output).reader
    kept = sorted(font.characters - set(hidden))[::20]
    before = set(sanitizer_complaints(path))
    # OTS stops at its first error, and so never comes to the warnings that such a font has.
    faults = sorted(set(sanitizer_complaints(output)) - before)
    faults = [each for each in faults if "ERROR" in each or "ERROR" not in "".join(before)][:3]
    if not all(np.array_equal(old.outline(c).points, new.outline(c).points) for c in kept):
        faults.append("an old glyph changed")
    rows = [
        [each.outline(c).scaled(1000 / each.units_per_em) for c in hidden] for each in (old, new)
    ]
    window = window_for(rows[0])
    score = np.mean([zaozi.Scores.of(*pair, window).unlikeness for pair in zip(*rows, strict=True)])
    ink = np.block([[render(each, SIDE, window) for each in row] for row in rows])
    ink[:SIDE] //= 2
    return float(score), faults, np.pad(ink, ((0, 8), (0, SIDE * (REDRAWN - len(hidden)))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--sheet", type=Path)
    given, results = parser.parse_args(), []
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    for path in (path for folder in given.folders for path in font_files_in(folder)):
        with TemporaryDirectory() as folder:
            started = time.perf_counter()
            try:
                score, faults, picture = trial(path, Path(folder))
            except zaozi.ZaoziError as error:
                print(f"{path.name:40} refused: {error}", flush=True)
                continue
        print(
            f"{path.name:40} {score:.3f} {time.perf_counter() - started:5.1f} s",
            *faults,
            flush=True,
        )
        results.append((score, path.name, picture))
    worst = sorted(results, key=lambda result: -result[0])[:10]
    print("The worst:", *(name for _, name, _ in worst))
    if given.sheet:
        Image.fromarray(255 - np.vstack([picture for *_, picture in worst])).save(given.sheet)


if __name__ == "__main__":
    main()

"""How many cells of a sheet are read, when a font fills it in and it is photographed badly.

    python -m benchmarks.handwriting FONT... [--seed 0] [--photos FOLDER]

A cell counts if its glyph, stretched to the font's own, has no ink more than 0.6 mm from that
glyph's, and lacks under 2% of it. A piece of a grid line would fail the first test.
"""

import argparse
import io
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from PIL import Image

import zaozi
from zaozi.fonts.images.drawing import ink_box
from zaozi.fonts.opening import open_font
from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged
from zaozi.handwriting import sheet
from zaozi.handwriting.reading import read_sheets
from zaozi.handwriting.scans import pictures_in

A4_WIDTH, A4_HEIGHT, EM_MM = 210, 297, 13


def filled(page: np.ndarray, chars: str, hand: GlyphReader, rng: np.random.Generator) -> np.ndarray:
    """An A4 page with a font's glyphs in its cells. A space leaves a cell empty."""
    page, per_mm = page.astype(np.float32), page.shape[1] / A4_WIDTH
    frame = np.array([A4_WIDTH - sheet.WIDTH, A4_HEIGHT - sheet.HEIGHT]) / 2
    for char, (left, top, side) in zip(chars, sheet.CELLS, strict=False):
        if outline := hand.outline(char):
            window = hand.units_per_em * side / EM_MM
            corner = ink_box(outline).reshape(2, 2).mean(0) - window * rng.uniform(0.46, 0.54, 2)
            ink = render(outline, size := round(side * per_mm), (*corner, window)) / 255
            x, y = np.rint((frame + np.array([left, top])) * per_mm).astype(int)
            page[y : y + size, x : x + size] *= 1 - rng.uniform(0.5, 0.9) * ink
    return page.astype(np.uint8)


def photographed(page: np.ndarray, rng: np.random.Generator, side: int = 3000) -> Image.Image:
    """Curled, skewed and turned on a desk, under a hard shadow, a little blurred, as a JPEG."""
    (height, width), size = page.shape, (side * 3 // 4, side)
    rows, columns = np.mgrid[:height, :width].astype(np.float32)
    curl = rng.uniform(-1, 1, 2).astype(np.float32) * width / A4_WIDTH
    bulge = np.sin(np.pi * columns / width) * np.sin(np.pi * rows / height)
    page = cv2.remap(page, columns + curl[0] * bulge, rows + curl[1] * bulge, cv2.INTER_LINEAR)
    page = cv2.GaussianBlur(page, (0, 0), 0.5 * height / side)
    unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    goal = ((unit - 0.5) * (0.55, 0.78) + rng.uniform(-0.04, 0.04, (4, 2))) @ (1, 1j) * side
    goal = goal * np.exp(1j * rng.uniform(-0.12, 0.12)) + complex(*size) / 2
    corners = np.float32(unit * (width, height)), np.float32([goal.real, goal.imag]).T.copy()
    photo = cv2.warpPerspective(page, cv2.getPerspectiveTransform(*corners), size, borderValue=70)

    shadow = np.ones((100, 75), np.float32)
    cv2.fillPoly(shadow, [rng.integers(-10, 100, (5, 2))], rng.uniform(0.35, 0.6))
    light = cv2.resize(shadow * np.linspace(0.7, 0.95, 75, dtype=np.float32), size)
    photo = cv2.GaussianBlur(photo * light, (0, 0), 0.7) + 3 * rng.standard_normal(
        size[::-1], np.float32
    )
    stream, turned = io.BytesIO(), np.rot90(photo.clip(0, 255).astype(np.uint8), rng.integers(4))
    Image.fromarray(turned).save(stream, "JPEG", quality=60)
    return Image.open(stream)


def centre_and_size(outline: Outline) -> tuple[np.ndarray, float]:
    """Of the ink as a whole, since the tip of one hairline would move its box."""
    (left, bottom), side = outline.box[:2], np.ptp(outline.points, axis=0).max()
    rows, columns = (render(outline, 300, (left, bottom, side)) > 127).nonzero()
    points = np.c_[columns + 0.5, 299.5 - rows] * side / 300 + (left, bottom)
    return points.mean(0), points.var(0).sum() ** 0.5


def is_faithful(read: Outline, written: Outline, units_per_em: int) -> bool:
    written = merged(written.scaled(EM_MM * 10 / units_per_em))
    (ours, our_size), (theirs, their_size) = map(centre_and_size, (read, written))
    read = read.moved_to((read.points - ours) * their_size / our_size + theirs)
    inks = [render(each, 260, (*theirs - 130, 260)) > 127 for each in (read, written)]
    far = [cv2.distanceTransform((~ink).view(np.uint8), cv2.DIST_L2, 5) for ink in inks]
    return bool(far[1][inks[0]].max() <= 6 and np.mean(far[0][inks[1]] > 3) < 0.02)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--photos", type=Path, help="a folder to keep them in")
    given = parser.parse_args()
    rng = np.random.default_rng(given.seed)
    with TemporaryDirectory() as scratch:
        folder = given.photos or Path(scratch)
        made = zaozi.template(Path(scratch) / "sheet.pdf", count=300)
        pages = list(pictures_in(made.output))
        for font, side in ((open_font(f), s) for f in given.fonts for s in (4000, 2000)):
            paths = [folder / f"{font.path.stem}-{side}-{at}.jpg" for at in range(len(pages))]
            for at, (page, path) in enumerate(zip(pages, paths, strict=True)):
                page = filled(page, made.chars[100 * at :], font.reader, rng)
                photographed(page, rng, side).save(path, quality="keep")
            started, read = time.perf_counter(), read_sheets(paths).outlines
            seconds, written = time.perf_counter() - started, set(made.chars) & font.characters
            hand, em = font.reader.outline, font.units_per_em
            wrong = [c for c in written if c not in read or not is_faithful(read[c], hand(c), em)]
            print(
                f"{font.path.stem:28} {side} px: {len(written) - len(wrong)} of {len(written)}, "
                f"{len(read.keys() - written)} from empty cells, {seconds:.1f} s",
                "".join(wrong),
                flush=True,
            )


if __name__ == "__main__":
    main()

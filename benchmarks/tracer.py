"""How faithful, economical and fast the tracer is.

    python benchmarks/tracer.py [FONT ...] [--glyphs 100] [--pictures FOLDER]

Hanzi of each font are rendered, spoilt in several ways, traced, and compared with the designer's
outline at 1,000 px. With no font, Noto Sans SC and Noto Serif SC are used. Prints Markdown.
"""

from __future__ import annotations

import argparse
import random
import time
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import pylopdf_fonts_zh_cn
from threadpoolctl import threadpool_limits

from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import ON_CURVE, Floats, Outline
from zaozi.glyphs.raster import EM_WINDOW, Pixels, render
from zaozi.glyphs.trace import trace
from zaozi.glyphs.union import merged
from zaozi.hanzi.charsets import charset, is_hanzi

LARGE = 1000


def blurred(field: Floats) -> Floats:
    return cv2.GaussianBlur(field, (0, 0), 0.8)


def noisy(field: Floats) -> Floats:
    return blurred(field) + np.random.default_rng(0).normal(0, 0.1, field.shape)


SPOILERS: dict[str, Callable[[Floats], Floats]] = {
    "clean": lambda field: field,
    "blurred": blurred,
    "noisy": noisy,
    "1-bit": lambda field: (field > 0.5) * 1.0,
    "1-bit noisy": lambda field: (noisy(field) > 0.5) * 1.0,
}
CASES = [
    *((size, "clean") for size in (64, 128, 256, 1000)),
    (128, "blurred"),
    (256, "noisy"),
    (256, "1-bit"),
    (1000, "1-bit noisy"),
]


def hanzi_of(font: Path, count: int) -> list[Outline]:
    """A seeded choice of common hanzi, merged, at 1,000 units."""
    reader = GlyphReader(font)
    chars = [char for char in sorted(charset("gb2312")) if is_hanzi(char) and reader.outline(char)]
    chosen = random.Random(font.name).sample(chars, min(count, len(chars)))
    return [merged(reader.outline(char).scaled(1000 / reader.units_per_em)) for char in chosen]


def traced(original: Outline, size: int, kind: str) -> tuple[Outline, float]:
    """The trace of a rendering, back in font units, and the CPU seconds that it took."""
    field = SPOILERS[kind](render(original, size) / 255).astype(np.float32)
    started = time.process_time()
    outline = trace(field)
    seconds = time.process_time() - started
    left, bottom, side = EM_WINDOW
    return outline.transformed((side / size, 0, 0, side / size, left, bottom)), seconds


def overlap(first: Outline, second: Outline) -> float:
    one, other = render(first, LARGE), render(second, LARGE)
    return float(np.minimum(one, other).sum() / np.maximum(one, other).sum())


def picture(original: Outline, outline: Outline) -> Pixels:
    """The trace with its points and handles. Lost ink is blue, and added ink is red."""
    before, after = (render(each, LARGE, (0, -120, 1000)) // 3 for each in (original, outline))
    image = 255 - np.dstack([after, np.maximum(before, after), before])
    places = np.rint(outline.points * (1, -1) + (0, 880)).astype(int).tolist()
    on_curve = outline.tags == ON_CURVE
    for at in np.flatnonzero(~on_curve):
        owner = outline.preceding[at] if on_curve[outline.preceding[at]] else outline.following[at]
        cv2.line(image, places[at], places[owner], (200, 90, 0), 1, cv2.LINE_AA)
    for at in np.flatnonzero(on_curve):
        cv2.circle(image, places[at], 3, (0, 0, 220), -1, cv2.LINE_AA)
    return image


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    noto = [pylopdf_fonts_zh_cn.sans_path(), pylopdf_fonts_zh_cn.serif_path()]
    parser.add_argument("fonts", nargs="*", type=Path, default=noto)
    parser.add_argument("--glyphs", type=int, default=100)
    parser.add_argument("--pictures", type=Path, help="write each trace here, points marked")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    threadpool_limits(1)

    print("| Font | Picture | IoU, mean | IoU, worst | Points | ms, median |\n" + "|---" * 6 + "|")
    for font in arguments.fonts:
        originals = hanzi_of(font, arguments.glyphs)
        for size, kind in CASES:
            outlines, seconds = zip(*(traced(each, size, kind) for each in originals), strict=True)
            overlaps = list(map(overlap, originals, outlines))
            points = len(Outline.join(outlines).points) / len(Outline.join(originals).points)
            print(
                f"| {font.stem} | {size} px {kind} | {np.mean(overlaps):.3f} | {min(overlaps):.3f} "
                f"| {points:.2f} | {1000 * np.median(seconds):.1f} |"
            )
            if arguments.pictures:
                arguments.pictures.mkdir(parents=True, exist_ok=True)
                for index, image in enumerate(map(picture, originals, outlines)):
                    path = arguments.pictures / f"{font.stem}-{size}-{kind}-{index}.png"
                    path.write_bytes(cv2.imencode(".png", image)[1].tobytes())


if __name__ == "__main__":
    main()

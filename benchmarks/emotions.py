"""Sheets of the emotions, to be looked at.

    python -m benchmarks.emotions docs/emotions.png
    python -m benchmarks.emotions sheet.png --review 300 [--seed 0]

The first shows each emotion at 200 px and at 24 px, then a sweep. The second shows random hanzi
that the generator was never trained on, a row to a mix, each with Noto Sans small beside it.
"""

import argparse
from itertools import combinations, cycle
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import zaozi
from zaozi.emotion.names import EMOTIONS
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.raster import render
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.training.characters import is_held_out

LARGE, SMALL, STEPS, COLUMNS = "新年快樂", "每个汉字都有自己的表情，Hello 2027！", 9, 6


def emoted(text: str, mix: str | dict[str, float], size: int) -> tuple[Image.Image, zaozi.Emoting]:
    with TemporaryDirectory() as folder:
        done = zaozi.emote(Path(folder) / "a.png", text=text, mix=mix, size=size)
        return Image.open(done.output).copy(), done


def overview() -> Image.Image:
    sheet = Image.new("L", (1800, 1500), 255)

    def label(text: str, x: int, y: int) -> None:
        ImageDraw.Draw(sheet).text((x + 35, y), text, 110, ImageFont.load_default(24))

    for place, emotion in enumerate(EMOTIONS):
        x, y = place % 2 * 900, place // 2 * 305
        sheet.paste(emoted(LARGE, emotion, 200)[0], (x, y + 42))
        sheet.paste(emoted(SMALL, emotion, 24)[0], (x + 170, y + 12))
        label(emotion, x, y + 12)
    for step in range(STEPS):
        mix = {"sadness": STEPS - 1 - step, "anger": step}
        sheet.paste(emoted("情", mix, 190)[0].crop((25, 0, 222, 235)), (20 + 196 * step, 1262))
    label("from sadness to anger, in equal steps", 0, 1240)
    return sheet


def review(count: int, seed: int) -> Image.Image:
    rng, rows = np.random.default_rng(seed), []
    unseen = sorted(char for char in charset("gb2312") if is_hanzi(char) and is_held_out(char))
    pairs = [",".join(pair) for pair in rng.permutation(list(combinations(EMOTIONS, 2)))]
    mixes = cycle([*EMOTIONS * 5, *pairs])
    for chars in rng.permutation(unseen)[: count // COLUMNS * COLUMNS].reshape(-1, COLUMNS):
        cells, done = [], emoted("".join(chars), next(mixes), 8)[1]
        print(*done.mix, *(glyph.char + glyph.method[0] for glyph in done.glyphs))
        for glyph in done.glyphs:
            plain = render(sans(Region.CN).reader.outline(glyph.char), 40)
            cells += [render(glyph.outline, 200), np.pad(plain, ((160, 0), (0, 0)))]
        rows.append(np.hstack(cells))
    return Image.fromarray(255 - np.vstack(rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--review", type=int)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    sheet = review(given.review, given.seed) if given.review else overview()
    sheet.save(given.output, optimize=True)


if __name__ == "__main__":
    main()

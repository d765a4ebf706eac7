"""The time and memory of each feature, through each interface, beside zi2zi's network.

    python -m benchmarks.speed [--font FONT] [--keep 750] [--only complete command GB2312 ...]

`complete` starts from the font cut down, `handwriting` from a photo of a sheet that it fills in,
and `emote` from a 12 megapixel photo. Each run is a new process, and nothing is kept between them.
"""

import argparse
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pylopdf_fonts_zh_cn
from PIL import Image
from skimage import data

import zaozi
from benchmarks.cutdown import cut_down, shuffled_hanzi
from benchmarks.handwriting import filled, photographed
from benchmarks.speed import zi2zi
from benchmarks.speed.interfaces import INTERFACES, Job, run_command
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, sans
from zaozi.handwriting.scans import pictures_in
from zaozi.hanzi.charsets import charset, is_hanzi

FEATURES, SIZES = ("complete", "handwriting", "emote"), ("10", "GB2312", "27000")


def inputs_for(font: Path, kept: list[str], folder: Path) -> dict[str, Path]:
    rng, sheet = np.random.default_rng(0), zaozi.template(folder / "sheet.pdf")
    page = filled(next(pictures_in(sheet.output)), sheet.chars, open_font(font).reader, rng)
    photographed(page, rng, 4000).save(folder / "sheet.jpg", quality="keep")
    Image.fromarray(data.astronaut()).resize((3464, 3464)).save(folder / "face.jpg")
    paths = cut_down(font, kept, folder), folder / "sheet.jpg", folder / "face.jpg"
    return dict(zip(FEATURES, paths, strict=True))


def texts_for(hanzi: list[str]) -> dict[str, str]:
    """The largest is GB2312 and then the first other hanzi, in order of code point."""
    others = sorted(filter(is_hanzi, sans(Region.CN).reader.mapped.keys() - charset("gb2312")))
    everyday = sorted(charset("gb2312"))
    texts = hanzi[-10:], everyday, (everyday + others)[:27_000]
    return dict(zip(SIZES, map("".join, texts), strict=True))


def time_small_commands(font: Path, photo: Path, folder: Path) -> None:
    line = ["--text", "祝你新年快乐万事如意", "-o", folder / "line.png"]
    for name, arguments in {
        "--help": ["--help"],
        "inspect": ["inspect", font],
        "template": ["template", "-o", folder / "blank.pdf"],
        "evaluate": ["evaluate", font, "-o", folder / "evaluation.png"],
        "emote, to a picture": ["emote", "--photo", photo, *line],
    }.items():
        cost, _ = run_command(*arguments)
        print(f"{name:35} {cost.seconds:8.2f} {'':18} {cost.megabytes:5.0f}", flush=True)


def main() -> None:
    axes = FEATURES, SIZES, tuple(INTERFACES)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--font", type=Path, default=Path(pylopdf_fonts_zh_cn.serif_path()))
    parser.add_argument("--keep", type=int, default=750, help="how many hanzi `complete` is given")
    parser.add_argument("--only", nargs="+", default=[], choices=sum(axes, ()))
    given = parser.parse_args()
    chosen = [[each for each in axis if each in given.only] or axis for axis in axes]
    hanzi, peer = shuffled_hanzi(given.font, seed=0), zi2zi.measured()
    print(f"zi2zi's network: {peer:.1f} glyphs a second")
    print(f"{'':28} glyphs  seconds  a second  x zi2zi    MB")
    with TemporaryDirectory() as scratch:
        inputs = inputs_for(given.font, hanzi[:-10][: given.keep], Path(scratch))
        if not given.only:
            time_small_commands(inputs["complete"], inputs["emote"], Path(scratch))
        texts = texts_for(hanzi)
        for feature, size, interface in product(*chosen):
            with TemporaryDirectory() as folder:
                job = Job(feature, inputs[feature], texts[size], Path(folder))
                cost, count = INTERFACES[interface](job)
            rate, name = count / cost.seconds, f"{feature:12} {size:7} {interface:7}"
            figures = f"{count:6} {cost.seconds:8.2f} {rate:9.0f} {rate / peer:8.1f}"
            print(f"{name} {figures} {cost.megabytes:5.0f}", flush=True)
    print(f"zi2zi's network again: {zi2zi.measured():.1f} glyphs a second")


if __name__ == "__main__":
    main()

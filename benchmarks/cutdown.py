"""A font cut down to some of its hanzi, so that the rest can be drawn and compared."""

import logging
from pathlib import Path

import numpy as np
from fontTools import subset
from fontTools.ttLib import TTFont

from zaozi.fonts.opening import open_font
from zaozi.hanzi.charsets import charset, is_hanzi


def shuffled_hanzi(font: Path, seed: int) -> list[str]:
    """The GB2312 hanzi that a font has, in a random order."""
    hanzi = sorted(filter(is_hanzi, open_font(font).characters & charset("gb2312")))
    return np.random.default_rng(seed).permutation(hanzi).tolist()


def cut_down(font: Path, hanzi: list[str], folder: Path) -> Path:
    """Write the font with only those hanzi and ASCII."""
    logging.getLogger("fontTools").setLevel(logging.ERROR)
    options = subset.Options(name_IDs=["*"], layout_features=[])
    options.drop_tables.append("gasp")  # Some fonts have one that fontTools cannot read.
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*range(0x20, 0x7F), *map(ord, hanzi)])
    with TTFont(font, fontNumber=0, lazy=True) as whole:
        subsetter.subset(whole)
        path = folder / f"{len(hanzi)}.{'ttf' if 'glyf' in whole else 'otf'}"
        whole.save(path)
    return path

"""What the tests of the font layer share."""

from pathlib import Path

import numpy as np

from tests.builders import noto
from zaozi.fonts.destination import wants_quadratic
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.font import Font
from zaozi.fonts.opening import open_font
from zaozi.fonts.writing import Written, write_font
from zaozi.glyphs.clean import finished
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import render

TRIANGLE = Outline.polygon([(100, 0), (900, 0), (500, 800)])


def noto_glyphs(chars: str, *, quadratic: bool, em: int = 1000) -> list[NewGlyph]:
    shapes = {char: noto().outline(char).scaled(em / 1000) for char in chars}
    return [
        NewGlyph(char, finished(shape, quadratic=quadratic, units_per_em=em), em)
        for char, shape in shapes.items()
    ]


def add(source: Path, chars: str, output: Path, **options) -> Written:
    """Write the font at `source` to `output`, with Noto's glyphs for `chars`."""
    font = open_font(source)
    glyphs = noto_glyphs(chars, quadratic=wants_quadratic(font, output), em=font.units_per_em)
    return write_font(font, glyphs, output, **options)


def looks_like_noto(font: Font, char: str) -> bool:
    ours = render(font.reader.outline(char).scaled(1000 / font.units_per_em), 96).astype(int)
    return bool(np.abs(ours - render(noto().outline(char), 96)).max() < 64)


def same_outline(one: Font, other: Font, char: str) -> bool:
    return np.array_equal(one.reader.outline(char).points, other.reader.outline(char).points)

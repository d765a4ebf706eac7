"""The smallest folder of fonts that can be trained on."""

from tests.builders import build_test_font
from tests.completion.fixtures import DONORS, TWENTY, serif

HANZI = TWENTY + DONORS + "天地人日月"


def build_corpus(folder):
    for family, glyphs in {"hei": HANZI, "song": serif(HANZI)}.items():
        (folder / family).mkdir(parents=True)
        build_test_font(folder / family / "a.ttf", glyphs)
    return folder

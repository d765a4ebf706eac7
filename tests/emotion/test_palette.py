from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
import pytest

from zaozi import ZaoziError
from zaozi.emotion.generator import Generator
from zaozi.emotion.names import EMOTIONS
from zaozi.emotion.palette import read_palette

PLAIN = "format = 1\nneutral = 字体/黑体.ttf\nanger = C:\\fonts\\new.ttf\n"


def palette(folder, text, encoding="utf-8"):
    (folder / "my.palette").write_bytes(text.encode(encoding))
    return read_palette(folder / "my.palette")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8"),
        (PLAIN.replace("\n", "\r\n"), "utf-8-sig"),
        (PLAIN, "utf-16"),
        ('# mine\n\n 平静：“字体/黑体.ttf”\nAngry="C:\\fonts\\new.ttf"  # loud', "utf-8"),
    ],
)
def test_a_palette_as_people_save_it(tmp_path, text, encoding):
    expected = dict.fromkeys(EMOTIONS, "字体/黑体.ttf") | {"anger": "C:\\fonts\\new.ttf"}
    assert palette(tmp_path, text, encoding) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("anger = a.ttf", "no font for neutral"),
        ("neutral = a.ttf\nrage = b.ttf", "line 2: There is no emotion 'rage'"),
        ("neutral = a.ttf\ncalm = b.ttf", "line 2: There is already another"),
        ("neutral =", "line 1: Write an emotion"),
        ("format = 2", "Upgrade"),
    ],
)
def test_a_faulty_palette_names_its_line(tmp_path, text, message):
    with pytest.raises(ZaoziError, match=message):
        palette(tmp_path, text)


def test_the_shipped_generator_has_the_default_palette_and_eight_styles():
    shipped = Generator.read()
    default = read_palette(Path(__file__).parents[2] / "scripts" / "default.palette")
    assert shipped.with_palette(default).palette == shipped.palette
    assert len(set(shipped.palette.values())) == 8


def test_emotions_that_share_a_font_add_their_weights(tmp_path):
    grouping = "neutral=Noto Sans SC\n" + "".join(
        f"{emotion}=lxgw wenkai\n" for emotion in ("disgust", "fear", "sadness")
    )
    shipped = Generator.read()
    shares = shipped.with_palette(palette(tmp_path, grouping)).shares({"fear": 0.6, "sadness": 0.4})
    assert np.array_equal(shares, shipped.shares({"sadness": 1}))
    with pytest.raises(ZaoziError, match="has not learnt Comic Sans"):
        shipped.with_palette({"neutral": "Comic Sans"})


@pytest.mark.parametrize(
    "damage", [{"measures": [1] * 3}, {"measures": [0] * 14}, {"measures": [float("nan")] * 14}, 7]
)
def test_a_generator_with_damaged_facts_is_refused(tmp_path, damage):
    shipped = Generator.read()
    font = asdict(shipped.manners[0]) | damage if isinstance(damage, dict) else damage
    model = replace(shipped.model, facts={**shipped.model.facts, "fonts": [font] * 8})
    (tmp_path / "a.generator").write_bytes(model.packed())
    with pytest.raises(ZaoziError, match="damaged"):
        Generator.read(tmp_path / "a.generator")


def test_a_name_that_two_fonts_share_is_refused():
    shipped = Generator.read()
    twins = replace(shipped, manners=tuple(replace(each, file="a.ttf") for each in shipped.manners))
    with pytest.raises(ZaoziError, match="could be any of Reggae One"):
        twins.with_palette({"neutral": "one/a.ttf"})
    assert twins.with_palette({"neutral": "Reggae One"}).palette == {"neutral": 0}

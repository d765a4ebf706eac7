"""Fonts into families, new styles and registered targets."""

import shutil

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tests.builders import build_test_font, noto
from tests.completion.fixtures import distance
from tests.training.corpora import HANZI, build_corpus
from zaozi import ZaoziError
from zaozi.completion.guide import usual_stems
from zaozi.glyphs.raster import render
from zaozi.glyphs.union import merged
from zaozi.training.corpus import Corpus
from zaozi.training.painter.syllabus import plans
from zaozi.training.registration import registered
from zaozi.training.restyling import RestyledReader, Restyling


def test_whole_families_are_kept_aside_and_unusable_files_are_named(tmp_path):
    build_corpus(tmp_path)
    shutil.copy(tmp_path / "song/a.ttf", tmp_path / "song/b.ttf")
    (tmp_path / "broken.ttf").write_text("no font")
    (tmp_path / "song/._a.ttf").write_text("left by macOS")
    build_test_font(tmp_path / "few.ttf", HANZI[:5])
    corpus = Corpus.of(tmp_path, ["song"])
    assert (list(corpus.training), len(corpus.validation["song"])) == (["hei"], 2)
    assert len(corpus.notes) == 2
    training, validation = plans(corpus, tmp_path, 20, seed=0)
    assert {plan.font.parent.name for plan in training} == {"hei"}
    assert {plan.font.parent.name for plan in validation} == {"song"}
    assert training[:5] == plans(corpus, tmp_path, 5, seed=0)[0]


@pytest.mark.parametrize(
    ("folder", "aside", "message"),
    [
        ("none", [], "not a folder"),
        ("empty", [], "holds no font"),
        (".", ["kai"], "no family 'kai'"),
        (".", ["hei", "song"], "nothing to train on"),
    ],
)
def test_a_corpus_that_cannot_be_split_is_refused(tmp_path, folder, aside, message):
    (tmp_path / "empty").mkdir()
    with pytest.raises(ZaoziError, match=message):
        Corpus.of(build_corpus(tmp_path) / folder, aside)


def test_a_single_family_is_trained_on_with_a_warning(tmp_path):
    corpus = Corpus.of(build_corpus(tmp_path) / "song")
    assert list(corpus.training) == list(corpus.validation) == ["Test Sans"]
    assert "no second family" in corpus.notes[0]


def test_contrast_changes_one_direction_of_stroke():
    plain = usual_stems([merged(noto().outline("田"))])
    changed = RestyledReader(noto(), Restyling(growth=(30, -10))).outline("田")
    assert usual_stems([changed]) - plain == pytest.approx([30, -10], abs=3)


@given(st.integers(0, 1000), st.sampled_from("永田鹰"))
def test_a_restyled_glyph_is_still_its_character(seed, char):
    restyling = Restyling.random(np.random.default_rng(seed))
    changed = RestyledReader(noto(), restyling).outline(char)
    assert (changed.points == RestyledReader(noto(), restyling).outline(char).points).all()
    assert min("永田鹰", key=lambda each: distance(changed, noto().outline(each))) == char


def ink(char):
    return torch.tensor(render(noto().outline(char), 256) / 255, dtype=torch.float32)[None, None]


@given(st.integers(-5, 5), st.integers(3, 5))
def test_registration_forgives_a_misplaced_stroke(right, down):
    genuine, drawn = ink("和"), ink("和").roll((down, right), (2, 3))
    assert (registered(genuine, drawn) - drawn).abs().sum() < 0.4 * (genuine - drawn).abs().sum()


def test_registration_does_not_forgive_a_lost_stroke():
    genuine, drawn = ink("三"), ink("三")
    drawn[..., 100:150, :] = 0
    assert registered(genuine, drawn)[..., 100:150, :].sum() > 0.9 * genuine[..., 100:150, :].sum()

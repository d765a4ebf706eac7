import numpy as np
import pytest

from benchmarks.faults import add_stroke, lose_stroke
from tests.builders import noto
from tests.completion.fixtures import DONORS, TWENTY
from zaozi.completion.check import PASS_MARK
from zaozi.completion.samples import Samples
from zaozi.completion.study import Study
from zaozi.fonts.sources import Region, serif


@pytest.fixture(scope="module")
def study():
    return Study.of(Samples(noto("serif"), "".join(sorted(TWENTY))), Region.CN)


def passes(study, outline, char):
    return study.judge(outline, char, Region.CN).certainty >= PASS_MARK


def drawn(study, char):
    return study.style.upright(study.samples, char)


def test_genuine_glyphs_pass(study):
    assert np.mean([passes(study, drawn(study, char), char) for char in DONORS]) > 0.9


@pytest.mark.parametrize(("fault", "least"), [("lost", 0.9), ("extra", 0.75)])
def test_planted_faults_are_caught(study, fault, least):
    random, caught = np.random.default_rng(0), []
    for char in DONORS * 2:
        whole = drawn(study, char)
        if fault == "lost":
            faulty = lose_stroke(whole, random)
        else:
            faulty = add_stroke(whole, drawn(study, "心"), random)
        caught += [not passes(study, faulty, char)] if faulty else []
    assert len(caught) > 15
    assert np.mean(caught) >= least


@pytest.mark.parametrize("pair", ["大太", "王玉", "日目", "乌鸟", "休体", "晴清"])
def test_a_lookalike_is_rejected_both_ways(study, pair):
    for shown, wanted in (pair, pair[::-1]):
        assert not passes(study, drawn(study, shown), wanted)


@pytest.mark.parametrize("region", Region)
def test_the_region_of_a_fonts_forms_is_found(region):
    chars = sorted("骨直真角具海毎過道通遠情青言語話今令次花草糸終紙食飲包港雪急山川日月")
    reader = serif(region).reader
    samples = Samples(reader, "".join(char for char in chars if reader.index(char)))
    assert Study.of(samples, Region.CN).region == region

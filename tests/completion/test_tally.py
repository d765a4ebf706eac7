import pytest

from tests.completions import drawn, example_completion
from zaozi.completion.report import Method
from zaozi.completion.tally import MEANINGS, method_counts, share_assembled


def test_every_method_is_counted_and_explained():
    assert method_counts(example_completion()) == {
        "assembled": 1,
        "mixed": 1,
        "painted": 0,
        "fitted": 2,
    }
    assert method_counts(example_completion(glyphs=())) == dict.fromkeys(
        set(MEANINGS) - {"vgsn"}, 0
    )


def test_the_share_counts_neither_mixed_glyphs_nor_punctuation():
    assert share_assembled(example_completion()) == pytest.approx(1 / 3)


def test_there_is_no_share_without_new_hanzi():
    assert share_assembled(example_completion(glyphs=(drawn("。", Method.FITTED, 1),))) is None

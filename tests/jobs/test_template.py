import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zaozi
from zaozi import ZaoziError
from zaozi.completion.guide import glyph_index
from zaozi.completion.suggesting import suggested
from zaozi.fonts.sources import Region
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.hanzi.parts import parts_table

GB2312 = sorted(filter(is_hanzi, charset("gb2312")))


def parts_of(char):
    table = parts_table()
    rows = table.rows(glyph_index(char, Region.CN))
    return {table.name(row) for row in rows if int(table.strokes[row]).bit_count() > 2}


def test_the_suggestions_hold_more_of_the_parts_than_random_hanzi():
    def held(chars):
        had = set().union(*map(parts_of, chars))
        return np.mean([len(parts_of(char) & had) for char in GB2312[::10]])

    chance = np.random.default_rng(0).choice(GB2312, 50, replace=False)
    assert held(zaozi.suggest(50)) > 1.2 * held(chance)


def test_a_part_that_is_had_is_not_asked_for_again():
    wanted = set("江河湖海针钉钟")
    assert suggested("钢铁铜", wanted, 1, Region.CN) in "江河湖海"
    assert suggested("汉汗沽", wanted, 1, Region.CN) in "针钉钟"


@settings(max_examples=15)
@given(st.sets(st.sampled_from([*GB2312[::300], "A", "。", "\U0003ffff"])), st.integers(0, 30))
def test_suggestions_are_wanted_lacking_and_different(wanted, count):
    had = GB2312[::900]
    chosen, lacking = suggested(had, wanted, count, Region.CN), wanted & set(GB2312) - set(had)
    assert set(chosen) <= lacking and len(set(chosen)) == len(chosen) == min(count, len(lacking))


def test_the_same_request_prints_the_same_bytes(tmp_path):
    first, second = (zaozi.template(tmp_path / f"{n}.pdf", chars="永 和永", count=2) for n in "ab")
    assert first.chars[:2] == "永和" and (len(first.chars), first.pages) == (4, 1)
    assert first.output.read_bytes() == second.output.read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [({"paper": "a3"}, "no paper"), ({"count": 0}, "from 1 to"), ({"chars": "😀"}, "cannot show")],
)
def test_a_sheet_that_cannot_be_made(tmp_path, options, message):
    with pytest.raises(ZaoziError, match=message):
        zaozi.template(tmp_path / "a.pdf", **options)

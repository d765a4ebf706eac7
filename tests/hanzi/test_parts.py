import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from scripts.parts_table.meetings import meetings_of
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.strokes import Strokes
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.hanzi.parts import CORNER, Part, PartsTable, parts_table, write_table

HANZI = sorted(filter(is_hanzi, charset("gbk") & sans(Region.CN).reader.mapped.keys()))


def boxes(char, region=Region.CN):
    table = parts_table()
    return {
        table.name(row): table.boxes[row] for row in table.rows(sans(region).reader.index(char))
    }


def test_components_lie_where_they_are_written():
    assert boxes("炒")["火"][2] < boxes("炒")["少"][2] - 300
    assert boxes("花")["艹"][1] > boxes("花")["化"][1] + 400
    assert (np.abs(boxes("国")["玉"] - boxes("国")["囗"]) > 60).all()


def test_lookalike_components_keep_their_own_names():
    assert "予" in boxes("序") and "子" not in boxes("序")
    assert "士" in boxes("吉") and "土" not in boxes("吉")


def test_regions_have_their_own_components():
    assert "兑" in boxes("悦") and boxes("直").keys() != boxes("直", Region.JP).keys()


@given(st.sampled_from(HANZI), st.sampled_from(Region))
def test_the_table_fits_the_installed_source_font(char, region):
    reader, table = sans(region).reader, parts_table()
    strokes, rows = Strokes.of(reader.outline(char)), table.rows(reader.index(char))
    assert table.strokes[rows[0]] == 2 ** len(strokes) - 1
    for row in rows:
        box = strokes.outline_of(int(table.strokes[row])).box
        assert box == pytest.approx(table.boxes[row], abs=3)
    assert table.meetings(reader.index(char)) == meetings_of(strokes)


def test_a_table_reads_back_as_written(tmp_path):
    parts = [Part("好", 2**40 + 3, np.array([0, -100, 950, 850])), Part("⿱丶一", 1, np.zeros(4))]
    meetings = [(0, 40, CORNER), (1, 0, 300)]
    write_table({7: parts}, {7: meetings}, tmp_path / "parts.npz")
    table = PartsTable(tmp_path / "parts.npz")
    assert not table.rows(6) and not table.meetings(6) and table.meetings(7) == meetings
    found = [(table.name(r), table.strokes[r], table.boxes[r].tolist()) for r in table.rows(7)]
    assert found == [(part.component, part.strokes, part.box.tolist()) for part in parts]

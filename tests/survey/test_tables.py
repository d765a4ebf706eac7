"""Answers to and from CSV. All of them are synthetic."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.survey.answers import imported, mapping, stored
from zaozi import ZaoziError, survey
from zaozi.emotion.names import CHINESE, EMOTIONS
from zaozi.spreadsheets import inert, revived
from zaozi.survey.store import Survey

HEADER = ["name", "gender", *EMOTIONS]
PLAIN = f"{','.join(HEADER)}\n王小明,male,{','.join('12345678')}\n"
ANSWERS = {"name": ["王小明"], "gender": ["male"]} | {
    emotion: [f"font {number}"] for number, emotion in enumerate(EMOTIONS, 1)
}
ASKED = [f"{5 + at}.哪种字体最能表达“{CHINESE[each]}”？" for at, each in enumerate(EMOTIONS)]
CHOSEN = [f"{letter}.字体{number}" for number, letter in enumerate("ABCDEFGH", 1)]
SERVICE = (
    f"编号,开始答题时间,答题时长,1.您的姓名,2.您的性别,{','.join(ASKED)}\r\n"
    f"1,2027/1/4 9:00,63,王小明,B.男,{','.join(CHOSEN)}\r\n"
)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8"),
        (PLAIN.replace("\n", "\r\n"), "utf-8-sig"),
        (PLAIN.replace(",", "\t"), "utf-16"),
        ("sep=;\n" + PLAIN.replace(",", ";"), "utf-8"),
        ("Our survey,,\n\n" + PLAIN.title().replace(",", " , ") + ",,,\n", "utf-8"),
        (PLAIN.replace("1,2,3,4", "1.0,Font 2,03-disgust.ttf,４"), "utf-8"),
        (SERVICE, "utf-8-sig"),
        (SERVICE, "gbk"),
    ],
)
def test_a_table_as_people_and_services_save_it(new_survey, tmp_path, text, encoding):
    (table := tmp_path / "回答.csv").write_bytes(text.encode(encoding))
    survey.import_answers(path := new_survey(), table)
    assert stored(path) == [ANSWERS]


@pytest.mark.parametrize(
    "picks",
    [
        {"picks": "font 10 | font 2"},
        {"picks": "2, 10"},
        {"3.请选出最能表达情绪的字体": "B、字体2┋J、字体10"},
        {f"3.请选出最能表达情绪的字体:A.字体{n}": f"A.字体{n}" * (n > 1) for n in (1, 2, 10)},
        {"Font 1": 0, "Font 2": 1, "Font 10": "x"},
    ],
)
def test_several_picks_in_one_cell_or_in_many(new_survey, picks):
    imported(path := new_survey("shortlist", picks=2), [{"您的书法经验": "C.专业"} | picks])
    assert stored(path) == [{"experience": ["expert"], "picks": ["font 2", "font 10"]}]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (mapping(11), "line 3: '11' is no answer to anger"),
        (mapping(1, fear="1 | 2"), "line 3: fear takes 1, and has 2"),
        (mapping("Test Sans"), "no answer to anger"),
    ],
)
def test_a_faulty_row_is_named_and_nothing_is_added(new_survey, row, message):
    with pytest.raises(ZaoziError, match=message):
        imported(path := new_survey(), [mapping(1), row])
    assert not stored(path)


def test_a_missing_or_doubled_column_is_named(new_survey):
    with pytest.raises(ZaoziError, match="no column for contempt, disgust"):
        imported(path := new_survey(), [{"anger": 1}])
    with pytest.raises(ZaoziError, match="two columns for anger"):
        imported(path, [mapping(1, 愤怒=2)])


def test_nobody_is_counted_twice_and_nobody_is_dropped(new_survey):
    path, first = new_survey(), [mapping(1), mapping(1), mapping(2)]
    assert imported(path, first).added == 3
    assert imported(path, first).added == 0
    assert imported(path, [*first, mapping(1), mapping(3)]).added == 2
    with pytest.raises(ZaoziError, match="--batch"):
        imported(path, [mapping(2), mapping(4)])
    assert imported(path, [mapping(2), mapping(4)], batch="class B").added == 2


def test_an_export_runs_no_formula_and_comes_back_whole(new_survey, tmp_path):
    names = ["=1+1", "@SUM(A1)", "-2", "+3", 'a";=1', "two\nlines", "'t Hooft"]
    imported(path := new_survey(), [mapping(3, name=name) for name in names])
    table = tmp_path / "out.csv"
    assert survey.export_answers(path, table) == len(names)
    with table.open(encoding="utf-8-sig", newline="") as stream:
        assert not any(cell.startswith(tuple("=+-@")) for row in csv.reader(stream) for cell in row)

    assert survey.import_answers(path, table).added == 0
    survey.import_answers(real := new_survey(name="real", synthetic=False), table)
    assert [answers["name"] for answers in stored(real)] == [[name] for name in names]
    assert all(response.synthetic for response in Survey.open(real).responses())


@given(st.text("'=+-@ \t\ra1＝", max_size=5))
def test_any_text_is_made_inert_and_comes_back(text):
    assert revived(inert(text)) == text and not inert(text).lstrip().startswith(tuple("=+-@＝"))

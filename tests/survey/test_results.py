"""From fonts to surveys, and from synthetic answers to reports, palettes and a font."""

import shutil
import sqlite3

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zaozi
from tests.builders import build_test_font, sanitizer_complaints
from tests.survey.answers import imported, mapping, stored
from tests.systems import posix_only
from tests.training.corpora import build_corpus
from zaozi import ZaoziError, survey
from zaozi.emotion.names import EMOTIONS
from zaozi.emotion.palette import palette_fonts
from zaozi.survey.results import wilson
from zaozi.survey.store import Survey

PAPER = {
    "anger": {3: 43.6, 7: 19.9},
    "contempt": {7: 45.4, 4: 23.3},
    "happiness": {6: 56.2, 10: 13.5},
    "neutral": {5: 76.1, 6: 12.8},
    "surprise": {8: 30.1, 1: 13.5},
    # The paper says only that font 9 won these narrowly.
    **{emotion: {9: 20, 2: 18} for emotion in ("disgust", "fear", "sadness")},
}


def test_the_papers_shares_give_its_table(new_survey):
    path, columns = new_survey(), []
    for shares in PAPER.values():
        leaders = [font for font, share in shares.items() for _ in range(round(4.52 * share))]
        others = [font for font in range(1, 11) if font not in shares]
        columns.append((leaders + others * 452)[:452])
    imported(path, [dict(zip(PAPER, row, strict=True)) for row in zip(*columns, strict=True)])
    results = survey.report(path)

    assert results.responses == results.synthetic == 452
    for emotion, shares in PAPER.items():
        top = {each.option: 100 * each.share for each in results.findings[emotion].shares[:2]}
        assert top == pytest.approx({f"font {n}": share for n, share in shares.items()}, abs=0.12)
    table = {
        emotion: int(font.name[:2]) for emotion, font in palette_fonts(results.palette).items()
    }
    assert table == {emotion: next(iter(shares)) for emotion, shares in PAPER.items()}
    for file in (results.report, results.palette):
        assert "No clear winner: disgust, fear, sadness." in file.read_text("utf-8")
        assert "452 of the responses are synthetic." in file.read_text("utf-8")


def test_answers_become_a_palette_a_generator_and_a_font(tmp_path):
    path = tmp_path / "moods.survey"
    survey.create(build_corpus(tmp_path / "fonts"), path, text="天地", synthetic=True)
    imported(path, [mapping(1, sadness=2)] * 3)
    (tmp_path / "out").mkdir()
    palette = survey.report(path, tmp_path / "out" / "report.html").palette
    assert palette_fonts(palette)["sadness"].samefile(tmp_path / "fonts" / "song" / "a.ttf")

    generator = zaozi.train(palette, tmp_path / "a.generator", steps=1, hanzi=4).output
    made = zaozi.emote(tmp_path / "Sad.ttf", mix="sadness", text="田", generator=generator)
    assert {glyph.char: glyph.method for glyph in made.glyphs}["田"] == "painted"
    assert not sanitizer_complaints(made.output)


def test_an_experts_pick_counts_for_more_and_the_shortlist_goes_on(new_survey, tmp_path):
    path = new_survey("shortlist", picks=2)
    picks = [{"experience": "expert", "picks": "9 10"}] * 3 + [
        {"experience": "none", "picks": "1 10"}
    ] * 4
    imported(path, picks)
    shares = survey.report(path).findings["picks"].shares
    assert [(each.option, each.votes) for each in shares[:3]] == [
        ("font 10", 8.5),
        ("font 9", 4.5),
        ("font 1", 4),
    ]
    assert shares[1].share == 4.5 / 8.5
    names = survey.create(path, tmp_path / "next.survey")
    assert names == {"font 1": "10-contempt.ttf", "font 2": "09-anger.ttf"}


def test_an_evaluation_counts_those_who_saw_what_was_meant(tmp_path):
    for name in ("Mood-fear+悲伤", "happy"):
        build_test_font(tmp_path / f"{name}.ttf", "永")
    path = tmp_path / "a.survey"
    names = survey.create(tmp_path, path, kind="evaluation", text="永", synthetic=True)
    imported(path, [dict.fromkeys(names, seen) for seen in ("fear", "sad", "sad", "开心")])
    found = survey.report(path).findings
    assert {name[0]: found[key].meant.share for key, name in names.items()} == {
        "M": 0.75,
        "h": 0.25,
    }


@given(st.integers(1, 10**6), st.floats(0, 1))
def test_an_interval_holds_its_share_and_narrows(size, share):
    (low, high), (lower, higher) = wilson(share, 4 * size), wilson(share, size)
    assert 0 <= lower <= low + 1e-12 and low <= share <= high <= higher + 1e-12
    assert higher <= 1 and high - low < higher - lower


@posix_only
def test_a_fonts_name_stays_text_in_the_report(tmp_path):
    for name in ("a", "<img src=x>&"):
        build_test_font(tmp_path / f"{name}.ttf", "永")
    survey.create(tmp_path, path := tmp_path / "a.survey", text="永", synthetic=True)
    imported(path, [mapping(1, name="Private Person")])
    page = survey.report(path).report.read_text("utf-8")
    assert "&lt;img src=x&gt;&amp;" in page and "<img" not in page and "Private" not in page


@posix_only
def test_a_survey_and_its_fonts_can_be_moved_together(ten_fonts, tmp_path):
    shutil.copytree(ten_fonts, tmp_path / "old" / "#fonts")
    survey.create(tmp_path / "old" / "#fonts", tmp_path / "old" / "a?.survey", synthetic=True)
    path = (tmp_path / "old").rename(tmp_path / "new") / "a?.survey"
    imported(path, [mapping(2)])
    assert all(font.exists() for font in palette_fonts(survey.report(path).palette).values())


def test_the_pictures_for_another_service(new_survey, tmp_path):
    survey.write_pictures(new_survey(), folder := tmp_path / "kit")
    pictures = {path.stem: path.read_bytes() for path in folder.glob("*.png")}
    assert len(pictures) == 18 and len({pictures[emotion] for emotion in EMOTIONS}) == 8
    assert "5. 哪种字体最能表达“愤怒”？" in (folder / "questions.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "poll"}, "no kind 'poll'"),
        ({"text": "龘"}, "lacks 龘"),
        ({"picks": 3}, "only for a shortlist"),
        ({"kind": "shortlist", "picks": 10}, "pick 1 to 9"),
    ],
)
def test_a_survey_that_cannot_be_made(new_survey, tmp_path, options, message):
    with pytest.raises(ZaoziError, match=message):
        new_survey(**options)
    assert not list(tmp_path.iterdir())


def test_no_answers_and_no_palette_of_the_users_are_replaced(new_survey):
    imported(path := new_survey(), [mapping(1)])
    with pytest.raises(ZaoziError, match="may hold answers"):
        new_survey()
    path.with_suffix(".palette").write_text("mine")
    with pytest.raises(ZaoziError, match="already exists"):
        survey.report(path)
    assert len(stored(path)) == 1 and path.with_suffix(".palette").read_text() == "mine"


def test_what_is_not_a_survey_of_this_version(new_survey, tmp_path):
    path, other = new_survey(), tmp_path / "other.survey"
    with pytest.raises(ZaoziError, match="Cannot use"):
        Survey.open(other)
    for content in (b"", b"text" * 100, path.read_bytes()[:5000]):
        other.write_bytes(content)
        with pytest.raises(ZaoziError, match="not a survey"):
            Survey.open(other)
    sqlite3.connect(path).execute("PRAGMA user_version = 2").connection.close()
    with pytest.raises(ZaoziError, match="newer Zaozi"):
        Survey.open(path)

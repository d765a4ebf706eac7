import json

from tests.builders import build_test_font
from zaozi.emotion.names import EMOTIONS


def test_a_survey_from_start_to_end(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        build_test_font(tmp_path / f"{name}.ttf", "永")
    made = run("survey", "create", ".", "-o", "a.survey", "--text", "永", "--synthetic")
    assert "font 2: b.ttf" in made.out
    assert "no answers yet" in run("survey", "report", "a.survey").err
    (tmp_path / "in.csv").write_text(f"{','.join(EMOTIONS)},device\n{'2,' * 8}phone")
    assert run("survey", "import", "a.survey", "in.csv").out.endswith("not used: device\n")
    assert "1 responses to out.csv" in run("survey", "export", "a.survey", "-o", "out.csv").out
    assert "anger: b.ttf (font 2), 100.0%" in run("survey", "report", "a.survey").out
    record = json.loads(run("survey", "report", "a.survey", "--json", "--force").out)
    assert (record["palette"], record["synthetic"]) == ("a.palette", 1)
    assert not record["findings"]["anger"]["clear"]
    assert "Cannot listen" in run("survey", "serve", "a.survey", "--port", 99999).err

import json
import os
import subprocess
import sys

import pytest

from tests.builders import build_test_font
from zaozi.hanzi.charsets import charset


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    path = tmp_path_factory.mktemp("照片") / "开心.ttf"
    names = {
        "copyright": "© Me, with Reserved Font Name Mine.",
        "licenseDescription": "Use it. " * 99,
    }
    return build_test_font(path, "永和。", family="[/b]开心\x1b[0m", names=names)


def test_the_summary_has_format_coverage_text_and_licence(run, font):
    outcome = run("inspect", font, "--chars", "永和九年")
    summary = " ".join(outcome.out.split())
    assert (outcome.status, outcome.err) == (0, "")
    for fact in [
        r"[/b]开心\x1b[0m TrueType",
        "4 glyphs, 2 hanzi",
        f"gb2312 3 {len(charset('gb2312')) - 3:,} 0.0%",
        "lacks (2): 九年",
        "Licence: Use it.",
        "--json has it all",
        "Reserved names: Mine",
        "Embedding: installable",
    ]:
        assert fact in summary


def test_a_covered_text_is_said_to_be(run, font):
    assert "has every Chinese character" in run("inspect", font, "--chars", "永。abc").out


def test_json(run, font):
    record = json.loads(run("inspect", font, "--chars", "永九", "--json").out)
    assert (record["path"], record["hanzi"]) == (str(font), 2)
    assert record["text"] == {"total": 2, "covered": 1, "missing": "九"}
    assert record["charsets"]["jis"]["covered"] == 3
    assert record["licence"]["reserved_names"] == ["Mine"]


@pytest.mark.parametrize("damage", [lambda data: data[:200], lambda _: b"words", lambda _: b""])
def test_a_bad_font_is_one_line_that_names_it(run, font, tmp_path, damage):
    (tmp_path / "坏.ttf").write_bytes(damage(font.read_bytes()))
    outcome = run("inspect", tmp_path / "坏.ttf", "--json")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert "坏.ttf" in outcome.err


@pytest.mark.parametrize(("encoding", "shown"), [("cp1252", r"\u4e5d"), ("gbk", "九")])
def test_output_survives_a_console_that_is_not_utf8(font, encoding, shown):
    command = [sys.executable, "-m", "zaozi", "inspect", font, "--chars", "九𠮷"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    out = subprocess.run(command, capture_output=True, check=True, env=environment).stdout
    assert shown + r"\U00020bb7" in out.decode(encoding)


def test_what_it_suggests_can_be_put_on_a_sheet(run, tmp_path):
    font = build_test_font(tmp_path / "a.ttf", "永和")
    chars = json.loads(run("inspect", font, "--suggest", 3, "--json").out)["suggested"]
    assert len(chars) == 3 and f"draw next: {chars}" in run("inspect", font).out
    made = run("template", "--chars", chars, "-o", tmp_path / "a.pdf", "--json")
    assert json.loads(made.out)["chars"] == chars

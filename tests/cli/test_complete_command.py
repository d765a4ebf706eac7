"""What `zaozi complete` passes on and what it prints, with the drawing stood in for."""

import errno
import json
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

import zaozi
from tests.completions import example_completion
from tests.systems import posix_only

COMMAND = ("complete", "in.ttf", "-o", "out.ttf")


@pytest.fixture
def complete(monkeypatch):
    stand_in = Mock(return_value=example_completion())
    monkeypatch.setitem(vars(zaozi), "complete", stand_in)
    return stand_in


def test_every_option_reaches_the_api(run, complete):
    options = """--charset tgh --charset big5 --chars 永 --chars 和 --chars-file a --chars-file b
        --encoding gbk --redraw 九 --source s.otf --region tw --method fit --only-new --subset
        --face 1 --instance wght=700 --family 新 --proof p.html --force --workers 3
        --painter a.painter --tune 1.5 --save-painter b.painter"""
    assert run(*COMMAND, *options.split()).status == 0
    complete.assert_called_once_with(
        ["in.ttf"],
        "out.ttf",
        charsets=["tgh", "big5"],
        chars="永和",
        chars_files=["a", "b"],
        encoding="gbk",
        redraw="九",
        source="s.otf",
        region="tw",
        methods=["fit"],
        painter="a.painter",
        tune=1.5,
        save_painter="b.painter",
        vgsn=None,
        only_new=True,
        subset=True,
        face=1,
        instance="wght=700",
        family="新",
        proof="p.html",
        overwrite=True,
        workers=3,
        progress=None,
    )


def test_by_default_every_method_draws_and_nothing_is_overwritten(run, complete):
    run(*COMMAND, "--face", "Sans SC")
    given = {name: value for name, value in complete.call_args.kwargs.items() if value}
    assert given == {"face": "Sans SC"}


def test_the_summary_says_what_was_made_and_what_was_not(run, complete):
    outcome = run(*COMMAND, "--proof", "p.html")
    summary = " ".join(outcome.out.split())
    assert (outcome.status, outcome.err) == (0, "")
    for fact in [
        f"Wrote {Path('字体/Full.ttf')}",
        "Full Sans",
        "4 glyphs from 5 hanzi in 1.2 s",
        "assembled 1",
        "fitted 2",
        "Not drawn (1): 𰻞",
        "Suspect samples, not used (1): 己",
        "Took face 0 of 2.",
        "p.html",
    ]:
        assert fact in summary


def test_json_is_all_that_is_printed(run, complete):
    record = json.loads(run(*COMMAND, "--json").out)
    assert record.pop("glyphs")[1] == {
        "char": "灯",
        "method": "mixed",
        "ingredients": [{"component": "火", "donor": "火"}, {"component": "丁", "donor": None}],
        "source": "Noto Sans SC",
        "references": "",
        "certainty": 0.5,
    }
    assert record == {
        "output": str(Path("字体/Full.ttf")),
        "family": "Full Sans",
        "samples": 5,
        "counts": {"assembled": 1, "mixed": 1, "painted": 0, "fitted": 2},
        "share_assembled": pytest.approx(1 / 3),
        "not_drawn": "𰻞",
        "suspect_samples": "己",
        "notes": ["Took face 0 of 2."],
        "seconds": 1.234,
    }


def test_nothing_missing_is_a_plain_message(run, complete):
    complete.return_value = example_completion(output=None, glyphs=(), not_drawn="")
    outcome = run(*COMMAND)
    assert outcome.status == 0
    assert outcome.out.startswith("Nothing is missing")
    record = json.loads(run(*COMMAND, "--json").out)
    assert (record["output"], record["share_assembled"], record["glyphs"]) == (None, None, [])


def test_a_long_list_is_cut_short(run, complete):
    complete.return_value = example_completion(not_drawn="永" * 5000)
    out = run(*COMMAND).out
    assert "(5,000)" in out
    assert out.count("永") < 200


@posix_only
def test_user_text_is_neither_markup_nor_an_escape(run, complete):
    name = "[/bold] :smile: \x1b[2J\x9b"
    complete.return_value = example_completion(family=name, notes=(name,), output=Path(name))
    assert run(*COMMAND).out.count(r"[/bold] :smile: \x1b[2J\x9b") == 3
    assert json.loads(out := run(*COMMAND, "--json").out)["family"] == name
    assert out.isascii()


def test_progress_shows_on_a_terminals_standard_error(run, complete, monkeypatch):
    def draw(*paths, progress, **options):
        progress("[/Drawing]", 3, 7)
        return example_completion()

    complete.side_effect = draw
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    outcome = run(*COMMAND, "--json")
    assert "[/Drawing]" in outcome.err
    assert "3/7" in outcome.err
    assert json.loads(outcome.out)["samples"] == 5


@pytest.mark.parametrize(
    ("error", "message"),
    [
        (zaozi.ZaoziError("[red]a\nb\x1b.ttf is empty."), r"[red]a b\x1b.ttf is empty."),
        (OSError(errno.ENOSPC, "No space left"), "No space left"),
        (KeyError("glyf"), "ZAOZI_DEBUG"),
    ],
)
def test_an_error_is_one_line(run, complete, error, message):
    complete.side_effect = error
    outcome = run(*COMMAND, "--json")
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (1, "", 1)
    assert message in outcome.err


def test_debugging_shows_the_exception(run, complete, monkeypatch):
    monkeypatch.setenv("ZAOZI_DEBUG", "1")
    complete.side_effect = KeyError("glyf")
    with pytest.raises(KeyError):
        run(*COMMAND)


def test_ctrl_c_is_quiet(run, complete):
    complete.side_effect = KeyboardInterrupt
    outcome = run(*COMMAND)
    assert (outcome.status, outcome.out, outcome.err) == (130, "", "")

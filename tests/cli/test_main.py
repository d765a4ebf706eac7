import subprocess
import sys

import pytest

import zaozi
from zaozi.hanzi.charsets import CHARSETS


@pytest.mark.parametrize("arguments", [[], ["-h"], ["inspect", "--help"], ["complete", "--help"]])
def test_help_has_examples(run, arguments):
    outcome = run(*arguments)
    assert outcome.status == 0
    assert "Examples:\n    zaozi " in outcome.out


def test_help_lists_the_sets(run):
    out = run("complete", "--help").out
    assert all(description in out for description in CHARSETS.values())


def test_version(run):
    assert run("--version").out == f"zaozi {zaozi.__version__}\n"


@pytest.mark.parametrize(
    ("command", "culprit"),
    [
        ("finish", "finish"),
        ("inspect", "FONT"),
        ("complete a.ttf", "--output"),
        ("complete a.ttf -o b.ttf --charest gbk", "--charset"),
        ("complete a.ttf -o b.ttf --workers 0", "--workers"),
        ("complete a.ttf -o b.ttf --workers many", "--workers"),
    ],
)
def test_a_usage_error_is_one_line(run, command, culprit):
    outcome = run(*command.split())
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert culprit in outcome.err


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "zaozi", "complete", "--help"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.split("|")[-1].strip() for line in log.splitlines()}
    assert "typer" in loaded
    assert loaded.isdisjoint({"numpy", "fontTools", "chardet", "rich"})

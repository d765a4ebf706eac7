"""The manual names only commands, options and pages that exist."""

import re
import shlex
from pathlib import Path

import pytest
import typer

from zaozi.cli import app

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *ROOT.glob("docs/*.md")]}
COMMANDS = {
    line
    for text in PAGES.values()
    for line in re.findall(r"^ *zaozi ([a-z].*)", text.replace("\\\n", ""), re.MULTILINE)
}


@pytest.mark.parametrize("line", sorted(COMMANDS))
def test_a_command_in_the_manual_is_understood(line):
    command, words = typer.main.get_command(app), shlex.split(line, comments=True)
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    assert not command.make_context("zaozi", words).args


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_to_pages_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]

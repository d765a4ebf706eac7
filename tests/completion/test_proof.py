import base64
import json
import os
import re
import shutil
import subprocess
import zlib
from dataclasses import replace

import numpy as np
import pytest
from fontTools.pens.areaPen import AreaPen
from fontTools.svgLib.path import parse_path

from tests.builders import build_test_font
from tests.completions import OWN, drawn, example_completion
from zaozi.completion.proof import proof_page
from zaozi.completion.report import Method
from zaozi.fonts.opening import open_font

MARKUP = "</script><img src=x>&$style"
CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    path = tmp_path_factory.mktemp("proof") / "own.ttf"
    return open_font(build_test_font(path, OWN, family=MARKUP))


def data_of(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page, re.DOTALL)[1])


def points_of(data):
    """The points of each glyph on the page."""
    block = np.frombuffer(zlib.decompress(base64.b64decode(data["points"])), "<i2").reshape(3, -1)
    return np.split(block[:2].cumsum(1).T, np.cumsum(data["pointCounts"])[:-1])


def test_glyphs_come_least_certain_first_with_their_donors(font):
    data = data_of(proof_page(example_completion(), font))
    assert [glyph[0] for glyph in data["new"]] == list("灯鬱炒。")
    assert data["new"][0][2:] == ["mixed", 0.5, "Noto Sans SC", [["火", "火"], ["丁", None]], ""]
    assert {char for char, _ in data["own"]} >= set("火炊妙己")
    assert (data["suspects"], data["notDrawn"]) == ("己", "𰻞")


def test_the_page_holds_the_very_points_of_new_and_original_glyphs(font):
    completion = example_completion()
    data = data_of(proof_page(completion, font))
    chars = [glyph[0] for glyph in data["new"] + data["own"]]
    new = {glyph.char: glyph.outline for glyph in completion.glyphs}
    for char, points in zip(chars, points_of(data), strict=True):
        assert np.array_equal(points, (new.get(char) or font.reader.outline(char)).points)


def test_a_redrawn_glyph_comes_with_the_one_it_replaces(font):
    data = data_of(proof_page(example_completion(glyphs=(drawn("永", Method.FITTED, 1),)), font))
    assert data["new"][0][0] == "永"
    assert ["永", 1000] in data["own"]


def test_names_and_notes_never_become_markup(font):
    glyph = replace(drawn("鬱", Method.FITTED, 1), source=MARKUP)
    notes = (MARKUP, "A path that is not Unicode: \udcff")
    page = proof_page(example_completion(family=MARKUP, notes=notes, glyphs=(glyph,)), font)
    assert b"<img" not in page.encode()
    assert page.count("&lt;/script&gt;&lt;img src=x&gt;&amp;$style") == 4
    assert data_of(page)["new"][0][4] == MARKUP


def test_the_page_loads_nothing(font):
    page = proof_page(example_completion(glyphs=(), suspect_samples=""), font)
    assert "default-src 'none'" in page
    assert re.findall(r'(?:src|href)="[^#]|url\(|@import', page) == []


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_a_browser_draws_each_outline_and_card(font, tmp_path):
    completion = example_completion()
    (tmp_path / "proof.html").write_text(proof_page(completion, font), encoding="utf-8")
    flags = "--headless --disable-gpu --disable-background-networking --disable-component-update"
    flags += " --disable-quic --disable-sync --no-first-run"
    flags += " --dump-dom --virtual-time-budget=5000 --window-size=1200,2000"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [CHROMIUM, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    dom = subprocess.run(
        [*command, (tmp_path / "proof.html").as_uri()], capture_output=True, check=True, timeout=120
    ).stdout.decode()

    cards = re.findall(r'<button class="card".*?</button>', dom, re.DOTALL)
    pictured = ["".join(re.findall(r"<title>(.)", card)) for card in cards]
    assert pictured == ["灯火", "鬱", "炒炊妙", "。"]
    new = {glyph.char: glyph.outline for glyph in completion.glyphs}  # cubic; the font's are not
    paths = dict(re.findall(r'<title>(.) U\+\w+</title><path d="(.*?)"', dom))
    assert paths.keys() == {*new, *OWN}
    for char, path in paths.items():
        shown, true = AreaPen(), AreaPen()
        parse_path(path, shown)
        (new.get(char) or font.reader.outline(char)).draw(true)
        assert shown.value == pytest.approx(-true.value)  # y points down in SVG

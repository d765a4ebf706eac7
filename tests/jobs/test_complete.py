"""The whole job, from file to file."""

import json
import subprocess
import sys

import numpy as np
import pytest
from fontTools.ttLib import TTFont
from PIL import Image

import zaozi
from tests.builders import (
    build_test_collection,
    build_test_font,
    build_test_ufo,
    noto,
    sanitizer_complaints,
    shape,
)
from tests.completion.fixtures import DONORS, TWENTY, completed, distance, outline_in, serif
from zaozi import Method, ZaoziError
from zaozi.completion.guide import usual_stems
from zaozi.fonts.opening import open_font
from zaozi.glyphs.raster import render
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.jobs import complete as job


@pytest.fixture
def font(tmp_path):
    return build_test_font(tmp_path / "in.ttf", DONORS + "Aa", typeface="serif")


@pytest.mark.parametrize(
    ("name", "output", "options"),
    [
        ("in.ttf", "out.ttf", {"hinted": True}),
        ("in.otf", "out.otf", {"kind": "cff"}),
        ("in.otf", "out.otf", {"kind": "cid"}),
        ("in.woff2", "out.ttf", {}),
        ("in.woff", "out.ttf", {}),
        ("in.ttf", "out.ttf", {"kind": "variable"}),
        ("in.otf", "out.otf", {"kind": "cff2"}),
        ("字体.ttf", "补全.ttf", {"units_per_em": 2048, "vertical": True, "family": "思源测试"}),
    ],
)
def test_every_kind_of_font_is_completed(tmp_path, name, output, options):
    source = build_test_font(tmp_path / name, DONORS, typeface="serif", **options)
    zaozi.complete(source, tmp_path / output, chars="炒鬱。")
    assert sanitizer_complaints(tmp_path / output) == []
    glyphs, advances = zip(*shape(tmp_path / output, "炊炒鬱。"), strict=True)
    assert 0 not in glyphs
    assert set(advances) == {options.get("units_per_em", 1000)}
    before, after = open_font(source), open_font(tmp_path / output)
    assert np.array_equal(before.reader.outline("炊").points, after.reader.outline("炊").points)
    assert distance(outline_in(after, "炒"), noto("serif").outline("炒")) < 15


@pytest.mark.parametrize("output", ["out.ufo", "out.otf", "out.woff2"])
def test_a_ufo_is_completed(tmp_path, output):
    zaozi.complete(build_test_ufo(tmp_path / "in.ufo", DONORS), tmp_path / output, chars="炒")
    assert {*DONORS, "炒"} <= open_font(tmp_path / output).characters


@pytest.mark.parametrize(("face", "taken"), [(None, "First"), (1, "Second")])
def test_a_collection_says_which_face_it_took(tmp_path, face, taken):
    faces = [build_test_font(tmp_path / f"{n}.ttf", TWENTY, family=n) for n in ("First", "Second")]
    both = build_test_collection(tmp_path / "both.ttc", faces)
    result = zaozi.complete(both, tmp_path / "out.ttf", chars="炒", face=face)
    assert taken in result.notes[0]
    assert taken in result.family


def test_five_images_make_a_font_with_ascii_and_punctuation_of_their_weight(tmp_path):
    folder = tmp_path / "照片"
    folder.mkdir()
    heavy = serif("永和年春国")
    for char, outline in heavy.items():
        picture = 255 - render(outline, 256, (0, -120, 1000))
        Image.fromarray(picture).save(folder / f"{char}.png")
    result = zaozi.complete(folder, tmp_path / "我的字.ttf", chars="你好")
    made = open_font(result.output)
    assert {*"永和年春国你好，。《》Az09!~ "} <= made.characters
    assert (result.samples, result.not_drawn) == (5, "")
    assert sanitizer_complaints(result.output) == []
    assert made.reader.advance("i") < made.reader.advance("M") < made.reader.advance("你")
    stem = usual_stems(list(heavy.values()))[0]
    assert usual_stems([outline_in(made, "H")])[0] == pytest.approx(stem, rel=0.5)


def test_a_mixed_text_draws_what_can_be_drawn_and_lists_the_rest(font, tmp_path):
    result = zaozi.complete(font, tmp_path / "out.ttf", chars="𠮷\n😀 abc \U0002a6b0炒")
    assert [glyph.char for glyph in result.glyphs] == ["炒", "𠮷"]
    assert result.not_drawn == "\U0002a6b0"
    assert shape(result.output, "𠮷")[0][0] != 0


def test_nothing_missing_writes_nothing(font, tmp_path):
    result = zaozi.complete(font, tmp_path / "out.ttf", chars="炊妙")
    assert (result.output, result.glyphs) == (None, ())
    assert not (tmp_path / "out.ttf").exists()


def test_a_font_without_hanzi_is_refused_plainly(tmp_path):
    with pytest.raises(ZaoziError, match=r"in\.ttf has no hanzi"):
        completed(tmp_path, "ABC", "永")


def test_a_full_font_is_refused_before_anything_is_drawn(tmp_path, monkeypatch):
    monkeypatch.delattr(job, "draw_all")
    with pytest.raises(ZaoziError, match=r"65,530 glyphs and 10 new.*--only-new"):
        completed(tmp_path, TWENTY, DONORS[:10], build={"glyph_count": 65530})


def test_redraw_replaces_a_glyph_without_learning_from_it(tmp_path):
    given = serif(DONORS) | {"炒": noto("serif").outline("一")}
    result, made = completed(tmp_path, given, "", redraw="炒")
    assert [glyph.char for glyph in result.glyphs] == ["炒"]
    assert distance(outline_in(made, "炒"), noto("serif").outline("炒")) < 15


@pytest.mark.parametrize(
    ("option", "expected"), [("only_new", {"炒"}), ("subset", {"炒", "炊", "A"})]
)
def test_only_new_and_subset_keep_just_their_characters(font, tmp_path, option, expected):
    result = zaozi.complete(font, tmp_path / "out.ttf", chars="炒炊A", **{option: True})
    assert open_font(result.output).characters - {" "} == expected


def test_a_named_source_replaces_noto_and_is_credited(font, tmp_path):
    source = build_test_font(tmp_path / "source.ttf", "鬱鹰", family="Other Hei")
    result = zaozi.complete(font, tmp_path / "out.ttf", chars="鬱齉。", source=source)
    assert [(glyph.char, glyph.source) for glyph in result.glyphs] == [("鬱", "Other Hei")]
    names = " ".join(str(record) for record in TTFont(result.output)["name"].names)
    assert "Other Hei" in names
    assert "Noto" not in names


def test_with_nothing_asked_for_the_set_is_gb2312(font, tmp_path, monkeypatch):
    asked, draw_all = [], job.draw_all

    def draw_one(workshop, chars, *others):
        asked.extend(chars)
        return draw_all(workshop, "炒", *others)

    monkeypatch.setattr(job, "draw_all", draw_one)
    zaozi.complete(font, tmp_path / "out.ttf")
    assert set(asked) == charset("gb2312") - set(DONORS)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"region": "us"}, "no region 'us'"),
        ({"methods": ["guess"]}, "no method 'guess'"),
        ({"proof": "notes.txt"}, r"\.html"),
        ({"chars": "\U0002a6b0"}, "None of the missing characters"),
    ],
)
def test_a_bad_request_is_one_error_and_no_file(font, tmp_path, options, message):
    with pytest.raises(ZaoziError, match=message):
        zaozi.complete(font, tmp_path / "out.ttf", **{"chars": "炒"} | options)
    assert list(tmp_path.iterdir()) == [font]


def test_an_existing_proof_and_the_source_font_are_not_overwritten(font, tmp_path):
    page, source = tmp_path / "proof.html", build_test_font(tmp_path / "source.ttf", TWENTY)
    page.write_text("mine")
    with pytest.raises(ZaoziError, match="already exists"):
        zaozi.complete(font, tmp_path / "out.ttf", chars="炒", proof=page)
    with pytest.raises(ZaoziError, match="replace the source"):
        zaozi.complete(font, source, chars="炒", source=source, overwrite=True)
    assert page.read_text() == "mine"


def test_one_list_in_any_encoding_gives_the_same_font(font, tmp_path):
    fonts = set()
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "gbk"):
        (tmp_path / "list.txt").write_text("炒湘鹰", encoding=encoding)
        named = encoding if encoding == "gbk" else None
        options = {"chars_files": [tmp_path / "list.txt"], "encoding": named, "overwrite": True}
        fonts.add(zaozi.complete(font, tmp_path / "out.ttf", **options).output.read_bytes())
    assert len(fonts) == 1


def test_workers_give_the_same_bytes_from_a_script_with_no_main_guard(font, tmp_path):
    chars = "".join(sorted(filter(is_hanzi, charset("gb2312-1")))[::28])
    alone = zaozi.complete(font, tmp_path / "alone.ttf", chars=chars, workers=1)
    script = tmp_path / "script.py"
    call = f"zaozi.complete('in.ttf', 'shared.ttf', chars={chars!r}, workers=2)"
    script.write_text(f"import zaozi\n{call}\n", encoding="utf-8")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "")
    assert (tmp_path / "shared.ttf").read_bytes() == alone.output.read_bytes()
    assert {glyph.method for glyph in alone.glyphs} >= {Method.ASSEMBLED, Method.MIXED}


def test_an_interrupt_stops_the_workers_quietly_and_writes_nothing(font, tmp_path):
    script = """if True:
        import psutil, zaozi
        def interrupt(stage, done, total):
            if stage == "Drawing":
                raise KeyboardInterrupt
        try:
            zaozi.complete("in.ttf", "out.ttf", workers=2, progress=interrupt)
        except KeyboardInterrupt:
            print([p for p in psutil.Process().children() if "tracker" not in str(p.cmdline())])
    """
    run = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (run.stdout.strip(), run.stderr) == (b"[]", b"")
    assert list(tmp_path.iterdir()) == [font]


def test_the_command_writes_the_font_the_proof_and_json(font, tmp_path):
    command = [
        sys.executable,
        "-m",
        "zaozi",
        "complete",
        font,
        "--chars",
        "炒鬱",
        "-o",
        "out.woff2",
    ]
    run = subprocess.run(
        [*command, "--proof", "p.html", "--json"], cwd=tmp_path, capture_output=True
    )
    assert (run.returncode, run.stderr) == (0, b"")
    assert json.loads(run.stdout)["share_assembled"] == 0.5
    assert "炒" in open_font(tmp_path / "out.woff2").characters
    assert (tmp_path / "p.html").read_text(encoding="utf-8").lower().startswith("<!doctype html")

"""Each way through the page, in Chromium, to a font that is downloaded."""

import re
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from skimage import data

from benchmarks.handwriting import photographed
from tests.builders import sanitizer_complaints
from tests.handwriting.pages import written_on
from tests.servers import served
from tests.studio.conftest import HOSTILE
from zaozi.fonts.opening import open_font
from zaozi.handwriting.flattening import flattened
from zaozi.handwriting.scans import pictures_in

expect.set_options(timeout=90_000)
STROKES = {
    "十": [[(1, 5), (9, 5)], [(5, 1), (5, 9)]],
    "土": [[(2, 4), (8, 4)], [(5, 1), (5, 9)], [(1, 9), (9, 9)]],
    "工": [[(2, 2), (8, 2)], [(5, 2), (5, 8)], [(1, 8), (9, 8)]],
    "王": [[(2, 1), (8, 1)], [(2, 5), (8, 5)], [(5, 1), (5, 9)], [(1, 9), (9, 9)]],
}


@pytest.fixture
def studio(browser, tmp_path):
    @contextmanager
    def studio(place="", **context):
        faults = []
        with (
            served("studio", "--no-browser", "--folder", tmp_path / "studio") as (address, _),
            browser.new_context(**context) as visitor,
        ):
            page = visitor.new_page()
            page.set_default_timeout(90_000)
            page.on("pageerror", lambda error: faults.append(error))
            page.on(
                "request",
                lambda sent: (
                    sent.url.startswith((address, "blob:", "data:")) or faults.append(sent.url)
                ),
            )
            page.goto(f"{address}#{place}")
            yield page
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not faults

    return studio


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def make(page, text):
    page.locator(".order select").select_option("")
    page.locator(".order textarea").fill(text)
    page.locator(".order .main").click()
    expect(page.locator(".glyph").first).to_be_attached()


def downloaded(page, folder, button="TTF"):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path := folder / f"download{download.value.suggested_filename[-6:]}")
    return path


def valid_font(page, folder, button="TTF"):
    path = downloaded(page, folder, button)
    assert not sanitizer_complaints(path)
    assert page.evaluate("[...document.fonts].map((face) => face.status)") == ["loaded"]
    return open_font(path)


def test_a_font_is_completed_and_reviewed_and_outlives_a_restart(studio, small_font, tmp_path):
    picture = np.full((90, 90), 255, np.uint8)
    picture[40:50, 10:80] = 0
    Image.fromarray(picture).save(tmp_path / "bar.png")
    with studio() as page:
        page.locator("[type=file]").set_input_files(tmp_path / "bar.png")
        expect(page.locator(".failed")).to_contain_text("bar.png")
        page.locator("[type=file]").set_input_files(small_font)
        expect(page.locator(".card h2").first).to_have_text(HOSTILE)
        make(page, "炒沙鬱")
        first = valid_font(page, tmp_path)
        certainties = page.locator(".glyph .top .quiet").all_text_contents()
        assert len(certainties) == 3 and certainties == sorted(certainties)

        # With the keyboard.
        page.get_by_role("searchbox").fill("炒")
        page.locator(".glyph").press("Enter")
        expect(page.locator(".donors")).to_contain_text("妙")
        page.locator(".option", has_text="fitted").first.press("Enter")
        expect(page.locator(".option[aria-pressed=true]")).to_contain_text("fitted")
        page.keyboard.press("Escape")
        page.get_by_role("searchbox").fill("沙")
        page.locator(".glyph").click()
        page.locator("dialog [type=file]").set_input_files(tmp_path / "bar.png")
        expect(page.locator("figcaption").first).to_contain_text("uploaded")

    with studio() as page:
        page.locator(".fonts a").click()
        expect(page.get_by_text("2 of 3 reviewed")).to_be_visible()
        second = valid_font(page, tmp_path, "WOFF2")
        assert not page.locator("img[src=x]").count()
    outlines = {
        char: [font.reader.outline(char).points for font in (first, second)] for char in "炒沙鬱炊"
    }
    assert [char for char, pair in outlines.items() if not np.array_equal(*pair)] == ["炒", "沙"]


def test_a_sheet_is_printed_filled_in_and_photographed(studio, tmp_path):
    with studio("handwriting") as page:
        page.get_by_label("Size").select_option("30")
        (blank,) = pictures_in(downloaded(page, tmp_path, "Download the sheet"))
        chars = flattened(blank).page.chars
        photo = photographed(written_on(blank, chars[:-1]), np.random.default_rng(0))
        photo.save(tmp_path / "照片.jpg")
        page.locator("[type=file]").set_input_files(tmp_path / "照片.jpg")
        expect(page.get_by_text(f"Empty cells: {chars[-1]}")).to_be_visible()
        make(page, "林")
        font = valid_font(page, tmp_path)
    assert font.family == "My Hand" and font.characters > {*chars[:-1], "林", "A"}


def test_characters_are_written_on_the_canvas(studio, tmp_path):
    with studio("handwriting/screen") as page:
        # Four were written before, and a mouse writes a fifth.
        earlier = {c: (np.array(strokes) * 51).tolist() for c, strokes in STROKES.items()}
        expect(page.locator(".chip").first).to_be_visible()
        page.evaluate(
            "(strokes) => localStorage.setItem('strokes', JSON.stringify(strokes))", earlier
        )
        page.reload()
        expect(page.get_by_text("4 written")).to_be_visible()
        press(page, "Make the font")
        expect(page.locator(".failed")).to_contain_text("five characters")
        box, fifth = page.locator("canvas").bounding_box(), page.locator(".model").text_content()
        for stroke in STROKES["王"]:
            for move, (x, y) in zip((page.mouse.down, page.mouse.up), stroke, strict=True):
                page.mouse.move(
                    box["x"] + box["width"] * x / 10, box["y"] + box["height"] * y / 10, steps=5
                )
                move()
        make(page, "干")
        font = valid_font(page, tmp_path, "OTF")
    assert font.characters > {*STROKES, fifth, "干"}
    assert font.reader.outline(fifth).box == pytest.approx(font.reader.outline("王").box, abs=15)


def test_a_face_becomes_a_font_on_a_phone_in_chinese(studio, tmp_path):
    Image.fromarray(data.astronaut()).save(tmp_path / "face.jpg")
    with studio("emotion", locale="zh-CN", viewport={"width": 360, "height": 740}) as page:
        preview = page.locator(".preview")
        expect(preview).to_have_attribute("src", re.compile("blob:"))
        before = preview.get_attribute("src")
        page.get_by_role("slider", name="愤怒").press("End")
        expect(preview).not_to_have_attribute("src", before)
        page.locator("[type=file]").set_input_files(tmp_path / "face.jpg")
        expect(page.locator("div.bar").first).to_contain_text("快乐")
        expect(page.get_by_role("slider", name="愤怒")).to_have_value("0")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        make(page, "新年快乐")
        font = valid_font(page, tmp_path)
    assert font.family == "心情体" and "KuaiLe".encode("utf-16-be") in font.tables["name"]
    assert not list((tmp_path / "studio").rglob("*.jpg"))

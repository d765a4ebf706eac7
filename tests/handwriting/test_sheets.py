"""Sheets as people photograph and scan them."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import zaozi
from benchmarks.handwriting import is_faithful, photographed
from tests.builders import noto, sanitizer_complaints
from tests.handwriting.pages import CHARS, printed, written_on
from zaozi import ZaoziError
from zaozi.fonts.opening import open_font
from zaozi.handwriting import sheet
from zaozi.handwriting.flattening import flattened
from zaozi.handwriting.reading import read_sheets

SOME = CHARS.replace("年", " ").replace("山", " ")


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("字稿"))[0]


@pytest.fixture(scope="module")
def page(blank):
    return written_on(blank, SOME)


def saved(folder, picture, name="照片.png", **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(folder / name, **options)
    return folder / name


def cell_of(page, number):
    left, top, side = np.add(sheet.CELLS[number], (12, 21, 0)) * page.shape[1] / 210
    return page[int(top) : int(top + side), int(left) : int(left + side)]


def unfaithful(outlines):
    return [
        c for c, each in outlines.items() if not is_faithful(each, noto("serif").outline(c), 1000)
    ]


@pytest.mark.parametrize(
    ("name", "spoil"),
    {
        "shadowed, turned and at an angle.jpg": lambda p: photographed(p, np.random.default_rng(1)),
        "another.JPEG": lambda p: photographed(p, np.random.default_rng(2)),
        "upside down.png": lambda p: np.rot90(p, 2),
        "1 bit.tif": lambda p: (
            Image.fromarray(p).rotate(1.5, fillcolor=255).point(lambda v: 255 * (v > 160), "1")
        ),
        "16 bits.png": lambda p: p.astype(np.uint16) * 200,
        "scan.pdf": lambda p: p,
        "a corner hidden.png": lambda p: cv2.rectangle(p.copy(), (0, 3000), (300, 3400), 200, -1),
    }.items(),
)
def test_a_page_is_read_and_its_empty_cells_are_named(page, tmp_path, name, spoil):
    read = read_sheets([saved(tmp_path, spoil(page), name)])
    assert set(read.outlines) == set(SOME) - {" "} and not unfaithful(read.outlines)
    assert read.notes == ("Empty cells: 山年",)


def test_a_page_of_format_1_is_still_read():
    read = read_sheets([Path(__file__).with_name("format-1.png")])
    assert set(read.outlines) == set("永和九年") and read.notes == ("Empty cells: 𠮷",)


def test_cells_that_went_wrong_are_named(page, tmp_path):
    page = page.copy()
    cell_of(page, 0)[:] = 20
    cell_of(page, 1)[90:100] = 0
    cell_of(page, 3)[60:63, 60:63] = 0
    read = read_sheets([saved(tmp_path, page)])
    assert [note.rpartition(" ")[2] for note in read.notes] == ["山年", "永", "和"]
    assert "永" not in read.outlines and "cut off" in read.notes[2]


def test_pages_come_in_any_order_and_the_persons_glyphs_go_in(tmp_path):
    chars = CHARS + "".join(map(chr, range(0x4E10, 0x4E10 + 84))) + "g，"
    first, second = printed(tmp_path, chars)
    cells = "".join(dict.fromkeys(chars))
    paths = [
        saved(tmp_path, written_on(first), "1.png"),
        saved(tmp_path, written_on(second, " " * (len(cells) - 102) + "g，"), "2.png"),
    ]
    assert "Page 1 of 2 was not given." in read_sheets(paths[1:]).notes
    done = zaozi.complete(paths[::-1], tmp_path / "Hand.ttf", chars="林")
    drawn = {glyph.char for glyph in done.glyphs}
    assert done.samples == len(CHARS) and "林" in drawn and drawn.isdisjoint(CHARS + "g，")
    font = open_font(done.output).reader
    assert not unfaithful({char: font.outline(char) for char in CHARS + "g"})
    assert font.outline("g").box[1] < -100 and font.outline("，").box[3] < 400
    assert not sanitizer_complaints(done.output)
    assert set(zaozi.inspect(paths).suggested).isdisjoint(CHARS)


def test_a_scan_of_several_pages_may_have_blank_backs(page, tmp_path):
    more = {"save_all": True, "append_images": [Image.fromarray(page)]}
    read = read_sheets([saved(tmp_path, np.full_like(page, 250), "scan.tiff", **more)])
    assert read.notes[0] == "These pages of scan.tiff show no sheet: 1."


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda p: p[:2000], "corner squares are not all in view"),
        (lambda p: p[::-1], "shows no sheet"),
        (lambda p: np.hstack([p, p]), "more than one page"),
        (lambda p: cv2.resize(p, (500, 707), interpolation=cv2.INTER_AREA), "too small"),
        (
            lambda p: cv2.rectangle(p.copy(), (1750, 250), (2050, 550), 255, -1),
            "blurred or covered",
        ),
        (lambda p: p[:1, :900], "shows no sheet"),
    ],
)
def test_a_poor_photo_is_refused_with_its_cause(page, tmp_path, spoil, message):
    with pytest.raises(ZaoziError, match=f"照片.png.*{message}"):
        read_sheets([saved(tmp_path, spoil(page))])


def test_what_holds_no_handwriting(blank, tmp_path):
    with pytest.raises(ZaoziError, match="No handwriting"):
        zaozi.complete(saved(tmp_path, blank), tmp_path / "a.ttf")
    (tmp_path / "a.pdf").write_text("text")
    with pytest.raises(ZaoziError, match="not a PDF"):
        zaozi.complete(tmp_path / "a.pdf", tmp_path / "a.ttf")
    with pytest.raises(ZaoziError, match="one font or folder"):
        zaozi.complete(["a.ttf", "b.jpg"], tmp_path / "a.ttf")


def test_a_newer_format_is_refused():
    with pytest.raises(ZaoziError, match="newer Zaozi"):
        sheet.Page.unpacked(b"ZZ\x02\x01\x01ab")


def test_letter_paper_with_latin_cells(tmp_path):
    first, second = printed(tmp_path, "", count=30, latin=True, paper="Letter")
    assert first.shape[0] / first.shape[1] == pytest.approx(11 / 8.5, abs=0.002)
    chars = flattened(first).page.chars + flattened(second).page.chars
    assert chars[:30] == zaozi.suggest(30) and {*"aZ7?。"} < set(chars[30:])

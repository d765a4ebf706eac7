"""SVGs, as drawing programs write them, keep their exact shapes."""

import numpy as np
import pytest
from fontTools.pens.svgPathPen import SVGPathPen

from tests.builders import noto
from tests.glyphs.likeness import overlap
from zaozi.errors import ZaoziError
from zaozi.fonts.images import read_glyph_folder
from zaozi.glyphs.outline import ON_CURVE
from zaozi.glyphs.union import merged

XMLNS = 'xmlns="http://www.w3.org/2000/svg"'
OUTER, INNER = "M10 10H90V90H10Z", "M20 20H80V80H20Z"
RING = f'<path fill-rule="evenodd" d="{OUTER}{INNER}"/>'


def svg(body, canvas='viewBox="0 0 100 100"'):
    return f"<svg {XMLNS} {canvas}>{body}</svg>"


def read(folder, text, char="口", encoding="utf-8"):
    (folder / f"{char}.svg").write_text(text, encoding)
    return read_glyph_folder(folder)


# Each is the same square ring.
EXPORTS = {
    "even-odd": svg(RING),
    "non-zero": svg(f'<path d="{OUTER}M20 20V80H80V20Z"/>'),
    "no view box": svg(RING, 'width="100px" height="75pt"'),
    "moved view box": svg(
        f'<g transform="translate(-50 7)">{RING}</g>', 'viewBox="-50, 7, 100, 100"'
    ),
    "stroke": svg(
        '<rect x="15" y="15" width="70" height="70" fill="none" stroke="red" stroke-width="10"/>'
    ),
    "hole painted white": svg(f'<path d="{OUTER}"/><path d="{INNER}" fill="#FFF"/>'),
    "white background": svg(f'<rect width="100%" height="100%" fill="white"/>{RING}'),
    "white on black": svg(f'<rect width="100" height="100"/><g fill="white">{RING}</g>'),
    "white on nothing": svg(f'<g fill="rgb(255, 255, 255)">{RING}</g>'),
    "faint guides": svg(
        f'<path d="M0 50H100" stroke="#ddd"/>{RING}'
        '<g opacity="0.2" stroke="black"><path d="M50 0V100"/><path d="M0 0L100 100"/></g>'
    ),
    "overlapping strokes": svg(
        '<defs><rect id="bar" width="80" height="10"/></defs>'
        '<use href="#bar" x="10" y="10" class="top"/><use href="#bar" x="10" y="80"/>'
        '<polygon points="10,10 20,10 20,90 10,90"/>'
        '<line x1="85" y1="10" x2="85" y2="90" stroke="black" stroke-width="10"/>'
    ),
    "symbol": svg(f'<symbol id="s" overflow="visible">{RING}</symbol><use href="#s"/>'),
    "gradient": svg(
        '<linearGradient id="g"><stop offset="0" stop-color="navy"/></linearGradient>'
        f'<g fill="url(#g)">{RING}</g>'
    ),
    "Illustrator": svg(
        "<defs><style>.cls-1,.cls-2{fill:none;}.cls-1{stroke:#231f20;stroke-width:10px;"
        "stroke-miterlimit:10}</style></defs><title>口</title>"
        '<g id="图层_1" data-name="图层 1"><rect class="cls-2" width="100" height="100"/>'
        '<rect class="cls-1" x="15" y="15" width="70" height="70"/></g>',
        'x="0px" y="0px" viewBox="0 0 100 100" style="enable-background:new 0 0 100 100;" '
        'xml:space="preserve"',
    ),
    "old Illustrator": (
        '<?xml version="1.0" encoding="utf-8"?><!-- Generator -->'
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" ['
        '<!ENTITY ns_svg "http://www.w3.org/2000/svg"><!ENTITY ns_ai "urn:ai">]>'
        '<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" viewBox="0 0 100 100"><switch>'
        '<foreignObject requiredExtensions="&ns_ai;"><i:pgfRef/></foreignObject>'
        f'<g i:extraneous="self">{RING}</g></switch><i:pgf>AAAA</i:pgf></svg>'
    ),
    "Inkscape": svg(
        '<k:namedview id="base"/><defs id="defs"><k:path-effect id="e"/></defs>'
        '<g k:label="sketch" style="display:none"><image href="scan.png"/><text>口</text></g>'
        '<g k:groupmode="layer" transform="matrix(2,0,0,2,0,-100)" style="display:inline">'
        "<path style=\"font-size:10px;-inkscape-font-specification:'Sans, Bold';fill:none;"
        'stroke:#000000;stroke-width:5;stroke-dasharray:none;stroke-opacity:1" '
        'd="m 7.5,57.5 h 35 v 35 h -35 z"/></g>',
        'xmlns:k="urn:inkscape" width="100mm" height="100mm" viewBox="0 0 100 100"',
    ),
    "Figma": svg(
        '<g clip-path="url(#clip0)"><rect width="100" height="100" fill="white"/>'
        f'<path fill-rule="evenodd" clip-rule="evenodd" d="{OUTER}{INNER}" fill="black"/></g>'
        '<defs><clipPath id="clip0"><rect width="100" height="100"/></clipPath></defs>',
        'width="100" height="100" viewBox="0 0 100 100" fill="none"',
    ),
    "FontForge": (
        '<svg viewBox="0 0 100 100"><g transform="matrix(1 0 0 -1 0 100)" fill="currentColor">'
        f"{RING}</g></svg>"
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_every_export_gives_the_same_eight_corners(tmp_path, export):
    outline = read(tmp_path, EXPORTS[export]).outlines["口"]
    assert len(outline.points) == 8
    assert outline.box == pytest.approx([100, -20, 900, 780], abs=0.01)
    assert np.sort(outline.areas) == pytest.approx([-(600**2), 800**2], rel=1e-4)


@pytest.mark.parametrize(("char", "encoding"), [("永", "utf-8-sig"), ("吧", "utf-16")])
def test_a_fonts_curves_come_through_untouched(tmp_path, char, encoding):
    original, pen = merged(noto("serif").outline(char)), SVGPathPen(None)
    original.draw(pen)
    body = f'<path transform="scale(1 -1)" d="{pen.getCommands()}"/>'
    text = svg(body, 'viewBox="0 -880 1000 1000"')
    outline = read(tmp_path, text, char, encoding).outlines[char]
    assert sorted(outline.points.round(2).tolist()) == sorted(original.points.round(2).tolist())


def test_a_circle_in_a_tiny_view_box_is_still_round(tmp_path):
    ring = '<circle cx=".5" cy=".5" r=".35" fill="none" stroke="black" stroke-width=".1"/>'
    outline = read(tmp_path, svg(ring, 'viewBox="0 0 1 1"'), "〇").outlines["〇"]
    angles = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    circle = outline.polygon(np.c_[np.cos(angles), np.sin(angles)])
    exact = outline.join([circle.scaled(400), circle.scaled(300).reversed()])
    assert overlap(outline, exact.transformed((1, 0, 0, 1, 500, 380))) > 0.99
    assert (outline.tags == ON_CURVE).sum() < 40


@pytest.mark.parametrize("canvas", ["", 'viewBox="0 0 90 8"'])
def test_a_stroke_with_no_room_round_it_is_put_in_the_middle(tmp_path, canvas):
    outline = read(tmp_path, svg('<rect width="90" height="8"/>', canvas), "一").outlines["一"]
    assert outline.box == pytest.approx(noto().outline("一").box, abs=10)


@pytest.mark.parametrize("body", ["", '<rect width="100" height="100" fill="white"/>'])
def test_an_empty_canvas_is_blank(tmp_path, body):
    (tmp_path / "和.svg").write_text(svg(body))
    assert read(tmp_path, svg(RING)).notes == ("Passed over 和.svg: blank.",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (svg(RING)[:-9], "line 1"),
        ("<html/>", "other kind of XML"),
        (svg("<text>口</text>"), "convert the text to outlines"),
        (svg('<image href="scan.png"/>'), "holds a bitmap"),
        (svg(f'<mask id="m">{RING}</mask><g mask="url(#m)">{RING}</g>'), "uses a mask"),
        (svg('<use href="other.svg#ring"/>'), "other.svg"),
        (svg('<g id="a"><use href="#a"/></g>'), "refers to itself"),
        (svg(RING * 5001), "more than 5,000 elements"),
        (svg(" " * 6 * 2**20), "larger than 5 MB"),
        (svg('<path d="M0 0L5"/>'), "SVG"),
        (svg(RING, 'viewBox="0 0 0 0"'), "no size"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_drawn_is_refused_in_one_line(tmp_path, text, cause):
    with pytest.raises(ZaoziError, match=rf"\A.*口\.svg.*{cause}.*\Z"):
        read(tmp_path, text)


def test_other_files_are_not_read(tmp_path):
    other = tmp_path / "ring.xml"
    other.write_text(RING)
    with pytest.raises(ZaoziError, match="ring"):
        read(tmp_path, f'<!DOCTYPE svg [<!ENTITY ring SYSTEM "{other}">]>' + svg("&ring;"))

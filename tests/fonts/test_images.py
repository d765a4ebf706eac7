"""Folders of glyph bitmaps, however they were saved, give the glyphs that were drawn."""

import subprocess
import sys

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps

from tests.builders import noto
from tests.glyphs.likeness import overlap
from zaozi.errors import ZaoziError
from zaozi.fonts.images import read_glyph_folder
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.raster import render

CHARS = "永和一口国"
SERIF = {char: noto("serif").outline(char) for char in CHARS + "我心十A.。"}


def cell(outline, size=256):
    """Black on white, with the em as its edges."""
    return Image.fromarray(255 - render(outline, size, (0, -120, 1000)))


def cropped(image, rim=0):
    return ImageOps.expand(image.crop(ImageOps.invert(image).getbbox()), rim, 255)


def about_centre(outline, scale):
    return outline.transformed((scale, 0, 0, scale, 500 * (1 - scale), 380 * (1 - scale)))


def read(folder, images, suffix=".png", **options):
    for char, image in images.items():
        image.save(folder / f"U+{ord(char):04X}{suffix}", **options)
    return read_glyph_folder(folder)


def assert_same(glyphs, expected, least=0.97):
    for char, outline in expected.items():
        assert overlap(glyphs.outlines[char], outline) > least, char


def assert_same_shape_nearby(glyphs, expected):
    """A crop's exact size and place are lost, so its shape is compared within its own box."""
    for char, outline in expected.items():
        found = glyphs.outlines[char]
        assert found.box == pytest.approx(outline.box, abs=70), char
        scale = np.ptp(outline.points, axis=0) / np.ptp(found.points, axis=0)
        fitted = found.moved_to((found.points - found.box[:2]) * scale + outline.box[:2])
        assert overlap(fitted, outline) > 0.8, char


def transparent(colour):
    def convert(image):
        layer = Image.new("RGBA", image.size, colour)
        layer.putalpha(ImageOps.invert(image))
        return layer

    return convert


def deep(top):
    return lambda image: Image.fromarray((np.asarray(image) * (top / 255)).astype(np.uint16))


def coloured(ink, paper):
    return lambda image: ImageOps.colorize(image, ink, paper)


def card_with_clear_corners(image):
    card = image.convert("RGBA")
    card.paste((0, 0, 0, 0), (0, 0, 8, 8))
    return card


def scanned(image):
    noise = np.random.default_rng(0).normal(0, 5, image.size)
    return Image.fromarray((60 + np.asarray(image) * 0.5 + noise).astype(np.uint8))


SAVED_AS = {
    "clean": (lambda image: image, ".png"),
    "transparent": (transparent("black"), ".png"),
    "white on transparent": (transparent("white"), ".png"),
    "grey and alpha": (lambda image: transparent("black")(image).convert("LA"), ".png"),
    "clear corners": (card_with_clear_corners, ".png"),
    "white on black": (ImageOps.invert, ".png"),
    "16 bits": (deep(65535), ".png"),
    "12 bits of 16": (deep(4095), ".tif"),
    "palette": (lambda image: coloured("navy", "white")(image).quantize(32), ".gif"),
    "CMYK": (lambda image: image.convert("CMYK"), ".jpg"),
    "grey paper": (scanned, ".bmp"),
    "yellow ink": (coloured("yellow", "white"), ".png"),
    "black on red": (coloured("black", "red"), ".TIFF"),
    "gold on red": (coloured("gold", "darkred"), ".png"),
    "WebP": (lambda image: image, ".webp"),
    "wide": (lambda image: ImageOps.expand(image, (60, 0), 255), ".png"),
    "tall": (lambda image: ImageOps.expand(image, (0, 40), 255), ".png"),
}


@pytest.mark.parametrize("kind", SAVED_AS)
def test_any_kind_of_picture_gives_the_same_as_a_clean_one(tmp_path, kind):
    convert, suffix = SAVED_AS[kind]
    glyphs = read(tmp_path, {char: convert(cell(SERIF[char])) for char in CHARS}, suffix)
    assert_same(glyphs, {char: SERIF[char] for char in CHARS})
    assert glyphs.advances == dict.fromkeys(CHARS, 1000)
    assert glyphs.notes == ()
    assert (np.sort(glyphs.outlines["口"].areas) > 0).tolist() == [False, True]


def test_one_folder_may_mix_kinds_and_sizes(tmp_path):
    kinds = ["transparent", "16 bits", "clean", "white on black", "wide"]
    pictures = {
        char: SAVED_AS[kind][0](cell(SERIF[char], size))
        for char, kind, size in zip(CHARS, kinds, [128, 2400, 200, 512, 300], strict=True)
    }
    assert_same(read(tmp_path, pictures), {char: SERIF[char] for char in CHARS})


def test_a_photo_turned_by_exif_in_a_chinese_folder_is_upright(tmp_path):
    folder = tmp_path / "照片"
    folder.mkdir()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    cell(SERIF["永"]).rotate(90).save(folder / "永.jpg", exif=exif, quality=90)
    assert_same(read_glyph_folder(folder), {"永": SERIF["永"]})


def test_one_bit_pictures_are_read(tmp_path):
    picture = cell(SERIF["永"], 600).convert("1", dither=Image.Dither.NONE)
    assert_same(read(tmp_path, {"永": picture}, ".tif", compression="group4"), {"永": SERIF["永"]})


def test_small_glyphs_stay_small(tmp_path):
    small = {char: about_centre(SERIF[char], 0.6) for char in CHARS}
    glyphs = read(tmp_path, {char: cell(outline, 400) for char, outline in small.items()})
    assert_same(glyphs, small)
    assert glyphs.notes == ()


@pytest.mark.parametrize(("scale", "shift"), [(0.4, 0), (0.59, 130)], ids=["scan", "zi2zi"])
def test_glyphs_lost_on_a_page_are_scaled_and_centred_together(tmp_path, scale, shift):
    on_page = {
        char: about_centre(SERIF[char], scale).transformed((1, 0, 0, 1, -shift, shift))
        for char in CHARS
    }
    glyphs = read(tmp_path, {char: cell(outline, 400) for char, outline in on_page.items()})
    assert_same_shape_nearby(glyphs, {char: SERIF[char] for char in CHARS})
    assert "scaled by" in glyphs.notes[0]


@pytest.mark.parametrize("rim", [0, 12])
def test_crops_are_put_where_their_characters_belong(tmp_path, rim):
    glyphs = read(tmp_path, {char: cropped(cell(each), rim) for char, each in SERIF.items()})
    assert_same_shape_nearby(glyphs, {char: SERIF[char] for char in CHARS + "A.。"})


def test_crops_that_were_each_stretched_to_fill_a_square_get_their_sizes_back(tmp_path):
    pictures = {c: ImageOps.pad(cropped(cell(SERIF[c])), (300, 300), color=255) for c in CHARS}
    assert_same_shape_nearby(read(tmp_path, pictures), {char: SERIF[char] for char in CHARS})


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize("chars", ["一口国田回", "永和一口我"])
def test_very_black_crops_keep_their_ink(tmp_path, chars, invert):
    black = {char: sans(Region.CN, 890).reader.outline(char) for char in chars}
    pictures = {char: cropped(cell(outline)) for char, outline in black.items()}
    if invert:
        pictures = {char: ImageOps.invert(picture) for char, picture in pictures.items()}
    assert_same_shape_nearby(read(tmp_path, pictures), black)


def test_a_cropped_frame_with_ink_all_round_its_border_is_not_white_on_black(tmp_path):
    frame = ImageOps.expand(Image.new("L", (130, 130), 255), 30, 0)
    glyphs = read(tmp_path, {char: cropped(cell(SERIF[char])) for char in "永和我"} | {"口": frame})
    assert (np.sort(glyphs.outlines["口"].areas) > 0).tolist() == [False, True]


def test_a_solid_bar_among_cells_is_a_cropped_stroke(tmp_path):
    glyphs = read(
        tmp_path,
        {"永": cell(SERIF["永"]), "和": cell(SERIF["和"]), "一": Image.new("L", (230, 20))},
    )
    assert glyphs.outlines["一"].box == pytest.approx(noto().outline("一").box, abs=15)
    assert_same(glyphs, {"永": SERIF["永"]})


def test_letters_get_their_own_advances_and_wide_marks_keep_their_place(tmp_path):
    centred = {c: SERIF[c].transformed((1, 0, 0, 1, 200, 0)) for c in "A."}
    drawn = {"永": SERIF["永"], "。": SERIF["。"]}
    glyphs = read(tmp_path, {char: cell(outline) for char, outline in (drawn | centred).items()})
    assert_same(glyphs, drawn, 0.95)
    assert glyphs.advances["。"] == 1000
    for char in "A.":
        left, bottom, right, _ = glyphs.outlines[char].box
        assert glyphs.advances[char] == pytest.approx(noto("serif").advance(char), abs=70)
        assert left == pytest.approx(glyphs.advances[char] - right, abs=10)
        assert bottom == pytest.approx(SERIF[char].box[1], abs=5)


def test_a_letters_narrow_canvas_is_its_advance(tmp_path):
    narrow = cell(SERIF["A"], 500).crop((0, 0, 380, 500))
    glyphs = read(tmp_path, {"永": cell(SERIF["永"]), "A": narrow})
    assert glyphs.advances["A"] == 760
    assert_same(glyphs, {"A": SERIF["A"]})


def test_blank_pictures_are_named_and_left_out(tmp_path):
    dusty = Image.new("L", (256, 256), 255)
    dusty.paste(0, (90, 90, 93, 93))
    blanks = [dusty, scanned(Image.new("L", (256, 256), 255)), Image.new("RGBA", (64, 64))]
    pictures = dict(zip("和口国一", [*blanks, Image.new("L", (64, 64))], strict=True))
    glyphs = read(tmp_path, pictures | {"永": cell(SERIF["永"])})
    assert list(glyphs.outlines) == ["永"]
    assert glyphs.notes == ("Passed over U+4E00.png, U+53E3.png, U+548C.png, U+56FD.png: blank.",)


def test_a_folder_without_glyphs_says_what_it_passed_over(tmp_path):
    cell(SERIF["永"]).save(tmp_path / "27704.png")
    with pytest.raises(ZaoziError, match=r"has no glyph pictures\. Passed over 27704\.png"):
        read_glyph_folder(tmp_path)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(ZaoziError, match=r"Cannot read .*nowhere"):
        read_glyph_folder(tmp_path / "nowhere")


@pytest.mark.parametrize(("kept", "cause"), [(0, "is not a PNG"), (200, "truncated")])
def test_a_broken_picture_is_named_with_the_cause(tmp_path, kept, cause):
    path = tmp_path / "永.png"
    cell(SERIF["永"]).save(path)
    path.write_bytes(path.read_bytes()[:kept])
    with pytest.raises(ZaoziError, match=rf"永\.png.*{cause}"):
        read_glyph_folder(tmp_path)


@pytest.mark.parametrize("side", [9_000, 12_000, 30_000])
def test_too_many_pixels_are_refused_from_the_header(tmp_path, side):
    path = tmp_path / "永.bmp"
    Image.new("1", (8, 8)).save(path)
    data = path.read_bytes()
    path.write_bytes(data[:18] + side.to_bytes(4, "little") * 2 + data[26:])
    with pytest.raises(ZaoziError, match=r"永\.bmp has more than 64 million pixels"):
        read_glyph_folder(tmp_path)


def test_tracing_loads_no_picture_library():
    code = "import sys, zaozi.fonts, zaozi.glyphs.trace; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PIL", "picosvg", "scipy"} & set(loaded)

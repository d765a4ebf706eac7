import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, ImageFilter
from skimage import data

import zaozi
from tests.emotion.photos import HEIC, astronaut, saved
from zaozi import ZaoziError
from zaozi.emotion.face import Face
from zaozi.emotion.finding import find_faces


def emoted(photo, folder):
    return zaozi.emote(folder / "out.svg", photo=photo, text="一")


def turned_by_exif(folder):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    return saved(astronaut().rotate(90), folder / "a.jpg", exif=exif)


def sixteen_bit(folder):
    return saved(
        Image.fromarray(np.asarray(astronaut().convert("L"), "u2") * 257), folder / "a.png"
    )


PHOTOS = {
    "Chinese path": lambda folder: saved(astronaut(), folder / "照片" / "开心.jpg"),
    "EXIF": turned_by_exif,
    "48 megapixels": lambda folder: saved(astronaut().resize((6928, 6928), 0), folder / "a.jpg"),
    "CMYK": lambda folder: saved(astronaut().convert("CMYK"), folder / "a.jpg"),
    "HEIC": lambda _: HEIC,
    "16-bit": sixteen_bit,
    "tilted": lambda folder: saved(astronaut().rotate(20, 3), folder / "a.jpg"),
    "dim": lambda folder: saved(astronaut().point(lambda tone: tone // 6), folder / "a.png"),
    "blurred": lambda folder: saved(astronaut().filter(ImageFilter.BoxBlur(2)), folder / "a.jpg"),
    "only the face": lambda folder: saved(astronaut().crop((177, 66, 273, 166)), folder / "a.jpg"),
}


@pytest.mark.parametrize("kind", PHOTOS)
def test_an_awkward_photo_reads_as_a_clean_one(tmp_path, kind):
    done = emoted(PHOTOS[kind](tmp_path), tmp_path)
    assert (done.faces, next(iter(done.seen)), done.notes) == (1, "happiness", ())


@pytest.mark.parametrize("pixels", [data.rocket(), data.brick(), np.zeros((1, 900), np.uint8)])
def test_no_face_is_an_error(tmp_path, pixels):
    with pytest.raises(ZaoziError, match=r"No face was found in .*a\.png"):
        emoted(saved(Image.fromarray(pixels), tmp_path / "a.png"), tmp_path)
    assert not (tmp_path / "out.svg").exists()


def test_of_six_faces_the_largest_is_taken_and_the_user_is_told(tmp_path):
    head, group = astronaut().crop((140, 20, 310, 200)), Image.new("RGB", (640, 420), "grey")
    for place in range(6):
        side = 210 if place == 4 else 140
        group.paste(head.resize((side, side)), (place % 3 * 210, place // 3 * 210))
    largest = find_faces(np.asarray(group))[0]
    assert (largest.x // 210, largest.y // 210) == (1, 1)
    done = emoted(saved(group, tmp_path / "six.jpg"), tmp_path)
    assert done.faces == 6 and "6 faces. The largest" in done.notes[0]


@pytest.mark.parametrize("length", [0, 20, 2000])
def test_a_cut_photo_is_one_line(tmp_path, length):
    for whole in (HEIC, saved(astronaut(), tmp_path / "a.jpg")):
        (cut := tmp_path / f"cut{whole.suffix}").write_bytes(whole.read_bytes()[:length])
        with pytest.raises(ZaoziError, match=r"\A[^\n]*cut\.[^\n]*\Z"):
            emoted(cut, tmp_path)


@given(st.floats(-40, 40))
def test_a_tilted_face_is_cut_out_level(tilt):
    photo = astronaut()
    turned = np.asarray(photo.rotate(-tilt, Image.Resampling.BICUBIC, center=(224, 116)))
    cut = Face(224, 116, 96, tilt).cut_from(turned, 48, grey=True)[0]
    expected = photo.convert("L").crop((176, 68, 272, 164)).reduce(2)
    assert np.abs(cut - np.asarray(expected, float)).mean() < 2

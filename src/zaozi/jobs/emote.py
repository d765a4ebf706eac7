"""`zaozi.emote`: from a face or a named feeling to a font, or to a picture of some text."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from zaozi import atomic
from zaozi.completion.report import DrawnGlyph
from zaozi.emotion.atelier import Atelier
from zaozi.emotion.finding import find_faces, read_photo
from zaozi.emotion.generator import Generator
from zaozi.emotion.lettering import Lettering, lines_of
from zaozi.emotion.mix import Mix, guided, mix_of, strengthened
from zaozi.emotion.palette import read_palette
from zaozi.emotion.recogniser import Recogniser, open_recogniser
from zaozi.errors import ZaoziError
from zaozi.fonts.building import new_font
from zaozi.fonts.destination import FONT_EXTENSIONS, check_output, wants_quadratic
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.sources import sans
from zaozi.fonts.writing import write_font
from zaozi.hanzi.request import requested
from zaozi.jobs.inputs import basic_characters, region_for
from zaozi.jobs.setup import AnyPath, Progress
from zaozi.models import Model

_PICTURES = (".png", ".svg")
_LONGEST_TEXT, _SIZES = 5000, range(8, 4097)


@dataclass(frozen=True)
class Emoting:
    """The outcome of `zaozi.emote`."""

    output: Path
    family: str | None
    """None for a picture."""
    faces: int
    """How many were found in the photo."""
    seen: dict[str, float]
    """The probability of each emotion in the largest face, the likeliest first."""
    mix: dict[str, float]
    """Each emotion's share, with the strength applied."""
    styles: dict[str, float]
    """Each style font's share."""
    glyphs: tuple[DrawnGlyph, ...]
    """In code-point order. The generator's are `painted`, and fallbacks are `fitted`."""
    not_drawn: str
    notes: tuple[str, ...]
    seconds: float


def emote(
    output: AnyPath,
    *,
    photo: AnyPath | None = None,
    mix: str | Mapping[str, float] | None = None,
    strength: float = 1,
    seed: int = 0,
    text: str = "",
    size: int = 200,
    charsets: Iterable[str] = (),
    chars_files: Iterable[AnyPath] = (),
    encoding: str | None = None,
    region: str | None = None,
    family: str | None = None,
    generator: AnyPath | None = None,
    palette: AnyPath | None = None,
    detector: AnyPath | None = None,
    recogniser: AnyPath | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Emoting:
    """Write a font that carries an emotion or, to a .png or .svg, some `text` in it.

    photo, mix: a picture of a face, or emotions with their weights. Give one of the two.
    strength: from 0, which is neutral, to 1.5.
    seed: the generator's noise, which varies the strokes slightly.
    text, charsets, chars_files: the characters wanted. With none, a font has GB2312.
    size: the height of a picture's characters, in pixels.
    encoding: of `chars_files` and `palette`, where it cannot be told.
    region: "cn", "tw" or "jp" component forms. By default cn, but tw for big5 and jp for jis.
    family: the font's family name. By default it is the name of `output`.
    generator: a generator file to use in place of the shipped one.
    palette: a palette file that gives the generator's fonts to other emotions.
    detector, recogniser: models to use on the photo in place of the shipped ones.
    overwrite: replace `output` if it exists.
    workers: how many processes draw. By default, one for each core.
    progress: called with a stage's name, how much of it is done, and its total.

    Raises ZaoziError, for a job that cannot be done, having changed no file.
    """
    started, output, report = time.perf_counter(), Path(output), progress or (lambda *_: None)
    if (photo is None) == (mix is None):
        raise ZaoziError("Give either --photo or --mix.")
    if photo is None and (detector or recogniser):
        raise ZaoziError("A detector or a recogniser is of no use without --photo.")
    if seed < 0:
        raise ZaoziError("The seed must be 0 or more.")
    if output.suffix.lower() not in (endings := (*FONT_EXTENSIONS, *_PICTURES)):
        raise ZaoziError(f"Cannot write {output}: its name must end in {', '.join(endings)}.")
    if photo and output.exists() and Path(photo).exists() and output.samefile(photo):
        raise ZaoziError(f"Cannot write {output}: that would replace the photo.")
    request, lines = requested(charsets, text, chars_files, encoding), lines_of(text)
    is_picture, quadratic = output.suffix.lower() in _PICTURES, wants_quadratic(None, output)
    if is_picture:
        _check_picture(text, size, for_a_font=bool(request.charsets or chars_files or family))
        atomic.check_new_file(output, _PICTURES, overwrite=overwrite)
        wanted = frozenset("".join(lines))
    else:
        request = request if request.mentioned or request.notes else requested(["gb2312"])
        wanted = request.wanted | basic_characters() | frozenset("".join(lines))
        empty = new_font([], family or output.stem, quadratic=quadratic)
        check_output(empty, output, 0, family=family, overwrite=overwrite)
    forms, artist = region_for(region, request), Generator.read(generator)
    if palette:
        artist = artist.with_palette(read_palette(Path(palette), encoding))

    faces, seen = (0, {}) if photo is None else _seen_in(Path(photo), detector, recogniser)
    feeling = strengthened(guided(seen) if mix is None else mix_of(mix), strength)
    shares = artist.shares(feeling)
    atelier = Atelier(artist, shares, seed, forms, quadratic)
    glyphs = atelier.draw_all(sorted(wanted), workers, lambda n: report("Drawing", n, len(wanted)))
    if not any(glyph.outline for glyph in glyphs):
        raise ZaoziError("None of the text's characters can be drawn.")

    used = [(artist.manners[at], float(shares[at])) for at in (-shares).argsort() if shares[at]]
    credits = [*(manner.credit for manner, _ in used), sans(forms).credit]
    notes = [f"The photo has {faces} faces. The largest was taken."] * (faces > 1)
    report("Writing", 0, 1)
    if is_picture:
        _write_picture(output, lines, glyphs, size)
    else:
        new = [NewGlyph(glyph.char, glyph.outline, glyph.advance) for glyph in glyphs]
        font = new_font(new, family or output.stem, quadratic=quadratic)
        written = write_font(font, [], output, credits=credits, overwrite=overwrite)
        family, notes = written.family, [*notes, *request.notes, *written.notes, *credits]
    report("Writing", 1, 1)
    return Emoting(
        output,
        family,
        faces,
        seen,
        feeling,
        {manner.family: share for manner, share in used},
        tuple(glyphs),
        "".join(sorted(wanted - {glyph.char for glyph in glyphs})),
        tuple(notes),
        time.perf_counter() - started,
    )


def _seen_in(path: Path, detector: AnyPath | None, recogniser: AnyPath | None) -> tuple[int, Mix]:
    """How many faces a photo has, and what the largest expresses."""
    reader, photo = Recogniser(open_recogniser(recogniser)), read_photo(path)
    faces = find_faces(photo, Model.of_graph(Path(detector), "detector") if detector else None)
    if not faces:
        raise ZaoziError(f"No face was found in {path}. It must look at the camera.")
    return len(faces), reader.probabilities(photo, faces[0])


def _check_picture(text: str, size: int, *, for_a_font: bool) -> None:
    if not text.strip():
        raise ZaoziError("A picture needs --text.")
    if for_a_font:
        raise ZaoziError("--charset, --chars-file and --family are for a font, not a picture.")
    if len(text) > _LONGEST_TEXT:
        raise ZaoziError(f"A picture takes {_LONGEST_TEXT:,} characters. For more, make a font.")
    if size not in _SIZES:
        raise ZaoziError(f"The size must be from {_SIZES[0]} to {_SIZES[-1]:,} pixels.")


def _write_picture(output: Path, lines: list[str], glyphs: Sequence[DrawnGlyph], size: int) -> None:
    lettering = Lettering.of(lines, {glyph.char: glyph for glyph in glyphs})
    is_png = output.suffix.lower() == ".png"
    atomic.write_file(output, lettering.png(size) if is_png else lettering.svg(size))

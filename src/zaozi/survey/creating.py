"""Making a survey from fonts, and the pictures that another service needs to ask it."""

from __future__ import annotations

import re
import zlib
from dataclasses import replace
from os import PathLike
from pathlib import Path

from zaozi import atomic
from zaozi.completion.samples import advance_in_em, outline_in_em
from zaozi.emotion.lettering import Lettering, lines_of
from zaozi.emotion.names import EMOTION_OF, EMOTIONS
from zaozi.errors import ZaoziError
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.folders import font_files_in
from zaozi.fonts.opening import open_font
from zaozi.survey.faces import face_picture
from zaozi.survey.questions import PICKS, Kind
from zaozi.survey.results import results_of
from zaozi.survey.store import SUFFIX, Candidate, Survey

TEXT = "永和九年\n天地山水"
"""It has no feeling of its own, and is written alike in China, Taiwan and Japan."""
MOST_FONTS, _LONGEST_TEXT, _USUAL_PICKS, _SIZE = 200, 60, 10, 96


def create(
    fonts: str | PathLike[str],
    output: str | PathLike[str],
    *,
    kind: str = Kind.MAPPING,
    text: str | None = None,
    picks: int | None = None,
    synthetic: bool = False,
) -> dict[str, str]:
    """Write a new survey. Returns the name of the file that each `font N` stands for.

    fonts: a folder of fonts, or a shortlist survey, whose winners are taken.
    kind: "shortlist", "mapping" or "evaluation".
    text: what the specimens say.
    picks: how many fonts each person picks for a shortlist. By default 10, or half of under 20.
    synthetic: mark every answer as made up, for a trial.
    """
    fonts, output = Path(fonts), Path(output)
    if kind.lower() not in list(Kind):
        raise ZaoziError(f"There is no kind {kind!r}. Choose from {', '.join(Kind)}.")
    kind = Kind(kind.lower())
    atomic.check_new_file(output, (SUFFIX,), overwrite=True)
    if output.exists():
        raise ZaoziError(f"{output} already exists, and may hold answers. Choose another name.")
    if picks is not None and kind is not Kind.SHORTLIST:
        raise ZaoziError("--picks is only for a shortlist.")
    if text is not None and not 0 < len(text.strip()) <= _LONGEST_TEXT:
        raise ZaoziError(f"A specimen takes from 1 to {_LONGEST_TEXT} characters.")
    paths, usual = _shortlisted(fonts) if fonts.suffix == SUFFIX else (font_files_in(fonts), TEXT)
    if not (fewest := 1 if kind is Kind.EVALUATION else 2) <= len(paths) <= MOST_FONTS:
        raise ZaoziError(
            f"This takes {fewest} to {MOST_FONTS} fonts, and {fonts} has {len(paths)}."
        )
    picks = min(_USUAL_PICKS, len(paths) // 2) if picks is None else picks
    if kind is Kind.SHORTLIST and not 0 < picks < len(paths):
        raise ZaoziError(f"Of {len(paths)} fonts, each person can pick 1 to {len(paths) - 1}.")

    candidates = [_candidate(path, text or usual) for path in paths]
    if kind is Kind.EVALUATION:
        candidates = [replace(each, meant=_meant_by(each.path)) for each in candidates]
        # In the order of their names, the numbers would give the emotions away.
        candidates.sort(key=lambda each: zlib.crc32(each.specimen))
    survey = Survey.create(output, kind, picks, text or usual, synthetic, candidates)
    return {key: font.path.name for key, font in survey.fonts.items()}


def _shortlisted(path: Path) -> tuple[list[Path], str]:
    survey = Survey.open(path)
    if survey.kind is not Kind.SHORTLIST:
        raise ZaoziError(f"{path} is not a shortlist.")
    finding = results_of(survey).findings[PICKS]
    if not finding.answers:
        raise ZaoziError(f"{path} has no answers yet.")
    return [
        survey.fonts[share.option].path for share in finding.shares[: survey.picks]
    ], survey.text


def _candidate(path: Path, text: str) -> Candidate:
    font, lines = open_font(path), lines_of(text)
    chars = dict.fromkeys("".join(lines))
    if lacking := "".join(c for c in chars if c not in font.characters and not c.isspace()):
        raise ZaoziError(f"{path} lacks {lacking}. Give a --text that every font has.")
    reader = font.reader
    glyphs = {
        c: NewGlyph(c, outline_in_em(reader, c), round(advance_in_em(reader, c))) for c in chars
    }
    return Candidate(font.family, path, (), Lettering.of(lines, glyphs).png(_SIZE))


def _meant_by(path: Path) -> tuple[str, ...]:
    words = re.findall(r"[a-z]+|[^\W\da-z_]+", path.stem.casefold())
    if not (meant := tuple(dict.fromkeys(EMOTION_OF[w] for w in words if w in EMOTION_OF))):
        raise ZaoziError(f"Name {path} after what it should show: anger.ttf, or fear+sadness.ttf.")
    return meant


def pictures_of(survey: Survey) -> dict[str, bytes]:
    """Every PNG that its questions show, by name."""
    faces = {emotion: face_picture(emotion) for emotion in EMOTIONS}
    specimens = {key: font.specimen for key, font in survey.fonts.items()}
    return specimens if survey.kind is Kind.SHORTLIST else specimens | faces


def write_pictures(survey: str | PathLike[str], output: str | PathLike[str]) -> None:
    """Write a new folder with the questions and their pictures, to set up on another service."""
    opened, output, lines = Survey.open(survey), Path(output), []
    if output.exists():
        raise ZaoziError(f"{output} already exists. Choose another name.")
    for language in (1, 0):
        for number, question in enumerate(opened.questions, 1):
            count = f" ({question.picks})" * (question.picks > 1)
            lines += [f"{number}. {question.prompt[language]}{count}{_shown(question.picture)}"]
            lines += [
                option.label[language] + _shown(option.picture) for option in question.options
            ]
            lines += [""]

    def fill(folder: Path) -> None:
        folder.mkdir()
        (folder / "questions.txt").write_text("\n".join(lines), "utf-8-sig")
        for name, picture in pictures_of(opened).items():
            (folder / f"{name}.png").write_bytes(picture)

    atomic.write_folder(output, fill)


def _shown(picture: str | None) -> str:
    return f"\t[{picture}.png]" if picture else ""

"""`zaozi.evaluate`: redrawing glyphs that a font has, to show what to expect of new ones."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from itertools import filterfalse
from pathlib import Path

import numpy as np

from zaozi import atomic
from zaozi.completion.comparison import comparison_sheet, window_for
from zaozi.completion.crew import draw_all
from zaozi.completion.report import DrawnGlyph, Method
from zaozi.completion.samples import EM, Samples
from zaozi.completion.workshop import METHODS
from zaozi.errors import ZaoziError
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import Window, render
from zaozi.glyphs.scores import SIDE, overlap, psnr, ssim, unlikeness
from zaozi.hanzi.charsets import is_hanzi
from zaozi.jobs.inputs import open_input, samples_of
from zaozi.jobs.setup import AnyPath, Progress, Ways

_ROUNDS = 5
"""No more than one hanzi in this many is hidden at a time, so a small font takes several rounds."""
MOST_HELD_OUT = 1000


@dataclass(frozen=True)
class Scores:
    """How near drawn glyphs are to the genuine ones, on pictures of 128 pixels."""

    unlikeness: float
    """From 0 to 1, and lower is better: how differently the edges face, place by place."""
    ssim: float
    psnr: float
    iou: float

    @classmethod
    def of(cls, drawn: Outline, genuine: Outline, window: Window) -> Scores:
        pair = render(drawn, SIDE, window), render(genuine, SIDE, window)
        return cls(unlikeness(*pair), ssim(*pair), psnr(*pair), overlap(*pair))

    @classmethod
    def mean(cls, scores: Sequence[Scores]) -> Scores:
        return cls(*np.mean([astuple(each) for each in scores], 0).tolist())


@dataclass(frozen=True)
class Evaluation:
    """The outcome of `zaozi.evaluate`."""

    family: str
    samples: int
    """How many hanzi each glyph was drawn from, at the least."""
    glyphs: tuple[DrawnGlyph, ...]
    """The redrawn glyphs, in code-point order."""
    glyph_scores: tuple[Scores, ...]
    """One for each of them."""
    fallback: Scores
    """Of Noto Sans as it is, which is what a missing glyph would fall back to."""
    not_drawn: str
    sheet: Path | None
    notes: tuple[str, ...]
    seconds: float

    @property
    def scores(self) -> Scores:
        return Scores.mean(self.glyph_scores)

    @property
    def by_method(self) -> dict[Method, tuple[int, Scores]]:
        """For each method that was used, how many glyphs it drew and their scores."""
        pairs = list(zip(self.glyphs, self.glyph_scores, strict=True))
        groups = {way: [each for glyph, each in pairs if glyph.method == way] for way in Method}
        return {way: (len(each), Scores.mean(each)) for way, each in groups.items() if each}


def evaluate(
    input: AnyPath,
    sheet: AnyPath | None = None,
    *,
    hold_out: int = 60,
    keep: int | None = None,
    seed: int = 0,
    methods: Iterable[str] = METHODS,
    painter: AnyPath | None = None,
    tune: float = 0,
    face: int | str | None = None,
    instance: str | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Evaluation:
    """Hide some hanzi of `input`, draw them from the rest, and compare them with the genuine ones.

    sheet: where to write a PNG that shows each pair.
    hold_out: how many hanzi to redraw, if the font has so many.
    keep: draw from only this many of the others.
    seed: picks the hanzi.

    The other arguments are those of `complete`. Tuning is shared out among the rounds.
    """
    started, report = time.perf_counter(), progress or (lambda *_: None)
    if not 1 <= hold_out <= MOST_HELD_OUT or seed < 0 or (keep is not None and keep < 1):
        raise ZaoziError(
            f"Hold out from 1 to {MOST_HELD_OUT:,} hanzi, keep 1 or more, and use a seed from 0 up."
        )
    ways = Ways.of(methods, painter, tune)
    if sheet:
        atomic.check_new_file(Path(sheet), (".png",), overwrite=overwrite)
    font = open_input(Path(input), Path(f"{Path(input).resolve().name}.ttf"), face, instance)
    whole = samples_of(font, "".join(sorted(filter(is_hanzi, font.characters))), Path(input))
    order = np.random.default_rng(seed).permutation(list(whole.chars)).tolist()
    if len(order) < 2:
        raise ZaoziError(f"{input} has one hanzi, so there is none left to redraw it from.")

    held = order[:hold_out]
    each_round = max(len(order) // _ROUNDS, len(order) - (keep or len(order)), 1)
    rounds = [held[at : at + each_round] for at in range(0, len(held), each_round)]
    ways = replace(ways, tuning_seconds=ways.tuning_seconds / len(rounds))
    glyphs: list[DrawnGlyph] = []
    notes, fewest = font.notes, len(order)
    for hidden in rounds:
        given = list(filterfalse(set(hidden).__contains__, order))[:keep]
        samples = samples_of(font, "".join(sorted(given)), Path(input))
        workshop, said = ways.workshop(samples, None, report, quadratic=font.quadratic)
        glyphs.extend(
            draw_all(
                workshop,
                hidden,
                workers,
                lambda done: report("Drawing", len(glyphs) + done, len(held)),
            )[0]
        )
        notes, fewest = notes + said, min(fewest, len(given))
    if not glyphs:
        raise ZaoziError(f"None of the {len(held)} hanzi held out could be drawn in that way.")

    glyphs.sort(key=lambda glyph: glyph.char)
    scores, fallback = _compared(whole, glyphs, workshop.region, sheet)
    not_drawn = "".join(sorted(set(held) - {glyph.char for glyph in glyphs}))
    return Evaluation(
        font.family,
        fewest,
        tuple(glyphs),
        scores,
        fallback,
        not_drawn,
        Path(sheet) if sheet else None,
        tuple(dict.fromkeys(notes)),
        time.perf_counter() - started,
    )


def _compared(
    font: Samples, glyphs: Sequence[DrawnGlyph], region: Region, sheet: AnyPath | None
) -> tuple[tuple[Scores, ...], Scores]:
    """The scores of each glyph, and the mean for a fallback font."""
    genuine = [font.outline(glyph.char) for glyph in glyphs]
    drawn = [glyph.outline.scaled(EM / font.reader.units_per_em) for glyph in glyphs]
    plain = [sans(region).reader.outline(glyph.char) for glyph in glyphs]
    window = window_for(genuine)
    ours, theirs = (
        [Scores.of(*pair, window) for pair in zip(each, genuine, strict=True)]
        for each in (drawn, plain)
    )
    if sheet:
        labels = [f"{g.method} {each.unlikeness:.2f}" for g, each in zip(glyphs, ours, strict=True)]
        atomic.write_file(Path(sheet), comparison_sheet(genuine, drawn, labels))
    return tuple(ours), Scores.mean(theirs)

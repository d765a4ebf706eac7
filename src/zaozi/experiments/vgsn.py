"""VGSN's experiments: model by grid by optimiser, and what it makes of five pairs or thousands."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path
from statistics import median

import numpy as np

from zaozi.completion.check import PASS_MARK
from zaozi.completion.painting.views import CANVAS
from zaozi.completion.samples import EM, Samples
from zaozi.completion.vgsn import TrainedVgsn
from zaozi.completion.workshop import METHODS, Workshop
from zaozi.errors import ZaoziError
from zaozi.experiments.bench import Bench
from zaozi.experiments.report import Curve, Report, plain
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, Source, sans, serif_file
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import Pixels, render
from zaozi.glyphs.scores import overlap, psnr, ssim, unlikeness
from zaozi.jobs.inputs import open_source
from zaozi.jobs.setup import AnyPath, Ways
from zaozi.models import Model
from zaozi.training.epochs import batches_in
from zaozi.training.journal import curves_in
from zaozi.training.runs import Run
from zaozi.training.vgsn.course import BATCH, Pairs
from zaozi.training.vgsn.run import (
    GRIDS,
    LATENTS,
    RATES,
    Design,
    pairs_of,
    seconds_a_step,
    train_vgsn,
)
from zaozi.workers import one_thread

_DESIGNS = [Design(*cell) for cell in product(GRIDS, LATENTS, RATES)]
_FEW, _SHOWN, _REPORTS = 5, 3, 20
_SCORES = ["SSIM", "PSNR", "IoU", "Unlikeness", "Pass the check"]


@dataclass(frozen=True)
class Size:
    pairs: int
    epochs: int
    """Both are for each cell of the paper's table."""
    few_steps: int
    many: int
    many_steps: int
    tested: int
    timings: int


SIZES = {
    "quick": Size(32, 20, 200, 320, 40, 12, 1),
    "hours": Size(256, 100, 1500, 6000, 3000, 200, 5),
    # The paper gives neither its data's size nor its epochs.
    "paper": Size(3000, 200, 5000, 6000, 50_000, 500, 10),
}


@dataclass(frozen=True)
class _Fonts:
    source: Source
    target: str
    files: Sequence[Path]


@dataclass(frozen=True)
class _Drawing:
    """What one way of drawing made of some characters."""

    pictures: list[Pixels]
    genuine: list[Pixels]
    passed: float | None

    @property
    def scores(self) -> list[str]:
        pairs = zip(self.pictures, self.genuine, strict=True)
        means = np.mean(
            [[f(*pair) for f in (ssim, psnr, overlap, unlikeness)] for pair in pairs], 0
        )
        share = "" if self.passed is None else f"{self.passed:.1%}"
        return [*"{:.3f} {:.2f} {:.3f} {:.3f}".format(*means).split(), share]


def reproduce(bench: Bench, size: Size, source: AnyPath | None, target: AnyPath | None) -> Path:
    file = Path(target or serif_file(Region.CN))
    font, origin = open_font(file), open_source(Path(source)) if source else sans(Region.CN)
    fonts = _Fonts(origin, font.family, [file, *([Path(source)] if source else [])])
    some, few, many = (
        pairs_of(origin, font, "", count, bench.seed) for count in (size.pairs, _FEW, size.many)
    )
    # The smaller sets are the start of the largest, so none was trained on these.
    tested = max(some, many, key=lambda pairs: len(pairs.learnt)).aside[: size.tested]
    if len(tested) < _FEW or len(few.learnt) < _FEW:
        raise ZaoziError(f"{origin.name} and {font.family} share too few hanzi to test on.")
    epoch = batches_in(len(some.learnt), BATCH)
    jobs = [(bench.run(_name(each), size.epochs * epoch), some, each) for each in _DESIGNS]
    jobs += [(bench.run("few", size.few_steps), few, Design())]
    jobs += [(bench.run("many", size.many_steps), many, Design())]
    # The longest goes first, so that no core is left with it at the end.
    *cells, from_few, from_many = bench.train_all(_trained, fonts, jobs[::-1])[::-1]

    report = Report(bench.folder, "VGSN's experiments")
    report.say(
        f"{plain(origin.name)} to {plain(font.family)}, seed {bench.seed}. Each cell has "
        f"{len(some.learnt):,} pairs and {size.epochs} epochs. Scores are of raw pictures, on "
        f"{len(tested)} characters that were never trained on, unless they say otherwise."
    )
    with one_thread():
        _quality(report, some, dict(zip(_DESIGNS, cells, strict=True)), origin, tested)
        _generalising(report, few, from_few, many, from_many, origin, tested)
    panels: dict[str, dict[str, Curve]] = {}
    for run, _, design in jobs[: len(_DESIGNS)]:
        panels.setdefault(f"MSE: {_name(design).rpartition(' ')[0]}", {}).update(
            (f"{design.optimiser}, {side}", [(step / epoch, loss) for step, loss in curve])
            for side in ("training", "validation")
            for curve in [curves_in(run.folder)[f"mse/{side}"]]
        )
    report.chart("curves", "Losses", "epochs", panels)
    _epoch_times(report, bench, some, epoch, size.timings)
    return report.finish()


def _name(design: Design) -> str:
    return f"{design.grid}x{design.grid} {design.latent.upper()} {design.optimiser}"


def _trained(fonts: _Fonts, job: tuple[Run, Pairs, Design]) -> Model:
    run, pairs, design = job
    outcome = train_vgsn(
        run,
        pairs,
        design,
        (fonts.source.name, fonts.target),
        fonts.files,
        # A falling rate would hide what the paper says of the late epochs.
        pace=lambda *_: 1,
        report_every=max(run.steps // _REPORTS, 1),
    )
    assert outcome
    return outcome.model


def _workshop(pairs: Pairs, source: Source | None = None) -> Workshop:
    """The default engine, given the glyphs that VGSN was."""
    samples = Samples(pairs.target.reader, "".join(sorted(pairs.learnt)))
    return Ways.of(METHODS, None, 0).workshop(samples, Region.CN, lambda *_: None, source=source)[0]


def _by_vgsn(pairs: Pairs, workshop: Workshop, vgsn: TrainedVgsn, chars: str) -> _Drawing:
    raw = replace(vgsn, refuses_haze=False)
    checking = replace(workshop, methods=frozenset(), model=None, vgsn=raw)
    passed = float(np.mean(list(map(bool, checking.draw(chars)))))
    return _Drawing(list(map(vgsn.picture, chars)), list(map(pairs.target.picture, chars)), passed)


def _by_engine(pairs: Pairs, workshop: Workshop, chars: str) -> _Drawing:
    glyphs, scale = workshop.draw(chars), EM / pairs.target.reader.units_per_em
    outlines = [glyph.outline.scaled(scale) if glyph else Outline.join([]) for glyph in glyphs]
    return _Drawing(
        [render(outline, CANVAS, pairs.target.window) for outline in outlines],
        list(map(pairs.target.picture, chars)),
        float(np.mean([bool(glyph and glyph.certainty >= PASS_MARK) for glyph in glyphs])),
    )


def _quality(
    report: Report, pairs: Pairs, models: Mapping[Design, Model], source: Source, tested: str
) -> None:
    workshop, rows, shown = _workshop(pairs), [], {}
    for design, model in models.items():
        vgsn = TrainedVgsn.of(model, source)
        old, new = (
            _by_vgsn(pairs, workshop, vgsn, c) for c in (pairs.learnt[: len(tested)], tested)
        )
        seams = _seams(old.pictures, design.grid) / _seams(old.genuine, design.grid)
        rows.append([_name(design), *old.scores[1::3], f"{seams:.2f}", *new.scores])
        shown[_name(design)] = old.pictures[:_SHOWN] + new.pictures[:_SHOWN]
    trained = ["Trained on: PSNR", "Trained on: pass", "Seams"]
    report.table("quality", "Quality", ["Model", *trained, *_SCORES], *rows)
    shown["genuine"] = old.genuine[:_SHOWN] + new.genuine[:_SHOWN]
    report.sheet("cells", "Three characters that were trained on, and three that were not", shown)


def _seams(pictures: Sequence[Pixels], grid: int) -> float:
    """How much the ink changes across the borders of the cells, beside the lines two pixels off."""
    ink, borders = np.array(pictures, float), np.arange(1, grid) * CANVAS // grid - 1
    changes = np.abs(np.diff(ink, axis=1)).mean((0, 2)) + np.abs(np.diff(ink, axis=2)).mean((0, 1))
    return float(2 * changes[borders].sum() / (changes[[borders - 2, borders + 2]].sum() + 1e-9))


def _generalising(
    report: Report,
    few: Pairs,
    from_few: Model,
    many: Pairs,
    from_many: Model,
    source: Source,
    tested: str,
) -> None:
    workshop, (small, large) = (
        _workshop(few),
        (TrainedVgsn.of(m, source) for m in (from_few, from_many)),
    )
    own, genuine = _by_vgsn(few, workshop, small, few.learnt), list(map(few.target.picture, tested))
    drawings = {
        f"VGSN, {_FEW} pairs": _by_vgsn(few, workshop, small, tested),
        f"VGSN, {len(many.learnt):,} pairs": _by_vgsn(many, _workshop(many), large, tested),
        f"default engine, {_FEW}": _by_engine(few, workshop, tested),
        "the same, source font only": _by_engine(few, _workshop(few, source), tested),
        "source as it is": _Drawing(list(map(few.source.picture, tested)), genuine, None),
    }
    rows = [[name, *each.scores] for name, each in drawings.items()]
    own_row = [f"VGSN, on its own {_FEW} characters", *own.scores]
    report.table("pairs", "From few pairs and from many", ["Drawn by", *_SCORES], own_row, *rows)
    shown = {name: each.pictures[:_FEW] for name, each in drawings.items()}
    shown = {f"VGSN's own {_FEW}": own.pictures, **shown, "genuine": genuine[:_FEW]}
    report.sheet("pairs", "Characters that were never trained on", shown)


def _epoch_times(report: Report, bench: Bench, pairs: Pairs, epoch: int, rounds: int) -> None:
    """The designs take turns, so that a change in the machine's speed falls on all alike."""
    times: dict[Design, list[float]] = {design: [] for design in _DESIGNS}
    for done in range(rounds):
        bench.progress("Timing", done, rounds)
        for design, found in times.items():
            found.append(epoch * seconds_a_step(pairs, design, min(epoch, 8)))
    rows: dict[tuple[str, str], dict[str, str]] = {}
    for design, found in times.items():
        row = rows.setdefault((f"{design.grid}x{design.grid}", design.latent.upper()), {})
        row[design.optimiser] = f"{median(found):.3f}"
    table = ([*key, *(row.get(each, "") for each in RATES)] for key, row in rows.items())
    title = f"Seconds an epoch, median of {rounds}"
    report.table("times", title, ["Grid", "Model", *RATES], *table)

"""EG-GAN's experiments: zi2zi, EG-GAN and three ablations, compared at equal steps."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from zaozi.completion.guide import has_guide
from zaozi.completion.painting.views import CANVAS
from zaozi.completion.plate import Plate
from zaozi.completion.samples import EM
from zaozi.emotion.palette import palette_fonts
from zaozi.errors import ZaoziError
from zaozi.experiments.bench import Bench
from zaozi.experiments.report import Curve, Report
from zaozi.fonts.font import Font
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.raster import Pixels
from zaozi.glyphs.scores import psnr, ssim, unlikeness
from zaozi.training.characters import split_hanzi
from zaozi.training.corpus import families_in
from zaozi.training.generator.published_course import BATCH, Material, Pair, Stage, train_published
from zaozi.training.generator.terms import FIRST_STAGE, SECOND_STAGE, ZI2ZI, Terms
from zaozi.training.journal import curves_in
from zaozi.training.runs import Run

_GLYPH = 150
_SIDE = EM * CANVAS / _GLYPH
_MARGIN = 40
"""So many blank pixels round a glyph are left out of the sheets."""


@dataclass(frozen=True)
class Size:
    """The pairs are for the first stage and the second."""

    width: int
    hanzi: tuple[int, int]
    steps: tuple[int, int]
    tested: int


SIZES = {
    "quick": Size(4, (100, 300), (48, 96), 16),
    "hours": Size(8, (1000, 3000), (1200, 2400), 200),
    # Forty epochs of the paper's 27 and 6 fonts.
    "paper": Size(64, (1000, 3000), (135_000, 90_000), 200),
}


def _without(*names: str) -> tuple[Terms, ...]:
    return tuple(stage.as_published().without(names) for stage in (FIRST_STAGE, SECOND_STAGE))


_MODELS = {
    "EG-GAN": _without(),
    "zi2zi": (ZI2ZI, ZI2ZI),
    "without penalty": _without("penalty"),
    "without classification": _without("classification"),
    "without both": _without("penalty", "classification"),
}


@dataclass(frozen=True)
class _Result:
    scores: Floats
    """SSIM, PSNR and unlikeness, for each tested pair."""
    shown: list[Pixels]


def reproduce(bench: Bench, size: Size, first: Path, palette: Path) -> Path:
    """`first` is the folder of the first stage's fonts, and `palette` names the second's."""
    emotional = list(dict.fromkeys(palette_fonts(palette).values()))
    families, notes = families_in(first)
    files = [*(path for paths in families.values() for path in paths), *emotional]
    fonts = [open_font(path) for path in files]
    numbers = range(len(fonts))[: -len(emotional)], range(len(fonts))[-len(emotional) :]
    material = _material(fonts, files, numbers, size, bench.seed)
    jobs = [(bench.run(name), terms, size.width) for name, terms in _MODELS.items()]
    trained = dict(zip(_MODELS, bench.train_all(_trial, material, jobs), strict=True))

    tested = material.stages[1].tested
    source = np.array([material.source.picture(char) for _, char in tested])
    results = {name: result for name, (result, _) in trained.items()}
    results |= {"source as it is": _judged(material, source)}
    results |= {"blank page": _judged(material, 0 * source)}
    report = Report(bench.folder, "EG-GAN's experiments")
    report.say(
        f"Width {size.width} (the paper's is 64), batches of {BATCH}, seed {bench.seed}. "
        + " ".join(
            f"Stage {at}: {len(each)} fonts, {len(stage.learnt):,} pairs, {stage.steps:,} steps."
            for at, each, stage in zip((1, 2), numbers, material.stages, strict=True)
        )
        + f" Scored on {len(tested):,} pairs whose characters no stage saw."
        + f" {len(notes)} files were left out." * bool(notes)
    )
    _tables(report, results, {number: fonts[number].family for number in numbers[1]}, tested)
    del results["blank page"]
    shown = {name: each.shown for name, each in results.items()}
    report.sheet("glyphs", "Glyphs", shown | {"genuine": _shown(material, _genuine(material))})
    _convergence(report, {name: folders for name, (_, folders) in trained.items()})
    return report.finish()


def _material(
    fonts: Sequence[Font], files: Sequence[Path], numbers: Sequence[range], size: Size, seed: int
) -> Material:
    stages, plates = [], []
    for stage, (members, hanzi, steps) in enumerate(
        zip(numbers, size.hanzi, size.steps, strict=True)
    ):
        learnt: list[Pair] = []
        tested: list[Pair] = []
        for number in members:
            font = fonts[number]
            shared = filter(has_guide, font.characters)
            # In the first stage each font has characters of its own, as zi2zi samples them.
            ours, held_out = split_hanzi(shared, seed + (stage == 0) * (1 + number))
            if len(ours) < 2 or len(held_out) < 2:
                raise ZaoziError(f"{files[number]} has too few hanzi to learn and to test.")
            learnt += [(number, char) for char in ours[:hanzi]]
            tested += [(number, char) for char in held_out[: size.tested]]
            plates.append(Plate.of(font.reader, "".join(ours), _SIDE))
        stages.append(Stage(learnt, tested, steps))
    source = Plate.of(sans(Region.CN).reader, "".join(char for _, char in learnt), _SIDE)
    return Material(source, plates, files, (stages[0], stages[1]))


def _trial(
    material: Material, job: tuple[Run, Sequence[Terms], int]
) -> tuple[_Result, Mapping[str, Path]]:
    run, terms, width = job
    drawn, folders = train_published(run, material, terms, width)
    return _judged(material, drawn), folders


def _genuine(material: Material) -> Pixels:
    return np.array([material.fonts[f].picture(char) for f, char in material.stages[1].tested])


def _judged(material: Material, drawn: Pixels) -> _Result:
    pairs = zip(drawn, _genuine(material), strict=True)
    scores = np.array([[ssim(*pair), psnr(*pair), unlikeness(*pair)] for pair in pairs])
    return _Result(scores, _shown(material, drawn))


def _shown(material: Material, drawn: Pixels) -> list[Pixels]:
    _, firsts = np.unique([font for font, _ in material.stages[1].tested], return_index=True)
    # Every other font shows its second character, so that the sheet has more than one.
    return list(drawn[firsts + np.arange(len(firsts)) % 2, _MARGIN:-_MARGIN, _MARGIN:-_MARGIN])


def _tables(
    report: Report, results: Mapping[str, _Result], names: Mapping[int, str], tested: Sequence[Pair]
) -> None:
    fonts, rows = np.array([font for font, _ in tested]), []
    for name, result in results.items():
        gaps = result.scores - results["zi2zi"].scores
        means, errors = result.scores.mean(0), 1.96 * gaps.std(0, ddof=1) / len(gaps) ** 0.5
        gained = f"{gaps[:, 1].mean():.2f} ± {errors[1]:.2f}"
        rows.append([name, f"{means[0]:.4f}", f"{means[1]:.2f}", gained, f"{means[2]:.3f}"])
    header = ["Model", "SSIM", "PSNR", "PSNR over zi2zi (95%)", "Unlikeness"]
    report.table("overall", "Overall", header, *rows)
    for column, (score, digits) in enumerate({"SSIM": 4, "PSNR": 2}.items()):
        rows = [
            [name, *(f"{each.scores[fonts == font, column].mean():.{digits}f}" for font in names)]
            for name, each in results.items()
        ]
        report.table(score.lower(), f"{score} by font", ["Model", *names.values()], *rows)


def _convergence(report: Report, runs: Mapping[str, Mapping[str, Path]]) -> None:
    panels: dict[str, dict[str, Curve]] = {}
    for name, folders in runs.items():
        for (stage, folder), terms in zip(folders.items(), _MODELS[name], strict=True):
            curves = curves_in(folder)
            errors = [(step, loss / terms.l1) for step, loss in curves["l1/validation"]]
            panels.setdefault(f"L1 on held-out characters, {stage} stage", {})[name] = errors
            if terms.wasserstein:
                estimates = [(step, -loss) for step, loss in curves["disc/training"]]
                panels.setdefault(f"Wasserstein estimate, {stage} stage", {})[name] = estimates
    report.chart("curves", "Convergence", "generator steps", dict(sorted(panels.items())))

    rows = {}
    for name, folders in runs.items():
        paths = [path for folder in folders.values() for path in sorted(folder.glob("sheets/*"))]
        # A run's sheet has rows of a source, the generated glyph and the genuine one.
        box = CANVAS + _MARGIN, _MARGIN, 2 * CANVAS - _MARGIN, CANVAS - _MARGIN
        rows[name] = [255 - np.asarray(Image.open(path).crop(box)) for path in paths[::-3][::-1]]
    report.sheet("steps", "One glyph of each stage, at each quarter of it", rows)

"""Which lessons a corpus gives, and preparing one. Each is a file of its own."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from zaozi import atomic
from zaozi.completion.guide import has_guide
from zaozi.completion.samples import Samples
from zaozi.fonts.opening import open_font
from zaozi.hanzi.charsets import charset
from zaozi.training.corpus import Corpus
from zaozi.training.painter.lessons import lesson_on, packed
from zaozi.training.restyling import RestyledReader, Restyling
from zaozi.workers import one_thread

_GIVEN = {(5, 12): 0.25, (30, 200): 0.35, (400, 1000): 0.24, (2000, 3200): 0.16}
"""How many hanzi a user has, and how often."""
_VALIDATION_GIVEN = (8, 100, 750, 3000)
_CHARSETS = {"gb2312": 0.7, "big5": 0.15, "jis": 0.15}
_RESTYLED = 0.65
_EXERCISES, _VALIDATION_EXERCISES = 64, 24


@dataclass(frozen=True)
class Plan:
    """One lesson, yet to be prepared."""

    path: Path
    font: Path
    restyling: Restyling
    charset: str
    given: int
    exercises: int
    seed: int


def plans(corpus: Corpus, folder: Path, count: int, seed: int) -> tuple[list[Plan], list[Plan]]:
    """`count` lessons to train on, taking the families in turn, and some to validate on."""
    families, training = list(corpus.training.values()), []
    for number in range(count):
        rng, fonts = np.random.default_rng([seed, number]), families[number % len(families)]
        fewest, most = rng.choice(list(_GIVEN), p=list(_GIVEN.values()))
        training.append(
            Plan(
                folder / f"{number}.zip",
                fonts[number // len(families) % len(fonts)],
                Restyling.random(rng) if rng.random() < _RESTYLED else Restyling(),
                str(rng.choice(list(_CHARSETS), p=list(_CHARSETS.values()))),
                int(rng.integers(fewest, most)),
                _EXERCISES,
                int(rng.integers(2**31)),
            )
        )
    aside = [fonts[-1] for fonts in corpus.validation.values()]
    validation = [
        Plan(path, font, Restyling(), "gb2312", given, _VALIDATION_EXERCISES, seed)
        for number, font in enumerate(aside)
        for given in _VALIDATION_GIVEN
        for path in [folder / f"aside-{number}-{given}.zip"]
    ]
    return training, validation


def write_lesson(_: None, plan: Plan) -> None:
    font, rng = open_font(plan.font), np.random.default_rng(plan.seed)
    hanzi = set(filter(has_guide, font.characters))
    common = hanzi & charset(plan.charset)
    order = rng.permutation(sorted(common if len(common) > 500 else hanzi)).tolist()
    given = min(plan.given, len(order) - min(4 * plan.exercises, len(order) // 2))
    samples = Samples(RestyledReader(font.reader, plan.restyling), "".join(sorted(order[:given])))
    with one_thread():
        exercises = lesson_on(samples, order[given:], plan.exercises, rng) if given else []
    atomic.write_file(plan.path, packed(exercises))

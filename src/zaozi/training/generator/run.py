"""EG-GAN's two stages: from a folder of fonts to a first stage, and from a palette onwards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch

from zaozi.completion.painting.shipped import open_painter
from zaozi.emotion.generator import FIRST_STAGE, KIND, Generator
from zaozi.emotion.manner import Manner
from zaozi.emotion.palette import palette_fonts
from zaozi.errors import ZaoziError
from zaozi.models import Model
from zaozi.training.corpus import families_in
from zaozi.training.export import calibrate, load_weights
from zaozi.training.generator import terms as stages
from zaozi.training.generator.course import GeneratorCourse
from zaozi.training.generator.lessons import Lesson, Plan, write_lesson
from zaozi.training.generator.networks import GeneratorNetworks
from zaozi.training.runs import Outcome, Run

_RATE, _LAYOUT_PACE = 1e-3, 2.0
_FIRST_HANZI, _SECOND_HANZI = 1000, 3000


def train_generator(
    run: Run, data: Path, hanzi: int | None, start: Path | None, without: Sequence[str]
) -> Outcome | None:
    """The first stage if `data` is a folder of fonts, and the second if it is a palette."""
    first = data.is_dir()
    terms = (stages.FIRST_STAGE if first else stages.SECOND_STAGE).without(without)
    if start and run.from_scratch:
        raise ZaoziError("Choose one of --start and --from-scratch.")
    begun = (
        None if run.from_scratch or (first and not start) else Generator.read(start or FIRST_STAGE)
    )
    fonts, palette, notes = _fonts_of(data)
    count = hanzi or (_FIRST_HANZI if first else _SECOND_HANZI)
    names, started = [font.name for font in fonts], start and start.name
    run.begin(fonts, fonts=names, hanzi=count, terms=terms.switches, start=started)
    # In the first stage each font has characters of its own, so that most are seen in some font.
    plans = [
        Plan(run.folder / "lessons" / f"{number}.npz", font, count, run.seed + first * (1 + number))
        for number, font in enumerate(fonts)
    ]
    run.prepare(plans, write_lesson)
    lessons = [Lesson(plan) for plan in plans]

    networks = _networks(lessons, begun, from_scratch=run.from_scratch)
    if not first and begun:
        networks.generator.freeze_encoder()
    if not terms.layout:
        torch.nn.init.zeros_(networks.layout.flow.kernel)
        torch.nn.init.zeros_(networks.layout.flow.bias)  # type: ignore[arg-type]
    course = GeneratorCourse(networks, lessons, terms)
    paces = {"critic": terms.critic_pace, "layout": _LAYOUT_PACE}
    if not (losses := run.train(course, _RATE, own_rates=paces)):
        return None
    facts = {"fonts": [asdict(lesson.manner) for lesson in lessons], "palette": palette}
    families = tuple(lesson.manner.family for lesson in lessons)
    calibrate(course, networks.layout, networks.generator)
    model = Model(KIND, networks.graphs(), facts)
    return Outcome(model, families, ("held-out characters",), len(course), losses, tuple(notes))


def _fonts_of(data: Path) -> tuple[list[Path], dict[str, int], list[str]]:
    """The font files, each emotion's place among them, and notes for the user."""
    if data.is_dir():
        families, notes = families_in(data)
        return [path for paths in families.values() for path in paths], {}, notes
    named = palette_fonts(data)
    fonts = list(dict.fromkeys(named.values()))
    return fonts, {emotion: fonts.index(path) for emotion, path in named.items()}, []


def _networks(
    lessons: Sequence[Lesson], begun: Generator | None, *, from_scratch: bool
) -> GeneratorNetworks:
    """Networks for these fonts: from an earlier generator, or else with the painter's brush."""
    if begun:
        networks = GeneratorNetworks.of(begun.model.graphs, len(begun.manners))
        if _names(begun.manners) == _names(each.manner for each in lessons):
            return networks
        networks.renew(len(lessons))
    else:
        networks = GeneratorNetworks(len(lessons))
        if from_scratch:
            return networks
        load_weights(networks.generator.brush, open_painter().graphs["brush"])
    networks.generator.aim_at(torch.tensor(np.array([lesson.code for lesson in lessons])))
    return networks


def _names(manners: Iterable[Manner]) -> list[tuple[str, str]]:
    return [(each.family, each.file) for each in manners]

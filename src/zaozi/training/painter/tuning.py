"""Training the painter a little further, on one user's glyphs.

Each sample is drafted from the others, and the networks practise on those drafts. A fifth of the
samples are held out, and a network's new weights are kept only if they draw those better.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from itertools import cycle, islice, takewhile

import numpy as np

from zaozi.completion.fit import Fitter
from zaozi.completion.painting.audition import audition_pieces
from zaozi.completion.study import Study
from zaozi.models import Model
from zaozi.training import trainer
from zaozi.training.export import calibrate
from zaozi.training.painter.course import PainterCourse
from zaozi.training.painter.lessons import Exercises, Teacher
from zaozi.training.painter.networks import PainterNetworks
from zaozi.training.painter.objective import GROUP
from zaozi.workers import one_thread

FEWEST_SAMPLES = 5
_MOST_HELD = 36
_DRAFTING = 0.3
"""The share of the time that may go on drafting."""
_RATE, _GROUPS, _REVIEWS = 4e-4, 2, 5
_WORTH_KEEPING = 0.01
_LOSSES_OF = {"layout": ("flow", "overlap"), "brush": ("ink", "edges")}


@dataclass(frozen=True)
class Tuned:
    """The outcome of tuning."""

    model: Model
    """The one that was given, if nothing was gained."""
    held_out: int
    gains: dict[str, float]
    """For each network whose new weights were kept, the share by which its error fell."""

    @property
    def summary(self) -> str:
        """A sentence for the user."""
        if not self.held_out:
            return f"The painter was not tuned: that takes {FEWEST_SAMPLES} usable hanzi."
        glyphs = f"{self.held_out} hanzi that were held out"
        if not self.gains:
            return f"Tuning did not improve the {glyphs}, so the painter is unchanged."
        gains = " and ".join(f"the {name} error by {gain:.0%}" for name, gain in self.gains.items())
        return f"On {glyphs}, tuning cut {gains}."


def tune(
    model: Model, study: Study, fitter: Fitter, seconds: float, advance: Callable[[float], None]
) -> Tuned:
    """Tune for about `seconds`. `advance` is called with the share of that time that has gone."""
    started, rng = time.monotonic(), np.random.default_rng(0)
    # The audition's glyphs are held out first: one that was practised on would flatter the brush.
    shuffled = rng.permutation(list(study.samples.chars)).tolist()
    chars = list(dict.fromkeys(audition_pieces(study, fitter) + shuffled))
    count = min(max(len(chars) // 5, 2), _MOST_HELD)
    teacher = Teacher(study, fitter, writes=True)

    def in_time(_: object) -> bool:
        advance(gone := (time.monotonic() - started) / seconds)
        return gone < _DRAFTING

    def drafts(chars: list[str]) -> Iterator[Exercises]:
        # A small font is gone through again, as each glyph can be drafted in two ways.
        return teacher.exercises(
            islice(cycle(chars), max(len(chars), min(3 * len(chars), 120))), rng
        )

    with one_thread():
        held = list(islice(drafts(chars[:count]), _MOST_HELD))
        practice = drafts(chars[count:])
        lesson = [*islice(practice, GROUP), *takewhile(in_time, practice)]
    if len(chars) < FEWEST_SAMPLES or not (held and lesson):
        return Tuned(model, 0, {})

    networks, best = PainterNetworks.of(model), PainterNetworks.of(model)
    # With the style code fixed, each of the other two networks can be kept or dropped alone.
    networks.eye.requires_grad_(False)
    groups = [held[at : at + GROUP] for at in range(0, len(held), GROUP)]
    course = PainterCourse(networks, [lesson], groups, groups=_GROUPS)
    batches = course.validation(rounds=1)

    def errors() -> dict[str, float]:
        losses = trainer.losses_on(course.objective, batches)
        return {name: sum(losses[each] for each in own) for name, own in _LOSSES_OF.items()}

    before, reviews = errors(), 0
    gains = dict.fromkeys(before, 0.0)

    def review(progress: float) -> None:
        """Keep the best weights so far: on a few glyphs, a network soon learns them by heart."""
        nonlocal reviews
        advance((time.monotonic() - started) / seconds)
        if progress * _REVIEWS >= reviews + 1:
            reviews = int(progress * _REVIEWS)
            for name, error in errors().items():
                if (gain := 1 - error / before[name]) > max(gains[name], _WORTH_KEEPING):
                    gains[name] = gain
                    setattr(best, name, deepcopy(getattr(networks, name)))

    left = max(seconds - (time.monotonic() - started), seconds / 4)
    # Past this many steps there is nothing more to learn from so few glyphs.
    schedule = trainer.Schedule(steps=60 + 8 * len(lesson), rate=_RATE, seconds=left)
    trainer.train(course, schedule, advance=review)
    review(1)
    kept = {name: gain for name, gain in gains.items() if gain}
    if not kept:
        return Tuned(model, count, kept)
    calibrate(PainterCourse(best.cpu(), [lesson], [], groups=_GROUPS), best.layout, best.brush)
    return Tuned(best.exported(like=model), count, kept)

"""From two fonts to a VGSN file."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from zaozi.completion.painting.views import CANVAS
from zaozi.completion.plate import Plate
from zaozi.completion.vgsn import KIND, facts_of
from zaozi.errors import ZaoziError
from zaozi.fonts.font import Font
from zaozi.fonts.sources import Source
from zaozi.hanzi.charsets import is_hanzi
from zaozi.models import Model
from zaozi.training import trainer
from zaozi.training.characters import split_hanzi
from zaozi.training.export import graph_of
from zaozi.training.runs import Outcome, Run
from zaozi.training.vgsn.course import Pairs, VgsnCourse
from zaozi.training.vgsn.network import Vgsn

GRIDS, LATENTS = (4, 8), ("vae", "vgsn")
RATES = {"sgd": 10.0, "adam": 1e-3, "rmsprop": 1e-3}
"""SGD's is large because the error is a mean over 65,536 pixels."""
_USUAL_HANZI, _CAN_SPARE = 3000, 100


@dataclass(frozen=True)
class Design:
    """One cell of the paper's table."""

    grid: int = 8
    latent: str = "vgsn"
    optimiser: str = "adam"

    def __post_init__(self) -> None:
        for name, choices in {"grid": GRIDS, "latent": LATENTS, "optimiser": RATES}.items():
            if getattr(self, name) not in choices:
                raise ZaoziError(f"The {name} must be one of {', '.join(map(str, choices))}.")

    def network(self) -> Vgsn:
        return Vgsn(self.grid, conventional=self.latent == "vae")


def pairs_of(source: Source, target: Font, chars: str, count: int | None, seed: int) -> Pairs:
    """The hanzi in `chars`, or else `count` of those that both fonts have. The rest are aside."""
    theirs = source.characters or source.reader.mapped
    shared = {char for char in target.characters if is_hanzi(char) and char in theirs}
    named = dict.fromkeys(filter(is_hanzi, chars))
    if lacking := "".join(char for char in named if char not in shared):
        raise ZaoziError(f"{source.name} and {target.family} do not both have {lacking[:20]}.")
    ours, held_out = split_hanzi(shared, seed)
    # A font with a few glyphs has none to spare.
    order = ours + held_out * (len(shared) < _CAN_SPARE)
    learnt = "".join(named if chars else order[: count or _USUAL_HANZI])
    if len(learnt) < 2:
        raise ZaoziError(f"VGSN needs two hanzi or more of both {source.name} and {target.family}.")
    taken = set(learnt)
    aside = "".join(char for char in held_out + ours if char not in taken)
    return Pairs(Plate.of(source.reader, learnt), Plate.of(target.reader, learnt), learnt, aside)


def train_vgsn(
    run: Run,
    pairs: Pairs,
    design: Design,
    names: tuple[str, str],
    files: Sequence[Path],
    **schedule: Any,
) -> Outcome | None:
    """`names` are the source's and the target's, and `files` are theirs."""
    run.begin(files, chars=pairs.learnt, **asdict(design))
    network = design.network()
    course = VgsnCourse(network, pairs, run.seed)
    losses = run.train(course, RATES[design.optimiser], optimiser=design.optimiser, **schedule)
    if not losses:
        return None
    graph = graph_of(network, {"source": (1, CANVAS, CANVAS)})
    facts = facts_of(*names, pairs.source.window, pairs.target.window) | asdict(design)
    aside = "other characters" if pairs.aside else "the same characters, as there are no others"
    return Outcome(
        Model(KIND, {KIND: graph}, facts), names[1:], (aside,), len(pairs.learnt), losses
    )


def seconds_a_step(pairs: Pairs, design: Design, steps: int) -> float:
    """Without the first step, which sets things up."""
    times: list[float] = []
    schedule = trainer.Schedule(steps + 1, RATES[design.optimiser], optimiser=design.optimiser)
    course = VgsnCourse(design.network(), pairs, 0)
    trainer.train(course, schedule, None, lambda _: times.append(time.perf_counter()))
    return (times[-1] - times[0]) / steps

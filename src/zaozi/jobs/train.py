"""`zaozi.train`: from fonts or faces to a model file."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from zaozi import atomic
from zaozi.errors import ZaoziError, needing_extra
from zaozi.fonts.sources import Region, sans
from zaozi.jobs.inputs import open_input, open_source
from zaozi.jobs.setup import AnyPath, Progress
from zaozi.training.corpus import Corpus

_OPTIONS_OF = {
    ".painter": {"lessons", "aside"},
    ".generator": {"hanzi", "start", "without"},
    ".recogniser": set(),
    ".vgsn": {"source", "chars", "hanzi", "grid", "latent", "optimiser"},
}


@dataclass(frozen=True)
class Training:
    """The outcome of `zaozi.train`."""

    output: Path
    run: Path
    """The folder with the lessons, the checkpoint, the curves and the sheets."""
    families: tuple[str, ...]
    """Of the fonts that were learnt from; for a recogniser, the expressions."""
    aside: tuple[str, ...]
    exercises: int
    losses: dict[str, float]
    """On what was kept aside."""
    notes: tuple[str, ...]
    seconds: float


def train(
    data: AnyPath,
    output: AnyPath,
    *,
    steps: int = 2000,
    lessons: int | None = None,
    aside: Iterable[str] = (),
    hanzi: int | None = None,
    start: AnyPath | None = None,
    without: Iterable[str] = (),
    source: AnyPath | None = None,
    chars: str = "",
    grid: int | None = None,
    latent: str | None = None,
    optimiser: str | None = None,
    from_scratch: bool = False,
    seed: int = 0,
    compiled: bool = False,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> Training | None:
    """Train the model that the extension of `output` names. Called again after a kill, it goes on.

    A .painter takes a folder of fonts, and a .recogniser folders of faces. A .generator takes a
    palette, or a folder of fonts for its first stage. A .vgsn takes the font that it is to draw.

    steps: how many batches to train on, those of earlier calls included.
    lessons: how many made-up users a painter practises on. By default, 16 for each family.
    aside: the families that a painter validates on. By default, every eighth.
    hanzi: how many of each font a generator or VGSN learns: 3,000, or 1,000 in a first stage.
    start: a generator to start from, in place of the shipped first stage.
    without: the terms and devices of a generator's training to switch off.
    source: the font that a VGSN redraws. By default, Noto Sans.
    chars: the hanzi that a VGSN learns, in place of `hanzi` at random.
    grid, latent, optimiser: a VGSN's 4 or 8; "vgsn" or "vae"; "adam", "sgd" or "rmsprop".
    from_scratch: start from random weights and not from shipped ones.
    compiled: use `torch.compile`, which is faster but needs a C++ compiler.
    overwrite: replace `output` if it exists.

    Under Accelerate's launcher, every process but the first returns None.
    """
    started, data, output = time.perf_counter(), Path(data), Path(output)
    aside, without = ([each] if isinstance(each, str) else list(each) for each in (aside, without))
    if seed < 0 or any(count is not None and count < 1 for count in (steps, lessons, hanzi)):
        raise ZaoziError("Steps, lessons and hanzi must be 1 or more, and the seed 0 or more.")
    atomic.check_new_file(output, tuple(_OPTIONS_OF), overwrite=overwrite)
    kind = output.suffix.lower()
    given = {"lessons": lessons, "aside": aside, "hanzi": hanzi, "start": start, "without": without}
    design: dict[str, Any] = {"grid": grid, "latent": latent, "optimiser": optimiser}
    design = {name: value for name, value in design.items() if value is not None}
    given |= {"source": source, "chars": chars, **design}
    if idle := [name for name in given if given[name] and name not in _OPTIONS_OF[kind]]:
        raise ZaoziError(f"--{idle[0]} has no use in training a {kind[1:]}.")
    if chars and hanzi:
        raise ZaoziError("Choose one of --chars and --hanzi.")
    with needing_extra("train", "Training"):
        from zaozi.training.generator.run import train_generator
        from zaozi.training.painter.run import train_painter
        from zaozi.training.recogniser.run import train_recogniser
        from zaozi.training.runs import Run
        from zaozi.training.vgsn.run import Design, pairs_of, train_vgsn

    folder = output.with_suffix(".run")
    from_scratch = from_scratch or kind == ".vgsn"
    run = Run(folder, steps, seed, from_scratch, compiled, progress or (lambda *_: None))
    if kind == ".painter":
        outcome = train_painter(run, Corpus.of(data, aside), lessons)
    elif kind == ".generator":
        outcome = train_generator(run, data, hanzi, Path(start) if start else None, without)
    elif kind == ".vgsn":
        chosen, font = Design(**design), open_input(data, Path(f"{output.stem}.ttf"), None, None)
        origin = open_source(Path(source)) if source else sans(Region.CN)
        pairs = pairs_of(origin, font, chars, hanzi, seed)
        files = [data, Path(source)] if source else [data]
        outcome = train_vgsn(run, pairs, chosen, (origin.name, font.family), files)
    else:
        outcome = train_recogniser(run, data)
    if outcome is None:
        return None
    atomic.write_file(output, outcome.model.packed())
    return Training(
        output,
        folder,
        outcome.families,
        outcome.aside,
        outcome.exercises,
        outcome.losses,
        outcome.notes,
        time.perf_counter() - started,
    )

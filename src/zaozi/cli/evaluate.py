"""`zaozi evaluate`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import (
    AsJson,
    Face,
    Force,
    Input,
    Instance,
    Methods,
    Painter,
    Tune,
    Workers,
    index_or_name,
)


@app.command(
    epilog=verbatim(
        "Examples",
        "zaozi evaluate MyFont.ttf",
        "zaozi evaluate MyFont.ttf --keep 100 --tune 60 -o tuned.png",
    )
)
def evaluate(
    font: Input,
    sheet: Annotated[
        str | None,
        Option("--output", "-o", metavar="FILE", help="The sheet. Default: NAME-evaluation.png."),
    ] = None,
    hold_out: Annotated[int, Option(metavar="N", help="How many hanzi to redraw.")] = 60,
    keep: Annotated[
        int | None, Option(metavar="N", help="Draw from only this many of the others.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Picks the hanzi.")] = 0,
    methods: Methods = None,
    painter: Painter = None,
    tune: Tune = 0,
    face: Face = None,
    instance: Instance = None,
    force: Force = False,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Redraw some of a font's own hanzi, to see what to expect of new ones."""
    from zaozi.cli import records, summaries
    from zaozi.cli.progress import progress_bars

    with progress_bars() as progress:
        evaluation = zaozi.evaluate(
            font,
            sheet or f"{Path(font).resolve().stem}-evaluation.png",
            hold_out=hold_out,
            keep=keep,
            seed=seed,
            methods=methods or (),
            painter=painter,
            tune=tune,
            face=index_or_name(face),
            instance=instance,
            overwrite=force,
            workers=workers,
            progress=progress,
        )
    (records if as_json else summaries).print_evaluation(evaluation)

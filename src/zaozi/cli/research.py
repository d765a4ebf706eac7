"""The commands that train models."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import AsJson, Force
from zaozi.cli.printable import say


@app.command(
    epilog=verbatim(
        "Examples",
        "zaozi train my-fonts/ -o mine.painter",
        "zaozi train mine.palette -o moods.generator",
        "zaozi train fer2013/ -o faces.recogniser",
        "zaozi train MyFont.ttf --source Other.ttf -o MyFont.vgsn",
    )
)
def train(
    data: Annotated[
        str, Argument(metavar="DATA", help="A folder of fonts, a palette, faces or a font.")
    ],
    output: Annotated[
        str,
        Option(
            "--output", "-o", metavar="FILE", help="A .painter, .generator, .recogniser or .vgsn."
        ),
    ],
    steps: Annotated[int, Option(metavar="N", help="How many batches to train on.")] = 2000,
    lessons: Annotated[
        int | None, Option(metavar="N", help="Painter: how many lessons. Default: 16 a family.")
    ] = None,
    aside: Annotated[
        list[str] | None,
        Option(metavar="FAMILY", help="Painter: validate on this family. Repeats."),
    ] = None,
    hanzi: Annotated[
        int | None, Option(metavar="N", help="Generator, VGSN: how many. Default: 3,000.")
    ] = None,
    start: Annotated[
        str | None, Option(metavar="FILE", help="Generator: start from this one.")
    ] = None,
    without: Annotated[
        list[str] | None, Option(metavar="TERM", help="Generator: switch this term off. Repeats.")
    ] = None,
    source: Annotated[
        str | None, Option(metavar="FONT", help="VGSN: the font it reads. Default: Noto Sans.")
    ] = None,
    chars: Annotated[
        list[str] | None, Option(metavar="TEXT", help="VGSN: learn just these hanzi.")
    ] = None,
    grid: Annotated[int | None, Option(metavar="8|4", help="VGSN: the grid's side.")] = None,
    latent: Annotated[
        str | None, Option(metavar="vgsn|vae", help="VGSN: its own formula, or a VAE's.")
    ] = None,
    optimiser: Annotated[
        str | None, Option(metavar="adam|sgd|rmsprop", help="VGSN: how it learns.")
    ] = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Do not start from shipped weights.")
    ] = False,
    seed: Annotated[int, Option(metavar="N", help="Decides the lessons and their order.")] = 0,
    compiled: Annotated[
        bool, Option("--compile", help="Train faster with torch.compile. Needs a C++ compiler.")
    ] = False,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Train a painter, a generator, a recogniser or a VGSN. Needs zaozi[train].

    Run the same command again to go on after a kill.
    """
    from zaozi.cli import records, summaries
    from zaozi.cli.progress import progress_bars

    with progress_bars() as progress:
        training = zaozi.train(
            data,
            output,
            steps=steps,
            lessons=lessons,
            aside=aside or (),
            hanzi=hanzi,
            start=start,
            without=without or (),
            source=source,
            chars="".join(chars or ()),
            grid=grid,
            latent=latent and latent.lower(),
            optimiser=optimiser and optimiser.lower(),
            from_scratch=from_scratch,
            seed=seed,
            compiled=compiled,
            overwrite=force,
            progress=progress,
        )
    if training:
        (records.print_fields if as_json else summaries.print_training)(training)


@app.command(
    epilog=verbatim(
        "Examples",
        "zaozi reproduce vgsn -o vgsn-results",
        "zaozi reproduce eg-gan --fonts first/ --palette six.palette --size hours -o results",
    )
)
def reproduce(
    paper: Annotated[str, Argument(metavar="vgsn|eg-gan", help="Whose experiments to run.")],
    output: Annotated[
        str, Option("--output", "-o", metavar="FOLDER", help="For the tables, curves and sheets.")
    ],
    size: Annotated[
        str, Option(metavar="quick|hours|paper", help="Minutes or hours on a CPU, or for a GPU.")
    ] = "quick",
    source: Annotated[
        str | None, Option(metavar="FONT", help="VGSN: the font it reads. Default: Noto Sans.")
    ] = None,
    target: Annotated[
        str | None, Option(metavar="FONT", help="VGSN: the font it draws. Default: Noto Serif.")
    ] = None,
    fonts: Annotated[
        str | None, Option(metavar="FOLDER", help="EG-GAN: the fonts of the first stage.")
    ] = None,
    palette: Annotated[
        str | None, Option(metavar="FILE", help="EG-GAN: the fonts of the second stage.")
    ] = None,
    seed: Annotated[int, Option(metavar="N", help="Decides the characters and weights.")] = 0,
    workers: Annotated[
        int | None, Option(metavar="N", min=1, help="Models trained at once. Default: all cores.")
    ] = None,
) -> None:
    """Rerun a paper's experiments. Needs zaozi[train].

    Run the same command again to go on after a kill.
    """
    from zaozi.cli.progress import progress_bars

    with progress_bars() as progress:
        report = zaozi.reproduce(
            paper,
            output,
            size=size,
            source=source,
            target=target,
            fonts=fonts,
            palette=palette,
            seed=seed,
            workers=workers,
            progress=progress,
        )
    say(f"Wrote {report}")

"""`zaozi emote`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import (
    SETS,
    AsJson,
    Charsets,
    CharsFiles,
    Encoding,
    Family,
    Force,
    Region,
    Workers,
)
from zaozi.emotion.names import EMOTIONS


@app.command(
    epilog=f"Emotions: {', '.join(EMOTIONS)}. Chinese names work too.\n\n{SETS}\n\n"
    + verbatim(
        "Examples",
        "zaozi emote --photo face.jpg -o Mood.ttf",
        "zaozi emote --mix happiness=0.7,surprise=0.3 --text 新年快乐 -o card.png",
        "zaozi emote --mix 悲伤 --strength 0.6 --charset big5 -o Sad.woff2",
    )
)
def emote(
    output: Annotated[
        str,
        Option(
            "--output",
            "-o",
            metavar="FILE",
            help="A font (.ttf, .otf, .woff2, .ufo), or a picture of --text (.png, .svg).",
        ),
    ],
    photo: Annotated[str | None, Option(metavar="FILE", help="A picture of a face.")] = None,
    mix: Annotated[
        list[str] | None, Option(metavar="EMOTION=SHARE,...", help="Emotions, in place of a photo.")
    ] = None,
    strength: Annotated[float, Option(metavar="X", help="From 0, which is neutral, to 1.5.")] = 1,
    seed: Annotated[int, Option(metavar="N", help="Varies the strokes slightly.")] = 0,
    text: Annotated[
        list[str] | None,
        Option("--text", "--chars", metavar="TEXT", help="A line of text to draw. Repeats."),
    ] = None,
    size: Annotated[int, Option(metavar="PX", help="The size of a picture's characters.")] = 200,
    charsets: Charsets = None,
    chars_files: CharsFiles = None,
    encoding: Encoding = None,
    region: Region = None,
    family: Family = None,
    generator: Annotated[
        str | None, Option(metavar="FILE", help="Use this .generator instead of the shipped one.")
    ] = None,
    palette: Annotated[
        str | None, Option(metavar="FILE", help="Give the generator's fonts to other emotions.")
    ] = None,
    detector: Annotated[
        str | None, Option(metavar="FILE", help="Find faces with this YuNet .onnx.")
    ] = None,
    recogniser: Annotated[
        str | None, Option(metavar="FILE", help="Read faces with this .recogniser or .onnx.")
    ] = None,
    force: Force = False,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Make a font that carries the emotion in a face, or one that you name.

    With no characters asked for, the font has GB 2312. The photo never leaves this machine.
    """
    from zaozi.cli import records, summaries
    from zaozi.cli.progress import progress_bars

    with progress_bars() as progress:
        emoting = zaozi.emote(
            output,
            photo=photo,
            mix=",".join(mix) if mix else None,
            strength=strength,
            seed=seed,
            text="\n".join(text or ()),
            size=size,
            charsets=charsets or (),
            chars_files=chars_files or (),
            encoding=encoding,
            region=region,
            family=family,
            generator=generator,
            palette=palette,
            detector=detector,
            recogniser=recogniser,
            overwrite=force,
            workers=workers,
            progress=progress,
        )
    (records if as_json else summaries).print_emoting(emoting)

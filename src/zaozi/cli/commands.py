"""The commands that make and judge fonts. Anything slow to import waits until one runs."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import (
    AsJson,
    Chars,
    Charsets,
    CharsFiles,
    Encoding,
    Face,
    Family,
    Force,
    Input,
    Inputs,
    Instance,
    Methods,
    Painter,
    Region,
    Tune,
    Workers,
)
from zaozi.cli.printable import say
from zaozi.emotion.names import EMOTIONS
from zaozi.hanzi.charsets import CHARSETS

_SETS = verbatim("Character sets", *(f"{name:9} {what}" for name, what in CHARSETS.items()))


@app.command(
    epilog=verbatim(
        "Examples",
        "zaozi inspect MyFont.ttf",
        "zaozi inspect MyFont.ttc --face 1 --chars-file novel.txt",
    )
)
def inspect(
    font: Annotated[
        list[str], Argument(metavar="FONT", help="A font, or whatever else complete takes.")
    ],
    chars: Chars = None,
    chars_files: CharsFiles = None,
    encoding: Encoding = None,
    face: Face = None,
    instance: Instance = None,
    suggest: Annotated[int, Option(metavar="N", help="How many hanzi to suggest drawing.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show a font's coverage and licence, and what to draw next."""
    from zaozi.cli import records, summaries

    inspection = zaozi.inspect(
        font,
        chars="".join(chars or ()),
        chars_files=chars_files or (),
        encoding=encoding,
        face=_index_or_name(face),
        instance=instance,
        suggest=suggest,
    )
    if as_json:
        records.print_inspection(inspection)
    else:
        summaries.print_inspection(inspection)


@app.command(
    epilog=f"{_SETS}\n\n"
    + verbatim(
        "Examples",
        "zaozi complete MyFont.ttf -o Full.ttf --proof proof.html",
        "zaozi complete MyFont.otf --charset tgh --charset big5 -o Full.otf",
        "zaozi complete Game.ttf --chars-file zh.json --subset -o Game.woff2",
        "zaozi complete my-glyphs/ --charset gb2312-1 -o Mine.ttf",
        "zaozi complete photo1.jpg photo2.jpg -o Hand.ttf",
    )
)
def complete(
    font: Inputs,
    output: Annotated[
        str,
        Option("--output", "-o", metavar="FILE", help="The new font: .ttf, .otf, .woff2 or .ufo."),
    ],
    charsets: Charsets = None,
    chars: Chars = None,
    chars_files: CharsFiles = None,
    encoding: Encoding = None,
    redraw: Annotated[
        list[str] | None, Option(metavar="TEXT", help="Replace the font's glyphs for these.")
    ] = None,
    source: Annotated[
        str | None, Option(metavar="FONT", help="Fit glyphs from this font instead of Noto.")
    ] = None,
    region: Region = None,
    methods: Methods = None,
    painter: Painter = None,
    tune: Tune = 0,
    save_painter: Annotated[
        str | None, Option(metavar="FILE", help="Write the tuned painter, for --painter.")
    ] = None,
    vgsn: Annotated[
        str | None, Option(metavar="FILE", help="Also draw with this trained .vgsn.")
    ] = None,
    only_new: Annotated[
        bool, Option("--only-new", help="Write just the added glyphs, as a fallback font.")
    ] = False,
    subset: Annotated[bool, Option("--subset", help="Keep only the characters asked for.")] = False,
    face: Face = None,
    instance: Instance = None,
    family: Family = None,
    proof: Annotated[
        str | None, Option(metavar="FILE", help="Write an HTML page that shows the new glyphs.")
    ] = None,
    force: Force = False,
    workers: Workers = None,
    as_json: AsJson = False,
) -> None:
    """Add the characters that a font lacks, in its style.

    With no characters asked for, the font is completed to GB 2312.
    """
    from zaozi.cli import records, summaries
    from zaozi.cli.progress import progress_bars

    with progress_bars() as progress:
        completion = zaozi.complete(
            font,
            output,
            charsets=charsets or (),
            chars="".join(chars or ()),
            chars_files=chars_files or (),
            encoding=encoding,
            redraw="".join(redraw or ()),
            source=source,
            region=region,
            methods=methods or (),
            painter=painter,
            tune=tune,
            save_painter=save_painter,
            vgsn=vgsn,
            only_new=only_new,
            subset=subset,
            face=_index_or_name(face),
            instance=instance,
            family=family,
            proof=proof,
            overwrite=force,
            workers=workers,
            progress=progress,
        )
    if as_json:
        records.print_completion(completion)
    else:
        summaries.print_completion(completion, proof)


@app.command(
    epilog=f"{_SETS}\n\n"
    + verbatim(
        "Examples",
        "zaozi template -o sheet.pdf",
        "zaozi template --count 300 --latin --paper letter -o sheet.pdf",
        "zaozi template --chars 永和九年 -o more.pdf",
    )
)
def template(
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="The .pdf to print.")],
    count: Annotated[
        int | None, Option(metavar="N", help="How many hanzi: 30, 100 (the default), 300, 750...")
    ] = None,
    chars: Annotated[
        list[str] | None, Option(metavar="TEXT", help="These characters, and not suggested ones.")
    ] = None,
    latin: Annotated[bool, Option("--latin", help="Add letters, digits and punctuation.")] = False,
    paper: Annotated[str, Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    charsets: Charsets = None,
    chars_files: CharsFiles = None,
    encoding: Encoding = None,
    region: Region = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Make a sheet to write on, for a font in your own hand.

    Its hanzi are those whose parts cover the most of GB 2312, or of the sets and texts given.
    """
    from zaozi.cli import records

    made = zaozi.template(
        output,
        count=count,
        chars="".join(chars or ()),
        latin=latin,
        paper=paper,
        charsets=charsets or (),
        chars_files=chars_files or (),
        encoding=encoding,
        region=region,
        overwrite=force,
    )
    if as_json:
        records.print_fields(made)
    else:
        say(f"Wrote {made.output}. Cells: {len(made.chars):,}. Pages: {made.pages}.")
        say("Print it, write on it, and give photos of it to zaozi complete.")


@app.command(
    epilog=f"Emotions: {', '.join(EMOTIONS)}. Chinese names work too.\n\n{_SETS}\n\n"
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
            face=_index_or_name(face),
            instance=instance,
            overwrite=force,
            workers=workers,
            progress=progress,
        )
    (records if as_json else summaries).print_evaluation(evaluation)


def _index_or_name(face: str | None) -> int | str | None:
    return int(face) if face and face.isdecimal() else face

"""`zaozi complete`."""

from __future__ import annotations

from typing import Annotated

from typer import Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import (
    SETS,
    AsJson,
    Chars,
    Charsets,
    CharsFiles,
    Encoding,
    Face,
    Family,
    Force,
    Inputs,
    Instance,
    Methods,
    Painter,
    Region,
    Tune,
    Workers,
    index_or_name,
)


@app.command(
    epilog=f"{SETS}\n\n"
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
            face=index_or_name(face),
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

"""`zaozi inspect`."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

import zaozi
from zaozi.cli.app import app, verbatim
from zaozi.cli.options import (
    AsJson,
    Chars,
    CharsFiles,
    Encoding,
    Face,
    Instance,
    index_or_name,
)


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
        face=index_or_name(face),
        instance=instance,
        suggest=suggest,
    )
    if as_json:
        records.print_inspection(inspection)
    else:
        summaries.print_inspection(inspection)

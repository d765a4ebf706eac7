"""`zaozi template`."""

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
    Force,
    Region,
)
from zaozi.cli.printable import say


@app.command(
    epilog=f"{SETS}\n\n"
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

"""`zaozi studio`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Option

from zaozi.cli.app import app, verbatim
from zaozi.cli.options import Port
from zaozi.cli.printable import say


@app.command(epilog=verbatim("Examples", "zaozi studio", "zaozi studio --port 9000 --no-browser"))
def studio(
    port: Port = 8765,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
    folder: Annotated[
        Path | None, Option("--folder", metavar="FOLDER", help="Keep the studio's fonts here.")
    ] = None,
) -> None:
    """Do all this in a browser. Needs zaozi[studio]."""
    from zaozi.studio.launching import launch

    launch(folder, port, say, browser=not no_browser)

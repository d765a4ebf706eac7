"""The command line: a thin layer over the functions of `zaozi`.

Each module of commands adds to `app`, and imports nothing slow until one of them runs.
"""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import typer

from zaozi.cli import (  # noqa: F401
    complete,
    emote,
    evaluate,
    inspect,
    research,
    studio,
    survey,
    template,
)
from zaozi.cli.app import app
from zaozi.cli.printable import printable
from zaozi.errors import ZaoziError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command and exit. Whatever goes wrong is one line on standard error."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # After a kill, the process that tidies the workers' locks would warn of them.
    os.environ.setdefault("PYTHONWARNINGS", "ignore:resource_tracker")
    # The collector would spend a twentieth of a short job going over modules and caches.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)
    try:
        command = typer.main.get_command(app)
        sys.exit(command.main(arguments, prog_name="zaozi", standalone_mode=False) or 0)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except typer.TyperException as error:
        _fail(f"{error.format_message()} (see --help)", error.exit_code)
    except Exception as error:
        if os.environ.get("ZAOZI_DEBUG"):
            raise
        if isinstance(error, ZaoziError | OSError):
            _fail(str(error))
        _fail(f"Unexpected {error!r}. Set ZAOZI_DEBUG=1 to see where.")


def _fail(message: str, status: int = 1) -> NoReturn:
    print(f"zaozi: error: {printable(message)}", file=sys.stderr)
    sys.exit(status)

"""The program's own options and help. Each module of commands adds to `app`."""

from __future__ import annotations

from typing import Annotated

import typer
from typer import Option

import zaozi

app = typer.Typer(
    add_completion=False,
    # Rich's help takes longer to import than all the rest, and reflows the examples.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def verbatim(title: str, *lines: str) -> str:
    return "\n  ".join([f"\b\n{title}:", *lines])


@app.callback(
    invoke_without_command=True,
    epilog=verbatim(
        "Examples",
        "zaozi inspect MyFont.ttf",
        "zaozi complete MyFont.ttf --charset gb2312 -o Full.ttf --proof proof.html",
        "zaozi emote --photo face.jpg -o Mood.ttf",
    ),
)
def _root(
    context: typer.Context,
    version: Annotated[bool, Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Complete a Chinese font from the glyphs it has, or make one that carries an emotion."""
    if version:
        print(f"zaozi {zaozi.__version__}")
        raise typer.Exit
    if not context.invoked_subcommand:
        print(context.get_help())

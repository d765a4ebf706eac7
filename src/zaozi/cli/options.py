"""Options that several commands share."""

from __future__ import annotations

from typing import Annotated

from typer import Argument, Option

from zaozi.cli.app import verbatim
from zaozi.hanzi.charsets import CHARSETS

SETS = verbatim("Character sets", *(f"{name:9} {what}" for name, what in CHARSETS.items()))

Input = Annotated[
    str, Argument(metavar="INPUT", help="A font, or a folder of glyph images or SVGs.")
]
Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="A font, a folder of glyph images, or photos of sheets."),
]
Charsets = Annotated[
    list[str] | None,
    Option("--charset", metavar="NAME", help="A set from the list below. Repeats."),
]
Region = Annotated[
    str | None,
    Option(metavar="cn|tw|jp", help="Component forms. Default: cn; tw for big5, jp for jis."),
]
Family = Annotated[str | None, Option(metavar="NAME", help="The new family name.")]
Chars = Annotated[list[str] | None, Option(metavar="TEXT", help="The characters of this text.")]
CharsFiles = Annotated[
    list[str] | None,
    Option(
        "--chars-file", metavar="FILE", help="The characters of a text, JSON, PO or CSV. Repeats."
    ),
]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="The encoding of those files, such as gbk or big5.")
]
Face = Annotated[
    str | None, Option(metavar="N|NAME", help="Which face of a collection, counted from 0.")
]
Instance = Annotated[
    str | None, Option(metavar="NAME", help="Which instance of a variable font: Bold, wght=700.")
]
Methods = Annotated[
    list[str] | None,
    Option("--method", metavar="assemble|paint|fit", help="Draw only in this way. Repeats."),
]
Painter = Annotated[
    str | None, Option(metavar="FILE", help="Use this .painter instead of the shipped one.")
]
Tune = Annotated[
    float,
    Option(
        metavar="SECONDS",
        show_default=False,
        help="First tune the painter to the font for this long. Needs zaozi[train].",
    ),
]
Force = Annotated[bool, Option("--force", help="Overwrite an existing output.")]
Workers = Annotated[
    int | None, Option(metavar="N", min=1, help="How many processes draw. Default: all cores.")
]
Port = Annotated[int, Option(metavar="N", help="The port to listen on. 0 takes any free one.")]
AsJson = Annotated[bool, Option("--json", help="Print the result as JSON, and nothing else.")]


def index_or_name(face: str | None) -> int | str | None:
    return int(face) if face and face.isdecimal() else face

"""Text from a font, a file name or an argument, made safe to show in a terminal."""

from __future__ import annotations

import re

_LINE_BREAKS = re.compile(r"[\t\n\r\u2028\u2029]+")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""One line, with every control character spelt out.

    >>> print(printable("My\x1b[2J\nFont"))
    My\x1b[2J Font
    """
    line = _LINE_BREAKS.sub(" ", text)
    return _CONTROLS.sub(lambda control: control[0].encode("unicode_escape").decode(), line)


def say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)

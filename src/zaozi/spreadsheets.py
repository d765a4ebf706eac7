"""Text for a spreadsheet, which would run a cell that starts like a formula."""

from __future__ import annotations

import re

_FORMULA = re.compile(r"'*[\s\x00-\x1f]*[=+\-@＝＋－＠]")


def inert(text: str) -> str:
    """
    >>> inert("=1+1"), inert("Li")
    ("'=1+1", 'Li')
    """
    return f"'{text}" if _FORMULA.match(text) else text


def revived(cell: str) -> str:
    """The text that `inert` was given."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell

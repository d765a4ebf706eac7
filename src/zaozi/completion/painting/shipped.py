"""Painter files: the one in the package, or the user's own."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from zaozi.models import Model

SHIPPED = Path(__file__).with_name("default.painter")


def open_painter(path: str | PathLike[str] | None = None) -> Model:
    """The painter at `path`, or the shipped one."""
    return Model.read(Path(path or SHIPPED), "painter", ("eye", "layout", "brush"))

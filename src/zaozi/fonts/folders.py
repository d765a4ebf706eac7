"""The font files in a folder."""

from __future__ import annotations

from pathlib import Path

from zaozi.errors import ZaoziError

_SUFFIXES = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2", ".ufo"}


def font_files_in(folder: Path) -> list[Path]:
    """At any depth, in order, without hidden ones."""
    if not folder.is_dir():
        raise ZaoziError(f"{folder} is not a folder of fonts.")
    return [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in _SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    ]

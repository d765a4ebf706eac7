"""Names for new glyphs, and the post table that holds them in a TrueType font."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Sequence

import numpy as np
from fontTools.ttLib.standardGlyphOrder import standardGlyphOrder

from zaozi.fonts import sfnt

_WITH_NAMES, _WITHOUT_NAMES = b"\0\2\0\0", b"\0\3\0\0"
_HEADER = 32
_STANDARD = {name: index for index, name in enumerate(standardGlyphOrder)}


def name_for(char: str) -> str:
    """The name from which the Adobe Glyph List's rules recover `char`."""
    return f"uni{ord(char):04X}" if ord(char) <= 0xFFFF else f"u{ord(char):X}"


def unused_names(wanted: Iterable[str], taken: Iterable[str]) -> list[str]:
    """`wanted`, with a suffix on each that is taken.

    >>> unused_names(["uni6C38", "uni548C"], ["uni6C38", "uni6C38.1"])
    ['uni6C38.2', 'uni548C']
    """
    taken, names = set(taken), []
    for stem in wanted:
        name, suffix = stem, 0
        while name in taken:
            suffix += 1
            name = f"{stem}.{suffix}"
        taken.add(name)
        names.append(name)
    return names


def start(tables: sfnt.Tables) -> None:
    """Empty the post table of names. In a CFF font it holds none."""
    header = tables.get("post", bytes(_HEADER))[4:_HEADER]
    tables["post"] = (
        _WITH_NAMES + header + bytes(2) if "glyf" in tables else _WITHOUT_NAMES + header
    )


def append(tables: sfnt.Tables, names: Sequence[str]) -> None:
    """Name new glyphs, if the old ones have names and there is room; else keep no names."""
    post, count = tables.get("post", bytes(_HEADER)), sfnt.glyph_count(tables)
    tables["post"] = _WITHOUT_NAMES + post[4:_HEADER]
    strings_at = _HEADER + 2 + 2 * count
    listed = int.from_bytes(post[_HEADER : _HEADER + 2])
    if post[:4] != _WITH_NAMES or listed != count or len(post) < strings_at:
        return
    indices = np.frombuffer(post, ">u2", count, _HEADER + 2).tolist()
    strings, end = [], strings_at
    for _ in range(len(_STANDARD), max(indices, default=0) + 1):
        if end >= len(post):
            return
        strings.append(post[end + 1 : end + 1 + post[end]].decode("latin-1"))
        end += 1 + post[end]
    added = []
    for name in unused_names(names, strings):
        if name not in _STANDARD:
            added.append(bytes([len(name)]) + name.encode("latin-1"))
        indices.append(_STANDARD.get(name, len(_STANDARD) + len(strings) + len(added) - 1))
    if max(indices) <= 0xFFFF and end <= len(post):
        listing = struct.pack(f">{len(indices) + 1}H", len(indices), *indices)
        tables["post"] = b"".join([post[:_HEADER], listing, post[strings_at:end], *added])

"""TrueType outlines: the glyf and loca tables, and their limits in maxp."""

from __future__ import annotations

import struct
from collections.abc import Mapping, Sequence

import numpy as np

from zaozi.fonts import sfnt
from zaozi.glyphs.outline import ON_CURVE, Ints, Outline

_SHORT, _SAME_OR_POSITIVE = np.array([0x02, 0x04]), np.array([0x10, 0x20])
"""Flag bits, for x and for y."""


def start(tables: sfnt.Tables) -> None:
    """Give the font TrueType tables with no glyphs."""
    tables["glyf"], tables["loca"] = b"", bytes(4)
    tables["maxp"] = struct.pack(">L28x", 0x10000)
    sfnt.set_fields(tables, "maxp", maxZones=1)
    # Smooth at every size, which is what glyphs without hints need.
    tables["gasp"] = struct.pack(">4H", 1, 1, 0xFFFF, 0xF)


def as_stored(outline: Outline) -> Outline:
    """A quadratic outline in whole units, clockwise, without the points that TrueType implies."""
    if not outline:
        return outline
    outline = outline.moved_to(np.rint(outline.points)).reversed()
    # Rounding may have put a midpoint half a unit from the middle.
    halfway = (np.abs(outline.behind + outline.ahead - 2 * outline.points) <= 1).all(1)
    return outline.with_points(~(halfway & outline.may_be_implied))


def append(tables: sfnt.Tables, outlines: Sequence[Outline]) -> None:
    """Add glyphs that have been through `as_stored`. The old ones' bytes are not looked at."""
    offsets = _offsets(tables)
    end = int(offsets[-1])
    records = [_record(outline) for outline in outlines]
    tables["glyf"] = b"".join([tables["glyf"][:end].ljust(end, b"\0"), *records])
    new_offsets = end + np.cumsum([len(record) for record in records], dtype=int)
    tables["loca"] = np.concatenate([offsets, new_offsets]).astype(">u4").tobytes()
    sfnt.set_fields(tables, "head", indexToLocFormat=1)
    for limit, sizes in (
        ("maxPoints", [len(outline.points) for outline in outlines]),
        ("maxContours", [len(outline.stops) for outline in outlines]),
    ):
        sfnt.set_fields(
            tables, "maxp", **{limit: max([sfnt.get_field(tables, "maxp", limit), *sizes])}
        )


def is_hinted(tables: Mapping[str, bytes]) -> bool:
    """Whether any simple glyph has instructions. Many unhinted fonts have fpgm and prep tables."""
    glyf, offsets = tables["glyf"], _offsets(tables)
    for offset in offsets[:-1][np.diff(offsets) > 0].tolist():
        contours = int.from_bytes(glyf[offset : offset + 2], signed=True)
        instruction_count_at = offset + 10 + 2 * contours
        if contours > 0 and any(glyf[instruction_count_at : instruction_count_at + 2]):
            return True
    return False


def _offsets(tables: Mapping[str, bytes]) -> Ints:
    """Where each glyph starts, and where the last one ends."""
    size = 4 if sfnt.get_field(tables, "head", "indexToLocFormat") else 2
    wanted = sfnt.glyph_count(tables) + 1
    stored = np.frombuffer(tables["loca"], f">u{size}", min(wanted, len(tables["loca"]) // size))
    return np.pad(stored.astype(int), (0, wanted - len(stored)), "edge") * (4 // size)


def _record(outline: Outline) -> bytes:
    if not outline:
        return b""
    steps = outline.points.astype(int)
    steps[1:] -= steps[:-1].copy()
    moves = steps != 0
    short = moves & (np.abs(steps) < 256)
    flags = short @ _SHORT + (~moves | (short & (steps > 0))) @ _SAME_OR_POSITIVE
    flags += outline.tags == ON_CURVE
    # Every step as two bytes, all the xs and then all the ys, less the bytes that are not needed.
    words = np.where(short, np.abs(steps), steps).T.astype(">i2", order="C").view(np.uint8)
    needed = np.stack([(moves & ~short).T, moves.T], 2)
    header = np.concatenate([[len(outline.stops)], outline.box, outline.stops - 1, [0]])
    record = b"".join(
        [
            header.astype(">i2").tobytes(),
            flags.astype(np.uint8).tobytes(),
            words.ravel()[needed.ravel()].tobytes(),
        ]
    )
    return record + bytes(-len(record) % 4)

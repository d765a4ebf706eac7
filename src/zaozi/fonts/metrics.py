"""Advances, bearings and vertical origins, and the headers that sum them up.

hhea and hmtx have the same layout as vhea and vmtx, so one piece of code serves both directions.
"""

from __future__ import annotations

import struct
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from zaozi.fonts import sfnt
from zaozi.fonts.font import Font
from zaozi.glyphs.outline import Bools, Ints

_METRICS_OF = {"hhea": "hmtx", "vhea": "vmtx"}
_ORIGIN_RECORD = np.dtype([("glyph", ">u2"), ("origin", ">i2")])


def has_vertical(tables: Mapping[str, bytes]) -> bool:
    """Whether the font has metrics for vertical text."""
    return "vhea" in tables and "vmtx" in tables


def read(tables: Mapping[str, bytes], header: str) -> tuple[Ints, Ints]:
    """Every glyph's advance and leading bearing. As in FreeType, what a short table lacks is 0."""
    count = sfnt.glyph_count(tables)
    long = min(sfnt.get_field(tables, header, "longMetrics"), count)
    data = tables[_METRICS_OF[header]].ljust(2 * (count + long), b"\0")
    words = np.frombuffer(data, ">i2", count + long).astype(int)
    advances = words[: 2 * long : 2] % 0x10000
    return (
        np.pad(advances, (0, count - long), "edge" if long else "constant"),
        np.concatenate([words[1 : 2 * long : 2], words[2 * long :]]),
    )


def vertical_metrics(font: Font, glyphs: Sequence[int]) -> tuple[Ints, Ints]:
    """The vertical advance and the height of the vertical origin of each of `glyphs`."""
    if not has_vertical(font.tables):
        return np.zeros(len(glyphs), int), np.zeros(len(glyphs), int)
    advances, bearings = read(font.tables, "vhea")
    if "VORG" in font.tables and not font.quadratic:
        default, records = _origins(font.tables)
        listed = dict(records.tolist())
        origins = np.array([listed.get(index, default) for index in glyphs], int)
    else:
        extents = map(font.measurer.get_glyph_extents, glyphs)
        origins = bearings[list(glyphs)] + [each.y_bearing if each else 0 for each in extents]
    return advances[list(glyphs)], origins


def start(tables: sfnt.Tables, usual_origin: int) -> None:
    """Give the font metrics for no glyphs."""
    tables["hmtx"] = b""
    if "vhea" in tables:
        tables["vmtx"] = b""
        if "CFF " in tables:
            tables["VORG"] = struct.pack(">2HhH", 1, 0, usual_origin, 0)


def append(
    tables: sfnt.Tables, boxes: Ints, advances: Ints, vertical_advances: Ints, origins: Ints
) -> None:
    """Add metrics for new glyphs, and widen the font's limits to cover them.

    boxes: left, bottom, right and top of each; all 0 for a glyph with no ink.
    """
    left, bottom, right, top = boxes.T
    inked = np.count_nonzero(boxes, axis=1) > 0
    _widen(tables, "head", min, xMin=left[inked], yMin=bottom[inked])
    _widen(tables, "head", max, xMax=right[inked], yMax=top[inked])
    _append_direction(tables, "hhea", advances, left, right - left, inked)
    if has_vertical(tables):
        _append_direction(tables, "vhea", vertical_advances, origins - top, top - bottom, inked)
        if "VORG" in tables:
            default, records = _origins(tables)
            numbered = enumerate(origins.tolist(), sfnt.glyph_count(tables))
            rows = records.tolist() + [row for row in numbered if row[1] != default]
            listing = struct.pack(">H", len(rows)) + np.array(rows, _ORIGIN_RECORD).tobytes()
            tables["VORG"] = tables["VORG"][:6] + listing


def _origins(tables: Mapping[str, bytes]) -> tuple[int, np.ndarray]:
    default, count = struct.unpack_from(">4xhH", tables["VORG"])
    return default, np.frombuffer(tables["VORG"], _ORIGIN_RECORD, count, 8)


def _append_direction(
    tables: sfnt.Tables, header: str, advances: Ints, bearings: Ints, sizes: Ints, inked: Bools
) -> None:
    extents = bearings + sizes
    _widen(tables, header, max, advanceMax=advances, maxExtent=extents[inked])
    trailing = advances - extents
    _widen(
        tables, header, min, minLeadingBearing=bearings[inked], minTrailingBearing=trailing[inked]
    )
    advances, bearings = np.concatenate([read(tables, header), (advances, bearings)], 1)
    # Glyphs at the end that share an advance store only their bearings.
    long = int(np.flatnonzero(np.diff(advances, prepend=-1))[-1]) + 1
    words = np.concatenate([np.stack([advances, bearings], 1)[:long].ravel(), bearings[long:]])
    tables[_METRICS_OF[header]] = words.astype(">i2").tobytes()
    sfnt.set_fields(tables, header, longMetrics=long)


def _widen(tables: sfnt.Tables, tag: str, extreme: Callable[..., int], **fields: Ints) -> None:
    for name, values in fields.items():
        old = [sfnt.get_field(tables, tag, name)] if sfnt.glyph_count(tables) else []
        sfnt.set_fields(tables, tag, **{name: extreme(old + values.tolist(), default=0)})

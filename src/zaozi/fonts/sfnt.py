"""A font as its tables' bytes.

Zaozi never decompiles a font as a whole. It replaces the bytes of the tables that must change and
copies the rest, so the user's glyphs cannot be altered, and the time taken hardly depends on how
many there are.
"""

from __future__ import annotations

import io
import logging
import os
import struct
from collections.abc import Mapping

import numpy as np
from fontTools.ttLib import TTFont, getSearchRange

Tables = dict[str, bytes]
MOST_GLYPHS = 0xFFFF

# fontTools warns about harmless oddities of old fonts; with no handler they would go to stderr.
logging.getLogger("fontTools").addHandler(logging.NullHandler())

_METRICS_HEADER = {
    "ascender": (4, "h"),
    "descender": (6, "h"),
    "lineGap": (8, "h"),
    "advanceMax": (10, "H"),
    "minLeadingBearing": (12, "h"),
    "minTrailingBearing": (14, "h"),
    "maxExtent": (16, "h"),
    "longMetrics": (34, "H"),
}
_FIELDS = {
    "head": {
        "checksumAdjustment": (8, "L"),
        "unitsPerEm": (18, "H"),
        "created": (20, "q"),
        "modified": (28, "q"),
        "xMin": (36, "h"),
        "yMin": (38, "h"),
        "xMax": (40, "h"),
        "yMax": (42, "h"),
        "macStyle": (44, "H"),
        "indexToLocFormat": (50, "h"),
    },
    "hhea": _METRICS_HEADER,
    "vhea": _METRICS_HEADER,
    "maxp": {
        "numGlyphs": (4, "H"),
        "maxPoints": (6, "H"),
        "maxContours": (8, "H"),
        "maxZones": (14, "H"),
    },
    "OS/2": {
        "version": (0, "H"),
        "fsType": (8, "H"),
        **{f"ulUnicodeRange{word + 1}": (42 + 4 * word, "L") for word in range(4)},
        "fsSelection": (62, "H"),
        "usFirstCharIndex": (64, "H"),
        "usLastCharIndex": (66, "H"),
        "usWinAscent": (74, "H"),
        "usWinDescent": (76, "H"),
        "ulCodePageRange1": (78, "L"),
    },
}
"""The offset and `struct` code of each fixed field that Zaozi reads or sets."""

_WHOLE_FONT_CHECKSUM = 0xB1B0AFBA
_SECONDS_FROM_1904_TO_1970 = 2_082_844_800
_START_OF_2025 = 1_735_689_600


def get_field(tables: Mapping[str, bytes], tag: str, name: str) -> int:
    """A fixed field of a table."""
    offset, code = _FIELDS[tag][name]
    return struct.unpack_from(">" + code, tables[tag], offset)[0]


def set_fields(tables: Tables, tag: str, **values: int) -> None:
    """Set fixed fields of a table, and leave its other bytes alone."""
    data = bytearray(tables[tag])
    for name, value in values.items():
        offset, code = _FIELDS[tag][name]
        struct.pack_into(">" + code, data, offset, value)
    tables[tag] = bytes(data)


def glyph_count(tables: Mapping[str, bytes]) -> int:
    """How many glyphs there are, mapped or not."""
    return get_field(tables, "maxp", "numGlyphs")


def stamp(tables: Tables, *, new: bool = False) -> None:
    """Date the font by SOURCE_DATE_EPOCH, never by the clock, so that runs can be repeated.

    Without that variable an old font keeps its dates, and a `new` one gets a fixed date.
    """
    epoch = os.environ.get("SOURCE_DATE_EPOCH", "")
    date = _SECONDS_FROM_1904_TO_1970 + (int(epoch) if epoch.isdecimal() else _START_OF_2025)
    if new:
        set_fields(tables, "head", created=date)
    if new or epoch.isdecimal():
        set_fields(tables, "head", modified=date)


def compiled(tables: Mapping[str, bytes]) -> bytes:
    """The tables as an uncompressed font file."""
    tables = dict(tables)
    set_fields(tables, "head", checksumAdjustment=0)
    tags = sorted(tables)
    bodies = [tables[tag] + bytes(-len(tables[tag]) % 4) for tag in tags]
    sums = [_checksum(body) for body in bodies]
    version = b"\0\1\0\0" if "glyf" in tables else b"OTTO"
    directory = struct.pack(">4s4H", version, len(tags), *getSearchRange(len(tags), 16))
    offset = len(directory) + 16 * len(tags)
    for tag, body, checksum in zip(tags, bodies, sums, strict=True):
        directory += struct.pack(">4s3L", tag.encode("latin-1"), checksum, offset, len(tables[tag]))
        offset += len(body)
    adjustment = (_WHOLE_FONT_CHECKSUM - _checksum(directory) - sum(sums)) % 2**32
    set_fields(tables, "head", checksumAdjustment=adjustment)
    bodies[tags.index("head")] = tables["head"] + bytes(-len(tables["head"]) % 4)
    return b"".join([directory, *bodies])


def parsed(data: bytes, face: int = 0) -> TTFont:
    """fontTools' view of a font file, which reads a table only when asked and recomputes none."""
    return TTFont(io.BytesIO(data), fontNumber=face, recalcBBoxes=False, recalcTimestamp=False)


def saved(font: TTFont) -> bytes:
    """The file that fontTools writes for `font`."""
    stream = io.BytesIO()
    font.save(stream)
    return stream.getvalue()


def tables_of(data: bytes, face: int = 0) -> Tables:
    """The tables of one face of a font file, uncompressed."""
    reader = parsed(data, face).reader
    return {str(tag): reader[tag] for tag in reader.tables}


def _checksum(data: bytes) -> int:
    # fontTools sums in Python, which takes longer than all the rest for a large font.
    return int(np.frombuffer(data, ">u4").sum(dtype=np.uint64)) % 2**32

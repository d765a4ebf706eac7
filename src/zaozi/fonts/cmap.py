"""The cmap table: every Unicode subtable is written afresh, and all others are copied.

Windows needs a format 4 subtable, which cannot be longer than 64 KB. The usual encoders give each
run of characters a segment of its own and overflow on sparse sets, so this one finds the smallest.
"""

from __future__ import annotations

import struct
from bisect import bisect_right
from collections.abc import Iterator, Mapping

import numpy as np
from fontTools.ttLib import getSearchRange

from zaozi.fonts import sfnt
from zaozi.glyphs.outline import Ints

Encoding = tuple[int, int]
"""Platform and encoding IDs."""

_BASIC_PLANE, _ALL_PLANES, _SEQUENCES = [(0, 3), (3, 1)], [(0, 4), (3, 10)], (0, 5)
_SEGMENT_BYTES, _ENTRY_BYTES = 8, 2
_FORMAT_4_ROOM = 0xFFFF - 16 - _SEGMENT_BYTES
"""After the header and the closing segment."""


def lacks_unicode(tables: Mapping[str, bytes]) -> bool:
    """Whether the font maps characters only by some other encoding."""
    encodings = [encoding for encoding, _ in _subtables(tables["cmap"])]
    return bool(encodings) and not any(map(_is_unicode, encodings))


def write(tables: sfnt.Tables, old: Mapping[str, int], new: Mapping[str, int]) -> None:
    """Map characters to the glyphs in `old` and, over those, in `new`."""
    pairs = sorted((ord(char), index) for char, index in {**old, **new}.items())
    codes, glyphs = np.array(pairs, int).reshape(-1, 2).T
    subtables = {
        encoding: data
        for encoding, data in _subtables(tables.get("cmap", bytes(4)))
        if not _is_unicode(encoding)
    }
    if _SEQUENCES in subtables:
        moves = {ord(char): (old[char], new[char]) for char in old.keys() & new.keys()}
        subtables[_SEQUENCES] = _with_sequences_moved(subtables[_SEQUENCES], moves)
    held, segments = _what_format_4_holds(codes, glyphs)
    subtables |= dict.fromkeys(_BASIC_PLANE, _format_4(codes[held], glyphs[held], segments))
    if len(held) < len(codes):
        subtables |= dict.fromkeys(_ALL_PLANES, _format_12(codes, glyphs))

    directory = struct.pack(">2H", 0, len(subtables))
    offsets: dict[bytes, int] = {}
    for encoding, data in sorted(subtables.items()):
        offset = offsets.setdefault(data, 4 + 8 * len(subtables) + sum(map(len, offsets)))
        directory += struct.pack(">2HL", *encoding, offset)
    tables["cmap"] = b"".join([directory, *offsets])


def _is_unicode(encoding: Encoding) -> bool:
    return encoding in _BASIC_PLANE + _ALL_PLANES or (encoding[0] == 0 and encoding != _SEQUENCES)


def _subtables(cmap: bytes) -> Iterator[tuple[Encoding, bytes]]:
    for record in range(struct.unpack_from(">2xH", cmap)[0]):
        platform, encoding, offset = struct.unpack_from(">2HL", cmap, 4 + 8 * record)
        (kind,) = struct.unpack_from(">H", cmap, offset)
        length_layout = ">2xH" if kind < 8 else ">2xL" if kind == 14 else ">4xL"
        (length,) = struct.unpack_from(length_layout, cmap, offset)
        yield (platform, encoding), cmap[offset : offset + length]


def _with_sequences_moved(subtable: bytes, moves: Mapping[int, tuple[int, int]]) -> bytes:
    """A sequence that named its base character's old glyph now names the new one."""
    data = bytearray(subtable)
    for selector in range(struct.unpack_from(">6xL", data)[0] if moves else 0):
        (offset,) = struct.unpack_from(">7xL", data, 10 + 11 * selector)
        count = struct.unpack_from(">L", data, offset)[0] if offset else 0
        for at in range(offset + 4, offset + 4 + 5 * count, 5):
            base, glyph = divmod(int.from_bytes(data[at : at + 5]), 0x10000)
            if base in moves and glyph == moves[base][0]:
                struct.pack_into(">H", data, at + 3, moves[base][1])
    return bytes(data)


def _runs(codes: Ints, glyphs: Ints) -> tuple[Ints, Ints]:
    """The start and stop of each run in which both the code and the glyph go up by one."""
    breaks = (np.diff(codes, prepend=-2) != 1) | (np.diff(glyphs, prepend=-2) != 1)
    edges = np.append(np.flatnonzero(breaks), len(codes))
    return edges[:-1], edges[1:]


def _smallest_segments(codes: Ints, glyphs: Ints) -> tuple[int, list[tuple[int, int]]]:
    """The bytes needed, and the (start, stop) in `codes` of each segment.

    A segment is either one run, or several with an entry for every code from its first to its
    last, the gaps mapped to .notdef.
    """
    starts, stops = _runs(codes, glyphs)
    cost, opening_run = 0, []
    # The best run so far at which to open a listing segment, and its cost counted from code 0.
    listing_cost, listing_run = 1 << 30, 0
    spans = zip(codes[starts].tolist(), codes[stops - 1].tolist(), strict=True)
    for run, (first, last) in enumerate(spans):
        if cost - _ENTRY_BYTES * first < listing_cost:
            listing_cost, listing_run = cost - _ENTRY_BYTES * first, run
        listed = listing_cost + _ENTRY_BYTES * (last + 1)
        opening_run.append(listing_run if listed < cost else run)
        cost = _SEGMENT_BYTES + min(cost, listed)
    segments, run = [], len(starts) - 1
    while run >= 0:
        segments.append((int(starts[opening_run[run]]), int(stops[run])))
        run = opening_run[run] - 1
    return cost, segments[::-1]


def _what_format_4_holds(codes: Ints, glyphs: Ints) -> tuple[Ints, list[tuple[int, int]]]:
    """Indices into `codes`, and their segments. The rarest blocks give way if there is no room."""
    basic = codes[codes < 0xFFFF]
    rare = ((basic >= 0x3400) & (basic < 0x4E00)) | ((basic >= 0xA000) & (basic < 0xFE00))
    by_need = np.argsort(rare, kind="stable")

    def plan(count: int) -> tuple[int, Ints, list[tuple[int, int]]]:
        held = np.sort(by_need[:count])
        cost, segments = _smallest_segments(codes[held], glyphs[held])
        return cost, held, segments

    cost, held, segments = plan(len(basic))
    if cost > _FORMAT_4_ROOM:
        too_many = bisect_right(range(len(basic)), _FORMAT_4_ROOM, key=lambda n: plan(n)[0])
        _, held, segments = plan(too_many - 1)
    return held, segments


def _format_4(codes: Ints, glyphs: Ints, segments: list[tuple[int, int]]) -> bytes:
    count = len(segments) + 1
    run_stops = dict(zip(*(edges.tolist() for edges in _runs(codes, glyphs)), strict=True))
    rows, entries = [], b""
    for number, (start, stop) in enumerate(segments):
        first, last = int(codes[start]), int(codes[stop - 1])
        if run_stops[start] == stop:
            rows.append((last, first, (int(glyphs[start]) - first) % 0x10000, 0))
        else:
            # The offset counts from its own place in the last of the four arrays.
            rows.append((last, first, 0, 2 * (count - number) + len(entries)))
            listing = np.zeros(last - first + 1, ">u2")
            listing[codes[start:stop] - first] = glyphs[start:stop]
            entries += listing.tobytes()
    lasts, *others = (row.tobytes() for row in np.array([*rows, (0xFFFF, 0xFFFF, 1, 0)], ">u2").T)
    body = b"".join([lasts, bytes(2), *others, entries])
    return struct.pack(">7H", 4, 14 + len(body), 0, 2 * count, *getSearchRange(count, 2)) + body


def _format_12(codes: Ints, glyphs: Ints) -> bytes:
    starts, stops = _runs(codes, glyphs)
    groups = np.stack([codes[starts], codes[stops - 1], glyphs[starts]], 1).astype(">u4").tobytes()
    return struct.pack(">2H3L", 12, 0, 16 + len(groups), 0, len(starts)) + groups

"""Adding glyphs to a font's tables.

Glyphs are only ever appended. A fallback font, a new font and a change of outline format are all
the same job, begun from a font that has been emptied of glyphs.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import NamedTuple

import numpy as np

from zaozi.fonts import cff, charstring, cmap, glyf, glyph_names, metrics, policy, ranges, sfnt
from zaozi.fonts.font import Font
from zaozi.glyphs.clean import with_curves
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.charsets import is_hanzi

_MODELS = 200
"""How many of the font's hanzi are consulted for what new glyphs should be like."""
_USUAL_ORIGIN = 0.88
"""The top of a hanzi's square, in ems, for a font with no hanzi to say otherwise."""


@dataclass(frozen=True)
class NewGlyph:
    """A glyph to add, in the font's units, with outer contours anticlockwise."""

    char: str
    outline: Outline
    advance: int


class Vertical(NamedTuple):
    """How a glyph is set in vertical text."""

    advance: int
    origin: int


class Entry(NamedTuple):
    """All that the tables hold for one glyph."""

    name: str
    outline: Outline
    advance: int
    vertical: Vertical


def hanzi_vertical(font: Font) -> Vertical:
    """How the font's own hanzi are set in vertical text."""
    models = _model_glyphs(font) if metrics.has_vertical(font.tables) else []
    if not models:
        return Vertical(font.units_per_em, round(_USUAL_ORIGIN * font.units_per_em))
    advances, origins = metrics.vertical_metrics(font, models)
    return Vertical(median_low(advances.tolist()), median_low(origins.tolist()))


def extend(tables: sfnt.Tables, font: Font, glyphs: Sequence[NewGlyph], vertical: Vertical) -> None:
    """Add `glyphs` to a copy of the font's tables. Each takes its character from any old glyph."""
    entries = [
        Entry(glyph_names.name_for(glyph.char), glyph.outline, glyph.advance, vertical)
        for glyph in glyphs
    ]
    _append(tables, entries, [] if font.quadratic else _model_glyphs(font))
    old = font.reader.mapped
    new = {glyph.char: index for index, glyph in enumerate(glyphs, font.glyph_count)}
    cmap.write(tables, old, new)
    ranges.claim(tables, new, old.keys() | new.keys())
    redrawn = {old[char]: index for char, index in new.items() if char in old}
    if redrawn and "GSUB" in tables:
        from zaozi.fonts.vertical_forms import inherit_vertical_forms

        inherit_vertical_forms(tables, redrawn, font.measurer)


def converted(font: Font, vertical: Vertical) -> Font:
    """The font with its outlines in the other format, unhinted, and every glyph in its place."""
    kept = {tag: data for tag, data in font.tables.items() if tag not in policy.OUTLINE_TABLES}
    names = sfnt.parsed(sfnt.compiled(font.tables)).getGlyphOrder()
    entries = _entries(font, names)
    return font.with_tables(refilled(kept, entries, vertical, quadratic=not font.quadratic))


def emptied(font: Font, vertical: Vertical, *, quadratic: bool) -> Font:
    """A font with the same em, line metrics and names, and no glyph but .notdef."""
    kept = {tag: data for tag, data in font.tables.items() if tag in policy.FONT_WIDE_TABLES}
    if not metrics.has_vertical(font.tables):
        kept.pop("vhea", None)
    ranges.clear(kept)
    cmap.write(kept, {}, {})
    notdef = _entries(font, [".notdef"])
    return font.with_tables(refilled(kept, notdef, vertical, quadratic=quadratic))


def refilled(
    tables: Mapping[str, bytes], entries: Sequence[Entry], vertical: Vertical, *, quadratic: bool
) -> sfnt.Tables:
    """`tables`, which have no outlines, with `entries` as the only glyphs."""
    tables = dict(tables)
    (glyf if quadratic else cff).start(tables)
    metrics.start(tables, vertical.origin)
    glyph_names.start(tables)
    _append(tables, entries, [])
    return tables


def _model_glyphs(font: Font) -> list[int]:
    hanzi = sorted(filter(is_hanzi, font.characters))
    return [font.reader.mapped[char] for char in hanzi[:: 1 + len(hanzi) // _MODELS]]


def _entries(font: Font, names: Sequence[str]) -> list[Entry]:
    """The font's first glyphs, one for each of `names`."""
    indices = range(len(names))
    advances = metrics.read(font.tables, "hhea")[0].tolist()
    heights, origins = (values.tolist() for values in metrics.vertical_metrics(font, indices))
    outlines = map(font.reader.outline_at, indices)
    return [
        Entry(
            names[index],
            outline.reversed() if font.quadratic else outline,
            advances[index],
            Vertical(heights[index], origins[index]),
        )
        for index, outline in enumerate(outlines)
    ]


def _append(tables: sfnt.Tables, entries: Sequence[Entry], models: Sequence[int]) -> None:
    quadratic = "glyf" in tables
    if quadratic:
        em = sfnt.get_field(tables, "head", "unitsPerEm")
        curved = (with_curves(entry.outline, quadratic=True, units_per_em=em) for entry in entries)
        outlines = [glyf.as_stored(outline) for outline in curved]
    else:
        outlines = [charstring.as_stored(entry.outline) for entry in entries]
    names, advances = [entry.name for entry in entries], [entry.advance for entry in entries]
    boxes = np.array(
        [outline.box if outline else np.zeros(4) for outline in outlines], int
    ).reshape(-1, 4)
    heights, origins = np.array([entry.vertical for entry in entries], int).reshape(-1, 2).T
    metrics.append(tables, boxes, np.array(advances, int), heights, origins)
    if quadratic:
        glyf.append(tables, outlines)
    else:
        cff.append(tables, outlines, advances, names, models)
    glyph_names.append(tables, names)
    # Last, as every step above takes this for the number of old glyphs.
    sfnt.set_fields(tables, "maxp", numGlyphs=sfnt.glyph_count(tables) + len(entries))

"""Keeping a redrawn character's form for vertical text.

Layout rules name glyphs, so a new glyph has none. That is right for kerning and variants, which
were made for the old shape, and for rules that lead to another empty glyph. But without its
vertical form a bracket would lie the wrong way, so that one rule is carried over.
"""

from __future__ import annotations

from collections.abc import Mapping

import uharfbuzz as hb
from fontTools.ttLib import TTFont, newTable

from zaozi.fonts import sfnt

_FEATURES = {"vert", "vrt2"}
_SINGLE_SUBSTITUTION = 1


def inherit_vertical_forms(
    tables: sfnt.Tables, redrawn: Mapping[int, int], measurer: hb.Font
) -> None:
    """Give the new glyph of each (old, new) in `redrawn` the old one's vertical form, if inked."""
    font = TTFont(lazy=True)
    font.setGlyphOrder([str(index) for index in range(sfnt.glyph_count(tables))])
    substitutions = newTable("GSUB")
    substitutions.decompile(tables["GSUB"], font)
    features = substitutions.table.FeatureList
    lookups = {
        index
        for record in (features.FeatureRecord if features else [])
        if record.FeatureTag in _FEATURES
        for index in record.Feature.LookupListIndex
    }
    changed = False
    for index in lookups:
        for subtable in substitutions.table.LookupList.Lookup[index].SubTable:
            rules = getattr(subtable, "ExtSubTable", subtable)
            if rules.LookupType != _SINGLE_SUBSTITUTION:
                continue
            for old, form in list(rules.mapping.items()):
                if int(old) in redrawn and any(measurer.get_glyph_extents(int(form)) or ()):
                    rules.mapping[str(redrawn[int(old)])] = form
                    changed = True
    if changed:
        tables["GSUB"] = substitutions.compile(font)

"""Cutting a font down to some characters, with its hinting, layout features and names."""

from __future__ import annotations

from collections.abc import Collection

from fontTools import subset

from zaozi.fonts import policy, sfnt
from zaozi.fonts.font import Font


def subsetted(font: Font, chars: Collection[str]) -> Font:
    """The font with only `chars`, and the glyphs that layout rules and composites make of them."""
    options = subset.Options(
        layout_features=["*"],
        legacy_kern=True,
        name_IDs=["*"],
        name_languages=["*"],
        name_legacy=True,
        glyph_names=True,
        notdef_outline=True,
        drop_tables=[],
        prune_codepage_ranges=False,
    )
    tables = policy.surviving(font.tables)
    # These name no glyph, and fontTools is stricter about them than renderers are.
    hinting = {tag: tables.pop(tag) for tag in policy.HINTING if tag in tables}
    source = sfnt.parsed(sfnt.compiled(tables))
    # A variation sequence survives only if its selector is asked for.
    selectors = [
        selector
        for subtable in source["cmap"].tables
        if subtable.format == 14
        for selector in subtable.uvsDict
    ]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[*map(ord, font.characters.intersection(chars)), *selectors])
    subsetter.subset(source)
    return font.with_tables(sfnt.tables_of(sfnt.saved(source)) | hinting)

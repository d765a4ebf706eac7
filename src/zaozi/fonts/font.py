"""An open font: one static face, whatever kind of file it came from."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import uharfbuzz as hb

from zaozi.fonts import name_table, sfnt
from zaozi.fonts.ink import drawn_characters
from zaozi.fonts.licence import Licence, read_licence
from zaozi.fonts.reader import GlyphReader


@dataclass(frozen=True, eq=False)
class Font:
    """A font to learn from and add to. `open_font` and `new_font` make one; nothing changes it."""

    path: Path | None
    """None for a font that exists only in memory."""
    format: str
    """In words, such as "TrueType in WOFF2"."""
    tables: Mapping[str, bytes] = field(repr=False)
    reader: GlyphReader = field(repr=False)
    notes: tuple[str, ...] = ()
    """What the user should know, a sentence each: the face or instance taken."""
    keeps_name: bool = False
    """Whether writing leaves the family name alone, as no original is installed to clash with."""
    from_ufo: bool = False

    @cached_property
    def family(self) -> str:
        """The family name, in English where there is one."""
        named = name_table.family_of(name_table.read(self.tables))
        return named or (self.path.stem if self.path else "Untitled")

    @property
    def units_per_em(self) -> int:
        """The size of the em, in the units of the outlines."""
        return sfnt.get_field(self.tables, "head", "unitsPerEm")

    @property
    def glyph_count(self) -> int:
        """How many glyphs there are, mapped or not."""
        return sfnt.glyph_count(self.tables)

    @property
    def quadratic(self) -> bool:
        """Whether the outlines are TrueType's."""
        return "glyf" in self.tables

    @cached_property
    def licence(self) -> Licence:
        """What the font says of its own terms."""
        return read_licence(self.tables)

    @cached_property
    def characters(self) -> frozenset[str]:
        """The characters that the font really has: not those it maps to nothing, or to a box."""
        return drawn_characters(self.reader, self.measurer)

    @cached_property
    def measurer(self) -> hb.Font:
        """HarfBuzz's view of the glyphs, which measures one many times faster than loading it."""
        tags = {"head", "maxp", "hhea", "hmtx", "loca", "glyf", "CFF "} & self.tables.keys()
        return hb.Font(hb.Face(sfnt.compiled({tag: self.tables[tag] for tag in tags})))

    def with_tables(self, tables: Mapping[str, bytes]) -> Font:
        """The same font, holding other tables."""
        return replace(self, tables=tables, reader=GlyphReader(sfnt.compiled(tables)))

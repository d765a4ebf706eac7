"""What becomes of each table when glyphs are added, so that none is damaged by being forgotten."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum, auto

from zaozi.fonts import sfnt


class Policy(Enum):
    """What is done with a table."""

    EXTEND = auto()
    """It gains entries for the new glyphs, or for the new name."""
    KEEP = auto()
    """It says nothing of glyphs, or names only those it concerns. Its bytes are copied."""
    DISCARD = auto()
    """It is a cache, a signature or a copy of the old name, and nobody misses it."""
    DROP = auto()
    """It needs an entry for every glyph, or is unknown and so may. The user is told."""
    REFUSE = auto()
    """It needs an entry for every glyph, and the user's glyphs are not whole without it."""


HINTING = ("cvt ", "fpgm", "prep", "gasp", "VDMX")
APPLE_LAYOUT = ("mort", "morx", "kerx", "ankr", "bsln", "just", "lcar", "opbd", "prop")
_TAGS = {
    Policy.EXTEND: "head maxp glyf loca CFF hhea hmtx vhea vmtx VORG cmap post OS/2 name",
    Policy.KEEP: (
        "GDEF GSUB GPOS BASE JSTF MATH kern "  # layout
        f"{' '.join(APPLE_LAYOUT)} feat ltag trak "
        f"{' '.join(HINTING)} "
        "EBDT EBLC EBSC CBDT CBLC bdat bloc COLR CPAL SVG "  # bitmaps and colour
        "STAT meta fdsc FFTM PfEd BDF TeX"  # descriptions
    ),
    Policy.DISCARD: "DSIG hdmx LTSH PCLT",
    Policy.DROP: "Silf Sill Glat Gloc Feat Zapf TSI0 TSI1 TSI2 TSI3 TSI5",
    Policy.REFUSE: "sbix VARC",
}
_POLICIES = {tag.ljust(4): policy for policy, tags in _TAGS.items() for tag in tags.split()}

OUTLINE_TABLES = frozenset({"glyf", "loca", "CFF ", "VORG", *HINTING})
"""Those that belong to one outline format, and go when the outlines are stored anew."""
FONT_WIDE_TABLES = frozenset({"head", "hhea", "vhea", "OS/2", "post", "name"})
"""Those that a fallback font takes from the font it goes with."""


def tags_with(policy: Policy, tables: Mapping[str, bytes]) -> list[str]:
    """The font's tables that have `policy`."""
    return sorted(tag for tag in tables if _POLICIES.get(tag, Policy.DROP) is policy)


def surviving(tables: Mapping[str, bytes]) -> sfnt.Tables:
    """The tables that a completed font still has."""
    tags = tags_with(Policy.EXTEND, tables) + tags_with(Policy.KEEP, tables)
    return {tag: tables[tag] for tag in tags}

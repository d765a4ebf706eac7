"""A new font, for glyphs that come from no font file."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import median_low

from fontTools.fontBuilder import FontBuilder

from zaozi.errors import ZaoziError
from zaozi.fonts import cmap, name_table, naming, sfnt
from zaozi.fonts.extending import Entry, NewGlyph, Vertical, extend, refilled
from zaozi.fonts.font import Font
from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.charsets import is_hanzi

UNITS_PER_EM = 1000
_TOP, _BOTTOM = 880, -120
"""Of a hanzi's square."""
_LINE_TOP, _LINE_BOTTOM = 1160, -288
"""Noto CJK's, which leave room for the accents and descenders of Latin letters added later."""
_SPACE = 250
_REGULAR = 0x40
_NOTDEF = Outline.join(
    [
        Outline.polygon([(100, _BOTTOM), (900, _BOTTOM), (900, _TOP), (100, _TOP)]),
        # Two triangles leave a slash across the box, so that nobody takes it for 口.
        Outline.polygon([(150, -30), (150, 830), (820, 830)]),
        Outline.polygon([(180, -70), (850, 790), (850, -70)]),
    ]
)


def new_font(glyphs: Sequence[NewGlyph], family: str, *, quadratic: bool) -> Font:
    """A font in memory of 1,000 units, with `glyphs`, .notdef and spaces. It keeps its name."""
    # The name may come from a file's, which can be of any length.
    family = name_table.shortened(family, name_table.LONGEST_FAMILY)
    naming.check_family(family)
    hanzi_advances = [glyph.advance for glyph in glyphs if is_hanzi(glyph.char)]
    spaces = {" ": _SPACE, "\u00a0": _SPACE, "\u3000": median_low(hanzi_advances or [UNITS_PER_EM])}
    by_char = {char: NewGlyph(char, Outline.join([]), width) for char, width in spaces.items()}
    by_char |= {glyph.char: glyph for glyph in glyphs}
    if len(by_char) >= sfnt.MOST_GLYPHS:
        raise ZaoziError(
            f"{len(by_char) + 1:,} glyphs are too many: a font holds {sfnt.MOST_GLYPHS:,}."
        )

    tables = _font_wide_tables(list(by_char.values()))
    name_table.set_family(tables, naming.in_each_language(family))
    cmap.write(tables, {}, {})
    sfnt.stamp(tables, new=True)
    vertical = Vertical(UNITS_PER_EM, _TOP)
    notdef = Entry(".notdef", _NOTDEF, UNITS_PER_EM, vertical)
    tables = refilled(tables, [notdef], vertical, quadratic=quadratic)
    font = Font(None, "new font", tables, GlyphReader(sfnt.compiled(tables)), keeps_name=True)
    tables = dict(tables)
    extend(tables, font, [by_char[char] for char in sorted(by_char)], vertical)
    return font.with_tables(tables)


def _font_wide_tables(glyphs: Sequence[NewGlyph]) -> sfnt.Tables:
    boxes = [glyph.outline.box for glyph in glyphs if glyph.outline]
    ascent = math.ceil(max([_LINE_TOP, *(box[3] for box in boxes)]))
    descent = math.floor(min([_LINE_BOTTOM, *(box[1] for box in boxes)]))
    builder = FontBuilder(UNITS_PER_EM)
    builder.font.recalcBBoxes = False
    builder.setupGlyphOrder([".notdef"])
    builder.setupCharacterMap({})
    builder.setupHorizontalMetrics({".notdef": (UNITS_PER_EM, 0)})
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupVerticalHeader(
        ascent=UNITS_PER_EM // 2, descent=-UNITS_PER_EM // 2, caretSlopeRise=0, caretSlopeRun=1
    )
    builder.setupNameTable({"styleName": "Regular", "version": "Version 1.000"}, mac=False)
    builder.setupOS2(
        version=4,
        achVendID="NONE",
        fsType=0,
        fsSelection=_REGULAR,
        sTypoAscender=_TOP,
        sTypoDescender=_BOTTOM,
        sTypoLineGap=0,
        usWinAscent=ascent,
        usWinDescent=-descent,
        sxHeight=540,
        sCapHeight=730,
        yStrikeoutSize=50,
        yStrikeoutPosition=325,
        ySubscriptXSize=650,
        ySubscriptYSize=600,
        ySubscriptYOffset=75,
        ySuperscriptXSize=650,
        ySuperscriptYSize=600,
        ySuperscriptYOffset=350,
    )
    builder.setupPost(keepGlyphNames=False, underlinePosition=-125, underlineThickness=50)
    return {
        tag: builder.font.getTableData(tag)
        for tag in ("head", "hhea", "vhea", "OS/2", "post", "name")
    }

"""PostScript outlines: the CFF table. Old charstrings and subroutines are copied as bytes."""

from __future__ import annotations

import io
import struct
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from statistics import mode
from typing import Any

from fontTools import cffLib
from fontTools.cffLib.specializer import specializeProgram
from fontTools.cffLib.transforms import desubroutinizeCharString
from fontTools.misc.psCharStrings import T2CharString
from fontTools.ttLib import TTFont

from zaozi.fonts import charstring, name_table, sfnt
from zaozi.fonts.glyph_names import unused_names
from zaozi.glyphs.outline import Outline

MOST_NAMED_GLYPHS = 64_500
"""Glyph names share 65,000 string IDs with the standard strings and the font's own names."""
_IDENTITY = ("Adobe", "Identity", 0)
_BOX_FIELDS = ("xMin", "yMin", "xMax", "yMax")


def is_cid_keyed(tables: Mapping[str, bytes]) -> bool:
    """Whether the glyphs are known by number and not by name."""
    return hasattr(_read(tables)[0], "ROS")


def start(tables: sfnt.Tables) -> None:
    """Make this a CFF font with no glyphs. CFF cannot say so: the table is empty until `append`."""
    tables["CFF "] = b""
    tables["maxp"] = struct.pack(">LH", 0x5000, 0)


def append(
    tables: sfnt.Tables,
    outlines: Sequence[Outline],
    advances: Sequence[int],
    names: Sequence[str],
    models: Sequence[int],
) -> None:
    """Add glyphs that have been through `charstring.as_stored`.

    The font's box and names are copied from the head and name tables, so set those first.
    models: old glyphs of the same kind. In a CID-keyed font the new ones join their font dict.
    """
    with _editing(tables) as fonts:
        top = fonts[0]
        programs = {name: top.CharStrings[name] for name in top.charset}
        if hasattr(top, "ROS"):
            selectors = top.FDSelect.gidArray
            selector = mode([selectors[index] for index in models] or selectors or [0])
            selectors += [selector] * len(outlines)
            private, names = top.FDArray[selector].Private, _unused_cids(top, len(outlines))
        else:
            private, names = top.Private, unused_names(names, top.charset)
        for name, outline, advance in zip(names, outlines, advances, strict=True):
            usual = advance == private.defaultWidthX
            width = None if usual else round(advance - private.nominalWidthX)
            programs[name] = T2CharString(bytecode=charstring.encode(outline, width))
        top.charset, top.CharStrings = list(programs), programs
        top.FontBBox = [sfnt.get_field(tables, "head", edge) for edge in _BOX_FIELDS]
        _copy_names(tables, fonts)


def split_long_operations(tables: sfnt.Tables, glyphs: Sequence[int]) -> None:
    """Rewrite `glyphs` so that no operator has more operands than CFF allows."""
    if not glyphs:
        return
    with _editing(tables) as fonts:
        for index in glyphs:
            glyph = fonts[0].CharStrings[fonts[0].charset[index]]
            desubroutinizeCharString(glyph)
            glyph.program = specializeProgram(glyph.program)


def _read(tables: Mapping[str, bytes]) -> Any:
    fonts = cffLib.CFFFontSet()
    fonts.decompile(io.BytesIO(tables["CFF "]), None, isCFF2=False)
    return fonts


@contextmanager
def _editing(tables: sfnt.Tables) -> Iterator[Any]:
    fonts = (
        _read(tables) if tables["CFF "] else _empty(sfnt.get_field(tables, "head", "unitsPerEm"))
    )
    yield fonts
    stream = io.BytesIO()
    fonts.compile(stream, TTFont(recalcBBoxes=False), isCFF2=False)
    tables["CFF "] = stream.getvalue()


def _empty(units_per_em: int) -> Any:
    """A CID-keyed font, as that kind has room for every glyph that a font may have."""
    fonts, top, font_dict = cffLib.CFFFontSet(), cffLib.TopDict(), cffLib.FontDict()
    fonts.major, fonts.minor, fonts.fontNames = 1, 0, ["Untitled"]
    fonts.GlobalSubrs, fonts.topDictIndex = cffLib.GlobalSubrsIndex(), cffLib.TopDictIndex()
    fonts.topDictIndex.append(top)
    top.ROS, top.charset, top.CharStrings = _IDENTITY, [], {}
    top.FontMatrix = [1 / units_per_em, 0, 0, 1 / units_per_em, 0, 0]
    top.FDArray, top.FDSelect = cffLib.FDArrayIndex(), cffLib.FDSelect()
    top.FDArray.append(font_dict)
    font_dict.FontName, font_dict.Private = "Untitled", cffLib.PrivateDict()
    font_dict.Private.defaultWidthX = units_per_em
    return fonts


def _copy_names(tables: Mapping[str, bytes], fonts: Any) -> None:
    """Name the CFF font as the name table does, and drop the IDs that caches know it by."""
    names, top = name_table.read(tables), fonts[0]
    family, style = name_table.family_of(names), name_table.style_of(names)
    postscript = name_table.postscript_name(family, style)
    old, fonts.fontNames = fonts.fontNames[0], [postscript]
    full = name_table.full_name(family, style)
    top.FamilyName = family if family.isascii() else postscript.split("-")[0]
    top.FullName = full if full.isascii() else postscript
    top.UniqueID = top.XUID = top.UIDBase = None
    for number, font_dict in enumerate(getattr(top, "FDArray", [])):
        own = getattr(font_dict, "FontName", "")
        font_dict.FontName = postscript + (own[len(old) :] if own.startswith(old) else f"-{number}")


def _unused_cids(top: Any, count: int) -> list[str]:
    """Claim CIDs above those in use and, when those run out, between them."""
    used = {0 if name == ".notdef" else int(name[3:]) for name in top.charset}
    highest = max(used, default=-1)
    gaps = (cid for cid in range(highest) if cid not in used)
    cids = list(islice(chain(range(highest + 1, 0xFFFF), gaps), count))
    top.CIDCount = max([highest, *cids]) + 1
    # In a collection such as Adobe-Japan1 these CIDs would stand for other characters.
    top.ROS = _IDENTITY
    return [f"cid{cid:05}" if cid else ".notdef" for cid in cids]

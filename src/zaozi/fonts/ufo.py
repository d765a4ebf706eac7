"""UFO sources: compiling one, adding glyphs to one, and making one from a binary font."""

from __future__ import annotations

import io
import logging
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ufoLib2
from fontTools.pens.pointPen import ReverseContourPointPen
from fontTools.ufoLib import UFOReader

from zaozi.errors import ZaoziError, cause_of
from zaozi.fonts import glyph_names, metrics, name_table, sfnt
from zaozi.fonts.extending import NewGlyph, Vertical
from zaozi.fonts.font import Font
from zaozi.fonts.name_table import NameId

logging.getLogger("ufo2ft").addHandler(logging.NullHandler())

_FAMILY_INFO = (
    "styleMapFamilyName",
    "postscriptFontName",
    "postscriptFullName",
    "postscriptUniqueID",
    "openTypeNameUniqueID",
    "openTypeNamePreferredFamilyName",
    "openTypeNameCompatibleFullName",
    "openTypeNameWWSFamilyName",
    "macintoshFONDName",
)
"""What repeats the family name. Compilers derive each from it when it is not set."""
_NAME_INFO = {
    "copyright": 0,
    "trademark": 7,
    "openTypeNameManufacturer": 8,
    "openTypeNameDesigner": 9,
    "openTypeNameManufacturerURL": 11,
    "openTypeNameDesignerURL": 12,
    "openTypeNameLicense": 13,
    "openTypeNameLicenseURL": 14,
}
_TABLE_INFO = {
    "head": {"unitsPerEm": "unitsPerEm"},
    "post": {
        "italicAngle": "italicAngle",
        "postscriptUnderlinePosition": "underlinePosition",
        "postscriptUnderlineThickness": "underlineThickness",
    },
    "hhea": {
        "openTypeHheaAscender": "ascent",
        "openTypeHheaDescender": "descent",
        "openTypeHheaLineGap": "lineGap",
    },
    "vhea": {
        "openTypeVheaVertTypoAscender": "ascent",
        "openTypeVheaVertTypoDescender": "descent",
        "openTypeVheaVertTypoLineGap": "lineGap",
    },
    "OS/2": {
        "ascender": "sTypoAscender",
        "descender": "sTypoDescender",
        "openTypeOS2TypoAscender": "sTypoAscender",
        "openTypeOS2TypoDescender": "sTypoDescender",
        "openTypeOS2TypoLineGap": "sTypoLineGap",
        "openTypeOS2WinAscent": "usWinAscent",
        "openTypeOS2WinDescent": "usWinDescent",
        "openTypeOS2WeightClass": "usWeightClass",
    },
}
_LAYOUT_TABLES = ("GDEF", "GSUB", "GPOS", "BASE", "kern")
_TTX_FOLDER = "com.github.fonttools.ttx"
"""ufo2ft merges the tables in this data folder into the font that it compiles."""


def is_ufo(path: Path) -> bool:
    """Whether `path` is the folder of a UFO."""
    return (path / "metainfo.plist").is_file()


def compile_ufo(path: Path, *, quadratic: bool | None = None) -> sfnt.Tables:
    """The UFO as a binary font, overlaps kept; by default with the kind of curve that it has."""
    import ufo2ft

    class AnyNameCompiler(ufo2ft.outlineCompiler.OutlineOTFCompiler):  # type: ignore[misc]
        """ufo2ft puts the family name in the CFF table, which cannot hold a Chinese one."""

        def setupTable_CFF(self) -> None:  # noqa: N802
            super().setupTable_CFF()
            fonts = self.otf["CFF "].cff
            fonts[0].FamilyName = fonts[0].FullName = fonts.fontNames[0]

    try:
        source = ufoLib2.Font.open(path)
        if quadratic is None:
            points = (point for glyph in source for contour in glyph for point in contour)
            quadratic = any(point.type == "qcurve" for point in points)
        if quadratic:
            binary = ufo2ft.compileTTF(source)
        else:
            binary = ufo2ft.compileOTF(
                source,
                optimizeCFF=ufo2ft.CFFOptimization.SPECIALIZE,
                outlineCompilerClass=AnyNameCompiler,
            )
        tables = sfnt.tables_of(sfnt.saved(binary))
    except Exception as error:
        # Glyph files, property lists and feature code each fail with errors of their own.
        cause = cause_of(error)
        raise ZaoziError(f"Cannot compile the UFO {path}: {cause}.") from error
    sfnt.stamp(tables, new=True)
    return tables


def save_extended(
    source: Path, folder: Path, glyphs: Sequence[NewGlyph], vertical: Vertical, finished: Font
) -> None:
    """Copy the UFO `source` to `folder`, and add `glyphs` and the names of `finished`.

    The files of the old glyphs are not rewritten, unless they give up a character.
    """
    with UFOReader(source) as reader:
        owners, (version, _) = reader.getCharacterMapping(), reader.formatVersionTuple
    if version < 3:
        # ufoLib2 writes only UFO 3, and cannot upgrade in place.
        ufoLib2.Font.open(source).save(folder)
    else:
        # Not copytree, which would make the copy read-only if the source is.
        for file in filter(Path.is_file, source.rglob("*")):
            copy = folder / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    ufo = ufoLib2.Font.open(folder)
    names = glyph_names.unused_names((glyph_names.name_for(g.char) for g in glyphs), ufo.keys())
    order = list(ufo.glyphOrder)
    for name, new in zip(names, glyphs, strict=True):
        code, glyph = ord(new.char), None
        for owner in map(ufo.__getitem__, owners.get(code, [])):
            # Designers leave an empty glyph as a slot for what is still to be drawn.
            if owner.unicodes == [code] and not (owner.contours or owner.components):
                glyph = owner
            owner.unicodes.remove(code)
        if glyph is None:
            glyph = ufo.newGlyph(name)
            order.append(name)
        glyph.unicodes, glyph.width = [code], new.advance
        if metrics.has_vertical(finished.tables):
            glyph.height, glyph.verticalOrigin = vertical
        whole_units = new.outline.moved_to(new.outline.points.round().astype(int))
        whole_units.draw_points(glyph.getPointPen())
    if ufo.glyphOrder:
        ufo.glyphOrder = order
    _copy_identity(sfnt.parsed(sfnt.compiled(finished.tables)), ufo.info)
    ufo.save()


def save_exported(font: Font, folder: Path) -> None:
    """Make a UFO at `folder` of a binary font's glyphs, metrics, names and layout tables."""
    binary, ufo = sfnt.parsed(sfnt.compiled(font.tables)), ufoLib2.Font()
    ufo.glyphOrder = names = binary.getGlyphOrder()
    shapes = binary.getGlyphSet()
    heights, origins = metrics.vertical_metrics(font, range(len(names)))
    for name, height, origin in zip(names, heights.tolist(), origins.tolist(), strict=True):
        glyph = ufo.newGlyph(name)
        glyph.width = shapes[name].width
        if metrics.has_vertical(font.tables):
            glyph.height, glyph.verticalOrigin = height, origin
        pen = glyph.getPointPen()
        # A UFO's outer contours run anticlockwise, whatever their curves.
        shapes[name].drawPoints(ReverseContourPointPen(pen) if font.quadratic else pen)
    for char, index in sorted(font.reader.mapped.items()):
        ufo[names[index]].unicodes.append(ord(char))
    _copy_sequences(binary, ufo)
    _copy_info(binary, ufo.info)
    _copy_identity(binary, ufo.info)
    for tag in filter(binary.has_key, _LAYOUT_TABLES):
        text = io.BytesIO()
        binary.saveXML(text, tables=[tag], writeVersion=False)
        ufo.data[f"{_TTX_FOLDER}/{tag}.ttx"] = text.getvalue()
    ufo.save(folder)


def _copy_sequences(binary: Any, ufo: ufoLib2.Font) -> None:
    if subtable := binary["cmap"].getcmap(0, 5):
        usual = binary.getBestCmap()
        ufo.lib["public.unicodeVariationSequences"] = {
            f"{selector:04X}": {
                f"{base:04X}": name or usual[base] for base, name in pairs if base in usual
            }
            for selector, pairs in subtable.uvsDict.items()
        }


def _copy_info(binary: Any, info: Any) -> None:
    names = binary["name"]
    info.styleName = name_table.style_of(names)
    info.versionMajor, info.versionMinor = divmod(round(1000 * binary["head"].fontRevision), 1000)
    for attribute, key in _NAME_INFO.items():
        setattr(info, attribute, names.getDebugName(key))
    for tag in filter(binary.has_key, _TABLE_INFO):
        for attribute, field in _TABLE_INFO[tag].items():
            setattr(info, attribute, getattr(binary[tag], field))
    if "OS/2" in binary:
        info.openTypeOS2Type = _bits(binary["OS/2"].fsType & 0x30E)


def _copy_identity(binary: Any, info: Any) -> None:
    """What completing changes in a font's description: names, credits and claims of coverage."""
    names = binary["name"]
    info.familyName = name_table.family_of(names)
    info.openTypeNameDescription = names.getDebugName(NameId.DESCRIPTION)
    for attribute in _FAMILY_INFO:
        setattr(info, attribute, None)
    # A compiler would derive no name, or a shared one, from a family name in Chinese.
    info.postscriptFontName = names.getDebugName(NameId.POSTSCRIPT)
    kept = [r for r in info.openTypeNameRecords or [] if r.nameID not in name_table.FAMILY_RECORDS]
    translated = [
        {
            "nameID": record.nameID,
            "platformID": record.platformID,
            "encodingID": record.platEncID,
            "languageID": record.langID,
            "string": record.toUnicode(),
        }
        for record in names.names
        if record.nameID in name_table.FAMILY_RECORDS
        and record.langID not in (0, name_table.ENGLISH)
    ]
    info.openTypeNameRecords = kept + translated or None
    if "OS/2" in binary:
        info.openTypeOS2UnicodeRanges = sorted(binary["OS/2"].getUnicodeRanges())
        info.openTypeOS2CodePageRanges = sorted(binary["OS/2"].getCodePageRanges())


def _bits(flags: int) -> list[int]:
    return [bit for bit in range(flags.bit_length()) if flags >> bit & 1]

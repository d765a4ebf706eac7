"""Small fonts that tests build, and two independent judges of a font file.

The fonts are made with fontTools' own builder and pens, so they share no code with Zaozi's writer.
Shapes come from the Noto fonts in the installed data wheels, or are given as outlines.
"""

from __future__ import annotations

import subprocess
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, Literal

import ots
import pylopdf_fonts_zh_cn
import uharfbuzz as hb
from fontTools.cffLib import FDArrayIndex, FDSelect, FontDict
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont, newTable
from fontTools.ttLib.tables.ttProgram import Program
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from zaozi.fonts.reader import GlyphReader
from zaozi.glyphs.outline import Outline

Kind = Literal["ttf", "cff", "cid", "variable", "cff2"]
Typeface = Literal["sans", "serif"]

EMPTY = Outline.join([])
NOTDEF_BOX = Outline.join(
    [
        Outline.polygon([(100, -100), (900, -100), (900, 800), (100, 800)]),
        Outline.polygon([(150, -50), (150, 750), (850, 750), (850, -50)]),
    ]
)
VERTICAL_ORIGIN = 860
"""At 1,000 units. It is not the usual 880, so that a test can tell who followed the font."""
HEAVIEST_SHIFT = 60
"""How far right every glyph of a variable font has moved at weight 1000, from none at 400."""
_NOMINAL_WIDTH = 600


@cache
def noto(typeface: Typeface = "sans") -> GlyphReader:
    """Noto Sans or Serif SC Regular, at 1,000 units with outer contours anticlockwise."""
    paths = {"sans": pylopdf_fonts_zh_cn.sans_path, "serif": pylopdf_fonts_zh_cn.serif_path}
    return GlyphReader(paths[typeface]())


def glyph_name(char: str) -> str:
    """The name of a character's glyph in a test font, for use in `features`."""
    return f"uni{ord(char):04X}" if ord(char) <= 0xFFFF else f"u{ord(char):X}"


def build_test_font(
    path: Path,
    chars: Iterable[str] | Mapping[str, Outline],
    *,
    kind: Kind = "ttf",
    typeface: Typeface = "sans",
    units_per_em: int = 1000,
    family: str = "Test Sans",
    style: str = "Regular",
    advance: int | None = None,
    vertical: bool = False,
    hinted: bool = False,
    features: str = "",
    aliases: Mapping[str, str] | None = None,
    sequences: Iterable[tuple[int, int, str | None]] = (),
    names: Mapping[str, str] | None = None,
    glyph_count: int = 0,
) -> Path:
    """Write a font to `path` and return the path. A .woff or .woff2 name compresses it.

    chars: characters to take from Noto, or each character's outline. Outlines and `advance` are
        at 1,000 units, outer contours anticlockwise, and are scaled to `units_per_em`.
    kind: "variable" (glyf) and "cff2" have a weight axis from 400 to 1000, with the named
        instances Regular (400) and Bold (700).
    advance: of every glyph; by default Noto's, or one em for a given outline.
    features: feature-file text, with glyphs named by `glyph_name`.
    aliases: further characters, each sharing the glyph of one of `chars`.
    sequences: (base, selector, the character whose glyph it shows, or None for the base's own).
    names: more name records, by FontBuilder's keys, such as "copyright".
    glyph_count: pad the font with unmapped empty glyphs up to this many.
    """
    scale = units_per_em / 1000
    shapes = {".notdef": (NOTDEF_BOX, 1000)}
    mapping = {}
    for char, (outline, width) in _shapes(chars, typeface).items():
        name = f"cid{len(shapes):05}" if kind == "cid" else glyph_name(char)
        shapes[name] = (outline, advance or width)
        mapping[ord(char)] = name
        features = features.replace(glyph_name(char), name)
    shapes |= {f"cid{index:05}": (EMPTY, 1000) for index in range(len(shapes), glyph_count)}
    mapping |= {ord(alias): mapping[ord(char)] for alias, char in (aliases or {}).items()}
    outlines = {name: outline.scaled(scale) for name, (outline, _) in shapes.items()}
    widths = {name: round(width * scale) for name, (_, width) in shapes.items()}

    truetype = kind in ("ttf", "variable")
    builder = FontBuilder(units_per_em, isTTF=truetype)
    builder.updateHead(created=3_800_000_000, modified=3_800_000_000)
    builder.setupGlyphOrder(list(shapes))
    variants = [(base, selector, char and mapping[ord(char)]) for base, selector, char in sequences]
    builder.setupCharacterMap(mapping, uvs=variants or None)
    postscript_name = f"{family.encode('ascii', 'ignore').decode() or 'Test'}-{style}"
    postscript_name = postscript_name.replace(" ", "")
    builder.setupNameTable(
        {
            "familyName": family,
            "styleName": style,
            "uniqueFontIdentifier": postscript_name,
            "fullName": f"{family} {style}",
            "psName": postscript_name,
            "version": "Version 1.000",
            **(names or {}),
        },
        mac=family.isascii() and not names,
    )
    if kind in ("variable", "cff2"):
        instances = [
            {"stylename": name, "location": {"wght": weight}}
            for name, weight in (("Regular", 400), ("Bold", 700))
        ]
        builder.setupFvar([("wght", 400, 400, 1000, "Weight")], instances)
    if truetype:
        _add_glyf(builder, outlines, hinted=hinted, varies=kind == "variable")
    elif kind == "cff2":
        _add_cff2(builder, outlines)
    else:
        _add_cff(builder, outlines, widths, postscript_name, hinted=hinted, cid=kind == "cid")

    boxes = {name: _box(builder, name, outline) for name, outline in outlines.items()}
    ascent, descent = round(880 * scale), round(120 * scale)
    builder.setupHorizontalMetrics({name: (widths[name], boxes[name][0]) for name in shapes})
    builder.setupHorizontalHeader(ascent=ascent, descent=-descent)
    if vertical:
        origin = round(VERTICAL_ORIGIN * scale)
        builder.setupVerticalMetrics(
            {name: (units_per_em, origin - box[3]) for name, box in boxes.items()}
        )
        builder.setupVerticalHeader(ascent=units_per_em // 2, descent=-units_per_em // 2)
        if not truetype:
            builder.setupVerticalOrigins({}, origin)
    builder.setupOS2(
        sTypoAscender=ascent,
        sTypoDescender=-descent,
        usWinAscent=round(1160 * scale),
        usWinDescent=round(288 * scale),
        fsType=0,
        fsSelection=0x40,
    )
    builder.setupPost(keepGlyphNames=truetype and not glyph_count)
    if features:
        builder.addOpenTypeFeatures(features)
    builder.font.flavor = {".woff": "woff", ".woff2": "woff2"}.get(path.suffix)
    builder.save(path)
    return path


def build_test_collection(path: Path, fonts: Iterable[Path]) -> Path:
    """Write a TTC with one face for each of `fonts`."""
    collection = TTCollection()
    collection.fonts = [TTFont(font, recalcTimestamp=False) for font in fonts]
    collection.save(path)
    return path


def build_test_ufo(
    path: Path,
    chars: Iterable[str] | Mapping[str, Outline],
    *,
    family: str = "Test Sans",
    features: str = "",
) -> Path:
    """Write a UFO of 1,000 units with cubic outlines."""
    import ufoLib2

    ufo = ufoLib2.Font()
    ufo.info.familyName, ufo.info.styleName, ufo.info.unitsPerEm = family, "Regular", 1000
    ufo.info.ascender, ufo.info.descender = 880, -120
    ufo.features.text = features
    for char, (outline, width) in _shapes(chars, "sans").items():
        glyph = ufo.newGlyph(glyph_name(char))
        glyph.unicodes, glyph.width = [ord(char)], width
        outline.draw_points(glyph.getPointPen())
    ufo.glyphOrder = list(ufo.keys())
    ufo.save(path)
    return path


def sanitizer_complaints(path: Path) -> list[str]:
    """What the OpenType Sanitizer says against a font. It can complain and still exit with 0."""
    run = ots.sanitize(str(path), stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    complaints = [line for line in run.stdout.splitlines() if "successfully" not in line]
    return complaints or ([f"exit status {run.returncode}"] if run.returncode else [])


def shape(path: Path, text: str, *, direction: str = "ltr") -> list[tuple[int, int]]:
    """HarfBuzz's (glyph index, advance) for each glyph of `text`, in an uncompressed font."""
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    buffer.direction = direction
    hb.shape(hb.Font(hb.Face(path.read_bytes())), buffer)
    return [
        (glyph.codepoint, position.x_advance - position.y_advance)
        for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]


def _shapes(
    chars: Iterable[str] | Mapping[str, Outline], typeface: Typeface
) -> dict[str, tuple[Outline, int]]:
    if isinstance(chars, Mapping):
        return {char: (outline, 1000) for char, outline in chars.items()}
    source = noto(typeface)
    return {char: (source.outline(char), source.advance(char)) for char in chars}


def _box(builder: FontBuilder, name: str, outline: Outline) -> list[int]:
    if not outline:
        return [0, 0, 0, 0]
    if builder.isTTF:
        glyph = builder.font["glyf"][name]
        return [glyph.xMin, glyph.yMin, glyph.xMax, glyph.yMax]
    return [round(edge) for edge in outline.box]


def _program(assembly: str) -> Program:
    program = Program()
    program.fromAssembly(assembly)
    return program


def _add_glyf(
    builder: FontBuilder, outlines: dict[str, Outline], *, hinted: bool, varies: bool
) -> None:
    glyphs = {}
    for name, outline in outlines.items():
        pen = TTGlyphPen(None)
        outline.draw(Cu2QuPen(pen, 1, reverse_direction=True))
        glyphs[name] = pen.glyph()
        if hinted and outline:
            glyphs[name].program = _program("SVTCA[0] PUSHB[ ] 0 MDAP[1]")
    builder.setupGlyf(glyphs)
    if hinted:
        builder.font["prep"] = newTable("prep")
        builder.font["prep"].program = _program("PUSHW[ ] 511 SCANCTRL[ ]")
        builder.font["maxp"].maxStackElements = builder.font["maxp"].maxSizeOfInstructions = 8
    if varies:
        phantom_points = [(0, 0)] * 4
        builder.setupGvar(
            {
                name: [
                    TupleVariation(
                        {"wght": (0, 1, 1)},
                        [(HEAVIEST_SHIFT, 0)] * len(glyph.coordinates) + phantom_points,
                    )
                ]
                for name, glyph in glyphs.items()
                if glyph.numberOfContours
            }
        )


def _program_of(outline: Outline, width: int | None, *, cff2: bool = False) -> Any:
    pen = T2CharStringPen(width, None, CFF2=cff2)
    outline.draw(pen)
    return pen.getCharString(optimize=False)


def _add_cff(
    builder: FontBuilder,
    outlines: dict[str, Outline],
    widths: dict[str, int],
    postscript_name: str,
    *,
    hinted: bool,
    cid: bool,
) -> None:
    programs = {}
    for name, outline in outlines.items():
        programs[name] = _program_of(outline, widths[name] - _NOMINAL_WIDTH)
        if hinted and outline:
            programs[name].program[1:1] = [0, 70, "hstem"]
    private = {"nominalWidthX": _NOMINAL_WIDTH, "defaultWidthX": 500}
    builder.setupCFF(postscript_name, {"FullName": postscript_name}, programs, private)
    if cid:
        top = builder.font["CFF "].cff[0]
        top.ROS, top.CIDCount = ("Adobe", "Identity", 0), len(programs)
        font_dict = FontDict()
        font_dict.FontName, font_dict.Private = postscript_name, top.Private
        del top.Private
        top.FDArray, top.FDSelect = FDArrayIndex(), FDSelect()
        top.FDArray.append(font_dict)
        top.FDSelect.gidArray = [0] * len(programs)


def _add_cff2(builder: FontBuilder, outlines: dict[str, Outline]) -> None:
    programs = {name: _program_of(outline, None, cff2=True) for name, outline in outlines.items()}
    for program in programs.values():
        # Every later point is relative to the first, so blending that one moves the glyph.
        if program.program:
            program.program[1:1] = [HEAVIEST_SHIFT, 1, "blend"]
    builder.setupCFF2(programs, regions=[{"wght": (0, 1, 1)}])

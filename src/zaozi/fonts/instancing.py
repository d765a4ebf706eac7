"""One static instance of a variable font, made by HarfBuzz.

New glyphs have no masters to vary between, so a completed font is static.
"""

from __future__ import annotations

import io
import math
import re
from collections.abc import Mapping
from pathlib import Path

import freetype
import uharfbuzz as hb

from zaozi.errors import ZaoziError
from zaozi.fonts import cff, name_table, sfnt

Location = dict[str, float]
_VARIATION_TABLES = {"fvar", "avar", "gvar", "cvar", "HVAR", "VVAR", "MVAR", "STAT"}
_SETTING = re.compile(r"\s*(\w{1,4})\s*=\s*(-?\d+(?:\.\d*)?)\s*")


def static_instance(
    path: Path, tables: Mapping[str, bytes], wanted: str | None
) -> tuple[sfnt.Tables, tuple[str, ...]]:
    """The tables at the instance asked for, and a note of which that is. CFF2 becomes CFF."""
    face = hb.Face(sfnt.compiled(tables))
    if not face.axis_infos:
        return _pinned(face, {}), ()
    names = name_table.read(tables)
    tags = [axis.tag for axis in face.axis_infos]
    named = {
        str(names.getDebugName(instance.subfamily_name_id)): dict(
            zip(tags, instance.design_coords, strict=True)
        )
        for instance in face.named_instances
    }
    location = _choose(path, face, named, wanted)
    style = next(
        (name for name, place in named.items() if place == location),
        " ".join(f"{tag.strip()}{value:g}" for tag, value in location.items()),
    )
    static = _pinned(face, location)
    name_table.set_style(static, style)
    settings = ",".join(f"{tag}={value:g}" for tag, value in location.items())
    note = (
        f'{path.name} is a variable font. Took its instance "{style}" ({settings}); '
        "the result is a static font."
    )
    return static, (note + " Choose another with --instance." * (wanted is None),)


def _choose(path: Path, face: hb.Face, named: dict[str, Location], wanted: str | None) -> Location:
    for name, location in named.items():
        if name.casefold() == (wanted or "Regular").strip().casefold():
            return location
    axes = {axis.tag.strip(): axis for axis in face.axis_infos}
    location = {axis.tag: axis.default_value for axis in axes.values()}
    for text in wanted.split(",") if wanted else []:
        setting = _SETTING.fullmatch(text)
        tag, value = (setting[1], float(setting[2])) if setting else ("", math.nan)
        if tag not in axes or not axes[tag].min_value <= value <= axes[tag].max_value:
            ranges = [f"{tag}={a.min_value:g} to {a.max_value:g}" for tag, a in axes.items()]
            choices = ", ".join([*named, *ranges])
            raise ZaoziError(f'{path} has no instance "{wanted}". It has: {choices}.')
        location[axes[tag].tag] = value
    return location


def _pinned(face: hb.Face, location: Location) -> sfnt.Tables:
    request = hb.SubsetInput()
    request.keep_everything()
    request.flags |= (
        hb.SubsetFlags.RETAIN_GIDS
        | hb.SubsetFlags.SET_OVERLAPS_FLAG
        | hb.SubsetFlags.DOWNGRADE_CFF2
    )
    for tag, value in location.items():
        request.pin_axis_location(face, tag, value)
    tables = sfnt.tables_of(hb.subset(face, request).blob.data)
    tables = {tag: data for tag, data in tables.items() if tag not in _VARIATION_TABLES}
    if "CFF " in tables:
        # CFF2 allows 513 operands in a row and CFF 48, which HarfBuzz 15 overlooks.
        cff.split_long_operations(tables, _unloadable(tables))
    return tables


def _unloadable(tables: sfnt.Tables) -> list[int]:
    face = freetype.Face(io.BytesIO(sfnt.compiled(tables)))
    load, handle = freetype.raw.FT_Load_Glyph, face._FT_Face
    return [i for i in range(face.num_glyphs) if load(handle, i, freetype.FT_LOAD_NO_SCALE)]

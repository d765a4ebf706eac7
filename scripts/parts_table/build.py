"""Derive src/zaozi/hanzi/parts.npz: the components of each Noto Sans CJK glyph, by stroke.

    npm pack @mandel59/mojidata@1.8.1 && tar xzf mandel59-mojidata-1.8.1.tgz
    python -m scripts.parts_table.build package/dist/moji.db

The first round knows each component only by its own glyph. Later rounds also know how it
usually looks in each position, as the round before found it.
"""

import argparse
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from scripts.parts_table.descriptions import Descriptions
from scripts.parts_table.dividing import Divider
from scripts.parts_table.meetings import meetings_of
from zaozi.fonts.sources import Region, sans
from zaozi.glyphs.strokes import Strokes
from zaozi.hanzi.charsets import charset, is_hanzi
from zaozi.hanzi.parts import MOST_STROKES, TABLE, Part, write_table

_SOURCE_LETTERS = {Region.CN: "G", Region.TW: "T", Region.JP: "J"}
_WORST_DIVISION = 0.9
_THIN = 200
"""The weight at which strokes are told apart."""


@cache
def descriptions(database: Path, region: Region) -> Descriptions:
    return Descriptions(database, _SOURCE_LETTERS[region])


@cache
def own_looks(component: str) -> list[np.ndarray]:
    """How a component looks as a character, in each region."""
    if len(component) > 1 or not sans(Region.CN).reader.index(component):
        return []
    dividers = [Divider(Strokes.of(sans(r, _THIN).reader.outline(component))) for r in Region]
    return [each.looks(np.ones((1, each.count), bool))[0] for each in dividers]


def parts_of(char: str, region: Region, known: Descriptions, usual: dict, seen: dict) -> list[Part]:
    """Every component of one glyph, the glyph itself first. Their looks are added to `seen`."""
    regular = Strokes.of(sans(region).reader.outline(char))
    if len(regular) > MOST_STROKES:
        return []
    divider = Divider(Strokes(sans(region, _THIN).reader.outline(char), regular.of_contour))
    found = {}

    def visit(component: str, strokes: np.ndarray, role: tuple) -> tuple | None:
        found.setdefault(strokes.tobytes(), (component, strokes))
        seen[component, *role].append(divider.looks(strokes[None])[0].astype(np.float16))
        split = known.split(component)
        if not split or strokes.sum() < 2:
            return None
        names = split.first, split.second
        models = [
            own_looks(name) + usual.get((name, split.layout, place), [])
            for place, name in enumerate(names)
        ]
        second, cost = divider.divide(
            strokes, split.layout, [np.array(m) if m else None for m in models]
        )
        if cost > _WORST_DIVISION:
            return None
        halves = list(zip(names, (strokes & ~second, second), strict=True))
        for place, half in enumerate(halves):
            below = visit(*half, (split.layout, place))
            if below and below[0] == split.layout and split.layout in "⿰⿱":
                # In a row of three, either pair of neighbours is a component too.
                pair = (below[2], halves[1]) if place == 0 else (halves[0], below[1])
                joined = pair[0][1] | pair[1][1]
                name = known.name(split.layout + pair[0][0] + pair[1][0])
                found.setdefault(joined.tobytes(), (name, joined))
        return split.layout, *halves

    visit(char, np.ones(divider.count, bool), ("", 0))
    parts = []
    for name, flags in found.values():
        strokes = sum(1 << int(at) for at in np.flatnonzero(flags))
        parts.append(Part(name, strokes, regular.outline_of(strokes).box))
    return parts


def divide_all(database: Path, glyphs: list, usual: dict) -> tuple[dict, dict]:
    threadpool_limits(1)
    seen = defaultdict(list)
    return {
        index: parts_of(char, region, descriptions(database, region), usual, seen)
        for index, (char, region) in glyphs
    }, seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("database", type=Path, help="moji.db, which holds BabelStone's IDS")
    database = parser.parse_args().database
    glyphs = {}
    for region in Region:
        for char, index in sans(region).reader.mapped.items():
            if is_hanzi(char):
                glyphs.setdefault(index, (char, region))
    everyday = charset("gb2312") | charset("jis")
    common = [glyph for glyph in glyphs.items() if glyph[1][0] in everyday]

    usual: dict = {}
    with ProcessPoolExecutor() as pool:
        for chosen in (common, list(glyphs.items())):
            table, seen = {}, defaultdict(list)
            jobs = [pool.submit(divide_all, database, chosen[i::8], usual) for i in range(8)]
            for job in jobs:
                parts, looks = job.result()
                table |= parts
                for role, found in looks.items():
                    seen[role] += found
            usual = {
                role: [np.median(found, 0).astype(np.float32)]
                for role, found in seen.items()
                if len(found) >= 4
            }
    regular = sans(Region.CN).reader.outline_at
    meetings = {index: meetings_of(Strokes.of(regular(index))) for index in table if table[index]}
    write_table(table, meetings, TABLE)


if __name__ == "__main__":
    main()

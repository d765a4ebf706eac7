"""Ideographic Description Sequences, read into binary trees of named components."""

import re
import sqlite3
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

_TOKEN = re.compile(r"\{\d+\}|.")
_ARITY = {
    **dict.fromkeys("⿰⿱⿴⿵⿶⿷⿸⿹⿺⿻⿼⿽㇯", 2),
    "⿲": 3,
    "⿳": 3,
    **dict.fromkeys("〾⿾⿿", 1),
}
_PAIRWISE = {"⿲": "⿰", "⿳": "⿱"}
SEPARABLE = "⿰⿱⿴⿵⿶⿷⿸⿹⿺⿼⿽"
"""The layouts whose two components do not cross."""
_SAME_SHAPE = {"⺝": "月", "㇒": "丿"}


@dataclass(frozen=True)
class Split:
    """Two components, and how they are laid out."""

    layout: str
    first: str
    second: str


class Descriptions:
    """BabelStone's descriptions, as one region writes them.

    A component is named by its character or, where it has none, by its description.
    """

    def __init__(self, database: Path, region_letter: str) -> None:
        rows = defaultdict(list)
        with sqlite3.connect(database) as connection:
            for char, sources, text in connection.execute("select UCS, source, IDS from ids"):
                rows[char].append((region_letter not in sources, "G" not in sources, text))
        self._texts = {char: min(found, key=lambda row: row[:2])[2] for char, found in rows.items()}
        chars_by_text = defaultdict(list)
        for char, text in self._texts.items():
            chars_by_text[text].append(char)
        # 土 and 士 share a description, so it names neither. Rare twins do not count.
        self._names = {}
        for text, chars in chars_by_text.items():
            common = [char for char in chars if "\u4e00" <= char <= "\u9fff"] or chars
            if len(common) == 1:
                self._names[text] = common[0]

    def name(self, description: str) -> str:
        name = self._names.get(description, description)
        return _SAME_SHAPE.get(name, name)

    def split(self, component: str) -> Split | None:
        """How a component divides, if it does."""
        tokens = _TOKEN.findall(self._texts.get(component, component))
        if tokens[0] not in SEPARABLE + "⿲⿳" or "？" in tokens:
            return None
        layout = tokens.pop(0)
        operands = [self.name(_take(tokens)) for _ in range(_ARITY[layout])]
        if layout in _PAIRWISE:
            layout = _PAIRWISE[layout]
            operands[1:] = [self.name(layout + "".join(operands[1:]))]
        return Split(layout, *operands)


def _take(tokens: list[str]) -> str:
    head = tokens.pop(0)
    return head + "".join(_take(tokens) for _ in range(_ARITY.get(head, 0)))

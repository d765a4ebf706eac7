"""What a generator knows of each of its fonts besides the weights, and blends of that."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from fontTools.misc.transform import Transform

from zaozi.completion.samples import EM
from zaozi.completion.style import Style
from zaozi.glyphs.outline import Bools, Floats

_MEASURES = 14
_MOSTLY = 0.8
"""A blend's stems are ruled if ruled fonts have this share of it."""


@dataclass(frozen=True)
class Manner:
    """One font that a generator has learnt."""

    family: str
    file: str
    """The name of the font's file, without its folder."""
    credit: str
    measures: tuple[float, ...]
    """The frame, tilt, stems, weight and advance of a `Style`, and which axes are ruled."""

    @classmethod
    def of(cls, family: str, file: str, notice: str, style: Style, ruled: Bools) -> Manner:
        credit = " ".join(f"The style is learnt from {family}. {notice}".split())
        measures = (*style.frame, style.tilt, *style.stems, *style.weight, style.advance, *ruled)
        return cls(family, file, credit, tuple(round(float(each), 4) for each in measures))

    @classmethod
    def parsed(cls, record: Mapping[str, Any]) -> Manner:
        """From JSON. Raises ValueError, TypeError or KeyError if that is damaged."""
        measures = np.array(record["measures"], float).reshape(_MEASURES)
        family, file, credit = (str(record[key]) for key in ("family", "file", "credit"))
        manner = cls(family, file, credit, tuple(measures))
        style, _ = blended([manner], np.ones(1))
        sizes = np.array([style.frame.xx * EM, style.frame.yy * EM, *style.stems, style.advance])
        if not ((np.abs(measures) < 10 * EM).all() and (sizes >= 1).all()):
            raise ValueError("The measures are not a font's.")
        return manner


def blended(manners: Sequence[Manner], shares: Floats) -> tuple[Style, Bools]:
    """The style of a mix of fonts, and which of its axes are ruled."""
    table = np.array([manner.measures for manner in manners])
    mean = shares @ table
    # Past a thin font, a strong mix would have no stems left.
    floor = 0.8 * table[shares > 0].min(0)
    stems, weight = np.maximum(mean[7:9], floor[7:9]), mean[9:11]
    return Style(Transform(*mean[:6]), mean[6], stems, weight, mean[11]), mean[12:] > _MOSTLY

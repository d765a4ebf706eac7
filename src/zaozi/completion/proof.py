"""A proof: one HTML file that shows the new glyphs among the font's own, and how each was made.

Outlines go in as one compressed block of points, and the page's script draws as SVG only those in
view. That costs no font compilation, shows the very points that were written, and leaves the
browser no way to slip in a glyph from another font.
"""

from __future__ import annotations

import base64
import html
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from importlib import resources
from string import Template
from typing import Any

import numpy as np

from zaozi.completion.report import Completion, DrawnGlyph
from zaozi.completion.specimen import passages
from zaozi.completion.tally import MEANINGS, method_counts, share_assembled
from zaozi.fonts.font import Font
from zaozi.glyphs.outline import Outline
from zaozi.hanzi.charsets import is_hanzi

_ENDS_CONTOUR = 4
"""Added to the tag of a contour's last point."""
_USUAL_MIDDLE = 0.38
"""The height of a hanzi's centre, in ems."""


def proof_page(completion: Completion, font: Font) -> str:
    """The HTML of a proof. `font` is the input, which supplies the original glyphs."""
    # Inside a script element, only a "<" can start markup.
    data = json.dumps(_data(completion, font), ensure_ascii=False, separators=(",", ":"))
    page = Template(_asset("page.html")).substitute(
        family=html.escape(completion.family),
        original=html.escape(font.family),
        figures=_figures(completion),
        notes="".join(f"<li>{html.escape(note)}</li>" for note in completion.notes),
        style=_asset("page.css"),
        data=data.replace("<", "\\u003c"),
        script=_asset("page.js"),
    )
    # A path that is not valid Unicode may have reached the notes.
    return page.encode(errors="replace").decode()


def _asset(name: str) -> str:
    return (resources.files(__package__) / "proof_assets" / name).read_text("utf-8")


def _figures(completion: Completion) -> str:
    figures = {
        "hanzi given": f"{completion.samples:,}",
        "new glyphs": f"{len(completion.glyphs):,}",
    }
    figures |= {method: f"{count:,}" for method, count in method_counts(completion).items()}
    if (share := share_assembled(completion)) is not None:
        figures["of new hanzi assembled"] = f"{share:.0%}"
    return "".join(f"<div><dd>{value}</dd><dt>{name}</dt></div>" for name, value in figures.items())


def _data(completion: Completion, font: Font) -> dict[str, Any]:
    """What the script draws from. Outlines are in the order of `new`, then `own`."""
    new = sorted(completion.glyphs, key=lambda glyph: (glyph.certainty, glyph.char))
    had = font.characters
    texts = passages([glyph.char for glyph in new], had - set(completion.suspect_samples))
    shown = {
        *(char for passage in texts for char in passage.text),
        *(part.donor for glyph in new for part in glyph.ingredients),
        *(char for glyph in new for char in glyph.references),
        *(glyph.char for glyph in new),  # as they were before being redrawn
        *completion.suspect_samples,
    }
    own = sorted(char for char in had if char in shown)
    return {
        "em": font.units_per_em,
        "middle": _middle(new, font.units_per_em),
        "meanings": {method: MEANINGS[method] for method in method_counts(completion)},
        "passages": [asdict(passage) for passage in texts],
        "suspects": completion.suspect_samples,
        "notDrawn": completion.not_drawn,
        "new": [
            [
                glyph.char,
                int(glyph.advance),
                glyph.method,
                round(float(glyph.certainty), 3),
                glyph.source,
                [[part.component, part.donor] for part in glyph.ingredients],
                glyph.references,
            ]
            for glyph in new
        ],
        "own": [[char, font.reader.advance(char)] for char in own],
        **_packed([glyph.outline for glyph in new] + [font.reader.outline(char) for char in own]),
    }


def _middle(glyphs: Sequence[DrawnGlyph], units_per_em: int) -> float:
    """Fonts differ in where the hanzi sit on the baseline."""
    boxes = [glyph.outline.box for glyph in glyphs[-200:] if glyph.outline and is_hanzi(glyph.char)]
    return float(np.median([box[1::2].mean() for box in boxes] or _USUAL_MIDDLE * units_per_em))


def _packed(outlines: Sequence[Outline]) -> dict[str, Any]:
    """All steps in x, all steps in y and all tags, as 16-bit integers, deflated."""
    joined = Outline.join(outlines)
    steps = np.diff(np.rint(joined.points).astype("<i2"), axis=0, prepend=np.zeros((1, 2), "<i2"))
    tags = joined.tags.astype("<i2")
    tags[joined.stops - 1] += _ENDS_CONTOUR
    block = zlib.compress(steps.T.tobytes() + tags.tobytes(), level=2)
    return {
        "pointCounts": [len(outline.points) for outline in outlines],
        "points": base64.b64encode(block).decode(),
    }

"""Drawing many characters on every core. The glyphs do not depend on how the work is shared."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence

from zaozi.completion.report import DrawnGlyph
from zaozi.completion.workshop import Workshop
from zaozi.workers import one_thread, spread

_BATCH = 40
_WORTH_A_WORKER = 60
"""Starting a process takes about as long as drawing this many glyphs."""


def draw_all(
    workshop: Workshop, chars: Sequence[str], workers: int | None, advance: Callable[[int], None]
) -> tuple[list[DrawnGlyph], set[str]]:
    """The glyphs that could be drawn, and the samples that were found wrong on the way."""
    # Characters that share a component go together, so that only one worker has to cut it out.
    batches, workers = shared_out(sorted(chars, key=workshop.stock.rarest_component), workers)
    glyphs: list[DrawnGlyph | None] = []
    suspects: set[str] = set()
    with spread(_draw, workshop, batches, workers) as results:
        for drawn, doubted in results:
            glyphs += drawn
            suspects |= doubted
            advance(len(glyphs))
    return sorted(filter(None, glyphs), key=lambda glyph: glyph.char), suspects


def shared_out(chars: Sequence[str], workers: int | None) -> tuple[list[Sequence[str]], int]:
    """The characters in batches, and how many workers are worth starting for them."""
    batches = [chars[at : at + _BATCH] for at in range(0, len(chars), _BATCH)]
    return batches, max(min(workers or os.cpu_count() or 1, len(chars) // _WORTH_A_WORKER), 1)


def _draw(workshop: Workshop, chars: Sequence[str]) -> tuple[list[DrawnGlyph | None], set[str]]:
    with one_thread():
        return workshop.draw(chars), set(workshop.stock.suspects)

"""What the samples say of a font: its slant, frame, weight and advance.

Take the slant out of a glyph and stretch it to the guide's frame, and it is in *guide space*,
where it can be compared with the guide and its parts moved about without shearing them.
"""

from __future__ import annotations

from dataclasses import dataclass
from statistics import mode

import numpy as np
from fontTools.misc.transform import Transform

from zaozi.completion.guide import Guide, glyph_index, usual_stems, weight_scale
from zaozi.completion.samples import EM, Samples
from zaozi.fonts.sources import Region
from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline

SAMPLES_STUDIED = 40


@dataclass(frozen=True)
class Style:
    """The measures of a font, at 1,000 units to the em."""

    frame: Transform
    """From guide space to the font."""
    tilt: float
    """How much horizontal strokes rise to the right, in guide space."""
    stems: Floats
    """The width of vertical strokes and the height of horizontal ones, in guide space."""
    weight: Floats
    """The guide's weight that has those stems."""
    advance: float

    def upright(self, samples: Samples, char: str) -> Outline:
        """A sample in guide space."""
        centred = Transform().translate((self.advance - samples.advance(char)) / 2, 0)
        return samples.outline(char).transformed(self.frame.inverse().transform(centred))

    def frame_of_sign(self, char: str, advance: float) -> tuple[Transform, float]:
        """Where a source font's letter or punctuation mark goes, and its advance."""
        frame = self.frame
        if char in "—―…‥─＿￣":
            # These join up in a row, so they span the advance whatever the size of the hanzi.
            frame = Transform(self.advance / EM, 0, 0, frame.yy, 0, frame.dy)
        if abs(advance - EM) < 1:
            return frame, self.advance
        # Letters stand on the baseline, and lean about the middle of their height.
        return Transform(frame.xx, 0, frame.yx, frame.yy, -300 * frame.yx, 0), advance * frame.xx


def estimate_style(samples: Samples, region: Region) -> Style:
    """Measure a font. Medians are used throughout, so that an odd sample changes nothing."""
    chars = samples.spread(SAMPLES_STUDIED)
    glyphs = [glyph_index(char, region) for char in chars]
    advance = mode(samples.advance(char) for char in chars)
    outlines = [
        samples.outline(char).transformed((1, 0, 0, 1, (advance - samples.advance(char)) / 2, 0))
        for char in chars
    ]
    frame = Transform(1, 0, _lean(outlines, axis=0), 1, 0, 0)
    outlines = [outline.transformed(frame.inverse()) for outline in outlines]
    stems = usual_stems(outlines)

    weight_for = weight_scale(glyphs)
    guide = Guide(weight_for(stems))
    ours = np.array([Edges.of(outline, 10).box for outline in outlines])
    theirs = np.array([Edges.of(guide.outline(glyph), 10).box for glyph in glyphs])
    scale = np.median((ours[:, 2:] - ours[:, :2]) / (theirs[:, 2:] - theirs[:, :2]), 0)
    shift = np.median(ours[:, 2:] + ours[:, :2] - (theirs[:, 2:] + theirs[:, :2]) * scale, 0) / 2
    return Style(
        frame=frame.translate(*shift).scale(*scale),
        tilt=_lean(outlines, axis=1) * scale[0] / scale[1],
        stems=stems / scale,
        weight=weight_for(stems / scale),
        advance=advance,
    )


def _lean(outlines: list[Outline], axis: int) -> float:
    """The commonest slope of the edges that face roughly along `axis`."""
    normals = np.concatenate([Edges.of(outline).normals for outline in outlines])
    normals = normals[np.abs(normals[:, axis]) > 0.9]
    slopes = -normals[:, 1 - axis] / normals[:, axis]
    tried = np.linspace(-0.4, 0.4, 161)
    support = np.exp(-(((slopes[:, None] - tried) / 0.06) ** 2)).sum(0)
    best = float(tried[support.argmax()]) if len(slopes) else 0.0
    # An upright font's stems must stay exactly upright.
    return best if abs(best) > 0.012 else 0.0

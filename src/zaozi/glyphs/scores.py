"""How near a drawn glyph is to the genuine one. Pictures are square, and of one window."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from zaozi.glyphs.edges import Edges
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.raster import Pixels

SIDE = 128
"""The size at which glyphs are compared."""
_ANGLES = np.arange(8) * np.pi / 4
_FACINGS = np.array([np.cos(_ANGLES), np.sin(_ANGLES)], np.float32).T
_WINDOW = 7


def unlikeness(drawn: Pixels, genuine: Pixels) -> float:
    """From 0 to 1: how differently the edges face, place by place, at three scales.

    Unlike the pixel scores, it gives nothing for a blob, which has no edges where the strokes are.
    """
    scales = zip(_edge_maps(drawn), _edge_maps(genuine), strict=True)
    return float(np.mean([((a - b) ** 2).sum() / ((a**2 + b**2).sum() + 1e-6) for a, b in scales]))


def _edge_maps(picture: Pixels) -> list[Floats]:
    """How much edge faces each of eight ways, near each place."""
    slopes = np.array([cv2.Scharr(picture, cv2.CV_32F, *way) for way in ((1, 0), (0, 1))])
    strength = np.hypot(*slopes) + 1e-3
    along = np.maximum(np.tensordot(_FACINGS, slopes / strength, 1), 0) ** 2
    maps, scales = along * along * along * strength, []
    for _ in range(3):
        maps = np.array([cv2.pyrDown(each) for each in maps])
        # The root lets a serif or a corner count beside a long, straight edge.
        scales.append(np.sqrt(maps))
    return scales


def finish_of(outlines: Sequence[Outline]) -> Floats:
    """How often the edge turns from each of twelve directions to each other within a short step."""
    facings = np.concatenate([Edges.of(outline, 18).normals for outline in outlines])
    angles = np.arange(12) * np.pi / 6
    shares = np.maximum(facings @ [np.cos(angles), np.sin(angles)], 1e-3) ** 16
    shares /= shares.sum(1, keepdims=True)
    return np.sqrt(shares[:-1].T @ shares[1:] / len(shares))


def overlap(drawn: Pixels, genuine: Pixels) -> float:
    """The ink that they share, over the ink that either has (IoU)."""
    ours, theirs = drawn > 127, genuine > 127
    return float((ours & theirs).sum() / max((ours | theirs).sum(), 1))


def psnr(drawn: Pixels, genuine: Pixels) -> float:
    """The peak signal-to-noise ratio, in decibels; at most 80."""
    return float(-10 * np.log10(np.mean((drawn / 255 - genuine / 255) ** 2).clip(1e-8)))


def ssim(drawn: Pixels, genuine: Pixels) -> float:
    """Structural similarity (Wang et al. 2004), in even windows of 7 by 7 pixels."""
    a, b, rim = drawn / 255, genuine / 255, _WINDOW // 2
    mean_a, mean_b, aa, bb, ab = (
        cv2.blur(each, (_WINDOW, _WINDOW))[rim:-rim, rim:-rim]
        for each in (a, b, a * a, b * b, a * b)
    )
    unbiased = _WINDOW**2 / (_WINDOW**2 - 1)
    spread = unbiased * (aa + bb - mean_a**2 - mean_b**2)
    shared = unbiased * (ab - mean_a * mean_b)
    levels = (2 * mean_a * mean_b + 0.01**2) / (mean_a**2 + mean_b**2 + 0.01**2)
    return float(np.mean(levels * (2 * shared + 0.03**2) / (spread + 0.03**2)))

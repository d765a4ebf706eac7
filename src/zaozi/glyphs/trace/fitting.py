"""Least-squares lines and cubic curves, for many pieces of edge at once.

Each piece is a row of the same number of samples. A cubic keeps the row's ends, and its two handles
are the unknowns. Only the distance *across* the curve counts as error, so samples slide along it
freely, and the fit settles in three rounds where matching point to point takes dozens.
"""

from __future__ import annotations

import numpy as np

from zaozi.glyphs.outline import Floats, Ints
from zaozi.glyphs.trace.edges import Rings
from zaozi.glyphs.trace.plane import TINY, Points, unit

_EVEN = np.linspace(0, 1, 24)
SAMPLE_PLACES = (_EVEN + (1 - np.cos(np.pi * _EVEN)) / 2) / 2
"""Where a piece is sampled. Its ends get more, because a short curl there is easily missed."""

_ROUNDS = 3
_SLIDING_COST = 0.02
"""The weight of distance along the curve, without which a straight piece has no one answer."""
_HANDLE_RANGE = (0.08, 0.9)
"""As shares of the piece's length. Shorter handles look like corners; longer ones make loops."""


def sampled(edges: Rings, starts: Ints, lengths: Ints) -> Points:
    """One row of samples for each piece."""
    return edges.at(starts[:, None], lengths[:, None] * SAMPLE_PLACES)


def fit_lines(samples: Points) -> tuple[Points, Points, Floats]:
    """A point on each row's line, its direction, and the distance of the farthest sample."""
    centres = samples[:, 2:-2].mean(1)
    offsets = samples - centres[:, None]
    # Squaring doubles every angle, so samples on both sides of the centre pull the same way.
    ways = unit(np.sqrt((offsets[:, 2:-2] ** 2).sum(1)))
    local = offsets * ways.conj()[:, None]
    ways = np.where(local[:, -1].real < local[:, 0].real, -ways, ways)
    errors = np.abs(local.imag)
    # The ends are often restored corners, which are less sure than the rest.
    errors[:, [0, 1, -2, -1]] /= 2
    return centres, ways, errors.max(1)


def fit_cubics(samples: Points, ways: Points, stiffness: Floats) -> tuple[Points, Floats]:
    """Each row's two handles, measured from their ends, and the farthest sample's distance.

    `ways` holds the directions in which the two handles should point, and `stiffness` the cost
    of leaving each.
    """
    # Measured from its start a piece is small, so single precision will do, at half the time.
    targets, ways = (samples - samples[:, :1]).astype(np.complex64), ways.astype(np.complex64)
    chord = targets[:, -1:]
    travelled = np.cumsum(np.abs(np.diff(targets)), axis=1)
    length = travelled[:, -1:] + TINY
    targets, t = targets[:, 1:-1], travelled[:, :-1] / length
    directions = np.stack([ways, 1j * ways], axis=2)[..., None]
    penalty = np.zeros((len(samples), 4, 4))
    penalty[:, range(4), range(4)] = TINY
    penalty[:, (1, 3), (1, 3)] = stiffness

    handles = ways * length / 3
    for _ in range(_ROUNDS):
        t, along, _ = _nearest(targets, chord, handles, t)
        first, second = 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)
        effects = np.stack([first * along, second * along], axis=1)[:, :, None] * directions
        effects = effects.reshape(len(samples), 4, t.shape[1])
        wanted = (targets - (second + t * t * t) * chord) * along
        rows = np.concatenate([effects.imag, _SLIDING_COST * effects.real], axis=2)
        goals = np.concatenate([wanted.imag, _SLIDING_COST * wanted.real], axis=1)
        solved = np.linalg.solve(rows @ rows.mT + penalty, rows @ goals[:, :, None])
        solved = solved[:, :, 0].astype(np.float32)
        reach = np.clip(solved[:, ::2], _HANDLE_RANGE[0] * length, _HANDLE_RANGE[1] * length)
        handles = ways * (reach + 1j * np.clip(solved[:, 1::2], -reach, reach))
    t, _, _ = _nearest(targets, chord, handles, t)
    return handles, np.abs(_nearest(targets, chord, handles, t)[2]).max(1)


def _nearest(
    targets: Points, chord: Points, handles: Points, t: Floats
) -> tuple[Floats, Points, Points]:
    """One Newton step towards each target's nearest place on a curve that starts at zero.

    Returns the new places, the turn that lays the curve's direction on the x axis, and the misses.
    """
    linear = 3 * handles[:, :1]
    square = 3 * (chord + handles[:, 1:]) - 2 * linear
    cube = chord - linear - square
    misses = targets - ((cube * t + square) * t + linear) * t
    velocity = (3 * cube * t + 2 * square) * t + linear
    speed = np.abs(velocity) + TINY
    along = velocity.conj() * (1 / speed)
    step = np.clip((misses * along).real / speed, -0.2, 0.2)
    return np.clip(t + step, 0, 1), along, misses

"""Plane geometry on arrays of complex numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from zaozi.glyphs.outline import Floats

Points = NDArray[np.complexfloating[Any, Any]]

TINY = 1e-9
"""Added to a divisor that is zero only for a shape with no size."""


def unit(vectors: Points) -> Points:
    """Vectors of length one. The zero vector stays zero."""
    return vectors / (np.abs(vectors) + TINY)


def dot(first: Points, second: Points) -> Floats:
    """The dot product."""
    return (first.conj() * second).real


def cross(first: Points, second: Points) -> Floats:
    """The cross product: positive when `second` points to the left of `first`."""
    return (first.conj() * second).imag


def turn(before: Points, after: Points) -> Floats:
    """The angle from one direction to another, in radians; positive to the left."""
    return np.angle(before.conj() * after)


def crossing(first: Points, first_way: Points, second: Points, second_way: Points) -> Points:
    """Where two lines meet, each given by a point and a direction. Parallel ones meet far away."""
    slant = cross(first_way, second_way)
    along = cross(second - first, second_way) / np.where(np.abs(slant) < TINY, TINY, slant)
    return first + along * first_way


def projected(points: Points, through: Points, way: Points) -> Points:
    """The nearest point on each line, whose direction `way` has length one."""
    return through + dot(way, points - through) * way


def nearest_axis(ways: Points) -> Points:
    """Right, up, left or down: whichever is nearest to each direction."""
    return np.where(abs(ways.real) > abs(ways.imag), np.sign(ways.real), 1j * np.sign(ways.imag))

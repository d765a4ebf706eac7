"""Deciding which strokes of a source glyph belong to each of two components.

Every plausible division is scored three ways: the components should lie as the layout says,
should not touch, and should each look as that component does in other characters.
"""

from itertools import product

import numpy as np

from zaozi.glyphs.strokes import Strokes

GRID = 6
_CELLS = np.linspace(0, 1, GRID, dtype=np.float32)
_SMALLEST_SIDE = 160
_SHORTLIST = 14
# For each layout, the sides of the second component on which the first one lies.
_SIDES = {
    "⿰": "l", "⿱": "t", "⿴": "lrtb", "⿵": "lrt", "⿶": "lrb", "⿷": "ltb",
    "⿸": "lt", "⿹": "rt", "⿺": "lb", "⿼": "rtb", "⿽": "rb",
}  # fmt: skip
_OPPOSITE = {"l": "r", "r": "l", "t": "b", "b": "t"}


class Divider:
    """The strokes of one glyph, ready to be divided."""

    def __init__(self, strokes: Strokes) -> None:
        edges = strokes.edges
        self.count = len(strokes)
        self._points = edges.points.astype(np.float32)
        self._steps = (edges.normals[:, ::-1] * edges.lengths[:, None]).astype(np.float32)
        self._stroke = edges.groups
        member = (edges.groups == np.arange(self.count)[:, None]).astype(np.float32)
        self.low = np.array([self._points[row > 0].min(0) for row in member])
        self.high = np.array([self._points[row > 0].max(0) for row in member])
        self._centre = member @ self._points / member.sum(1, keepdims=True)

        dx, dy = (self._points[:, None, axis] - self._points[:, axis] for axis in (0, 1))
        self._touching = member @ (dx**2 + dy**2 < 24**2) @ member.T > 0
        right_of = member @ ((dx > 0) & (np.abs(dy) < 20)) @ member.T
        above = member @ ((dy > 0) & (np.abs(dx) < 20)) @ member.T
        # How much of one stroke lies on each side of another.
        self._beside = {"r": right_of, "l": right_of.T, "t": above, "b": above.T}

    def looks(self, sets: np.ndarray) -> np.ndarray:
        """For each set of strokes, how much edge runs each way in each cell of its own box."""
        used = sets.any(0)[self._stroke]
        low = np.where(sets[:, :, None], self.low, np.inf).min(1)
        high = np.where(sets[:, :, None], self.high, -np.inf).max(1)
        size = np.maximum(high - low, _SMALLEST_SIDE)[:, None]
        places = (self._points[used] - (low + high)[:, None] / 2) / size + 0.5
        near = np.exp(-np.minimum((places[..., None] - _CELLS) ** 2 * 36, 20))
        dx, dy = np.moveaxis(self._steps[used] / size, 2, 0)
        length = np.hypot(dx, dy) + 1e-9
        cos, sin = (dx * dx - dy * dy) / length, 2 * dx * dy / length
        ways = np.maximum(np.stack([cos, sin, -cos, -sin], 2), 0)
        ways *= sets[:, self._stroke[used], None]
        rows = (near[:, :, 1, :, None] * ways[:, :, None]).reshape(len(sets), -1, GRID * 4)
        return np.sqrt(near[:, :, 0].transpose(0, 2, 1) @ rows).reshape(len(sets), -1)

    def divide(self, whole: np.ndarray, layout: str, models: list) -> tuple[np.ndarray, float]:
        """The strokes of the second component, and how badly that division fits.

        `models` holds the known looks of each component, or None where there are none.
        """
        seconds = self._proper(self._candidates(whole, layout), whole)
        if not len(seconds):
            return whole, np.inf
        seconds = seconds[np.argsort(self._misplacement(seconds, whole, layout))[:_SHORTLIST]]
        best, least = seconds[0], np.inf
        for _ in range(4):
            costs = self._misplacement(seconds, whole, layout)
            for sets, known in zip((whole & ~seconds, seconds), models, strict=True):
                if known is not None:
                    costs += _unlikeness(self.looks(sets), known)
            if costs.min() >= least:
                break
            best, least = seconds[costs.argmin()], costs.min()
            seconds = self._proper(best ^ np.eye(self.count, dtype=bool)[whole], whole)
            if least < 0.1 or not len(seconds):
                break
            seconds = seconds[np.argsort(self._misplacement(seconds, whole, layout))[:6]]
        return best, float(least)

    def _candidates(self, whole: np.ndarray, layout: str) -> np.ndarray:
        inward = {
            side: [sign * places[:, axis] for places in (outer, self._centre, inner)]
            for side, axis, sign, outer, inner in (
                ("l", 0, 1, self.low, self.high),
                ("r", 0, -1, self.high, self.low),
                ("b", 1, 1, self.low, self.high),
                ("t", 1, -1, self.high, self.low),
            )
        }
        sides = _SIDES[layout]
        if len(sides) == 1:
            return np.vstack([depth >= depth[whole, None] for depth in inward[sides]]) & whole
        beyond = [
            inward[side][0] >= np.sort(inward[side][0][whole])[: 24 // len(sides), None]
            for side in sides
        ]
        return np.array([np.logical_and.reduce(rows) for rows in product(*beyond)]) & whole

    @staticmethod
    def _proper(sets: np.ndarray, whole: np.ndarray) -> np.ndarray:
        sets = sets[sets.any(1) & (sets != whole).any(1)]
        return sets[list({row.tobytes(): at for at, row in enumerate(sets)}.values())]

    def _misplacement(self, seconds: np.ndarray, whole: np.ndarray, layout: str) -> np.ndarray:
        firsts = whole & ~seconds

        def between(table: np.ndarray) -> np.ndarray:
            return ((firsts @ table.astype(np.float32)) * seconds).sum(1)

        sides = _SIDES[layout]
        cost = 0.025 * between(self._touching)
        for side in sides:
            right, wrong = between(self._beside[side]), between(self._beside[_OPPOSITE[side]])
            if _OPPOSITE[side] not in sides:
                cost += 0.6 * wrong / (right + wrong + 10)
            cost += 0.5 / (right + 3)
        if len(sides) == 1:
            # Side by side, neither component stands over the other.
            across = "tb" if sides == "l" else "lr"
            astray = sum(between(self._beside[side]) for side in across)
            cost += 0.25 * astray / (astray + between(self._beside[sides]) + 1)
        return cost


def _unlikeness(looks: np.ndarray, known: np.ndarray) -> np.ndarray:
    difference = ((looks[:, None] - known) ** 2).sum(2)
    return (difference / ((looks**2).sum(1)[:, None] + (known**2).sum(1))).min(1) * 2

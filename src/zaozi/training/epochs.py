"""Going through examples in epochs, with nothing to remember between batches."""

from __future__ import annotations

from functools import lru_cache

import numpy as np

from zaozi.glyphs.outline import Ints


def batches_in(count: int, size: int) -> int:
    """Examples that do not fill a last batch wait for another epoch."""
    return max(count // size, 1)


def in_epochs(count: int, size: int, turn: int, seed: int) -> Ints:
    """Which of `count` examples a batch has. They are shuffled anew for each epoch.

    >>> sorted(np.concatenate([in_epochs(6, 2, turn, 0) for turn in (3, 4, 5)]).tolist())
    [0, 1, 2, 3, 4, 5]
    """
    epoch, at = divmod(turn, batches_in(count, size))
    return _shuffled(count, seed, epoch)[at * size : (at + 1) * size]


@lru_cache(maxsize=1)
def _shuffled(count: int, seed: int, epoch: int) -> Ints:
    return np.random.default_rng([seed, epoch]).permutation(count)

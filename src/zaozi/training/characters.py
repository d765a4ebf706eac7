"""Which characters are learnt, and which are held out."""

from __future__ import annotations

import zlib
from collections.abc import Iterable

from zaozi.hanzi.charsets import charset


def is_held_out(char: str) -> bool:
    """Whether a character is of the tenth that no generator is trained on, in any font."""
    return zlib.crc32(char.encode()) % 10 == 0


def split_hanzi(hanzi: Iterable[str], seed: int) -> tuple[list[str], list[str]]:
    """Those to learn and those held out, each shuffled, with GB2312's first."""
    everyday = charset("gb2312")
    order = sorted(hanzi, key=lambda char: (char not in everyday, _lot(char, seed), char))
    return [char for char in order if not is_held_out(char)], list(filter(is_held_out, order))


def _lot(char: str, seed: int) -> int:
    # Squared, as a checksum alone would order the characters alike for every seed.
    return (zlib.crc32(f"{char}{seed}".encode()) ** 2 >> 16) % 2**32

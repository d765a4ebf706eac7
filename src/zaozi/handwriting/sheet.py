"""A printed page, in millimetres from the top left of its frame. It is the same on any paper.

Markers in the corners give the frame, and a QR code says which character each cell is for. So a
page can be read alone, whatever a later Zaozi would suggest. People keep printed pages: every
number here belongs to format 1, and the code must stay where it is in any other.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2

from zaozi.errors import ZaoziError

FORMAT = 1
WIDTH, HEIGHT = 186, 255
Square = tuple[float, float, float]
"""Left, top and side."""

MARKERS: tuple[Square, ...] = ((0, 0, 9), (177, 0, 9), (177, 246, 9), (0, 246, 9))
DICTIONARY = cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)
CODE: Square = (140, 0, 32)
CELLS: tuple[Square, ...] = tuple(
    (0.2 + 18.8 * column, 38.6 + 21 * row, 16.4) for row in range(10) for column in range(10)
)
_SIGNATURE = b"ZZ"


@dataclass(frozen=True)
class Page:
    """What the code on a page says."""

    number: int
    total: int
    chars: str

    def packed(self) -> bytes:
        return (
            _SIGNATURE + bytes([FORMAT, self.number, self.total]) + self.chars.encode("utf-16-be")
        )

    @classmethod
    def unpacked(cls, code: bytes) -> Page | None:
        """None if the code is not one of ours.

        >>> Page.unpacked(Page(1, 2, "永𠮷").packed())
        Page(number=1, total=2, chars='永𠮷')
        """
        if not code.startswith(_SIGNATURE) or len(code) < 7:
            return None
        if code[2] != FORMAT:
            raise ZaoziError("it was printed by a newer Zaozi. Upgrade to read it")
        return cls(code[3], code[4], code[5:].decode("utf-16-be", "replace")[: len(CELLS)])

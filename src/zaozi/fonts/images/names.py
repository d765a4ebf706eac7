"""Which character each file in a folder shows, going by its name alone.

A name that could mean two characters is passed over, and the user is told: `27704` is 永 in
decimal, another hanzi in hexadecimal, and nothing at all if it is a serial number.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from fontTools.agl import AGL2UV

from zaozi.errors import ZaoziError
from zaozi.hanzi.charsets import is_bopomofo, is_hanzi, is_kana, is_punctuation

MOST_FILES = 65_000
"""A font holds 65,535 glyphs."""
MOST_BYTES = 100 * 2**20

_SUFFIXES = {".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".webp", ".gif", ".svg"}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}
_CODE_POINT = re.compile(r"(?:u\+?|uni|0x)([0-9a-f]{4,6})", re.IGNORECASE)
# A digit is required, or "face.png" would be U+FACE.
_BARE_HEX = re.compile(r"(?=.*[0-9])[0-9a-f]{4,5}", re.IGNORECASE)
_NUMBER = re.compile("[0-9]+")
_UFO_CAPITAL = re.compile("[A-Z]_")
_NOT_GLYPHS = ("Cc", "Cs")
_NAMES_SHOWN = 10

_NOT_A_PICTURE = "not PNG, JPEG, BMP, TIFF, WebP, GIF or SVG"
_UNNAMED = "not named by one character or code point"
_AMBIGUOUS = "a number could be decimal, hexadecimal or a count; write it like U+6C38"


def glyph_files(folder: Path) -> tuple[dict[str, Path], list[str]]:
    """Each character's file, and notes on the files that were passed over."""
    passed_over: dict[str, list[Path]] = defaultdict(list)
    pictures: list[Path] = []
    for path in _visible_entries(folder):
        is_picture = path.suffix.lower() in _SUFFIXES and path.is_file()
        (pictures if is_picture else passed_over[_NOT_A_PICTURE]).append(path)

    unclear = _unclear_numbers([path.stem for path in pictures])
    files: dict[str, Path] = {}
    for path in pictures:
        char = character_named(path.stem)
        if path.stem in unclear or char is None:
            passed_over[_AMBIGUOUS if path.stem in unclear else _UNNAMED].append(path)
        elif char in files:
            raise ZaoziError(
                f"{files[char]} and {path.name} both show {char} (U+{ord(char):04X}). Remove one."
            )
        elif path.stat().st_size > MOST_BYTES:
            raise ZaoziError(f"{path} is larger than {MOST_BYTES // 2**20} MB.")
        else:
            files[char] = path
    return files, [files_note(paths, reason) for reason, paths in passed_over.items()]


def character_named(stem: str) -> str | None:
    """The character that a file's name stands for, taking a bare number as hexadecimal.

    >>> [character_named(stem) for stem in ("永", "U+548C", "uni548c", "548C", "comma", "A_")]
    ['永', '和', '和', '和', ',', 'A']
    """
    # macOS splits が in two. One character is left alone: NFC replaces compatibility ideographs.
    char = stem if len(stem) == 1 else unicodedata.normalize("NFC", stem)
    if (match := _CODE_POINT.fullmatch(stem)) and int(match[1], 16) <= 0x10FFFF:
        char = chr(int(match[1], 16))
    elif _BARE_HEX.fullmatch(stem) and _is_expected(chr(int(stem, 16))):
        char = chr(int(stem, 16))
    elif _UFO_CAPITAL.fullmatch(stem):
        char = stem[0]
    elif AGL2UV.get(stem, 0x80) < 0x80:
        # No file can be called "/" or, on Windows, "?".
        char = chr(AGL2UV[stem])
    return char if len(char) == 1 and unicodedata.category(char) not in _NOT_GLYPHS else None


def files_note(paths: Sequence[Path], reason: str) -> str:
    """One sentence on files that gave no glyph."""
    # A name in another encoding holds surrogates, which cannot be printed.
    names = ", ".join(path.name.encode(errors="replace").decode() for path in paths[:_NAMES_SHOWN])
    more = f" and {len(paths) - _NAMES_SHOWN:,} more" if len(paths) > _NAMES_SHOWN else ""
    return f"Passed over {names}{more}: {reason}."


def _visible_entries(folder: Path) -> list[Path]:
    try:
        entries = [
            path
            for path in folder.iterdir()
            if not path.name.startswith(".") and path.name.lower() not in _SYSTEM_FILES
        ]
    except OSError as error:
        raise ZaoziError(f"Cannot read {folder}: {error.strerror}.") from None
    if len(entries) > MOST_FILES:
        raise ZaoziError(f"{folder} has {len(entries):,} files; the limit is {MOST_FILES:,}.")
    return sorted(entries)


def _is_expected(char: str) -> bool:
    """Whether a Chinese font would have it. GB and Big5 codes, such as B0A1, would be Hangul."""
    kinds = (is_hanzi, is_kana, is_bopomofo, is_punctuation)
    return "!" <= char <= "~" or "！" <= char <= "～" or any(kind(char) for kind in kinds)


def _unclear_numbers(stems: list[str]) -> set[str]:
    """The names of digits only, unless names as long with letters, like 6C38, show the base."""
    numbers = set(filter(_NUMBER.fullmatch, stems))
    lettered = [stem for stem in stems if stem not in numbers and _BARE_HEX.fullmatch(stem)]
    hex_lengths = {len(stem) for stem in lettered if character_named(stem)}
    unclear = {stem for stem in numbers if len(stem) > 1 and len(stem) not in hex_lengths}
    # Beside 10.png, 9.png is the ninth picture and not the digit.
    return numbers if "10" in unclear else unclear

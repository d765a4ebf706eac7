"""Palette files: which font stands for each emotion.

    format = 1
    neutral = fonts/NotoSansSC-Regular.otf
    anger = fonts/ReggaeOne-Regular.ttf

A value is taken as typed, so a Windows path needs no quoting.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from zaozi.emotion.names import EMOTIONS, NEUTRAL, emotion_named
from zaozi.errors import ZaoziError
from zaozi.hanzi.textfiles import read_text

FORMAT = "1"
_ENTRY = re.compile(r"(.+?)[=:＝：](.+)")
_REMARK = re.compile(r"(^|\s)[#;].*")
_LONGEST_LINE = 2000


def read_palette(path: Path, encoding: str | None = None) -> dict[str, str]:
    """The font of each of the eight emotions. One that the file leaves out has neutral's."""
    fonts: dict[str, str] = {}
    for number, line in enumerate(read_text(path, encoding).splitlines(), 1):
        try:
            _enter(_REMARK.sub("", line).strip(), fonts)
        except ZaoziError as error:
            raise ZaoziError(f"{path}, line {number}: {error}") from None
    if NEUTRAL not in fonts:
        raise ZaoziError(f"{path} names no font for {NEUTRAL}, which every palette needs.")
    return {emotion: fonts.get(emotion, fonts[NEUTRAL]) for emotion in EMOTIONS}


def palette_fonts(path: Path) -> dict[str, Path]:
    """The file of each emotion's font."""
    files = {
        emotion: path.parent / Path(font.replace("\\", "/")).expanduser()
        for emotion, font in read_palette(path).items()
    }
    if missing := [file for file in files.values() if not file.exists()]:
        raise ZaoziError(f"{path} names {missing[0]}, which does not exist.")
    return files


def palette_text(fonts: Mapping[str, str], remarks: Iterable[str]) -> str:
    """What a palette file holds, for each emotion's font."""
    lines = [f"# {' '.join(remark.split())}" for remark in remarks] + [f"format = {FORMAT}"]
    for emotion, font in fonts.items():
        # A leading "~" or "#" would mean something else.
        font = f"./{font}" if font[0] in "~#;" else font
        if _REMARK.search(font) or len(font.splitlines()) > 1:
            raise ZaoziError(f"A palette cannot name {font}, as part would be read as a remark.")
        lines.append(f"{emotion} = {font}")
    return "\n".join(lines) + "\n"


def _enter(line: str, fonts: dict[str, str]) -> None:
    if not line:
        return
    if len(line) > _LONGEST_LINE or not (entry := _ENTRY.fullmatch(line)):
        raise ZaoziError("Write an emotion, an equals sign and a font.")
    key, value = (part.strip().strip("\"'“”‘’") for part in entry.groups())
    if key.casefold() == "format":
        if value != FORMAT:
            raise ZaoziError(f"This Zaozi reads format {FORMAT}. Upgrade to use the palette.")
    elif fonts.setdefault(emotion := emotion_named(key), value) != value:
        raise ZaoziError(f"There is already another font for {emotion}.")

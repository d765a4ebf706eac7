"""The characters that a user asks for, from sets, typed text and files."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike

from zaozi.errors import ZaoziError
from zaozi.hanzi.charsets import charset, charset_name
from zaozi.hanzi.texts import read_characters, wanted_characters

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Request:
    """What was asked for. With nothing asked for, every field is empty."""

    wanted: frozenset[str]
    """The characters that Zaozi draws where a font lacks them."""
    mentioned: frozenset[str]
    """Those and every other character of the texts, Latin too: what a subset keeps."""
    charsets: tuple[str, ...]
    """The sets named, as keys of `CHARSETS`."""
    notes: tuple[str, ...]
    """A sentence for each text that asked for nothing, which is more often a slip than meant."""


def requested(
    charsets: Iterable[str] = (),
    chars: str = "",
    chars_files: Iterable[str | PathLike[str]] = (),
    encoding: str | None = None,
) -> Request:
    """The union of the sets, the text and the files.

    >>> request = requested(chars="A永")
    >>> sorted(request.wanted), sorted(request.mentioned)
    (['永'], ['A', '永'])
    """
    # One name or path is an iterable of strings too, and is never meant letter by letter.
    charsets = [charsets] if isinstance(charsets, str) else charsets
    chars_files = [chars_files] if isinstance(chars_files, str | PathLike) else chars_files
    if _SURROGATE.search(chars):
        raise ZaoziError("--chars is not in this terminal's encoding. Use --chars-file.")

    names = tuple(dict.fromkeys(map(charset_name, charsets)))
    wanted = set(wanted_characters(chars))
    mentioned = set(chars)
    notes = ["The text given has no Chinese characters."] if chars and not wanted else []
    for path in chars_files:
        text = read_characters(path, encoding)
        if not (in_file := wanted_characters(text)):
            notes.append(f"{path} has no Chinese characters. If it should, try --encoding.")
        wanted |= in_file
        mentioned.update(text)
    wanted.update(*map(charset, names))
    return Request(frozenset(wanted), frozenset(mentioned | wanted), names, tuple(notes))

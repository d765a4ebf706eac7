"""What a font says about the terms of its use."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass

from zaozi.fonts import name_table, sfnt
from zaozi.fonts.name_table import NameId

# The licence's own body speaks of Reserved Font Names too, but never with "with" or a colon.
_RESERVATION = re.compile(
    r"(?:with\s+(?:the\s+)?Reserved\s+Font\s+Names?\s*:?|Reserved\s+Font\s+Names?\s*:)"
    r"""\s*((?:["'“‘「][^\n]*?["'”’」]|[^.\n])+)""",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"""["'“‘「](.+?)[,.]?["'”’」](?!\w)""")
_IPA_LICENCE = re.compile(r"IPA[ _]Font[ _]License|/licenses/IPA", re.IGNORECASE)

_EMBEDDING_LEVELS = {0x8: "editable", 0x4: "preview and print", 0x2: "restricted"}
"""By fsType bit, the freest first: of several, the freest holds."""
_EMBEDDING_LIMITS = {0x100: "no subsetting", 0x200: "bitmaps only"}


@dataclass(frozen=True)
class Licence:
    """A font's terms, as it states them. What it does not state is empty."""

    copyright: str
    text: str
    url: str
    embedding: str
    """OS/2 fsType in words, such as "installable" or "preview and print, no subsetting"."""
    reserved_names: tuple[str, ...]
    """Names that a changed font may not use."""


def read_licence(tables: Mapping[str, bytes]) -> Licence:
    """The terms in a font's name and OS/2 tables."""
    names = name_table.read(tables)
    notice, text, url = (
        names.getDebugName(key) or ""
        for key in (NameId.COPYRIGHT, NameId.LICENCE, NameId.LICENCE_URL)
    )
    reserved = reserved_names(f"{notice}\n{text}")
    if _IPA_LICENCE.search(f"{notice} {text} {url}"):
        # That licence reserves the name of every font under it.
        reserved += (name_table.family_of(names),)
    flags = sfnt.get_field(tables, "OS/2", "fsType") if "OS/2" in tables else 0
    level = next((words for bit, words in _EMBEDDING_LEVELS.items() if flags & bit), "installable")
    limits = [words for bit, words in _EMBEDDING_LIMITS.items() if flags & bit]
    return Licence(notice, text, url, ", ".join([level, *limits]), reserved)


def reserved_names(notice: str) -> tuple[str, ...]:
    """The Reserved Font Names that a copyright notice declares.

    >>> reserved_names("© 2020 A. Designer, with Reserved Font Names 'Smiley' and “得意黑”.")
    ('Smiley', '得意黑')
    >>> reserved_names("Copyright 2011, with Reserved Font Name Old Standard. All is well.")
    ('Old Standard',)
    """
    names: list[str] = []
    for listed in _RESERVATION.findall(notice):
        names += _QUOTED.findall(listed) or re.split(r",|\band\b", listed)
    return tuple(dict.fromkeys(filter(None, (name.strip(" ()<>") for name in names))))

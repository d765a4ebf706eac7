"""Choosing the family name of a completed font.

It differs from the original's, so that both install side by side, and it holds no Reserved Font
Name. Every style of one family gets the same new name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable

from zaozi.errors import ZaoziError
from zaozi.fonts import name_table
from zaozi.fonts.font import Font
from zaozi.fonts.name_table import CHINESE, ENGLISH, LONGEST_FAMILY

_SOURCE_FONT_NAMES = ("Source", "Noto", "思源")
"""New glyphs may come from these fonts, whose makers keep the names for their own."""
_MARK = "Zaozi"
_MARKED = re.compile(rf"(.*\b{_MARK}(?: Fallback)?)(?: (\d{{1,3}}))?")


def check_family(family: str) -> None:
    """Refuse a family name that systems would not list."""
    if not family.strip() or not family.replace("\u3000", " ").isprintable():
        raise ZaoziError(f"The family name {family!r} must be one line of visible text.")
    if len(family) > LONGEST_FAMILY:
        raise ZaoziError(
            f'The family name "{family}" has {len(family)} characters; '
            f"Windows allows {LONGEST_FAMILY}."
        )


def in_each_language(family: str) -> dict[int, str]:
    """A name that the user chose, for English and, unless it is ASCII, for Chinese."""
    return dict.fromkeys([ENGLISH] if family.isascii() else [ENGLISH, CHINESE], family.strip())


def default_families(font: Font, *, fallback: bool) -> dict[int, str]:
    """A new name for each language that `font` is named in."""
    reserved = font.licence.reserved_names + _SOURCE_FONT_NAMES
    english = derived_family(font.family, reserved, fallback=fallback)
    local = name_table.local_families(name_table.read(font.tables))
    # A reserved name is reserved in translation too, and Zaozi cannot tell what translates it.
    translatable = not font.licence.reserved_names and not held_names(font.family, reserved)
    families = {
        language: derived_family(name, reserved, fallback=fallback) if translatable else english
        for language, name in local.items()
    }
    return in_each_language(english) | families | {ENGLISH: english}


def derived_family(family: str, reserved: Iterable[str] = (), *, fallback: bool = False) -> str:
    """The name for a completed `family`.

    >>> derived_family("Reggae One"), derived_family("Reggae One Zaozi")
    ('Reggae One Zaozi', 'Reggae One Zaozi 2')
    >>> derived_family("Smiley Sans", ["Smiley"])
    'Zaozi Sans FB70B9'
    """
    mark = f"{_MARK} Fallback" if fallback else _MARK
    parts = [part for name in reserved for part in name.split()]
    free_words = [word for word in family.split() if not held_names(word, parts)]
    if free_words != family.split():
        # What is left may be as common as "Sans", so a fingerprint keeps families apart.
        ending = name_table.fingerprint(family)
        start = " ".join([mark, *free_words])[: LONGEST_FAMILY - len(ending) - 1]
        return f"{start.rstrip()} {ending}"
    marked = _MARKED.fullmatch(family)
    if marked and marked[1].endswith(mark):
        family, mark = marked[1].removesuffix(mark), f"{mark} {int(marked[2] or 1) + 1}"
    return f"{name_table.shortened(family.strip(), LONGEST_FAMILY - len(mark) - 1)} {mark}".strip()


def held_names(family: str, names: Iterable[str]) -> list[str]:
    """Those of `names` that are part of `family`, whatever the case and spacing."""
    squeezed = family.replace(" ", "").casefold()
    return [name for name in names if name and name.replace(" ", "").casefold() in squeezed]

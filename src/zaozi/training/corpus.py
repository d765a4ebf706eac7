"""A folder of fonts to train on, in families, with some whole families kept aside."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from zaozi.errors import ZaoziError
from zaozi.fonts.folders import font_files_in
from zaozi.fonts.opening import open_font
from zaozi.hanzi.charsets import is_hanzi

FEWEST_HANZI = 50
_ONE_IN = 8

Families = dict[str, list[Path]]


@dataclass(frozen=True)
class Corpus:
    """Fonts by family. A subfolder is one family, and any other font is of the family it names."""

    training: Families
    validation: Families
    notes: tuple[str, ...]
    """What the user should know, such as why a font was left out."""

    @classmethod
    def of(cls, folder: Path, aside: Collection[str] = ()) -> Corpus:
        """The fonts in a folder. With no family named to keep `aside`, every eighth one is."""
        families, notes = families_in(folder)
        if unknown := sorted(set(aside) - set(families)):
            raise ZaoziError(f"There is no family {unknown[0]!r}. There are {', '.join(families)}.")
        if len(families) == 1:
            notes.append("There is no second family to keep aside, so the losses flatter.")
            return cls(families, families, tuple(notes))
        aside = aside or sorted(families)[1::_ONE_IN]
        training = {name: paths for name, paths in families.items() if name not in aside}
        if not training:
            raise ZaoziError("Every family is kept aside, so there is nothing to train on.")
        return cls(training, {name: families[name] for name in sorted(aside)}, tuple(notes))


def families_in(folder: Path) -> tuple[Families, list[str]]:
    """The usable fonts in a folder, and why each other one was left out."""
    families: Families = {}
    notes = []
    for path in font_files_in(folder):
        parts = path.relative_to(folder).parts
        try:
            font = open_font(path)
        except ZaoziError as error:
            notes.append(f"Left out: {error}")
            continue
        if sum(map(is_hanzi, font.characters)) < FEWEST_HANZI:
            notes.append(f"Left out: {path} has fewer than {FEWEST_HANZI} hanzi.")
        else:
            families.setdefault(parts[0] if parts[1:] else font.family, []).append(path)
    if not families:
        raise ZaoziError(f"{folder} holds no font with {FEWEST_HANZI} hanzi or more.")
    return families, notes

"""Generator files: EG-GAN's networks, the fonts that they have learnt, and a palette."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path, PureWindowsPath

import numpy as np

from zaozi.emotion.manner import Manner
from zaozi.emotion.mix import Mix
from zaozi.emotion.names import EMOTIONS
from zaozi.errors import ZaoziError
from zaozi.glyphs.outline import Floats
from zaozi.models import Model, reading

KIND = "generator"
SHIPPED = Path(__file__).with_name("default.generator")
FIRST_STAGE = Path(__file__).with_name("first.generator")
EMBEDDING = 128
"""The length of a font's style embedding, and of the noise that is added to it."""


@dataclass(frozen=True)
class Generator:
    """It can be sent to another process."""

    model: Model
    manners: tuple[Manner, ...]
    palette: Mapping[str, int]
    """Each emotion's place in `manners`. A first stage has none."""

    @classmethod
    def read(cls, path: str | PathLike[str] | None = None) -> Generator:
        """The generator at `path`, or the shipped one."""
        path = Path(path or SHIPPED)
        model = Model.read(path, KIND, ("layout", "generator", "critic"))
        with reading(path, KIND):
            manners = tuple(map(Manner.parsed, model.facts["fonts"]))
            stored, places = model.facts["palette"], range(len(manners))
            return cls(model, manners, {each: places[stored[each]] for each in EMOTIONS if stored})

    def with_palette(self, fonts: Mapping[str, str]) -> Generator:
        """The same networks, with each emotion given a font by its family or its file's name."""
        return replace(self, palette={each: self._place_of(font) for each, font in fonts.items()})

    def _place_of(self, font: str) -> int:
        name = PureWindowsPath(font).name.casefold()
        places = [
            place
            for place, manner in enumerate(self.manners)
            if name in (manner.family.casefold(), manner.file.casefold())
        ]
        if not places:
            known = ", ".join(manner.family for manner in self.manners)
            raise ZaoziError(
                f"The generator has not learnt {font}. Train one on the palette with "
                f"zaozi train, or choose from {known}."
            )
        if len(places) > 1:
            which = ", ".join(
                f"{self.manners[at].family} ({self.manners[at].file})" for at in places
            )
            raise ZaoziError(f"{font} could be any of {which}. Use a name that only one has.")
        return places[0]

    def shares(self, mix: Mix) -> Floats:
        """Each font's share of a mix. Emotions with one font add up."""
        if not self.palette:
            raise ZaoziError("The generator is a first stage. Give it a --palette of its fonts.")
        places = [self.palette[emotion] for emotion in mix]
        return np.bincount(places, list(mix.values()), len(self.manners)).astype(float)

"""What a face expresses, by the shipped network or by the user's own."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

import numpy as np

from zaozi.emotion.face import Face
from zaozi.emotion.names import EXPRESSIONS, emotion_named
from zaozi.errors import ZaoziError
from zaozi.glyphs.raster import Pixels
from zaozi.models import Model, Network

KIND = "recogniser"
SHIPPED = Path(__file__).with_name("default.recogniser")
_LARGEST_SIDE = 1024


def open_recogniser(path: str | PathLike[str] | None = None) -> Model:
    """The recogniser or the bare ONNX graph at `path`, or the shipped one."""
    path = Path(path or SHIPPED)
    if path.suffix.lower() == ".onnx":
        return Model.of_graph(path, KIND)
    return Model.read(path, KIND, [KIND])


class Recogniser:
    """Runs a network that takes one square face, from 0 to 255, and scores each emotion."""

    def __init__(self, model: Model) -> None:
        self._network = Network(model, KIND)
        match self._network.shapes:
            case [[_, 1 | 3 as channels, int(side), width]] if width == side <= _LARGEST_SIDE:
                self._channels, self._side = channels, side
            case _:
                raise ZaoziError("A recogniser must take one face of 1 × (1 or 3) × side × side.")
        named = self._network.metadata.get("emotions")
        self._emotions = tuple(map(emotion_named, named.split(","))) if named else EXPRESSIONS

    def probabilities(self, photo: Pixels, face: Face) -> dict[str, float]:
        """For a face in an RGB photo, how likely each emotion is, the likeliest first."""
        crop = face.cut_from(photo, self._side, grey=self._channels == 1)
        scores = self._network(crop).ravel().astype(float)
        if len(scores) != len(self._emotions):
            raise ZaoziError(
                f"The recogniser gives {len(scores)} scores for {len(self._emotions)} emotions. "
                'List its emotions in its metadata, under "emotions".'
            )
        if scores.min() < 0 or abs(scores.sum() - 1) > 1e-3:
            scores = np.exp(scores - scores.max())
        pairs = zip(self._emotions, (scores / scores.sum()).tolist(), strict=True)
        return dict(sorted(pairs, key=lambda pair: -pair[1]))

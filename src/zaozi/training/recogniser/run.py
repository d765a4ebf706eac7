"""From folders of faces to a recogniser."""

from __future__ import annotations

import zlib
from pathlib import Path

from zaozi.emotion.names import EXPRESSIONS
from zaozi.emotion.recogniser import KIND, open_recogniser
from zaozi.models import Model
from zaozi.training.export import graph_of, load_weights
from zaozi.training.recogniser.course import RecogniserCourse
from zaozi.training.recogniser.faces import Faces
from zaozi.training.recogniser.network import FACE, Recogniser
from zaozi.training.runs import Outcome, Run

_FIRST_RATE, _FURTHER_RATE = 4e-3, 1.5e-3


def train_recogniser(run: Run, folder: Path) -> Outcome | None:
    """Train on the class folders in `folder`, or in its `train`. No other face is read."""
    faces = Faces.read(folder / "train" if (folder / "train").is_dir() else folder, FACE)
    training, aside = faces.split()
    run.begin(faces=[zlib.crc32(faces.pictures.data), zlib.crc32(faces.labels.data)])
    network = Recogniser()
    if not run.from_scratch:
        load_weights(network, open_recogniser().graphs[KIND])
    rate = _FIRST_RATE if run.from_scratch else _FURTHER_RATE
    course = RecogniserCourse(network, training, aside)
    if not (losses := run.train(course, rate, chosen_by="error")):
        return None
    return Outcome(
        Model(KIND, {KIND: graph_of(network, {"face": (1, FACE, FACE)})}),
        tuple(EXPRESSIONS[label] for label in sorted(set(training.labels))),
        (f"{len(aside.labels):,} faces",),
        len(training.labels),
        losses,
    )

import numpy as np
import pytest
import torch
from PIL import Image

import zaozi
from tests.emotion.photos import astronaut, saved
from zaozi import ZaoziError
from zaozi.emotion.recogniser import open_recogniser
from zaozi.models import Network
from zaozi.training.export import load_weights
from zaozi.training.recogniser.faces import Faces
from zaozi.training.recogniser.network import Recogniser


def test_class_folders_train_a_recogniser_that_emote_takes(tmp_path):
    rng, faces = np.random.default_rng(0), tmp_path / "faces"
    (faces / "train").mkdir(parents=True)
    for number in range(12):
        folder = faces / "train" / ("Happy", "sad", "notes")[number % 3]
        saved(Image.fromarray(rng.integers(0, 255, (60, 60), np.uint8)), folder / f"{number}.png")
    (faces / "test" / "happy").mkdir(parents=True)
    (faces / "test" / "happy" / "never read.png").write_text("damaged")
    done = zaozi.train(faces, tmp_path / "my.recogniser", steps=1)
    assert (done.families, done.exercises) == (("happiness", "sadness"), 7)
    assert (done.run / "best.safetensors").exists()

    model, network = open_recogniser(done.output), Recogniser().eval()
    load_weights(network, model.graphs["recogniser"])
    face = np.asarray(astronaut().convert("L").resize((48, 48)), np.float32)[None]
    expected = network(torch.tensor(face)[None])[0].detach().numpy()
    assert np.allclose(Network(model, "recogniser")(face), expected, atol=1e-3)


def test_copies_of_a_face_are_never_split():
    pictures = np.random.default_rng(0).integers(0, 255, (100, 4, 4), np.uint8).repeat(2, 0)
    learnt, aside = Faces(pictures, np.arange(200) // 2).split()
    assert len(aside.labels) == 8 and not set(learnt.labels) & set(aside.labels)


def test_a_folder_without_faces_is_named(tmp_path):
    with pytest.raises(ZaoziError, match="no folders of faces"):
        zaozi.train(tmp_path, tmp_path / "my.recogniser")

"""Training and tuning the real networks, briefly."""

import json
import socket
import subprocess
import sys

import numpy as np
import pytest
import torch

import zaozi
from tests.builders import build_test_font, sanitizer_complaints
from tests.completion.fixtures import TWENTY, completed, serif
from tests.training.corpora import HANZI, build_corpus
from zaozi import ZaoziError
from zaozi.completion.painting.shipped import open_painter
from zaozi.models import Network
from zaozi.training import trainer
from zaozi.training.painter.networks import INPUTS, PainterNetworks


def test_exported_networks_compute_what_pytorch_does():
    shipped = open_painter()
    networks = PainterNetworks.of(shipped)
    assert networks.exported(like=shipped) == shipped
    fresh, rng = networks.exported(), np.random.default_rng(0)
    for name, network in networks.named_children():
        inputs = [rng.random(shape, np.float32) for shape in INPUTS[name].values()]
        expected = network(*(torch.tensor(each)[None] for each in inputs))[0].detach().numpy()
        assert np.allclose(Network(fresh, name)(*inputs), expected, atol=0.01)


def test_the_shipped_networks_draw_in_integers_nearly_as_pytorch_does(tmp_path, monkeypatch):
    shipped, calls, run = open_painter(), [], Network.__call__
    monkeypatch.setattr(
        Network, "__call__", lambda self, *inputs: calls.append(inputs) or run(self, *inputs)
    )
    completed(tmp_path, serif(TWENTY), "炒")
    networks = PainterNetworks.of(shipped)
    for name in ("layout", "brush"):
        inputs = next(each for each in calls if len(each) == len(INPUTS[name]))
        tensors = (torch.tensor(each).float()[None] for each in inputs)
        expected = getattr(networks, name)(*tensors)[0].detach().numpy()
        assert b"QLinearConv" in shipped.graphs[name]
        assert np.abs(run(Network(shipped, name), *inputs) - expected).mean() < 1


def test_two_processes_train_on_loopback_and_one_goes_on_from_there(tmp_path):
    fonts, output = build_corpus(tmp_path / "fonts"), tmp_path / "my.painter"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = f"""-m accelerate.commands.launch --multi_gpu --num_processes 2
        --main_process_ip 127.0.0.1 --main_process_port {port}
        -m zaozi train fonts -o my.painter --steps 2 --lessons 2 --json"""
    run = subprocess.run(
        [sys.executable, *launch.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    record = json.loads(run.stdout)
    assert (record["families"], record["aside"]) == (["hei"], ["song"])
    first = open_painter(output)
    assert first.graphs["brush"] != open_painter().graphs["brush"]

    with pytest.raises(ZaoziError, match="already exists"):
        zaozi.train(fonts, output)
    with pytest.raises(ZaoziError, match="other fonts or settings"):
        zaozi.train(fonts, output, seed=1, overwrite=True)
    stages = []
    options = {"steps": 3, "lessons": 2, "overwrite": True}
    zaozi.train(fonts, output, progress=lambda stage, *_: stages.append(stage), **options)
    assert stages == ["Training"] and open_painter(output) != first

    font = build_test_font(tmp_path / "in.ttf", serif(TWENTY))
    done = zaozi.complete(font, tmp_path / "out.ttf", chars="田", methods="paint", painter=output)
    assert done.glyphs[0].method == "painted" and not sanitizer_complaints(done.output)


@pytest.fixture
def short_tuning(monkeypatch):
    """Tuning that ends after a count of steps at some rate, however fast the machine is."""
    train = trainer.train

    def shortened(steps, rate):
        def briefly(course, schedule, advance):
            train(course, trainer.Schedule(steps, rate), advance=advance)

        monkeypatch.setattr(trainer, "train", briefly)

    return shortened


def tuned(folder, glyphs, **options):
    font, saved = build_test_font(folder / "in.ttf", glyphs), folder / "my.painter"
    options = {"chars": "田炒", "methods": ["paint"], **options}
    done = zaozi.complete(font, folder / "out.ttf", tune=600, save_painter=saved, **options)
    again = zaozi.complete(font, folder / "again.ttf", painter=saved, **options)
    assert again.output.read_bytes() == done.output.read_bytes()
    return done.notes[0], open_painter(saved)


def test_tuning_that_helps_is_kept_and_can_be_reused(tmp_path, short_tuning):
    def wavy(outline):
        return outline.moved_to(outline.points + 22 * np.sin(outline.points[:, ::-1] / 90))

    short_tuning(30, 2e-3)
    note, painter = tuned(tmp_path, serif(HANZI[:30], wavy))
    assert "tuning cut the layout error" in note
    assert painter.graphs["layout"] != open_painter().graphs["layout"]


def test_tuning_that_harms_is_dropped(tmp_path, short_tuning):
    short_tuning(3, 2.0)
    note, painter = tuned(tmp_path, serif(TWENTY[:6]))
    assert "did not improve" in note and painter == open_painter()


def test_too_few_glyphs_are_not_tuned_on(tmp_path):
    note, painter = tuned(tmp_path, serif(TWENTY[:3]))
    assert "not tuned" in note and painter == open_painter()

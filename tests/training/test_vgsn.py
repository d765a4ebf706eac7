"""VGSN as its paper gives it, and as a way of drawing."""

import math
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

import zaozi
from tests.builders import build_test_font, sanitizer_complaints
from tests.completion.fixtures import serif
from zaozi import ZaoziError
from zaozi.completion.vgsn import TrainedVgsn
from zaozi.models import Model
from zaozi.training.epochs import batches_in, in_epochs
from zaozi.training.vgsn.course import Objective
from zaozi.training.vgsn.network import LATENT
from zaozi.training.vgsn.run import Design

FIVE = "永和国中日"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """A serif font of five hanzi, and a VGSN that has learnt those."""
    folder = tmp_path_factory.mktemp("vgsn")
    font = build_test_font(folder / "five.ttf", serif(FIVE))
    return font, zaozi.train(font, folder / "five.vgsn", steps=200).output


@pytest.mark.parametrize("grid", [4, 8])
def test_the_layers_are_the_papers(grid):
    network, kinds = Design(grid).network(), (torch.nn.Conv2d, torch.nn.ConvTranspose2d)
    down, up = ([m.stride for m in network.modules() if type(m) is kind] for kind in kinds)
    assert len(down) == 6 and up == down[::-1]
    assert network.grid(torch.zeros(1, LATENT)).shape[2:] == (grid, grid)
    assert network(torch.zeros(2, 1, 256, 256)).shape == (2, 1, 256, 256)


def test_the_two_latent_formulas():
    mu, sigma, x = map(torch.tensor, (0.5, -1.0, 2.0))
    vgsn, vae = (Design(latent=each).network() for each in ("vgsn", "vae"))
    density = math.exp(-2) / math.sqrt(2 * math.pi)
    assert vgsn.latent(mu, sigma, x).logit() == pytest.approx(0.5 + math.exp(-1) * density, 1e-5)
    assert vae.latent(mu, sigma, x) == pytest.approx(0.5 + math.exp(-0.5) * 2)
    pictures = torch.zeros(2, 1, 256, 256)
    batch = {"source": pictures, "genuine": pictures, "noise": torch.zeros(2, LATENT)}
    assert [list(Objective(each)(batch)) for each in (vgsn, vae)] == [["mse"], ["mse", "kl"]]


@given(st.integers(2, 200), st.integers(0, 5))
def test_no_example_comes_twice_in_an_epoch(count, epoch):
    turns = batches_in(count, 32)
    seen = np.concatenate([in_epochs(count, 32, epoch * turns + at, 0) for at in range(turns)])
    assert len(set(seen)) == len(seen) == turns * min(count, 32)


def test_its_glyphs_go_through_the_check_into_a_valid_font(trained, tmp_path):
    font, vgsn = trained
    done = zaozi.complete(font, tmp_path / "a.ttf", chars="鬱魔", redraw="中", vgsn=vgsn)
    # It draws the character that it learnt, and its tries at the others are rejected.
    assert [glyph.char for glyph in done.glyphs if glyph.method == "vgsn"] == ["中"]
    assert len(done.glyphs) == 3 and not sanitizer_complaints(done.output)
    assert any("Noto Sans" in note for note in done.notes)
    alone = zaozi.complete(
        font, tmp_path / "b.otf", chars="魔", redraw="中", vgsn=vgsn, methods="vgsn"
    )
    assert alone.not_drawn == "魔" and not sanitizer_complaints(alone.output)


def test_a_hazy_picture_is_not_taken(trained, tmp_path, monkeypatch):
    font, vgsn = trained
    sharp = TrainedVgsn.picture
    monkeypatch.setattr(TrainedVgsn, "picture", lambda *given: sharp(*given).clip(90))
    done = zaozi.complete(font, tmp_path / "a.ttf", redraw="中", vgsn=vgsn)
    assert done.glyphs[0].method != "vgsn"


def test_it_is_used_only_with_the_source_that_it_learnt(trained, tmp_path):
    font, vgsn = trained
    with pytest.raises(ZaoziError, match="reads Noto Sans CJK"):
        zaozi.complete(font, tmp_path / "a.ttf", vgsn=vgsn, source=font)
    model = Model.read(vgsn, "vgsn", ["vgsn"])
    damaged = replace(model, facts=model.facts | {"windows": [[0, 0, 0]] * 2})
    (tmp_path / "a.vgsn").write_bytes(damaged.packed())
    with pytest.raises(ZaoziError, match="damaged"):
        zaozi.complete(font, tmp_path / "a.ttf", vgsn=tmp_path / "a.vgsn")
    with pytest.raises(ZaoziError, match="needs a trained one"):
        zaozi.complete(font, tmp_path / "a.ttf", methods="vgsn")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grid": 0}, "one of 4, 8"),
        ({"optimiser": "muon"}, "one of sgd, adam, rmsprop"),
        ({"chars": "永龘"}, "do not both have 龘"),
        ({"hanzi": 1}, "two hanzi or more"),
        ({"lessons": 3}, "--lessons has no use"),
    ],
)
def test_a_faulty_request_is_named_before_any_work(trained, tmp_path, options, message):
    with pytest.raises(ZaoziError, match=message):
        zaozi.train(trained[0], tmp_path / "a.vgsn", **options)
    assert not list(tmp_path.iterdir())

"""Both papers' experiments, far too small to show anything but that they run."""

import csv

import pytest
import torch

import zaozi
from tests.training.corpora import build_corpus
from zaozi import ZaoziError
from zaozi.experiments import eg_gan, vgsn
from zaozi.training.generator.objective import Objective
from zaozi.training.generator.published import PublishedNetworks
from zaozi.training.generator.terms import ZI2ZI
from zaozi.training.vgsn.run import Design


def column(path, name):
    with path.open(encoding="utf-8-sig") as stream:
        return {next(iter(row.values())): float(row[name]) for row in csv.DictReader(stream)}


def test_zi2zi_has_its_published_size_and_losses():
    with torch.device("meta"):
        generator = PublishedNetworks(1, 64, baseline=True).generator
    assert [layer.out_channels for layer in generator.down] == [64, 128, 256, *[512] * 5]
    assert generator.up[0].in_channels == 512 + 128

    networks = PublishedNetworks(2, 1, baseline=True)
    (
        torch.nn.init.zeros_(networks.critic.heads.weight),
        torch.nn.init.zeros_(networks.critic.heads.bias),
    )
    batch = {name: 255 * torch.rand(2, 1, 256, 256) for name in ("source", "genuine")}
    batch |= {"mix": torch.eye(2), "between": torch.rand(2, 1, 1, 1)}
    batch["noise"] = torch.randn(2, networks.generator.noise_size)
    losses = {name: loss.item() for name, loss in Objective(networks, ZI2ZI)(batch).items()}
    # A critic that cannot tell gives even odds, which cost the logarithm of two.
    expected = {"gen": 0.693, "disc": 1.386, "g_category": 0.693, "d_category": 0.693}
    assert losses == pytest.approx(expected | {key: losses[key] for key in ("l1", "const")}, 1e-3)
    resting = Objective(networks, ZI2ZI)(batch | {"critic_rests": torch.ones(1)})
    assert set(losses) - set(resting) == {"disc", "d_category"}


def test_eg_gans_report_and_a_second_run_that_trains_nothing(tmp_path, monkeypatch):
    monkeypatch.setitem(eg_gan.SIZES, "quick", eg_gan.Size(1, (2, 2), (1, 2), 2))
    fonts = build_corpus(tmp_path / "fonts")
    (palette := fonts / "a.palette").write_text("neutral = hei/a.ttf")
    options = {"fonts": fonts, "palette": palette, "workers": 1}
    report = zaozi.reproduce("eg-gan", tmp_path / "out", **options)
    scores, first = column(report.with_name("overall.csv"), "PSNR"), report.read_text("utf-8")
    # The palette's font is the source itself, so no model can come near it.
    assert len(scores) == 7 and max(scores, key=scores.get) == "source as it is"
    assert {path.stem for path in report.parent.glob("*.png")} == {"curves", "glyphs", "steps"}

    monkeypatch.setattr("zaozi.training.learner.Learner.stepped", None)
    assert zaozi.reproduce("EG-GAN", tmp_path / "out", **options).read_text("utf-8") == first


def test_vgsns_report(tmp_path, monkeypatch):
    monkeypatch.setitem(vgsn.SIZES, "quick", vgsn.Size(2, 1, 1, 6, 1, 5, 1))
    monkeypatch.setattr(vgsn, "_DESIGNS", [Design(4, "vae", each) for each in ("sgd", "rmsprop")])
    report = zaozi.reproduce("vgsn", tmp_path / "out", workers=1)
    assert list(column(report.with_name("quality.csv"), "PSNR")) == [
        "4x4 VAE sgd",
        "4x4 VAE rmsprop",
    ]
    unlike = column(report.with_name("pairs.csv"), "Unlikeness")
    assert unlike["default engine, 5"] < unlike["source as it is"] < unlike["VGSN, 5 pairs"]
    assert column(report.with_name("times.csv"), "sgd")["4x4"] > 0


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "report.md").write_text("mine")
    with pytest.raises(ZaoziError, match="holds something else"):
        zaozi.reproduce("vgsn", tmp_path)
    with pytest.raises(ZaoziError, match="needs --fonts and --palette"):
        zaozi.reproduce("eg-gan", tmp_path / "new")
    assert [path.name for path in tmp_path.iterdir()] == ["report.md"]

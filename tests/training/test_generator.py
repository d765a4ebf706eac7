"""EG-GAN's losses, and its second stage on a user's palette."""

import numpy as np
import pytest
import torch

import zaozi
from tests.builders import sanitizer_complaints
from tests.training.corpora import build_corpus
from zaozi import ZaoziError
from zaozi.emotion.generator import FIRST_STAGE, Generator
from zaozi.training.characters import is_held_out
from zaozi.training.generator.course import GeneratorCourse
from zaozi.training.generator.lessons import Lesson, Plan, write_lesson
from zaozi.training.generator.networks import GeneratorNetworks
from zaozi.training.generator.objective import Objective
from zaozi.training.generator.terms import SECOND_STAGE, SWITCHES, Terms

GENERATORS = {"l1", "ink", "edges", "const", "gen", "g_category", "g_cls"}
CRITICS = {"disc", "gp", "d_category", "d_cls"}


@pytest.fixture(scope="module")
def fonts(tmp_path_factory):
    return build_corpus(tmp_path_factory.mktemp("palette"))


@pytest.fixture(scope="module")
def networks():
    torch.manual_seed(0)
    return GeneratorNetworks(2)


@pytest.fixture(scope="module")
def batch(fonts, networks):
    plans = [Plan(fonts / f"{name}.npz", fonts / name / "a.ttf", 9, 0) for name in ("hei", "song")]
    for plan in plans:
        write_lesson(None, plan)
    lessons = list(map(Lesson, plans))
    assert all(sum(not is_held_out(char) for char in each.flows) == 9 for each in lessons)
    whole = GeneratorCourse(networks, lessons, Terms()).batch(np.random.default_rng(0), 0)
    return {name: values[:2] for name, values in whole.items()}


def test_each_loss_reaches_only_its_own_player(networks, batch):
    losses = Objective(networks, Terms())(batch)
    assert set(losses) == GENERATORS | CRITICS | {"flow"}
    for name, loss in losses.items():
        networks.zero_grad()
        loss.backward(retain_graph=True)
        reached = {
            key.split(".")[0]
            for key, weights in networks.named_parameters()
            if weights.grad is not None and weights.grad.any()
        }
        player = "generator" if name in GENERATORS else "critic" if name in CRITICS else "layout"
        assert reached == {player}, name


@pytest.mark.parametrize(
    ("term", "gone"),
    {
        "wasserstein": {"gen", "disc", "gp"},
        "penalty": {"gp"},
        "l1": {"l1"},
        "constancy": {"const"},
        "category": {"g_category", "d_category"},
        "classification": {"g_cls", "d_cls"},
        "detail": {"ink", "edges"},
        "layout": {"flow"},
    }.items(),
)
def test_each_term_can_be_switched_off(networks, batch, term, gone):
    whole, without = (Objective(networks, Terms().without(off))(batch) for off in ([], [term]))
    assert set(whole) - set(without) == gone
    assert all(torch.equal(whole[name], loss) for name, loss in without.items())


@pytest.mark.parametrize("device", ["noise", "registration"])
def test_noise_and_registration_can_be_switched_off(networks, batch, device):
    whole, without = (Objective(networks, Terms().without(off))(batch) for off in ([], [device]))
    assert whole["l1"] != without["l1"]


def test_the_penalty_is_the_papers(networks, batch):
    class Slope(torch.nn.Module):
        """A critic whose gradient has a norm of 3 everywhere."""

        def forward(self, pair):
            return (3 * pair.flatten(1).sum(1, keepdim=True) / pair[0].numel() ** 0.5).repeat(1, 5)

    objective = Objective(networks, SECOND_STAGE)
    objective.critic = Slope()
    assert objective(batch)["gp"].item() == pytest.approx(10 * (3 - 1) ** 2, rel=1e-2)


def test_an_unknown_or_last_term_cannot_be_switched_off():
    with pytest.raises(ZaoziError, match="no term 'magic'"):
        Terms().without(["magic"])
    with pytest.raises(ZaoziError, match="nothing teaches"):
        Terms().without(SWITCHES)


def test_a_palette_of_ones_own_fonts_becomes_a_generator_and_a_font(fonts, tmp_path):
    palette = fonts / "my.palette"
    palette.write_text("neutral = hei/a.ttf\nsadness = song\\a.ttf\nfear = song/a.ttf")
    done = zaozi.train(palette, tmp_path / "my.generator", steps=2, hanzi=12)
    assert done.exercises == 24 and set(done.losses) > CRITICS
    ours, first = Generator.read(done.output), Generator.read(FIRST_STAGE)
    assert (ours.palette["anger"], ours.palette["fear"], ours.palette["sadness"]) == (0, 1, 1)
    assert len(first.manners) == 27
    after, before = (
        GeneratorNetworks.of(each.model.graphs, len(each.manners)).generator.brush
        for each in (ours, first)
    )
    assert torch.equal(after.deeper.kernel, before.deeper.kernel)
    assert not torch.equal(after.finish.kernel, before.finish.kernel)

    made = zaozi.emote(tmp_path / "a.ttf", mix="fear", text="田", generator=done.output)
    assert {glyph.char: glyph.method for glyph in made.glyphs}["田"] == "painted"
    assert not sanitizer_complaints(made.output)

    # The same names for other fonts: the lessons that are there would be wrong.
    palette.write_text("neutral = song/a.ttf\nsadness = hei/a.ttf\nfear = hei/a.ttf")
    with pytest.raises(ZaoziError, match="other fonts or settings"):
        zaozi.train(palette, done.output, steps=2, hanzi=12, overwrite=True)


def test_a_missing_font_or_an_idle_option_is_named_before_any_work(tmp_path):
    (tmp_path / "my.palette").write_text("neutral = none.ttf")
    with pytest.raises(ZaoziError, match=r"none\.ttf, which does not exist"):
        zaozi.train(tmp_path / "my.palette", tmp_path / "my.generator")
    with pytest.raises(ZaoziError, match="--lessons has no use"):
        zaozi.train(tmp_path / "my.palette", tmp_path / "my.generator", lessons=3)
    assert not (tmp_path / "my.run").exists()

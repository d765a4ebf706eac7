from dataclasses import replace

import numpy as np
import pytest
import safetensors.torch
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from zaozi import ZaoziError
from zaozi.training import checkpoint, trainer


class Line(torch.nn.Module):
    def __init__(self):
        super().__init__()
        torch.manual_seed(0)
        self.layer = torch.nn.Linear(3, 2)

    def forward(self, batch):
        return {"miss": (self.layer(batch["x"]) - batch["x"][:, :2] - 0.5).square().mean()}


class LineCourse:
    def __init__(self, scale=1.0):
        self.objective, self.scale = Line(), scale

    def batch(self, rng, turn=0):
        return {"x": torch.tensor(rng.normal(size=(16, 3)) * self.scale, dtype=torch.float32)}

    def validation(self):
        return [self.batch(np.random.default_rng(99))]

    def sheet(self, batch):
        return np.zeros((4, 4), np.uint8)


SCHEDULE = trainer.Schedule(steps=120, rate=0.05, report_every=25)


def test_training_lowers_the_loss_and_keeps_a_journal(tmp_path):
    course = LineCourse()
    before = trainer.losses_on(course.objective, course.validation())["miss"]
    trainer.train(course, SCHEDULE, tmp_path)
    curves = EventAccumulator(str(tmp_path / "curves")).Reload()
    last = curves.Scalars("miss/validation")[-1]
    assert last.step == 120 and last.value < before / 20
    assert (tmp_path / "sheets" / "000120.png").exists()


def test_a_run_that_is_stopped_and_resumed_ends_with_the_same_weights(tmp_path):
    def stop(progress):
        if progress > 0.5:
            raise KeyboardInterrupt

    whole, resumed, done = LineCourse(), LineCourse(), []
    trainer.train(whole, SCHEDULE)
    with pytest.raises(KeyboardInterrupt):
        trainer.train(LineCourse(), SCHEDULE, tmp_path, stop)
    trainer.train(resumed, SCHEDULE, tmp_path, done.append)
    assert len(done) == 70
    assert torch.equal(whole.objective.layer.weight, resumed.objective.layer.weight)
    assert torch.equal(whole.objective.layer.bias, resumed.objective.layer.bias)


def test_a_diverging_run_stops_before_it_spoils_the_weights():
    course = LineCourse(scale=np.inf)
    with pytest.raises(ZaoziError, match="diverged"):
        trainer.train(course, SCHEDULE)
    assert course.objective.layer.weight.isfinite().all()


def test_a_compiler_that_loses_gradients_is_caught(monkeypatch):
    def lossy(model):
        return lambda batch: {"miss": 0 * model(batch)["miss"]}

    monkeypatch.setattr(torch, "compile", lossy)
    with pytest.raises(ZaoziError, match="compiles the networks wrongly"):
        trainer.train(LineCourse(), trainer.Schedule(5, 0.01, compiled=True))


def test_a_pickle_or_another_models_checkpoint_is_refused(tmp_path):
    path = tmp_path / "checkpoint.safetensors"
    torch.save(Line().state_dict(), path)
    with pytest.raises(ZaoziError, match="damaged"):
        checkpoint.load(path, Line(), [])
    checkpoint.save(path, 1, torch.nn.Linear(5, 5), [])
    with pytest.raises(ZaoziError, match="another model"):
        checkpoint.load(path, Line(), [])


def test_format_one_opens_and_a_later_one_is_named(tmp_path):
    path, model = tmp_path / "checkpoint.safetensors", torch.nn.Linear(1, 1, bias=False)
    tensors = {"model/weight": torch.tensor([[7.0]])}
    safetensors.torch.save_file(tensors, path, {"format": "1", "step": "9"})
    assert (checkpoint.load(path, model, []), model.weight.item()) == (9, 7)
    safetensors.torch.save_file(tensors, path, {"format": "2", "step": "9"})
    with pytest.raises(ZaoziError, match="this version"):
        checkpoint.load(path, model, [])


def test_a_run_can_end_with_its_best_checkpoint_even_after_a_kill(tmp_path):
    class Misled(LineCourse):
        """It validates on what its first weights get right, so it only gets worse."""

        def validation(self):
            return [{"x": torch.tensor([[-0.5, -0.5, 0]])}]

        def batch(self, rng, turn=0):
            return {"x": torch.tensor([[30.0, -40, 20]])}

    def stop(progress):
        if progress > 0.5:
            raise KeyboardInterrupt

    schedule, course = replace(SCHEDULE, chosen_by="miss"), Misled()
    with pytest.raises(KeyboardInterrupt):
        trainer.train(Misled(), schedule, tmp_path, stop)
    trainer.train(course, schedule, tmp_path)
    curves = EventAccumulator(str(tmp_path / "curves")).Reload()
    seen = [event.value for event in curves.Scalars("miss/validation")]
    kept = trainer.losses_on(course.objective, course.validation())["miss"]
    assert kept == pytest.approx(min(seen)) and kept < seen[-1]


def test_a_child_can_learn_at_a_rate_of_its_own():
    def moved(own_rates):
        course = LineCourse()
        before = course.objective.layer.bias.detach().clone()
        trainer.train(course, trainer.Schedule(1, 0.1, own_rates=own_rates))
        return (course.objective.layer.bias - before).norm().item()

    assert moved({"layer": 3}) == pytest.approx(3 * moved({}), rel=1e-3)

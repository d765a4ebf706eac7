"""A run's state in one file. It is in safetensors, so loading it cannot run code."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import safetensors
import safetensors.torch
from torch import Tensor, nn
from torch.optim import Optimizer

from zaozi import atomic
from zaozi.errors import ZaoziError

FORMAT = "1"


def save(
    path: Path, step: int, model: nn.Module, optimizers: Sequence[Optimizer], **about: str
) -> None:
    """Replace the checkpoint. A kill at any moment leaves the old one or the new one."""
    tensors = {f"model/{name}": value for name, value in model.state_dict().items()}
    for number, optimizer in enumerate(optimizers):
        for parameter, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}/{parameter}/{name}": value for name, value in state.items()}
    tensors = {name: value.detach().cpu().contiguous() for name, value in tensors.items()}
    about |= {"format": FORMAT, "step": str(step)}
    atomic.write_file(path, safetensors.torch.save(tensors, about))


def load(path: Path, model: nn.Module, optimizers: Sequence[Optimizer]) -> int:
    """Bring a model and its optimisers to the checkpoint's state. Returns its step."""
    with _opened(path) as about:
        tensors = safetensors.torch.load_file(path)
        model.load_state_dict(_under("model", tensors))
        for number, optimizer in enumerate(optimizers):
            own = _under(str(number), tensors)
            state = {int(at): _under(at, own) for at in {name.split("/")[0] for name in own}}
            optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return int(about["step"])


class Best:
    """Keeps the weights at which one validation loss was lowest. With none named, does nothing."""

    def __init__(self, folder: Path, model: nn.Module, loss: str | None) -> None:
        self._path, self._model, self._loss = folder / "best.safetensors", model, loss

    def offer(self, step: int, losses: Mapping[str, float]) -> None:
        if self._loss and losses[self._loss] <= self._lowest():
            save(self._path, step, self._model, [], loss=repr(losses[self._loss]))

    def restore(self) -> None:
        if self._loss and self._path.exists():
            load(self._path, self._model, [])

    def _lowest(self) -> float:
        if not self._path.exists():
            return float("inf")
        with _opened(self._path) as about:
            return float(about["loss"])


@contextmanager
def _opened(path: Path) -> Iterator[dict[str, str]]:
    """A checkpoint's metadata. Whatever fails while it is in use is put down to the file."""
    try:
        with safetensors.safe_open(path, "pt") as file:
            about = file.metadata() or {}
        if about.get("format") != FORMAT:
            raise ZaoziError(f"{path} is not a checkpoint that this version of Zaozi reads.")
        yield about
    except (safetensors.SafetensorError, RuntimeError, ValueError, KeyError) as error:
        raise ZaoziError(f"{path} is damaged, or is another model's checkpoint.") from error


def _under(folder: str, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
    start = f"{folder}/"
    return {key.removeprefix(start): each for key, each in tensors.items() if key.startswith(start)}

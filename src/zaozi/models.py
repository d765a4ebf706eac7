"""Model files, and running the networks in them without PyTorch.

A model file is a zip of ONNX graphs and a `model.json` that gives its kind and format version.
A graph can neither run code nor read other files.
"""

from __future__ import annotations

import io
import json
import os
import zipfile
import zlib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zaozi.errors import ZaoziError, cause_of

FORMAT = 1
MOST_BYTES = 200_000_000
_ABOUT = "model.json"
_WEIGHTS_FOLDER = "session.model_external_initializers_file_folder_path"

# Unless this is set before it loads, ONNX Runtime stores a device identifier and reports its use.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


@dataclass(frozen=True)
class Model:
    """Some networks that work together. It can be sent to another process."""

    kind: str
    graphs: Mapping[str, bytes] = field(repr=False)
    facts: Mapping[str, Any] = field(default_factory=dict, repr=False)
    """Whatever else this kind of model needs, as JSON has it."""

    @classmethod
    def read(cls, path: Path, kind: str, networks: Collection[str]) -> Model:
        """The model at `path`, which must be of this kind and have these networks."""
        with reading(path, kind), zipfile.ZipFile(path) as archive:
            _check_size(path, sum(entry.file_size for entry in archive.infolist()))
            about = json.loads(archive.read(_ABOUT))
            if about["format"] != FORMAT:
                raise ZaoziError(f"{path} was saved by a newer Zaozi. Upgrade to use it.")
            if about["kind"] != kind:
                raise ZaoziError(f"{path} is a model, but not a {kind}.")
            graphs = {name: archive.read(f"{name}.onnx") for name in networks}
            return cls(kind, graphs, about.get("facts", {}))

    @classmethod
    def of_graph(cls, path: Path, kind: str) -> Model:
        """A bare ONNX file, as a model whose one network is named after its kind."""
        with reading(path, kind):
            _check_size(path, path.stat().st_size)
            return cls(kind, {kind: path.read_bytes()})

    def packed(self) -> bytes:
        """The file's bytes. They depend on the weights alone."""
        about = {"kind": self.kind, "format": FORMAT, "facts": self.facts}
        members = {_ABOUT: json.dumps(about).encode()}
        members |= {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return stream.getvalue()


@contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Turn whatever goes wrong in reading a model into one line for the user."""
    try:
        yield
    except OSError as error:
        raise ZaoziError(f"Cannot read {path}: {cause_of(error)}.") from error
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError) as error:
        raise ZaoziError(f"{path} is not a {kind} file, or is damaged.") from error


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise ZaoziError(f"{path} holds over {MOST_BYTES // 10**6} MB: too large.")


@lru_cache(maxsize=4)
def _session_of(graph: bytes) -> Any:
    """Kept, as loading one takes as long as drawing ten glyphs."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    # Otherwise a graph could name a file in the working folder as its weights.
    options.add_session_config_entry(_WEIGHTS_FOLDER, os.devnull)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


class Network:
    """One of a model's networks, run on one thread and one example at a time.

    So its results do not depend on how work is shared out.
    """

    def __init__(self, model: Model, name: str) -> None:
        self._name = name if name == model.kind else f"{model.kind}'s {name} network"
        with self._reporting_damage():
            self._session = _session_of(model.graphs[name])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._outputs = [each.name for each in self._session.get_outputs()]
        self.shapes: list[list[int | str | None]] = [i.shape for i in self._session.get_inputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: NDArray[Any]) -> NDArray[np.float32]:
        """The first output."""
        return next(iter(self.named(*inputs).values()))

    def named(self, *inputs: NDArray[Any]) -> dict[str, NDArray[np.float32]]:
        """Every output, by its name."""
        batches = (np.asarray(each, np.float32)[None] for each in inputs)
        with self._reporting_damage():
            outputs = self._session.run(None, dict(zip(self._inputs, batches, strict=True)))
            pairs = zip(self._outputs, outputs, strict=True)
            return {name: np.asarray_chkfinite(batch[0]) for name, batch in pairs}

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            raise ZaoziError(f"The {self._name} is damaged, or of another kind.") from error

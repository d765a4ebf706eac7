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
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zaozi.errors import ZaoziError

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

    @classmethod
    def read(cls, path: Path, kind: str, networks: Collection[str]) -> Model:
        """The model at `path`, which must be of this kind and have these networks."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
                    raise ZaoziError(f"{path} holds over {MOST_BYTES // 10**6} MB: too large.")
                about = json.loads(archive.read(_ABOUT))
                if about["format"] != FORMAT:
                    raise ZaoziError(f"{path} was saved by a newer Zaozi. Upgrade to use it.")
                if about["kind"] != kind:
                    raise ZaoziError(f"{path} is a model, but not a {kind}.")
                return cls(kind, {name: archive.read(f"{name}.onnx") for name in networks})
        except OSError as error:
            raise ZaoziError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError) as error:
            raise ZaoziError(f"{path} is not a {kind} file, or is damaged.") from error

    def packed(self) -> bytes:
        """The file's bytes. They depend on the weights alone."""
        members = {_ABOUT: json.dumps({"kind": self.kind, "format": FORMAT}).encode()}
        members |= {f"{name}.onnx": graph for name, graph in self.graphs.items()}
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for name, data in members.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
        return stream.getvalue()


class Network:
    """One of a model's networks, run on one thread and one example at a time.

    So its results do not depend on how work is shared out.
    """

    def __init__(self, model: Model, name: str) -> None:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, 4
        # Otherwise a graph could name a file in the working folder as its weights.
        options.add_session_config_entry(_WEIGHTS_FOLDER, os.devnull)
        self._name = f"{model.kind}'s {name} network"
        with self._reporting_damage():
            self._session = onnxruntime.InferenceSession(
                model.graphs[name], options, ["CPUExecutionProvider"]
            )
        self._inputs = [each.name for each in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> NDArray[np.float32]:
        batches = (np.asarray(each, np.float32)[None] for each in inputs)
        with self._reporting_damage():
            output = self._session.run(None, dict(zip(self._inputs, batches, strict=True)))[0][0]
            return np.asarray_chkfinite(output)

    @contextmanager
    def _reporting_damage(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # ONNX Runtime's errors have no base of their own.
            raise ZaoziError(f"The {self._name} is damaged.") from error

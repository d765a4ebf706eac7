import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from zaozi import ZaoziError, models
from zaozi.completion.painting.shipped import SHIPPED, open_painter
from zaozi.models import Model, Network


def saved(path, about, **graphs):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("model.json", json.dumps(about))
        for name, graph in graphs.items():
            archive.writestr(f"{name}.onnx", graph)
    return path


@given(st.dictionaries(st.sampled_from(["eye", "brush"]), st.binary()))
def test_a_model_is_read_as_it_was_written(tmp_path_factory, graphs):
    path = tmp_path_factory.mktemp("model") / "my.painter"
    path.write_bytes(Model("painter", graphs).packed())
    assert Model.read(path, "painter", graphs) == Model("painter", graphs)


def test_format_one_opens(tmp_path):
    path = saved(tmp_path / "a.painter", {"kind": "painter", "format": 1}, eye=b"weights")
    assert Model.read(path, "painter", ["eye"]).graphs == {"eye": b"weights"}


@pytest.mark.parametrize(
    ("about", "message"),
    [
        ({"kind": "painter", "format": 2}, "newer Zaozi"),
        ({"kind": "palette", "format": 1}, "not a painter"),
        ({"kind": "painter", "format": 1}, "damaged"),
        ([], "damaged"),
    ],
)
def test_another_kind_of_file_is_named(tmp_path, about, message):
    with pytest.raises(ZaoziError, match=message):
        open_painter(saved(tmp_path / "a.painter", about))


def test_a_missing_cut_or_huge_file_is_refused(tmp_path, monkeypatch):
    with pytest.raises(ZaoziError, match="Cannot read"):
        open_painter(tmp_path / "none.painter")
    (tmp_path / "cut.painter").write_bytes(SHIPPED.read_bytes()[:5000])
    with pytest.raises(ZaoziError, match="damaged"):
        open_painter(tmp_path / "cut.painter")
    monkeypatch.setattr(models, "MOST_BYTES", 10**6)
    with pytest.raises(ZaoziError, match="too large"):
        open_painter()


def test_a_damaged_or_mismatched_network_is_one_error():
    with pytest.raises(ZaoziError, match="eye network"):
        Network(Model("painter", {"eye": b"not a graph"}), "eye")
    with pytest.raises(ZaoziError, match="eye network"):
        Network(open_painter(), "eye")(np.zeros((3, 5, 5)))


def test_a_graph_cannot_take_its_weights_from_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = onnx.load_model_from_string(open_painter().graphs["eye"])
    onnx.save(graph, "eye.onnx", save_as_external_data=True, location="private.bin")
    with pytest.raises(ZaoziError, match="eye network"):
        Network(Model("painter", {"eye": (tmp_path / "eye.onnx").read_bytes()}), "eye")


def test_the_shipped_painter_is_small_and_names_no_source_file():
    assert SHIPPED.stat().st_size < 5_000_000
    assert not any(b'.py"' in graph for graph in open_painter().graphs.values())


def test_running_a_network_leaves_no_telemetry_behind(tmp_path):
    script = """if True:
        from zaozi.completion.painting.shipped import open_painter
        from zaozi.models import Network
        Network(open_painter(), "eye")
    """
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    subprocess.run([sys.executable, "-c", script], env=kept | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.iterdir())

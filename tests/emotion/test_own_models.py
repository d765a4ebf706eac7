"""A user's own ONNX recogniser and detector, as the smallest graphs that keep each contract."""

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

import zaozi
from tests.emotion.photos import astronaut, saved
from zaozi import ZaoziError
from zaozi.emotion.finding import find_faces
from zaozi.models import Model


def written(path, nodes, shape, outputs, constants, **metadata):
    def value(name, shape):
        return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    weights = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    ends = [value(*each) for each in outputs.items()]
    graph = helper.make_graph(nodes, "test", [value("input", shape)], ends, weights)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 11)], ir_version=6)
    helper.set_model_props(model, metadata)
    onnx.save(model, path)
    return path


def recogniser(path, scores, shape=(1, 3, 64, 64), **metadata):
    nodes = [helper.make_node("Identity", ["fixed"], ["scores"])]
    fixed = np.array([scores], np.float32)
    return written(path, nodes, shape, {"scores": fixed.shape}, {"fixed": fixed}, **metadata)


def emoted(folder, **models):
    photo = saved(astronaut(), folder / "a.jpg")
    return zaozi.emote(folder / "out.svg", photo=photo, text="一", overwrite=True, **models)


def test_a_recogniser_may_give_probabilities_or_logits(tmp_path):
    probabilities = np.array([0.6, 0.04, 0.2, 0.04, 0.04, 0.04, 0.04])
    for scores in (probabilities, np.log(probabilities) + 9):
        done = emoted(tmp_path, recogniser=recogniser(tmp_path / "a.onnx", scores))
        assert done.mix == pytest.approx({"anger": 0.75, "fear": 0.25})


def test_a_recogniser_may_name_its_own_emotions(tmp_path):
    model = recogniser(tmp_path / "a.onnx", [0.1, 0.9], emotions="sad, contempt")
    assert emoted(tmp_path, recogniser=model).mix == pytest.approx(
        {"contempt": 0.9, "sadness": 0.1}
    )


def test_a_model_that_breaks_the_contract_is_named(tmp_path):
    with pytest.raises(ZaoziError, match="8 scores for 7 emotions"):
        emoted(tmp_path, recogniser=recogniser(tmp_path / "a.onnx", [1] * 8))
    with pytest.raises(ZaoziError, match="must take one face"):
        emoted(tmp_path, recogniser=recogniser(tmp_path / "a.onnx", [1] * 7, (1, 48, 48, 1)))
    (tmp_path / "text.onnx").write_text("not a graph")
    with pytest.raises(ZaoziError, match="detector is damaged"):
        emoted(tmp_path, detector=tmp_path / "text.onnx")
    with pytest.raises(ZaoziError, match="not a YuNet model"):
        emoted(tmp_path, detector=recogniser(tmp_path / "a.onnx", [1], (1, 3, 640, 640)))


def test_a_detector_with_yunets_outputs_places_and_tilts_the_face(tmp_path):
    """It takes each white cell of 32 px for a face three cells wide, with one eye lower."""
    nodes, constants, outputs = [], {}, {}
    heads = {"cls": [-20], "obj": [1], "bbox": [0.5, 0.5, *np.log([3, 3])], "kps": [0, 0] + [1] * 8}
    for stride in (8, 16, 32):
        window = {"kernel_shape": [stride] * 2, "strides": [stride] * 2}
        nodes.append(helper.make_node("AveragePool", ["input"], [f"cells{stride}"], **window))
        for head, bias in heads.items():
            name, sees = f"{head}_{stride}", head == "cls" and stride == 32
            constants[f"{name}w"] = np.full((len(bias), 3, 1, 1), sees * 7 / 255, np.float32)
            constants[f"{name}b"] = np.array(bias, np.float32)
            outputs[name] = [1, 640 // stride, 640 // stride, len(bias)]
            nodes += [
                helper.make_node(
                    "Conv",
                    [f"cells{stride}", f"{name}w", f"{name}b"],
                    [f"{name}c"],
                    kernel_shape=[1, 1],
                ),
                helper.make_node("Transpose", [f"{name}c"], [name], perm=[0, 2, 3, 1]),
            ]
    path = written(tmp_path / "yunet.onnx", nodes, (1, 3, 640, 640), outputs, constants)
    photo, detector = np.zeros((900, 1280, 3), np.uint8), Model.of_graph(path, "detector")
    assert find_faces(photo, detector) == []
    photo[128:192, 640:704] = 255
    (face,) = find_faces(photo, detector)
    assert (face.x, face.y, face.side, face.tilt) == pytest.approx((672, 160, 192, 45), abs=0.1)

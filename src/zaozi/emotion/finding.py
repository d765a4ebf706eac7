"""Finding the faces in a photo, with OpenCV's cascade or with the user's YuNet detector."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np

from zaozi.emotion.face import Face
from zaozi.errors import ZaoziError
from zaozi.glyphs.outline import Floats
from zaozi.glyphs.raster import Pixels
from zaozi.models import Model, Network
from zaozi.pictures import on_white, open_picture

_KEPT, _SEARCHED = 1600, (160, 640)
"""The longer side of a photo: the most that is kept, and the range that it is searched at."""
_CASCADE = "haarcascade_frontalface_alt2.xml"
_TILTS, _GROWTH = (-18, 0, 18), 1.1
_WINDOW = 0.95
"""The cascade's window, as a share of a face as FER2013 crops it."""
_MARGIN = 0.12
"""Added round the photo, as the cascade needs room round a face that fills it."""
_FEWEST_VOTES, _BESIDE_THE_SUREST = 7, 0.15
_SAME_FACE = 0.3
"""Two finds are one face if they differ by less in place and in size, for their size."""
_YUNET_SIDE, _YUNET_SURE = 640, 0.7


def read_photo(path: Path) -> Pixels:
    """A photo as RGB, upright, and no larger than a face needs."""
    return np.asarray(on_white(open_picture(path, _KEPT // 2), _KEPT))[..., :3]


def find_faces(photo: Pixels, detector: Model | None = None) -> list[Face]:
    """The faces in an RGB photo, the largest first."""
    longer = max(photo.shape[:2])
    scale = (_YUNET_SIDE if detector else np.clip(longer, *_SEARCHED)) / longer
    size = [max(round(side * scale), 1) for side in photo.shape[1::-1]]
    way = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    small = np.asarray(cv2.resize(photo, size, interpolation=way), np.uint8)
    found = _by_yunet(small, detector) if detector else _agreed(_by_cascade(small))
    faces = [Face(x / scale, y / scale, side / scale, tilt) for x, y, side, tilt in found.tolist()]
    return sorted(faces, key=lambda face: -face.side)


def _by_cascade(photo: Pixels) -> Floats:
    """Every window that looks like a face: its centre, side and tilt."""
    grey = cv2.cvtColor(photo, cv2.COLOR_RGB2GRAY)
    # The cascade passes over a window of low contrast, and so over every face in a dim photo.
    grey = cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)
    size = np.array(grey.shape[::-1])
    margin = round(_MARGIN * size.max())
    finds = []
    for tilt in _TILTS:
        turn = cv2.getRotationMatrix2D((size / 2).tolist(), tilt, 1)
        turn[:, 2] += margin
        canvas = (size + 2 * margin).tolist()
        turned = cv2.warpAffine(grey, turn, canvas, borderMode=cv2.BORDER_REPLICATE)
        boxes = np.reshape(_cascade().detectMultiScale(turned, _GROWTH, 0, 0, (26, 26)), (-1, 4))
        back = cv2.invertAffineTransform(turn)
        centres = (boxes[:, :2] + boxes[:, 2:] / 2) @ back[:, :2].T + back[:, 2]
        inside = ((centres > 0) & (centres < size)).all(1)
        sides, tilts = boxes[:, 2] / _WINDOW, np.full(len(boxes), tilt)
        finds.append(np.column_stack([centres, sides, tilts])[inside])
    return np.concatenate(finds)


def _agreed(finds: Floats) -> Floats:
    """A face is found many times over, and a chance likeness only once or twice."""
    faces, needed = [], float(_FEWEST_VOTES)
    places, sides = finds[:, :2] @ [1, 1j], finds[:, 2]
    apart = np.abs(places[:, None] - places) / np.maximum(sides[:, None], sides)
    same = (apart < _SAME_FACE) & (np.abs(np.log(sides[:, None] / sides)) < _SAME_FACE)
    left = np.ones(len(finds), bool)
    while left.any():
        votes = (same & left).sum(1) * left
        if votes[best := votes.argmax()] < needed:
            break
        faces.append(finds[same[best] & left].mean(0))
        needed = max(needed, _BESIDE_THE_SUREST * votes[best])
        left &= apart[best] > 0.5
    return np.reshape(faces, (-1, 4))


@cache
def _cascade() -> cv2.CascadeClassifier:
    # From memory, as OpenCV cannot open a path with Chinese in it on Windows.
    text = (files("cv2.data") / _CASCADE).read_text("utf-8")
    storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
    cascade = cv2.CascadeClassifier()
    cascade.read(storage.getFirstTopLevelNode())
    return cascade


def _by_yunet(photo: Pixels, detector: Model) -> Floats:
    """As OpenCV's FaceDetectorYN decodes it. That class itself crashes on some graphs."""
    square = np.zeros((_YUNET_SIDE, _YUNET_SIDE, 3), np.uint8)
    square[: photo.shape[0], : photo.shape[1]] = photo[..., ::-1]
    outputs = Network(detector, detector.kind).named(square.transpose(2, 0, 1))
    finds = []
    for stride in (8, 16, 32):
        cells = np.indices([_YUNET_SIDE // stride] * 2).reshape(2, -1)[::-1].T
        try:
            kind, thing, box, marks = (
                outputs[f"{head}_{stride}"].reshape(len(cells), width)
                for head, width in {"cls": 1, "obj": 1, "bbox": 4, "kps": 10}.items()
            )
        except (KeyError, ValueError):
            raise ZaoziError("The detector is not a YuNet model.") from None
        sure = np.sqrt(kind.clip(0, 1) * thing.clip(0, 1))
        sides = (np.exp(box[:, 2:].clip(0, 5)).mean(1) * stride).clip(max=_YUNET_SIDE)
        # The first two landmarks are the eyes, from the picture's left.
        tilts = np.degrees(np.arctan2(*(marks[:, 2:4] - marks[:, :2]).T[::-1]))
        finds.append(np.column_stack([(cells + box[:, :2]) * stride, sides, tilts, sure]))
    x, y, side, _, sure = (found := np.concatenate(finds)).T
    boxes = np.column_stack([x - side / 2, y - side / 2, side, side]).tolist()
    return found[list(cv2.dnn.NMSBoxes(boxes, sure.tolist(), _YUNET_SURE, _SAME_FACE)), :4]

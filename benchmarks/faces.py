"""The recogniser's accuracy: on faces as they are, and on the same faces found in pictures.

    python -m benchmarks.faces fer2013/valid [--every 1] [--recogniser FILE]

For the second figure each face is enlarged 2 to 4 times, tilted by up to 15 degrees, and pasted
somewhere on one of scikit-image's photographs. It is found if the largest face reported lies on it.
"""

import argparse
from functools import cache
from importlib import import_module
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from skimage import data

from zaozi.emotion.face import Face
from zaozi.emotion.finding import find_faces
from zaozi.emotion.names import EXPRESSIONS
from zaozi.emotion.recogniser import Recogniser, open_recogniser
from zaozi.training.recogniser.faces import Faces
from zaozi.workers import one_thread, spread

SIDE, SCENE = 48, (320, 240)
recogniser_at = cache(lambda path: Recogniser(open_recogniser(path)))


@cache
def backdrops() -> list[Image.Image]:
    pictures = (data.coffee(), data.rocket(), data.brick(), data.grass(), data.gravel())
    return [Image.fromarray(each).convert("RGB").resize(SCENE) for each in pictures]


def scene_with(face: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, Face]:
    side, tilt = int(rng.integers(2 * SIDE, 4 * SIDE)), rng.uniform(-15, 15)
    patch = Image.fromarray(face).resize((side, side), Image.Resampling.BICUBIC).convert("RGBA")
    patch = patch.rotate(-tilt, Image.Resampling.BICUBIC, expand=True)
    left, top = (int(rng.integers(whole - patch.width + 1)) for whole in SCENE)
    scene = backdrops()[rng.integers(len(backdrops()))].copy()
    scene.paste(patch, (left, top), patch)
    return np.asarray(scene), Face(left + patch.width / 2, top + patch.height / 2, side, tilt)


def answers(path: str | None, job: tuple[int, np.ndarray]) -> tuple[int, int]:
    """The expression read in the face as it is, and in a picture; -1 if it is not found there."""

    def read(photo: np.ndarray, face: Face) -> int:
        return EXPRESSIONS.index(next(iter(recogniser_at(path).probabilities(photo, face))))

    seed, picture = job
    scene, true = scene_with(picture, np.random.default_rng(seed))
    with one_thread():
        plain = read(cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB), Face(SIDE / 2, SIDE / 2, SIDE, 0))
        for face in find_faces(scene)[:1]:
            if np.hypot(face.x - true.x, face.y - true.y) < true.side / 3:
                return plain, read(scene, face)
    return plain, -1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1)
    parser.add_argument("--recogniser")
    given = parser.parse_args()
    faces = Faces.read(given.folder, SIDE)
    jobs, labels = list(enumerate(faces.pictures))[:: given.every], faces.labels[:: given.every]
    with spread(answers, given.recogniser, jobs, None) as results:
        plain, placed = np.array(list(results)).T
    print(f"{'':10} {'faces':>6} {'as is':>7} {'found':>7} | of those found: as is, in a picture")
    groups = {name: labels == label for label, name in enumerate(EXPRESSIONS)}
    for name, own in (groups | {"all": labels >= 0}).items():
        found = own & (placed >= 0)
        shares = [
            (plain == labels)[own],
            found[own],
            *((each == labels)[found] for each in (plain, placed)),
        ]
        print(f"{name:10} {own.sum():6}", *(f"{each.mean():7.1%}" for each in shares))
    print(f"In a picture, counting a face not found as wrong: {(placed == labels).mean():.1%}")


if __name__ == "__main__":
    # Workers can reach the caches above only in a module that has a name.
    import_module("benchmarks.faces").main()

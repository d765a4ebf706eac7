"""Photos for tests. The astronaut is NASA's portrait of Eileen Collins, in the public domain."""

from pathlib import Path

from PIL import Image
from skimage import data

HEIC = Path(__file__).with_name("astronaut.heic")
"""The same portrait at half size. It is stored because no test dependency writes HEIC."""


def astronaut():
    return Image.fromarray(data.astronaut())


def saved(image, path, **options):
    path.parent.mkdir(exist_ok=True)
    image.save(path, **options)
    return path

"""The pictures in a photo, a scan or a PDF, in grey."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pypdfium2
from PIL import Image

from zaozi.errors import ZaoziError
from zaozi.glyphs.raster import Pixels
from zaozi.pictures import on_white, open_frames

MOST_PAGES, _SIDE = 200, 4200


def pictures_in(path: Path) -> Iterator[Pixels]:
    pages = _pdf_pages(path) if path.suffix.lower() == ".pdf" else open_frames(path, _SIDE // 2)
    for number, picture in enumerate(pages, 1):
        if number > MOST_PAGES:
            raise ZaoziError(f"{path} has more than {MOST_PAGES} pages.")
        yield np.asarray(on_white(picture, _SIDE).convert("L"))


def _pdf_pages(path: Path) -> Iterator[Image.Image]:
    try:
        with pypdfium2.PdfDocument(path.read_bytes()) as document:
            for page in document:
                yield page.render(0.8 * _SIDE / max(page.get_size())).to_pil().convert("RGBA")
    except OSError as error:
        raise ZaoziError(f"Cannot read {path}: {error.strerror}.") from None
    except (pypdfium2.PdfiumError, ValueError) as error:
        raise ZaoziError(f"{path} is not a PDF, or is damaged or locked.") from error

"""Opening a picture that a user brings: a photo, a scan or a drawing."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pi_heif
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from zaozi.errors import ZaoziError, cause_of

MOST_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "BMP", "TIFF", "WEBP", "GIF", "HEIF")
_DEEP_MODES = ("I", "F")
"""The first letter of each of Pillow's modes with more than 8 bits."""

pi_heif.register_heif_opener()


def open_picture(path: Path, enough: int | None = None) -> Image.Image:
    """The first frame, upright, as RGBA or as floating-point grey.

    If a side of `enough` pixels will do, a JPEG is decoded smaller, which is far quicker.
    """
    return next(open_frames(path, enough))


def open_frames(path: Path, enough: int | None = None) -> Iterator[Image.Image]:
    """The same for each page of a TIFF. Other formats' further frames are only previews."""
    too_large = ZaoziError(f"{path} has more than {MOST_PIXELS // 10**6} million pixels.")
    try:
        # Pillow warns of odd metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(path, formats=_FORMATS)
        with image:
            for frame in ImageSequence.Iterator(image) if image.format == "TIFF" else [image]:
                if enough:
                    frame.draft(None, (enough, enough))
                if frame.width * frame.height > MOST_PIXELS:
                    raise too_large
                with warnings.catch_warnings(action="ignore"):
                    mode = "F" if frame.mode.startswith(_DEEP_MODES) else "RGBA"
                    upright = ImageOps.exif_transpose(frame).convert(mode)
                yield upright
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        kinds = "PNG, JPEG, HEIC, BMP, TIFF, WebP or GIF"
        raise ZaoziError(f"{path} is not a {kinds} picture.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise ZaoziError(f"Cannot read {path}: {cause_of(error)}.") from None


def on_white(picture: Image.Image, longest: int) -> Image.Image:
    """An opened picture as opaque RGBA, with no side longer than `longest`."""
    picture.thumbnail((longest, longest), Image.Resampling.BOX)
    if picture.mode == "F":
        tones = np.nan_to_num(np.asarray(picture)).clip(0)
        picture = Image.fromarray(tones * (255 / (tones.max() or 1))).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)

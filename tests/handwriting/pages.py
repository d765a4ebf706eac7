"""Printed pages, filled in with Noto Serif, which stands in for a hand."""

import numpy as np

import zaozi
from benchmarks.handwriting import filled
from tests.builders import noto
from zaozi.handwriting.scans import pictures_in

CHARS = "永和九年岁在春初会于山阴之兰亭国一口鬱田"


def printed(folder, chars=CHARS, **options):
    """The pictures of a new sheet's pages."""
    return list(
        pictures_in(
            zaozi.template(folder / "sheet.pdf", chars=chars, overwrite=True, **options).output
        )
    )


def written_on(page, chars=CHARS):
    return filled(page, chars, noto("serif"), np.random.default_rng(0))

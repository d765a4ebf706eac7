"""`zaozi.template` and `zaozi.suggest`: what to write by hand, and a sheet to write it on."""

from __future__ import annotations

import string
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from zaozi import atomic
from zaozi.completion.guide import glyph_index
from zaozi.completion.suggesting import suggested
from zaozi.errors import ZaoziError
from zaozi.hanzi.request import Request, requested
from zaozi.jobs.inputs import region_for
from zaozi.jobs.setup import AnyPath

MOST_CELLS, _USUAL = 5000, 100
_LATIN = f"{string.ascii_letters}{string.digits}.,:;!?'\"()-/@#&%+=*，。、：；！？“”‘’（）《》"


@dataclass(frozen=True)
class Template:
    """The outcome of `zaozi.template`."""

    output: Path
    chars: str
    """In the order of the cells."""
    pages: int


def suggest(
    count: int = _USUAL,
    *,
    had: str = "",
    charsets: Iterable[str] = (),
    chars_files: Iterable[AnyPath] = (),
    encoding: str | None = None,
    region: str | None = None,
) -> str:
    """The hanzi whose parts cover the most of the sets and texts, or GB2312, the best first.

    had: those that are drawn already.
    """
    if not 0 <= count <= MOST_CELLS:
        raise ZaoziError(f"The count must be from 0 to {MOST_CELLS:,}.")
    request = _request(charsets, chars_files, encoding)
    return suggested(had, request.wanted, count, region_for(region, request))


def template(
    output: AnyPath,
    *,
    count: int | None = None,
    chars: str = "",
    latin: bool = False,
    paper: str = "a4",
    charsets: Iterable[str] = (),
    chars_files: Iterable[AnyPath] = (),
    encoding: str | None = None,
    region: str | None = None,
    overwrite: bool = False,
) -> Template:
    """Write a PDF to print and fill in by hand. `complete` makes a font from photos of it.

    count: how many suggested hanzi it has: 100, or none if there are `chars`.
    chars: characters of your own choice, which come first.
    latin: add letters, digits and punctuation.
    paper: "a4" or "letter".
    charsets, chars_files, encoding, region: what the suggestions are for, as in `complete`.
    """
    from zaozi.handwriting.printing import PAPERS, pdf_of
    from zaozi.handwriting.sheet import CELLS

    atomic.check_new_file(output := Path(output), (".pdf",), overwrite=overwrite)
    if paper.lower() not in PAPERS:
        raise ZaoziError(f"There is no paper {paper!r}. Choose from {', '.join(PAPERS)}.")
    request = _request(charsets, chars_files, encoding)
    forms, own = region_for(region, request), "".join(dict.fromkeys("".join(chars.split())))
    if unknown := "".join(char for char in own if not glyph_index(char, forms)):
        raise ZaoziError(f"A sheet cannot show {unknown[:20]}, which Noto Sans lacks.")
    count = (0 if own else _USUAL) if count is None else count
    if not (count >= 0 and 0 < len(own) + count + latin * len(_LATIN) <= MOST_CELLS):
        raise ZaoziError(f"A sheet takes from 1 to {MOST_CELLS:,} characters.")
    cells = "".join(
        dict.fromkeys(own + suggested(own, request.wanted, count, forms) + latin * _LATIN)
    )
    atomic.write_file(output, pdf_of(cells, paper.lower(), forms))
    return Template(output, cells, -(-len(cells) // len(CELLS)))


def _request(charsets: Iterable[str], files: Iterable[AnyPath], encoding: str | None) -> Request:
    request = requested(charsets, "", files, encoding)
    if request.notes:
        raise ZaoziError(request.notes[0])
    return request if request.wanted else requested(["gb2312"])

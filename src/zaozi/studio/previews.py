"""Routes that need no project: sheets, what a face shows, and a line of text in a mix."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

import zaozi
from zaozi.serving import body_of
from zaozi.studio.jobs import Job, in_turn
from zaozi.studio.making import FileName
from zaozi.studio.projects import suffix_of

MOST_PICTURE_BYTES, _LONGEST_PREVIEW, _ON_CANVAS = 100_000_000, 200, 30
router = APIRouter()


@contextmanager
def scratch_file(name: str, data: bytes = b"") -> Iterator[Path]:
    """A file that is gone afterwards. An error that speaks of it says `name`."""
    with TemporaryDirectory() as folder:
        (path := Path(folder) / f"file{suffix_of(name)}").write_bytes(data)
        try:
            yield path
        except zaozi.ZaoziError as error:
            raise zaozi.ZaoziError(str(error).replace(str(path), name)) from None


@router.get("/sheet")
async def sheet(count: int, paper: str, latin: bool = False) -> Response:
    with scratch_file("sheet.pdf") as path:
        await Job("template", path, count=count, paper=paper, latin=latin, overwrite=True).result()
        return Response(path.read_bytes(), media_type="application/pdf")


@cache
def _suggestions() -> str:
    return zaozi.suggest(_ON_CANVAS)


@router.get("/suggestions")
async def suggestions() -> str:
    return await in_turn(_suggestions)


@router.post("/face")
async def face(name: FileName, request: Request) -> dict[str, object]:
    data = await body_of(request, MOST_PICTURE_BYTES)
    with scratch_file(name, data) as photo:
        line = photo.with_name("line.svg")
        seen = await in_turn(lambda: zaozi.emote(line, photo=photo, text="一", workers=1))
    return {"seen": seen.seen, "mix": seen.mix, "notes": seen.notes}


@router.get("/preview")
async def preview(
    mix: str, text: Annotated[str, Query(max_length=_LONGEST_PREVIEW)], strength: float = 1
) -> Response:
    def drawn() -> bytes:
        with scratch_file("line.svg") as path:
            zaozi.emote(path, mix=mix, text=text, strength=strength, workers=1, overwrite=True)
            return path.read_bytes()

    return Response(await in_turn(drawn), media_type="image/svg+xml")

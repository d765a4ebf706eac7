"""Routes for a finished font: its file, its glyphs, and choosing another drawing for one."""

from __future__ import annotations

import asyncio
import json
from collections import defaultdict
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import fastapi
from fastapi import APIRouter, HTTPException, Request, Response

import zaozi
from zaozi.serving import body_of
from zaozi.studio.jobs import Job, in_turn
from zaozi.studio.making import FileName
from zaozi.studio.previews import MOST_PICTURE_BYTES, scratch_file
from zaozi.studio.projects import Project, Shelf, TheShelf
from zaozi.studio.worker import summary_of

Code = Annotated[int, fastapi.Path(ge=0x20, le=0x10FFFF)]
Option = tuple[zaozi.DrawnGlyph | zaozi.NewGlyph, tuple[str, float, str]]
"""A glyph, with its method, certainty and donors."""
router = APIRouter(prefix="/projects/{id}")
_changing: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)


class _Opened:
    """A font as it was first drawn. Use it only `in_turn`."""

    def __init__(self, font: Path, charset: str, *, can_redraw: bool) -> None:
        rows = json.loads(font.with_name("glyphs.json").read_bytes())
        self.summaries = {char: tuple(summary) for char, *summary in rows}
        self.review = zaozi.Review(font, "".join(self.summaries), charsets=charset.split())
        self.options, self._can_redraw = lru_cache(maxsize=50)(self._options), can_redraw

    def _options(self, char: str) -> list[Option]:
        """The glyph as it was drawn, and then the others."""
        if char not in self.summaries:
            raise HTTPException(404, "That glyph was not drawn here.")
        first: Option = self.review.glyph(char), self.summaries[char]
        others = self.review.candidates(char) if self._can_redraw else []
        return [
            first,
            *((each, summary_of(each)) for each in others if summary_of(each) != first[1]),
        ]


_opened = lru_cache(maxsize=1)(_Opened)


def _open(shelf: Shelf, id: str) -> _Opened:
    project = shelf.load(id)
    font, charset = shelf.font(project, 0), project.settings.charset if project.settings else ""
    return _opened(font, charset, can_redraw=project.kind != "emotion")


@router.get("/font")
async def font(
    shelf: TheShelf, id: str, format: Literal["ttf", "otf", "woff2"] | None = None
) -> Response:
    async with _changing[id]:
        project = shelf.load(id)
        path = shelf.font(project, project.revision)
        wanted = path.with_suffix(f".{format}") if format else path
        if not wanted.exists():
            await Job("revise", path, wanted).result()
        return Response(wanted.read_bytes(), media_type=f"font/{wanted.suffix[1:]}")


@router.get("/glyphs")
async def glyphs(shelf: TheShelf, id: str) -> Response:
    """The least certain first, each as a character and its summary."""
    rows = shelf.font(shelf.load(id), 0).with_name("glyphs.json").read_bytes()
    return Response(rows, media_type="application/json")


@router.get("/glyphs/{code}/source")
async def source(shelf: TheShelf, id: str, code: Code) -> Response:
    svg = await in_turn(lambda: _open(shelf, id).review.source_svg(chr(code)))
    return Response(svg, media_type="image/svg+xml")


@router.get("/glyphs/{code}/options")
async def options(shelf: TheShelf, id: str, code: Code) -> list[dict[str, Any]]:
    def described() -> list[dict[str, Any]]:
        opened = _open(shelf, id)
        found = opened.options(chr(code))
        return [{"svg": opened.review.svg(glyph), "summary": summary} for glyph, summary in found]

    return await in_turn(described)


@router.put("/glyphs/{code}/option")
async def choose(shelf: TheShelf, id: str, code: Code, number: int) -> None:
    found = await in_turn(lambda: _open(shelf, id).options(chr(code)))
    if number not in range(len(found)):
        raise HTTPException(404, "There is no such drawing.")
    await _put(shelf, id, found[number], number)


@router.put("/glyphs/{code}/picture")
async def upload(shelf: TheShelf, id: str, code: Code, name: FileName, request: Request) -> None:
    with scratch_file(name, await body_of(request, MOST_PICTURE_BYTES)) as picture:
        glyph = await in_turn(lambda: _open(shelf, id).review.from_picture(chr(code), picture))
    await _put(shelf, id, (glyph, ("uploaded", 1, "")), None)


async def _put(shelf: Shelf, id: str, option: Option, number: int | None) -> None:
    glyph, summary = option
    async with _changing[id]:
        project = shelf.load(id)
        before = project.choices.get(glyph.char, {"number": 0})["number"]
        if number is None or number != before:
            old, new = (shelf.font(project, project.revision + step) for step in (0, 1))
            await in_turn(lambda: zaozi.revise(old, new, [glyph], overwrite=True))
            project.revision += 1
        project.choices[glyph.char] = {"number": number, "summary": summary}
        shelf.save(project)
        _tidy(shelf, project)


def _tidy(shelf: Shelf, project: Project) -> None:
    kept = {shelf.font(project, revision).stem for revision in (0, project.revision)}
    for path in shelf.folder(project).glob("font-*"):
        if path.stem not in kept:
            path.unlink()

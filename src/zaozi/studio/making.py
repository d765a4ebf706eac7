"""Routes that make a font: sending its inputs, starting, watching and cancelling."""

from __future__ import annotations

import asyncio
import json
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from pydantic import ValidationError

from zaozi import ZaoziError, atomic
from zaozi.serving import body_of
from zaozi.studio.jobs import Job
from zaozi.studio.projects import Kind, Project, Settings, Shelf, TheShelf

MOST_BYTES, MOST_FILES, MOST_TEXT_BYTES = 200_000_000, 200, 20_000_000
FileName = Annotated[str, Query(min_length=1, max_length=255)]
router = APIRouter(prefix="/projects")
_tasks: set[asyncio.Task[None]] = set()


@router.get("")
async def listing(shelf: TheShelf) -> list[dict[str, Any]]:
    started = sorted((each for each in shelf if each.settings), key=lambda each: -each.created)
    return [{"id": each.id, "name": _name(each), "state": _state(shelf, each)} for each in started]


@router.post("")
async def create(shelf: TheShelf, kind: Kind) -> dict[str, str]:
    return {"id": shelf.new(kind).id}


@router.get("/{id}")
async def describe(shelf: TheShelf, id: str) -> dict[str, Any]:
    project, job = shelf.load(id), shelf.jobs.get(id)
    live = {
        "name": _name(project),
        "state": _state(shelf, project),
        "progress": job and job.progress,
    }
    return project.model_dump(exclude={"settings": {"text"}}) | live


@router.delete("/{id}")
async def delete(shelf: TheShelf, id: str) -> None:
    if id in shelf.jobs:
        raise HTTPException(409, "Cancel the drawing first.")
    shelf.remove(shelf.load(id))


@router.put("/{id}/inputs")
async def add_input(shelf: TheShelf, id: str, name: FileName, request: Request) -> None:
    data = await body_of(request, MOST_BYTES)
    project = shelf.load(id)
    if project.settings or len(project.inputs) >= MOST_FILES:
        raise HTTPException(409, f"A font takes up to {MOST_FILES} files, before it is started.")
    project.inputs.append(name)
    atomic.write_file(shelf.input(project, len(project.inputs) - 1), data)
    shelf.save(project)


@router.get("/{id}/inspection")
async def inspection(shelf: TheShelf, id: str, face: int | None = None) -> dict[str, Any]:
    return await _inspected(shelf, shelf.load(id), face)


@router.post("/{id}/start")
async def start(shelf: TheShelf, id: str, request: Request) -> None:
    """With no settings, it tries again with those of last time."""
    body = await body_of(request, MOST_TEXT_BYTES)
    project = shelf.load(id)
    try:
        settings = Settings.model_validate_json(body) if body else project.settings or Settings()
    except ValidationError as error:
        raise HTTPException(422, error.errors()[0]["msg"]) from None
    is_cff = (
        project.kind == "font"
        and "CFF" in (await _inspected(shelf, project, settings.face))["format"]
    )
    project = shelf.load(id)
    if shelf.jobs or project.result:
        raise HTTPException(
            409, "It is finished." if project.result else "Another font is being drawn."
        )
    project.settings, project.error = settings, ""
    output = shelf.folder(project) / f"font-0{'.otf' if is_cff else '.ttf'}"
    shelf.save(project)
    shelf.jobs[id] = _job(shelf, project, settings, output)
    _tasks.add(task := asyncio.create_task(_finish(shelf, project, output.suffix)))
    task.add_done_callback(_tasks.discard)


@router.post("/{id}/cancel")
async def cancel(shelf: TheShelf, id: str) -> None:
    if job := shelf.jobs.get(id):
        job.cancel()


def _inputs(shelf: Shelf, project: Project) -> list[Path]:
    if project.kind == "canvas":
        return [shelf.folder(project) / "inputs"]
    return [shelf.input(project, number) for number in range(len(project.inputs))]


async def _inspected(shelf: Shelf, project: Project, face: int | None) -> dict[str, Any]:
    """The last is kept, as starting asks for it again."""
    if (asked := (project.id, len(project.inputs), face)) != shelf.inspected[0]:
        try:
            found = await Job("inspect", _inputs(shelf, project), face=face, suggest=0).result()
        except ZaoziError as error:
            raise ZaoziError(shelf.retold(project, str(error))) from None
        shelf.inspected = asked, found
    return shelf.inspected[1]


def _job(shelf: Shelf, project: Project, settings: Settings, output: Path) -> Job:
    # A font that is completed is named after itself.
    family = settings.family.strip() or (None if project.kind == "font" else "Untitled")
    shared = {"family": family, "charsets": settings.charset.split(), "overwrite": True}
    if project.kind == "emotion":
        feeling = {"mix": settings.mix, "strength": settings.strength}
        return Job("emote", output, text=settings.text, **feeling, **shared)
    inputs = _inputs(shelf, project)
    return Job("complete", inputs, output, chars=settings.text, face=settings.face, **shared)


async def _finish(shelf: Shelf, project: Project, suffix: str) -> None:
    try:
        result = await shelf.jobs[project.id].result()
        glyphs = json.dumps(result.pop("glyphs")).encode()
        atomic.write_file(shelf.folder(project) / "glyphs.json", glyphs)
        notes = [shelf.retold(project, note) for note in result["notes"]]
        project.result = result | {"suffix": suffix, "notes": notes}
    except ZaoziError as error:
        project.error = shelf.retold(project, str(error))
    finally:
        del shelf.jobs[project.id]
    shelf.save(project)


def _name(project: Project) -> str:
    if project.result:
        return project.result["family"]
    given = project.settings and project.settings.family
    return given or (PureWindowsPath(project.inputs[0]).stem if project.inputs else "Untitled")


def _state(shelf: Shelf, project: Project) -> str:
    return "busy" if project.id in shelf.jobs else "done" if project.result else "stopped"

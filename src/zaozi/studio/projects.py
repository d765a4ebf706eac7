"""The fonts that the studio keeps: a folder for each, whose `project.json` says what is in it.

That file is replaced last, so a kill leaves a project as it was or as it was to become.
"""

from __future__ import annotations

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel, Field, ValidationError

from zaozi import ZaoziError, atomic
from zaozi.studio.jobs import Job

Kind = Literal["font", "sheets", "canvas", "emotion"]
_ID = re.compile("[0-9a-f]{16}")
_UNSTARTED_SECONDS = 7 * 86_400


class Settings(BaseModel):
    """What the user asked for."""

    family: str = Field(default="", max_length=200)
    charset: str = Field(default="", max_length=20)
    text: str = ""
    face: int | None = None
    mix: dict[str, float] = {}
    strength: float = 1


class Project(BaseModel):
    format: Literal[1] = 1
    id: str
    kind: Kind
    created: float
    inputs: list[str] = []
    """The name of each file that was sent. On the disk they have numbers."""
    settings: Settings | None = None
    error: str = ""
    result: dict[str, Any] | None = None
    revision: int = 0
    choices: dict[str, dict[str, Any]] = {}
    """For each character that was reviewed, what was chosen."""


class Shelf:
    """Every project. Change one only on the event loop, with no `await` after loading it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self.jobs: dict[str, Job] = {}
        self.inspected: tuple[object, dict[str, Any]] = None, {}
        with atomic.reporting_failure(folder):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for project in self:
            # These hold only copies of files that were dropped on the page and never used.
            if not project.settings and project.created < time.time() - _UNSTARTED_SECONDS:
                self.remove(project)

    def __iter__(self) -> Iterator[Project]:
        for folder in self._folder.iterdir():
            with suppress(HTTPException, ZaoziError):
                yield self.load(folder.name)

    def new(self, kind: Kind) -> Project:
        project = Project(id=os.urandom(8).hex(), kind=kind, created=time.time())
        (self.folder(project) / "inputs").mkdir(parents=True)
        self.save(project)
        return project

    def load(self, id: str) -> Project:
        if not (_ID.fullmatch(id) and (file := self._folder / id / "project.json").is_file()):
            raise HTTPException(404, "There is no such font.")
        try:
            return Project.model_validate_json(file.read_bytes()).model_copy(update={"id": id})
        except ValidationError:
            raise ZaoziError(f"{file} is damaged, or was saved by a newer Zaozi.") from None

    def save(self, project: Project) -> None:
        atomic.write_file(self.folder(project) / "project.json", project.model_dump_json().encode())

    def remove(self, project: Project) -> None:
        shutil.rmtree(self.folder(project))

    def folder(self, project: Project) -> Path:
        return self._folder / project.id

    def input(self, project: Project, number: int) -> Path:
        name = project.inputs[number]
        # A glyph's picture is known by its name.
        stem = f"U+{ord(name[0]):04X}" if project.kind == "canvas" else number
        return self.folder(project) / "inputs" / f"{stem}{suffix_of(name)}"

    def font(self, project: Project, revision: int) -> Path:
        """Revision 0 is the font as it was drawn."""
        if not project.result:
            raise HTTPException(409, "The font is not finished.")
        return self.folder(project) / f"font-{revision}{project.result['suffix']}"

    def retold(self, project: Project, message: str) -> str:
        """With the user's own names for the files."""
        for number, name in enumerate(project.inputs):
            message = message.replace(str(self.input(project, number)), name)
        return message


def suffix_of(name: str) -> str:
    """All of an uploaded file's name that reaches the disk."""
    return found[0].lower() if (found := re.search(r"\.[A-Za-z0-9]{1,5}\Z", name)) else ".bin"


async def _shelf(request: Request) -> Shelf:
    return request.app.state.shelf


TheShelf = Annotated[Shelf, Depends(_shelf)]

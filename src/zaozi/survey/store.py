"""A survey's file: an SQLite database with its fonts and its answers.

It keeps SQLite's rollback journal, so that whatever was committed is in the one file.
"""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from os import PathLike
from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError
from zaozi.survey.questions import Answers, Kind, Question, font_key, questions_of

FORMAT, SUFFIX = 1, ".survey"
MOST_RESPONSES = 1_000_000
_APPLICATION = int.from_bytes(b"ZaoS")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE survey (id TEXT, kind TEXT, picks INTEGER, text TEXT, synthetic INTEGER);
CREATE TABLE fonts (number INTEGER PRIMARY KEY, family TEXT, path TEXT, meant TEXT, specimen BLOB);
CREATE TABLE responses (
    id TEXT UNIQUE NOT NULL, received TEXT, batch TEXT, synthetic INTEGER, answers TEXT
);
"""


@dataclass(frozen=True)
class Candidate:
    """One of a survey's fonts."""

    family: str
    path: Path
    meant: tuple[str, ...]
    """In an evaluation, the emotions that it was made to show."""
    specimen: bytes


@dataclass(frozen=True)
class Response:
    """One person's answers."""

    id: str
    answers: Answers
    synthetic: bool = False
    received: str = ""
    batch: str | None = None
    """Of imported rows that came with no id of ours."""


@dataclass(frozen=True)
class Survey:
    path: Path
    id: str
    kind: Kind
    picks: int
    text: str
    synthetic: bool
    """Whether it is a trial, so that every answer is marked as made up."""
    fonts: dict[str, Candidate]
    """By the key that answers know them by."""

    @classmethod
    def create(
        cls,
        path: Path,
        kind: Kind,
        picks: int,
        text: str,
        synthetic: bool,
        fonts: Sequence[Candidate],
    ) -> Survey:
        rows = [
            (number, font.family, relative(font.path, path), " ".join(font.meant), font.specimen)
            for number, font in enumerate(fonts, 1)
        ]
        with closing(sqlite3.connect(":memory:")) as database:
            database.executescript(_SCHEMA)
            about = os.urandom(8).hex(), kind.value, picks, text, synthetic
            database.execute("INSERT INTO survey VALUES (?, ?, ?, ?, ?)", about)
            database.executemany("INSERT INTO fonts VALUES (?, ?, ?, ?, ?)", rows)
            database.commit()
            atomic.write_file(path, database.serialize())
        return cls.open(path)

    @classmethod
    def open(cls, path: str | PathLike[str]) -> Survey:
        with _transaction(path := Path(path)) as database:
            if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
                raise ZaoziError(f"{path} is not a survey.")
            if database.execute("PRAGMA user_version").fetchone() != (FORMAT,):
                raise ZaoziError(f"{path} was saved by a newer Zaozi. Upgrade to use it.")
            name, kind, picks, text, synthetic = database.execute("SELECT * FROM survey").fetchone()
            folder = path.resolve().parent
            fonts = {
                font_key(number): Candidate(family, folder / file, tuple(meant.split()), specimen)
                for number, family, file, meant, specimen in database.execute("SELECT * FROM fonts")
            }
            return cls(path, name, Kind(kind), picks, text, bool(synthetic), fonts)

    @cached_property
    def questions(self) -> list[Question]:
        return questions_of(self.kind, len(self.fonts), self.picks)

    def responses(self) -> Iterator[Response]:
        """In the order in which they came."""
        columns = "id, answers, synthetic, received, batch"
        # Fetched at once, since a server's writes wait for as long as this reads.
        with _transaction(self.path) as database:
            rows = database.execute(f"SELECT {columns} FROM responses ORDER BY rowid").fetchall()
        with _reporting_damage(self.path):
            for name, answers, synthetic, *rest in rows:
                yield Response(name, json.loads(answers), bool(synthetic), *rest)

    def add(self, responses: Iterable[Response]) -> int:
        """Store all or none, on the disk, and say how many were not there already."""
        now, added = datetime.now(UTC).isoformat(timespec="seconds"), 0
        with _transaction(self.path) as database:
            database.execute("BEGIN IMMEDIATE")
            for each in responses:
                query = "SELECT answers FROM responses WHERE id = ?"
                if stored := database.execute(query, [each.id]).fetchone():
                    if json.loads(stored[0]) != each.answers:
                        raise AnsweredAlreadyError(f"{each.id} is there with other answers.")
                    continue
                about = each.id, each.received or now, each.batch, each.synthetic or self.synthetic
                cursor = database.execute(
                    "INSERT INTO responses VALUES (?, ?, ?, ?, ?)",
                    (*about, json.dumps(each.answers)),
                )
                if (cursor.lastrowid or 0) > MOST_RESPONSES:
                    raise ZaoziError(f"A survey holds {MOST_RESPONSES:,} responses.")
                added += 1
        return added


class AnsweredAlreadyError(ZaoziError):
    """A response is never replaced."""


def relative(path: Path, beside: Path) -> str:
    """The way to `path` from the folder of `beside`, so that the two can be moved together."""
    path, folder = path.resolve(), beside.resolve().parent
    return Path(os.path.relpath(path, folder) if path.drive == folder.drive else path).as_posix()


@contextmanager
def _transaction(path: Path) -> Iterator[sqlite3.Connection]:
    with _reporting_damage(path):
        # Without the mode, SQLite would create a file that is not there.
        address = f"{path.resolve().as_uri()}?mode=rw"
        with closing(sqlite3.connect(address, timeout=30, uri=True)) as database, database:
            database.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = EXTRA")
            yield database


@contextmanager
def _reporting_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        raise ZaoziError(f"Cannot use {path}: {error}.") from error
    except (sqlite3.Error, TypeError, ValueError, AttributeError) as error:
        raise ZaoziError(f"{path} is not a survey, or is damaged.") from error

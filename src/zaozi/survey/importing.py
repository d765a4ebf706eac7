"""Adding answers from a CSV file. Importing a file again, or a longer one, counts nobody twice."""

from __future__ import annotations

import csv
import hashlib
import io
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from os import PathLike
from pathlib import Path

from zaozi.errors import ZaoziError
from zaozi.hanzi.textfiles import read_text
from zaozi.survey.columns import Column, Reader, is_ticked
from zaozi.survey.questions import NAME, PICKS, checked
from zaozi.survey.store import Response, Survey

OUR_ID = re.compile("r[0-9a-f]{32}")
"""The letter keeps a spreadsheet from taking it for a number."""
_TITLE_ROWS, _MOST_COLUMNS = 20, 1000
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:+]{14}")


@dataclass(frozen=True)
class Imported:
    """The outcome of `zaozi.survey.import_answers`."""

    added: int
    known: int
    """How many were in the survey already."""
    unused_columns: tuple[str, ...]


def import_answers(
    survey: str | PathLike[str],
    table: str | PathLike[str],
    *,
    encoding: str | None = None,
    batch: str = "",
) -> Imported:
    """Add all the rows of a CSV file or, if any is faulty, none.

    encoding: of the file, where it cannot be told.
    batch: a name for this group of people, to tell them from others who answered alike.
    """
    opened, table = Survey.open(survey), Path(table)
    reader, seen, responses = Reader(opened), Counter[str](), []
    rows, header, columns = _table_in(table, read_text(table, encoding, is_table=True), reader)
    for line, row in rows:
        if row == header:
            continue
        try:
            if any(cell.strip() for cell in row[len(header) :]):
                raise ZaoziError("It has more cells than the header. Put quotes round a comma.")
            answers = checked(opened.questions, reader.answers(columns, row), whole=False)
        except ZaoziError as error:
            raise ZaoziError(f"{table}, line {line}: {error}") from None
        if not answers.keys() - {NAME}:
            continue
        cells = {each.key: cell.strip() for each, cell in zip(columns, row, strict=False) if each}
        name, received = cells.get("id", "").lower(), cells.get("received", "")
        if not (is_ours := bool(OUR_ID.fullmatch(name))):
            # Not the times, which a spreadsheet rewrites.
            likeness = json.dumps([batch, name, answers])
            seen[likeness] += 1
            name = "r" + hashlib.sha256(f"{likeness}{seen[likeness]}".encode()).hexdigest()[:32]
        synthetic = is_ticked(cells.get("synthetic", ""))
        received = received if _TIME.fullmatch(received) else ""
        responses.append(Response(name, answers, synthetic, received, None if is_ours else batch))
    if not responses:
        raise ZaoziError(f"{table} holds no answers.")
    _refuse_overlap(opened, table, batch, responses)
    added = opened.add(responses)
    unused = (text for text, column in zip(header, columns, strict=True) if not column)
    return Imported(added, len(responses) - added, tuple(filter(str.strip, unused)))


def _table_in(
    path: Path, text: str, reader: Reader
) -> tuple[Iterator[tuple[int, list[str]]], list[str], list[Column | None]]:
    """The numbered rows under the header, the header, and what its columns hold."""
    lacking = reader.lacking([])
    for delimiter in ",;\t":
        rows = _rows(path, text, delimiter)
        for _, header in islice(rows, _TITLE_ROWS):
            columns = [reader.column(heading[:500]) for heading in header[:_MOST_COLUMNS]]
            lacking = min(lacking, reader.lacking(columns), key=len)
            if not lacking:
                counts = Counter(column for column in columns if column != Column(PICKS))
                if twice := [column.key for column in counts if column and counts[column] > 1]:
                    raise ZaoziError(f"{path} has two columns for {twice[0]}.")
                return rows, header[:_MOST_COLUMNS], columns
    raise ZaoziError(
        f"{path} has no column for {', '.join(lacking[:8])}. Head each with that word, or with its "
        "question."
    )


def _rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            yield rows.line_num, row
    except csv.Error as error:
        raise ZaoziError(f"{path}, line {rows.line_num}: {error}.") from None


def _refuse_overlap(survey: Survey, table: Path, batch: str, responses: Sequence[Response]) -> None:
    """Rows that are partly known may be people counted before, or others who answered alike."""
    ours = {each.id for each in survey.responses() if each.batch == batch}
    theirs = {each.id for each in responses if each.batch == batch}
    if ours & theirs and ours - theirs and theirs - ours:
        raise ZaoziError(
            f"{len(ours & theirs)} rows of {table} are like some that were imported before. "
            "If those are the same people, remove them; if not, give this file a --batch name."
        )

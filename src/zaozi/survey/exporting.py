"""A survey's answers as CSV, a row for each person."""

from __future__ import annotations

import csv
import io
from os import PathLike
from pathlib import Path

from zaozi import atomic
from zaozi.spreadsheets import inert
from zaozi.survey.store import Survey


def export_answers(
    survey: str | PathLike[str], output: str | PathLike[str], *, overwrite: bool = False
) -> int:
    """Write every response to a .csv that Excel opens. Returns how many there are."""
    opened, stream, count = Survey.open(survey), io.StringIO(), 0
    atomic.check_new_file(Path(output), (".csv",), overwrite=overwrite)
    # All quoted, so that a spreadsheet that splits at semicolons finds no formula inside a name.
    writer = csv.writer(stream, quoting=csv.QUOTE_ALL)
    keys = [question.key for question in opened.questions]
    writer.writerow(["id", "received", "synthetic", *keys])
    for each in opened.responses():
        answers = (" | ".join(each.answers.get(key, ())) for key in keys)
        cells = each.id, each.received, "yes" if each.synthetic else "no", *answers
        writer.writerow(map(inert, cells))
        count += 1
    atomic.write_file(Path(output), stream.getvalue().encode("utf-8-sig"))
    return count

"""Synthetic answers. No person gave them."""

import csv

from zaozi import survey
from zaozi.emotion.names import EMOTIONS
from zaozi.survey.store import Survey


def imported(path, rows, name="answers.csv", **options):
    """Import rows, each a dict from a heading to a cell."""
    with (table := path.with_name(name)).open("w", newline="", encoding="utf-8") as stream:
        writer = csv.DictWriter(stream, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return survey.import_answers(path, table, **options)


def mapping(font, **others):
    return dict.fromkeys(EMOTIONS, font) | others


def sent(path, number, font=1):
    """What the page of a mapping sends."""
    answers = mapping([f"font {font}"], name=[f"synthetic {number}"])
    return {"survey": Survey.open(path).id, "id": f"r{number:032x}", "answers": answers}


def stored(path):
    return [response.answers for response in Survey.open(path).responses()]

"""Reading a table of answers, as we, a survey service or a person lays it out."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from zaozi.emotion.names import EMOTION_OF
from zaozi.errors import ZaoziError
from zaozi.spreadsheets import revived
from zaozi.survey.questions import PICKS, Answers, Question, font_key
from zaozi.survey.store import Survey

_NUMBERING = re.compile(r"^\s*(?:q?\d+|[a-z]{1,2})\s*[.、)]\s*(?=\S)")
_FONT = re.compile(r"(?:font|字体|字體)[\s_-]*(\d{1,4})")
_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0+)?")
_BETWEEN = re.compile(r"[|┋,;、/+\n]")
_BLANKS = {"", "-", "(空)", "(跳过)", "n/a", "na", "null"}
_UNTICKED = _BLANKS | {"0", "0.0", "no", "n", "false", "否"}
_ALIASES = {
    **dict.fromkeys(["id", "no", "编号", "序号", "答卷编号"], "id"),
    **{"received": "received", "synthetic": "synthetic"},
    **{"姓名": "name", "性别": "gender", "书法经验": "experience"},
}


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", _folded(text))


def is_ticked(cell: str) -> bool:
    return _folded(cell) not in _UNTICKED


@dataclass(frozen=True)
class Column:
    key: str
    """A question's, or else "id", "received" or "synthetic"."""
    option: str | None = None
    """Services give each option of a multiple choice a column of its own."""


class Reader:
    """Knows the words that one survey's questions and options may go by."""

    def __init__(self, survey: Survey) -> None:
        self._questions = {question.key: question for question in survey.questions}
        self._prompts = [(_bare(each), q.key) for q in survey.questions for each in q.prompt]
        self._font_names: dict[str, set[str]] = {}
        for key, font in survey.fonts.items():
            for name in (font.family, font.path.name, font.path.stem):
                self._font_names.setdefault(_bare(name), set()).add(key)
        self._options = lru_cache(maxsize=10_000)(self._options_in)

    def column(self, heading: str) -> Column | None:
        """None for a column that is not ours, such as the time that a person took."""
        heading = _NUMBERING.sub("", _folded(heading))
        bare, fonts = _bare(heading), _FONT.findall(heading)
        font = font_key(int(fonts[-1])) if fonts else None
        key = next((key for prompt, key in self._prompts if prompt in bare), None)
        if not key and font and _FONT.fullmatch(heading):
            key = PICKS if PICKS in self._questions else font
        key = key or _ALIASES.get(bare) or EMOTION_OF.get(bare, bare)
        if key in self._questions or key in ("id", "received", "synthetic"):
            return Column(key, font if key == PICKS else None)
        return None

    def lacking(self, columns: Sequence[Column | None]) -> list[str]:
        keys = {column.key for column in columns if column}
        return [key for key, each in self._questions.items() if each.required and key not in keys]

    def answers(self, columns: Sequence[Column | None], row: Sequence[str]) -> Answers:
        """They are yet to be checked."""
        answers: Answers = {}
        for column, cell in zip(columns, row, strict=False):
            if column and column.key in self._questions:
                chosen = answers.setdefault(column.key, [])
                if column.option:
                    chosen += [column.option] * is_ticked(cell)
                elif self._questions[column.key].options:
                    chosen += self._options(column.key, cell)
                elif cell != "(空)":
                    chosen.append(revived(cell))
        return answers

    def _options_in(self, key: str, cell: str) -> list[str]:
        question, text = self._questions[key], _folded(cell)
        if text in _BLANKS:
            return []
        if whole := self._option(question, text):
            return [whole]
        text = re.sub(r"(?<=\d)\s+(?=\d|font|字)", "|", re.sub(r"\b([a-z]{1,2})、", r"\1.", text))
        found = [self._option(question, part) for part in _BETWEEN.split(text) if part.strip()]
        if None in found:
            some = ", ".join(option.key for option in question.options[:8])
            raise ZaoziError(f"{cell[:40]!r} is no answer to {key}, which takes such as {some}.")
        return list(filter(None, found))

    def _option(self, question: Question, text: str) -> str | None:
        keys, label = [each.key for each in question.options], _NUMBERING.sub("", text.strip())
        if keys[0] != font_key(1):
            bare = _bare(label)
            named = (o.key for o in question.options if bare in map(_bare, (o.key, *o.label)))
            return next(named, EMOTION_OF[bare] if EMOTION_OF.get(bare) in keys else None)
        if number := _NUMBER.fullmatch(text.strip()) or _FONT.fullmatch(label):
            return key if (key := font_key(int(number[1]))) in keys else None
        fonts = self._font_names.get(_bare(text)) or self._font_names.get(_bare(label), set())
        return next(iter(fonts)) if len(fonts) == 1 else None

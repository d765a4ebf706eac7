"""What each questionnaire asks, in English and Chinese, and what counts as an answer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from zaozi.emotion.names import CHINESE, EMOTIONS
from zaozi.errors import ZaoziError

LONGEST_NAME = 100
NAME, EXPERIENCE, EXPERT, PICKS = "name", "experience", "expert", "picks"

Answers = dict[str, list[str]]
"""For each question that was answered, the keys of the options chosen, or else the text typed."""


class Kind(StrEnum):
    SHORTLIST = "shortlist"
    MAPPING = "mapping"
    EVALUATION = "evaluation"


class Words(NamedTuple):
    en: str
    zh: str


@dataclass(frozen=True)
class Option:
    key: str
    label: Words
    picture: str | None = None


@dataclass(frozen=True)
class Question:
    key: str
    prompt: Words
    options: tuple[Option, ...] = ()
    """With none, the answer is typed."""
    picture: str | None = None
    picks: int = 1
    required: bool = True


def font_key(number: int) -> str:
    """Not the bare number, as a spreadsheet would take a list of those for a date."""
    return f"font {number}"


def questions_of(kind: Kind, fonts: int, picks: int) -> list[Question]:
    """Pictures are named by the key of a font or an emotion."""
    numbers = range(1, fonts + 1)
    specimens = tuple(
        Option(font_key(n), Words(f"Font {n}", f"字体{n}"), font_key(n)) for n in numbers
    )
    faces = tuple(Option(each, Words(each.title(), CHINESE[each]), each) for each in EMOTIONS)
    name = Question(NAME, Words("Your name", "您的姓名"), required=False)
    experience = _choice(
        EXPERIENCE,
        Words("Your experience of calligraphy", "您的书法经验"),
        {"none": ("None", "没有"), "some": ("Some", "学过一些"), EXPERT: ("Expert", "专业")},
        required=kind is Kind.SHORTLIST,
    )
    if kind is Kind.SHORTLIST:
        prompt = Words("Pick the fonts that show the most feeling", "请选出最能表达情绪的字体")
        return [name, experience, Question(PICKS, prompt, specimens, picks=picks)]
    if kind is Kind.EVALUATION:
        prompts = (
            Words(f"Which emotion does {en.lower()} show?", f"{zh}表达的是哪种情绪？")
            for en, zh in (font.label for font in specimens)
        )
        asked = zip(specimens, prompts, strict=True)
        return [name, *(Question(font.key, prompt, faces, font.key) for font, prompt in asked)]
    gender = _choice(
        "gender",
        Words("Your gender", "您的性别"),
        {"female": ("Female", "女"), "male": ("Male", "男"), "other": ("Other", "其他")},
    )
    view = _choice(
        "view",
        Words("Can a font show an emotion?", "您认为字体能表达情绪吗？"),
        {"yes": ("Yes", "能"), "no": ("No", "不能"), "unsure": ("Not sure", "不确定")},
    )
    prompts = (
        Words(f"Which font best shows {en.lower()}?", f"哪种字体最能表达“{zh}”？")
        for en, zh in (face.label for face in faces)
    )
    asked = zip(faces, prompts, strict=True)
    rest = (Question(face.key, prompt, specimens, face.key) for face, prompt in asked)
    return [name, gender, experience, view, *rest]


def _choice(
    key: str, prompt: Words, labels: Mapping[str, tuple[str, str]], *, required: bool = False
) -> Question:
    options = tuple(Option(each, Words(*label)) for each, label in labels.items())
    return Question(key, prompt, options, required=required)


def checked(questions: Sequence[Question], given: Answers, *, whole: bool) -> Answers:
    """The answers in one order, without blank ones. `whole` ones have all that is required."""
    answers = {}
    for question in questions:
        chosen = {each.strip() for each in given.get(question.key, ())} - {""}
        keys = [option.key for option in question.options if option.key in chosen]
        short = whole and question.required and len(chosen) < question.picks
        if short or len(chosen) > question.picks:
            raise ZaoziError(f"{question.key} takes {question.picks}, and has {len(chosen)}.")
        if question.options and len(keys) < len(chosen):
            raise ZaoziError(f"{question.key} has no such option.")
        if any(len(each) > LONGEST_NAME for each in chosen):
            raise ZaoziError(f"A name may have {LONGEST_NAME} characters.")
        if chosen:
            answers[question.key] = keys or list(chosen)
    return answers

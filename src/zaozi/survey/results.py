"""From answers to shares, with 95% confidence intervals."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from zaozi.survey.questions import EXPERIENCE, EXPERT, PICKS, Kind, Question
from zaozi.survey.store import Survey

EXPERT_WEIGHT = 1.5
_Z = 1.959964


@dataclass(frozen=True)
class Share:
    """How many of those who answered chose one option."""

    option: str
    votes: float
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Finding:
    """What was answered to one question."""

    answers: int
    shares: tuple[Share, ...]
    """The largest first. Of equal ones, the earlier option comes first."""
    clear: bool
    """Whether the winners lead the next option by more than chance would explain."""
    meant: Share | None = None
    """In an evaluation, the share who saw an emotion that the font was made to show."""


@dataclass(frozen=True)
class Results:
    """The outcome of `zaozi.survey.report`."""

    kind: Kind
    responses: int
    synthetic: int
    """How many of them are made up."""
    picks: int
    """How many fonts a shortlist has."""
    fonts: dict[str, str]
    """The file name of each `font N`."""
    findings: dict[str, Finding]
    report: Path | None = None
    palette: Path | None = None


class _Count:
    """The votes on one question."""

    def __init__(self) -> None:
        self.weights: Counter[float] = Counter()
        self.votes: defaultdict[str, float] = defaultdict(float)

    def share(self, *options: str) -> Share:
        votes = sum(self.votes[option] for option in options)
        total, squares = (sum(w**power * n for w, n in self.weights.items()) for power in (1, 2))
        if not total:
            return Share("+".join(options), 0, 0, 0, 1)
        # Unequal weights tell less than their number suggests: this is Kish's effective size.
        return Share(
            "+".join(options), votes, votes / total, *wilson(votes / total, total**2 / squares)
        )


def wilson(share: float, size: float) -> tuple[float, float]:
    """Wilson's score interval.

    >>> [round(end, 4) for end in wilson(81 / 263, 263)]
    [0.2553, 0.3662]
    """
    pull = _Z**2 / size
    reach = math.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = ((share + pull / 2 + way * reach) / (1 + pull) for way in (-1, 1))
    return min(max(low, 0), share), max(min(high, 1), share)


def leads_clearly(first: float, second: float) -> bool:
    """A two-sided sign test at 5% between two options' votes, with a continuity correction.

    >>> leads_clearly(6, 0), leads_clearly(5, 0), leads_clearly(60, 45)
    (True, False, False)
    """
    return first - second - 1 > _Z * math.sqrt(first + second)


def results_of(survey: Survey) -> Results:
    counts: defaultdict[str, _Count] = defaultdict(_Count)
    synthetic: Counter[bool] = Counter()
    for response in survey.responses():
        synthetic[response.synthetic] += 1
        is_expert = response.answers.get(EXPERIENCE) == [EXPERT]
        for key, chosen in response.answers.items():
            weight = EXPERT_WEIGHT if is_expert and key == PICKS else 1
            counts[key].weights[weight] += 1
            for option in chosen:
                counts[key].votes[option] += weight
    asked = (question for question in survey.questions if question.options)
    findings = {
        question.key: _finding(survey, question, counts[question.key]) for question in asked
    }
    names = {key: font.path.name for key, font in survey.fonts.items()}
    return Results(survey.kind, synthetic.total(), synthetic[True], survey.picks, names, findings)


def _finding(survey: Survey, question: Question, count: _Count) -> Finding:
    shares = sorted((count.share(each.key) for each in question.options), key=lambda s: -s.votes)
    last, missed = shares[question.picks - 1 : question.picks + 1]
    # One person can pick both of two fonts for a shortlist, so the sign test does not apply.
    clear = (
        last.low > missed.high if question.key == PICKS else leads_clearly(last.votes, missed.votes)
    )
    font = survey.fonts.get(question.key)
    meant = count.share(*font.meant) if font else None
    return Finding(count.weights.total(), tuple(shares), clear, meant)

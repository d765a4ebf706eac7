"""Mixes: each emotion's share of a font. The shares add up to one."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from zaozi.emotion.names import NEUTRAL, emotion_named
from zaozi.errors import ZaoziError

Mix = dict[str, float]
STRONGEST = 1.5
_EXAMPLE = "happiness=0.7,surprise=0.3"


def guided(probabilities: Mapping[str, float]) -> Mix:
    """EG-GAN's guidance: the two likeliest emotions, renormalised.

    >>> guided({"anger": 0.125, "happiness": 0.375, "fear": 0.0625})
    {'happiness': 0.75, 'anger': 0.25}
    """
    return _normalised(Counter(probabilities).most_common(2))


def mix_of(asked: str | Mapping[str, float]) -> Mix:
    """A mix as a user gives it. The weights may add up to anything.

    >>> mix_of("开心=75%，惊讶：25%") == mix_of({"happy": 3, "surprise": 1})
    True
    >>> mix_of("fear + sadness")
    {'fear': 0.5, 'sadness': 0.5}
    """
    pairs = _parsed(asked) if isinstance(asked, str) else asked.items()
    return _normalised((emotion_named(word), weight) for word, weight in pairs)


def strengthened(mix: Mix, strength: float) -> Mix:
    """The mix at some distance from neutral: 0 is neutral, and past 1 neutral's share is negative.

    >>> strengthened({"anger": 1}, 0.25)
    {'anger': 0.25, 'neutral': 0.75}
    """
    if not 0 <= strength <= STRONGEST:
        raise ZaoziError(f"The strength must be from 0 to {STRONGEST}.")
    shares = {emotion: share * strength for emotion, share in mix.items()}
    shares[NEUTRAL] = shares.get(NEUTRAL, 0) + (1 - strength)
    return {emotion: share for emotion, share in shares.items() if abs(share) > 1e-9}


def _parsed(text: str) -> list[tuple[str, float]]:
    # Full-width signs and digits are what a Chinese keyboard types.
    tight = re.sub(r"\s*[=:]\s*", "=", unicodedata.normalize("NFKC", text))
    items = [
        item.partition("=") for item in re.findall(r"[^\s,;+、]+", re.sub(r"\s+%", "%", tight))
    ]
    if not any(sign for _, sign, _ in items):
        return [(word, 1) for word, _, _ in items]
    try:
        return [
            (word, float(share.removesuffix("%")) / (100 if share.endswith("%") else 1))
            for word, _, share in items
        ]
    except ValueError:
        raise ZaoziError(f"Give each emotion of the mix a number, as in {_EXAMPLE}.") from None


def _normalised(pairs: Iterable[tuple[str, float]]) -> Mix:
    weights: Mix = {}
    for emotion, weight in pairs:
        if not weight >= 0:
            raise ZaoziError(f"The share of {emotion} must be a number, 0 or more.")
        weights[emotion] = weights.get(emotion, 0) + weight
    if not 0 < (total := sum(weights.values())) < math.inf:
        raise ZaoziError(f"A mix needs some emotion, in a finite amount, as in {_EXAMPLE}.")
    ranked = sorted(weights.items(), key=lambda pair: -pair[1])
    return {emotion: weight / total for emotion, weight in ranked if weight}

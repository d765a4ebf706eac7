"""Zaozi (造字) completes a Chinese font from the glyphs it has, or makes one from a face.

Each name here is imported on first use, so that `zaozi --help` does not wait for NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from zaozi.errors import ZaoziError

__all__ = [
    "Completion",
    "Coverage",
    "DrawnGlyph",
    "Emoting",
    "Evaluation",
    "Ingredient",
    "Inspection",
    "Licence",
    "Method",
    "NewGlyph",
    "Review",
    "Scores",
    "Template",
    "Training",
    "ZaoziError",
    "__version__",
    "complete",
    "emote",
    "evaluate",
    "inspect",
    "reproduce",
    "revise",
    "suggest",
    "template",
    "train",
]

_MODULE_OF = {
    "complete": "zaozi.jobs.complete",
    **dict.fromkeys(["Training", "train"], "zaozi.jobs.train"),
    **dict.fromkeys(["Evaluation", "Scores", "evaluate"], "zaozi.jobs.evaluate"),
    **dict.fromkeys(["Emoting", "emote"], "zaozi.jobs.emote"),
    "reproduce": "zaozi.experiments.reproduce",
    **dict.fromkeys(["Template", "suggest", "template"], "zaozi.jobs.template"),
    **dict.fromkeys(["Review", "revise"], "zaozi.jobs.revising"),
    "NewGlyph": "zaozi.fonts.extending",
    "Licence": "zaozi.fonts.licence",
    **dict.fromkeys(
        ["Completion", "DrawnGlyph", "Ingredient", "Method"], "zaozi.completion.report"
    ),
    **dict.fromkeys(["Coverage", "Inspection", "inspect"], "zaozi.jobs.inspection"),
}

if TYPE_CHECKING:
    from zaozi.completion.report import Completion, DrawnGlyph, Ingredient, Method
    from zaozi.experiments.reproduce import reproduce
    from zaozi.fonts.extending import NewGlyph
    from zaozi.fonts.licence import Licence
    from zaozi.jobs.complete import complete
    from zaozi.jobs.emote import Emoting, emote
    from zaozi.jobs.evaluate import Evaluation, Scores, evaluate
    from zaozi.jobs.inspection import Coverage, Inspection, inspect
    from zaozi.jobs.revising import Review, revise
    from zaozi.jobs.template import Template, suggest, template
    from zaozi.jobs.train import Training, train

    __version__: str
else:
    # Hidden from type checkers, which would otherwise accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("zaozi")
        if name == "survey":
            return import_module("zaozi.survey")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'zaozi' has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

"""Results as JSON, for programs."""

from __future__ import annotations

import json
import os
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from zaozi.completion.report import Method
from zaozi.completion.tally import method_counts, share_assembled, share_of

if TYPE_CHECKING:
    from zaozi import Completion, Coverage, Emoting, Evaluation, Inspection, Template, Training
    from zaozi.survey import Results


def print_inspection(inspection: Inspection) -> None:
    """Print the record of `zaozi inspect --json`."""
    charsets = {name: _coverage(coverage) for name, coverage in inspection.charsets.items()}
    text = inspection.text and _coverage(inspection.text)
    _print(asdict(inspection) | {"charsets": charsets, "text": text})


def print_completion(completion: Completion) -> None:
    """Print the record of `zaozi complete --json`."""
    _print(
        {
            "output": completion.output,
            "family": completion.family,
            "samples": completion.samples,
            "counts": method_counts(completion),
            "share_assembled": share_assembled(completion),
            "not_drawn": completion.not_drawn,
            "suspect_samples": completion.suspect_samples,
            "notes": completion.notes,
            "seconds": round(completion.seconds, 3),
            "glyphs": [
                {
                    "char": glyph.char,
                    "method": glyph.method,
                    "ingredients": [vars(ingredient) for ingredient in glyph.ingredients],
                    "source": glyph.source,
                    "references": glyph.references,
                    "certainty": round(float(glyph.certainty), 3),
                }
                for glyph in completion.glyphs
            ],
        }
    )


def print_emoting(emoting: Emoting) -> None:
    """Print the record of `zaozi emote --json`."""
    glyphs = [
        {"char": glyph.char, "method": glyph.method, "certainty": round(glyph.certainty, 3)}
        for glyph in emoting.glyphs
    ]
    generated = share_of(Method.PAINTED, emoting.glyphs)
    _print(vars(emoting) | {"share_generated": generated, "glyphs": glyphs})


def print_evaluation(evaluation: Evaluation) -> None:
    """Print the record of `zaozi evaluate --json`."""
    pairs = zip(evaluation.glyphs, evaluation.glyph_scores, strict=True)
    _print(
        {
            "family": evaluation.family,
            "samples": evaluation.samples,
            "scores": asdict(evaluation.scores),
            "by_method": {
                method: {"count": count, **asdict(scores)}
                for method, (count, scores) in evaluation.by_method.items()
            },
            "fallback": asdict(evaluation.fallback),
            "not_drawn": evaluation.not_drawn,
            "sheet": evaluation.sheet,
            "notes": evaluation.notes,
            "seconds": round(evaluation.seconds, 3),
            "glyphs": [
                {"char": glyph.char, "method": glyph.method, **asdict(scores)}
                for glyph, scores in pairs
            ],
        }
    )


def print_fields(result: Training | Template | Results) -> None:
    """Print a result whose record is just its fields."""
    _print(asdict(result))


def _coverage(coverage: Coverage) -> dict[str, Any]:
    return {"total": coverage.total, "covered": coverage.covered, "missing": coverage.missing}


def _print(record: dict[str, Any]) -> None:
    # ASCII only, so it means the same in every console encoding.
    print(json.dumps(record, indent=2, default=os.fspath), flush=True)

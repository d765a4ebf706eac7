"""Results as text, for people."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from zaozi.cli.printable import printable
from zaozi.completion.report import Method
from zaozi.completion.tally import MEANINGS, method_counts, share_assembled, share_of
from zaozi.hanzi.charsets import CHARSETS

if TYPE_CHECKING:
    from zaozi import (
        Completion,
        Coverage,
        Emoting,
        Evaluation,
        Inspection,
        Licence,
        Scores,
        Training,
    )

_LONGEST_LIST = 120
_LONGEST_NOTICE = 300


def print_inspection(inspection: Inspection) -> None:
    """Print what `zaozi inspect` found."""
    _say(inspection.family, "bold")
    _say(
        f"{inspection.format}, {inspection.units_per_em:,} units per em, "
        f"{_count(inspection.glyph_count, 'glyph')}, {inspection.hanzi:,} hanzi"
    )
    _say()
    sets = (
        (name, f"{each.covered:,}", f"{len(each.missing):,}", _percent(each), CHARSETS[name])
        for name, each in inspection.charsets.items()
    )
    _table([("set", "has", "lacks", "covered", ""), *sets])
    _say()
    if inspection.text and inspection.text.missing:
        _list(f"Of the text's {inspection.text.total:,} characters, lacks", inspection.text.missing)
    elif inspection.text:
        _say("The font has every Chinese character of the text.", "green")
    if inspection.suggested:
        _say(f"Most useful to draw next: {inspection.suggested}")
    _print_licence(inspection.licence)
    _notes(inspection.notes)


def print_completion(completion: Completion, proof: str | None) -> None:
    """Print the closing summary of `zaozi complete`."""
    if completion.output:
        _say(f"Wrote {completion.output} ({completion.family})", "bold green")
        _say(
            f"Drew {_count(len(completion.glyphs), 'glyph')} from {completion.samples:,} hanzi "
            f"in {completion.seconds:.1f} s."
        )
        counts = method_counts(completion).items()
        _table((f"  {method}", f"{count:,}", MEANINGS[method]) for method, count in counts)
        if (share := share_assembled(completion)) is not None:
            _say(f"{share:.0%} of the new hanzi are assembled.")
    else:
        _say("Nothing is missing, so no font was written.", "bold")
    _list("Not drawn", completion.not_drawn)
    _list("Suspect samples, not used", completion.suspect_samples)
    _notes(completion.notes)
    if proof and completion.output:
        _say(f"Proof: {proof}")


def print_emoting(emoting: Emoting) -> None:
    """Print the closing summary of `zaozi emote`."""
    _say(f"Wrote {emoting.output}" + f" ({emoting.family})" * bool(emoting.family), "bold green")
    _shares("In the face", emoting.seen)
    _shares("Mix", emoting.mix)
    _shares("Styles", emoting.styles)
    _say(f"Drew {_count(len(emoting.glyphs), 'glyph')} in {emoting.seconds:.1f} s.")
    if (share := share_of(Method.PAINTED, emoting.glyphs)) is not None and share < 1:
        _say(f"{share:.1%} of the hanzi are the generator's; the rest are plainer, from Noto Sans.")
    _list("Not drawn", emoting.not_drawn)
    _notes(emoting.notes)


def _shares(title: str, shares: Mapping[str, float]) -> None:
    if shares:
        _say(f"{title}: " + ", ".join(f"{name} {share:.0%}" for name, share in shares.items()))


def print_evaluation(evaluation: Evaluation) -> None:
    """Print the scores of `zaozi evaluate`."""
    count = len(evaluation.glyphs)
    _say(evaluation.family, "bold")
    _say(
        f"Redrew {count:,} of its hanzi from {evaluation.samples:,} in {evaluation.seconds:.1f} s."
    )
    _say()
    _table(
        [
            ("", "glyphs", "unlikeness", "SSIM", "PSNR", "IoU", ""),
            _score_row("all", count, evaluation.scores),
            *(_score_row(f"  {way}", *found) for way, found in evaluation.by_method.items()),
            _score_row("Noto Sans as it is", count, evaluation.fallback),
        ]
    )
    _say()
    _say("Lower unlikeness is better. The other scores rise with likeness, but also reward blobs.")
    _list("Not drawn", evaluation.not_drawn)
    _notes(evaluation.notes)
    _say(f"Sheet (grey is genuine, black is redrawn): {evaluation.sheet}")


def _score_row(name: str, count: int, scores: Scores) -> tuple[str, ...]:
    figures = f"{scores.unlikeness:.3f} {scores.ssim:.3f} {scores.psnr:.1f} {scores.iou:.3f}"
    return (name, f"{count:,}", *figures.split(), "")


def print_training(training: Training) -> None:
    """Print the closing summary of `zaozi train`."""
    _say(f"Wrote {training.output}", "bold green")
    _say(f"Trained on {training.exercises:,} examples of {', '.join(training.families)}.")
    losses = ", ".join(f"{name} {loss:.3f}" for name, loss in training.losses.items())
    _say(f"Validation losses on {', '.join(training.aside)}: {losses}")
    _notes(training.notes)
    _say(f"Checkpoint, curves and sheets: {training.run}")


def _print_licence(licence: Licence) -> None:
    terms = {
        "Copyright": licence.copyright,
        "Licence": licence.text or ("" if licence.url else "not stated in the font"),
        "Licence URL": licence.url,
        "Reserved names": ", ".join(licence.reserved_names),
        "Embedding": licence.embedding,
    }
    for title, text in terms.items():
        if text:
            more = " ... (--json has it all)" if len(text) > _LONGEST_NOTICE else ""
            _say(f"{title}: {text[:_LONGEST_NOTICE]}{more}")


def _say(line: str = "", style: str = "") -> None:
    # A Text is never read as markup. The terminal wraps it, so that a path can be copied whole.
    Console().print(Text(printable(line), style), soft_wrap=True)


def _table(rows: Iterable[tuple[str, ...]]) -> None:
    """Rows of a name, some numbers and a description."""
    table = Table.grid(padding=(0, 2))
    for name, *numbers, description in rows:
        figures = (Text(number, justify="right") for number in numbers)
        table.add_row(Text(name), *figures, Text(description, "dim"))
    Console().print(table)


def _list(title: str, chars: str) -> None:
    if chars:
        more = " ... (--json lists all)" if len(chars) > _LONGEST_LIST else ""
        _say(f"{title} ({len(chars):,}): {chars[:_LONGEST_LIST]}{more}", "yellow")


def _notes(notes: Iterable[str]) -> None:
    for note in notes:
        _say(f"Note: {note}")


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _percent(coverage: Coverage) -> str:
    # Rounded down, so that 100% means complete.
    return f"{1000 * coverage.covered // coverage.total / 10}%"

"""A survey's report, as one HTML file, and the palette that a mapping gives."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path

from zaozi import atomic
from zaozi.emotion.names import EMOTIONS
from zaozi.emotion.palette import palette_text
from zaozi.errors import ZaoziError
from zaozi.survey.creating import pictures_of
from zaozi.survey.questions import PICKS, Kind, Question
from zaozi.survey.results import EXPERT_WEIGHT, Finding, Results, Share, results_of
from zaozi.survey.store import Survey, relative

AnyPath = str | PathLike[str]


def report(
    survey: AnyPath,
    output: AnyPath | None = None,
    *,
    palette: AnyPath | None = None,
    overwrite: bool = False,
) -> Results:
    """Count a survey's answers, and write them up as a page.

    output: the page. By default it is beside the survey, and named after it.
    palette: where a mapping's palette goes. By default it is beside the page, and named after it.
    overwrite: replace those files if they exist.
    """
    opened = Survey.open(survey)
    output, results = Path(output or opened.path.with_suffix(".html")), results_of(opened)
    atomic.check_new_file(output, (".html", ".htm"), overwrite=overwrite)
    if not results.responses:
        raise ZaoziError(f"{survey} has no answers yet.")
    if opened.kind is Kind.MAPPING:
        palette = Path(palette or output.with_suffix(".palette"))
        atomic.check_new_file(palette, (".palette",), overwrite=overwrite)
        atomic.write_file(palette, _palette(opened, results, palette).encode())
        results = replace(results, palette=palette)
    elif palette:
        raise ZaoziError("Only a mapping gives a palette.")
    atomic.write_file(output, _page(opened, results).encode())
    return replace(results, report=output)


def conclusions(results: Results) -> list[str]:
    """The main result, a sentence at a time."""
    findings, names = results.findings, results.fonts
    lines = [f"{results.synthetic:,} of the responses are synthetic."] * bool(results.synthetic)
    if results.kind is Kind.SHORTLIST:
        chosen = findings[PICKS].shares[: results.picks]
        lines += [f"{names[each.option]} ({each.option}): {_figures(each)}" for each in chosen]
        return lines + ["The last place is not clear."] * (not findings[PICKS].clear)
    if results.kind is Kind.EVALUATION:
        for key, name in names.items():
            if meant := findings[key].meant:
                verdict = "most" if meant.low > 0.5 else "not shown to be most"
                lines.append(f"{name} is seen as {meant.option} by {_figures(meant)}: {verdict}.")
        return lines
    for emotion in (each for each in EMOTIONS if findings[each].answers):
        best = findings[emotion].shares[0]
        lines.append(f"{emotion}: {names[best.option]} ({best.option}), {_figures(best)}")
    unclear = ", ".join(emotion for emotion in EMOTIONS if not findings[emotion].clear)
    return [*lines, f"No clear winner: {unclear}." if unclear else "Every winner is clear."]


def _figures(share: Share) -> str:
    return f"{share.share:.1%} ({share.low:.1%} to {share.high:.1%})"


def _palette(survey: Survey, results: Results, path: Path) -> str:
    answered = {each: results.findings[each] for each in EMOTIONS if results.findings[each].answers}
    winners = {emotion: survey.fonts[each.shares[0].option] for emotion, each in answered.items()}
    remarks = [f"From a survey with {results.responses:,} responses.", *conclusions(results)]
    return palette_text(
        {each: relative(font.path, path) for each, font in winners.items()}, remarks
    )


def _page(survey: Survey, results: Results) -> str:
    # Each picture is stored once, however many charts show it.
    pictures = pictures_of(survey)
    classes = {name: f"p{number}" for number, name in enumerate(pictures)}
    style = (files("zaozi.survey") / "report.css").read_text("utf-8") + "".join(
        f".{classes[name]}{{background-image:url(data:image/png;base64,{b64encode(png).decode()})}}"
        for name, png in pictures.items()
    )
    asked = sorted(
        (q for q in survey.questions if q.options), key=lambda q: not q.options[0].picture
    )
    charts = (part for q in asked for part in _chart(q, results.findings[q.key], results, classes))
    weighting = f" An expert's pick counts {EXPERT_WEIGHT} times." * (survey.kind is Kind.SHORTLIST)
    return (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(survey.path.stem)}</title><style>{style}</style>"
        f"<h1>{escape(survey.path.stem)}</h1><p>{survey.kind.title()}, with {results.responses:,} "
        f"responses. Brackets and whiskers are 95% confidence intervals.{weighting}</p><ul>"
        + "".join(f"<li>{escape(line)}</li>" for line in conclusions(results))
        + f"</ul><main>{''.join(charts)}</main></html>"
    )


def _chart(
    question: Question, finding: Finding, results: Results, classes: Mapping[str, str]
) -> Iterator[str]:
    def picture(name: str | None) -> str:
        kind = "specimen" if name in results.fonts else "face"
        return f'<span class="{kind} {classes[name]}"></span>' if name else ""

    options, contested = {each.key: each for each in question.options}, question.options[0].picture
    doubt = " · <b>no clear winner</b>" * bool(contested and not finding.clear)
    yield f"<section><h2>{picture(question.picture)}{escape(question.prompt.en)}</h2>"
    yield f"<p>{escape(question.prompt.zh)} · {finding.answers:,} answers{doubt}</p><table>"
    for place, each in enumerate(finding.shares):
        option = options[each.option]
        label = f"{option.label.en} · {results.fonts.get(option.key, option.label.zh)}"
        yield (
            f'<tr class="{"won" * bool(contested and place < question.picks)}">'
            f"<td>{picture(option.picture)}<th>{escape(label)}"
            f'<td class="bar"><i style="width:{each.share:.1%}"></i>'
            f'<u style="left:{each.low:.1%};right:{1 - each.high:.1%}"></u><td>{_figures(each)}'
        )
    yield "</table></section>"

"""`zaozi survey` and its commands."""

from __future__ import annotations

from typing import Annotated

import typer
from typer import Argument, Option

from zaozi.cli.app import app, verbatim
from zaozi.cli.options import AsJson, Encoding, Force, Port
from zaozi.cli.printable import say

survey_app = typer.Typer(
    help="Ask people which fonts show which emotions.",
    rich_markup_mode=None,
    epilog=verbatim(
        "Examples",
        "zaozi survey create my-fonts/ -o moods.survey",
        "zaozi survey serve moods.survey --host 0.0.0.0",
        "zaozi survey report moods.survey",
        "zaozi train moods.palette -o moods.generator",
    ),
)
app.add_typer(survey_app, name="survey")
SurveyFile = Annotated[str, Argument(metavar="SURVEY", help="A .survey file.")]


@survey_app.command()
def create(
    fonts: Annotated[str, Argument(metavar="FONTS", help="A folder, or an answered shortlist.")],
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="A new .survey.")],
    kind: Annotated[
        str, Option(metavar="shortlist|mapping|evaluation", help="Which questionnaire.")
    ] = "mapping",
    text: Annotated[
        list[str] | None, Option("--text", metavar="TEXT", help="A line of the specimen. Repeats.")
    ] = None,
    picks: Annotated[
        int | None, Option(metavar="N", help="Shortlist: how many each person picks. Default: 10.")
    ] = None,
    synthetic: Annotated[
        bool, Option("--synthetic", help="A trial: mark every answer as made up.")
    ] = False,
) -> None:
    """Make a survey from some fonts."""
    from zaozi import survey

    lines = "\n".join(text) if text else None
    names = survey.create(fonts, output, kind=kind, text=lines, picks=picks, synthetic=synthetic)
    say(f"Wrote {output}", *(f"  {key}: {name}" for key, name in names.items()))


@survey_app.command()
def serve(
    file: SurveyFile,
    host: Annotated[
        str, Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other devices in.")
    ] = "127.0.0.1",
    port: Port = 8000,
) -> None:
    """Collect answers on a web page. Needs zaozi[studio]."""
    from zaozi import survey

    survey.serve(file, host=host, port=port, ready=lambda url: say(f"Serving at {url}"))


@survey_app.command()
def pictures(
    file: SurveyFile,
    output: Annotated[str, Option("--output", "-o", metavar="FOLDER", help="A new folder.")],
) -> None:
    """Write the questions and pictures, for another service."""
    from zaozi import survey

    survey.write_pictures(file, output)
    say(f"Wrote {output}")


@survey_app.command("import")
def import_answers(
    file: SurveyFile,
    table: Annotated[str, Argument(metavar="CSV", help="A row for each person.")],
    encoding: Encoding = None,
    batch: Annotated[
        str, Option(metavar="NAME", help="Tells these people from others who answered alike.")
    ] = "",
) -> None:
    """Add answers from a CSV file."""
    from zaozi import survey

    done = survey.import_answers(file, table, encoding=encoding, batch=batch)
    say(f"Added {done.added:,} responses.")
    if done.known:
        say(f"{done.known:,} were there already. If they are other people's, use --batch.")
    if done.unused_columns:
        say(f"Columns not used: {', '.join(done.unused_columns)}")


@survey_app.command()
def export(
    file: SurveyFile,
    output: Annotated[str, Option("--output", "-o", metavar="FILE", help="A .csv.")],
    force: Force = False,
) -> None:
    """Write the answers as CSV."""
    from zaozi import survey

    say(f"Wrote {survey.export_answers(file, output, overwrite=force):,} responses to {output}")


@survey_app.command()
def report(
    file: SurveyFile,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="The page. Default: SURVEY.html.")
    ] = None,
    palette: Annotated[
        str | None, Option(metavar="FILE", help="A mapping's palette. Default: beside the page.")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write the shares and charts, and a mapping's palette."""
    from zaozi import survey
    from zaozi.cli import records
    from zaozi.survey.reporting import conclusions

    results = survey.report(file, output, palette=palette, overwrite=force)
    if as_json:
        records.print_fields(results)
    else:
        say(f"{results.responses:,} responses.", *conclusions(results))
        say(*(f"Wrote {path}" for path in (results.report, results.palette) if path))

"""`zaozi.complete`: the whole job, from the user's font to the file."""

from __future__ import annotations

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from zaozi import atomic
from zaozi.completion.crew import draw_all
from zaozi.completion.report import Completion
from zaozi.completion.vgsn import TrainedVgsn
from zaozi.completion.workshop import METHODS
from zaozi.errors import ZaoziError
from zaozi.fonts.destination import check_output, wants_quadratic
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.writing import write_font
from zaozi.hanzi.charsets import is_hanzi
from zaozi.hanzi.request import requested
from zaozi.jobs.inputs import (
    Inputs,
    basic_characters,
    open_input,
    open_source,
    paths_of,
    region_for,
    samples_of,
)
from zaozi.jobs.setup import AnyPath, Progress, Ways
from zaozi.workers import one_thread


def complete(
    input: Inputs,
    output: AnyPath,
    *,
    charsets: Iterable[str] = (),
    chars: str = "",
    chars_files: Iterable[AnyPath] = (),
    encoding: str | None = None,
    redraw: str = "",
    source: AnyPath | None = None,
    region: str | None = None,
    methods: Iterable[str] = METHODS,
    painter: AnyPath | None = None,
    tune: float = 0,
    save_painter: AnyPath | None = None,
    vgsn: AnyPath | None = None,
    only_new: bool = False,
    subset: bool = False,
    face: int | str | None = None,
    instance: str | None = None,
    family: str | None = None,
    proof: AnyPath | None = None,
    overwrite: bool = False,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Completion:
    """Write `input` to `output` with characters added.

    input: a font, a folder of glyph images, or one or more photos, scans or PDFs of filled sheets.
    charsets, chars, chars_files: the characters wanted. With none, and no `redraw`, GB2312.
    encoding: of `chars_files`, where it cannot be told.
    redraw: characters to draw although the font has them.
    source: a font to fit glyphs from, in place of Noto.
    region: "cn", "tw" or "jp" component forms. By default cn, but tw for big5 and jp for jis.
    methods: the ways of drawing allowed, of "assemble", "paint" and "fit"; or "vgsn" alone.
    painter: a painter file to use in place of the shipped one.
    tune: for how many seconds to tune the painter to the font first. It needs zaozi[train].
    save_painter: where to write the tuned painter.
    vgsn: a trained VGSN, to be tried wherever a glyph cannot be wholly assembled.
    only_new: write only the added glyphs, as a fallback font.
    subset: keep only the characters asked for.
    face, instance: which face of a collection, and which instance of a variable font.
    family: the new family name. By default it is made from the old one.
    proof: where to write a page that shows the new glyphs.
    overwrite: replace `output`, `proof` and `save_painter` if they exist.
    workers: how many processes draw. By default, one for each core.
    progress: called with a stage's name, how much of it is done, and its total.

    Raises ZaoziError, for a job that cannot be done, having changed no file but `save_painter`.
    """
    started = time.perf_counter()
    report = progress or (lambda *_: None)
    output = Path(output)
    if save_painter and not tune:
        raise ZaoziError("There is no painter to save without --tune.")
    request = requested(charsets, chars, chars_files, encoding)
    if not (request.mentioned or request.notes or redraw):
        request = requested(["gb2312"])
    forms = region_for(region, request)
    named_source = open_source(Path(source)) if source else None
    trained = TrainedVgsn.read(vgsn, named_source, forms) if vgsn else None
    ways = Ways.of(methods, painter, tune, trained)
    font = open_input(paths := paths_of(input), output, face, instance)
    replaced = requested(chars=redraw).wanted
    wanted = request.wanted | (frozenset() if font.path else basic_characters())
    missing = sorted((wanted - font.characters) | replaced)
    own = "".join(sorted(filter(is_hanzi, font.characters - replaced)))
    result = Completion(None, font.family, len(own), (), "", "", font.notes + request.notes, 0)
    # A subset, or a font from images, is worth writing even with nothing added.
    needs_glyphs = only_new or bool(font.path and not subset)
    if needs_glyphs and not missing:
        return replace(result, seconds=time.perf_counter() - started)

    options: dict[str, Any] = {"family": family, "only_new": only_new, "overwrite": overwrite}
    options["keep_only"] = request.mentioned | replaced if subset else None
    check_output(font, output, len(missing), **options)
    _check_side_files(output, proof, source, save_painter, overwrite=overwrite)
    if trained and font.path and trained.target != font.family:
        result = replace(result, notes=(*result.notes, f"The VGSN draws {trained.target}."))
    credits: list[str] = []
    if missing:
        quadratic = wants_quadratic(font, output, only_new=only_new)
        samples = samples_of(font, own, paths[0])
        workshop, tuning = ways.workshop(
            samples, forms, report, source=named_source, quadratic=quadratic
        )
        if save_painter and workshop.model:
            # Saved at once, so that an interrupted drawing does not lose the tuning.
            atomic.write_file(Path(save_painter), workshop.model.packed())
        glyphs, suspects = draw_all(
            workshop, missing, workers, lambda done: report("Drawing", done, len(missing))
        )
        with one_thread():
            suspects |= workshop.stock.examined()
        credits = workshop.fitter.credits({glyph.source for glyph in glyphs})
        result = replace(
            result,
            glyphs=tuple(glyphs),
            not_drawn="".join(sorted(set(missing) - {glyph.char for glyph in glyphs})),
            suspect_samples="".join(sorted(suspects)),
            notes=result.notes + tuning,
        )
    if needs_glyphs and not result.glyphs:
        raise ZaoziError(f"None of the missing characters can be drawn: {result.not_drawn[:40]}")

    report("Writing", 0, 1)
    new = [NewGlyph(glyph.char, glyph.outline, glyph.advance) for glyph in result.glyphs]
    written = write_font(font, new, output, credits=credits, **options)
    notes = (*result.notes, *written.notes, *credits)
    result = replace(result, output=output, family=written.family, notes=notes)
    if proof:
        from zaozi.completion.proof import proof_page

        atomic.write_file(Path(proof), proof_page(result, font).encode())
    report("Writing", 1, 1)
    return replace(result, seconds=time.perf_counter() - started)


def _check_side_files(
    output: Path,
    proof: AnyPath | None,
    source: AnyPath | None,
    painter: AnyPath | None,
    *,
    overwrite: bool,
) -> None:
    if source and output.exists() and output.samefile(source):
        raise ZaoziError(f"Cannot write {output}: that would replace the source font.")
    if proof:
        atomic.check_new_file(Path(proof), (".html", ".htm"), overwrite=overwrite)
    if painter:
        atomic.check_new_file(Path(painter), (".painter",), overwrite=overwrite)

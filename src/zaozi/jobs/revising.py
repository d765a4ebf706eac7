"""Reviewing a completed font: other drawings of one glyph, and putting one in its place."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from pathlib import Path

from zaozi.completion.report import DrawnGlyph
from zaozi.completion.samples import EM
from zaozi.completion.workshop import METHODS, Workshop
from zaozi.errors import ZaoziError
from zaozi.fonts.extending import NewGlyph
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region, sans, serif
from zaozi.fonts.writing import write_font
from zaozi.glyphs.clean import finished
from zaozi.glyphs.outline import Outline
from zaozi.glyphs.raster import EM_WINDOW
from zaozi.glyphs.svg import svg_of
from zaozi.hanzi.charsets import is_hanzi
from zaozi.hanzi.request import requested
from zaozi.jobs.inputs import region_for, samples_of
from zaozi.jobs.setup import AnyPath, Ways
from zaozi.workers import one_thread

_MOST_OF_A_WAY = 5


class Review:
    """A font that `complete` wrote, opened to look again at the characters that are `new` in it.

    Give it the `charsets` and `region` that `complete` had. Glyphs are in the font's units.
    """

    def __init__(
        self, font: AnyPath, new: str, *, charsets: Iterable[str] = (), region: str | None = None
    ) -> None:
        self._path, self._font, self._new = Path(font), open_font(Path(font)), frozenset(new)
        self._region = region_for(region, requested(charsets))

    def glyph(self, char: str) -> NewGlyph:
        """A glyph as the font has it."""
        outline = self._font.reader.outline(char)
        outline = outline.reversed() if outline and outline.areas.sum() < 0 else outline
        return NewGlyph(char, outline, self._font.reader.advance(char))

    def candidates(self, char: str) -> list[DrawnGlyph]:
        """Each drawing that passes the check, the best first. The first call takes some seconds."""
        with one_thread():
            glyphs = (
                g for each in self._workshops for g in islice(each.drawings(char), _MOST_OF_A_WAY)
            )
            return list({glyph.outline.points.tobytes(): glyph for glyph in glyphs}.values())

    def from_picture(self, char: str, picture: AnyPath) -> NewGlyph:
        """A bitmap or an SVG as a glyph, with the size, place and advance of the one there."""
        from zaozi.fonts.images import read_drawing
        from zaozi.fonts.images.drawing import extent, ink_box

        old, drawing = self.glyph(char), read_drawing(char, Path(picture))
        if drawing.is_blank or not old.outline:
            raise ZaoziError(f"{picture} is blank." if old.outline else f"The font lacks {char}.")
        box, font = ink_box(old.outline), self._font
        points = drawing.outline.points - drawing.box.reshape(2, 2).mean(0)
        points = points * extent(box) / extent(drawing.box) + box.reshape(2, 2).mean(0)
        outline = drawing.outline.moved_to(points)
        outline = finished(outline, quadratic=font.quadratic, units_per_em=font.units_per_em)
        return replace(old, outline=outline)

    def svg(self, glyph: DrawnGlyph | NewGlyph) -> str:
        """A square picture of a glyph."""
        return _square(glyph.outline.scaled(EM / self._font.units_per_em))

    def source_svg(self, char: str) -> str:
        """The same of Noto Sans, which shows the strokes that a character should have."""
        return _square(sans(self._region).reader.outline(char))

    @cached_property
    def _workshops(self) -> list[Workshop]:
        own = "".join(sorted(filter(is_hanzi, self._font.characters - self._new)))
        samples, ways = samples_of(self._font, own, self._path), Ways.of(METHODS, None, 0)
        usual, _ = ways.workshop(
            samples, self._region, lambda *_: None, quadratic=self._font.quadratic
        )
        # The usual one does not repaint a font that fitting suits, but a person may prefer that.
        return [usual, replace(usual, methods=frozenset(["paint"]))]


def _square(outline: Outline) -> str:
    left, bottom, side = EM_WINDOW
    return svg_of([outline.moved_to(outline.points - (left, bottom))], side, side)


def revise(
    font: AnyPath,
    output: AnyPath,
    glyphs: Iterable[DrawnGlyph | NewGlyph] = (),
    *,
    overwrite: bool = False,
) -> None:
    """Write a font under the same name with some glyphs replaced, or just in another format."""
    opened, glyphs = open_font(Path(font)), list(glyphs)
    used = {glyph.source for glyph in glyphs if isinstance(glyph, DrawnGlyph)}
    credits = [each.credit for each in (sans(Region.CN), serif(Region.CN)) if each.name in used]
    new = [NewGlyph(glyph.char, glyph.outline, glyph.advance) for glyph in glyphs]
    write_font(opened, new, Path(output), credits=credits, overwrite=overwrite, renames=False)

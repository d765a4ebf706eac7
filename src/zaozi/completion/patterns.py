"""Patterns: source fonts as fitting sees them, each with only the forms that are wanted."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from zaozi.completion.guide import Guide, glyph_index, usual_stems, weight_scale
from zaozi.completion.samples import advance_in_em, outline_in_em
from zaozi.completion.study import Study
from zaozi.fonts.reader import GlyphReader
from zaozi.fonts.sources import Region, Source, sans, serif
from zaozi.glyphs.clean import crosses_itself
from zaozi.glyphs.outline import Floats, Outline
from zaozi.glyphs.rails import railed
from zaozi.glyphs.union import merged


class Pattern(Protocol):
    """Outlines to fit, without overlaps, at 1,000 units to the em."""

    @property
    def source(self) -> Source: ...
    def has(self, char: str) -> bool: ...
    def outline(self, char: str) -> Outline: ...
    def advance(self, char: str) -> float: ...


def patterns_for(study: Study, region: Region, source: Source | None) -> list[Pattern]:
    """Only the user's own source font if there is one, as its licence may be why they named it."""
    if source:
        return [FontPattern(source)]
    if study.has_rails:
        return [RailPattern.like(study, region)]
    return [GuidePattern(study.style.weight, region), SerifPattern(region)]


@dataclass(frozen=True)
class FontPattern:
    """Any font, as it is."""

    source: Source

    def has(self, char: str) -> bool:
        return char in (self.source.characters or self.source.reader.mapped)

    def outline(self, char: str) -> Outline:
        return outline_in_em(self.source.reader, char)

    def advance(self, char: str) -> float:
        return advance_in_em(self.source.reader, char)


@dataclass(frozen=True)
class GuidePattern:
    """Noto Sans, which needs no thickening since it comes in every weight."""

    weight: Floats
    region: Region

    @property
    def source(self) -> Source:
        return sans(self.region)

    @cached_property
    def _guide(self) -> Guide:
        return Guide(self.weight)

    def has(self, char: str) -> bool:
        return glyph_index(char, self.region) > 0

    def outline(self, char: str) -> Outline:
        return merged(self._guide.outline(glyph_index(char, self.region)))

    def part(self, char: str, strokes: int) -> Outline:
        return merged(self._guide.strokes(glyph_index(char, self.region)).outline_of(strokes))

    def advance(self, char: str) -> float:
        return self._guide.advance(glyph_index(char, self.region))


@dataclass(frozen=True)
class RailPattern(GuidePattern):
    """Noto Sans with a channel down each stroke, for a double-line font."""

    rail: float
    gap: float

    @classmethod
    def like(cls, study: Study, region: Region) -> RailPattern:
        rails = study.style.stems
        gaps = usual_stems([outline.reversed() for outline in study.studied.values()])
        weight = weight_scale([glyph_index(char, region) for char in study.studied])
        return cls(weight(gaps + 2 * rails), region, rails.mean(), gaps.mean())

    def outline(self, char: str) -> Outline:
        return railed(super().outline(char), self.rail, self.gap)

    def part(self, char: str, strokes: int) -> Outline:
        return railed(super().part(char, strokes), self.rail, self.gap)


@dataclass(frozen=True)
class SerifPattern:
    """Noto Serif. A character that the region's file lacks comes from one that writes it alike."""

    region: Region

    @property
    def source(self) -> Source:
        return serif(self.region)

    def _reader(self, char: str) -> GlyphReader:
        form = glyph_index(char, self.region)
        alike = (each for each in (self.region, *Region) if glyph_index(char, each) == form)
        readers = (serif(region).reader for region in alike)
        return next((reader for reader in readers if reader.index(char)), self.source.reader)

    def has(self, char: str) -> bool:
        return self._reader(char).index(char) > 0

    def outline(self, char: str) -> Outline:
        outline = self._reader(char).outline(char)
        # Its em is ours already, and few of its glyphs have an overlap or a contour run backwards.
        return outline if outline and _is_clean(outline) else merged(outline)

    def advance(self, char: str) -> float:
        return advance_in_em(self._reader(char), char)


def _is_clean(outline: Outline) -> bool:
    outer = outline.areas > 0
    return bool(outline.may_lie_within[:, outer].any(1).all()) and not crosses_itself(outline)

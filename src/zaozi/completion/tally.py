"""The figures that every summary of a completion gives."""

from __future__ import annotations

from collections.abc import Iterable

from zaozi.completion.report import Completion, DrawnGlyph, Method
from zaozi.hanzi.charsets import is_hanzi

MEANINGS = {
    Method.ASSEMBLED: "wholly from the font's own outlines",
    Method.MIXED: "the font's own parts, with painted or fitted ones",
    Method.PAINTED: "painted by the network, after the font's own glyphs",
    Method.VGSN: "drawn by the VGSN that was given",
    Method.FITTED: "a source font's outline, fitted to the style",
}


def method_counts(completion: Completion) -> dict[Method, int]:
    """How many glyphs each method drew. Zeros are included, but not VGSN's, as few use it."""
    counts = {way: sum(glyph.method is way for glyph in completion.glyphs) for way in Method}
    return {way: count for way, count in counts.items() if count or way is not Method.VGSN}


def share_assembled(completion: Completion) -> float | None:
    """The share of new hanzi made wholly of the font's own outlines; None with no new hanzi."""
    return share_of(Method.ASSEMBLED, completion.glyphs)


def share_of(method: Method, glyphs: Iterable[DrawnGlyph]) -> float | None:
    """The share of the hanzi among some glyphs that one method drew; None with no hanzi."""
    methods = [glyph.method for glyph in glyphs if is_hanzi(glyph.char)]
    return methods.count(method) / len(methods) if methods else None

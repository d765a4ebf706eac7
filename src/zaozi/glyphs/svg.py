"""Outlines as an SVG picture."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape

from fontTools.pens.svgPathPen import SVGPathPen

from zaozi.glyphs.outline import Outline


def svg_of(
    outlines: Iterable[Outline],
    width: float,
    height: float,
    pixels: tuple[int, int] = (200, 200),
    title: str = "",
) -> str:
    """A path for each outline, on nothing. The origin is at the bottom left."""
    paths = []
    for outline in outlines:
        pen = SVGPathPen(None, lambda number: f"{number:.1f}".removesuffix(".0"))
        outline.transformed((1, 0, 0, -1, 0, height)).draw(pen)
        paths.append(f'<path d="{pen.getCommands()}"/>\n')
    title = "".join(char if char.isprintable() else " " for char in title)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels[0]}" height="{pixels[1]}" '
        f'viewBox="0 0 {width} {height}" role="img">\n'
        f"<title>{escape(title)}</title>\n{''.join(paths)}</svg>\n"
    )

"""A folder of results: tables as CSV, charts and sheets as PNG, and one page that shows them."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from PIL import Image, ImageDraw

from zaozi import atomic
from zaozi.glyphs.raster import Pixels
from zaozi.spreadsheets import inert

Curve = Sequence[tuple[float, float]]
_LABELS, _COLUMNS = 300, 2


class Report:
    """Each method writes a file, and adds it to `report.md`."""

    def __init__(self, folder: Path, title: str) -> None:
        self._folder, self._page = folder, [f"# {title}"]

    def say(self, text: str) -> None:
        self._page.append(text)

    def table(self, name: str, title: str, header: Sequence[str], *rows: Sequence[str]) -> None:
        stream = io.StringIO()
        csv.writer(stream).writerows([map(inert, row) for row in (header, *rows)])
        atomic.write_file(self._folder / f"{name}.csv", stream.getvalue().encode("utf-8-sig"))
        lines = [[plain(cell) for cell in row] for row in (header, ["---"] * len(header), *rows)]
        self._page += [f"## {title}", "\n".join(f"| {' | '.join(line)} |" for line in lines)]

    def chart(
        self, name: str, title: str, unit: str, panels: Mapping[str, Mapping[str, Curve]]
    ) -> None:
        """Panels of named curves. A name has one colour throughout."""
        rows = -(-len(panels) // _COLUMNS)
        figure = Figure((12, 3.4 * rows + 0.4), layout="constrained")
        names, lines = list(dict.fromkeys(n for each in panels.values() for n in each)), {}
        for number, (heading, curves) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, _COLUMNS, number, title=heading, xlabel=unit)
            for label, curve in curves.items():
                (lines[label],) = axes.plot(*np.transpose(curve), color=f"C{names.index(label)}")
            lowest = min(value for curve in curves.values() for _, value in curve)
            axes.set_yscale("log" if lowest > 0 else "symlog")
            axes.grid(alpha=0.3, which="both")
        figure.legend(lines.values(), lines, loc="outside lower center", ncols=len(lines))
        stream = io.BytesIO()
        figure.savefig(stream, format="png")
        self._picture(name, title, Image.open(stream).convert("RGB").quantize(64))

    def sheet(self, name: str, title: str, rows: Mapping[str, Sequence[Pixels]]) -> None:
        """Labelled rows of pictures, whose ink is 255."""
        ink = np.vstack([np.hstack(list(row)) for row in rows.values()])
        page = Image.fromarray(255 - np.pad(ink, ((0, 0), (_LABELS, 0))))
        for number, label in enumerate(rows):
            place = 12, (number + 0.5) * len(ink) / len(rows)
            ImageDraw.Draw(page).text(place, label, 0, anchor="lm", font_size=22)
        self._picture(name, title, page)

    def finish(self) -> Path:
        path = self._folder / "report.md"
        atomic.write_file(path, ("\n\n".join(self._page) + "\n").encode())
        return path

    def _picture(self, name: str, title: str, picture: Image.Image) -> None:
        stream = io.BytesIO()
        picture.save(stream, "PNG")
        atomic.write_file(self._folder / f"{name}.png", stream.getvalue())
        self._page += [f"## {title}", f"![{title}]({name}.png)"]


def plain(text: str) -> str:
    r"""A font's name, as Markdown shows it letter for letter.

    >>> print(plain("<b>A|B"))
    \<b\>A\|B
    """
    return "".join("\\" * (char in "\\`*_[]<>|&") + char for char in " ".join(text.split()))

"""Where a font is to be written: its kind of outline, and what is refused before any is drawn."""

from __future__ import annotations

import os
from collections.abc import Collection
from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError
from zaozi.fonts import cff, glyf, naming, policy, sfnt
from zaozi.fonts.font import Font
from zaozi.fonts.policy import Policy

FONT_EXTENSIONS = (".ttf", ".otf", ".woff2", ".woff", ".ufo")


def wants_quadratic(font: Font | None, output: Path, *, only_new: bool = False) -> bool:
    """Whether glyphs added to `font`, or to a new font if it is None, are stored as TrueType.

    .ttf means TrueType and .otf means CFF, except that hinted TrueType glyphs stay as they are,
    which OpenType allows under either extension. The other formats keep the font's own kind.
    """
    extension = output.suffix.lower()
    if extension == ".otf":
        return font is not None and font.quadratic and not only_new and glyf.is_hinted(font.tables)
    return extension == ".ttf" or (font.quadratic if font else extension != ".ufo")


def check_output(
    font: Font,
    output: Path,
    new_count: int,
    *,
    family: str | None = None,
    only_new: bool = False,
    keep_only: Collection[str] | None = None,
    overwrite: bool = False,
) -> None:
    """Raise now whatever `write_font` would refuse for `new_count` glyphs, before any is drawn."""
    _check_path(font, output, overwrite=overwrite)
    if family is not None:
        naming.check_family(family)
    if not only_new and (refused := policy.tags_with(Policy.REFUSE, font.tables)):
        raise ZaoziError(
            f"Cannot add glyphs to {font.path}: Zaozi cannot extend its {refused[0]} table. "
            "Use --only-new to write them as a fallback font."
        )
    _check_room(font, output, new_count, only_new=only_new, keep_only=keep_only)


def _check_path(font: Font, output: Path, *, overwrite: bool) -> None:
    extension = output.suffix.lower()
    if extension not in FONT_EXTENSIONS:
        raise ZaoziError(
            f"Cannot write {output}: its name must end in {', '.join(FONT_EXTENSIONS)}."
        )
    atomic.check_writable(output)
    with atomic.reporting_failure(output):
        if font.path and _holds(output, font.path):
            raise ZaoziError(f"Cannot write {output}: that would replace the input.")
        if font.path and font.from_ufo and _holds(font.path, output):
            raise ZaoziError(f"Cannot write {output}: it is inside the input.")
        if not output.exists():
            return
        if extension == ".ufo":
            from zaozi.fonts.ufo import is_ufo

            if not is_ufo(output):
                raise ZaoziError(f"Cannot write {output}: it exists and is not a UFO.")
        elif not output.is_file():
            raise ZaoziError(f"Cannot write {output}: it exists and is not a file.")
    if not overwrite:
        raise ZaoziError(f"{output} already exists. Use --force to replace it.")


def _holds(outer: Path, inner: Path) -> bool:
    """Whether `inner` is `outer` or lies in it, under whatever names they go by."""
    inner = Path(os.path.realpath(inner))
    return outer.exists() and any(
        place.exists() and place.samefile(outer) for place in (inner, *inner.parents)
    )


def _check_room(
    font: Font, output: Path, new_count: int, *, only_new: bool, keep_only: Collection[str] | None
) -> None:
    kept = 1 if only_new else font.glyph_count
    if kept + new_count <= cff.MOST_NAMED_GLYPHS:
        return
    stays_cff = not (only_new or font.quadratic or wants_quadratic(font, output))
    named = stays_cff and not cff.is_cid_keyed(font.tables)
    limit = cff.MOST_NAMED_GLYPHS if named else sfnt.MOST_GLYPHS
    if kept + new_count > limit and keep_only is not None and not only_new:
        from zaozi.fonts.subsetting import subsetted

        kept = subsetted(font, keep_only).glyph_count
    if kept + new_count > limit:
        way_out = "Ask for fewer characters"
        if not only_new:
            way_out += ", or use --only-new to write the new glyphs as a fallback font"
            way_out += ", or --subset to keep only the characters asked for" * (keep_only is None)
        raise ZaoziError(
            f"{kept:,} glyphs and {new_count:,} new ones make {kept + new_count:,}, "
            f"but this font can hold {limit:,}. {way_out}."
        )

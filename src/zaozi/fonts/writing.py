"""Writing a font with new glyphs: what is checked first, and the steps that make the file."""

from __future__ import annotations

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError
from zaozi.fonts import cff, extending, glyf, name_table, naming, policy, sfnt
from zaozi.fonts.extending import NewGlyph, Vertical
from zaozi.fonts.font import Font
from zaozi.fonts.policy import Policy

__all__ = [
    "FONT_EXTENSIONS",
    "NewGlyph",
    "Written",
    "check_output",
    "wants_quadratic",
    "write_font",
]

FONT_EXTENSIONS = (".ttf", ".otf", ".woff2", ".woff", ".ufo")


@dataclass(frozen=True)
class Written:
    """What `write_font` made."""

    family: str
    notes: tuple[str, ...]
    """What the user should know, a sentence each."""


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


def write_font(
    font: Font,
    glyphs: Sequence[NewGlyph],
    output: Path,
    *,
    family: str | None = None,
    credits: Sequence[str] = (),
    only_new: bool = False,
    keep_only: Collection[str] | None = None,
    overwrite: bool = False,
    renames: bool = True,
) -> Written:
    """Write `font` with `glyphs` added, in the format that the extension of `output` names.

    family: by default a new name, made from the font's.
    credits: sentences for the font's description.
    only_new: write only `glyphs`, as a fallback font with the same em and line metrics.
    keep_only: leave out every other character, old or new.
    renames: false for a font that was written here before, whose names stay as they are.
    """
    keep_only = None if keep_only is None else frozenset(keep_only)
    by_char = {g.char: g for g in glyphs if keep_only is None or g.char in keep_only}
    glyphs = [by_char[char] for char in sorted(by_char)]
    check_output(
        font,
        output,
        len(glyphs),
        family=family,
        only_new=only_new,
        keep_only=keep_only,
        overwrite=overwrite,
    )
    notes: list[str] = []
    try:
        vertical = extending.hanzi_vertical(font)
        quadratic = wants_quadratic(font, output, only_new=only_new)
        if only_new:
            base = extending.emptied(font, vertical, quadratic=quadratic)
        else:
            base = _what_is_kept(font, keep_only, vertical, notes, quadratic=quadratic)
        tables = policy.surviving(base.tables)
        named = _name(tables, font, family, notes, fallback=only_new) if renames else font.family
        name_table.add_credits(tables, credits)
        extending.extend(tables, base, glyphs, vertical)
        sfnt.stamp(tables)
        if output.suffix.lower() == ".ufo":
            whole = not only_new and keep_only is None
            _write_ufo(font.with_tables(tables), glyphs, vertical, output, notes, whole=whole)
        else:
            atomic.write_file(output, _file_bytes(tables, output))
    except ZaoziError:
        raise
    except Exception as error:
        # Tables are read only when needed, so damage to one can show this late, as any error.
        cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
        raise ZaoziError(
            f"Cannot add glyphs to {font.path or font.family}: the font may be damaged ({cause})."
        ) from error
    if quadratic and output.suffix.lower() == ".otf":
        notes.append(f"{output.name} has TrueType outlines, as CFF ones would lose the hinting.")
    return Written(named, (*notes, *_clipping_notes(tables, glyphs)))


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


def _what_is_kept(
    font: Font,
    keep_only: Collection[str] | None,
    vertical: Vertical,
    notes: list[str],
    *,
    quadratic: bool,
) -> Font:
    """The user's glyphs that stay, in the outline format of the output."""
    if font.path and font.from_ufo and font.quadratic != quadratic:
        from zaozi.fonts.ufo import compile_ufo

        font = font.with_tables(compile_ufo(font.path, quadratic=quadratic))
    lost = policy.tags_with(Policy.DROP, font.tables)
    if keep_only is not None:
        from zaozi.fonts.subsetting import subsetted

        before = policy.tags_with(Policy.KEEP, font.tables)
        font = subsetted(font, keep_only)
        lost += [tag for tag in before if tag in policy.APPLE_LAYOUT and tag not in font.tables]
    if lost:
        listed = ", ".join(tag.strip() for tag in lost)
        notes.append(f"Left out tables that would not fit the new set of glyphs: {listed}.")
    if font.quadratic == quadratic:
        return font
    if font.path and quadratic:
        notes.append(
            "Converted the CFF outlines to TrueType, which cannot hold CFF hints. "
            "Write .otf to keep the outlines and any hints exactly."
        )
    elif font.path:
        notes.append(
            "Converted the TrueType outlines, which have no hints, to CFF. "
            "Write .ttf to keep them exactly."
        )
    return extending.converted(font, vertical)


def _name(
    tables: sfnt.Tables,
    font: Font,
    family: str | None,
    notes: list[str],
    *,
    fallback: bool,
) -> str:
    """Give the font its family name, and return that."""
    if family is not None:
        families = naming.in_each_language(family)
        if held := naming.held_names(family, font.licence.reserved_names):
            notes.append(
                f'The licence reserves the name "{held[0]}": only its owner may publish a '
                f'changed font as "{family}".'
            )
    elif font.keeps_name:
        families = naming.in_each_language(font.family)
    else:
        families = naming.default_families(font, fallback=fallback)
    name_table.set_family(tables, families)
    return families[name_table.ENGLISH]


def _file_bytes(tables: sfnt.Tables, output: Path) -> bytes:
    data = sfnt.compiled(tables)
    flavor = output.suffix.lower().removeprefix(".")
    if flavor in ("ttf", "otf"):
        return data
    compressed = sfnt.parsed(data)
    compressed.flavor = flavor
    return sfnt.saved(compressed)


def _write_ufo(
    finished: Font,
    glyphs: Sequence[NewGlyph],
    vertical: Vertical,
    output: Path,
    notes: list[str],
    *,
    whole: bool,
) -> None:
    from zaozi.fonts import ufo

    source = finished.path
    if source and finished.from_ufo and whole:
        atomic.write_folder(
            output, lambda folder: ufo.save_extended(source, folder, glyphs, vertical, finished)
        )
        return
    atomic.write_folder(output, lambda folder: ufo.save_exported(finished, folder))
    if source and finished.glyph_count > len(glyphs) + 1:
        notes.append(
            "The UFO was made from a compiled font: it has no hints, and holds any layout features "
            "as compiled tables that fontmake merges, not as feature code."
        )


def _clipping_notes(tables: sfnt.Tables, glyphs: Sequence[NewGlyph]) -> list[str]:
    """The line metrics stay as they are, or text set in the old font would reflow."""
    if "OS/2" not in tables:
        return []
    top, depth = (sfnt.get_field(tables, "OS/2", key) for key in ("usWinAscent", "usWinDescent"))
    slack = sfnt.get_field(tables, "head", "unitsPerEm") / 50
    heights = (glyph.outline.points[:, 1] for glyph in glyphs if glyph.outline)
    count = sum(ys.max() > top + slack or ys.min() < -depth - slack for ys in heights)
    note = f"New glyphs that reach past the line height, where Windows may clip them: {count:,}."
    return [note] if count else []

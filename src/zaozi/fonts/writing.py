"""Writing a font with new glyphs: the steps that make the file."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError, cause_of
from zaozi.fonts import extending, name_table, naming, policy, sfnt
from zaozi.fonts.destination import check_output, wants_quadratic
from zaozi.fonts.extending import NewGlyph, Vertical
from zaozi.fonts.font import Font
from zaozi.fonts.policy import Policy


@dataclass(frozen=True)
class Written:
    """What `write_font` made."""

    family: str
    notes: tuple[str, ...]
    """What the user should know, a sentence each."""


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
        cause = cause_of(error)
        raise ZaoziError(
            f"Cannot add glyphs to {font.path or font.family}: the font may be damaged ({cause})."
        ) from error
    if quadratic and output.suffix.lower() == ".otf":
        notes.append(f"{output.name} has TrueType outlines, as CFF ones would lose the hinting.")
    return Written(named, (*notes, *_clipping_notes(tables, glyphs)))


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

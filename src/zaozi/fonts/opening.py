"""Opening any kind of font file as one static face."""

from __future__ import annotations

import struct
from pathlib import Path

from zaozi.errors import ZaoziError, cause_of
from zaozi.fonts import cff, cmap, sfnt
from zaozi.fonts.font import Font
from zaozi.fonts.licence import Licence
from zaozi.fonts.name_table import NameId
from zaozi.fonts.reader import GlyphReader

__all__ = ["Font", "Licence", "open_font"]

LARGEST_FILE = 1 << 30
_COLLECTION = b"ttcf"
_COMPRESSED = {b"wOFF": "WOFF", b"wOF2": "WOFF2"}
_SIGNATURES = {b"\0\1\0\0", b"OTTO", b"true", _COLLECTION, *_COMPRESSED}
_BITMAP_SIGNATURES = (b"STARTFONT", b"\1fcp")
_BITMAP_TABLES = {"EBDT", "CBDT", "sbix", "bdat"}
_REQUIRED_TABLES = ("head", "maxp", "hhea", "hmtx", "cmap")
_ONLY_BITMAPS = "it has only bitmaps, and Zaozi needs outlines"


class _UnusableError(Exception):
    """Why a file is no use, to follow its name."""


def open_font(path: Path, *, face: int | str | None = None, instance: str | None = None) -> Font:
    """Open a TTF, OTF, TTC, OTC, WOFF, WOFF2 or UFO.

    face: of a collection, by its index from 0 or by name. The default is the first.
    instance: of a variable font, by name or as "wght=700,wdth=90". The default is Regular.
    """
    path = Path(path)
    try:
        font = _open(path, face, instance)
        _check_usable(font)
    except ZaoziError:
        raise
    except (OSError, _UnusableError) as error:
        raise ZaoziError(f"Cannot read {path}: {cause_of(error)}.") from error
    except Exception as error:
        # The parsers raise whatever a bad byte leads to, from AssertionError to zlib.error.
        raise ZaoziError(f"Cannot read {path}: the font is damaged ({cause_of(error)}).") from error
    return font


def _open(path: Path, face: int | str | None, instance: str | None) -> Font:
    from_ufo = path.is_dir()
    data = _compile_folder(path) if from_ufo else _read_file(path)
    index, notes = _choose_face(path, data, face)
    _check_whole(data, index)
    tables = sfnt.tables_of(data, index)
    _check_tables(tables)
    kind, variable = _outline_format(tables), "fvar" in tables
    if variable or "CFF2" in tables:
        from zaozi.fonts.instancing import static_instance

        tables, instance_notes = static_instance(path, tables, instance)
        notes += instance_notes
    if instance is not None and not variable:
        raise ZaoziError(f'{path} is not a variable font, so it has no instance "{instance}".')

    if variable:
        kind = f"variable {kind}"
    if data[:4] == _COLLECTION:
        kind += " in a collection"
    elif data[:4] in _COMPRESSED:
        kind += f" in {_COMPRESSED[data[:4]]}"
    # A reader of a path is far cheaper to send to another process than a reader of bytes.
    as_on_disk = not (from_ufo or variable or data[:4] in _COMPRESSED)
    reader = (
        GlyphReader(path.resolve(), index) if as_on_disk else GlyphReader(sfnt.compiled(tables))
    )
    return Font(path, "UFO" if from_ufo else kind, tables, reader, notes, from_ufo=from_ufo)


def _compile_folder(path: Path) -> bytes:
    from zaozi.fonts import ufo

    if not ufo.is_ufo(path):
        raise _UnusableError("it is a folder, and not a UFO")
    return sfnt.compiled(ufo.compile_ufo(path))


def _read_file(path: Path) -> bytes:
    if path.stat().st_size > LARGEST_FILE:
        raise _UnusableError(f"it is larger than the limit of {LARGEST_FILE >> 30} GiB")
    with path.open("rb") as stream:
        start = stream.read(16)
        if not start:
            raise _UnusableError("the file is empty")
        if start.startswith(_BITMAP_SIGNATURES):
            raise _UnusableError(_ONLY_BITMAPS)
        if start[:4] not in _SIGNATURES:
            raise _UnusableError("it is not a TTF, OTF, TTC, WOFF or WOFF2 font")
        return start + stream.read()


def _numbers(data: bytes, layout: str, offset: int) -> tuple[int, ...]:
    _require_length(data, offset + struct.calcsize(layout))
    return struct.unpack_from(layout, data, offset)


def _require_length(data: bytes, length: int) -> None:
    if len(data) < length:
        raise _UnusableError(
            f"the file is truncated: it has {len(data):,} bytes and needs at least {length:,}"
        )


def _check_whole(data: bytes, face: int) -> None:
    if data[:4] in _COMPRESSED:
        _require_length(data, *_numbers(data, ">L", 8))
        return
    (start,) = _numbers(data, ">L", 12 + 4 * face) if data[:4] == _COLLECTION else (0,)
    (count,) = _numbers(data, ">H", start + 4)
    spans = [_numbers(data, ">8x2L", start + 12 + 16 * table) for table in range(count)]
    _require_length(data, max(map(sum, spans), default=0))


def _choose_face(path: Path, data: bytes, wanted: int | str | None) -> tuple[int, tuple[str, ...]]:
    """The index of the face asked for, and a note of which that is if there was a choice."""
    (count,) = _numbers(data, ">L", 8) if data[:4] == _COLLECTION else (1,)
    if count == 1 and wanted is None:
        return 0, ()
    labels, aliases = [], []
    for index in range(count):
        _check_whole(data, index)
        names = sfnt.parsed(data, index)["name"]
        labels.append(names.getBestFullName())
        naming = (NameId.FULL, NameId.POSTSCRIPT, NameId.FAMILY, NameId.TYPOGRAPHIC_FAMILY)
        # Sorted by rank, so that a face's full name beats a family name that others share.
        aliases += [(-1, index, str(index)), (0, index, str(labels[-1]))] + [
            (naming.index(record.nameID), index, record.toUnicode("replace"))
            for record in names.names
            if record.nameID in naming
        ]
    choices = ", ".join(f'{index} "{label}"' for index, label in enumerate(labels))
    for _, index, alias in sorted(aliases):
        if alias.casefold() == str(wanted or 0).casefold():
            note = f'Took face {index}, "{labels[index]}", of the {count} in {path.name}.'
            if wanted is None:
                note += f" Choose another with --face: {choices}."
            return index, (note,) if count > 1 else ()
    raise ZaoziError(f'{path} has no face "{wanted}". It has: {choices}.')


def _check_tables(tables: sfnt.Tables) -> None:
    if not (tables.get("glyf") or "CFF " in tables or "CFF2" in tables):
        raise _UnusableError(
            _ONLY_BITMAPS if _BITMAP_TABLES & set(tables) else "it has no outlines"
        )
    for tag in _REQUIRED_TABLES + (("loca",) if "glyf" in tables else ()):
        if tag not in tables:
            raise _UnusableError(f"the font is damaged (it has no {tag} table)")


def _outline_format(tables: sfnt.Tables) -> str:
    if "glyf" in tables:
        return "TrueType"
    if "CFF2" in tables:
        return "OpenType CFF2"
    return "OpenType CID-keyed CFF" if cff.is_cid_keyed(tables) else "OpenType CFF"


def _check_usable(font: Font) -> None:
    """Read now what is read lazily, so that damage is reported here and under the file's name."""
    _ = font.licence
    if cmap.lacks_unicode(font.tables):
        raise _UnusableError("it maps only a legacy or symbol encoding, and Zaozi needs Unicode")
    if _BITMAP_TABLES & font.tables.keys() and not "".join(font.characters).strip():
        raise _UnusableError(_ONLY_BITMAPS)

"""The text of a file, in whatever encoding it was saved.

GBK, Big5, EUC-JP and EUC-KR share most of their byte pairs, and only the frequencies of ordinary
prose tell them apart. A bare list of hanzi has none, and a wrong guess would draw other characters
with no sign of trouble. So a guess is taken only with a wide lead; otherwise the user is asked.
"""

from __future__ import annotations

from itertools import islice
from pathlib import Path

from zaozi.errors import ZaoziError, cause_of
from zaozi.hanzi.charsets import is_hanzi

SIZE_LIMIT = 64 * 2**20

_SELF_EVIDENT = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32")
"""Encodings that a byte-order mark or their own structure gives away."""
_CANDIDATES = (
    *_SELF_EVIDENT,
    *("utf-16-le", "utf-16-be", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)
_LEAD = 0.2
"""How far the best guess must score above twice the next one."""
_FEWEST_BYTES = 12
"""In fewer, one common pair of bytes is enough to win."""


def read_text(path: Path, encoding: str | None = None, *, is_table: bool = False) -> str:
    """The text in `path`.

    `encoding` does not override a file of Chinese text that is plainly Unicode, so that one
    setting serves a mix of old and new files. A table of answers is mostly ASCII, which lowers
    every score, and it may come from a Western Excel.
    """
    import chardet  # here, so that a job without text files does not wait for it

    data = _read_bytes(path)
    if not data:
        return ""
    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        max_bytes=len(data),
        compat_names=False,
        include_encodings=(*_CANDIDATES, "cp1252") if is_table else _CANDIDATES,
        no_match_encoding=None,
    )
    best = guesses[0]
    if not best["encoding"] and best["mime_type"] != "application/octet-stream":
        raise ZaoziError(f"{path} is not a text file. Save its text as CSV or plain text.")
    if best["encoding"] in _SELF_EVIDENT:
        if not encoding or _first_hanzi(data, best["encoding"]):
            encoding = best["encoding"]
    elif not encoding and len(data) >= _FEWEST_BYTES:
        runner_up = guesses[1]["confidence"] if len(guesses) > 1 else 0
        lead = best["confidence"] - 2 * runner_up
        encoding = best["encoding"] if lead > (0 if is_table else _LEAD) else None
    if not encoding:
        raise _cannot_tell(path, data, [guess["encoding"] for guess in guesses])
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise ZaoziError(
            f"{path} is not valid {encoding} at byte {getattr(error, 'start', 0):,}. "
            "Save it as UTF-8, or name its encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise ZaoziError(
            f"There is no encoding {encoding!r}. --encoding takes names such as gbk, big5 or sjis."
        ) from None


def _read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
    except OSError as error:
        raise ZaoziError(f"Cannot read {path}: {cause_of(error)}.") from None
    if len(data) > SIZE_LIMIT:
        raise ZaoziError(f"{path} is larger than {SIZE_LIMIT // 2**20} MB. Split it up.")
    return data


def _first_hanzi(data: bytes, encoding: str) -> str:
    hanzi = filter(is_hanzi, data.decode(encoding, "replace"))
    return "".join(islice(hanzi, 6))


def _cannot_tell(path: Path, data: bytes, encodings: list[str | None]) -> ZaoziError:
    """The user knows their own text at a glance, so show how each encoding would read it."""
    readings = [
        f"--encoding {encoding} reads {start}"
        for encoding in encodings[:4]
        if encoding and (start := _first_hanzi(data, encoding))
    ]
    hint = "; ".join(readings) or "if it is text, use --encoding with gbk, big5, utf-16-le or so"
    return ZaoziError(f"Cannot tell the encoding of {path}. Save it as UTF-8, or name it: {hint}.")

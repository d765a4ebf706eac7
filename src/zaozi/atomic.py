"""Writing a file or a folder so that it is either whole or not there.

Everything goes to a hidden name beside the target, is flushed to the disk, and is then renamed.
A run that fails or is killed leaves whatever was at the target as it was.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from zaozi.errors import ZaoziError, cause_of


def check_writable(path: Path) -> None:
    """Refuse, before any work is done, a path whose folder is missing or read-only."""
    with reporting_failure(path):
        folder = _followed(path).parent
        if not folder.is_dir():
            raise ZaoziError(f"Cannot write {path}: the folder {path.parent} does not exist.")
        if not os.access(folder, os.W_OK | os.X_OK):
            raise ZaoziError(f"Cannot write {path}: the folder {path.parent} is read-only.")


def check_new_file(path: Path, suffixes: Sequence[str], *, overwrite: bool) -> None:
    """The same, and refuse a file of the wrong kind, or one that is there already."""
    if path.suffix.lower() not in suffixes or path.is_dir():
        endings = " or ".join(suffixes)
        raise ZaoziError(f"Cannot write {path}: it must be a file ending in {endings}.")
    check_writable(path)
    if path.exists() and not overwrite:
        raise ZaoziError(f"{path} already exists. Use --force to replace it.")


def write_file(path: Path, data: bytes) -> None:
    """Put `data` at `path`, in place of any file that is there."""
    with _staging(path) as (target, staged):
        staged.write_bytes(data)
        _flush(staged)
        staged.replace(target)


def write_folder(path: Path, fill: Callable[[Path], object]) -> None:
    """Put at `path` the folder that `fill` creates at the unused path it is given.

    No system can swap two folders portably, so an old one steps aside first. A kill at that very
    moment leaves it whole, beside the target, with ".old" at the end of its name.
    """
    with _staging(path) as (target, staged):
        fill(staged)
        for file in staged.rglob("*"):
            if file.is_file():
                _flush(file)
        if not target.exists():
            staged.rename(target)
            return
        old = target.rename(target.with_name(f"{target.name}.{os.urandom(4).hex()}.old"))
        try:
            staged.rename(target)
        except BaseException:
            old.rename(target)
            raise
        shutil.rmtree(old, ignore_errors=True)


@contextmanager
def reporting_failure(path: Path) -> Iterator[None]:
    """Turn the system's refusal to write `path` into one line for the user."""
    try:
        yield
    except OSError as error:
        raise ZaoziError(f"Cannot write {path}: {cause_of(error)}.") from error


@contextmanager
def _staging(path: Path) -> Iterator[tuple[Path, Path]]:
    """The real target, and an unused path of the same name and file system to build it at."""
    check_writable(path)
    with reporting_failure(path):
        target = _followed(path)
        workshop = target.with_name(f".zaozi-{os.urandom(6).hex()}")
        workshop.mkdir()
        try:
            yield target, workshop / target.name
        finally:
            shutil.rmtree(workshop, ignore_errors=True)


def _followed(path: Path) -> Path:
    """Where `path` leads, so that a symbolic link is written through and not replaced."""
    return Path(os.path.realpath(path))


def _flush(file: Path) -> None:
    # Windows flushes only a handle that may write.
    with file.open("r+b") as stream:
        os.fsync(stream.fileno())

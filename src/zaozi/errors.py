"""The one error that Zaozi raises for a job it cannot do."""

from collections.abc import Iterator
from contextlib import contextmanager


class ZaoziError(Exception):
    """A fault in the input or the request. The message is one line, written for the user."""


@contextmanager
def needing_extra(extra: str, task: str) -> Iterator[None]:
    """Turn a failed import into the advice to install one of the package's extras."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise ZaoziError(
            f"{task} needs {error.name}, which is not installed. Install zaozi[{extra}]."
        ) from error


def cause_of(error: BaseException) -> str:
    """Another library's error, as part of one line.

    >>> cause_of(ValueError("bad\\n  table")), cause_of(AssertionError())
    ('bad table', 'AssertionError')
    """
    said = " ".join(str(getattr(error, "strerror", None) or error).split())
    return said[:300] or type(error).__name__

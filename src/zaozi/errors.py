"""The one error that Zaozi raises for a job it cannot do."""


class ZaoziError(Exception):
    """A fault in the input or the request. The message is one line, written for the user."""

"""`zaozi.survey.serve`. It is apart from the server, which needs an extra."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike

from zaozi.errors import needing_extra
from zaozi.survey.store import Survey


def serve(
    survey: str | PathLike[str],
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    ready: Callable[[str], object] = print,
) -> None:
    """Collect answers until Ctrl-C. `ready` gets the page's address."""
    opened = Survey.open(survey)
    with needing_extra("studio", "Serving a survey"):
        from zaozi import serving
        from zaozi.survey.server import app_for
    # A file that cannot be written should stop this now, and not at the first answer.
    opened.add([])
    serving.serve(app_for(opened), host, port, ready)

"""Starting the studio."""

from __future__ import annotations

import webbrowser
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from zaozi.errors import needing_extra


def launch(
    folder: Path | None, port: int, ready: Callable[[str], object], *, browser: bool
) -> None:
    """Serve on loopback until Ctrl-C. Fonts are kept in `folder`, or with the user's data."""
    with needing_extra("studio", "The studio"):
        from platformdirs import user_data_path

        from zaozi.serving import serve
        from zaozi.studio.server import app_for
    folder = folder or user_data_path("zaozi", appauthor=False) / "studio"

    def announce(address: str) -> None:
        ready(f"The studio is at {address} and keeps its fonts in {folder}. Ctrl-C stops it.")
        if browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    serve(app_for(folder), "127.0.0.1", port, announce)

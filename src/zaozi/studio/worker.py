"""A process that makes one call. It reads a line of JSON, and writes a line for each event."""

from __future__ import annotations

import json
import signal
import sys
from typing import Any

import zaozi
from zaozi.helper import end_with


def _record(outcome: object) -> dict[str, Any]:
    if isinstance(outcome, zaozi.Inspection):
        sets = {name: [each.covered, each.total] for name, each in outcome.charsets.items()}
        return vars(outcome) | {"charsets": sets, "licence": vars(outcome.licence), "path": None}
    if isinstance(outcome, zaozi.Completion | zaozi.Emoting):
        if not outcome.output:
            raise zaozi.ZaoziError("The font already has every character that was asked for.")
        glyphs = sorted(outcome.glyphs, key=lambda glyph: glyph.certainty)
        kept = ("family", "samples", "not_drawn", "suspect_samples", "notes", "seconds")
        record = {name: value for name, value in vars(outcome).items() if name in kept}
        return record | {"glyphs": [[each.char, *summary_of(each)] for each in glyphs]}
    return {}


def summary_of(glyph: zaozi.DrawnGlyph) -> tuple[str, float, str]:
    """Its method, its certainty, and the font's own glyphs that it came from."""
    donors = "".join(part.donor or "" for part in glyph.ingredients) or glyph.references
    return glyph.method, round(glyph.certainty, 2), "".join(dict.fromkeys(donors))


def _say(**message: object) -> None:
    print(json.dumps(message), flush=True)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    server, function, arguments, keywords = json.loads(sys.stdin.readline())
    end_with(server)
    if function in ("complete", "emote"):
        keywords["progress"] = lambda *progress: _say(progress=progress)
    try:
        _say(result=_record(getattr(zaozi, function)(*arguments, **keywords)))
    except zaozi.ZaoziError as error:
        _say(error=str(error))


if __name__ == "__main__":
    main()

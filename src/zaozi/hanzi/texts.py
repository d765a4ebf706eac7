"""The characters that a text shows, and those among them that Zaozi draws.

Only the set of characters matters, so no format is parsed. Escapes are resolved and comments
dropped, which reads JSON Lines, trailing commas and any dialect of CSV alike.
"""

from __future__ import annotations

import html
import re
import sys
import unicodedata
from os import PathLike
from pathlib import Path

from zaozi.hanzi.charsets import is_bopomofo, is_hanzi, is_kana, is_punctuation
from zaozi.hanzi.textfiles import read_text

# Group 1 is kept: a string may hold what looks like a comment.
_JSON_COMMENT = re.compile(
    r"""("(?:[^"\\\r\n]++|\\.)*+"?|'(?:[^'\\\r\n]++|\\.)*+'?)|//[^\r\n]*|/\*.*?\*/""", re.DOTALL
)
_PO_COMMENT = re.compile(r"(\A|[\r\n])[ \t]*#[^\r\n]*")
_COMMENTS = {
    **dict.fromkeys([".json", ".jsonc", ".json5", ".jsonl", ".ndjson"], _JSON_COMMENT),
    **dict.fromkeys([".po", ".pot"], _PO_COMMENT),
}

_ESCAPE = re.compile(
    r"""\\\\                                        # a backslash, which escapes nothing after it
    | (?P<utf16> (?:\\u[0-9a-fA-F]{4})++ )          # JSON, Java properties
    | \\U (?P<long> 00[0-9a-fA-F]{6} )              # YAML, TOML, C
    | \\u\{ (?P<braced> [0-9a-fA-F]{1,6} ) \}       # JavaScript, Lua
    | (?P<utf8> (?:\\[23][0-7]{2}){2,} )            # gettext's octal bytes
    | (?P<markup> &\#?\w{1,9}; )                    # XML, HTML
    """,
    re.VERBOSE,
)
_DECOMPOSED_KANA = re.compile("[\u3041-\u30ff][\u3099\u309a]")


def read_characters(path: str | PathLike[str], encoding: str | None = None) -> str:
    """The text of a file, with escapes resolved, less the comments of JSON and PO."""
    path = Path(path)
    text = read_text(path, encoding)
    if comment := _COMMENTS.get(path.suffix.lower()):
        text = comment.sub(r"\1", text)
    return _ESCAPE.sub(_unescaped, text)


def wanted_characters(text: str) -> frozenset[str]:
    """The hanzi, CJK and full-width punctuation, kana and bopomofo of `text`.

    >>> sorted(wanted_characters("Hi 😀 永，あ\\n"))
    ['あ', '永', '，']
    """
    # Only kana are composed: NFC would also replace the compatibility ideographs.
    composed = unicodedata.normalize("NFC", "".join(_DECOMPOSED_KANA.findall(text)))
    return frozenset(
        char
        for char in {*text, *composed}
        if is_hanzi(char) or is_punctuation(char) or is_kana(char) or is_bopomofo(char)
    )


def _unescaped(match: re.Match[str]) -> str:
    escape = match[match.lastgroup or 0]
    match match.lastgroup:
        case "utf16":
            return bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "ignore")
        case "long" | "braced" if int(escape, 16) <= sys.maxunicode:
            return chr(int(escape, 16))
        case "utf8":
            return bytes(int(byte, 8) for byte in escape.split("\\")[1:]).decode("utf-8", "ignore")
        case "markup":
            return html.unescape(escape)
        case _:
            return match[0]

"""Derive two lists of hanzi from Unihan: the general standard table, and the most frequent.

    python scripts/derive_unihan.py /usr/share/unicode

That folder comes in Debian's `unicode-data` package.
"""

from __future__ import annotations

import argparse
import bz2
import re
from collections import Counter
from pathlib import Path

TABLES = Path(__file__).parents[1] / "src" / "zaozi" / "hanzi"
PER_LINE = 50
HEADER = """\
# {what}, {per_line} to a line. Made by scripts/derive_unihan.py.
# Modified from the {field} field of the Unihan database, Unicode {version}: © Unicode, Inc.,
# used under the Unicode licence, https://www.unicode.org/license.txt
"""


def standard(entries: dict[str, str]) -> list[str]:
    return sorted(entries, key=lambda char: int(entries[char].removeprefix("2013:")))


def frequent(entries: dict[str, str]) -> list[str]:
    counts = Counter({c: sum(map(int, re.findall(r"\d+", each))) for c, each in entries.items()})
    return [char for char, _ in counts.most_common()]


LISTS = {
    "tgh": ("OtherMappings", "kTGH", standard, "通用规范汉字表 (2013), in the table's order"),
    "frequent": ("Readings", "kHanyuPinlu", frequent, "Hanzi by their count in 现代汉语频率词典"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for name, (file, field, ordered, what) in LISTS.items():
        unihan = bz2.decompress((folder / f"Unihan_{file}.txt.bz2").read_bytes()).decode()
        version = re.findall(r"^# Unicode [vV]ersion:? (\S+)", unihan, re.MULTILINE)[0]
        entries = re.findall(rf"^U\+(\w+)\t{field}\t(.+)$", unihan, re.MULTILINE)
        chars = "".join(ordered({chr(int(code, 16)): value for code, value in entries}))
        lines = (chars[at : at + PER_LINE] + "\n" for at in range(0, len(chars), PER_LINE))
        header = HEADER.format(what=what, per_line=PER_LINE, field=field, version=version)
        (TABLES / f"{name}.txt").write_text(header + "".join(lines), "utf-8", newline="\n")


if __name__ == "__main__":
    main()

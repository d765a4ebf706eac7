"""Derive the Table of General Standard Chinese Characters from Unihan's kTGH field.

    python scripts/derive_tgh.py /usr/share/unicode/Unihan_OtherMappings.txt.bz2

That file comes in Debian's `unicode-data` package.
"""

from __future__ import annotations

import argparse
import bz2
import re
from pathlib import Path

TABLE = Path(__file__).parents[1] / "src" / "zaozi" / "hanzi" / "tgh.txt"
PER_LINE = 50
HEADER = """\
# 通用规范汉字表 (2013), in the table's order, {per_line} to a line. Made by scripts/derive_tgh.py.
# Modified from the kTGH field of the Unihan database, Unicode {version}: © Unicode, Inc.,
# used under the Unicode licence, https://www.unicode.org/license.txt
"""


def table(unihan: str) -> str:
    """The text of the table, from the text of Unihan_OtherMappings.txt."""
    version = re.findall(r"^# Unicode [vV]ersion:? (\S+)", unihan, re.MULTILINE)[0]
    entries = re.findall(r"^U\+(\w+)\tkTGH\t2013:(\d+)$", unihan, re.MULTILINE)
    numbered = {int(number): chr(int(code, 16)) for code, number in entries}
    chars = "".join(numbered[number] for number in range(1, len(entries) + 1))
    lines = (chars[at : at + PER_LINE] + "\n" for at in range(0, len(chars), PER_LINE))
    return HEADER.format(per_line=PER_LINE, version=version) + "".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive the 8,105 standard list from Unihan.")
    parser.add_argument("unihan", type=Path, help="Unihan_OtherMappings.txt.bz2")
    unihan = bz2.decompress(parser.parse_args().unihan.read_bytes()).decode()
    TABLE.write_text(table(unihan), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

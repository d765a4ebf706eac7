"""How often the check passes a font's genuine glyphs, and how often it catches a planted fault.

    python -m benchmarks.check FONT...

The check learns each font from 750 hanzi, and is tried on 200 others.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.cutdown import shuffled_hanzi
from benchmarks.faults import LOOKALIKES, add_stroke, lose_stroke
from zaozi.completion.check import PASS_MARK
from zaozi.completion.samples import Samples
from zaozi.completion.study import Study
from zaozi.fonts.opening import open_font
from zaozi.fonts.sources import Region
from zaozi.workers import one_thread

KINDS = ("genuine", "lost", "extra", "wrong")


def rejections(path: Path, seed: int) -> dict[str, list[bool]]:
    font, random = open_font(path), np.random.default_rng(seed)
    shuffled = shuffled_hanzi(path, seed)
    tried, samples = shuffled[:200], Samples(font.reader, "".join(sorted(shuffled[200:950])))
    study = Study.of(samples, Region.CN)

    def drawn(char):
        return study.style.upright(samples, char)

    cases = []
    for char, other in zip(tried, reversed(tried), strict=True):
        cases.append(("genuine", char, drawn(char)))
        cases.append(("lost", char, lose_stroke(drawn(char), random)))
        cases.append(("extra", char, add_stroke(drawn(char), drawn(other), random)))
    for pair in LOOKALIKES.split():
        if set(pair) <= font.characters:
            char, other = random.permutation(list(pair))
            cases.append(("wrong", char, drawn(other)))
    found = defaultdict(list)
    for kind, char, outline in cases:
        if outline:
            found[kind].append(study.judge(outline, char, study.region).certainty < PASS_MARK)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print(f"{'rejected':24}", *(f"{kind:>12}" for kind in KINDS))
    with one_thread():
        rows = {path.stem: rejections(path, arguments.seed) for path in arguments.fonts}
    rows["all"] = {kind: [each for row in rows.values() for each in row[kind]] for kind in KINDS}
    for name, row in rows.items():
        print(f"{name:24}", *(f"{np.mean(row[k]):4.0%} of {len(row[k]):4}" for k in KINDS))


if __name__ == "__main__":
    main()

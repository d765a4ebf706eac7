"""How long `zaozi complete` takes as a whole process, and how much memory all its processes use.

    python -m benchmarks.speed [FONT...]

Each font is cut down to 100 and to 750 hanzi and completed to GB2312, and cut down to 3,000 and
given 10 more. Nothing is kept between runs, so each is a first one. The default is Noto Serif SC.
"""

import argparse
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pylopdf_fonts_zh_cn

from benchmarks.cutdown import cut_down, shuffled_hanzi


def measure(font: Path, *options: str) -> tuple[dict, float, float]:
    """The command's JSON, its seconds, and the most megabytes resident in it and its workers."""
    command = [sys.executable, "-m", "zaozi", "complete", font, *options, "--json"]
    report, peak = font.with_suffix(".json"), 0
    with report.open("wb") as stream:
        started = time.perf_counter()
        process = psutil.Popen([*command, "-o", font.with_stem(f"{font.stem}-out")], stdout=stream)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
        seconds = time.perf_counter() - started
    return json.loads(report.read_bytes()), seconds, peak / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="*", type=Path, default=[pylopdf_fonts_zh_cn.serif_path()])
    print(
        f"{'font':24} {'job':14} {'glyphs':>6} {'seconds':>8} {'a second':>9} {'MB':>5} assembled"
    )
    for font in parser.parse_args().fonts:
        hanzi = shuffled_hanzi(font, seed=0)
        jobs = {
            "100 to GB2312": (100, []),
            "750 to GB2312": (750, []),
            "3,000 and 10": (3000, ["--chars", "".join(hanzi[-10:])]),
        }
        for name, (kept, options) in jobs.items():
            with TemporaryDirectory() as folder:
                given = cut_down(font, hanzi[:-10][:kept], Path(folder))
                report, seconds, megabytes = measure(given, *options)
            count = len(report["glyphs"])
            figures = f"{count:6} {seconds:8.1f} {count / seconds:9.0f} {megabytes:5.0f}"
            print(
                f"{font.stem:24} {name:14} {figures} {report['share_assembled']:9.0%}", flush=True
            )


if __name__ == "__main__":
    main()

"""How long a command takes as a whole process, and how much memory all its processes use.

    python -m benchmarks.speed [FONT...]
    python -m benchmarks.speed --emote

Each font is cut down to 100 and to 750 hanzi and completed to GB2312, and cut down to 3,000 and
given 10 more. Nothing is kept between runs, so each is a first one. The default is Noto Serif SC.
"""

import argparse
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

import psutil
import pylopdf_fonts_zh_cn
from PIL import Image
from skimage import data

from benchmarks.cutdown import cut_down, shuffled_hanzi


def measure(subject: str, job: str, *arguments: str | Path) -> None:
    """Print a command's seconds, and the most megabytes resident in it and its workers."""
    command, peak = [sys.executable, "-m", "zaozi", *arguments, "--json"], 0
    with TemporaryFile() as stream:
        started = time.perf_counter()
        process = psutil.Popen(command, stdout=stream)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.05)
        seconds = time.perf_counter() - started
        stream.seek(0)
        report = json.load(stream)
    count, share = (
        len(report["glyphs"]),
        report.get("share_generated", report.get("share_assembled")),
    )
    figures = f"{count:6} {seconds:8.1f} {count / seconds:9.0f} {peak / 1e6:5.0f} {share:6.1%}"
    print(f"{subject:28} {job:14} {figures}", flush=True)


def time_completing(font: Path) -> None:
    hanzi = shuffled_hanzi(font, seed=0)
    jobs = {
        "100 to GB2312": (100, []),
        "750 to GB2312": (750, []),
        "3,000 and 10": (3000, ["--chars", "".join(hanzi[-10:])]),
    }
    for name, (kept, options) in jobs.items():
        with TemporaryDirectory() as folder:
            given = cut_down(font, hanzi[:-10][:kept], Path(folder))
            measure(font.stem, name, "complete", given, *options, "-o", given.with_stem("out"))


def time_emoting(folder: Path) -> None:
    Image.fromarray(data.astronaut()).resize((3464, 3464)).save(photo := folder / "face.jpg")
    text = ["--text", "祝你新年快乐万事如意", "-o", folder / "line.png"]
    measure("12 megapixel photo", "a line", "emote", "--photo", photo, *text)
    measure("12 megapixel photo", "GB2312", "emote", "--photo", photo, "-o", folder / "a.ttf")
    measure("anger and fear", "GB2312", "emote", "--mix", "anger,fear", "-o", folder / "b.ttf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", nargs="*", type=Path, default=[pylopdf_fonts_zh_cn.serif_path()])
    parser.add_argument("--emote", action="store_true")
    given = parser.parse_args()
    print(f"{'':43} glyphs  seconds  a second    MB  assembled or generated")
    if given.emote:
        with TemporaryDirectory() as folder:
            time_emoting(Path(folder))
    else:
        for font in given.fonts:
            time_completing(font)


if __name__ == "__main__":
    main()

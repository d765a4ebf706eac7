"""Damaged files of every kind that Zaozi reads, fed to its commands under caps on time and memory.

    python -m benchmarks.fuzz [--count 2000] [--seed 0] [--keep FOLDER]

Each run must succeed, or fail with one line of its own and write nothing. A font that is written
must open again. It needs `fork`.
"""

import argparse
import io
import os
import re
import resource
import shutil
import signal
import sys
import zipfile
from collections import Counter
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from skimage import data

import zaozi
from tests.builders import build_test_collection, build_test_font, noto
from tests.handwriting.pages import printed, written_on
from zaozi.cli import main as run_zaozi
from zaozi.completion.painting.shipped import SHIPPED as PAINTER
from zaozi.emotion.generator import SHIPPED as GENERATOR
from zaozi.emotion.names import EMOTIONS
from zaozi.fonts.opening import open_font
from zaozi.glyphs.raster import render
from zaozi.glyphs.svg import svg_of

SECONDS, BYTES, HANZI = 60, 4_000_000_000, "永和九年国"
COMPLETE = "complete {} --chars 林 --method fit --workers 1 -o out.ttf"
EMOTE = "emote --text 永 -o out.png"
ODD_NUMBERS = [
    b"0",
    b"-1",
    b"1e999",
    b"NaN",
    b"99999999999",
    b"1e-300",
    b"",
    b"null",
    b"[]",
    b'"x"',
]


def samples(folder: Path) -> list[tuple[Path, str, int]]:
    """Each sound file, the command that reads it, and its share of the runs."""
    found = []
    for name, kind in {
        "a.ttf": "ttf",
        "b.otf": "cff",
        "c.otf": "cid",
        "d.ttf": "variable",
        "e.woff2": "ttf",
    }.items():
        font = build_test_font(folder / name, HANZI + "A", kind=kind, vertical=True)
        found += [(font, COMPLETE, 6), (font, "inspect {} --suggest 0", 1)]
    font = folder / "a.ttf"
    found += [(build_test_collection(folder / "f.ttc", [font, font]), COMPLETE, 2)]

    glyph, in_folder = noto().outline("永"), "inspect . --suggest 0"
    for ending in ("png", "jpg", "tif", "gif", "webp", "bmp"):
        Image.fromarray(255 - render(glyph, 96)).save(folder / f"永.{ending}")
        found += [(folder / f"永.{ending}", in_folder, 2)]
    shapes = '<g transform="rotate(5)"><circle r="40" stroke="red" stroke-width="9"/></g></svg>'
    (folder / "永.svg").write_text(svg_of([glyph], 1000, 1000).replace("</svg>", shapes))
    found += [(folder / "永.svg", in_folder, 14)]
    page = Image.fromarray(written_on(printed(folder, HANZI)[0], HANZI)).reduce(2)
    for name in ("page.jpg", "page.pdf"):
        page.save(folder / name)
        found += [(folder / name, "inspect {} --suggest 0", 2)]
    Image.fromarray(data.astronaut()).reduce(2).save(folder / "face.jpg")
    found += [(folder / "face.jpg", EMOTE + " --photo {}", 2)]

    zaozi.survey.create(folder, survey := folder / "a.survey", text="永", synthetic=True)
    texts = {
        "a.palette": (
            "format = 1\nneutral = Reggae One\n悲伤 = Potta One",
            EMOTE + " --mix sad --palette {}",
        ),
        "a.json": (
            '{"a": "\\u6c38和", "b": ["&#27704;", "\\ud842\\udfb7"]}',
            f"inspect {font} --suggest 0 --chars-file {{}}",
        ),
        "a.csv": (
            f'name,{",".join(EMOTIONS)}\n"王",1,2,3,4,1,2,3,4\n',
            f"survey import {survey} {{}}",
        ),
    }
    for name, (text, command) in texts.items():
        (folder / name).write_text(text, "utf-8")
        found += [(folder / name, command, 6)]
    zaozi.survey.import_answers(survey, folder / "a.csv")
    return [
        *found,
        (Path(shutil.copy(survey, folder / "b.survey")), "survey report {} -o out.html", 6),
        (GENERATOR, EMOTE + " --mix sad --generator {}", 4),
        (PAINTER, f"complete {font} --chars 林 --painter {{}} -o out.ttf", 1),
    ]


def damaged(content: bytes, rng: np.random.Generator) -> bytes:
    if content.startswith(b"PK") and rng.random() < 0.9:
        # A checksum would stop nearly every change to the archive itself.
        stream, source = io.BytesIO(), zipfile.ZipFile(io.BytesIO(content))
        victim = rng.choice([*source.namelist(), "model.json"])
        with zipfile.ZipFile(stream, "w") as archive:
            for name in source.namelist():
                archive.writestr(
                    name, damaged(source.read(name), rng) if name == victim else source.read(name)
                )
        return stream.getvalue()
    result = bytearray(content)
    for _ in range(rng.choice([1, 2, 5, 20])):
        # Headers are at the front.
        at, way = int(len(result) * rng.random() ** rng.choice([1, 3])), rng.random()
        if way < 0.04:
            del result[at:]
        elif way < 0.3:
            result[at : at + 2] = bytes([rng.choice([0, 127, 128, 255])]) * 2
        elif (
            way < 0.7
            and b"\0" not in content
            and (number := re.compile(rb"[\d.]+").search(bytes(result), at))
        ):
            result[number.start() : number.end()] = ODD_NUMBERS[rng.integers(len(ODD_NUMBERS))]
        else:
            result[at : at + 1] = rng.bytes(1)
    return bytes(result)


def outcome(folder: Path, command: list[str]) -> str:
    """Either done or refused, or else what went wrong."""
    sys.stdout.flush()
    before, log = set(folder.iterdir()), folder.with_name("errors")
    if not (child := os.fork()):
        os.chdir(folder)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.dup2(os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
        resource.setrlimit(resource.RLIMIT_DATA, (BYTES, BYTES))
        signal.alarm(SECONDS)
        try:
            run_zaozi(command)
        except SystemExit as stop:
            if not stop.code and (folder / "out.ttf").exists():
                open_font(folder / "out.ttf")
            os._exit(stop.code)
        finally:
            os._exit(70)
    status, said = (
        os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]),
        log.read_text(errors="replace"),
    )
    if status == 0 and not said:
        return "done"
    is_own = said.count("\n") == 1 and said.startswith("zaozi: error") and "Unexpected" not in said
    if status == 1 and is_own and set(folder.iterdir()) == before:
        return "refused"
    return f"status {status}: {said[:260]!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the files that fail")
    given, tally = parser.parse_args(), Counter()
    with TemporaryDirectory() as scratch:
        (sound := Path(scratch) / "sound").mkdir()
        kinds, work = samples(sound), Path(scratch) / "work"
        # Loaded once, and not again by each child.
        for module in (
            "zaozi.jobs.complete",
            "zaozi.jobs.emote",
            "zaozi.fonts.images",
            "onnxruntime",
            "chardet",
        ):
            import_module(module)
        shares = np.array([share for *_, share in kinds])
        for number in range(given.count):
            rng = np.random.default_rng([given.seed, number])
            path, command, _ = kinds[rng.choice(len(kinds), p=shares / shares.sum())]
            work.mkdir()
            (work / path.name).write_bytes(damaged(path.read_bytes(), rng))
            result = outcome(work, command.format(path.name).split())
            if result not in ("done", "refused"):
                print(number, path.name, command.split()[0], result, flush=True)
                result = "faults"
                if given.keep:
                    shutil.copytree(work, given.keep / str(number))
            tally[result] += 1
            shutil.rmtree(work)
    print(dict(tally))


if __name__ == "__main__":
    main()

"""One job through the command line, the API or the page. Each gives its cost and glyph count."""

import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.speed.meter import Cost, metered
from tests.servers import served

CALL = """
import json, sys, time
from zaozi import complete, emote
feature, given, text, output = sys.argv[1:]
started = time.perf_counter()
if feature == "emote":
    done = emote(output, photo=given, chars_files=[text])
else:
    done = complete(given, output, chars_files=[text])
print(json.dumps([time.perf_counter() - started, len(done.glyphs)]))
"""
SCREENS = {"complete": "complete", "handwriting": "handwriting", "emote": "emotion"}


@dataclass(frozen=True)
class Job:
    feature: str
    input: Path
    text: str
    folder: Path

    def files(self) -> tuple[Path, Path]:
        """The text, written out, and where the font is to go."""
        (text := self.folder / "text.txt").write_text(self.text, "utf-8")
        return text, self.folder / ("out.otf" if self.input.suffix == ".otf" else "out.ttf")


def run_python(*arguments: str | Path) -> tuple[Cost, bytes]:
    process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE)
    with process, metered(process.pid) as cost:
        printed, _ = process.communicate()
    if process.returncode:
        sys.exit(process.returncode)
    return cost, printed


def run_command(*arguments: str | Path) -> tuple[Cost, bytes]:
    return run_python("-m", "zaozi", *arguments)


def by_command(job: Job) -> tuple[Cost, int]:
    """From the start of the process to its end."""
    start, (text, output) = (
        ["emote", "--photo"] if job.feature == "emote" else ["complete"],
        job.files(),
    )
    cost, printed = run_command(*start, job.input, "--chars-file", text, "-o", output, "--json")
    return cost, len(json.loads(printed)["glyphs"])


def by_api(job: Job) -> tuple[Cost, int]:
    """The call alone, in a process that has just imported the function."""
    cost, printed = run_python("-c", CALL, job.feature, job.input, *job.files())
    seconds, count = json.loads(printed)
    return replace(cost, seconds=seconds), count


def by_page(job: Job) -> tuple[Cost, int]:
    """From the press of the button until the glyphs show. The memory is the server's."""
    with (
        served("studio", "--no-browser", "--folder", job.folder) as (address, server),
        sync_playwright() as playwright,
    ):
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(3_600_000)
        page.goto(f"{address}#{SCREENS[job.feature]}")
        page.locator("[type=file]").set_input_files(job.input)
        page.wait_for_selector("div.bar" if job.feature == "emote" else ".order")
        page.locator(".order select").select_option("")
        page.locator(".order textarea").fill(job.text)
        # Time that a person would take, in which the page settles.
        page.wait_for_timeout(2000)
        with metered(server.pid) as cost:
            page.locator(".order .main").click()
            # Playwright's own wait looks only every half second.
            page.wait_for_function("() => document.querySelector('.glyph')", polling=30)
        said = page.get_by_text("new glyphs in").text_content()
    return cost, int(re.sub(r"\D", "", said.partition("new")[0]))


INTERFACES = {"command": by_command, "api": by_api, "page": by_page}

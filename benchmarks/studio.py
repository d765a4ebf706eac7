"""The studio's speed, measured in Chromium.

    python -m benchmarks.studio

The preview is timed from a slider's event until the new picture has loaded. The review is scrolled
through GBK's 21,000 glyphs, fitted to five, while the time between frames is taken.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pylopdf_fonts_zh_cn
from playwright.sync_api import Page, sync_playwright

from benchmarks.cutdown import cut_down
from tests.servers import served

SLIDE = """async (turns) => {
  const sliders = document.querySelectorAll("[type=range]");
  const picture = document.querySelector(".preview"), times = [];
  for (let turn = 0; turn < turns; turn++) {
    const slider = sliders[turn % 8], started = performance.now();
    slider.value = (turn * 0.37) % 1;
    slider.dispatchEvent(new Event("input"));
    await new Promise((resolve) => (picture.onload = resolve));
    times.push(performance.now() - started);
  }
  return times;
}"""
SCROLL = """async (step) => {
  const times = [];
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < 300; frame++) {
    scrollBy(0, step);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}"""


def show(what: str, times: list[float]) -> None:
    median, most, worst = np.quantile(times, [0.5, 0.95, 1])
    print(f"{what:34} median {median:.0f} ms, 95% {most:.0f}, worst {worst:.0f}")


def time_review(page: Page, folder: Path) -> None:
    page.locator("[type=file]").set_input_files(
        cut_down(Path(pylopdf_fonts_zh_cn.serif_path()), list("永和九年国"), folder)
    )
    page.locator(".order select").select_option("gbk")
    page.locator(".order .main").click()
    page.wait_for_selector(".glyph", timeout=900_000)
    print(page.locator("header p").text_content())
    for step in (40, 1200):
        show(f"Frames, scrolling {step} px in each", page.evaluate(SCROLL, step))


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        served("studio", "--no-browser", "--folder", folder) as (address, _),
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{address}#emotion")
        page.wait_for_selector(".preview[src]")
        page.wait_for_timeout(500)
        show("A preview of ten characters", page.evaluate(SLIDE, 40))
        page.goto(f"{address}#complete")
        time_review(page, Path(folder))


if __name__ == "__main__":
    main()

"""`zaozi.reproduce`: rerunning a paper's experiments."""

from __future__ import annotations

from pathlib import Path

from zaozi import atomic
from zaozi.errors import ZaoziError, needing_extra
from zaozi.jobs.setup import AnyPath, Progress

_OPTIONS_OF = {"vgsn": {"source", "target"}, "eg-gan": {"fonts", "palette"}}


def reproduce(
    paper: str,
    output: AnyPath,
    *,
    size: str = "quick",
    source: AnyPath | None = None,
    target: AnyPath | None = None,
    fonts: AnyPath | None = None,
    palette: AnyPath | None = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress | None = None,
) -> Path:
    """Write a paper's tables, curves and sheets to the folder `output`. Returns the report's path.

    paper: "vgsn" or "eg-gan".
    size: "quick", "hours" or "paper".
    source, target: VGSN's two fonts. By default, Noto Sans and Noto Serif.
    fonts, palette: EG-GAN's folder of fonts for the first stage, and its palette for the second.
    workers: how many models train at once. By default one for each core, or one on a GPU.

    Called again after a kill, it goes on.
    """
    paper, output = paper.lower(), Path(output)
    if paper not in _OPTIONS_OF:
        raise ZaoziError(f"There is no paper {paper!r}. Choose from {', '.join(_OPTIONS_OF)}.")
    given = {"source": source, "target": target, "fonts": fonts, "palette": palette}
    if idle := [name for name in given if given[name] and name not in _OPTIONS_OF[paper]]:
        raise ZaoziError(f"--{idle[0]} has no use in the experiments of {paper}.")
    if paper == "eg-gan" and not (fonts and palette):
        raise ZaoziError(
            "EG-GAN needs --fonts and --palette, as scripts/fetch-emotion-fonts makes."
        )
    if seed < 0:
        raise ZaoziError("The seed must be 0 or more.")
    with needing_extra("train", "Reproducing a paper"):
        from zaozi.experiments import eg_gan, vgsn
        from zaozi.experiments.bench import Bench
    if size not in eg_gan.SIZES:
        raise ZaoziError(f"There is no size {size!r}. Choose from {', '.join(eg_gan.SIZES)}.")

    _claim(output, f"{paper} {size} {seed}")
    bench = Bench(output, seed, workers, progress or (lambda *_: None))
    if fonts and palette:
        return eg_gan.reproduce(bench, eg_gan.SIZES[size], Path(fonts), Path(palette))
    return vgsn.reproduce(bench, vgsn.SIZES[size], source, target)


def _claim(folder: Path, experiment: str) -> None:
    """Files are replaced only in a folder that was made for the same experiment."""
    mark = folder / "runs" / "experiment"
    atomic.check_writable(folder)
    if folder.is_file() or any(folder.glob("*")):
        if not (mark.is_file() and mark.read_bytes() == experiment.encode()):
            raise ZaoziError(f"{folder} holds something else. Choose a new folder.")
        return
    with atomic.reporting_failure(folder):
        mark.parent.mkdir(parents=True)
    atomic.write_file(mark, experiment.encode())

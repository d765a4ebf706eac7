"""Drawing many characters on every core. The glyphs do not depend on how the work is shared."""

from __future__ import annotations

import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace

import cv2
from threadpoolctl import threadpool_limits

from zaozi.completion.report import DrawnGlyph
from zaozi.completion.workshop import Workshop
from zaozi.errors import ZaoziError

_BATCH = 40
_WORTH_A_WORKER = 60
"""Starting a process takes about as long as drawing this many glyphs."""

Batch = tuple[list[DrawnGlyph | None], set[str]]
_workshop: Workshop


@contextmanager
def one_thread() -> Iterator[None]:
    """The arrays are small: threads would only fight the workers, and change the rounding."""
    before = cv2.getNumThreads()
    cv2.setNumThreads(1)
    try:
        with threadpool_limits(1):
            yield
    finally:
        cv2.setNumThreads(before)


def draw_all(
    workshop: Workshop, chars: Sequence[str], workers: int | None, advance: Callable[[int], None]
) -> tuple[list[DrawnGlyph], set[str]]:
    """The glyphs that could be drawn, and the samples that were found wrong on the way."""
    # Characters that share a component go together, so that only one worker has to cut it out.
    chars = sorted(chars, key=workshop.stock.rarest_component)
    batches = [chars[at : at + _BATCH] for at in range(0, len(chars), _BATCH)]
    workers = min(workers or os.cpu_count() or 1, len(chars) // _WORTH_A_WORKER)
    if workers > 1:
        results = _in_processes(replace(workshop), batches, workers)
    else:
        results = (_draw(batch, workshop) for batch in batches)
    glyphs: list[DrawnGlyph | None] = []
    suspects: set[str] = set()
    with closing(results):
        for drawn, doubted in results:
            glyphs += drawn
            suspects |= doubted
            advance(len(glyphs))
    return sorted(filter(None, glyphs), key=lambda glyph: glyph.char), suspects


def _in_processes(
    workshop: Workshop, batches: list[list[str]], workers: int
) -> Generator[Batch, None, None]:
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    import loky

    pool = loky.ProcessPoolExecutor(
        min(workers, loky.cpu_count()),
        initializer=_start_worker,
        initargs=(pickle.dumps(workshop), os.getpid()),
        env={"OPENBLAS_NUM_THREADS": "1"},
    )
    try:
        # Not `map`: it cancels what is left on Ctrl-C, and loky then prints a traceback.
        for future in [pool.submit(_draw, batch) for batch in batches]:
            yield future.result()
    except loky.BrokenProcessPool as error:
        raise ZaoziError("A worker was killed, perhaps for memory. Try --workers 1.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _start_worker(workshop: bytes, parent: int) -> None:
    global _workshop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
    _workshop = pickle.loads(workshop)


def _end_with(parent: int) -> None:
    """Leave no worker behind a parent that was killed. Windows does not report this."""
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)


def _draw(chars: Sequence[str], workshop: Workshop | None = None) -> Batch:
    workshop = workshop or _workshop
    with one_thread():
        return [workshop.draw(char) for char in chars], set(workshop.stock.suspects)

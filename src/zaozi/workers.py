"""Sharing work among the cores. The results do not depend on how it is shared."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import cv2
from threadpoolctl import threadpool_limits

from zaozi.errors import ZaoziError

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Result = TypeVar("Result")
_shared: Any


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


@contextmanager
def spread(
    work: Callable[[Shared, Job], Result], shared: Shared, jobs: Sequence[Job], workers: int | None
) -> Iterator[Iterator[Result]]:
    """The result of each job in order, from at most `workers` processes: by default, every core.

    `shared` is sent to each process once. One worker means this process.
    """
    workers = min(workers or os.cpu_count() or 1, len(jobs))
    if workers <= 1:
        yield (work(shared, job) for job in jobs)
        return
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    import loky

    pool = loky.ProcessPoolExecutor(
        min(workers, loky.cpu_count()),
        initializer=_start_worker,
        initargs=(pickle.dumps(shared), os.getpid()),
        # A worker is killed when its work is done, and Python would warn of the locks it held.
        env={"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore:resource_tracker"},
    )
    try:
        # Not `map`: it cancels what is left on Ctrl-C, and loky then prints a traceback.
        futures = [pool.submit(_run, work, job) for job in jobs]
        yield (future.result() for future in futures)
    except loky.BrokenProcessPool as error:
        raise ZaoziError("A worker was killed, perhaps for memory. Try --workers 1.") from error
    finally:
        pool.shutdown(kill_workers=True)


def _run(work: Callable[[Any, Job], Result], job: Job) -> Result:
    return work(_shared, job)


def _start_worker(shared: bytes, parent: int) -> None:
    global _shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)
    # The collector would spend 2% of the time going over caches.
    gc.set_threshold(20_000)
    _shared = pickle.loads(shared)


def end_with(parent: int) -> None:
    """Leave no worker behind a parent that was killed. Windows does not report this."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

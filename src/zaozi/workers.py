"""Sharing work among the cores. The results do not depend on how it is shared."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

import cv2
from threadpoolctl import threadpool_limits

from zaozi.errors import ZaoziError

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Result = TypeVar("Result")
_shared: Any
_WORKER_BYTES = 600_000_000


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

    This process is one of them, so a short job does not wait for the others to start. Each is
    sent `shared` once, and no more start than the free memory holds.
    """
    workers = min(workers or os.cpu_count() or 1, len(jobs))
    if workers <= 1:
        yield (work(shared, job) for job in jobs)
        return
    waiting = deque((job, Future[Result]()) for job in jobs)
    futures = [future for _, future in waiting]

    def results() -> Iterator[Result]:
        for future in futures:
            while not future.done() and _take_one(waiting, partial(work, shared)):
                pass
            yield future.result()

    with _helpers(shared, workers - 1) as (count, run):

        def feed() -> None:
            # A job is not given out until there is a process to begin it.
            with suppress(ZaoziError, RuntimeError):
                run(os.getpid)
                while _take_one(waiting, partial(run, _run, work)):
                    pass

        for _ in range(count):
            threading.Thread(target=feed, daemon=True).start()
        try:
            yield results()
        finally:
            waiting.clear()


def _take_one(waiting: deque[tuple[Job, Future[Result]]], work: Callable[[Job], Result]) -> bool:
    """Do the next job. False if none is left; and after a failure, none is."""
    try:
        job, future = waiting.popleft()
    except IndexError:
        return False
    try:
        future.set_result(work(job))
    except Exception as error:
        waiting.clear()
        future.set_exception(error)
    return True


@contextmanager
def _helpers(shared: object, most: int) -> Iterator[tuple[int, Callable[..., Any]]]:
    """How many processes there are, and what calls a function in one and waits for it."""
    # Unlike multiprocessing, loky does not run the caller's script again in each worker.
    import loky
    import psutil

    count = min(most, loky.cpu_count() - 1, psutil.virtual_memory().available // _WORKER_BYTES)
    pool = loky.ProcessPoolExecutor(
        max(count, 1),
        initializer=_start_worker,
        initargs=(pickle.dumps(shared), os.getpid()),
        # A worker is killed when its work is done, and Python would warn of the locks it held.
        env={"OPENBLAS_NUM_THREADS": "1", "PYTHONWARNINGS": "ignore:resource_tracker"},
    )

    def run(*call: Any) -> Any:
        try:
            return pool.submit(*call).result()
        except loky.BrokenProcessPool as error:
            raise ZaoziError("A worker was killed, perhaps for memory. Try --workers 1.") from error

    try:
        yield count, run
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
    """Leave no worker behind a parent that was killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

"""Sharing work among the cores. The results do not depend on how it is shared."""

from __future__ import annotations

import os
import pickle
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import TypeVar

import cv2
from threadpoolctl import threadpool_limits

from zaozi.errors import ZaoziError

Shared = TypeVar("Shared")
Job = TypeVar("Job")
Result = TypeVar("Result")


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
    from zaozi.helper import Helper, room_for_helpers

    pickled, waiting = pickle.dumps(shared), deque((job, Future[Result]()) for job in jobs)
    futures = [future for _, future in waiting]

    def results() -> Iterator[Result]:
        for future in futures:
            while not future.done() and _take_one(waiting, partial(work, shared)):
                pass
            yield future.result()

    def feed(helper: Helper) -> None:
        # One that cannot start, or is stopped first, leaves its share to the others.
        with suppress(ZaoziError, RuntimeError):
            helper.start(pickled)
            while _take_one(waiting, partial(helper.do, work)):
                pass

    with ExitStack() as ending:
        for _ in range(min(workers - 1, room_for_helpers())):
            ending.callback((helper := Helper()).stop)
            threading.Thread(target=feed, args=[helper], daemon=True).start()
        ending.callback(waiting.clear)
        yield results()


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

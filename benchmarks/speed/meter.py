"""The time that something takes, and the memory of a process and its descendants meanwhile."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil


@dataclass
class Cost:
    seconds: float = 0
    megabytes: float = 0
    """The most that was resident, summed over the processes. What they share counts for each."""


@contextmanager
def metered(pid: int) -> Iterator[Cost]:
    cost, done, process = Cost(), threading.Event(), psutil.Process(pid)

    def watch() -> None:
        while not done.wait(0.04):
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                resident = sum(each.memory_info().rss for each in family)
                cost.megabytes = max(cost.megabytes, resident / 1e6)

    threading.Thread(target=watch, daemon=True).start()
    started = time.perf_counter()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - started
        done.set()

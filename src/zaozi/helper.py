"""One other process that does jobs for this one, and does not outlive it."""

from __future__ import annotations

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from typing import Any

# Unlike multiprocessing, loky does not run the caller's script again in each process.
import loky
import psutil

from zaozi.errors import ZaoziError

_BYTES_EACH = 600_000_000
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    # It is killed when its work is done, and Python would warn of the locks it held.
    "PYTHONWARNINGS": "ignore:resource_tracker",
    # Its caches are no leak. A process started afresh would lack what the jobs share.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}
_shared: Any


def room_for_helpers() -> int:
    """How many the other cores and the free memory can take."""
    return min(loky.cpu_count() - 1, psutil.virtual_memory().available // _BYTES_EACH)


class Helper:
    """Start it and give it jobs from a thread of its own. Any thread may stop it."""

    def __init__(self) -> None:
        self._pool = loky.ProcessPoolExecutor(
            1,
            initializer=_begin,
            initargs=(os.getpid(),),
            env=_ENVIRONMENT,
        )

    def start(self, pickled: bytes) -> None:
        """Wait until it has what its jobs share."""
        if os.name == "posix":
            # It inherits the mask, so Ctrl-C cannot break into its imports with a traceback.
            # The tracker comes first, as starting it would lift the mask.
            resource_tracker.ensure_running()
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        # Not an argument of the initializer: loky would hang on writing that to a dead process.
        self._call(_keep, pickled)

    def do(self, work: Callable[[Any, Any], Any], job: object) -> Any:
        return self._call(_do, work, job)

    def stop(self) -> None:
        self._pool.shutdown(kill_workers=True)

    def _call(self, *call: Any) -> Any:
        try:
            return self._pool.submit(*call).result()
        except loky.BrokenProcessPool as error:
            raise ZaoziError("A worker was killed, perhaps for memory. Try --workers 1.") from error


def _begin(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)
    # The collector would spend 2% of the time going over caches.
    gc.set_threshold(20_000)


def _keep(pickled: bytes) -> None:
    global _shared
    _shared = pickle.loads(pickled)


def _do(work: Callable[[Any, Any], Any], job: object) -> Any:
    return work(_shared, job)


def end_with(parent: int) -> None:
    """Leave no worker behind a parent that was killed."""

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

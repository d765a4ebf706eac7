"""Calls to the public API, kept off the server's event loop.

A long one runs in a process, which can be killed. Short ones take turns on one thread, as FreeType
is not safe on several.
"""

from __future__ import annotations

import asyncio
import json
import os
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from zaozi import ZaoziError

Result = TypeVar("Result")
_thread = ThreadPoolExecutor(1)


async def in_turn(call: Callable[[], Result]) -> Result:
    return await asyncio.get_running_loop().run_in_executor(_thread, call)


class Job:
    """One function of `zaozi`, called by `studio.worker`."""

    def __init__(self, function: str, *arguments: object, **keywords: object) -> None:
        self.progress: tuple[str, int, int] = ("Starting", 0, 1)
        self._request = json.dumps([os.getpid(), function, arguments, keywords], default=str)
        # Without -P, a file in the working folder could stand in for a module.
        command, pipe = [sys.executable, "-P", "-m", "zaozi.studio.worker"], subprocess.PIPE
        # After a cancel, loky would warn in the terminal of what it then tidies up.
        quiet = os.environ | {"PYTHONWARNINGS": "ignore"}
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=quiet)
        self._cancelled = False

    async def result(self) -> dict[str, Any]:
        try:
            return await asyncio.to_thread(self._follow)
        finally:
            self._process.kill()

    def cancel(self) -> None:
        self._cancelled = True
        self._process.kill()

    def _follow(self) -> dict[str, Any]:
        with self._process as process:
            assert process.stdin and process.stdout
            with suppress(OSError):
                print(self._request, file=process.stdin, flush=True)
            # A line is cut short only by a kill.
            for message in (json.loads(line) for line in process.stdout if line.endswith("\n")):
                if "error" in message:
                    raise ZaoziError(message["error"])
                if "result" in message:
                    return message["result"]
                self.progress = message["progress"]
        raise ZaoziError("Cancelled." if self._cancelled else "The work stopped unexpectedly.")

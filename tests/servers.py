"""A `zaozi` command that serves a page, in a process of its own."""

import re
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def served(*arguments, port=0):
    """The page's address, and the process."""
    command = [sys.executable, "-m", "zaozi", *map(str, arguments), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0], process
        finally:
            process.kill()

import os
import signal
import time

import pytest

from zaozi import ZaoziError
from zaozi.workers import spread


def note_process(folder, job):
    """Slow, until a second process has been seen."""
    (folder / str(os.getpid())).touch()
    if len(list(folder.iterdir())) < 2:
        time.sleep(0.1)
    return job


def fail_elsewhere(home, killed):
    if os.getpid() == home:
        time.sleep(0.1)
    elif killed:
        os.kill(os.getpid(), signal.SIGTERM)
    else:
        raise ZaoziError("No.")


def test_this_process_and_another_share_the_jobs_and_keep_their_order(tmp_path):
    with spread(note_process, tmp_path, range(600), 2) as results:
        assert list(results) == list(range(600))
    processes = [path.name for path in tmp_path.iterdir()]
    assert len(processes) == 2 and str(os.getpid()) in processes


@pytest.mark.parametrize(("killed", "said"), [(False, "No"), (True, "A worker was killed")])
def test_a_failure_in_a_worker_ends_the_job(killed, said):
    jobs, home = [killed] * 600, os.getpid()
    with (
        pytest.raises(ZaoziError, match=said),
        spread(fail_elsewhere, home, jobs, 2) as done,
    ):
        list(done)


CACHE = []


def grow(home, _):
    time.sleep(0.3)
    if os.getpid() != home and len(CACHE) < 2:
        CACHE.append(b"x" * 350_000_000)
    return os.getpid()


def test_a_worker_whose_caches_grow_is_not_restarted():
    with spread(grow, os.getpid(), range(24), 2) as results:
        assert len(set(results)) <= 2

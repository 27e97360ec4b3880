"""Makes a server slower than the machine, by pausing its process for part of every period."""

import multiprocessing
import time
from contextlib import contextmanager

import psutil

PERIOD_SECONDS = 0.02  # far shorter than a frame


@contextmanager
def throttled(process, share):
    """From another process, since a thread here would wait for the visitors to let it run."""
    if share == 1:
        yield
        return
    pauser = multiprocessing.get_context("spawn").Process(
        target=_keep_pausing, args=(process.pid, share)
    )
    pauser.start()
    try:
        yield
    finally:
        pauser.kill()
        pauser.join()
        process.resume()


def _keep_pausing(pid, share):
    process = psutil.Process(pid)
    while True:
        process.suspend()
        time.sleep((1 - share) * PERIOD_SECONDS)
        process.resume()
        time.sleep(share * PERIOD_SECONDS)

"""Slow work runs in processes of lower priority, so that it never holds up a quick answer.

Threads would not do: Python runs one at a time, whatever their priority.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class BusyError(Exception):
    """There is no room for this work now. The browser will ask again."""


class Pool:
    """One process with a short queue. Until it is opened, work runs in the caller's thread."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._queued = 0
        self._lock = threading.Lock()

    def open(self, method: str) -> None:
        context = multiprocessing.get_context(method)
        self._executor = ProcessPoolExecutor(1, context, _prepare_process, (self._niceness,))
        self._executor.submit(int)  # The process starts with its first job.

    def run(self, work: Callable[..., T], *args: Any, most_ahead: int) -> T:
        """Wait for `work` to be done, unless more than `most_ahead` jobs are before it."""
        with self._lock:
            executor = self._executor
            if self._queued > most_ahead:
                raise BusyError
            self._queued += 1
        try:
            return executor.submit(work, *args).result() if executor else work(*args)
        except BrokenExecutor:
            with self._lock:
                if self._executor is executor:
                    self.open("spawn")  # Forking is not safe now that there are threads.
            raise BusyError from None
        finally:
            with self._lock:
                self._queued -= 1


SWEEPS, SLOW = Pool(niceness=8), Pool(niceness=10)


def open_pools(method: str) -> None:
    SWEEPS.open(method)
    SLOW.open(method)


def _prepare_process(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    # It lives exactly as long as its worker, however that ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)

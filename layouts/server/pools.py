"""Slow work runs in processes of lower priority, so that it never holds up a quick answer.

Threads alone would not do: Python runs one at a time, whatever their priority.
"""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from layouts.engine import jobs
from layouts.engine.cache import request_cache
from layouts.engine.call import Call
from layouts.engine.view import View
from objectives.errors import InputError

T = TypeVar("T")

# Tasks that would take this long one by one go together, since a stack of them takes far less.
BATCH_SECONDS = 6


class BusyError(Exception):
    """There is no room for this work now. The browser will ask again."""


@dataclass(frozen=True)
class Task(Generic[T]):
    """A view, and what to make of it.

    seconds: its scene's cost, if its jobs may run together with those of other tasks.
    private: whether it carries someone's table.
    """

    view: Call[View]
    answer: Callable[..., T]
    arguments: tuple[Any, ...] = ()
    seconds: float | None = None
    private: bool = False


def answers(tasks: Sequence[Task[Any]]) -> Iterator[Any]:
    """Each task's answer, or else its exception."""
    with request_cache(private=tasks[0].private):
        for task in tasks:
            try:
                if task is tasks[0] and len(tasks) > 1:
                    jobs.run(job for each in tasks for job in each.view().scene.jobs)
                yield task.answer(task.view(), *task.arguments)
            except InputError as error:
                yield InputError(str(error))
            except Exception:
                # The thread that waits for this task raises it, and so has it logged.
                yield RuntimeError(traceback.format_exc())


@dataclass(eq=False)
class _Entry:
    task: Task[Any]
    due: float
    future: Future[Any] = field(default_factory=Future)


class Pool:
    """A queue for one thread of a helper. Until that starts, work runs in the caller's thread."""

    def __init__(self) -> None:
        self.pipe: Any = None
        self._entries: list[_Entry] = []
        self._changed = threading.Condition()

    @property
    def waiting(self) -> int:
        """How many tasks have yet to be answered."""
        return len(self._entries)

    def run(
        self, task: Task[T], *, most_ahead: int, patience: float = 0, timeout: float | None = None
    ) -> T:
        """Wait for the answer. Tasks that arrive within `patience` seconds may go first.

        After `timeout` seconds the task is refused, but keeps its place for when it is asked again.
        """
        if self.pipe is None:
            return run_here(task)
        with self._changed:
            # A class often asks for the same thing at once.
            entry = next((entry for entry in self._entries if entry.task == task), None)
            due = time.monotonic() + patience
            if entry is None:
                if len(self._entries) > most_ahead:
                    raise BusyError
                self._entries.append(entry := _Entry(task, due))
            entry.due = min(entry.due, due)
            self._changed.notify()
        try:
            answer: T = entry.future.result(timeout)
        except TimeoutError:
            raise BusyError from None
        return answer

    def dispatch(self, on_broken: Callable[[Any], None]) -> None:
        while True:
            batch, pipe = self._next_batch(), self.pipe
            try:
                pipe.send([entry.task for entry in batch])
                while batch:
                    self._finish(batch[0], pipe.recv())
                    del batch[0]
            except (EOFError, OSError):
                on_broken(pipe)
                while batch:
                    self._finish(batch.pop(), BusyError())

    def _next_batch(self) -> list[_Entry]:
        with self._changed:
            self._changed.wait_for(lambda: self._entries)
            first, *others = sorted(self._entries, key=lambda entry: entry.due)
        batch, seconds = [first], first.task.seconds
        for entry in others:
            if seconds is not None and entry.task.seconds is not None:
                seconds += entry.task.seconds
                batch += [entry] if seconds <= BATCH_SECONDS else []
        return batch

    def _finish(self, entry: _Entry, answer: Any) -> None:
        with self._changed:
            self._entries.remove(entry)
        failed = isinstance(answer, Exception)
        (entry.future.set_exception if failed else entry.future.set_result)(answer)


class Helper:
    """A process with a thread for each of its pools."""

    def __init__(self, niceness: int, *pools: Pool) -> None:
        self.pools, self._niceness, self._lock = pools, niceness, threading.Lock()

    def start(self, method: str) -> None:
        context: Any = multiprocessing.get_context(method)
        near_ends, far_ends = zip(*(context.Pipe() for _ in self.pools), strict=True)
        context.Process(target=_serve, args=(far_ends, self._niceness), daemon=True).start()
        for pool, near_end, far_end in zip(self.pools, near_ends, far_ends, strict=True):
            pool.pipe = near_end
            far_end.close()

    def restart(self, broken_pipe: Any) -> None:
        """Start anew, unless another pool has seen to that or the worker itself is ending."""
        with self._lock:
            current = any(pool.pipe is broken_pipe for pool in self.pools)
            if current and threading.main_thread().is_alive():
                self.start("spawn")  # Forking is not safe now that there are threads.


VIEWS, LONG, SWEEPS, SLOW_SWEEPS = Pool(), Pool(), Pool(), Pool()
# A process of their own for the slow sweeps would cost 65 MB, so a thread has to do.
_HELPERS = Helper(6, VIEWS), Helper(10, LONG), Helper(15, SWEEPS, SLOW_SWEEPS)


def run_here(task: Task[T]) -> T:
    with request_cache(private=task.private):
        return task.answer(task.view(), *task.arguments)


def open_pools(method: str) -> None:
    """All the processes start before any thread does, since a fork would copy its locks."""
    for helper in _HELPERS:
        helper.start(method)
    for helper in _HELPERS:
        for pool in helper.pools:
            threading.Thread(target=pool.dispatch, args=[helper.restart], daemon=True).start()


def _serve(pipes: Sequence[Any], niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    for pipe in pipes:
        threading.Thread(target=_answer_tasks, args=[pipe], daemon=True).start()
    # It lives exactly as long as its worker, however that ends.
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _answer_tasks(pipe: Any) -> None:
    try:
        while True:
            for answer in answers(pipe.recv()):
                pipe.send(answer)
    except (EOFError, BrokenPipeError, ConnectionResetError):
        os._exit(0)  # The worker has ended.
    except Exception:
        # Only the end of the whole process tells the worker to stop waiting and start another.
        traceback.print_exc()
        os._exit(1)

"""Slow computations, such as a descent or a training run, that go faster several at a time."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from threading import Lock
from typing import Any, Generic, Self, TypeVar

from cachetools import LRUCache

from layouts.engine.cache import current_request_cache

Result = TypeVar("Result")

_RESULTS: LRUCache["Job[Any]", tuple[Any, int]] = LRUCache(20_000_000, lambda entry: entry[1])
_LOCK = Lock()


class Job(ABC, Generic[Result]):
    """A subclass is a frozen dataclass that holds all that decides its result."""

    @property
    @abstractmethod
    def seconds(self) -> float:
        """An estimate of its work, from sizes alone."""

    @classmethod
    def seconds_together(cls, jobs: Sequence[Self]) -> float:
        """An estimate for `run_together`."""
        return sum(job.seconds for job in jobs)

    @property
    def result_bytes(self) -> int:
        return 50_000

    @classmethod
    @abstractmethod
    def run_together(cls, jobs: Sequence[Self]) -> Iterable[Result]: ...

    def result(self) -> Result:
        result: Result = run([self])[self]
        return result


def total_seconds(jobs: Iterable[Job[Any]]) -> float:
    """An estimate of the work of `run`, if nothing is in a cache."""
    kinds: dict[type[Job[Any]], list[Job[Any]]] = {}
    for job in dict.fromkeys(jobs):
        kinds.setdefault(type(job), []).append(job)
    return sum(kind.seconds_together(batch) for kind, batch in kinds.items())


def run(jobs: Iterable[Job[Any]]) -> dict[Job[Any], Any]:
    """The result of each job. Those that are in no cache run together, kind by kind."""
    own = current_request_cache()
    missing: dict[type[Job[Any]], list[Job[Any]]] = {}
    for job in dict.fromkeys(job for job in jobs if job not in own.results):
        with _LOCK:
            entry = None if own.private else _RESULTS.get(job)
        if entry:
            own.results[job] = entry[0]
        else:
            missing.setdefault(type(job), []).append(job)
    for kind, batch in missing.items():
        for job, result in zip(batch, kind.run_together(batch), strict=True):
            own.results[job] = result
            if not own.private and job.result_bytes <= _RESULTS.maxsize:
                with _LOCK:
                    _RESULTS[job] = result, job.result_bytes
    return own.results

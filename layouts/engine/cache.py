"""Bounded caches that all visitors share, except in a request that carries someone's own table."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from threading import Condition
from typing import Any, ParamSpec, TypeVar

import cachetools

P = ParamSpec("P")
T = TypeVar("T")


@dataclass
class RequestCache:
    """Results that last as long as one request. A private request uses no other cache."""

    private: bool = False
    results: dict[Any, Any] = field(default_factory=dict)


_current: ContextVar[RequestCache | None] = ContextVar("request_cache", default=None)


@contextmanager
def request_cache(*, private: bool) -> Iterator[None]:
    token = _current.set(RequestCache(private))
    try:
        yield
    finally:
        _current.reset(token)


def current_request_cache() -> RequestCache:
    return _current.get() or RequestCache()


def cached(
    most: int, size: Callable[[Any], int] = lambda _: 1
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's latest results, up to a total `size` of `most`."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        # With the condition, threads that want one result wait for the first to compute it.
        store: cachetools.LRUCache[Any, T] = cachetools.LRUCache(most, size)
        shared: Any = cachetools.cached(store, condition=Condition())(function)

        @wraps(function)
        def look_up(*args: P.args, **kwargs: P.kwargs) -> Any:
            own = current_request_cache()
            if not own.private:
                return shared(*args, **kwargs)
            key = (function, args, *kwargs.items())
            if key not in own.results:
                own.results[key] = function(*args, **kwargs)
            return own.results[key]

        return look_up

    return decorate


def digest(value: object) -> str:
    """A short name for a value, which unlike `hash` is the same in every process."""
    return hashlib.blake2s(repr(value).encode(), digest_size=8).hexdigest()

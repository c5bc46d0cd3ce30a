"""Caches that visitors share, except while a request carries someone's own table."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from threading import Condition
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached

P = ParamSpec("P")
T = TypeVar("T")

_private: ContextVar[dict[Any, Any] | None] = ContextVar("private", default=None)


@contextmanager
def privately(if_so: bool = True) -> Iterator[None]:
    """Within this, whatever is remembered is seen by no one else and forgotten at the end."""
    token = _private.set({} if if_so else None)
    try:
        yield
    finally:
        _private.reset(token)


def remembered(
    most: int, size: Callable[[Any], int] = lambda _: 1
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep a pure function's latest results, up to a total `size` of `most`."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        # With the condition, a class that asks for one thing at once waits for one working of it.
        shared: Any = cached(LRUCache(most, size), condition=Condition())(function)

        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> T:
            own = _private.get()
            if own is None:
                result: T = shared(*args, **kwargs)
                return result
            key = (function, args, *kwargs.items())
            if key not in own:
                own[key] = function(*args, **kwargs)
            return own[key]  # type: ignore[no-any-return]

        return recall

    return decorate


def stamp(thing: object) -> str:
    """A short name for a value, which unlike `hash` is the same in every process."""
    return hashlib.blake2s(repr(thing).encode(), digest_size=8).hexdigest()

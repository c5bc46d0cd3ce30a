"""A function call that is described but not yet made.

Calls are equal when their functions and arguments are. So comparing two of them tells whether a
picture or a read-out has changed, without drawing it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, ParamSpec, TypeVar

P = ParamSpec("P")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Call(Generic[T_co]):
    # A function prints with its address, which differs between processes, so its name stands in.
    function: Callable[..., T_co] = field(repr=False)
    name: str
    args: tuple[Any, ...]
    kwargs: tuple[tuple[str, Any], ...]

    def __call__(self) -> T_co:
        return self.function(*self.args, **dict(self.kwargs))


def call(function: Callable[P, T_co], /, *args: P.args, **kwargs: P.kwargs) -> Call[T_co]:
    """Describe the call of a pure function on hashable arguments."""
    return Call(function, function.__qualname__, args, tuple(kwargs.items()))


EMPTY = call(str)

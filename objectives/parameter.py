"""What an objective lets its user tune."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

from objectives.errors import InputError

_LARGEST: Any = sys.float_info.max


@dataclass(frozen=True)
class Domain:
    """The numbers for which the mathematics holds."""

    description: str
    contains: Callable[[float], bool]
    whole: bool = False

    def check(self, name: str, value: object) -> float:
        """Return `value` as a plain int or float, or raise an InputError."""
        if isinstance(value, Real) and not isinstance(value, bool) and abs(value) <= _LARGEST:
            number = float(value)
            if self.contains(number) and (number.is_integer() or not self.whole):
                return int(number) if self.whole else number
        raise InputError(f"{name} must be {self.description}, not {value!r}")


REAL = Domain("a finite number", math.isfinite)
POSITIVE = Domain("a number above 0", lambda x: x > 0)
NON_NEGATIVE = Domain("a number from 0 up", lambda x: x >= 0)
SEED = Domain("a whole number from 0 to 4294967295", lambda x: 0 <= x < 2**32, whole=True)


@dataclass(frozen=True, kw_only=True)
class Parameter:
    """One tunable number. Python takes its whole `domain`; a slider spans `low` to `high`.

    A parameter without a `step` has no order worth sliding along: it is a seed. One with `stops`
    slides along those uneven values instead of by its step.
    """

    symbol: str
    meaning: str
    default: float
    domain: Domain
    low: float
    high: float
    step: float | None
    stops: tuple[float, ...] = ()


def tunable(**description: Any) -> Any:
    """Declare a dataclass field of an objective as a `Parameter`."""
    parameter = Parameter(**description)
    return field(default=parameter.default, metadata={"parameter": parameter})

"""Numbers with float64's digits and a far wider range, so that ln(exp(1000)) is 1000."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from objectives.base import Array

_LN2 = np.log(2)
# Zero and infinity get these extreme exponents, so that they sort below and above all else.
_EXTREME = 1e300


class Extended(NDArrayOperatorsMixin):
    """An array of mantissa × 2^exponent, which numpy's operators and functions accept."""

    def __init__(self, mantissa: Array, exponent: Array = 0.0) -> None:
        self.mantissa, shift = np.frexp(np.asarray(mantissa, float))
        exponent = np.where(np.isfinite(mantissa), exponent + shift, _EXTREME)
        self.exponent = np.where(mantissa == 0, -_EXTREME, exponent)

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **_: Any) -> Any:
        return _FUNCTIONS[ufunc](*map(extended, inputs))


def extended(u: Array) -> Extended:
    return u if isinstance(u, Extended) else Extended(u)


def rounded(u: Array) -> Array:
    """The nearest float64, which may be 0 or infinite."""
    return _scaled(u, 0.0) if isinstance(u, Extended) else u


def where(condition: Array, u: Array, v: Array) -> Array:
    """np.where, for extended numbers too."""
    if not isinstance(u, Extended) and not isinstance(v, Extended):
        return np.where(condition, u, v)
    u, v = extended(u), extended(v)
    return Extended(
        np.where(condition, u.mantissa, v.mantissa), np.where(condition, u.exponent, v.exponent)
    )


def _scaled(u: Extended, exponent: Array) -> Array:
    """u / 2^exponent as a float64."""
    return np.ldexp(u.mantissa, np.fmin(np.fmax(u.exponent - exponent, -2000), 2000).astype("i"))


def _add(u: Extended, v: Extended) -> Extended:
    larger = np.maximum(u.exponent, v.exponent)
    return Extended(_scaled(u, larger) + _scaled(v, larger), larger)


def _compared(compare: np.ufunc) -> Callable[[Extended, Extended], Array]:
    def on_one_scale(u: Extended, v: Extended) -> Array:
        larger = np.maximum(u.exponent, v.exponent)
        return compare(_scaled(u, larger), _scaled(v, larger))

    return on_one_scale


def _exp(u: Extended) -> Extended:
    x = rounded(u)
    splits = (np.abs(x) > 700) & (np.abs(x) < _EXTREME / 2)
    exponent = np.where(splits, np.ceil(x / _LN2), 0)
    return Extended(np.exp(np.where(splits, np.clip(x - exponent * _LN2, -1, 1), x)), exponent)


def _log(u: Extended) -> Extended:
    exponent = np.where(np.abs(u.exponent) > 1000, u.exponent, 0)
    return Extended(np.log(_scaled(u, exponent)) + exponent * _LN2)


def _power(u: Extended, v: Extended) -> Array:
    power = rounded(v)
    fractions, wholes = np.modf(
        np.broadcast_arrays(power * u.exponent, power * np.log2(np.abs(u.mantissa)))
    )
    scaled = Extended(np.sign(u.mantissa) ** power * np.exp2(fractions.sum(0)), wholes.sum(0))
    out_of_range = (np.abs(u.exponent) > 1000) | (np.abs(wholes.sum(0)) > 1000)
    return where(out_of_range & np.isfinite(wholes.sum(0)), scaled, rounded(u) ** power)


def _near_identity(
    function: np.ufunc, if_large: Callable[[Any], Any]
) -> Callable[[Extended], Array]:
    """For a function that equals u where u is tiny."""
    return lambda u: where(
        u.exponent < -60, u, where(u.exponent > 9, if_large(u), function(rounded(u)))
    )


_COMPARISONS = (np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal)
_FUNCTIONS: dict[np.ufunc, Callable[..., Any]] = {
    np.add: _add,
    np.subtract: lambda u, v: u + -v,
    np.negative: lambda u: Extended(-u.mantissa, u.exponent),
    np.multiply: lambda u, v: Extended(u.mantissa * v.mantissa, u.exponent + v.exponent),
    np.divide: lambda u, v: Extended(u.mantissa / v.mantissa, u.exponent - v.exponent),
    np.power: _power,
    np.absolute: lambda u: Extended(np.abs(u.mantissa), u.exponent),
    np.sign: lambda u: Extended(np.sign(u.mantissa)),
    np.sqrt: lambda u: u**0.5,
    np.exp: _exp,
    np.log: _log,
    np.log2: lambda u: np.log(u) / _LN2,
    np.log10: lambda u: np.log(u) / np.log(10),
    np.log1p: _near_identity(np.log1p, lambda u: np.log(1 + u)),
    np.sin: _near_identity(np.sin, lambda u: np.sin(rounded(u))),
    np.arctan: _near_identity(np.arctan, lambda u: np.arctan(rounded(u))),
    np.cos: lambda u: Extended(np.cos(rounded(u))),
    np.sinh: _near_identity(np.sinh, lambda u: (np.exp(u) - np.exp(-u)) / 2),
    np.cosh: lambda u: (np.exp(u) + np.exp(-u)) / 2,
    np.tanh: _near_identity(np.tanh, np.sign),
    np.maximum: lambda u, v: where((u >= v) | np.isnan(u), u, v),
    np.minimum: lambda u, v: where((u <= v) | np.isnan(u), u, v),
    np.isnan: lambda u: np.isnan(u.mantissa),
    np.isfinite: lambda u: np.isfinite(u.mantissa),
    **{compare: _compared(compare) for compare in _COMPARISONS},
}

"""Numbers as a reader sees them, in a read-out or on a plot."""

import math
from collections.abc import Iterable
from html import escape
from typing import SupportsFloat

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def number(x: SupportsFloat, digits: int = 5) -> str:
    """`x` to so many significant digits: 0.25, −3.1416, 2×10⁻⁷, ∞."""
    if math.isnan(x):
        return "undefined"
    mantissa, _, exponent = f"{float(x) + 0.0:.{digits}g}".partition("e")
    if exponent and 0 < int(exponent) < 5:
        mantissa = f"{float(f'{mantissa}e{exponent}'):.0f}"
    elif exponent:
        power = "10" + str(int(exponent)).translate(_SUPERSCRIPT)
        mantissa = power if mantissa == "1" else f"{mantissa}×{power}"
    return mantissa.replace("-", "−").replace("inf", "∞")


def literal(text: str) -> str:
    """Text that Plotly and SVG both show as it is. Plotly would take %{x} for a template."""
    return escape(text, quote=False).replace("%{", "%&#123;")


def count(how_many: int, noun: str) -> str:
    """A number with its noun: 1 row, 1,200 rows, 3 classes."""
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{how_many:,} {noun if how_many == 1 else plural}"


def percent(share: float) -> str:
    return "undefined" if math.isnan(share) else f"{share:.1%}"


def pair(xs: Iterable[float], digits: int = 4) -> str:
    """A point or a vector: (0.5, −1)."""
    return f"({', '.join(number(x, digits) for x in xs)})"

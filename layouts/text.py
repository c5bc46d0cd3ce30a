"""Numbers and formulas as a reader sees them."""

import math
from collections.abc import Iterable
from typing import SupportsFloat

from latex2mathml.converter import convert
from markupsafe import Markup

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


def pair(xs: Iterable[float], digits: int = 4) -> str:
    """A point or a vector: (0.5, −1)."""
    return f"({', '.join(number(x, digits) for x in xs)})"


def typeset(latex: str) -> Markup:
    r"""MathML, which browsers set themselves. A `\\` marks where the line may break."""
    pieces = (convert(rf"\displaystyle {piece}") for piece in latex.split(r"\\"))
    return Markup(" ".join(pieces))

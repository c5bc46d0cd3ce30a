"""Numbers, formulas and tables as a reader sees them."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import SupportsFloat

from latex2mathml.converter import convert
from markupsafe import Markup

from layouts.figures.palette import Pen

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


def count(how_many: int, noun: str) -> str:
    """A number with its noun: 1 row, 1,200 rows, 3 classes."""
    plural = f"{noun}es" if noun.endswith("s") else f"{noun}s"
    return f"{how_many:,} {noun if how_many == 1 else plural}"


def percent(share: float) -> str:
    return "undefined" if math.isnan(share) else f"{share:.1%}"


def pair(xs: Iterable[float], digits: int = 4) -> str:
    """A point or a vector: (0.5, −1)."""
    return f"({', '.join(number(x, digits) for x in xs)})"


def typeset(latex: str) -> Markup:
    r"""MathML, which browsers set themselves. A `\\` marks where the line may break."""
    latex = re.sub(r"\\ln(?= \w)", r"\\,\\ln\\,", latex)  # MathML leaves no space by itself.
    pieces = (convert(rf"\displaystyle {piece}") for piece in latex.split(r"\\"))
    return Markup(" ".join(pieces))


def swatch(pen: Pen) -> Markup:
    """A sample of a curve's line."""
    return Markup(
        '<svg class="swatch" aria-hidden="true">'
        '<path d="M0 5h99" stroke="{}" stroke-dasharray="{}"/></svg>'
    ).format(pen.colour, " ".join(map(str, pen.dash)))


def legend(entries: Iterable[tuple[object, str, Pen]]) -> Markup:
    items = (Markup("<li>{}{}</li>").format(swatch(pen), name) for _, name, pen in entries)
    return Markup('<ul class="key">{}</ul>').format(Markup().join(items))


def table(header: Sequence[object], rows: Iterable[Sequence[object]], caption: str = "") -> Markup:
    """Every cell is escaped unless it is Markup. A wide table scrolls within its own box."""

    def row(tag: str, cells: Sequence[object]) -> Markup:
        written = (Markup("<{0}>{1}</{0}>").format(tag, cell) for cell in cells)
        return Markup("<tr>{}</tr>").format(Markup().join(written))

    return Markup(
        '<div class="table" tabindex="0"><table><thead>{}</thead><tbody>{}</tbody></table></div>'
        '<p class="hint">{}</p>'
    ).format(row("th", header), Markup().join(row("td", cells) for cells in rows), caption)

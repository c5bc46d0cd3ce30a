"""Formulas, legends and tables."""

import re
from collections.abc import Iterable, Sequence

import htpy as h
from htpy import Node
from latex2mathml.converter import convert
from markupsafe import Markup


def typeset(latex: str) -> Markup:
    r"""MathML, which browsers set themselves. A `\\` marks where the line may break."""
    latex = re.sub(r"\\ln(?= \w)", r"\\,\\ln\\,", latex)  # MathML leaves no space by itself.
    pieces = (convert(rf"\displaystyle {piece}") for piece in latex.split(r"\\"))
    return Markup(" ".join(pieces))


def formula(latex: str, *, wraps: bool = False) -> Node:
    """A browser never breaks MathML, so a formula that `wraps` is cut before a plus or minus."""
    lines, depth, brackets = [""], 0, 0
    for token in re.findall(r"\\left.|\\right.|\\[a-zA-Z]+|\\?.", latex):
        depth += (token == "{") - (token == "}")
        brackets += token.startswith(r"\left") - token.startswith(r"\right")
        # A cut inside brackets is hard to read, so only a much longer line gets one.
        if token in "+-" and not depth and wraps and len(lines[-1]) > 40 + 25 * brackets:
            lines.append("")
        # Brackets that stretch must pair up within a line, so the outer ones keep their size.
        lines[-1] += token if depth else token.removeprefix(r"\left").removeprefix(r"\right")
    return h.div(".formula", tabindex="0")[typeset(r"\\".join(lines) if lines[1:] else latex)]


def swatch(colour: str, dash: Sequence[int] = ()) -> Node:
    """A sample of a curve's line."""
    line = Markup('<path d="M0 5h99" stroke="{}" stroke-dasharray="{}"/>')
    return h.svg(".swatch", aria_hidden="true")[line.format(colour, " ".join(map(str, dash)))]


def legend(entries: Iterable[Node]) -> Node:
    return h.ul(".key")[(h.li[entry] for entry in entries)]


def table(header: Sequence[Node], rows: Iterable[Sequence[Node]], caption: str = "") -> Node:
    """A wide table scrolls within its own box."""
    body = (h.tr[(h.td[cell] for cell in row)] for row in rows)
    cells = h.table[h.thead[h.tr[(h.th[name] for name in header)]], h.tbody[body]]
    return [h.div(".table", tabindex="0")[cells], caption and h.p(".hint")[caption]]

"""Reading a student's answer, and telling whether it is right."""

import math
import re
import unicodedata

import numpy as np

from layouts.engine.link import quoted
from layouts.engine.settings import read_number
from layouts.pages.lessons.lesson import Step
from layouts.pages.lessons.measures import MEASURES, measure
from layouts.pages.lessons.prose import QUOTED
from objectives.errors import InputError

MOST_CHARACTERS = 40


def unit_of(step: Step) -> str:
    """What its number counts: "%", "steps", or nothing."""
    quotation = QUOTED.fullmatch(step.right)
    return MEASURES[quotation[1]].unit if quotation else "%" * step.right.endswith("%")


def read_amount(typed: str, unit: str = "") -> float:
    """A number as people type it: 0,25 or 1/4 or 25% or 2.5×10⁻¹, or about 1,089 steps."""
    text = re.sub("10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])", "10^", typed.casefold())
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", text)  # Or else 1½ would become 11/2.
    text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("⁄", "/")
    # A space between two digits stays, and so is refused, unless it parts thousands.
    text = re.sub(r"(?<!\d)\s+|\s+(?!\d)|\s(?=\d{3}\b)", "", text)
    text = re.sub(r"^(about|[~≈=])|(steps?|epochs?)?\.?$", "", text)
    text = re.sub(r"[x×*·]10\^", "e", re.sub(r"^10\^", "1e", text))
    if unit == "steps" and re.fullmatch(r"[1-9]\d{0,2}([.,']\d{3})+", text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"{quoted(typed)} could be thousands or decimals. Leave out the comma.")
    top, *bottom = map(read_number, text.removesuffix("%").split("/", 1))
    value = top / (bottom[0] or math.nan) if bottom else top
    if len(typed) > MOST_CHARACTERS or not math.isfinite(value):
        raise InputError(f"{quoted(typed)} is not a number. Write one such as 0.25, 1/4 or 25%.")
    bare_percentage = unit == "%" and not bottom and not text.endswith("%")
    if bare_percentage and 0 < value <= 1:
        raise InputError(f"{quoted(typed)} could be {100 * value:g}% or {value:g}%. Add a % sign.")
    return value / 100 if bare_percentage or text.endswith("%") else value


def checked(step: Step, typed: str) -> str:
    """The answer to keep. One that cannot be read is refused, and so does not count."""
    typed = typed.strip()
    if step.options and not chosen(step, typed):
        raise InputError("Choose one of the options first.")
    if not typed:
        raise InputError("Type a number first.")
    if not step.options:
        read_amount(typed, unit_of(step))
    return typed


def chosen(step: Step, answer: str) -> str:
    """The option with this number, or nothing."""
    return {str(i): option for i, option in enumerate(step.options, 1)}.get(answer, "")


def right_value(step: Step) -> float:
    """Of several seeds it is the mean, and for steps that never arrive it is infinite."""
    quotation = QUOTED.fullmatch(step.right)
    value = measure(*quotation.groups()) if quotation else read_amount(step.right)
    return math.inf if value is None else float(np.mean(value))


def is_right(step: Step, answer: str) -> bool:
    if step.options:
        return answer == step.right
    try:
        gap = abs(read_amount(answer, unit_of(step)) - right_value(step))
    except InputError:  # The step was skipped, or has been rewritten since.
        return False
    # The margin keeps rounding error from deciding an answer on the tolerance's edge.
    return gap <= step.tolerance + 1e-12

"""A typed formula: its box, the reading of its letters, and what happens when it is refused."""

from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from layouts import controls
from layouts.fields import Choice, Text
from layouts.link import Changes, Link
from objectives.formula.objective import Formula, slider_letters
from objectives.formula.parser import FormulaError, parse
from objectives.formula.readings import READINGS

MOST_TYPED = 600


def text_field(prefix: str = "") -> Text:
    return Text(f"{prefix}formula", "The formula", Formula.formula, parse)


def draft_field(prefix: str = "") -> Text:
    """A formula that was refused. It stays in its box, to be corrected."""
    return Text(f"{prefix}_draft", "The refused formula", "", len)


@lru_cache(maxsize=256)
def reading_field(text: str, prefix: str = "") -> Choice:
    """A choice among the readings that can apply to this formula."""
    options = {"auto": f"Automatic: {Formula(formula=text).read_as.name}"}
    for key, reading in READINGS.items():
        with suppress(FormulaError):
            Formula(formula=text, reading=key)
            options[key] = reading.name
    return Choice(f"{prefix}reading", "Reading", "auto", options)


def take(link: Link, prefix: str = "") -> Formula:
    """The formula under its reading, with its sliders at their defaults."""
    field = text_field(prefix)
    text = link.take(field)
    link.take(draft_field(prefix))
    if field.key in link.fresh and link.given[field.key].strip() != text:
        link.keep(draft_field(prefix), link.given[field.key])
    formula = Formula(formula=text, reading=link.take(reading_field(text, prefix)))
    # A link that sets a letter means it as a slider, so the reading has to leave it one.
    set_letters = [n for n in slider_letters(text) if prefix + n in {*link.fresh, *link.presets}]
    with suppress(ValueError):
        kept = formula.tuned(formula=text, **dict.fromkeys(set_letters, 1))
        formula = Formula(formula=kept.formula, reading=kept.reading)
    link.keep(field, formula.formula)
    link.keep(reading_field(formula.formula, prefix), formula.reading)
    return formula


def complaint(link: Link, prefix: str, text: str) -> str:
    """Why `text` cannot be this formula, or "" if it can."""
    try:
        Formula(formula=text)
    except FormulaError as error:
        return f"The formula {error}"
    others = (
        t for k, t in link.texts.items() if k.endswith(".formula") and k != f"{prefix}formula"
    )
    if len(text.strip()) + sum(map(len, others)) > MOST_TYPED:
        return (
            f"The panels' formulas would go past the limit of {MOST_TYPED} characters in all. "
            "Shorten one, or remove its panel."
        )
    return ""


def draft_complaint(link: Link, prefix: str = "") -> str:
    draft = link.texts[draft_field(prefix).key]
    return draft and (complaint(link, prefix, draft) or "Press Enter to try it again.")


def actions(*prefixes: str) -> dict[str, Any]:
    return {text_field(prefix).key: partial(_typed, prefix) for prefix in prefixes}


def _typed(prefix: str, link: Link, text: str) -> Changes:
    """A new formula is read afresh, and an ε that guards a logarithm starts tiny."""
    if text.strip() and complaint(link, prefix, text):
        return {draft_field(prefix).key: text}
    changes = {"formula": text, "_draft": None, "reading": None}
    if text.strip():
        for name, parameter in Formula(formula=text).parameters.items():
            before: Any = link.fields.get(prefix + name)
            if bool(parameter.stops) != bool(before and before.rungs):
                changes[name] = repr(parameter.default)
    return {prefix + key: value for key, value in changes.items()}


def inputs(text: str, prefix: str = "") -> Any:
    return controls.select(reading_field(text, prefix))


def explanation(formula: Formula) -> Markup:
    """The roles of its letters, with a warning if it makes no sense as a loss."""
    return Markup('<p class="hint">{}</p><p class="alarm">{}</p>').format(
        formula.reading_in_words, formula.warning
    )


def refusal(complaint: str) -> Markup:
    words = '<p class="alarm refused" role="alert"><strong>Refused.</strong> {} {}</p>'
    return Markup(words if complaint else "").format(
        complaint, "The plots show the formula before."
    )

"""A typed formula: its box, the reading of its letters, and what happens when it is refused."""

from contextlib import suppress
from functools import lru_cache, partial

import htpy as h
from htpy import Node

from layouts.components import controls
from layouts.engine.link import Link
from layouts.engine.scene import Action, Changes
from layouts.engine.settings import Choice, Number, Text
from objectives.errors import InputError
from objectives.formula.objective import Formula, slider_letters
from objectives.formula.parser import FormulaError, parse
from objectives.formula.readings import READINGS

MOST_TYPED = 600
TOO_LONG = (
    f"The panels' formulas go past the limit of {MOST_TYPED} characters in all. "
    "Shorten one, or remove its panel."
)


def text_setting(prefix: str = "") -> Text:
    return Text(f"{prefix}formula", "The formula", Formula.formula, parse)


def draft_setting(prefix: str = "") -> Text:
    """A formula that was refused. It stays in its box, to be corrected."""
    return Text(f"{prefix}_draft", "The refused formula")


@lru_cache(maxsize=256)
def reading_setting(text: str, prefix: str = "") -> Choice:
    """A choice among the readings that can apply to this formula."""
    options = {"auto": "Automatic"}
    for key, reading in READINGS.items():
        with suppress(FormulaError):
            Formula(formula=text, reading=key)
            options[key] = reading.name
    return Choice(f"{prefix}reading", "Reading", "auto", options)


def take(link: Link, prefix: str = "") -> Formula:
    """The formula under its reading, with its sliders at their defaults."""
    setting = text_setting(prefix)
    text = link.take(setting)
    link.take(draft_setting(prefix))
    if setting.key in link.just_set and link.given[setting.key].strip() != text:
        link.record(draft_setting(prefix), link.given[setting.key])
    formula = Formula(formula=text, reading=link.take(reading_setting(text, prefix)))
    # A link that sets a letter means it as a slider, so the reading has to leave it one.
    if letters := [
        n for n in _slider_letters(text) if prefix + n in {*link.just_set, *link.presets}
    ]:
        with suppress(InputError):
            kept = formula.tuned(formula=text, **dict.fromkeys(letters, 1))
            formula = Formula(formula=kept.formula, reading=kept.reading)
    link.record(setting, formula.formula)
    link.record(reading_setting(formula.formula, prefix), formula.reading)
    return formula


_slider_letters = lru_cache(maxsize=256)(slider_letters)


def actions(*prefixes: str) -> dict[str, Action]:
    return {text_setting(prefix).key: partial(_typed, prefix) for prefix in prefixes}


def _typed(prefix: str, link: Link, text: str) -> Changes:
    """A new formula is read afresh, and an ε that guards a logarithm starts tiny."""
    if not text.strip():
        return {draft_setting(prefix).key: None}
    if _complaint(link, prefix, text):
        return {draft_setting(prefix).key: text}
    changes = {"formula": text, "_draft": None, "reading": None}
    for name, parameter in Formula(formula=text).parameters.items():
        before = link.settings.get(prefix + name)
        if bool(parameter.stops) != bool(isinstance(before, Number) and before.uneven_stops):
            changes[name] = repr(parameter.default)
    return {prefix + key: value for key, value in changes.items()}


def _complaint(link: Link, prefix: str, text: str) -> str:
    """Why `text` cannot be this formula, or "" if it can."""
    try:
        Formula(formula=text)
    except FormulaError as error:
        return f"The formula {error}"
    others = [
        t for k, t in link.texts.items() if k.endswith(".formula") and not k.startswith(prefix)
    ]
    return TOO_LONG if len(text.strip()) + sum(map(len, others)) > MOST_TYPED else ""


def box(link: Link, prefix: str = "") -> Node:
    if text_setting(prefix).key not in link.settings:
        return None  # The formula was made in Python, so the link has no say in it.
    draft = link.texts[draft_setting(prefix).key]
    reason, _, excerpt = (draft and _complaint(link, prefix, draft)).partition(": ")
    refusal = h.p(".alarm.refusal", role="alert")[
        h.strong["Refused, so the plots keep the formula before it. "], reason, h.code[excerpt]
    ]
    return [controls.text_box(text_setting(prefix), refused=draft), draft and refusal]


def reading_menu(link: Link, formula: Formula, prefix: str = "") -> Node:
    setting = reading_setting(formula.formula, prefix)
    return setting.key in link.settings and controls.select(setting)


def explanation(formula: Formula, head: str = "tanh") -> Node:
    """The roles of its letters, with a warning if it makes no sense as a loss."""
    words = [formula.reading_in_words, head == "softmax" and f" {formula.softmax_in_words}"]
    return [h.p(".hint")[words], h.p(".alarm")[formula.warning_for(head)]]

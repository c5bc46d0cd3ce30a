"""A typed per-output loss, with the same four methods as any other objective."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from objectives.base import Array, Objective
from objectives.errors import InputError
from objectives.formula.evaluator import Evaluator
from objectives.formula.interpretation import (
    Interpretation,
    interpret,
    interpretations,
    rewarded_classes,
)
from objectives.formula.latex import latex
from objectives.formula.letters import TINY, symbol
from objectives.formula.parser import FormulaError, parse
from objectives.formula.readings import READINGS, Reading, Role
from objectives.formula.spelling import mentions_sum, with_sigma_as_factor
from objectives.heads import against_rest, through_against_rest, total
from objectives.parameter import REAL, Parameter
from objectives.search import lowest_point

_POWERS_OF_TEN = tuple(float(f"1e{power}") for power in range(-12, 1))


def slider_letters(text: str) -> set[str]:
    """Every name in a formula that is a slider under some reading."""
    found = interpretations(text)
    with suppress(FormulaError):
        found += interpretations(with_sigma_as_factor(text))
    return {name for each in found for name in each.defaults}


@dataclass(frozen=True, kw_only=True)
class Formula(Objective):
    """Σ of `formula` over the outputs. Its answers are NaN wherever the formula is undefined.

    `reading` gives the letters their roles. It is a key of READINGS, or "auto" for the first
    under which the formula makes sense as a loss.
    """

    key = "formula"
    name = "Your own formula"
    short_name = "Formula"
    source = "The loss of one output, summed over the outputs"
    note = (
        "Type or paste a loss as a textbook, LaTeX or PyTorch writes it. Up to three spare "
        "letters become sliders."
    )

    formula: str = "|t - y|^a"
    reading: str = "auto"
    letters: tuple[tuple[str, Any], ...] = ()

    def __post_init__(self) -> None:
        if not isinstance(self.formula, str):
            raise InputError(f"formula must be text, not {self.formula!r}")
        if self.reading not in ("auto", *READINGS):
            raise InputError(f"reading must be auto, {', '.join(READINGS)}, not {self.reading!r}")
        given = dict(self.letters)
        checked = ((n, REAL.check(n, given.get(n, p.default))) for n, p in self.parameters.items())
        object.__setattr__(self, "letters", tuple(checked))

    @property
    def latex(self) -> str:  # type: ignore[override]
        return rf"E = \sum {latex(parse(self.formula), at_least=1)}"

    def latex_for(self, head: str) -> str:
        if head == "softmax" and self.has_one_softmax_term:
            return f"L = {latex(parse(self.formula))}"
        return self.latex if head == "tanh" else "L" + self.latex.removeprefix("E")

    @property
    def read_as(self) -> Reading:
        """The reading in use."""
        return self._interpretation.reading

    @property
    def reading_in_words(self) -> str:
        """The role of each letter in the formula."""
        roles = [
            f"{symbol(name)} is {role.value}" for name, role in self._interpretation.roles.items()
        ]
        roles += [f"{symbol(name)} is a slider" for name in self.settings]
        words = f"Here {'; '.join(roles)}." if roles else "This formula is a constant."
        if mentions_sum(self.formula):
            words += " Its sum or mean is left out: each output is taken alone, then all are added."
        return words

    @property
    def has_one_softmax_term(self) -> bool:
        """Whether it is written in the true class's probability alone, as cross-entropy can be."""
        return {*self._interpretation.roles.values()} == {Role.TRUE_CLASS}

    @property
    def softmax_in_words(self) -> str:
        """What becomes of it under a softmax."""
        if self.has_one_softmax_term:
            return "Under a softmax it has one term, for the true class."
        words = "Under a softmax it is summed over the classes, each taken as class 1 in turn."
        if {Role.LOGIT, Role.MARGIN} & {*self._interpretation.roles.values()}:
            words += " A class's logit is then its log-odds against all the others."
        return words

    @property
    def warning(self) -> str:
        """A sentence if the formula makes no sense as a loss of independent outputs."""
        faults = (
            "it is not lower towards the target for both classes, or is undefined in places",
            "it is flat for one of the two classes, so only the other one learns, "
            "unless a softmax ties their outputs together",
        )
        if (rewarded := rewarded_classes(self._evaluator)) == 2:
            return ""
        subject = "With the sliders as they are, this" if self.settings else "This"
        return f"{subject} formula does not reward right answers: {faults[rewarded]}."

    def warning_for(self, head: str) -> str:
        """Under a softmax it is enough to reward one target, as -y ln p does."""
        return "" if head == "softmax" and rewarded_classes(self._evaluator) else self.warning

    @property
    def parameters(self) -> dict[str, Parameter]:
        slider: dict[str, Any] = {"domain": REAL, "low": -2, "high": 8, "step": 0.1}
        return {
            name: Parameter(
                symbol=symbol(name),
                meaning="in your formula",
                default=default,
                stops=_POWERS_OF_TEN if default == TINY else (),
                **slider,
            )
            for name, default in self._interpretation.defaults.items()
        }

    @property
    def settings(self) -> dict[str, float]:
        return dict(self.letters)

    def tuned(self, **settings: Any) -> Self:
        """A copy with some changes. A letter that is given with the formula stays a slider."""
        texts = {key: settings.pop(key) for key in ("formula", "reading") if key in settings}
        retyped = replace(self, **texts) if texts else self
        if "formula" in texts and "sigma" in settings.keys() - retyped.settings.keys():
            texts["formula"] = with_sigma_as_factor(retyped.formula)
            retyped = replace(self, **texts)
        if "formula" in texts:
            # A slider that was never moved starts at the default that suits the new formula.
            moved = [(n, v) for n, v in self.letters if v != self._interpretation.defaults[n]]
            if retyped.reading == "auto" and settings.keys() - retyped.settings.keys():
                fitting = (
                    m for m in interpretations(retyped.formula) if {*settings} <= {*m.defaults}
                )
                texts["reading"] = next((m.reading.key for m in fitting), "auto")
            retyped = replace(self, letters=tuple(moved), **texts)
        return Objective.tuned(retyped, **settings)

    def lowest_sigmoid_loss(self, t: Array) -> Array:
        return total(np.where(t > 0, *self._best))

    def _fields_for(self, settings: Mapping[str, Any]) -> Mapping[str, Any]:
        return {"letters": tuple({**self.settings, **settings}.items())}

    @np.errstate(all="ignore")
    def _value(self, y: Array, t: Array) -> Array:
        return np.sum(self._each(y, t), axis=-1)

    @np.errstate(all="ignore")
    def _excess(self, y: Array, t: Array) -> Array:
        above_best = self._each(y, t) - np.where(t > 0, *self._best)
        return np.sum(np.maximum(above_best, 0), axis=-1)

    def _gradient(self, y: Array, t: Array) -> Array:
        return self._evaluator.at(y, t).by_output + np.zeros_like(y + t)

    def _error_signal(self, y: Array, t: Array) -> Array:
        return 0 * t - self._evaluator.at(y, t).by_logit

    # Under a softmax each output is a sigmoid of its log-odds against the other classes.
    @np.errstate(all="ignore")
    def _loss(self, z: Array, t: Array, head: str) -> Array:
        own = z if head == "sigmoid" else against_rest(z)
        each, _ = self._evaluator.at_logits(own, t, differentiate=False)
        return total(self._counted(each, t, head))

    @np.errstate(all="ignore")
    def _logit_push(self, z: Array, t: Array, head: str) -> Array:
        _, slope = self._evaluator.at_logits(z if head == "sigmoid" else against_rest(z), t)
        push = self._counted(0.0 - slope, t, head)
        return push if head == "sigmoid" else through_against_rest(push, z)

    def _sigmoid_loss_at(self, y: Array, t: Array) -> Array:
        return self._value(y, t)

    def _counted(self, terms: Array, t: Array, head: str) -> Array:
        one_term = head == "softmax" and self.has_one_softmax_term
        return np.where(t > 0, terms, 0.0) if one_term else terms

    def _each(self, y: Array, t: Array) -> Array:
        return self._evaluator.at(y, t, differentiate=False).value + np.zeros_like(y + t)

    @property
    def _interpretation(self) -> Interpretation:
        return interpret(self.formula, self.reading)

    @cached_property
    def _evaluator(self) -> Evaluator:
        return Evaluator(self._interpretation.tree, self._interpretation.roles, self.settings)

    @cached_property
    def _best(self) -> Array:
        """The lowest loss of an output whose target is +1, and of one whose target is -1."""
        t = np.array([[1.0], [-1.0]])
        return self._each(lowest_point(lambda y: self._each(y, t))[:, None], t).ravel()

"""The kinds of setting that a link can carry, each able to read and write its own text."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

T = TypeVar("T")


class Field(Protocol[T]):
    """`parse` raises a ValueError whose message follows the label in a sentence."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def default(self) -> T: ...
    def parse(self, text: str) -> T: ...
    def write(self, value: T) -> str: ...


def plain(text: str) -> str:
    """A name without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())


def read_number(text: str) -> float:
    """A number as people type it: 0.5, 0,5, .5, 5e-1, −2. NaN if it is not one."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).strip().replace(",", ".")
    is_number = re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", text, re.IGNORECASE)
    return float(text) if is_number else math.nan


@dataclass(frozen=True)
class Number:
    """Any number from `low` to `high` can be typed; a slider stops at every `step`."""

    key: str
    label: str
    default: float
    low: float
    high: float
    step: float | None = None
    whole: bool = False
    rungs: tuple[float, ...] = ()

    def parse(self, text: str) -> float:
        separator = "[.,]" if self.whole else ","
        if self.high >= 1000 and re.fullmatch(rf"-?[1-9]\d{{0,2}}{separator}\d{{3}}", text.strip()):
            raise ValueError("could be thousands or decimals, so write it without a separator")
        value = read_number(text)
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            raise ValueError(
                f"must be {kind} from {self.write(self.low)} to {self.write(self.high)}"
            )
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return repr(float(value) + 0.0).removesuffix(".0")

    @cached_property
    def stops(self) -> list[str]:
        if self.step is None:
            return []
        count = round((self.high - self.low) / self.step)
        even = (round(self.low + i * self.step, 10) for i in range(count + 1))
        return [self.write(stop) for stop in self.rungs or even]

    def position(self, value: float) -> float:
        """Where the thumb stands for `value`. A ladder's slider counts rungs."""
        return float(np.interp(value, self.rungs, range(len(self.rungs)))) if self.rungs else value


def ladder(key: str, label: str, default: float, rungs: tuple[float, ...], **more: Any) -> Number:
    """A number whose slider stops at uneven `rungs`."""
    ends: dict[str, Any] = {"low": rungs[0], "high": rungs[-1]}
    return Number(key, label, default, step=1, rungs=rungs, **ends | more)


@dataclass(frozen=True)
class Text:
    """Free text that `check` accepts. Its box keeps what was typed even when that is refused."""

    key: str
    label: str
    default: str
    check: Callable[[str], object]

    def parse(self, text: str) -> str:
        self.check(text)
        return text.strip()

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Choice:
    """One of `options`, which maps the link's word to the word on screen. Either is understood."""

    key: str
    label: str
    default: str
    options: Mapping[str, str] = field(hash=False)
    synonyms: Mapping[str, str] = field(default_factory=dict, hash=False)

    def parse(self, text: str) -> str:
        if text in self.options:
            return text
        for option, shown in self.options.items():
            if plain(text) in (plain(option), plain(shown)):
                return option
        for synonym, option in self.synonyms.items():
            if plain(text) == plain(synonym):
                return option
        raise ValueError(f"must be one of {', '.join(self.options)}")

    def write(self, value: str) -> str:
        return value


@dataclass(frozen=True)
class Switch:
    """On or off. A key with no value, as in `?shade`, is on."""

    key: str
    label: str
    default: bool = False

    def parse(self, text: str) -> bool:
        word = text.strip().casefold()
        if word in ("on", "1", "true", "yes", ""):
            return True
        if word in ("off", "0", "false", "no"):
            return False
        raise ValueError("must be on or off")

    def write(self, value: bool) -> str:
        return "on" if value else "off"

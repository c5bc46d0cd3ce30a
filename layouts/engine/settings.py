"""The kinds of setting that a link can carry, each able to read and write its own text."""

import math
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeVar

from objectives.errors import InputError

T = TypeVar("T")


class Setting(Protocol[T]):
    """`parse` raises an InputError whose message follows the label in a sentence."""

    @property
    def key(self) -> str: ...
    @property
    def label(self) -> str: ...
    @property
    def default(self) -> T: ...
    def parse(self, text: str) -> T: ...
    def write(self, value: T) -> str: ...


def read_number(text: str) -> float:
    """A number as people type it: 0.5, 0,5, .5, 5e-1, −2. NaN if it is not one."""
    text = re.sub("[−–]", "-", unicodedata.normalize("NFKC", text)).strip().replace(",", ".")
    is_number = re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", text, re.IGNORECASE)
    return float(text) if is_number else math.nan


def write_number(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


@dataclass(frozen=True)
class Number:
    """Any number from `low` to `high` can be typed. A slider stops at every `step`."""

    key: str
    label: str
    default: float
    low: float
    high: float
    step: float | None = None
    whole: bool = False
    uneven_stops: tuple[float, ...] = ()

    def parse(self, text: str) -> float:
        separator = "[.,]" if self.whole else ","
        if self.high >= 1000 and re.fullmatch(rf"-?[1-9]\d{{0,2}}{separator}\d{{3}}", text.strip()):
            raise InputError("could be thousands or decimals, so write it without a separator")
        value = read_number(text)
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            kind = "a whole number" if self.whole else "a number"
            raise InputError(
                f"must be {kind} from {self.write(self.low)} to {self.write(self.high)}"
            )
        return int(value) if self.whole else value

    def write(self, value: float) -> str:
        return write_number(value)

    @cached_property
    def stops(self) -> tuple[float, ...]:
        """Where its slider stops. A number without a slider has no stops."""
        if self.uneven_stops or self.step is None:
            return self.uneven_stops
        count = round((self.high - self.low) / self.step)
        return tuple(round(self.low + i * self.step, 10) for i in range(count + 1))


def with_stops(
    key: str, label: str, default: float, stops: tuple[float, ...], **more: Any
) -> Number:
    """A number whose slider stops at these uneven values."""
    ends: dict[str, Any] = {"low": stops[0], "high": stops[-1]}
    return Number(key, label, default, uneven_stops=stops, **ends | more)


@dataclass(frozen=True)
class Numbers:
    """Up to `most` groups of `width` numbers, all parted by colons."""

    key: str
    label: str
    width: int
    most: int
    default: tuple[float, ...] = ()

    def parse(self, text: str) -> tuple[float, ...]:
        values = tuple(read_number(word) for word in text.split(":") if word)
        if len(values) % self.width or not all(abs(value) < 1e30 for value in values):
            raise InputError(f"must be numbers parted by colons, in groups of {self.width}")
        if len(values) > self.most * self.width:
            raise InputError(f"can hold at most {self.most}")
        return values

    def write(self, value: tuple[float, ...]) -> str:
        return ":".join(map(write_number, value))


@dataclass(frozen=True)
class Text:
    """Free text, which `check` may refuse with an InputError."""

    key: str
    label: str
    default: str = ""
    check: Callable[[str], object] = str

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
        spellings = [
            (word, option) for option, shown in self.options.items() for word in (option, shown)
        ]
        for word, option in [*spellings, *self.synonyms.items()]:
            if _letters(text) == _letters(word):
                return option
        raise InputError(f"must be one of {', '.join(self.options.values())}")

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
        if word not in ("on", "1", "true", "yes", "", "off", "0", "false", "no"):
            raise InputError("must be on or off")
        return word in ("on", "1", "true", "yes", "")

    def write(self, value: bool) -> str:
        return "on" if value else "off"


def _letters(text: str) -> str:
    """A name without the case, spaces and punctuation that people vary."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).casefold())

"""A student's answers. The browser keeps them, and sends them as one setting for each lesson."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from layouts.engine.link import Link
from layouts.pages.lessons import marking
from layouts.pages.lessons.lesson import Lesson, Step
from objectives.errors import InputError


@dataclass(frozen=True)
class Attempt:
    """`answer` is an option's number, or a number as it was typed."""

    answer: Annotated[str, Field(max_length=marking.MOST_CHARACTERS)] = ""
    revealed: bool = False

    @property
    def closed(self) -> bool:
        return bool(self.answer) or self.revealed


Attempts = tuple[Attempt, ...]
_JSON = TypeAdapter(Attempts)


@dataclass(frozen=True)
class Progress:
    """The setting that holds an attempt for each step. docs/lessons.md fixes its format."""

    key: str
    label: str = "Your progress"
    default: Attempts = ()

    @classmethod
    def of(cls, lesson: Lesson) -> "Progress":
        return cls(f"_{lesson.path}")

    def parse(self, text: str) -> Attempts:
        try:
            return _JSON.validate_json(text)
        except ValidationError as error:
            raise InputError("could not be read") from error

    def write(self, value: Attempts) -> str:
        return _JSON.dump_json(value).decode()


def take_attempts(link: Link, lesson: Lesson) -> Attempts:
    count = len(lesson.steps)
    return (*link.take(Progress.of(lesson)), *[Attempt()] * count)[:count]


def outcome(step: Step, attempt: Attempt) -> str:
    """How a step stands. An answer is marked only once the right one has been shown."""
    if not attempt.revealed:
        return "answered" if attempt.answer else "open"
    if not attempt.answer:
        return "skipped"
    return "right" if marking.is_right(step, attempt.answer) else "wrong"


SIGNS = {"open": "", "answered": "•", "skipped": "–", "right": "✓", "wrong": "✗"}

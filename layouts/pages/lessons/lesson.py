"""What a lesson is, once its file has been read."""

import re
import unicodedata
from dataclasses import dataclass

from layouts.pages.lessons.images import Image
from objectives.errors import InputError

# Each line of a file, after its number.
Lines = list[tuple[int, str]]


class LessonError(InputError):
    def __init__(self, line: int, complaint: str) -> None:
        super().__init__(f"line {line}: {complaint}")


@dataclass(frozen=True)
class Borrowed:
    """The parts of another page that a step shows."""

    view: str
    plots: tuple[str, ...]
    readouts: tuple[str, ...]
    # Each is a key, or for some of a choice's options, "key=one|other".
    controls: tuple[str, ...]
    veiled: bool


@dataclass(frozen=True)
class Step:
    """`right` is the number of an option. With no options it is a number or a `{{measure}}`."""

    borrowed: Borrowed
    question: str
    task: str
    answer: str
    right: str
    options: tuple[str, ...] = ()
    tolerance: float = 0


@dataclass(frozen=True)
class Lesson:
    """One with no steps is only its introduction: a page to read."""

    name: str
    title: str
    summary: str
    track: str
    before: str
    introduction: str
    steps: tuple[Step, ...]
    images: tuple[Image, ...]

    @property
    def path(self) -> str:
        return f"lessons/{self.name}"


def name_of(stem: str) -> str:
    """A leading number in a file's name sets its place in the list, but not its address."""
    unnumbered = re.sub(r"^\d+[\W_]", "", unicodedata.normalize("NFC", stem))
    return re.sub(r"[\W_]+", "-", unnumbered).casefold()


def comparable(name: str) -> str:
    """A name without the case and punctuation that people vary, or the two spellings of ü."""
    return re.sub(r"[\W_]+", "-", unicodedata.normalize("NFD", name.casefold()))

"""Lessons: a list, and for each a page that borrows a few parts of another page."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from layouts.engine.scene import Page
from layouts.pages.lessons import listing
from layouts.pages.lessons.lesson import Lesson, LessonError, comparable
from layouts.pages.lessons.page import LessonPage
from layouts.pages.lessons.reader import read_lesson

OWN = Path(__file__).with_name("texts")
DEFAULT_TRACK = "From your teacher"
_LOG = logging.getLogger("loss-atlas.lessons")


def read_all(folders: Iterable[Path], others: Mapping[str, Page]) -> tuple[Lesson, ...]:
    """A faulty file is reported and left out. A later file replaces an earlier one of its name."""
    found: dict[str, Lesson] = {}
    for file in (file for folder in folders for file in sorted(folder.glob("*.[mM][dD]"))):
        try:
            lesson = read_lesson(file, others, partial(_LOG.warning, "In the lesson %s, %s", file))
        except (LessonError, OSError) as error:
            _LOG.error("Left out the lesson %s, %s", file, error)
            continue
        replaced = found.get(lesson.name, lesson)
        found[lesson.name] = replace(lesson, track=lesson.track or replaced.track)
    return _in_order(found.values())


def _in_order(lessons: Iterable[Lesson]) -> tuple[Lesson, ...]:
    """Each lesson goes where it asks to. A track then stands where its first lesson does."""
    ordered = list(lessons)
    for lesson in [each for each in ordered if each.before]:
        wanted = comparable(lesson.before.rpartition("/")[2])
        other = next((o for o in ordered if comparable(o.name) == wanted and o != lesson), None)
        if other is None:
            _LOG.warning("There is no lesson “%s” to put %s before", lesson.before, lesson.name)
            continue
        ordered.remove(lesson)
        ordered.insert(ordered.index(other), replace(lesson, track=lesson.track or other.track))
    tracks: dict[str, list[Lesson]] = {}
    for lesson in ordered:
        name = lesson.track or DEFAULT_TRACK
        track = tracks.setdefault(comparable(name), [])
        track.append(replace(lesson, track=track[0].track if track else name))
    return tuple(lesson for track in tracks.values() for lesson in track)


def pages(lessons: tuple[Lesson, ...], others: Mapping[str, Page]) -> list[Page]:
    """The list, and then each lesson."""
    built = [Page("lessons", "Lessons", partial(listing.scene, lessons))]
    for lesson, following in zip_longest(lessons, lessons[1:]):
        same_track = following and following.track == lesson.track
        built.append(LessonPage(lesson, following if same_track else None, others).page)
    return built

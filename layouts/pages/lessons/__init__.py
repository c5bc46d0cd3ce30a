"""Lessons: a list, and for each a page that borrows a few parts of another page."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import row, workspace
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.link import Link, address
from layouts.engine.query import open_link
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice, Number, Setting, Switch, Text
from layouts.pages.lessons.prose import prose, quotes_training
from layouts.pages.lessons.reader import Lesson, LessonError, page_of, read_lesson

OWN = Path(__file__).with_name("texts")
# A student's guess, and whether they have looked, stay out of the link.
REVEALED = Switch("_revealed", "Show the answer")
# These read-outs explain a plot, so they go right under it.
KEYS = ("legend", "classes", "curves")


def read_all(folders: Iterable[Path], others: Mapping[str, Page]) -> tuple[Lesson, ...]:
    """A faulty file is reported and left out. A later file replaces an earlier one of its name."""
    found = {}
    for file in (file for folder in folders for file in sorted(folder.glob("*.[mM][dD]"))):
        try:
            lesson = read_lesson(file, others)
            found[lesson.name] = lesson
        except (LessonError, OSError) as error:
            logging.getLogger("loss-atlas").error("Left out the lesson %s, %s", file, error)
    return tuple(found.values())


def pages(lessons: tuple[Lesson, ...], others: Mapping[str, Page]) -> list[Page]:
    built = [Page("lessons", "Lessons", lambda link: Scene("Lessons", partial(listing, lessons)))]
    for lesson, following in zip_longest(lessons, lessons[1:]):
        source = page_of(lesson.view, others)
        own = partial(scene, lesson, following, source)
        actions = source.actions if lesson.view else {}
        built.append(Page(f"lessons/{lesson.name}", lesson.title, own, actions))
    return built


def listing(lessons: tuple[Lesson, ...]) -> Node:
    cards = [
        h.a(href=address(f"lessons/{lesson.name}"))[
            h.h2[f"{i}. {lesson.title}"], h.p[lesson.summary]
        ]
        for i, lesson in enumerate(lessons, 1)
    ]
    lead = "Each takes about three minutes: make a prediction, try it, then see the answer."
    return h.div(".article")[h.h1["Lessons"], h.p[lead], h.div(".cards")[cards]]


def scene(lesson: Lesson, following: Lesson | None, source: Page, link: Link) -> Scene:
    """The lesson's words around the parts that it borrows from the scene of `source`."""
    texts: dict[str, Call[Node]] = {"story": call(prose, lesson.introduction)}
    if not lesson.view:
        article = h.div(".article")[h.h1[lesson.title], slots.text("story"), onward(following)]
        return Scene(
            lesson.title, lambda: article, texts=texts, other_seconds=_seconds(lesson.introduction)
        )

    link.start_from(open_link(lesson.view.partition("?")[2]).given)
    borrowed = source.scene(link)
    guess, revealed = link.take(guess_setting(lesson)), link.take(REVEALED)
    plots = {name: borrowed.plots[name] for name in lesson.plots if name in borrowed.plots}
    for name, plot in plots.items():
        texts[f"{name}-title"] = call(str, plot.title)
        # A numbered panel brings its outcome along.
        texts[f"{name}-caption"] = borrowed.texts.get(f"outcome-{name.rpartition('-')[2]}", EMPTY)
    texts |= {name: borrowed.texts.get(name, EMPTY) for name in lesson.readouts}
    texts |= {
        "question": call(prose, f"## Predict\n{lesson.question}"),
        "task": call(prose, f"## Try it\n{lesson.task}"),
        "answer": call(answer, lesson, int(guess)) if revealed else EMPTY,
    }
    veiled = lesson.veiled and guess == "0" and not revealed
    return replace(
        borrowed,
        title=lesson.title,
        layout=partial(layout, lesson, following, link, list(plots), veiled),
        plots=plots,
        out_of_sight=(),
        texts=texts,
        other_seconds=_seconds(
            lesson.introduction, lesson.question, lesson.task, lesson.answer * revealed
        ),
    )


def _seconds(*markdown: str) -> float:
    return 2 * sum(map(quotes_training, markdown))


def guess_setting(lesson: Lesson) -> Choice:
    return Choice(
        "_guess", "Your prediction", "0", {str(i): text for i, text in enumerate(lesson.options, 1)}
    )


def borrowed_control(entry: str, settings: Mapping[str, Setting[Any]]) -> Node:
    """The control for an entry "key", or for "key=one|other" with only those options."""
    key, _, options = entry.partition("=")
    match setting := settings.get(key):
        case Number(key="step" | "epoch"):
            return controls.player(setting)
        case Number() if key.endswith("seed"):
            return controls.seed_box(setting)
        case Number():
            return controls.slider(setting) if setting.stops else controls.box(setting)
        case Choice():
            offered = options.split("|") if options else setting.options
            return controls.choice(
                replace(setting, options={o: setting.options[o] for o in offered})
            )
        case Switch():
            return controls.switch(setting)
        case Text():
            return controls.text_box(setting)
    return None


def layout(
    lesson: Lesson, following: Lesson | None, link: Link, plots: list[str], veiled: bool
) -> Node:
    side: Node = [
        h.h1[lesson.title],
        slots.text("story"),
        slots.text("question"),
        controls.choice(guess_setting(lesson), ".guesses"),
        slots.text("task"),
    ]
    beside: Node = [
        [slots.text(name) for name in lesson.readouts if name in KEYS],
        h.div(".dock")[(borrowed_control(entry, link.settings) for entry in lesson.controls)],
        [
            slots.text(name, "reading" * name.startswith("probe"))
            for name in lesson.readouts
            if name not in KEYS
        ],
    ]
    views = [slots.figure(name, slots.text(f"{name}-title")) for name in plots]
    main = h.div(class_={"bench": True, "veiled": veiled})[
        h.div(".views")[views], h.div(".stack.beside")[beside]
    ]
    below: Node = [
        row(
            controls.button(REVEALED.label, REVEALED.key, "on", ".button.primary"),
            onward(following),
        ),
        h.div(aria_live="polite")[slots.text("answer", "answer")],
    ]
    return workspace(side, main, below, "lesson")


def onward(following: Lesson | None) -> Node:
    if following is None:
        return h.a(href=address("lessons"))["All lessons"]
    return h.a(href=address(f"lessons/{following.name}"))[f"Next: {following.title}"]


def answer(lesson: Lesson, guess: int) -> Node:
    verdict = {0: "", lesson.right: "You were right. "}.get(guess, "Not quite. ")
    right = lesson.options[lesson.right - 1]
    return [h.p[h.strong[f"{verdict}The answer is “{right}”"]], prose(lesson.answer)]

"""Lessons: a list, and for each a page that borrows a few parts of another page."""

import logging
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from dash import html
from markupsafe import Markup

from layouts import controls
from layouts.fields import Choice, Field, Number, Switch, Text
from layouts.lessons.prose import prose, quotes_training
from layouts.lessons.reader import Lesson, LessonError, page_of, read_lesson
from layouts.link import Link, address, open_link
from layouts.scene import EMPTY, Page, Part, Scene, part

OWN = Path(__file__).parent.parent / "lessons" / "texts"
# A student's guess, and whether they have looked, stay out of the link.
REVEALED = Switch("_revealed", "Show the answer")
# These read-outs explain a plot, so they go right under it.
KEYS = ("legend", "classes")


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
    contents = Scene("Lessons", {"page": part(listing, lessons)})
    built = [Page("lessons", "Lessons", lambda link: contents)]
    for lesson, following in zip_longest(lessons, lessons[1:]):
        source = page_of(lesson.view, others)
        built.append(
            Page(
                f"lessons/{lesson.name}",
                lesson.title,
                partial(scene, lesson, following, source),
                source.actions,
                source.trains,
            )
        )
    return built


def listing(lessons: tuple[Lesson, ...]) -> html.Div:
    cards = [
        html.A(
            [html.H2(f"{i}. {lesson.title}"), html.P(lesson.summary)],
            href=address(f"lessons/{lesson.name}", {}),
        )
        for i, lesson in enumerate(lessons, 1)
    ]
    lead = "Each takes about three minutes: make a prediction, try it, then see the answer."
    return html.Div(
        [html.H1("Lessons"), html.P(lead), html.Div(cards, className="cards")], className="article"
    )


def scene(lesson: Lesson, following: Lesson | None, source: Page, link: Link) -> Scene:
    """The lesson's words around the parts that it borrows from the scene of `source`."""
    texts: dict[str, Part[str]] = {"story": part(prose, lesson.introduction)}
    if not lesson.view:
        regions: dict[str, Part[Any]] = {"page": part(article, lesson, following)}
        return Scene(
            lesson.title, regions, texts=texts, costly=quotes_training(lesson.introduction)
        )

    link.start_from(open_link(lesson.view.partition("?")[2]).given)
    borrowed = source.scene(link)
    guess, revealed = link.take(guess_field(lesson)), link.take(REVEALED)
    plots = {name: borrowed.plots[name] for name in lesson.plots if name in borrowed.plots}
    texts |= {f"{name}-title": part(str, plot.title) for name, plot in plots.items()}
    # A numbered panel brings its outcome along.
    texts |= {
        f"{name}-outcome": borrowed.texts.get(f"outcome-{name.rpartition('-')[2]}", EMPTY)
        for name in plots
    }
    texts |= {name: borrowed.texts.get(name, EMPTY) for name in lesson.readouts}
    texts |= {
        "question": part(prose, f"## Predict\n{lesson.question}"),
        "task": part(prose, f"## Try it\n{lesson.task}"),
        "answer": part(answer, lesson, int(guess)) if revealed else EMPTY,
    }
    fields = tuple(
        offered(entry, link.fields)
        for entry in lesson.controls
        if entry.partition("=")[0] in link.fields
    )
    regions = {
        "page": part(layout, lesson, following),
        "plots": part(views, tuple(plots)),
        "controls": part(chosen_controls, fields),
    }
    words = [lesson.introduction, lesson.question, lesson.task, lesson.answer if revealed else ""]
    swept = {field.key for field in fields if borrowed.sweeps(field.key)}
    return replace(
        borrowed,
        title=lesson.title,
        regions=regions,
        plots=plots,
        texts=texts,
        swept=swept,
        costly=any(map(quotes_training, words)),
    )


def guess_field(lesson: Lesson) -> Choice:
    return Choice(
        "_guess",
        "Your prediction",
        "0",
        {str(i): text for i, text in enumerate(lesson.options, 1)} | {"0": "none"},
    )


def offered(entry: str, fields: Mapping[str, Field[Any]]) -> Field[Any]:
    """The field for an entry "key", or for "key=one|other" with only those options."""
    key, _, options = entry.partition("=")
    field = fields[key]
    if options and isinstance(field, Choice):
        return replace(
            field, options={option: field.options[option] for option in options.split("|")}
        )
    return field


def chosen_controls(fields: tuple[Field[Any], ...]) -> list[Any]:
    def control(field: Field[Any]) -> Any:
        match field:
            case Number(key="step" | "epoch"):
                return controls.player(field)
            case Number(step=None) if field.key.endswith("seed"):
                return controls.seed_box(field)
            case Number():
                return controls.slider(field) if field.step else controls.box(field)
            case Choice():
                return controls.choice(field)
            case Switch():
                return controls.switch(field)
            case Text():
                return controls.text_box(field)
        return None

    return list(map(control, fields))


def views(names: tuple[str, ...]) -> list[html.Section]:
    return [
        html.Section(
            [
                html.Header(html.H2(**controls.attributes(data_slot=f"{name}-title"))),
                controls.plot(name, click=True),
                controls.text(f"{name}-outcome", "caption"),
            ],
            className="view",
        )
        for name in names
    ]


def layout(lesson: Lesson, following: Lesson | None) -> html.Div:
    field = guess_field(lesson)
    guesses = [controls.option(field, value) for value in field.options if value != "0"]
    side = [
        html.H1(lesson.title),
        controls.text("story"),
        controls.text("question"),
        controls.group(field.label, guesses, "guesses"),
        controls.text("task"),
    ]
    readouts = [
        controls.text(name, "reading" if name.startswith("probe") else "")
        for name in lesson.readouts
        if name not in KEYS
    ]
    keys = [controls.text(name) for name in lesson.readouts if name in KEYS]
    dock = html.Div(controls.region("controls", "stack"), className="dock")
    beside = html.Div([*keys, dock, *readouts], className="stack beside")
    main = html.Div(
        [controls.region("plots", "views"), beside],
        className="bench veiled" if lesson.veiled else "bench",
    )
    reveal = controls.button(REVEALED.label, REVEALED.key, "on", "button primary")
    below = [
        controls.row(reveal, onward(following)),
        html.Div(controls.text("answer", "answer"), **controls.attributes(aria_live="polite")),
    ]
    return controls.workspace(side, main, below, "lesson")


def article(lesson: Lesson, following: Lesson | None) -> html.Div:
    return html.Div(
        [html.H1(lesson.title), controls.text("story"), onward(following)], className="article"
    )


def onward(following: Lesson | None) -> html.A:
    if following is None:
        return html.A("All lessons", href=address("lessons", {}))
    return html.A(f"Next: {following.title}", href=address(f"lessons/{following.name}", {}))


def answer(lesson: Lesson, guess: int) -> Markup:
    verdict = {0: "", lesson.right: "You were right. "}.get(guess, "Not quite. ")
    heading = Markup("<p><strong>{}The answer is “{}”</strong></p>").format(
        verdict, lesson.options[lesson.right - 1]
    )
    return heading + prose(lesson.answer)

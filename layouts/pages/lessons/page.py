"""A lesson's page: one step at a time, with its question, its borrowed view and its answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import htpy as h
from htpy import Node

from layouts.components import controls, slots
from layouts.components.arrangement import fold, row, workspace
from layouts.components.rendering import needs_server
from layouts.engine.call import EMPTY, Call, call
from layouts.engine.formatting import number
from layouts.engine.link import Link, address, value_in
from layouts.engine.scene import Action, Changes, Page, Scene
from layouts.engine.settings import Number, Switch, Text
from layouts.pages.lessons import marking
from layouts.pages.lessons.borrowing import PRESENTATION, borrow, page_of
from layouts.pages.lessons.images import Image
from layouts.pages.lessons.lesson import Lesson, Step
from layouts.pages.lessons.progress import (
    SIGNS,
    Attempt,
    Attempts,
    Progress,
    outcome,
    take_attempts,
)
from layouts.pages.lessons.prose import phrase, prose, seconds
from objectives.errors import InputError

# What the student has picked or typed, but not yet locked in.
DRAFT = Text("_guess", "Your answer")
# A figure that is asked for from Python waits for no answer.
UNVEILED = Switch("_unveiled", "Show veiled plots")
VERDICTS = {"right": "You were right. ", "wrong": "Not quite. ", "skipped": ""}


@dataclass(frozen=True)
class LessonPage:
    """`sources` are the pages that it may borrow from, by path."""

    lesson: Lesson
    following: Lesson | None
    sources: Mapping[str, Page]

    @property
    def page(self) -> Page:
        lesson = self.lesson
        if not lesson.steps:
            return Page(lesson.path, lesson.title, self._article)
        views = [step.borrowed.view for step in lesson.steps]
        keys = {key for view in views for key in page_of(view, self.sources).actions}
        actions: dict[str, Action] = {key: partial(self._pass_on, key) for key in sorted(keys)}
        own = {"answer": self._answer, "_revealed": self._reveal, "part": self._turn_to}
        return Page(lesson.path, lesson.title, self._scene, actions | own)

    @property
    def _part(self) -> Number:
        """The number of the step on show. The key `step` already belongs to a descent."""
        return Number("part", "The step", 1, 1, len(self.lesson.steps), whole=True)

    def _article(self, link: Link) -> Scene:
        lesson = self.lesson
        return Scene(
            lesson.title,
            lambda: h.div(".article")[h.h1[lesson.title], slots.text("story"), self._next_lesson()],
            texts={"story": call(prose, lesson.introduction, lesson.images)},
            other_seconds=seconds(lesson.introduction),
        )

    def _scene(self, link: Link) -> Scene:
        lesson, images = self.lesson, self.lesson.images
        index, attempts = int(link.take(self._part)) - 1, take_attempts(link, lesson)
        step, attempt = lesson.steps[index], attempts[index]
        link.take(DRAFT)
        shown = borrow(step.borrowed, self.sources, link)
        veiled = step.borrowed.veiled and not (link.take(UNVEILED) or attempt.closed)
        task = "" if veiled else step.task.strip()
        if veiled:
            # Nothing of a veiled view is drawn or sent, so nothing can give it away.
            shown = Scene("", veil, waiting_for="Answer the question to see this view.")
        texts: dict[str, Call[Node]] = {
            "story": call(prose, lesson.introduction, images),
            "question": call(prose, f"## Predict\n{step.question}", images),
            "task": call(prose, f"## Try it\n{task}", images) if task else EMPTY,
            "answer": call(explanation, step, attempt, images) if attempt.revealed else EMPTY,
        }
        marked = [s.right for s, a in zip(lesson.steps, attempts, strict=True) if a.revealed]
        words = [lesson.introduction, step.question, *step.options, task, *marked]
        return replace(
            shown,
            title=lesson.title,
            layout=lambda: self._layout(index, attempts, link.texts[DRAFT.key], shown.layout()),
            texts={**shown.texts, **texts},
            other_seconds=seconds(*words, step.answer * attempt.revealed),
            kept_by_reset=(self._part.key, Progress.of(lesson).key),
        )

    def _layout(self, index: int, attempts: Attempts, draft: str, view: Node) -> Node:
        lesson, attempt = self.lesson, attempts[index]
        side: Node = [
            h.h1(tabindex="-1")[lesson.title],
            len(attempts) > 1 and step_buttons(lesson, index, attempts),
            fold("The introduction", slots.text("story")) if index else slots.text("story"),
            slots.text("question"),
            answer_form(lesson.steps[index], attempt, draft, lesson.images),
            slots.text("task"),
        ]
        onward: Node = self._next_lesson(".button.primary" * attempt.revealed)
        if index + 1 < len(attempts):
            # "Next step" is already the name of a button beside Play.
            part = str(index + 2)
            next_step = controls.button("Next question", "part", part, ".button.primary")
            onward = attempt.revealed and next_step
        style = ".button" + ".primary" * attempt.closed
        below: Node = [
            h.div(".outcome", tabindex="-1")[slots.text("answer", "answer")],
            needs_server(
                row(
                    not attempt.revealed
                    and controls.button("Show the answer", "_revealed", "on", style),
                    not attempt.closed
                    and h.span(".hint")["Once it shows, you can no longer answer."],
                    onward,
                )
            ),
        ]
        return workspace(side, view, below, "lesson")

    def _next_lesson(self, style: str = "") -> Node:
        following = self.following
        path = following.path if following else "lessons"
        words = f"Next: {following.title}" if following else "All lessons"
        return h.a(f".onward{style}", href=address(path))[words]

    def _current(self, link: Link) -> tuple[Step, Attempt]:
        index = int(link.texts[self._part.key]) - 1
        return self.lesson.steps[index], take_attempts(link, self.lesson)[index]

    def _recorded(self, link: Link, attempt: Attempt) -> Changes:
        attempts, progress = [*take_attempts(link, self.lesson)], Progress.of(self.lesson)
        attempts[int(link.texts[self._part.key]) - 1] = attempt
        return {progress.key: progress.write(tuple(attempts)), DRAFT.key: None}

    def _answer(self, link: Link, typed: str) -> Changes:
        step, attempt = self._current(link)
        if attempt.closed:
            if typed.strip() == attempt.answer:  # It was a double click.
                return {}
            raise InputError("This step is already done, and only the first answer counts.")
        return self._recorded(link, Attempt(marking.checked(step, typed)))

    def _reveal(self, link: Link, _: str) -> Changes:
        """An answer that was picked or typed counts, even if it was not locked in."""
        (step, attempt), draft = self._current(link), link.texts[DRAFT.key]
        answer = marking.checked(step, draft) if draft and not attempt.closed else attempt.answer
        return self._recorded(link, Attempt(answer, revealed=True))

    def _turn_to(self, link: Link, part: str) -> Changes:
        """Each step starts from its own view."""
        kept = {*PRESENTATION, Progress.of(self.lesson).key}
        return {**dict.fromkeys({*link.given, *link.texts} - kept), self._part.key: part}

    def _pass_on(self, key: str, link: Link, text: str) -> Changes:
        step = self.lesson.steps[int(value_in(link.texts, self._part)) - 1]
        action = page_of(step.borrowed.view, self.sources).actions.get(key)
        return action(link, text) if action else {key: text}


def veil() -> Node:
    return h.div(".veil")[h.p["The picture appears once you have locked in your answer."]]


def step_buttons(lesson: Lesson, index: int, attempts: Attempts) -> Node:
    """A later step may give an earlier one away, so it waits until that one is answered."""
    buttons = []
    for i, (step, attempt) in enumerate(zip(lesson.steps, attempts, strict=True)):
        state = outcome(step, attempt)
        button = h.button(
            ".button",
            name="part",
            value=i + 1,
            aria_label=f"Step {i + 1}: {state}",
            aria_current="step" if i == index else None,
            disabled=i > index and not attempts[i - 1].closed,
        )
        buttons.append(needs_server(button[f"Step {i + 1}", h.span(class_=state)[SIGNS[state]]]))
    return h.div(".chips.steps", role="group", aria_label="Steps")[buttons]


def answer_form(step: Step, attempt: Attempt, draft: str, images: tuple[Image, ...]) -> Node:
    """The arrow keys pass through the options, so an answer counts only once it is locked in."""
    given = attempt.answer if attempt.closed else draft
    common: dict[str, str | bool] = {
        "name": DRAFT.key,
        "disabled": attempt.closed,
        "autocomplete": "off",
    }
    options = [
        h.label(".option")[
            h.input(common, type="radio", value=i, checked=given == str(i)),
            h.span[phrase(option, images)],
        ]
        for i, option in enumerate(step.options, 1)
    ]
    unit = marking.unit_of(step)
    within = f"{number(100 * step.tolerance)} points" if unit == "%" else number(step.tolerance)
    box = h.label(".box")[
        DRAFT.label,
        h.input(common, id=f"box-{DRAFT.key}", type="text", value=given, spellcheck="false"),
        h.span(".hint")[unit and f"in {unit}, ", f"to within {within}"],
    ]
    ending = row(
        h.button(".button.primary")["Lock in my answer"], h.span(".hint")["The first one counts."]
    )
    if attempt.closed:
        words = "Your answer is locked in." if attempt.answer else "You skipped this step."
        ending = h.p(".hint.locked", tabindex="-1")[words]
    return h.form(".stack", data_answer=True)[
        h.div(".guesses", role="radiogroup", aria_label=DRAFT.label)[options] if options else box,
        needs_server(ending),
    ]


def explanation(step: Step, attempt: Attempt, images: tuple[Image, ...]) -> Node:
    state = outcome(step, attempt)
    right = f"“{marking.chosen(step, step.right)}”" if step.options else f"{step.right}."
    verdict = h.strong(class_=state)[VERDICTS[state]]
    return [
        h.p(".marked")[verdict, "The answer is ", phrase(right, images)],
        prose(step.answer, images),
    ]

"""The list of lessons, track by track, with a student's progress and the file to hand in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

import htpy as h
from htpy import Node

from layouts.components.arrangement import fold, row
from layouts.engine.link import Link, address
from layouts.engine.scene import Scene
from layouts.pages.lessons import marking
from layouts.pages.lessons.lesson import Lesson
from layouts.pages.lessons.progress import SIGNS, Attempts, Progress, outcome, take_attempts
from layouts.pages.lessons.prose import seconds, with_numbers

LEAD = "In each step you make a prediction, try it out, and then see the answer."
ABOUT = {
    "Today's notation": "Start here. It needs only probabilities, logits and a little PyTorch.",
    "The paper": "Oh's contour plots (2012), with outputs from −1 to 1, and fitted curves.",
}


def scene(lessons: Sequence[Lesson], link: Link) -> Scene:
    progress = {lesson: take_attempts(link, lesson) for lesson in lessons}
    quoted = [
        step.right + step.question + marking.chosen(step, attempt.answer)
        for lesson, attempts in progress.items()
        for step, attempt in zip(lesson.steps, attempts, strict=True)
        if attempt.closed
    ]
    return Scene(
        "Lessons",
        lambda: layout(progress),
        other_seconds=seconds(*quoted),
        kept_by_reset=tuple(Progress.of(lesson).key for lesson in lessons),
    )


def layout(progress: Mapping[Lesson, Attempts]) -> Node:
    tracks = [
        h.section(".stack.track")[
            h.h2[track],
            h.p(".hint")[ABOUT.get(track)],
            h.div(".cards")[[card(i, each, progress[each]) for i, each in enumerate(lessons, 1)]],
        ]
        for track, lessons in groupby(progress, lambda lesson: lesson.track)
    ]
    begun = any(attempt.closed for attempts in progress.values() for attempt in attempts)
    return h.div(".article.wide")[h.h1["Lessons"], h.p[LEAD], tracks, begun and hand_in(progress)]


def states(lesson: Lesson, attempts: Attempts) -> list[str]:
    return list(map(outcome, lesson.steps, attempts))


def tally(marks: Sequence[str]) -> str:
    counts = Counter(marks)
    answered = len(marks) - counts["open"] - counts["skipped"]
    return f"{answered} of {len(marks)} answered, {counts['right']} right"


def card(place: int, lesson: Lesson, attempts: Attempts) -> Node:
    """It leads to the first step that is not finished."""
    marks = states(lesson, attempts)
    part = next((i for i, attempt in enumerate(attempts, 1) if not attempt.revealed), 1)
    signs = [h.span(class_=["mark", mark], aria_hidden="true")[SIGNS[mark]] for mark in marks]
    begun = any(attempt.closed for attempt in attempts)
    status = tally(marks) if begun else "Not started" if marks else "A page to read"
    return h.a(href=address(lesson.path, {"part": str(part)} if part > 1 else {}))[
        h.h3[f"{place}. {lesson.title}"], h.p[lesson.summary], h.p(".hint.marks")[signs, status]
    ]


def hand_in(progress: Mapping[Lesson, Attempts]) -> Node:
    """`assets/scripts/progress.js` works these buttons. The name never leaves the browser."""
    marks = [mark for lesson, attempts in progress.items() for mark in states(lesson, attempts)]
    name = h.input("#student", type="text", autocomplete="name")
    return h.section(".stack.track.hand-in")[
        h.h2["Your answers"],
        h.p[f"{tally(marks)}. They are kept in this browser only."],
        row(
            h.label(".box")["Your name", name],
            h.button(".button.primary", data_hand_in=True)["Save a file to hand in"],
        ),
        # A course page around this one may block downloads.
        fold(
            "If no file arrives",
            h.textarea("#report", rows=10, readonly=True, aria_label="Your answers")[
                report(progress)
            ],
            row(h.button(".button", data_copy="report")["Copy the text"]),
        ),
        fold(
            "Start again",
            h.p["On a shared computer, save your file and then erase your answers."],
            row(h.button(".button.alarm", data_erase=True)["Erase all answers in this browser"]),
        ),
    ]


def report(progress: Mapping[Lesson, Attempts]) -> str:
    """The student's answers and their marks. It does not say what the right answers are."""
    lines = []
    for track, group in groupby(progress, lambda lesson: lesson.track):
        marks = {each: states(each, progress[each]) for each in group if each.steps}
        lines += [f"== {track}: {tally([m for each in marks.values() for m in each])} ==", ""]
        for lesson, own in marks.items():
            lines.append(f"{lesson.title} (/{lesson.path}): {tally(own)}")
            steps = zip(lesson.steps, progress[lesson], own, strict=True)
            for i, (step, attempt, mark) in enumerate(steps, 1):
                if attempt.closed:
                    answer = marking.chosen(step, attempt.answer) or attempt.answer or "none"
                    lines += [
                        f"  Step {i}: {' '.join(with_numbers(step.question).split())}",
                        f"    Answer: {with_numbers(answer)}",
                        f"    Mark: {mark if attempt.revealed else 'not yet shown'}",
                    ]
            lines.append("")
    return "\n".join(lines)

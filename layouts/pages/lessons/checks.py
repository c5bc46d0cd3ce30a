"""Checking at start-up all that a lesson refers to, so that no student meets its faults."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from layouts.engine.link import Link
from layouts.engine.messages import Edit
from layouts.engine.scene import Page
from layouts.engine.settings import Choice, Switch
from layouts.engine.view import View
from layouts.pages.lessons.borrowing import link_of, page_of
from layouts.pages.lessons.images import Image, read_image
from layouts.pages.lessons.latex import mathml
from layouts.pages.lessons.lesson import Borrowed, LessonError, Lines
from layouts.pages.lessons.measures import MEASURES
from layouts.pages.lessons.prose import FORMULAS, MARKDOWN, QUOTED
from objectives.errors import InputError

# The number of each key's line, and its text.
Header = dict[str, tuple[int, str]]
# Files of format 1 may name these parts, which the pages no longer have by themselves.
_RETIRED_READOUT = re.compile(r"typeset-\d+|preview|table|curve-caption")
_RETIRED_CONTROL = "_tally"
_LATEX_COMMAND = re.compile(r"\\[a-zA-Z]{2,}")


@contextmanager
def at_line(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise LessonError(number, str(error)) from error


def borrowed(header: Header, pages: Mapping[str, Page]) -> Borrowed:
    """A name is accepted if the view has it, at first or once a listed control has been used."""
    line, address = header["view"]
    lines, lists = {}, {}
    for kind in ("plots", "readouts", "controls"):
        lines[kind], text = header.get(kind, (line, ""))
        lists[kind] = re.sub(r"\s*([=|])\s*", r"\1", text).replace(",", " ").split()
    with at_line(line):
        view = _opened(address, pages)
        if not lists["plots"]:
            raise InputError(f"add “plots:” with some of {', '.join(view.scene.plots)}")
    views = _reachable(view, [entry.casefold() for entry in lists["controls"]])
    with at_line(lines["plots"]):
        plots = [_among(name, [p for v in views for p in v.scene.plots]) for name in lists["plots"]]
    with at_line(lines["readouts"]):
        texts = [name for each in views for name in each.scene.texts]
        texts += filter(_RETIRED_READOUT.fullmatch, lists["readouts"])
        readouts = [_among(name, texts) for name in lists["readouts"]]
    with at_line(lines["controls"]):
        controls = [
            _control(entry, views) for entry in lists["controls"] if entry != _RETIRED_CONTROL
        ]
    # A mistyped word veils the view, since the other mistake would give the answer away.
    veiled = header.get("veil", (0, ""))[1].casefold() not in ("", "off", "no", "false", "0")
    return Borrowed(address, tuple(plots), tuple(readouts), tuple(controls), veiled)


def _opened(address: str, pages: Mapping[str, Page]) -> View:
    link = link_of(address)
    view = View(page_of(address, pages), link)
    link.report_unused()
    if link.notices:
        raise InputError(link.notices[0].replace("\n", ". "))
    return view


def _reachable(view: View, controls: Collection[str]) -> list[View]:
    """The view, and those that one use of a listed choice or switch leads to."""
    edits = []
    for key, _, options in (entry.partition("=") for entry in controls):
        match view.link.settings.get(key):
            case Choice() as choice:
                values = options.split("|") if options else choice.options
                edits += [Edit(key=key, value=value) for value in values]
            case Switch():
                edits += [Edit(key=key, value=value) for value in ("on", "off")]
    reached = [view, *map(view.edited, edits)]
    return [View(view.page, Link(each.settings, in_lesson=True)) for each in reached]


def _among(name: str, offered: Collection[str]) -> str:
    spellings = {each.casefold(): each for each in offered}
    if name.casefold() not in spellings:
        raise InputError(f"“{name}” is not one of {', '.join(spellings.values())}")
    return spellings[name.casefold()]


def _control(entry: str, views: list[View]) -> str:
    settings = {key: each for view in views for key, each in view.link.settings.items()}
    name, _, options = entry.partition("=")
    key = _among(name, settings)
    if not options:
        return key
    setting = settings[key]
    known = list(setting.options) if isinstance(setting, Choice) else []
    with suppress(InputError):
        if known:
            return f"{key}={'|'.join(map(setting.parse, options.split('|')))}"
    raise InputError(f"the options of {key} are: {', '.join(known) or 'none'}")


def check_prose(
    body: Lines, folder: Path, pages: Mapping[str, Page], warn: Callable[[LessonError], None]
) -> tuple[Image, ...]:
    """Check its numbers and formulas, and read its images."""
    for number, line in body:
        for name, address in QUOTED.findall(line):
            with at_line(number):
                if _opened(address, pages).page.path != MEASURES[name].path:
                    raise InputError(f"{name} needs a link to /{MEASURES[name].path}")
    images = []
    for block in MARKDOWN.parse("\n".join(QUOTED.sub("0", line) for _, line in body)):
        lines = body[slice(*block.map)] if block.map else body
        for token in block.children or [block]:
            start = token.content.strip().partition("\n")[0]
            number = next((n for n, line in lines if start in line), lines[0][0])
            with at_line(number):
                if token.type in FORMULAS:
                    mathml(token.content, display=True)
                elif token.type == "text" and "{{" in token.content:
                    raise InputError(_about_braces(token.content))
            if token.type == "text" and (command := _LATEX_COMMAND.search(token.content)):
                advice = "Write a formula as $…$ or $$…$$, with no space just inside a single $"
                number = next((n for n, line in lines if command[0] in line), number)
                warn(LessonError(number, f"“{command[0]}” is shown as text. {advice}"))
            if token.type == "image" and not (source := str(token.attrs["src"])).startswith(
                "data:"
            ):
                try:
                    images.append(read_image(folder, source))
                except InputError as error:
                    warn(LessonError(number, str(error)))
    return tuple(images)


def _about_braces(text: str) -> str:
    if unknown := re.search(r"\{\{ *(\w+) +\S+? *\}\}", text):
        return f"“{unknown[1]}” is not one of {', '.join(MEASURES)}"
    return "write a number as {{measure link}}, on one line"

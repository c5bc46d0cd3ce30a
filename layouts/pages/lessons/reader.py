"""From a Markdown file to a checked lesson, or to a complaint that names its line."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from layouts.engine.link import Link
from layouts.engine.query import open_link
from layouts.engine.scene import Page, Scene
from layouts.engine.settings import Choice
from layouts.pages.lessons.measures import MEASURES
from layouts.pages.lessons.prose import QUOTED
from objectives.errors import InputError

_HEADER = ("title", "summary", "view", "plots", "readouts", "controls", "veil")
_SECTIONS = ("predict", "try it", "answer")
_OPTION = re.compile(r"[-*] \[([ xX])\] +(.+)")


class LessonError(InputError):
    def __init__(self, line: int, complaint: str) -> None:
        super().__init__(f"line {line}: {complaint}")


@dataclass(frozen=True)
class Lesson:
    """One with no `view` is only its introduction: a page to read."""

    name: str
    title: str
    summary: str
    introduction: str
    view: str = ""
    plots: tuple[str, ...] = ()
    readouts: tuple[str, ...] = ()
    # Each is a key, or for some of a choice's options, "key=one|other".
    controls: tuple[str, ...] = ()
    veiled: bool = False
    question: str = ""
    options: tuple[str, ...] = ()
    right: int = 0
    task: str = ""
    answer: str = ""


def read_lesson(file: Path, pages: Mapping[str, Page]) -> Lesson:
    """A leading number in the file's name sets its place in the list, but not its link."""
    lines = list(enumerate(file.read_text("utf-8-sig", errors="replace").splitlines(), 1))
    for number, line in lines:
        if "\ufffd" in line:
            raise LessonError(number, "save this file as UTF-8")
    header, body = _header(lines)
    for number, line in body:
        _check_quotations(number, line, pages)
    name = re.sub(r"[\W_]+", "-", re.sub(r"^\d+[\W_]", "", file.stem)).casefold()
    said = {key: text for key, (_, text) in header.items()}
    if "view" not in header:
        return Lesson(name, said["title"], said.get("summary", ""), _joined(body))

    lists = {
        key: tuple(said.get(key, "").replace(",", " ").split())
        for key in ("plots", "readouts", "controls")
    }
    _check_view(header, lists, pages)
    introduction, (heading, *predict), task, answer = _sections(body, lines[-1][0])
    options = [match for _, line in predict if (match := _OPTION.fullmatch(line.strip()))]
    right = [i for i, option in enumerate(options, 1) if option[1] != " "]
    if len(options) < 2 or len(right) != 1:
        raise LessonError(
            heading[0], "list two or more options as “- [ ] …”, with an x in the right one"
        )
    return Lesson(
        name,
        said["title"],
        said.get("summary", ""),
        _joined(introduction),
        said["view"],
        **lists,
        veiled=said.get("veil", "").casefold() in ("on", "yes", "true"),
        question=_joined([entry for entry in predict if not _OPTION.fullmatch(entry[1].strip())]),
        options=tuple(option[2] for option in options),
        right=right[0],
        task=_joined(task[1:]),
        answer=_joined(answer[1:]),
    )


Lines = list[tuple[int, str]]


def _joined(lines: Lines) -> str:
    return "\n".join(line for _, line in lines)


def _header(lines: Lines) -> tuple[dict[str, tuple[int, str]], Lines]:
    written = [(number, line) for number, line in lines if line.strip()]
    fences = [number for number, line in written if line.strip() == "---"]
    if len(fences) < 2 or fences[0] != written[0][0]:
        raise LessonError(1, "start with a header between two lines of ---")
    header = {}
    for number, line in written[1:]:
        if number >= fences[1]:
            break
        key, _, text = (piece.strip() for piece in line.partition(":"))
        if key.casefold() not in _HEADER:
            raise LessonError(number, f"“{key}” is not one of {', '.join(_HEADER)}")
        header[key.casefold()] = number, re.sub(r"""^(["'])(.*)\1$""", r"\2", text)
    if not header.get("title", (0, ""))[1]:
        raise LessonError(fences[0], "the header needs a title")
    return header, lines[fences[1] :]


def _sections(body: Lines, last_line: int) -> list[Lines]:
    """The introduction, then each section from its heading on."""
    sections: list[Lines] = [[]]
    for number, line in body:
        if line.startswith("#") and line.strip("# ").casefold() in _SECTIONS:
            if _SECTIONS.index(line.strip("# ").casefold()) != len(sections) - 1:
                raise LessonError(
                    number, "the sections must be Predict, Try it and Answer, in that order"
                )
            sections.append([])
        sections[-1].append((number, line))
    if len(sections) <= len(_SECTIONS):
        raise LessonError(
            last_line, f"the section “## {_SECTIONS[len(sections) - 1].capitalize()}” is missing"
        )
    return sections


def page_of(address: str, pages: Mapping[str, Page]) -> Page:
    """The page that a link leads to, whether or not it has a host and a prefix before it."""
    last = address.partition("?")[0].rstrip("/").rpartition("/")[2].casefold()
    if last not in pages and "://" not in address:
        raise InputError(f"there is no page “{last}”")
    return pages.get(last, pages[""])


def _opened(number: int, address: str, pages: Mapping[str, Page]) -> tuple[Page, Link, Scene]:
    link = open_link(address.partition("?")[2])
    try:
        page = page_of(address, pages)
        scene = page.scene(link)
    except InputError as error:
        raise LessonError(number, str(error)) from error
    link.report_unused()
    if link.notices:
        raise LessonError(number, link.notices[0].replace("\n", ". "))
    return page, link, scene


def _check_view(
    header: Mapping[str, tuple[int, str]],
    lists: Mapping[str, tuple[str, ...]],
    pages: Mapping[str, Page],
) -> None:
    _, link, scene = _opened(*header["view"], pages)
    if not lists["plots"]:
        raise LessonError(header["view"][0], f"add “plots:” with some of {', '.join(scene.plots)}")
    offered = {"plots": scene.plots, "readouts": scene.texts, "controls": link.settings}
    for kind, entries in lists.items():
        for entry in entries:
            name, _, options = entry.partition("=")
            if name not in offered[kind]:
                raise LessonError(
                    header[kind][0], f"“{name}” is not one of {', '.join(offered[kind])}"
                )
            setting = link.settings.get(name)
            known = list(setting.options) if isinstance(setting, Choice) else []
            if options and not set(options.split("|")) <= set(known):
                raise LessonError(
                    header[kind][0], f"the options of {name} are: {', '.join(known) or 'none'}"
                )


def _check_quotations(number: int, line: str, pages: Mapping[str, Page]) -> None:
    if "{{" in QUOTED.sub("", re.sub(r"\$.*?\$", "", line)):
        raise LessonError(number, "write a number as {{measure link}}, on one line")
    for name, address in QUOTED.findall(line):
        if name not in MEASURES:
            raise LessonError(number, f"“{name}” is not one of {', '.join(MEASURES)}")
        if _opened(number, address, pages)[0].path != MEASURES[name].path:
            raise LessonError(number, f"{name} needs a link to /{MEASURES[name].path}")

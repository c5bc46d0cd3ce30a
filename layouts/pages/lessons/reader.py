"""From a Markdown file to a checked lesson, or to a complaint that names its line."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from layouts.engine.scene import Page
from layouts.pages.lessons import checks
from layouts.pages.lessons.checks import Header
from layouts.pages.lessons.lesson import Lesson, LessonError, Lines, Step, name_of
from layouts.pages.lessons.marking import read_amount, unit_of
from layouts.pages.lessons.prose import FORMULAS, MARKDOWN, QUOTED

MOST_STEPS = 20
_OF_A_STEP = ("view", "plots", "readouts", "controls", "veil")
_HEADER = ("title", "summary", "track", "before", *_OF_A_STEP)
# The sections that may come after each one.
_FOLLOWING = {
    "": ["predict"],
    "predict": ["try it", "answer"],
    "try it": ["answer"],
    "answer": ["predict"],
}
_OPTION = re.compile(r"\s*(?:[-*+]|\d+[.)]) +\[([ xX]?)\]\s+(.+)")
_NUMBER = re.compile(r"\s*= *(\{\{.*\}\}|[^{]+?) *(?:±|\+/?-) *(.+?)\s*")


def read_lesson(
    file: Path, pages: Mapping[str, Page], warn: Callable[[LessonError], None]
) -> Lesson:
    """`warn` hears of the faults that the lesson can be shown with."""
    lines = list(enumerate(file.read_text("utf-8-sig", errors="replace").splitlines(), 1))
    for number, line in lines:
        if "\ufffd" in line:
            raise LessonError(number, "save this file as UTF-8")
    header, body = _header(lines)
    images = checks.check_prose(body, file.parent, pages, warn)
    introduction, steps = _steps(header, body, pages) if "view" in header else (body, [])
    if not steps:
        _warn_of_shown_answers(body, warn)
    title, summary, track, before = (header.get(key, (0, ""))[1] for key in _HEADER[:4])
    name = name_of(file.stem)
    return Lesson(name, title, summary, track, before, _joined(introduction), (*steps,), images)


def _warn_of_shown_answers(body: Lines, warn: Callable[[LessonError], None]) -> None:
    code = _lines_of_code(body)
    for number, line in body:
        if number not in code and (_OPTION.fullmatch(line) or _NUMBER.fullmatch(line)):
            warn(LessonError(number, "the header has no “view:”, so students can read the answers"))
            return


def _joined(lines: Lines) -> str:
    return "\n".join(line for _, line in lines)


def _header(lines: Lines) -> tuple[Header, Lines]:
    written = [(number, line) for number, line in lines if line.strip()]
    fences = [number for number, line in written if line.strip() == "---"]
    if len(fences) < 2 or fences[0] != written[0][0]:
        raise LessonError(1, "start with a header between two lines of ---")
    header, rest = _entries([entry for entry in written[1:] if entry[0] < fences[1]], _HEADER)
    if rest:
        key = rest[0][1].partition(":")[0].strip()
        raise LessonError(rest[0][0], f"“{key}” is not one of {', '.join(_HEADER)}")
    if not header.get("title", (0, ""))[1]:
        raise LessonError(fences[0], "the header needs a title")
    return header, lines[fences[1] :]


def _entries(lines: Lines, keys: tuple[str, ...]) -> tuple[Header, Lines]:
    """The lines "key: text" at the start, and the lines after them."""
    entries: Header = {}
    for i, (number, line) in enumerate(lines):
        key, _, text = (piece.strip() for piece in line.partition(":"))
        if key.casefold() in keys:
            entries[key.casefold()] = number, re.sub(r"""^(["'])(.*)\1$""", r"\2", text)
        elif line.strip():
            return entries, lines[i:]
    return entries, []


def _steps(header: Header, body: Lines, pages: Mapping[str, Page]) -> tuple[Lines, list[Step]]:
    """The introduction, and the steps. A step shows what the last one did, unless it says."""
    (_, _, introduction), *sections = _sections(body, header["view"][0])
    starts = [i for i, (name, _, _) in enumerate(sections) if name == "predict"]
    steps: list[Step] = []
    for start, end in zip(starts, [*starts[1:], len(sections)], strict=True):
        (_, heading, predict), *task, (_, _, answer) = sections[start:end]
        if len(steps) == MOST_STEPS:
            raise LessonError(heading, f"a lesson can have at most {MOST_STEPS} steps")
        # Older files' first questions may start with a word such as "View:", which stays text.
        if steps or _joined(predict).lstrip().partition(":")[0] in _OF_A_STEP:
            own, predict = _entries(predict, _OF_A_STEP)
            header = header | own
        question, options, right, tolerance = _question(heading, predict)
        texts = _joined(question), _joined(task[0][2]) if task else "", _joined(answer)
        steps.append(Step(checks.borrowed(header, pages), *texts, right, options, tolerance))
        if unit_of(steps[-1]) == "%" and tolerance >= 1:
            raise LessonError(heading, "give the tolerance of a percentage its % sign")
    return introduction, steps


def _sections(body: Lines, line_of_view: int) -> list[tuple[str, int, Lines]]:
    """The introduction, then each section with its name and the line of its heading."""
    sections: list[tuple[str, int, Lines]] = [("", 0, [])]
    code = _lines_of_code(body)
    for number, line in body:
        name = line.strip("#*:. \t").casefold()
        if not (line.startswith("#") and name and name in _FOLLOWING) or number in code:
            sections[-1][2].append((number, line))
        elif name in _FOLLOWING[sections[-1][0]]:
            sections.append((name, number, []))
        else:
            raise LessonError(
                number, "a step's sections must be Predict, Try it and Answer, in that order"
            )
    if sections[-1][0] != "answer":
        missing = _FOLLOWING[sections[-1][0]][-1].capitalize()
        raise LessonError(
            body[-1][0] if body else line_of_view, f"the section “## {missing}” is missing"
        )
    return sections


def _lines_of_code(lines: Lines) -> set[int]:
    """The numbers of the lines in blocks of code or LaTeX, where nothing is a heading or option."""
    blocks = (t for t in MARKDOWN.parse(_joined(lines)) if t.type in ("fence", *FORMULAS))
    return {number for block in blocks for number, _ in lines[slice(*block.map or (0,))]}


def _question(heading: int, lines: Lines) -> tuple[Lines, tuple[str, ...], str, float]:
    """Its words, its options, what is right, and the tolerance."""
    words: Lines = []
    options, right, continues, code = [], [], False, _lines_of_code(lines)
    for number, line in lines:
        if number not in code and (option := _OPTION.fullmatch(line)):
            options.append(option[2].strip())
            right += [str(len(options))] * bool(option[1].strip())
            continues = True
        elif continues and line.strip():
            options[-1] += f" {line.strip()}"
        else:
            words.append((number, line))
            continues = False
    if len(options) >= 2 and len(right) == 1:
        return words, tuple(options), right[0], 0
    numbers = [(n, found) for n, line in words if (found := _NUMBER.fullmatch(line))]
    if options or len(numbers) != 1:
        raise LessonError(
            heading,
            "list two or more options as “- [ ] …”, with an x in the right one, "
            "or give a number as “= {{measure link}} ± tolerance”",
        )
    [(number, found)] = numbers
    with checks.at_line(number):
        if not QUOTED.fullmatch(found[1]):
            read_amount(found[1])
        return [w for w in words if w[0] != number], (), found[1], abs(read_amount(found[2]))

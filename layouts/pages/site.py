"""All the pages, by path, and the views of them that a browser asks for."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from layouts.components import shell
from layouts.engine.link import Link, Upload
from layouts.engine.messages import ViewRequest
from layouts.engine.query import trimmed_path
from layouts.engine.scene import Page
from layouts.engine.settings import Choice, Switch
from layouts.engine.view import View
from layouts.pages import compare, explore, fit, lessons, neuron, train
from layouts.pages.lessons.lesson import comparable
from objectives import Objective
from objectives.errors import InputError

_MAIN = (explore.PAGE, compare.PAGE, train.PAGE, fit.PAGE)
_TOOLS = {page.path: page for page in (*_MAIN, neuron.PAGE)}
_TEACHERS_FOLDER = os.environ.get("ATLAS_LESSONS", "").strip()

LESSONS = lessons.read_all(
    [lessons.OWN, *([Path(_TEACHERS_FOLDER)] if _TEACHERS_FOLDER else [])], _TOOLS
)
PAGES = _TOOLS | {page.path: page for page in lessons.pages(LESSONS, _TOOLS)}
NAVIGATION = {page.path: page for page in (*_MAIN, PAGES["lessons"])}
IMAGES = {image.digest: image for lesson in LESSONS for image in lesson.images}
_LESSON_PATHS = {comparable(lesson.name): lesson.path for lesson in LESSONS}


def page_at(path: str) -> Page | None:
    path = trimmed_path(path).removeprefix("explore")
    if path.startswith("lessons/") and path not in PAGES:
        path = _LESSON_PATHS.get(comparable(path.removeprefix("lessons/")), path)
    return PAGES.get(path)


def opened(
    path: str,
    query: str = "",
    upload: Upload | None = None,
    private: Mapping[str, str] = {},
    objectives: tuple[Objective, ...] = (),
) -> View:
    """The view at an address. An unknown path opens Explore, with a notice."""
    page = page_at(path)
    view = View.opened(page or explore.PAGE, query, upload, private, objectives)
    if page is None:
        view.link.notices.insert(0, f"There is no page called “{path[:40]}”. This is Explore.")
    if view.presentation.hidden:
        view.presentation.report_mistyped(view.link, _labels())
    return view


def requested(request: ViewRequest) -> View:
    """The view on a browser's screen, after the edits that it sent."""
    if request.page not in PAGES:
        raise InputError("The server no longer has this page. Reload to see what it has now.")
    upload = Upload.of(request.table) if request.table else None
    link = Link(request.settings, previous=request.settings, upload=upload)
    return View(PAGES[request.page], link).after(request.edits)


def html(view: View, *, with_svg: bool = False, empty: bool = False) -> str:
    labels = _labels() if view.presentation.hidden else {}
    return shell.render(view, NAVIGATION, with_svg=with_svg, empty=empty, labels=labels)


@cache
def _labels() -> dict[str, str]:
    """The name on screen of every setting that a page has, at first or after any one choice."""
    links = []
    for page in _TOOLS.values():
        links.append(usual := View(page, Link({})).link)
        for key, setting in usual.settings.items():
            if isinstance(setting, Choice | Switch):
                options = setting.options if isinstance(setting, Choice) else ["on"]
                links += [View(page, Link({key: option})).link for option in options]
    return {key: setting.label for link in links[::-1] for key, setting in link.settings.items()}

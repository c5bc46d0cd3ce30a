"""Lessons written into a folder, and opened with no server."""

import re

from layouts.engine.view import View
from layouts.pages import lessons
from layouts.pages.site import PAGES
from tests.serving import ROOT

TOOLS = {path: page for path, page in PAGES.items() if "lessons" not in path}
[EXAMPLE] = re.findall(
    r"```markdown\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S
)
CHOICE = "Which?\n\n- [ ] This.\n- [x] That."


def written(header="view: /\nplots: contour", story="", question=CHOICE):
    return (
        f"---\ntitle: Mine\n{header}\n---\n{story}\n\n"
        f"## Predict\n{question}\n\n## Try it\nLook.\n\n## Answer\nBecause.\n"
    )


def read(folder, text, encoding="utf-8", name="20 My Lesson.md"):
    """The pages of the folder's sound lessons."""
    (folder / name).write_bytes(text.encode(encoding))
    return lessons.pages(lessons.read_all([folder], TOOLS), TOOLS)[1:]


def view_of(folder, text):
    [page] = read(folder, text)
    return View.opened(page, "")

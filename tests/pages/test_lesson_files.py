"""A teacher's own lessons, sound and faulty."""

import re

import pytest

from layouts.engine.link import Link
from layouts.engine.view import View
from layouts.pages import lessons
from layouts.pages.site import PAGES
from tests.serving import ROOT, fetch, gunicorn
from tests.views import (
    edited,
    text,
)

TOOLS = {path: page for path, page in PAGES.items() if "lessons" not in path}
[EXAMPLE] = re.findall(
    r"```markdown\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S
)


def read(folder, text, encoding="utf-8"):
    (folder / "20 My Lesson.md").write_bytes(text.encode(encoding))
    return lessons.pages(lessons.read_all([folder], TOOLS), TOOLS)[1:]


def test_every_lesson_that_ships_is_sound():
    assert sum("/" in path for path in PAGES) == len(list(lessons.OWN.glob("*.md"))) >= 9


@pytest.mark.parametrize(("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_the_manuals_example_asks_and_answers(tmp_path, newline, encoding):
    [page] = read(
        tmp_path, EXAMPLE.replace("Huber's", "<b>Huber's").replace("\n", newline), encoding
    )
    view = View(page, Link({}))
    assert (page.path, view.link.query) == ("lessons/my-lesson", "")
    assert "&lt;b&gt;Huber" in text(view, "story")
    assert text(view, "answer") == ""
    for key, value in [("_guess", "2"), ("_revealed", "on"), ("delta", "0.5")]:
        view = edited(view, key, value)
    assert view.link.query == "delta=0.5"
    assert re.search(r"You were right.*21\.5%", text(view, "answer"), re.S)


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("summary:", "sumary:", "“sumary” is not one of"),
        ("view: /?objective=huber", "view: /?objective=hubert", "hubert"),
        ("view: /?", "view: /nowhere?", "no page “nowhere”"),
        ("plots: contour", "plots: contours", "“contours” is not one of contour, field"),
        ("controls: delta", "controls: beta", "“beta” is not one of"),
        ("{{share /}}", "{{shares /}}", "“shares” is not one of"),
        ("{{share /}}", "{{share}}", "{{measure link}}"),
        ("{{share /}}", "{{gap /}}", "needs a link to /fit"),
        ("## Try it", "## Answer", "in that order"),
    ],
)
def test_a_fault_is_reported_by_file_and_line(tmp_path, caplog, right, wrong, complaint):
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    assert read(tmp_path, EXAMPLE.replace(right, wrong)) == []
    assert f"20 My Lesson.md, line {line}: " in caplog.text
    assert complaint in caplog.text


def test_the_setting_adds_a_folder(tmp_path, monkeypatch, capfd):
    read(tmp_path, EXAMPLE)
    (tmp_path / "broken.md").write_text("no header")
    monkeypatch.setenv("ATLAS_LESSONS", str(tmp_path))
    with gunicorn() as address:
        assert b"<h1>A cap on the slope" in fetch(f"{address}lessons/my-lesson")
    assert "broken.md, line 1" in capfd.readouterr().err

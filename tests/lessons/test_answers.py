"""Answering a step: what counts, how it is marked, and what stays hidden until then."""

import html
import json
import re

import pytest

from layouts.engine.sweep import sweep
from layouts.engine.update import update
from layouts.export import figure
from layouts.pages import site
from layouts.pages.lessons.marking import read_amount, right_value
from layouts.pages.lessons.prose import with_numbers
from objectives.errors import InputError
from tests.lessons.lesson_files import view_of, written
from tests.views import after, edited, spreadsheet, text

STEPS = [
    pytest.param(lesson, part, step, id=f"{lesson.name}-{part}")
    for lesson in site.LESSONS
    for part, step in enumerate(lesson.steps, 1)
]


@pytest.mark.parametrize(
    ("unit", "value", "spellings"),
    [
        ("", 0.25, ["0.25", " .25 ", "0,25", "1/4", "¼", "25 %", "2.5E-1", "2.5×10⁻¹", "≈ 0.25."]),
        ("", -0.5, ["-0.5", "−0,5", "– 1 / 2", "-5*10^-1", "－０．５"]),
        ("", 0.693, ["0,693"]),
        ("%", 0.25, ["25", "25%", "25,0", "1/4", "about 25"]),
        ("steps", 1089, ["1089", "1,089", "1.089", "1 089 steps", "~1'089"]),
    ],
)
def test_a_number_is_read_as_people_type_it(unit, value, spellings):
    assert [read_amount(typed, unit) for typed in spellings] == [value] * len(spellings)


@pytest.mark.parametrize(
    ("unit", "typed", "cause"),
    [
        ("", "1,386", "thousands or decimals"),
        ("%", "0.25", "could be 25% or 0.25%"),
        *[
            ("", typed, "not a number")
            for typed in ("1/0", "nan", "1e999", "two", "1 1/2", "1½", "1" * 99)
        ],
    ],
)
def test_a_doubtful_number_is_refused_with_its_cause(unit, typed, cause):
    with pytest.raises(InputError, match=cause):
        read_amount(typed, unit)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("0.7", "You were right"), ("0.8", "You were right"), ("0.81", "Not quite")],
)
def test_a_number_is_marked_within_its_tolerance(tmp_path, typed, verdict):
    view = view_of(tmp_path, written(question="How much?\n\n= 0.7 +/- 0.1"))
    refused = edited(view, "answer", "a lot")
    assert "not a number" in refused.link.notices[0]
    assert verdict in text(after(refused, answer=typed, _revealed="on"), "answer")


def test_the_first_answer_counts_whatever_follows():
    view = after(site.opened("lessons/noise"), _guess="3", answer="1")
    for changes in ({"answer": "3"}, {"_guess": "3"}, {"reset": ""}, {"part": "1"}):
        view = after(view, **changes, _revealed="on")
        assert "Not quite" in text(view, "answer")


def test_an_answer_that_was_picked_counts_and_one_after_the_reveal_does_not():
    view = site.opened("lessons/noise")
    assert "You were right" in text(after(view, _guess="3", _revealed="on"), "answer")
    late = after(view, _revealed="on", answer="3")
    assert "You were right" not in text(late, "answer")
    assert "only the first answer counts" in late.link.notices[0]


def test_the_way_onward_is_not_named_like_the_players_button():
    page = site.html(after(site.opened("lessons/one-neuron"), answer="1", _revealed="on"))
    assert (page.count("Next step"), page.count("Next question")) == (1, 1)


def test_each_step_starts_from_its_own_view():
    view = after(site.opened("lessons/one-neuron", "projector=on"), answer="1", w="0", part="2")
    assert view.link.query == "part=2&projector=on"
    assert (view.link.texts["w"], view.link.texts["loss"]) == ("2", "both")
    assert edited(view, "reset").link.query == view.link.query


@pytest.mark.parametrize(("lesson", "part", "step"), STEPS)
def test_nothing_gives_an_answer_away_before_its_time(lesson, part, step):
    view = site.opened(lesson.path, f"part={part}")
    page = site.html(view, with_svg=True)
    assert max(re.findall(r"[\w ,]+", step.answer), key=len) not in page
    assert "The answer is" not in page
    if step.borrowed.veiled:
        assert update(view, page)["figures"] == {}
        assert not re.search(r'data-plot|data-slider|data-dialog="export"|<option value="\w', page)
        assert {name for name in view.scene.texts if text(view, name)} == {"story", "question"}
        with pytest.raises(InputError, match="no plot"):
            spreadsheet(view, step.borrowed.plots[0])
        assert edited(view, "_guess", "1").scene.plots == {}
        assert [*edited(view, "answer", "2").scene.plots] == [*step.borrowed.plots]


def test_a_veiled_view_has_no_frames_but_python_can_still_draw_it():
    assert sweep(site.opened("lessons/probabilities"), "3.n", [0, 1])["tracks"] == []
    assert len(figure("/lessons/probabilities", "optima").data) > 5


@pytest.mark.parametrize(("lesson", "part", "step"), [s for s in STEPS if not s.values[2].options])
def test_the_number_that_a_step_shows_is_marked_right(lesson, part, step):
    view, shown = site.opened(lesson.path, f"part={part}"), with_numbers(step.right)
    assert "You were right" in text(after(view, answer=shown, _revealed="on"), "answer")
    assert 0 < step.tolerance < abs(right_value(step)) / 4


def test_stored_progress_of_format_1_is_listed_and_reported():
    stored = {
        "one-neuron": [
            {"answer": "2", "revealed": True},
            {"answer": "0,5", "revealed": True},
            {"answer": "3", "revealed": False},
        ],
        "noise": [{"answer": "", "revealed": True}],
        "outliers": "damaged",
        "gone": [{"answer": "1", "revealed": True}],
    }
    private = {f"_lessons/{name}": json.dumps(steps) for name, steps in stored.items()}
    page = site.html(site.opened("lessons", private=private))
    report = html.unescape(re.search(r'(?s)<textarea id="report".*?</textarea>', page)[0])
    assert 'href="/lessons/one-neuron?part=3"' in page
    assert "(/lessons/one-neuron): 3 of 3 answered, 1 right" in report
    assert re.findall("Mark: (.+)", report) == ["right", "wrong", "not yet shown", "skipped"]
    assert re.findall("Answer: (.+)", report)[:2] == ["The less wrong one.", "0,5"]

"""A student takes lessons, and their answers stay in the browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import watched
from tests.browser.driver import LAPTOP, Driver, changed_share

WRONG, RIGHT = "The very wrong one.", "The less wrong one."


@pytest.fixture
def student(browser, address):
    """A browser of its own, with no answers in it."""
    with browser.new_context(**LAPTOP) as context:
        yield from watched(context.new_page(), address)


def tab_to(student, element):
    for _ in range(60):
        student.page.keyboard.press("Tab")
        if element.evaluate("(element) => element === document.activeElement"):
            return
    pytest.fail("The keyboard cannot reach it.")


def keys(student, *pressed):
    for key in pressed:
        student.page.keyboard.press(key)
        student.rest()


def test_a_newcomer_is_led_through_a_lesson(phone):
    phone.open()
    phone.follow("Lessons")
    phone.follow("1. Hits and misses")
    expect(phone.slot("answer")).to_be_hidden()
    phone.press("Yes: every hit is nearer the target.")
    phone.press("Lock in my answer")
    expect(phone.slot("remark")).to_contain_text("prefers the hit B")
    phone.tap("contour", (0.1, 0.3))
    expect(phone.slot("remark")).to_contain_text("prefers the miss A")
    phone.press("Show the answer")
    expect(phone.slot("answer")).to_contain_text("Not quite.")
    assert set(phone.link) == {"a1", "a2"}


def test_an_answer_outlasts_reload_back_and_reset_until_it_is_erased(student):
    page = student.page
    student.open("lessons/one-neuron")
    student.press(WRONG)
    student.press("Lock in my answer")
    student.press("Show the answer")
    for detour in (
        page.reload,
        lambda: student.press("Reset"),
        lambda: (student.follow("Lessons"), page.go_back()),
    ):
        detour()
        student.rest()
        expect(student.slot("answer")).to_contain_text("Not quite.")
        expect(student.tick(RIGHT)).to_be_disabled()
        expect(student.graph("learning").locator(".main-svg").first).to_be_visible()
    unanswered = {"answer": "", "revealed": False}
    assert json.loads(page.evaluate("localStorage.progress")) == {
        "format": 1,
        "lessons": {"one-neuron": [{"answer": "1", "revealed": True}, unanswered, unanswered]},
    }

    student.follow("Lessons")
    student.press("Reset")
    expect(page.locator(".cards a").first).to_contain_text("1 of 3 answered, 0 right")
    page.get_by_label("Your name").fill("Zoë")
    with page.expect_download() as download:
        student.control("Save a file to hand in").click()
    assert download.value.suggested_filename == "Loss-Atlas-answers-Zoë.txt"
    saved = download.value.path().read_text("utf-8-sig")
    assert "Name: Zoë\n" in saved
    assert f"Answer: {WRONG}\n    Mark: wrong" in saved

    page.get_by_text("Start again").click()
    student.press("Erase all answers in this browser")
    expect(page.locator(".cards a").first).to_contain_text("Not started")
    page.go_back()
    expect(student.tick(RIGHT)).to_be_enabled()
    expect(student.slot("answer")).to_be_hidden()


def test_a_veil_lifts_with_the_answer_and_stays_lifted(student):
    student.open("lessons/probabilities")
    student.press("All of them.")
    expect(student.plot("optima")).to_have_count(0)
    expect(student.control("Export")).to_have_count(0)
    student.press("Lock in my answer")
    student.page.reload()
    student.rest()
    before = student.picture("optima")
    student.grab("3.n")
    student.slide("3.n", 8)
    assert changed_share(before, student.picture("optima")) > 0.002
    student.release()


def test_a_second_tab_gets_no_second_try(student):
    other = Driver(student.page.context.new_page(), student.address)
    for tab in (other, student):
        tab.open("lessons/one-neuron")
    student.press(WRONG)
    student.press("Lock in my answer")
    expect(other.tick(WRONG)).to_be_checked()
    expect(other.tick(RIGHT)).to_be_disabled()


@pytest.mark.parametrize(
    "script",
    [
        "localStorage.progress = '{broken'",
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('refused') }})",
    ],
    ids=["damaged", "refused"],
)
def test_a_lesson_works_without_sound_storage(student, script):
    student.page.add_init_script(script)
    student.open("lessons/one-neuron")
    for label in (RIGHT, "Lock in my answer", "Show the answer"):
        student.press(label)
    expect(student.slot("answer")).to_contain_text("You were right.")


def test_two_steps_by_keyboard_alone(student):
    student.open("lessons/one-neuron")
    tab_to(student, student.tick(WRONG))
    keys(student, "Space", "ArrowDown", "Tab", "Enter")
    expect(student.page.locator(".locked")).to_be_focused()
    tab_to(student, student.control("Show the answer"))
    keys(student, "Enter")
    expect(student.page.locator(".outcome:focus")).to_contain_text("You were right.")
    current = student.page.locator(".steps [aria-current]")
    legible = current.evaluate("(button) => getComputedStyle(button).color")
    expect(current.locator(".right")).to_have_css("color", legible)
    keys(student, "Tab", "Enter")
    assert student.link == {"part": "2"}
    tab_to(student, student.box("_guess"))
    student.page.keyboard.type("0,98")
    keys(student, "Enter")
    tab_to(student, student.control("Show the answer"))
    keys(student, "Enter")
    expect(student.slot("answer")).to_contain_text("You were right. The answer is 0.98.")


def test_the_tasks_that_click_on_a_plot_also_work_by_keyboard(student):
    student.open("lessons/outliers")
    tab_to(student, student.box("_aty"))
    keys(student, "2", "Tab", "Enter")
    assert student.link == {"added": "-0.45:1.8:0:2"}
    student.open("lessons/noise")
    tab_to(student, student.pin("contour", "a"))
    keys(student, "ArrowRight")
    assert student.link == {"a1": "0.24"}

"""Servers that start cold, sit behind a prefix, fail and come back."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.formulas import VALUE, assert_shows, probe
from tests.nginx import nginx
from tests.serving import fetch, first_view, free_port, gunicorn

# What Chromium writes to the console about a request that fails.
FAILED_REQUEST = "Failed to load resource"


def test_40_first_requests_at_once_get_the_same_answer_from_any_worker(address):
    query = "?objective=an&sigma=0.7&seed=11&shade=on"
    with gunicorn() as cold, ThreadPoolExecutor(40) as crowd:
        answers = list(crowd.map(first_view, [cold] * 40, [query] * 40))
    # Whichever workers answered those, this one is another process.
    expected = first_view(address, query)
    assert expected["view"]["settings"]["seed"] == "11"
    assert sum(answer == expected for answer in answers) == 40


def test_no_link_or_request_leaves_a_prefix(atlas):
    with gunicorn(prefix="course/atlas/") as address:
        assert fetch(f"{address}healthz") == b"ok"
        atlas.open("?objective=nce", address)
        atlas.drag("n", 5)
        assert_shows(atlas, "nce", n=5)
        assert atlas.page.url == f"{address}?objective=nce&n=5"
        links = atlas.page.locator("a[href], link").evaluate_all("all => all.map(a => a.href)")
        assert {url[: len(address)] for url in links + atlas.requests} == {address}
        atlas.page.close()


def test_a_stopped_server_is_reported_and_the_page_recovers(atlas):
    port = free_port()
    with gunicorn(port) as address:
        atlas.open("", address)
    atlas.control("Cross-entropy").click()
    expect(atlas.page.get_by_role("alert")).to_contain_text("out of reach")

    with gunicorn(port):
        atlas.rest()
        expect(atlas.connection).to_be_hidden()
        assert_shows(atlas, "ce")
        atlas.press("nCE")
        atlas.drag("n", 6)
        assert_shows(atlas, "nce", n=6)
        atlas.page.close()
    atlas.forgive(FAILED_REQUEST)


@pytest.mark.parametrize("when", ["opening", "editing"])
def test_a_failed_request_is_reported_and_repeated(atlas, when):
    if when == "editing":
        atlas.open()
    atlas.page.route("**/_dash-update-component*", lambda route: route.fulfill(status=502))
    if when == "editing":
        atlas.control("Mean log-square error").click()
    else:
        atlas.page.goto(f"{atlas.address}?objective=mls")
    expect(atlas.page.get_by_role("alert")).to_contain_text("out of reach")

    atlas.page.unroute_all()
    atlas.rest()
    expect(atlas.connection).to_be_hidden()
    assert_shows(atlas, "mls")
    atlas.forgive(FAILED_REQUEST)


def test_an_edit_that_the_server_fails_on_is_undone(atlas):
    atlas.open()
    atlas.page.route("**/_dash-update-component*", lambda route: route.fulfill(status=500), times=1)
    atlas.press("MLS")
    expect(atlas.notices).to_contain_text("undone")
    expect(atlas.tick("Mean squared error")).to_be_checked()
    assert_shows(atlas, "mse")
    atlas.press("MLS")
    assert_shows(atlas, "mls")
    atlas.forgive(FAILED_REQUEST)


def test_a_slider_still_works_when_its_frames_fail_to_arrive(atlas):
    atlas.page.route("**/_sweep*", lambda route: route.fulfill(status=502))
    atlas.open("?objective=nce")
    atlas.step("n", "ArrowRight")
    assert_shows(atlas, "nce", n=3)
    assert probe(atlas, "A")[0] == pytest.approx(VALUE["nce"](0.2, 0.35, n=3), rel=1e-4)
    atlas.page.close()
    atlas.forgive(FAILED_REQUEST)


def test_the_page_outlives_a_replica_behind_a_proxy_that_strips_the_prefix(atlas, tmp_path):
    ports = free_port(), free_port()
    with gunicorn(ports[0], "atlas/", workers=1), nginx(tmp_path, ports, True) as address:
        with gunicorn(ports[1], "atlas/", workers=1):
            atlas.open("?objective=nce", address)
            atlas.drag("n", 5)
        atlas.drag("n", 7)
        assert_shows(atlas, "nce", n=7)
        atlas.page.close()


@contextmanager
def light_load(address):
    """Another student, who opens a new view ten times a second."""
    done, answers = threading.Event(), []

    def browse():
        for seed in range(600):
            with suppress(OSError, HTTPException):  # The request in hand dies with its worker.
                answers.append(first_view(address, f"?objective=an&seed={seed}"))
            if done.wait(0.1):
                return

    with ThreadPoolExecutor(1) as student:
        browsing = student.submit(browse)
        try:
            yield
        finally:
            done.set()
    browsing.result()
    assert answers


def survivors(processes):
    """Those still running after a generous wait. A zombie has ended, and only awaits its parent."""

    def runs(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    give_up = time.monotonic() + 20
    while (running := list(filter(runs, processes))) and time.monotonic() < give_up:
        time.sleep(0.1)
    return running


def test_killed_helpers_and_a_killed_worker_lose_nothing_and_leave_no_orphan(atlas):
    port, earlier = free_port(), psutil.Process().children()
    with gunicorn(port, workers=1) as address, light_load(address):
        (master,) = set(psutil.Process().children()) - set(earlier)
        atlas.open("?objective=nce&shade=on", address)
        atlas.drag("n", 5)
        (worker,) = master.children()
        killed = worker.children()
        for helper in killed:
            helper.kill()
        # A drag waits for its frames, which only a new helper process can draw.
        atlas.press("CE")
        atlas.press("nCE")
        atlas.click("contour", (0.5, -0.5))
        atlas.drag("n", 6)
        assert_shows(atlas, "nce", n=6)
        link = atlas.link

        helpers = worker.children()
        assert set(helpers) - set(killed)
        worker.kill()
        atlas.drag("n", 7)
        assert_shows(atlas, "nce", n=7)
        assert atlas.link == link | {"n": "7"}
        assert survivors(helpers) == []
        atlas.follow("Train")
        atlas.page.close()
        family = master.children(recursive=True)
    assert survivors(family) == []
    atlas.forgive(FAILED_REQUEST)


def test_a_second_visit_takes_its_sweeps_from_the_browsers_cache(atlas):
    def visit():
        """The bytes that the first sweep moved, and whether the server had time to finish it."""
        with atlas.page.expect_response(lambda r: "_sweep" in r.url and r.status == 200) as answer:
            atlas.open("?objective=an&seed=314")
        sweep = answer.value
        entry = atlas.page.wait_for_function(
            "url => performance.getEntriesByName(url).find((e) => e.responseStatus === 200)",
            arg=sweep.url,
        )
        return entry.evaluate("e => e.transferSize"), "immutable" in sweep.headers["cache-control"]

    moved = next(moved for moved, whole in (visit() for _ in range(8)) if whole)
    assert moved > 10_000
    assert visit() == (0, True)

"""Locust's users. Only Locust's own process may import this, since gevent patches Python."""

import gzip
import json
import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote, urlencode

import gevent  # type: ignore[import-untyped]
import orjson
from gevent.lock import Semaphore  # type: ignore[import-untyped]
from gevent.pool import Group  # type: ignore[import-untyped]
from locust import FastHttpUser, events, task

from benchmarks.tab import CALLBACK, OBJECTIVES, Edit, Tab, explore_edit, own_edit, train_edit
from layouts.components.assets import ASSETS
from objectives import get

# What the page's HTML names, and what the page asks for besides.
NAMED = re.compile(r'(?:src="|href="(?=/_static)|url\("?(?=/)|plotly&#34;:&#34;)([^")&]+)')
LATER = ["/_dash-layout", "/_dash-dependencies"]
HEADERS = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
BETA = get("cfm").parameters["beta"]
# The replay takes its pauses from the script itself, so that the two cannot drift apart.
_SCRIPT = (ASSETS / "scripts/sweeps.js").read_text("utf-8")
PAUSES_MS, PATIENCE = map(json.loads, re.findall("const (?:PAUSES_MS|PATIENCE) = (.+);", _SCRIPT))

seats = count()
records: list[tuple[str, float, float, str]] = []  # As `crowd.Record`.


@events.init.add_listener  # type: ignore[untyped-decorator]
def quieten(**_: Any) -> None:
    """Locust's own table knows single requests only, and not the waits that they make up."""
    logging.getLogger("locust.stats_logger").disabled = True


@events.user_error.add_listener  # type: ignore[untyped-decorator]
def count_fault(**_: Any) -> None:
    records.append(("request", time.time(), 0, "a fault in the replay"))


@events.quitting.add_listener  # type: ignore[untyped-decorator]
def save(**_: Any) -> None:
    Path(os.environ["BENCH_RECORDS"]).write_text(json.dumps(records))


@contextmanager
def timed(name: str) -> Iterator[None]:
    """What is cut short is recorded too, or the slowest answers would go uncounted."""
    start, outcome = time.time(), "cut short"
    try:
        yield
        outcome = "done"
    finally:
        records.append((name, start, 1000 * (time.time() - start), outcome))


class Visitor(FastHttpUser):
    abstract = True
    concurrency = 6  # A browser's connections to one host.
    network_timeout = connection_timeout = 45  # As long as the page waits.

    def on_start(self) -> None:
        self.seat = next(seats)
        self.random = Random(self.seat)
        self.background, self.refusals = Group(), 0
        self.two_at_a_time = {urgent: Semaphore(2) for urgent in (True, False)}
        self.wanted: dict[tuple[bytes, bool], dict[str, Any]] = {}
        self.digests: dict[str, list[str]] = {}

    def ask(
        self, url: str, body: bytes | None = None, *, read: bool = True, urgent: bool = False
    ) -> tuple[int, bytes]:
        """The status, or 0 for no answer. Scripts are not unpacked, to spare the shared cores."""
        start, content = time.time(), b""
        response: Any = self.client.request(
            "POST" if body else "GET",
            url,
            data=body,  # type: ignore[arg-type]
            headers=HEADERS | {"Urgent": str(urgent).lower()},
            stream=True,
            name="any",
        )
        status = response.status_code
        try:
            if status in (200, 202):
                content = bytes(response.stream.read())
            elif status:
                response.release()
        except Exception:  # A broken connection has many names.
            status = 0
        records.append(("request", start, 1000 * (time.time() - start), str(status)))
        return status, gzip.decompress(content) if read and content[:2] == b"\x1f\x8b" else content

    def insist(self, url: str, body: bytes | None = None, *, read: bool = True) -> bytes:
        """Ask until there is an answer, with the pauses of `network.js`."""
        pause = 0.5
        while (answer := self.ask(url, body, read=read))[0] != 200:
            assert answer[0] in (0, 503), f"{url} was refused with {answer[0]}"
            gevent.sleep(pause * (1 + self.random.random()))
            pause = min(1.5 * pause, 4)
        return answer[1]

    def send(self, tab: Tab, name: str, edit: Edit | None = None) -> list[str]:
        """Make an edit or open the view, and return the notices."""
        with timed(name):
            reply = self.insist(CALLBACK, tab.message(edit))
        return tab.receive(reply)

    def explore_tab(self) -> Tab:
        return Tab("", objective=self.random.choice(OBJECTIVES))

    def fetch_ahead(self, tab: Tab, name: str, near: str = "") -> None:
        """Start on the pieces that the view lacks, and drop those that it has no use for now."""
        requests = {(orjson.dumps(r), r["slider"] == near): r for r in tab.sweeps(near)}
        before, self.wanted = self.wanted, requests
        for piece, request in requests.items():
            if piece not in before:
                self.background.spawn(self.sweep, name, piece, request)

    def sweep(self, name: str, piece: tuple[bytes, bool], request: dict[str, Any]) -> None:
        """As in `sweeps.js`. The server may answer with only the first of the stops."""
        stops, urgent = request["stops"], piece[1]
        kind = "untouched" if not urgent else "first pass" if stops[0] == 0 else "other stops"
        with timed(f"{name}, {kind}"), self.two_at_a_time[urgent]:
            while stops:
                pause = PAUSES_MS[self.refusals] * (1 if urgent else PATIENCE)
                gevent.sleep(pause / 1000 * (1 + self.random.random()))
                if piece not in self.wanted:
                    raise gevent.GreenletExit
                place = f"{request['slider']} {stops}"
                body = orjson.dumps(
                    request | {"stops": stops, "known": self.digests.get(place, [])}
                )
                status, content = self.ask(f"/_sweep?v=0&of={quote(body)}", urgent=urgent)
                if status not in (0, 200, 202, 503):
                    raise gevent.GreenletExit
                if status != 200:
                    self.refusals = min(self.refusals + 1, len(PAUSES_MS) - 1)
                else:
                    self.refusals //= 2
                    answer = orjson.loads(content)
                    self.digests[place] = [track["digest"] for track in answer["tracks"]]
                    stops = stops[len(answer["stops"]) :]

    def explore(self, name: str, pause: float) -> None:
        """About as many edits as a student makes, one at a time and with no sweeps."""
        tab = self.explore_tab()
        self.send(tab, "Explore: opening view")
        for _ in range(10):
            gevent.sleep(pause)
            self.send(tab, name, explore_edit(tab, self.random))

    def finish(self) -> None:
        """End the run before its time is up."""
        gevent.spawn(self.environment.runner.quit)
        gevent.sleep(60)


class Student(Visitor):
    """Opens the page with an empty cache, and then acts 3 to 8 s after each answer."""

    @task
    def attend(self) -> None:
        trains = self.seat % 10 == 5
        tab = Tab("train") if trains else self.explore_tab()
        page, choose = ("Train", train_edit) if trains else ("Explore", explore_edit)
        try:
            with timed(f"{page}: link to Plotly's picture"):
                html = self.insist(f"/{tab.page}?{urlencode(tab.settings)}").decode()
                self.download(NAMED.findall(html))
                self.download(LATER)
                self.send(tab, f"{page}: opening view")
            near = ""
            while True:
                self.fetch_ahead(tab, f"{page}: sweep", near)
                gevent.sleep(self.random.uniform(3, 8))
                key, value = choose(tab, self.random)
                near = key if key in tab.sliders else ""
                if near:
                    self.fetch_ahead(tab, f"{page}: sweep", near)
                self.send(tab, f"{page}: edit", (key, value))
        finally:
            self.background.kill()

    def download(self, urls: list[str]) -> None:
        gevent.joinall(
            [
                self.background.spawn(lambda u: len(self.insist(u, read=False)), url)
                for url in dict.fromkeys(urls)
            ]
        )


class Alone(Visitor):
    @task
    def attend(self) -> None:
        self.explore("Explore: edit", 0.02)


class Follower(Visitor):
    """One student of a `Lecture`."""

    def __init__(self, leader: Visitor, tab: Tab) -> None:
        """Their page holds what the leader's does, since both have opened the same link."""
        self.host = leader.host
        super().__init__(leader.environment)
        self.on_start()
        self.tab, self.wanted, self.digests = deepcopy((tab, leader.wanted, leader.digests))

    def try_a_value(self, within: float) -> None:
        gevent.sleep(self.random.uniform(0, within))
        key, value = own_edit(self.tab, self.random)
        try:
            notices = self.send(self.tab, "edit", (key, value))
            assert not notices, f"{key}={value} was not taken: {notices}"
            self.fetch_ahead(self.tab, "sweep", near=key)
            self.background.join()
        finally:
            self.background.kill()


class Lecture(Visitor):
    """Leads a class of followers, and edits Explore before and while they act."""

    @task
    def attend(self) -> None:
        page, size, within, longest = os.environ["BENCH_LECTURE"].split()
        # Requests that come side by side reach different workers, so that each knows the view.
        tab, *_ = tabs = [Tab(page) for _ in range(self.concurrency)]
        self.background.map(lambda each: self.send(each, "opening view"), tabs)
        self.fetch_ahead(tab, "opening sweep")
        self.background.join()
        followers = [Follower(self, tab) for _ in range(int(size))]
        for name in ["Explore, warming up"] * 5 + ["Explore, idle"] * 10:
            self.explore(name, 0.02)
        acting = Group()
        for follower in followers:
            acting.spawn(follower.try_a_value, float(within)).link_exception(
                lambda _: count_fault()
            )
        gevent.spawn_later(float(longest), acting.kill)
        while acting:
            self.explore("Explore meanwhile", 0.05)
        self.finish()


class Wanderer(Visitor):
    """Goes from page to page without a pause, until the server has had enough requests."""

    @task
    def wander(self) -> None:
        [page] = self.random.choices(["", "compare", "train", "fit"], [85, 5, 5, 5])
        tab = Tab(page) if page else self.explore_tab()
        self.send(tab, "opening view")
        for _ in range(3 if page else 30):
            self.send(tab, "edit", (own_edit if page else explore_edit)(tab, self.random))
        self.insist(f"/{page}?{urlencode(tab.settings)}", read=False)
        self.fetch_ahead(tab, "sweep")
        self.background.join()
        if sum(name == "request" for name, *_ in records) >= int(os.environ["BENCH_REQUESTS"]):
            self.finish()


class AtlasSlider(Visitor):
    """Sets CFM's β without a pause: to the slider's stops, or to values that never repeat."""

    def on_start(self) -> None:
        super().on_start()
        self.tab = Tab("", objective="cfm")
        self.beta = BETA.default

    @task
    def slide(self) -> None:
        beta = self.random.uniform(BETA.low, BETA.high)
        if os.environ["BENCH_VALUES"] == "stops" and BETA.step:
            beta = BETA.low + BETA.step * round((beta - BETA.low) / BETA.step)
        # An edit that changes nothing would draw nothing.
        if beta != self.beta:
            self.beta = beta
            self.set_beta()

    def set_beta(self) -> None:
        if not self.tab.calls:
            self.send(self.tab, "opening view")
        # As for the peer, the reply is not unpacked; so the next request's state is set by hand.
        beta = f"{self.beta:.5f}"
        with timed("edit"):
            self.insist(CALLBACK, self.tab.message(("beta", beta)), read=False)
        self.tab.settings["beta"] = beta


class TextbookSlider(AtlasSlider):
    def set_beta(self) -> None:
        body = {
            "output": "..cost.figure...field.figure..",
            "outputs": [{"id": name, "property": "figure"} for name in ("cost", "field")],
            "inputs": [
                {"id": "objective", "property": "data", "value": "cfm"},
                [{"id": {"slider": "beta"}, "property": "value", "value": self.beta}],
            ],
            "changedPropIds": ['{"slider":"beta"}.value'],
        }
        with timed("edit"):
            self.insist(CALLBACK, json.dumps(body).encode(), read=False)

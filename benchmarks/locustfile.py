"""Locust's users. Only Locust's own process may import this, since gevent patches Python."""

import gzip
import json
import logging
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import quote

import gevent  # type: ignore[import-untyped]
from gevent.lock import Semaphore  # type: ignore[import-untyped]
from gevent.pool import Group  # type: ignore[import-untyped]
from locust import FastHttpUser, events, task

from benchmarks.tab import CALLBACK, OBJECTIVES, Tab, explore_edit, train_edit
from objectives import get

# What the page asks for that its HTML does not name.
LATER = ["/_dash-layout", "/_dash-dependencies"]
HEADERS = {"Accept-Encoding": "gzip", "Content-Type": "application/json"}
BETA = get("cfm").parameters["beta"]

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
    network_timeout = connection_timeout = 30  # As long as the page waits.

    def on_start(self) -> None:
        self.seat = next(seats)
        self.random = Random(self.seat)

    def ask(self, url: str, body: bytes | None = None, *, read: bool = True) -> tuple[int, bytes]:
        """The status, or 0 for no answer. Scripts are not unpacked, to spare the shared cores."""
        start, content = time.time(), b""
        response: Any = self.client.request(
            "POST" if body else "GET",
            url,
            data=body,  # type: ignore[arg-type]
            headers=dict(HEADERS),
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
        """Ask until there is an answer, with the pauses of `session.patience`."""
        patience = 1.0
        while True:
            again = time.time() + patience * (1 + self.random.random())
            status, content = self.ask(url, body, read=read)
            if status == 200:
                return content
            gevent.sleep(max(0, again - time.time()))
            patience = min(1.4 * patience, 6)

    def send(self, tab: Tab, name: str, edit: tuple[str, str] | None = None) -> None:
        with timed(name):
            reply = self.insist(CALLBACK, tab.message(edit))
        tab.receive(reply)

    def explore_tab(self) -> Tab:
        return Tab("", f"?objective={self.random.choice(OBJECTIVES)}")


class Student(Visitor):
    """Opens the page with an empty cache, and then acts 3 to 8 s after each answer."""

    @task
    def attend(self) -> None:
        trains = self.seat % 10 == 5
        self.tab = tab = Tab("train") if trains else self.explore_tab()
        page, choose = ("Train", train_edit) if trains else ("Explore", explore_edit)
        self.wanted: dict[str, dict[str, str]] = {}
        self.stamps: dict[str, list[str]] = {}
        self.background, self.two_at_a_time = Group(), Semaphore(2)
        try:
            with timed(f"{page}: link to live"):
                html = self.insist(f"/{tab.path}{tab.query}").decode()
                self.download(
                    re.findall(r'(?:script src="|href="(?=/assets)|url\("?(?=/))([^")]+)', html)
                )
                self.download(LATER)
                self.send(tab, f"{page}: opening view")
                self.fetch_ahead(page)
            while True:
                gevent.sleep(self.random.uniform(3, 8))
                key, value = choose(tab.view, self.random)
                if key in tab.view["sliders"] and key in tab.view["swept"]:
                    self.fetch_ahead(page, **{key: value})
                self.send(tab, f"{page}: edit", (key, value))
                self.fetch_ahead(page)
        finally:
            self.background.kill()

    def download(self, urls: list[str]) -> None:
        gevent.joinall(
            [
                self.background.spawn(lambda u: len(self.insist(u, read=False)), url)
                for url in dict.fromkeys(urls)
            ]
        )

    def fetch_ahead(self, page: str, **preview: str) -> None:
        """As in `assets/sweeps.js`."""
        view = self.tab.view
        for slider in (key for key in view["swept"] if key in view["sliders"]):
            values = {k: v for k, v in (view["values"] | preview).items() if k != slider}
            if self.wanted.get(slider) != values:
                self.wanted[slider] = values
                self.background.spawn(self.sweep, page, slider, values)

    def sweep(self, page: str, slider: str, values: dict[str, str]) -> None:
        request = {"page": self.tab.path, "slider": slider, "values": values, "table": None}
        body = json.dumps(request | {"known": self.stamps.get(slider, [])}, separators=(",", ":"))
        with timed(f"{page}: sweep"), self.two_at_a_time:
            pause = 0.02
            while self.wanted.get(slider) is values:
                status, content = self.ask(f"/_sweep?v=0&of={quote(body)}")
                if status == 200:
                    stamps = re.findall(rb'"stamp":"(\w+)"', content)
                    self.stamps[slider] = list(dict.fromkeys(map(bytes.decode, stamps)))
                    return
                if status != 202:
                    self.wanted.pop(slider, None)  # It is asked for again with the next view.
                    break
                gevent.sleep(pause * (1 + self.random.random()))
                pause = min(2 * pause, 4)
            raise gevent.GreenletExit


class Alone(Visitor):
    """The students' edits on Explore, one at a time and with no sweeps."""

    @task
    def attend(self) -> None:
        tab = self.explore_tab()
        self.send(tab, "Explore: opening view")
        for _ in range(10):  # About as many as a student makes.
            gevent.sleep(0.02)
            self.send(tab, "Explore: edit", explore_edit(tab.view, self.random))


class AtlasSlider(Visitor):
    """Sets CFM's β without a pause: to the slider's stops, or to values that never repeat."""

    def on_start(self) -> None:
        super().on_start()
        self.tab = Tab("", "?objective=cfm")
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
        if not self.tab.view:
            self.send(self.tab, "opening view")
        # As for the peer, the reply is not unpacked; so the next request's state is set by hand.
        beta = f"{self.beta:.5f}"
        with timed("edit"):
            self.insist(CALLBACK, self.tab.message(("beta", beta)), read=False)
        self.tab.shown["remembered"]["beta"] = beta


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

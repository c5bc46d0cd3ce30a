"""Runs Locust against a new server on this machine, and watches that server's memory."""

import json
import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
import psutil

from benchmarks.apps import ROOT, App, free_port, started
from benchmarks.relay import HOST


class Record(NamedTuple):
    name: str
    start: float
    ms: float
    outcome: str  # A request's status; for anything longer, "done" or "cut short".


@dataclass(frozen=True)
class Run:
    records: list[Record]
    memory: list[dict[int, float]]  # About once a second, each worker's megabytes.
    generator_cores: float

    def named(self, name: str) -> list[Record]:
        return [record for record in self.records if record.name == name]

    def percentile(self, name: str, rank: float) -> float:
        return float(np.percentile([record.ms for record in self.named(name)] or [np.nan], rank))

    def waits(self, name: str) -> list[str]:
        """How many there were and how many were cut short; their median, p95 and longest."""
        outcomes = [record.outcome for record in self.named(name)]
        counts = len(outcomes), len(outcomes) - outcomes.count("done")
        return [f"{n:,.0f}" for n in (*counts, *(self.percentile(name, r) for r in (50, 95, 100)))]

    @property
    def errors(self) -> Counter[str]:
        statuses = (record.outcome for record in self.named("request"))
        return Counter("no answer" if s == "0" else s for s in statuses if s not in ("200", "202"))


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process

    def megabytes(self) -> dict[int, float]:
        """PSS, which splits shared pages between their users, for each worker with its helpers."""
        sizes = {}
        for worker in self.process.children():
            with suppress(psutil.NoSuchProcess):
                family = [worker, *worker.children(recursive=True)]
                sizes[worker.pid] = sum(p.memory_full_info().pss for p in family) / 1e6
        return sizes

    def face(self, user: str, count: int, arrival: float, seconds: float, **settings: str) -> Run:
        """`count` users arrive over `arrival` seconds, and all stop at `seconds` at the latest."""
        command = [sys.executable, "-m", "locust", "-f", "benchmarks/locustfile.py", user]
        command += ["--headless", "--only-summary", "--loglevel", "ERROR"]
        command += ["--host", f"http://{HOST}:{self.port}", "--users", str(count)]
        command += ["--spawn-rate", str(count / arrival), "--run-time", str(round(seconds))]
        with TemporaryDirectory() as folder:
            file, memory, start = Path(folder, "records.json"), [], time.monotonic()
            environment = os.environ | settings | {"BENCH_RECORDS": str(file)}
            with psutil.Popen(
                command, cwd=ROOT, env=environment, stdout=subprocess.DEVNULL
            ) as locust:
                try:
                    while locust.poll() is None:
                        if time.monotonic() > start + seconds + 60:
                            raise TimeoutError("Locust did not stop")
                        cores = sum(locust.cpu_times()[:2]) / (time.monotonic() - start)
                        memory.append(self.megabytes())
                        with suppress(psutil.TimeoutExpired):
                            locust.wait(1)
                finally:
                    with suppress(psutil.NoSuchProcess):
                        locust.kill()
            records = [Record(*row) for row in json.loads(file.read_text())]
            assert records, f"{user} made no request"
            return Run(records, memory, cores)


@contextmanager
def new_server(app: App, **settings: str) -> Iterator[Server]:
    port = free_port()
    with started(app, port, None, **settings) as pid:
        yield Server(port, psutil.Process(pid))

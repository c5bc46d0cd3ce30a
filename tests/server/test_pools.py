"""The order in which a pool takes its tasks, and which of them share one stack."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import Pipe
from threading import Thread

import psutil
import pytest

from layouts.engine.call import call
from layouts.pages import site
from layouts.pages.parts.descent import Run
from layouts.server.pools import BusyError, Helper, Pool, Task, answers
from objectives.errors import InputError
from tests.views import text


def task(query, seconds=None, answer=text):
    return Task(call(site.opened, "", f"descent=on&{query}"), answer, ("outcome",), seconds)


def batches_taken(waiting):
    """Queue the (task, patience) pairs, then stand in for the process and note what it is sent."""
    pool, sent = Pool(), []
    pool.pipe, process = Pipe()
    with ThreadPoolExecutor(len(waiting)) as threads:
        asked = [threads.submit(pool.run, t, most_ahead=9, patience=p) for t, p in waiting]
        while not all(each.running() for each in asked) or len(pool._entries) < len(
            {t for t, _ in waiting}
        ):
            time.sleep(0.01)
        time.sleep(0.2)
        Thread(target=pool.dispatch, args=[pytest.fail], daemon=True).start()
        while not all(each.done() for each in asked):
            if process.poll(0.01):
                sent.append(batch := process.recv())
                for _ in batch:
                    process.send("done")
    return sent


def test_an_urgent_task_goes_first_and_a_repeated_one_is_done_once():
    idle, urgent = task("rate=1"), task("rate=2")
    assert batches_taken([(idle, 60), (urgent, 0), (urgent, 0)]) == [[urgent], [idle]]


def test_waiting_views_go_together_but_not_with_a_long_one():
    one, two, long = task("rate=1", 0.1), task("rate=2", 0.1), task("rate=3", 9)
    assert batches_taken([(long, 60), (one, 0), (two, 30)]) == [[one, two], [long]]


def test_a_batch_runs_one_stack_and_gives_each_task_its_own_answer(monkeypatch):
    stacks, run_together = [], Run.run_together
    monkeypatch.setattr(
        Run, "run_together", lambda jobs: stacks.append(len(jobs)) or run_together(jobs)
    )

    def refuse(*_):
        raise InputError("No.")

    tasks = [
        task("rate=0.1001", 0.1),
        task("rate=0.2002", 0.1, refuse),
        task("rate=50.1", 0.1, lambda *_: 1 / 0),
    ]
    first, refused, bug = answers(tasks)
    assert stacks == [3]
    assert first == "Hit after 274 steps"
    assert isinstance(refused, InputError)
    assert "ZeroDivisionError" in str(bug)


def test_a_full_queue_refuses():
    pool = Pool()
    pool.pipe = object()
    with pytest.raises(BusyError):
        pool.run(task(""), most_ahead=-1)


def test_a_task_that_waits_too_long_is_refused_and_keeps_its_place():
    pool = Pool()
    pool.pipe = object()
    for _ in range(2):
        with pytest.raises(BusyError):
            pool.run(task(""), most_ahead=9, timeout=0.01)
    assert pool.waiting == 1


def process_id_once_there_is(_, file):
    while not file.exists():
        time.sleep(0.01)
    return os.getpid()


def test_two_pools_of_one_helper_do_not_wait_for_each_other_and_share_its_restart(tmp_path):
    def ask(pool, file):
        task = Task(call(site.opened, ""), process_id_once_there_is, (file,))
        return pool.run(task, most_ahead=9)

    quick, slow = pools = Pool(), Pool()
    helper = Helper(0, *pools)
    helper.start("spawn")
    for pool in pools:
        Thread(target=pool.dispatch, args=[helper.restart], daemon=True).start()
    with ThreadPoolExecutor(1) as threads:
        stuck = threads.submit(ask, slow, tmp_path / "never")
        while not slow.waiting:
            time.sleep(0.01)
        first = ask(quick, tmp_path)
        assert not stuck.done()
        psutil.Process(first).kill()
        with pytest.raises(BusyError):
            stuck.result()
    second = ask(quick, tmp_path)
    assert first != second == ask(slow, tmp_path)
    psutil.Process(second).kill()

"""The search process. The searches here are this module's own functions, which it imports."""

import os
import select
import signal
from contextlib import closing

import pytest

from magmaboard.app.searcher import MOST_TRIES, Inline, Worker
from magmaboard.table.search import Search
from tests.magmaboard.store.processes import PATIENCE, is_running

pytestmark = pytest.mark.real_clock


def counting(keep_going, last):
    yield from range(1, last + 1)


def endless(keep_going, name):
    yield os.getpid()
    while keep_going():
        os.sched_yield()
    yield f"stale {name}"


def failing(keep_going):
    yield 1 // 0


def dying(keep_going, tries):
    with tries.open("a") as file:
        file.write("x")
    yield os._exit(1)


@pytest.fixture
def worker():
    with closing(Worker()) as started:
        yield started


def news(worker):
    while not (found := worker.poll()):
        assert select.select([worker.fileno()], [], [], PATIENCE)[0]
    return found


def outcome(worker, search):
    worker.want(search)
    found = [news(worker)]
    while not found[-1].last:
        found.append(news(worker))
    assert {one.search for one in found} == {search}
    return [answer for one in found for answer in one.answers]


def test_answers_come_in_order_and_wanting_the_same_again_starts_nothing(worker):
    assert outcome(worker, Search(counting, (3,))) == [1, 2, 3]

    worker.want(Search(counting, (3,)))

    assert (worker.fileno(), worker.poll(), worker.problem) == (None, None, None)


def test_a_new_question_cancels_the_old_whose_answers_are_dropped(worker):
    worker.want(Search(endless, ("first",)))
    [pid] = news(worker).answers
    worker.want(Search(endless, ("second",)))
    worker.want(None)

    assert outcome(worker, Search(counting, (2,))) == [1, 2]
    assert is_running(pid)


def test_answers_that_wait_in_the_pipe_are_dropped_with_their_question(worker):
    worker.want(Search(counting, (5,)))
    assert select.select([worker.fileno()], [], [], PATIENCE)[0]

    assert outcome(worker, Search(counting, (1,))) == [1]


def test_a_search_whose_process_is_killed_is_begun_again(worker):
    worker.want(Search(endless, ("only",)))
    [first] = news(worker).answers
    os.kill(first, signal.SIGKILL)

    [second] = news(worker).answers
    assert (second != first, worker.problem) == (True, None)

    worker.close()
    assert not is_running(second)


def test_a_process_that_keeps_dying_is_reported_and_the_next_question_is_answered(worker, tmp_path):
    worker.want(Search(dying, (tmp_path / "tries",)))

    assert news(worker).last is False
    assert "keeps stopping" in worker.problem
    assert (tmp_path / "tries").read_text() == "x" * MOST_TRIES
    assert outcome(worker, Search(counting, (1,))) == [1]
    assert worker.problem is None


def test_a_failing_search_is_reported_and_the_next_is_answered(worker):
    worker.want(Search(failing, ()))

    assert news(worker).last is False
    assert "ZeroDivisionError" in worker.problem
    assert outcome(worker, Search(counting, (1,))) == [1]
    assert worker.problem is None


def test_a_question_that_cannot_be_sent_is_reported(worker):
    worker.want(Search(counting, (lambda: 3,)))

    assert "A search failed" in worker.problem
    assert outcome(worker, Search(counting, (1,))) == [1]


def test_simulation_runs_only_what_someone_waits_for():
    inline = Inline()
    inline.want(Search(counting, (2,), awaited=False))
    assert inline.poll() is None

    inline.want(Search(counting, (2,)))
    assert inline.poll()[1:] == ([1, 2], True)

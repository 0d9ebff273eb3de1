"""Undo and Redo among stacks, which no switch can count."""

from collections import Counter
from itertools import combinations_with_replacement, count, product
from random import Random

import pytest

from magmaboard.games.under_pressure.piles import restacking
from tests.magmaboard.games.under_pressure.tables import crater
from tests.messy.core import Hands
from tests.messy.under_pressure import CRAMPED, obey, truth


def follow(table, steps=None):
    made = count()
    obey(Hands(table, Random(0)), until=lambda: next(made) == steps)
    table.pace_ms = None


def test_every_step_between_any_two_sets_of_piles_is_seen_by_a_switch():
    every = [Counter(places) for places in combinations_with_replacement(("a1", "a2", "b1", "c3", "d5"), 4)]
    for piles, wanted in product(every, repeat=2):
        now = Counter(piles)
        for step in restacking(piles, wanted, "d5", ()):
            (source,), (goal,) = step.take or [step.unseen], step.put or [step.unseen]
            assert step.places
            assert "d5" not in step.places
            assert 0 < step.count <= now[source]
            assert bool(step.take) == (source != "d5" and now[source] == step.count)
            assert bool(step.put) == (goal != "d5" and not now[goal])
            now.update({source: -step.count, goal: step.count})
        assert +now == wanted


@pytest.mark.parametrize("seed", range(30))
def test_any_run_of_undo_and_redo_that_is_done_as_led_ends_right_and_quietly(make_table, seed):
    rng, table = Random(seed), make_table("hex-hall", {"game": "under-pressure", "map": CRAMPED})
    while len(table.played) < 5 and not table.state.over:
        table.make(rng.choice([move for move in table.state.legal_moves(rng.randint(1, 6)) if not move.block]))
    for _ in range(4):
        for _ in range(rng.randint(1, 3)):
            table.ask("redo" if table.play.redone() and rng.random() < 0.5 else "undo")
            follow(table, rng.choice((0, 0, 1)))
        follow(table)

        assert (table.alarms, table.showing("check")) == (0, [])
        assert truth(table) == table.play.arrangement()


def test_redo_straight_after_undo_moves_nothing(make_table):
    table = make_table("hex-hall", crater("a4 a3 g4 g4", "6 cw")).press("undo")
    table.ask("redo")

    assert (table.status, table.played) == ("ready", ["6 cw"])


def test_a_restart_in_the_middle_of_undoing_a_stack_ends_in_a_check(make_table):
    table = make_table("hex-hall")
    for move in ("1 cw", "5 ccw", "5 cw", "4 cw"):
        table.make(move)
    table.press("undo").restart().press("ok").move("c2", "d1").move("e2", "g1").wait(seconds=2)

    assert table.showing("check") == ["d1", "f1", "g1"]
    assert "2 counters on g1" in table.words

"""Help, stale taps, power cuts and traces."""

import pytest

from magmaboard.errors import Refused
from magmaboard.simulation.replay import replay
from tests.magmaboard.games.under_pressure.tables import BOARDS, crater, hard
from tests.magmaboard.reopening import reopened


def power_cut(table, meanwhile=lambda: None):
    """Open the game again from what was saved, on the same pieces."""
    table.table.activity = reopened(table)
    table.table.offline = "The power is off."
    meanwhile()
    table.companion.rig = type(table.companion.rig)(table.bench)
    return table.settle().wait(seconds=3)


@pytest.mark.parametrize("board", BOARDS)
def test_half_a_turn_survives_a_power_cut(make_table, board):
    table = make_table(board, crater()).do("roll 1", "spin ne", "block ne c1 ne").move("a1", "b1")
    assert (power_cut(table).status, table.showing("take")) == ("moving", ["e1"])
    assert table.move("e1", "f1").played == ["1 cw block ne c1 ne"]


def test_counters_cleared_away_while_the_power_was_off_make_no_move(make_table):
    table = make_table("hex-hall", crater("d4 d4 d4 d4")).do("roll 6")
    power_cut(table, lambda: table.pieces.lift("d4"))
    assert (table.played, table.status, table.showing("put")) == ([], "wrong", ["d4"])
    assert table.place("d4").do("lift d4", "place main").status == "over"


def test_dealing_goes_on_after_a_power_cut(make_table):
    table = make_table("hex-hall", hard(), laid=False).press("ok").press("ok")
    assert power_cut(table).showing("put") == ["a3"]


def test_a_trace_replays_the_companions_dice_and_the_knob(make_table):
    table = make_table("hex-hall", crater("d2 d2 d2 d2"), seed=8)
    for _ in range(3):
        table.do("press roll", "turn 2", "press ok")
    assert len(table.played) > 1

    replayed, recorded = replay(table.companion.recorder.trace(), "trace")
    assert list(replayed.activity.moves) == recorded == table.played


def test_two_phones_roll_one_die(run):
    running = run("hex-hall")
    running.act("new", game="under-pressure", options={})
    running.act("set-out")
    stamp = running.view_stamp
    running.act("roll", die=2)
    with pytest.raises(Refused, match="moved on"):
        running.act("roll", die=5, at=stamp)
    assert running.view()["game"]["entries"]["die"] == 2


def test_a_hint_lights_the_direction_and_the_block(make_table):
    small = {"tiles": "d2 d3 d4", "main": "d5", "starts": "d4 d4 d3 d3"}
    table = make_table("hex-pico", {"game": "under-pressure", "map": small}).do("roll 6", "press hint")
    assert table.showing("hint") == ["d4.n", "mat.n", "spinner.n"]
    assert "put the n block on d4's n side. Estimated chance of a full eruption" in table.words
    assert "Move d3 to d4" in table.do("block n d4 n").words
    assert table.move("d3", "d4").showing("hint") == []


def test_the_coach_advises_unasked_and_lower_levels_never(make_table):
    small = {"tiles": "d3 d4", "main": "d5", "starts": "d4 d4 d4 d4"}
    table = make_table("hex-hall", {"game": "under-pressure", "map": small}).do("roll 6")
    table.ask("help", seat=1, level="legal")
    assert table.press("hint").showing("hint", "take") == ["d4"]
    table.ask("help", seat=1, level="none")
    assert table.showing("take", "goes", "may", "choice", "hint") == []
    table.ask("help", seat=1, level="coach")
    assert "That is as advised. That is a full eruption." in table.words

"""Failing sensors and the flight recorder, in a game of Alchemy."""

import pytest

from magmaboard.simulation.replay import replay
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.table.signals import bounces, timed

NEARLY = ["a1", "h8", "b1", "h6"]


@pytest.fixture
def table(make_table):
    return make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", NEARLY))


@pytest.mark.parametrize("square", ["e4", "c1", "h6"])
def test_a_flickering_square_is_named_and_plays_nothing(table, square):
    for _ in range(20):
        table.bench.glitch(square, 25, table.now)
        table.wait(ms=50)

    assert (table.wait(1).played, table.status) == (NEARLY, "ready")
    assert square in table.warnings[0]
    assert table.do("place f2 new").played == [*NEARLY, "f2"]


def test_ok_enters_a_piece_on_a_flickering_square_as_the_warning_says(table):
    timed(table, *bounces("e4", "on", 15, 30))
    assert "press OK" in table.warnings[0]
    assert "If you put it on e4, whose sensor is failing, press OK." in table.words

    assert table.do("place e4 new", "press ok", "place f2 new").played == [*NEARLY, "e4", "f2"]


def test_a_row_is_taken_over_a_sensor_that_is_stuck_on(table):
    table.do("stick b1 on", "place c1 new", "lift a1", "lift b1", "lift c1")
    assert table.showing("take") == ["b1"]

    table.do("hold ok").wait(2.5).do("release ok", "press ok")
    assert table.played[-1] == "c1 take a1-c1"
    assert "b1" in table.warnings[0]


def test_a_piece_on_a_dead_square_is_entered_on_the_page(table):
    table.do("stick e4 off", "place e4 new").ask("sensor", site="e4", occupied=True)
    assert table.do("place f2 new").played == [*NEARLY, "e4", "f2"]


def test_a_trace_replays_to_the_same_game(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2")).do(*(f"place {square} new" for square in NEARLY))
    table.do("place d2 new").move("d2", "c1").do("lift b1", "lift a1", "lift c1").ask("end-turn")
    table.do("place g7 new", "press hint")

    replayed, recorded = replay(table.companion.recorder.trace(), "trace")
    assert list(replayed.activity.moves) == recorded == [*NEARLY, "c1 take a1-c1", "g7"]


def test_two_pyramids_set_straight_together_are_not_doubted_at_the_next_mistake(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", NEARLY), options={"seat1": "easy"})
    table.do("lift a1", "lift h8", "place h8", "place a1")
    astray = next(square for square in ("e4", "e5") if square not in table.showing("put"))

    assert table.do(f"place {astray} new").wait(2).showing("take") == [astray]

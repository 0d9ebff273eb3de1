"""Placing and taking by hand, and what the lights say about it."""

from itertools import permutations
from random import Random

import pytest

from rules.alchemy import deal
from tests.magmaboard.games.alchemy.tables import board, dealt, truth
from tests.magmaboard.reopening import reopened
from tests.magmaboard.table.signals import bounces, timed
from tests.rules.alchemy.games import played

REDS = "R3 K1 R3 K1 R2 Y1 R2 Y1 G1"
NEARLY = ("a1", "h8", "b1", "h6")
"""With REDS, player 1 now holds a medium red, and c1 makes a row."""


@pytest.fixture(params=["chess-hall", "chess-rfid"])
def table(request, make_table):
    return make_table(board(request.param), dealt(REDS, NEARLY))


@pytest.fixture
def hall(make_table):
    return lambda *record, options=None, **keys: make_table("chess-hall", dealt(*record, **keys), options=options)


def take(table, *squares):
    for square in squares:
        table.lift(square).away()
    return table


def test_the_lights_show_the_turn_and_where_a_row_can_be_had(table):
    assert table.showing("turn") == ["seat.1"]
    assert table.showing("may") == ["c1"]
    assert "medium red" in table.words
    table.do("place e4 new")
    assert (table.played[-1], table.showing("turn"), table.showing("may")) == ("e4", ["seat.2"], [])


@pytest.mark.parametrize("order", list(permutations(("a1", "b1", "c1"))))
def test_a_row_is_lifted_in_any_order_and_closed_with_ok(hall, order):
    table = hall(REDS, NEARLY).do("place c1 new")
    assert (table.status, table.showing("offer")) == ("moving", ["a1", "b1", "c1"])

    take(table, order[0]).wait(60)
    assert table.showing("take") == sorted(order[1:])
    take(table, *order[1:]).press("ok")

    assert (table.played[-1], table.status, table.alarms) == ("c1 take a1-c1", "ready", 0)


@pytest.mark.parametrize(("lifted", "move"), [((), "c1"), (("b1", "c1", "a1"), "c1 take a1-c1")])
def test_the_next_placement_closes_the_turn(table, lifted, move):
    take(table.do("place c1 new"), *lifted).do("place e5 new").wait(3)

    assert (table.played[-2:], table.status, table.alarms) == ([move, "e5"], "ready", 0)
    assert truth(table) == table.state.board.pieces()


def test_ok_declines_but_does_nothing_to_a_row_half_lifted(table):
    table.do("place c1 new", "lift a1", "press ok").wait(3)
    assert (table.status, table.state.turn) == ("moving", 1)

    table.place("a1").press("ok").press("ok")
    assert (table.played[-1], table.status, table.state.turn) == ("c1", "ready", 2)


@pytest.mark.parametrize(("lifted", "row"), [("a1 b1 c1", "a1-c1"), ("d1 b1 c1", "b1-d1"), ("a1 b1 c1 d1", "a1-d1")])
def test_any_stretch_of_a_longer_run_may_be_taken(hall, lifted, row):
    # Each end of the run has a neighbour, which has one too, so no stretch is pinned.
    table = hall("R3 K1 R3 K1 R3 Y1 Y1 G1 R2", ("a1", "a2", "b1", "a3", "d1", "e2", "e3", "h8"))
    take(table.do("place c1 new"), *lifted.split()).press("ok")

    assert table.played[-1] == f"c1 take {row}"


def test_a_piece_where_the_row_stood_is_a_change_of_mind_unless_play_goes_on(hall):
    def table():
        return take(hall(REDS, NEARLY).do("place c1 new"), "a1", "b1", "c1")

    back = table().do("place b1 from b1", "place a1 from a1", "place c1 from c1", "press ok")
    confirmed = table().do("place b1 new")
    assert "If that was Player 2's piece, press OK" in confirmed.words
    onward = table().do("place b1 new", "place g2 new")

    assert back.played[4:] == ["c1"]
    assert confirmed.press("ok").played[4:] == ["c1 take a1-c1", "b1"]
    assert onward.played[4:] == ["c1 take a1-c1", "b1", "g2"]


def test_ok_names_a_piece_that_was_placed_where_the_row_stood_while_another_was_held_up(hall):
    table = take(hall(REDS, NEARLY).do("place c1 new"), "a1", "b1", "c1")
    table.do("lift h8", "place b1 new", "place h8 from h8")

    assert "If that was Player 2's piece, press OK" in table.words
    assert table.press("ok").played[4:] == ["c1 take a1-c1", "b1"]


def test_two_wrong_pyramids_go_back_one_by_one_while_the_row_stays_off(hall):
    table = take(hall(REDS, NEARLY).do("place c1 new"), "a1", "b1", "c1", "h6", "h8").wait(3)

    table.do("place h6 new K1").wait(3).do("place h8 new K1").wait(3)

    assert table.press("ok").played[4:] == ["c1 take a1-c1"]


@pytest.mark.parametrize("order", [("h8", "a1", "b1", "c1"), ("a1", "h8", "c1", "b1"), ("c1", "b1", "a1", "h8")])
def test_a_wrong_pyramid_goes_back_while_the_row_stays_off(table, order):
    take(table.do("place c1 new"), *order).press("ok").wait(2)
    assert (table.status, table.showing("put", "take")) == ("wrong", ["h8"])
    assert "h8 is not part of a row on offer" in table.words

    table.place("h8", "h8").press("ok")
    assert (table.played[-1], table.status) == ("c1 take a1-c1", "ready")


@pytest.mark.parametrize("way", [("e4", "d3", "c2"), ("c2", "c1", "d1"), ("c1", "c2", "c1"), ("d2", "d1", "c1")])
def test_a_slide_is_one_move_and_draws_no_more_than_one(table, way):
    drawn = len(table.state.drawn)
    table.do(f"place {way[0]} new").move(way[0], way[1]).move(way[1], way[2]).press("ok").wait(3)

    assert (table.played[4:], table.status, table.alarms) == ([way[2]], "ready", 0)
    assert len(table.play.snapshot().notes["seen"]) == drawn + 1


def test_a_long_glitch_neither_plays_nor_declines(hall):
    table = hall(REDS, NEARLY).do("glitch f3 60").wait(1)
    assert (table.played, table.status) == (list(NEARLY), "ready")

    table.do("place c1 new", "glitch f3 60").wait(1)
    assert take(table, "a1", "b1", "c1").press("ok").played[4:] == ["c1 take a1-c1"]


def test_an_older_pyramid_may_not_move(table):
    table.move("h8", "g7").wait(3)
    assert (table.status, table.showing("take"), table.showing("put")) == ("wrong", ["g7"], ["h8"])
    assert (table.move("g7", "h8").status, table.played) == ("ready", list(NEARLY))


def test_a_reader_refuses_the_wrong_piece(make_table):
    table = make_table(board("chess-rfid"), dealt(REDS, NEARLY)).do("place c1 new R3").wait(3)

    assert (table.status, table.played) == ("wrong", list(NEARLY))
    assert "Player 1 has the medium red to place" in table.words


def test_a_pinned_row_is_lit_explained_and_freed(hall):
    table = hall(REDS, ("a1", "b2", "b1", "h6", "c1"))
    assert (table.showing("pinned"), table.showing("pins")) == (["a1", "b1", "c1"], ["b2"])

    take(table, "a1", "b1", "c1").wait(2)
    assert table.status == "wrong"
    assert "would leave b2 touching no other pyramid" in table.words
    table.place("c1", "c1").place("a1", "a1").place("b1", "b1")

    take(table.do("place b3 new"), "c1", "a1", "b1").press("ok")
    assert (table.played[-1], table.state.towers) == ("b3 take a1-c1", ((), ("R",)))


def test_ok_settles_a_contested_landing_while_a_check_is_lit(hall):
    table = hall("R3 K1 R3 R2 Y1 G1 B1", ["a1", "h8"])
    timed(table, "place c1 new R3", 120, "lift c1", 80, "place b1", 80, "place c1 new R2")
    take(table, "a1", "b1", "c1").do("place a1 new Y1").wait(seconds=2)
    assert table.showing("check")

    assert table.press("ok").played[3:] == ["c1 take a1-c1", "a1"]


def test_ok_answers_the_turn_that_is_shown_and_not_an_older_reading(hall):
    table = hall("R3 K1 R3 R2 Y1 G1 B1", ["a1", "h8"])
    timed(table, "place b1 new R3", 80, "place c1 new R2", 80, "lift b1", "away")  # Or did one piece slide?
    take(table, "a1", "c1").do("place a1 new Y1").wait(seconds=2)

    assert table.press("ok").played[2:] == ["b1", "c1 take a1-c1", "a1"]


def test_a_piece_that_rocks_was_placed_at_its_first_contact(hall):
    rocks = [10, "stick e4 off", 60, "stick e4 free", 12, "place g6 new K1", *bounces("e4", "off", 3, 30)]

    assert timed(hall(REDS, NEARLY), "place e4 new R2", *rocks).played[4:] == ["e4", "g6"]


def test_a_repair_leaves_no_reading_in_which_a_mended_piece_is_still_astray(hall):
    table = hall(REDS, NEARLY).move("a1", "d4").wait(seconds=2).move("h8", "h8").move("d4", "a1")
    table.move("h8", "f5").wait(seconds=2)

    assert (table.showing("take", "wrong"), table.showing("put")) == (["f5"], ["h8"])


def test_ok_names_a_wrong_piece_that_was_placed_early(make_table):
    record = dealt("R3 K1 R3 K1 R3 Y1 Y1 G1 R2 B1 B1", ["a1", "a2", "b1", "a3", "d1", "e2", "e3", "h8"])
    table = take(make_table(board("chess-rfid"), record).do("place c1 new"), "b1", "c1", "d1").do("place g6 new G3")
    assert table.status == "moving"

    assert (table.press("ok").wait(seconds=2).status, table.showing("take")) == ("wrong", ["g6"])


def test_undo_names_the_piece_that_was_just_placed(table):
    assert "Take the medium red on e4 off the board." in table.do("place e4 new").press("undo").words


def test_undo_leads_a_take_back(table):
    before = truth(table)
    take(table.do("place c1 new"), "a1", "b1", "c1").press("ok").press("undo")
    assert table.showing("put") == ["a1", "b1"]

    table.place("a1", "a1").place("b1", "b1")
    assert (table.status, table.played, truth(table)) == ("ready", list(NEARLY), before)


def test_the_last_piece_may_still_be_slid_and_its_row_taken(make_table):
    for seed in range(50):
        states, moves = played(seed, players=6, takes=False)
        if last := states[-2].chances():
            break
    record = {"game": "alchemy", "players": 6, "bag": deal(Random(seed)), "moves": list(map(str, moves[:-1]))}
    square, (row, *_) = next(iter(last.items()))
    quiet = next(other for other in states[-2].board.empty() if other not in last)
    table = make_table("chess-hall", record).do(f"place {quiet} new")
    assert table.status == "over"

    assert table.move(quiet, square).status == "moving"
    take(table, *row.squares).press("ok")
    assert (table.played[-1], table.status) == (f"{square} take {row}", "over")


def test_help_is_for_each_player(hall):
    table = hall(REDS, NEARLY, options={"help1": "none", "help2": "coach"}).press("hint")
    assert table.showing("may", "hint") == []
    assert table.do("place c1 new").showing("offer") == []
    assert "a1" not in table.words

    table.press("ok")
    assert len(table.showing("hint")) == 1
    assert "Hint for Player 2" in table.words


def test_a_person_plays_the_companions_move_as_the_lights_ask(hall):
    table = hall("K1 R3 K1 R3 K1 R2", ("h8", "a1", "h6", "b1"), "G1 B1 K1 R1 G1 B1", options={"seat2": "strong"})
    table.do("place h4 new")
    assert table.showing("put") == ["c1"]

    table.do("place e5 new").wait(2)
    assert (table.status, "plays on c1" in table.words) == ("wrong", True)
    table.move("e5", "c1").press("ok")
    assert table.showing("take") == ["a1", "b1", "c1"]
    take(table, "b1", "a1", "c1")
    assert (table.played[-1], table.status) == ("c1 take a1-c1", "ready")

    assert table.press("undo").played == ["h8", "a1", "h6", "b1"]


def test_an_open_turn_outlasts_a_power_cut(hall):
    table = take(hall(REDS, NEARLY).do("place c1 new"), "c1")
    table.pieces.lift("a1")
    table.table.activity = reopened(table)
    table.table.context.occupancy.enter("a1", occupied=False)
    table.table.lend(None, table.now)

    take(table.wait(3), "b1").press("ok")
    assert (table.played[-1], table.alarms) == ("c1 take a1-c1", 0)


def test_a_row_lifted_while_the_cable_is_out_still_needs_its_ok(make_table):
    table = make_table("chess-pico", dealt(REDS, NEARLY)).do("place c1 new", "unplug").wait(3)
    take(table, "a1", "b1", "c1").do("replug").wait(5)
    assert (table.status, table.state.towers) == ("moving", ((), ()))

    assert table.press("ok").played[-1] == "c1 take a1-c1"


def test_a_coach_warns_of_the_next_players_row(hall):
    table = hall("R3 R3 K1 R2 K1", ("b1", "c1"), options={"help1": "coach"})
    assert {*table.showing("warning", "hint")} >= {"a1", "d1"}
    assert table.showing("warning")


def test_straightening_the_last_piece_a_second_time_is_only_that(table):
    table.do("place e4 new", "lift h8", "lift e4", "place h8 from h8", "place e4 from e4")
    assert table.status == "ready"

    assert table.lift("e4").showing("put") == ["e4"]
    assert (table.place("e4").played[4:], table.status) == (["e4"], "ready")


def test_straightening_the_last_piece_does_not_undo_a_repair(hall):
    table = hall(REDS).do("place e4 new")
    table.ask("lay-out")
    table.do("lift e4", "away", "place e4 new R3")

    assert table.lift("e4").status == "moving"
    assert (table.place("e4").played, table.status) == (["e4"], "ready")


def test_clearing_the_board_leaves_a_finished_game_finished(make_table):
    states, moves = played(1)
    table = make_table(
        "chess-hall", {"game": "alchemy", "players": 2, "bag": deal(Random(1)), "moves": [*map(str, moves)]}
    )
    take(table, *states[-1].board.pieces()).wait(3)

    assert (table.status, table.alarms, len(table.played)) == ("over", 0, len(moves))
    assert table.press("roll").status == "ready"


@pytest.mark.parametrize("last", ["a1", "b1", "c1"])
def test_the_next_piece_may_land_just_before_the_last_of_a_row_is_lifted(table, last):
    take(table.do("place c1 new"), *sorted({"a1", "b1", "c1"} - {last})).do("place e5 new Y1").wait(3)
    assert "Then the piece on e5 counts as the next turn." in table.words

    take(table, last).wait(3)
    assert (table.played[-2:], table.status, table.alarms) == (["c1 take a1-c1", "e5"], "ready", 0)
    assert truth(table) == table.state.board.pieces()


@pytest.fixture
def after_a_take(hall):
    return take(hall(REDS, NEARLY).do("place c1 new"), "a1", "b1", "c1").do("place e5 new").wait(3)


def test_the_last_piece_and_another_are_set_straight_together(after_a_take):
    table = after_a_take.do("lift e5", "lift h8", "place e5 from e5", "place h8").wait(3)

    assert (table.played[-2:], table.status, table.alarms) == (["c1 take a1-c1", "e5"], "ready", 0)


def test_the_last_piece_changes_square_after_others_were_set_straight(after_a_take):
    table = after_a_take.do("lift h6", "place h6", "lift h8", "place h8").move("e5", "e3").wait(3)

    assert (table.played[-2:], table.status, table.alarms) == (["c1 take a1-c1", "e3"], "ready", 0)

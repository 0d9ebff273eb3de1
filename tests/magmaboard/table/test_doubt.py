"""The check cue, and settling doubt at the table."""

from itertools import permutations

import pytest

from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.games.magma.positions import DEAL, flow, obey, true_position
from tests.magmaboard.reopening import reopened
from tests.magmaboard.table.signals import bump, timed, untroubled

pytestmark = pytest.mark.table("volcano-hall", DEAL)


def knock(table, squares, stood_up):
    falls = [step for square in squares for step in (f"lift {square}", 20)]
    timed(table, *falls)
    return table.do(*(f"place {square} from {source}" for square, source in zip(squares, stood_up, strict=True)))


@pytest.mark.parametrize("stood_up", [("a1", "b1"), ("b1", "a1")])
def test_two_knocked_pieces_are_lit_and_named_whichever_way_they_were_stood_up(table, stood_up):
    knock(table, ("a1", "b1"), stood_up).wait(seconds=2)

    assert (table.status, table.showing("check")) == ("ready", ["a1", "b1"])
    assert "Check for the purple piece (P) on a1 and the black piece (K) on b1." in table.words


@pytest.mark.parametrize("clear", [lambda t: t.press("ok"), lambda t: t.ask("checked"), lambda t: flow(t, "a3-c3")])
def test_ok_the_page_or_the_next_move_clears_the_check(table, clear):
    clear(knock(table, ("a1", "b1"), ("a1", "b1")))

    assert (table.status, table.showing("check")) == ("ready", [])


def test_pieces_that_are_swapped_after_a_check_are_taken_to_be_right(table):
    knock(table, ("a1", "b1"), ("b1", "a1"))
    table.lift("a1").move("b1", "a1").place("b1").wait(seconds=2)

    assert (table.status, true_position(table)) == ("ready", table.state.position)


def test_a_check_is_saved_with_the_game(table):
    knock(table, ("a1", "b1"), ("b1", "a1"))

    assert reopened(table).tracker.to_check == ("a1", "b1")


def test_knocked_pieces_of_one_colour_need_no_check(table):
    assert untroubled(knock(table, ("c1", "e1"), ("e1", "c1")).wait(seconds=2))


def test_readers_need_no_check(make_table):
    table = make_table("volcano-rfid", DEAL).do("lift a1", "lift b1", "place b1 from a1", "place a1")
    obey(table)

    assert (true_position(table), table.showing("check")) == (table.state.position, [])


@pytest.mark.parametrize("lifts", list(permutations(("a3", "b3"))))
@pytest.mark.parametrize("landings", list(permutations(("c3 from a3", "a3 from b3"))))
def test_a_two_handed_flow_shows_no_check(table, lifts, landings):
    table.do(*(f"lift {square}" for square in lifts), *(f"place {landing}" for landing in landings))

    assert table.played == ["a3-c3"]
    assert untroubled(table.wait(seconds=2))


def test_a_repair_with_one_piece_in_the_air_shows_no_check(table):
    table.move("c2", "c3").wait(seconds=2).move("c3", "c2")

    assert (table.status, table.alarms, table.showing("check")) == ("ready", 1, [])


def test_ok_settles_an_unsure(table):
    knock(table, ("a1", "b1", "c1"), ("a1", "b1", "c1")).wait(seconds=2)
    assert table.status == "unsure"
    assert "Or press OK once you see the purple piece (P) on a1" in table.words

    assert (table.press("ok").status, table.showing("check")) == ("ready", [])
    assert flow(table, "a3-c3").played == ["a3-c3"]


def test_ok_does_not_settle_an_unsure_while_a_square_is_empty(table):
    knock(table, ("a1", "b1", "c1"), ("a1", "b1", "c1")).lift("a1").wait(seconds=2)

    assert table.press("ok").status == "unsure"


def test_knocked_pyramids_are_lit_and_named(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", ["a1", "a2", "h1", "h6"]))
    knock(table, ("a1", "a2"), ("a2", "a1")).wait(seconds=2)

    assert (table.status, table.showing("check")) == ("ready", ["a1", "a2"])
    assert "the large red on a1 and the small black on a2" in table.words


def test_a_repair_with_two_pieces_in_the_air_shows_no_check_if_it_is_done_as_led(table):
    table.move("a1", "c3").move("b1", "a1").move("c3", "b1").wait(seconds=2)
    assert table.status == "wrong"

    obey(table)

    assert (table.status, table.showing("check"), true_position(table)) == ("ready", [], table.state.position)


def test_two_games_that_fit_alike_are_lit_where_they_differ_until_a_player_settles_it(make_table):
    """The last piece may have gone on to h4 and the next come to its square, or it was held up for the next."""
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", ["a1", "a2", "h1", "h6"]))
    timed(table, "place e4 new", 1500, "lift e4", 150, "place h4 new", 150, "place e4 from e4")

    assert (table.status, table.played[4:], table.showing("check")) == ("ready", ["e4", "h4"], ["e4", "h4"])
    assert table.press("ok").showing("check") == []


def test_a_near_tie_stays_lit_through_moves_that_were_too_quick_for_it_to_be_seen(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2 G1 B1", ["a1", "a2", "h1", "h6"]))
    timed(table, "place e4 new", 1500, "lift e4", 150, "place h4 new", 150, "place e4 from e4", 400, "place c7 new")
    assert table.showing("check") == ["e4", "h4"]

    assert table.do("place f1 new").showing("check") == []


def test_a_mistake_that_only_a_slide_makes_legal_ends_in_a_check(table):
    """The pieces of e1 and a3 were crossed, or else a3 was slid back to b3 while e1 was being set straight."""
    timed(flow(table, "a3-c3"), "lift e1", 400, "place b3", 80, "lift a3", 3000, "place e1")
    table.move("c3", "a3")

    assert table.played == []
    assert {"b3", "e1"} <= set(table.showing("check"))


def test_the_last_pyramid_may_be_held_up_for_a_while_as_the_next_is_placed(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", ["a1", "a2", "h1", "h6"]))
    timed(table, "place e4 new", 1500, "lift e4", 150, "place h4 new", 700, "place e4 from e4")

    assert table.showing("check") == ["e4", "h4"]


def test_a_pyramid_of_a_row_that_is_put_down_before_the_rest_is_lifted_is_checked(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 K1 R2 Y1 R2", ["a1", "h8", "b1", "h6"]))
    timed(table, "place c1 new", 1500, "lift a1", 150, "place e5 from a1", 150, "lift b1", 150, "lift c1")

    assert (table.played[4:], table.showing("check")) == (["c1 take a1-c1", "e5"], ["e5"])


def test_a_bump_while_a_row_is_off_leaves_no_doubt_of_which_pyramid_is_which(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3 G1 Y1 B1 R2 Y1 R2", ["a1", "h8", "b1", "h6", "f8", "d8"]))
    timed(table, "place c1 new", 400, "lift a1", "away", 400, "lift b1", "away", 400, "lift c1", "away", 400)
    timed(table, *bump(["h8", "h6", "f8"], 80), 400, "lift d8", 80, "place e4 new", 80, "place d8 from d8")

    assert (table.played[6:], table.status, table.alarms) == (["c1 take a1-c1", "e4"], "ready", 0)


def test_an_unlikely_slide_does_not_muddle_a_placement_made_while_a_pyramid_is_held_up(make_table):
    table = make_table("chess-hall", dealt("Y2 B3 G1 B2 Y1 K2 B3 R1 R1", ["e6", "a5", "a2", "b4"]))
    steps = ("place a3 new", 400, "place f6 new", 150, "lift e6", 80, "place c3 new", 80, "place e6 from e6", 80)
    timed(table, *steps, "lift b4", 400, "lift a5", 400, "lift c3")

    assert (table.press("ok").played[4:], table.alarms) == (["a3", "f6", "c3 take a5-c3"], 0)

"""What no hand can do is ruled out, and what a hand can do is never ruled out."""

import pytest

from hw.events import EMPTY, OCCUPIED, Reading
from magmaboard.simulation.replay import replay
from magmaboard.table import changes
from magmaboard.table.changes import Change
from tests.magmaboard.games.alchemy.tables import dealt, truth
from tests.magmaboard.games.magma.positions import DEAL, true_position
from tests.magmaboard.games.under_pressure.tables import crater
from tests.magmaboard.table.signals import SWITCHES, bounces, bump, hold_ok, slide, switched, timed, untroubled

pytestmark = pytest.mark.table("volcano-hall", DEAL)
on_switches = pytest.mark.parametrize("board", SWITCHES)
PIECES, NEARLY = "R3 K1 R3 K1 R2 Y1 R2 Y1 G1", ["a1", "h8", "b1", "h6"]


@pytest.fixture
def chess(make_table):
    return make_table("chess-hall", dealt(PIECES, NEARLY))


@on_switches
def test_touches_80_ms_apart_are_play(make_table, board):
    steps = ["lift a3", 80, "place a3", 80, "lift a3", 80, "place c3", 80, "lift b3", 80, "place a3"]
    table = timed(make_table(board, DEAL), *steps)

    assert table.played == ["a3-c3"]
    assert untroubled(table)


@on_switches
def test_a_lift_is_lit_without_waiting_to_see_if_it_bounces(make_table, board):
    table = make_table(board, DEAL)
    table.pace_ms = 20

    assert table.lift("a3").showing("put") == ["c3"]


@on_switches
@pytest.mark.parametrize(("count", "ms"), [(3, 12), (5, 30), (4, 60), (5, 80)])
def test_a_flow_whose_every_touch_chatters(make_table, board, count, ms):
    table = make_table(board, DEAL)
    for action, level in (("lift a3", "on"), ("place c3", "off"), ("lift b3", "on"), ("place a3", "off")):
        timed(table, action, *bounces(action[-2:], level, count, ms))

    assert table.played == ["a3-c3"]
    assert untroubled(table)


@pytest.mark.parametrize(("count", "ms"), [(3, 12), (5, 30), (5, 80)])
def test_a_pyramid_that_chatters_is_one_turn(chess, count, ms):
    timed(chess, "place e4 new", *bounces("e4", "off", count, ms), 300, "place f2 new")

    assert chess.played == [*NEARLY, "e4", "f2"]
    assert truth(chess) == chess.state.board.pieces()
    assert untroubled(chess)


@on_switches
@pytest.mark.parametrize("ms", [15, 50, 80])
@pytest.mark.parametrize("moment", range(5))
def test_a_bump_at_any_moment_of_a_flow_changes_nothing(make_table, board, moment, ms):
    steps = [[action, 300] for action in ("lift a3", "place c3", "lift b3", "place a3")]
    steps.insert(moment, [*bump(["a1", "b2", "c4", "d4", "e5"], ms), 300])
    table = timed(make_table(board, DEAL), *(step for group in steps for step in group))

    assert table.played == ["a3-c3"]
    assert untroubled(table)


def test_a_bump_of_a_row_on_offer_takes_nothing_even_as_ok_is_pressed(chess):
    off, back = bump(["a1", "b1", "c1"], 0)[:3], bump(["a1", "b1", "c1"], 0)[4:]
    timed(chess.do("place c1 new").wait(seconds=1), *off, 25, "press ok", 20, *back)

    assert chess.played[-1] == "c1"
    assert untroubled(chess)


def test_a_bump_does_not_send_the_last_counter_into_the_main_chamber(make_table):
    table = make_table("hex-hall", crater("d4 d4 d4 d4")).do("roll 6")
    timed(table, 300, *bump(["d4"], 50))

    assert (table.played, table.status) == ([], "moving")


@on_switches
@pytest.mark.parametrize("ms", [0, 30, 100, 200])
def test_a_slid_piece_that_is_felt_on_two_squares_is_one_piece(make_table, board, ms):
    table = timed(make_table(board, DEAL).move("a3", "c3"), 400, *slide("b3", "a3", ms))

    assert (table.played, true_position(table)) == (["a3-c3"], table.state.position)
    assert untroubled(table)


@pytest.mark.parametrize("ms", [0, 60])
def test_the_second_hand_may_slide_its_piece_in_80_ms_after_the_first_has_lifted(table, ms):
    timed(table, "lift a3", 80, *slide("b3", "a3", ms), 200, "place c3")

    assert table.played == ["a3-c3"]
    assert untroubled(table)


def test_a_takeback_may_end_with_a_slide(table):
    table.move("a3", "c3").move("b3", "a3").press("undo").move("a3", "b3")
    timed(table, 400, *slide("c3", "a3", 100))

    assert (table.played, table.status, true_position(table)) == ([], "ready", table.state.position)


def test_one_jolted_pyramid_does_not_finish_an_undo(chess):
    timed(chess.press("undo"), 300, *bump(["h6"], 80))

    assert (chess.played, chess.status, chess.showing("take")) == (NEARLY[:-1], "moving", ["h6"])


@pytest.mark.parametrize("ms", [0, 100, 200])
def test_a_pyramid_slid_over_three_squares_is_one_turn(chess, ms):
    timed(chess, "place e4 new", 150, *slide("e4", "e5", ms), 150, *slide("e5", "f5", ms))

    assert chess.played == [*NEARLY, "f5"]
    assert untroubled(chess)


@pytest.mark.parametrize("ms", [0, 100, 200])
def test_a_counter_slid_into_the_chamber_of_one_that_has_entered(make_table, ms):
    table = make_table("hex-hall", crater("d4 d3 d3 d3")).do("roll 6", "lift d4", "place main")
    timed(table, 300, *slide("d3", "d4", ms))

    assert table.played == ["6 cw"]
    assert untroubled(table)


@pytest.fixture
def crowded(chess):
    return timed(chess, "stick d4 on", "place e4 new", 3, "stick e5 on", "stick f4 on")


def test_too_many_arrivals_raise_an_alarm_that_names_the_squares(crowded):
    assert (crowded.status, crowded.played, crowded.showing("wrong")) == ("wrong", NEARLY, ["d4", "e4", "e5", "f4"])
    assert "d4, e4, e5 and f4 came on at the same moment" in crowded.words


def test_the_alarm_clears_when_the_neighbours_do(crowded):
    timed(crowded, "stick e5 free", 500, "stick d4 free", "stick f4 free")

    assert (crowded.status, crowded.played, crowded.warnings) == ("ready", [*NEARLY, "e4"], [])


def test_lifting_the_magnet_that_held_its_neighbours_on_leaves_no_turn(crowded):
    timed(crowded, "lift e4", "stick e5 free", "stick d4 free", 20, "stick f4 free")

    assert (crowded.status, crowded.played) == ("ready", NEARLY)


def test_the_page_can_say_which_of_those_squares_are_empty(crowded):
    for square in ("d4", "e5", "f4"):
        crowded.ask("sensor", site=square, occupied=False)

    assert (crowded.wait(seconds=1).status, crowded.played) == ("ready", [*NEARLY, "e4"])
    assert len(crowded.warnings) == 3


def test_sensors_that_come_on_together_with_nothing_there_are_given_up_by_holding_ok(chess):
    hold_ok(timed(chess, "stick d4 on", "stick e4 on"))

    assert (chess.status, chess.played, len(chess.warnings)) == ("ready", NEARLY, 2)
    assert chess.do("place g2 new").played == [*NEARLY, "g2"]


def test_two_hands_may_land_at_the_same_moment(table):
    timed(table.lift("a3").lift("b3"), "place c3 from a3", "place a3 from b3")

    assert table.played == ["a3-c3"]
    assert untroubled(table)


def test_a_trace_of_too_many_arrivals_replays_to_the_same_alarm(crowded):
    again, _ = replay(crowded.companion.recorder.trace(), "the trace")

    assert (list(again.activity.moves), again.scene.words) == (NEARLY, crowded.words)


def test_a_quick_exchange_after_a_lift_that_chatters_is_two_more_touches(table):
    table.move("c5", "c3").move("c4", "c5").lift("c3")
    timed(table, 400, "lift c2", *bounces("c2", "on", 3, 30), 150, "place c2 from c3", 150, "lift c2")
    table.place("c4").lift("c1").place("c3").place("c1")

    assert table.played == ["c5-c3", "c2-c4", "c1-c3"]
    assert untroubled(table)


def test_a_piece_jolted_while_both_hands_are_full_is_no_third_colour(table):
    timed(table, "lift a3", 200, "lift b3", 300, *bump(["e5"], 80))

    assert untroubled(table.do("place b3 from b3", "place a3").wait(seconds=2))


def test_a_slide_is_from_the_next_chamber_before_one_further_off(make_table):
    table = make_table("hex-hall", crater("d2 d2 e3 e3")).do("roll 4", "spin sw")
    table.do("lift d2", "lift e3", "place e3", "place d2")  # Either may now stand in the other's chamber.
    timed(table, 400, *slide("d2", "c2", 20), 60, "lift e3", 400)
    assert table.played == []

    assert table.place("d2").played == ["4 cw"]
    assert untroubled(table)


def test_a_slide_that_begins_like_the_end_of_a_mishap_shows_no_check(make_table):
    table = make_table("hex-hall", crater("d3 d3 d3 d4")).do("roll 6")
    table.pace_ms = 80
    table.do("stick d4 on", "lift d4", "place e4", "stick d4 free", "lift e4", "place main")

    for action in ("stick d3 on", "lift d3", "place d4", "stick d3 free"):
        assert table.do(action).showing("check") == []
    assert table.played == ["6 cw"]


def test_landings_that_readers_see_are_never_taken_to_have_come_together():
    stack, counter = Reading(True, several=True), Reading(True, "04A1B2C3")
    landings = [
        Change("g1", EMPTY, stack, 0, 0),
        Change("a1", EMPTY, OCCUPIED, 9, 9),
        Change("b3", EMPTY, counter, 50, 50),
    ]

    assert [step.together for step in changes.steps(landings)] == [(), (), ()]


def test_a_pyramid_slid_to_and_fro_is_one_turn(chess):
    there, back, again = slide("c3", "d2", 11), slide("d2", "c3", 28), slide("c3", "d2", 118)
    timed(chess, "place c3 new", 120, *there, 40, *back, 70, *again)

    assert chess.played == [*NEARLY, "d2"]
    assert untroubled(chess)


def test_a_row_may_be_taken_slowly_though_its_first_lift_looked_like_a_slide(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R2 R2 Y1 G1 B1", ["h2", "a8"]))
    timed(table, "place h4 new", 150, "place h3 new", 150, "lift h4", 3000, "lift h3", 3000, "lift h2", 400)

    assert table.away().away().away().press("ok").played == ["h2", "a8", "h4", "h3 take h2-h4"]
    assert table.alarms == 0


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param("+a5@0 +c7@160 -c7@216 +e4@240 +c7@279 -c7@287 +c7@344", id="one contact is as short as noise"),
        pytest.param(
            "+a5@0 -a5@32 +c7@80 +a5@112 -c7@128 +e4@160 +c7@208", id="the piece before comes down again just after"
        ),
    ],
)
def test_rocking_pyramids_count_in_the_order_of_their_first_contacts(chess, changes):
    assert timed(chess, *switched(changes)).played == [*NEARLY, "a5", "c7", "e4"]


def test_a_piece_that_slid_out_and_back_is_no_source_once_it_is_lifted():
    out, back = Change("d2", EMPTY, OCCUPIED, 0, 0), Change("d2", OCCUPIED, EMPTY, 250, 250)
    let_go, lifted = Change("c1", OCCUPIED, OCCUPIED, 80, 120, count=2), Change("c1", OCCUPIED, EMPTY, 400, 400)

    assert changes.steps([out, let_go, lifted])[0].sources == {"c1": False}
    assert changes.steps([out, let_go, back, lifted])[0].sources == {}


def test_a_pyramid_is_not_sliding_while_another_lands_elsewhere(chess):
    steps = ("place b4 new", 80, "place c3 new", 80, "place e4 new", 80, "lift b4", 80, "place g3 new", 80)

    assert timed(chess, *steps, "place b4 from b4").played == [*NEARLY, "b4", "c3", "e4", "g3"]

import pytest

from tests.magmaboard.games.magma.positions import BOARDS, DEAL, NEARLY_HOME, SOURCES, flow, obey, true_position
from tests.magmaboard.table.signals import timed

pytestmark = pytest.mark.table("volcano-hall", DEAL)
TWINS = DEAL | {"start": "COYOR/GCBGB/PP.OY/KCBGR/PKRKR"}


@pytest.mark.parametrize("board", BOARDS)
def test_the_lights_lead_each_half_of_a_flow(make_table, board):
    table = make_table(board, DEAL)
    assert table.showing("can-lift") == SOURCES

    assert table.lift("a3").showing("put") == ["c3"]
    assert any(table.leds["c3"])
    assert not any(table.leds["e5"])
    assert table.place("c3").showing("take") == ["b3"]
    assert table.lift("b3").showing("put") == ["a3"]
    assert table.status == "moving"

    assert table.place("a3").played == ["a3-c3"]
    assert table.showing("can-lift") == ["b1", "b5", "d1", "d3", "d5"]


@pytest.mark.parametrize("lifts", [("a3", "b3"), ("b3", "a3")])
@pytest.mark.parametrize("places", [("c3 from a3", "a3 from b3"), ("a3 from b3", "c3 from a3")])
def test_two_hands_in_any_order(table, lifts, places):
    table.pace_ms = 80
    table.do(*(f"lift {site}" for site in lifts), *(f"place {words}" for words in places)).wait(seconds=3)

    assert (table.played, table.status, table.alarms) == (["a3-c3"], "ready", 0)


def test_the_jumper_may_brush_the_square_that_it_jumps(table):
    table.lift("b3").lift("a3").place("a3", "b3").place("b3").lift("b3").place("c3").wait(seconds=3)

    assert (table.played, table.alarms) == (["a3-c3"], 0)


def test_the_next_flow_may_overtake_the_last(table):
    table.move("a3", "c3").lift("b3").move("d3", "b3").lift("c3").place("a3", "b3").place("d3").wait(seconds=3)

    assert (table.played, table.alarms) == (["a3-c3", "d3-b3"], 0)


def test_half_a_flow_may_wait_for_ever(table):
    table.move("a3", "c3").wait(seconds=3600)

    assert (table.status, table.alarms) == ("moving", 0)
    assert table.move("b3", "a3").played == ["a3-c3"]


@pytest.mark.parametrize("board", BOARDS)
def test_a_slide_is_not_a_flow(make_table, board):
    table = make_table(board, DEAL).move("c2", "c3").wait(seconds=2)

    assert (table.status, table.played) == ("wrong", [])
    assert (table.showing("take"), table.showing("put")) == (["c3"], ["c2"])
    assert "Move the blue piece (B) from c3 to c2" in table.words
    assert table.move("c3", "c2").status == "ready"


def test_a_slide_after_a_two_handed_flow_does_not_lose_the_flow(table):
    table.lift("c1").lift("c2").place("c1", "c2").place("c3").move("c3", "c2").wait(seconds=2)

    assert (table.status, table.played) == ("wrong", ["c1-c3"])


def test_a_slide_that_ends_as_a_flow_would_is_that_flow(make_table):
    table = make_table("volcano-hall", TWINS).move("b3", "c3").wait(seconds=2)

    assert (table.status, table.played) == ("ready", ["a3-c3"])


def test_pieces_of_one_colour_may_change_places(table):
    table.lift("e1").move("e2", "e1").place("e2").wait(seconds=2)

    assert (table.status, table.played, table.alarms) == ("ready", [], 0)


def test_moving_the_pieces_back_takes_a_flow_back(table):
    flow(table, "a3-c3", "d1-b3").move("d1", "c2")
    assert (table.status, table.showing("take")) == ("moving", ["b3"])

    assert table.move("b3", "d1").played == ["a3-c3"]
    assert table.alarms == 0


def test_several_flows_go_back_at_once_in_any_order(table):
    flow(table, "a1-c3", "d2-b2").move("c3", "c2").move("a1", "c3").move("c2", "a1")
    table.move("d2", "c2").move("b2", "d2").move("c3", "b2").wait(seconds=2)

    assert (table.status, table.played) == ("ready", [])


def test_the_undo_button_leads_the_pieces_back(table):
    flow(table, "a3-c3", "d1-b3").press("undo").press("undo")
    assert (table.status, table.played) == ("moving", [])

    assert obey(table) == 8
    assert true_position(table) == table.state.position
    assert table.alarms == 0


def test_undo_in_the_middle_of_a_flow_undoes_only_that(table):
    flow(table, "a3-c3").move("d1", "b3").press("undo")

    assert (table.played, table.showing("take"), table.showing("put")) == (["a3-c3"], ["b3"], ["d1"])


def test_a_wrong_turn_during_undo_is_called_wrong(table):
    flow(table, "a3-c3").press("undo").move("e5", "b3").wait(seconds=2)

    assert table.status == "wrong"


def test_a_swap_is_mended_with_two_hands_in_four_touches(table):
    table.move("a1", "c3").move("b1", "a1").move("c3", "b1").wait(seconds=2)
    assert table.showing("take", "put", "wrong") == ["a1", "b1"]

    assert obey(table) == 4
    assert (table.played, true_position(table)) == ([], table.state.position)


def knock_off(table):
    table.do("lift a1", "lift b1", "lift c1", "lift d2")
    return table.do("place a1 from b1", "place b1 from c1", "place c1 from d2", "place d2 from a1").wait(seconds=3)


def test_a_muddle_is_dealt_again_one_colour_at_a_time(table):
    assert knock_off(table).status == "unsure"
    assert table.showing("take") == ["a1", "b1", "c1", "d2"]

    obey(table)
    assert true_position(table) == table.state.position


def test_a_muddle_that_leaves_the_gap_elsewhere_invents_no_flow(table):
    table.do("lift a3", "lift b3", "lift c1", "lift d2")
    table.do("place c3 from c1", "place a3 from d2", "place c1 from a3", "place d2 from b3").wait(seconds=3)

    assert (table.status, table.played) == ("wrong", [])


def test_a_muddle_can_be_settled_on_the_page(table):
    knock_off(table).ask("as-shown")

    assert table.status == "ready"


def test_taps_on_the_pad_settle_a_muddle(make_table):
    table = knock_off(make_table("volcano-pico", DEAL))

    assert table.do("lift a1", "tap").words.endswith("for the black piece (K).")
    assert table.showing("take") == ["b1"]
    table.do("lift b1", "place b1 from a1", "tap", "lift c1", "place c1 from b1", "tap", "lift d2", "place d2 from c1")
    table.do("tap", "place a1")
    assert (table.status, true_position(table)) == ("ready", table.state.position)


def test_tags_know_a_muddle_for_what_it_is(make_table):
    assert knock_off(make_table("volcano-rfid", DEAL)).status == "wrong"


def test_an_unknown_tag_is_never_a_move(make_table):
    table = make_table("volcano-rfid", DEAL).move("a3", "c3").lift("b3")
    table.bench.put("a3", "04DEADBEEF0001")

    assert (table.wait(seconds=3).status, table.played) == ("wrong", [])
    assert "enrol" in table.words


def test_a_win_erupts_and_clearing_the_board_does_not_undo_it(make_table):
    table = flow(make_table("volcano-hall", NEARLY_HOME), "c5-c3").wait(seconds=1)
    assert table.status == "over"
    assert all(red > blue for red, _, blue in (table.leds[square] for square in SOURCES))

    for square in sorted(table.pieces.on):
        table.lift(square).away()
    assert (table.wait(seconds=20).status, table.played, table.alarms) == ("over", ["c5-c3"], 0)
    assert not any(table.leds["a1"])


def test_a_flow_begun_before_the_cable_was_pulled_may_end_meanwhile(make_table):
    table = make_table("volcano-pico", DEAL).lift("a3").do("unplug").wait(seconds=3)
    assert table.status == "offline"

    table.place("c3").move("b3", "a3").do("replug").wait(seconds=3)
    assert (table.status, table.played, table.alarms) == ("ready", ["a3-c3"], 0)


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-pico"])
def test_a_whole_flow_made_unplugged_is_shown_for_repair(make_table, board):
    table = flow(make_table(board, DEAL).do("unplug").wait(seconds=3), "a3-c3").do("replug").wait(seconds=3)
    assert (table.status, table.played) == ("wrong", [])

    obey(table)
    assert (table.played, true_position(table)) == ([], table.state.position)


def test_a_muddle_raises_an_alarm_though_a_flow_is_still_in_the_hands(table):
    table.do("lift a3", "lift b3", "lift b1", "lift d2", "place b1 from d2", "place d2 from b1").wait(seconds=2)

    assert (table.status, "c3" in table.showing("put")) == ("wrong", False)


def test_a_takeback_may_follow_a_two_handed_change_of_mind(table):
    flow(table, "a1-c3", "d4-b2").do("lift d4", "lift e5", "place e5", "place d4")
    table.move("d4", "c3").move("b2", "d4").wait(seconds=2)

    assert (table.status, table.played, table.alarms) == ("ready", ["a1-c3"], 0)


def test_the_next_flow_may_jump_a_piece_that_could_have_begun_a_takeback(make_table):
    """After b4-b2, a move from b4 to b3 is half a takeback, or the whole of b5-b3."""
    record = DEAL | {"design": "RRRRR/RBBBR/RBRBR/RBBBR/RRRRR", "start": "RRRBR/RBBRB/RRRBB/R.BRR/RBRRR"}
    table = flow(make_table("volcano-hall", record), "b4-b2").move("b4", "b3").wait(seconds=3)
    table.do("lift b3", "lift b2", "place b4 from b2", "place b2 from b3")

    assert (table.played, table.status) == (["b4-b2", "b5-b3", "b2-b4"], "ready")


def test_a_slow_takeback_outlasts_the_straightening_of_another_piece(make_table):
    """The first takeback runs so quickly into the second that both may have been one change of mind. Then d4-d2."""
    record = DEAL | {"design": "KKKGG/KKRGG/BRRRG/BBRYY/BBYYY", "start": "GKGKB/BYRBB/GKKYY/KRY.B/GGRYR"}
    table = flow(make_table("volcano-hall", record), "d4-d2", "d5-d3").wait(seconds=3)
    timed(table, "lift d5", 400, "place d4", 400, "lift d3", 400, "place d5", 80, "lift d4", 400, "place d3", 3000)
    timed(table, "lift b4", 400, "place b4", 3000, "lift d2", 400, "place d4", 150, "lift d4", 80, "place d2", 3000)

    assert (table.move("d3", "d4").played, table.status) == (["d4-d2"], "ready")

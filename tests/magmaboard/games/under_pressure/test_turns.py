"""Turns by hand, on every hex board."""

import pytest

from magmaboard.errors import Refused, Unusable
from tests.magmaboard.games.under_pressure.tables import BOARDS, crater, hard, pico_without

everywhere = pytest.mark.parametrize("board", BOARDS)


@everywhere
def test_the_lights_lead_a_turn(make_table, board):
    table = make_table(board, crater())
    assert table.showing("points") == ["spinner.n"]

    table.do("roll 2")
    assert table.showing("rolled") == ["die.1", "die.2"]
    assert table.showing("choice") == ["spinner.se", "spinner.sw"]

    table.do("press undo", "roll 1", "spin ne", "block ne c1 ne")
    assert table.showing("points") == ["spinner.ne"]
    assert (table.showing("take"), table.showing("goes")) == (["a1", "e1"], ["b1", "f1"])
    assert table.showing("stopped") == ["c1", "g1"]

    table.lift("e1").lift("a1")
    assert table.showing("put") == ["b1", "f1"]
    table.place("f1", "e1").place("b1")
    assert (table.played, table.status, table.alarms) == (["1 cw block ne c1 ne"], "ready", 0)


@everywhere
def test_the_companions_die_is_rolled_once_a_turn(make_table, board):
    table = make_table(board, crater(), seed=3).press("roll")
    face = table.showing("rolled")

    for _ in range(5):
        assert table.press("roll").showing("rolled") == face != []
    assert "Finish this turn" in table.words


@everywhere
def test_a_real_die_that_was_entered_wrongly_is_entered_again(make_table, board):
    table = make_table(board, crater()).do("roll 2", "roll 5")
    assert table.showing("choice") == ["spinner.ne", "spinner.nw"]
    assert len(table.showing("rolled")) == 5


def test_the_knob_enters_die_direction_and_block(make_table):
    table = make_table("hex-hall", crater()).do("turn 1")
    assert table.showing("offer") == ["die.1"]

    assert table.do("press ok", "turn -1").showing("points") == ["spinner.nw"]
    assert table.do("turn 2").showing("points") == ["spinner.ne"]
    table.do("turn 2")
    assert table.showing("offer") == ["c1", "mat.ne"]
    assert "the ne block on c1's ne side" in table.words

    table.move("a1", "b1").move("e1", "f1")
    assert table.played == ["1 cw block ne c1 ne"]


def test_without_a_spinner_the_counters_tell_the_direction(make_table):
    table = make_table("hex-hall", crater("c3 c3 e2 e2")).do("roll 2").move("c3", "b2")
    assert table.showing("points") == ["spinner.sw"]
    assert table.move("e2", "d1").played == ["2 ccw"]


def test_a_lift_that_could_be_either_direction_decides_nothing(make_table):
    table = make_table("hex-hall", crater("c5 c5 c5 c5")).do("roll 1").lift("c5")
    assert table.played == []
    assert table.place("b5").played == ["1 ccw"]


@everywhere
def test_a_roll_that_moves_no_counter_ends_with_ok_and_only_that(make_table, board):
    table = make_table(board, crater()).do("press ok", "roll 6", "press ok")
    assert table.played == []

    table.do("press undo", "roll 3", "spin s")
    assert (table.played, "Press OK" in table.words) == ([], True)
    assert table.press("ok").played == ["3 cw"]


@everywhere
def test_a_counter_bound_for_an_occupied_chamber_arrives_when_lifted(make_table, board):
    table = make_table(board, crater("a4 a4 a3 g4")).do("roll 6").lift("a3")
    assert table.state.counters == {"a4": 3, "g4": 1}

    table.place("a3")
    assert (table.played, table.showing("take")) == ([], ["a3"])

    table.move("a3", "a4").do("roll 3").lift("a4").place("a3")
    assert table.played == ["6 cw"]


@everywhere
def test_putting_the_last_counters_back_reopens_the_game(make_table, board):
    table = make_table(board, crater("d4 d4 d4 d4")).do("roll 6", "lift d4", "place main")
    assert table.status == "over"

    table.do("lift main", "place d4", "block n d4 n", "press ok")
    assert (table.played, table.status, table.alarms) == (["6 cw block n d4 n"], "ready", 0)


def test_packing_up_does_not_reopen_the_game(make_table):
    table = make_table("hex-pico", crater("c5 c5 c5 c5")).do("roll 1", "spin ne", "block s c5 s", "lift c5")
    table.do("place main", "spin n", "lift c5.s", "place mat.s", "lift main 1", "place a1").wait(seconds=3)
    assert (table.status, table.played) == ("over", ["1 cw block s c5 s"])


def test_compounded_counters_may_be_carried_one_at_a_time(make_table):
    table = make_table("hex-hall", crater("c2 c2 g4 g4")).do("roll 6", "lift c2 1", "place c3").wait(seconds=3)
    assert (table.status, table.showing("take")) == ("moving", ["c2"])
    assert table.move("c2", "c3").played == ["6 cw"]


@everywhere
def test_an_early_entry_is_warned_of_and_a_full_one_is_not(make_table, board):
    early = make_table(board, crater("d4 a1 a1 a1")).do("roll 6")
    assert "warning" in early.look()["cues"]["main"]
    assert "d4 would enter early" in early.words
    assert early.do("block n d4 n").showing("warning") == []
    early.close()
    assert make_table(board, crater("d4 d4 d4 d4")).do("roll 6").showing("warning") == []


@pytest.mark.parametrize(
    ("starts", "show", "reached", "far_lit"),
    [
        ("d4 a4 a4 a4", "vent", 0, False),
        ("d4 d4 d4 a4", "minor-eruption", 2, False),
        ("d4 d4 d4 d4", "eruption", 3, True),
    ],
)
def test_the_gauge_rises_with_a_show_of_its_own(make_table, starts, show, reached, far_lit):
    table = make_table("hex-hall", crater(starts)).do("roll 6", "lift d4", "place main").wait(seconds=1.1)
    assert table.companion.shown.show.name == show
    assert len(table.showing("reached")) == reached
    assert any(table.leds["d5"])
    assert any(table.leds["a1"]) == far_lit


def test_a_lifted_block_lights_only_its_own_sides(make_table):
    table = make_table("hex-pico", crater()).do("roll 6", "lift mat.se")
    assert table.showing("may") == ["a1.se", "c1.se", "e1.se", "g1.se"]


@everywhere
def test_a_rotation_is_a_turn(make_table, board):
    table = make_table(board, hard(c1="n se")).do("rotate c1 2", "press roll")
    assert (table.played, table.showing("rolled")) == ([], [])
    assert "Press OK" in table.words

    table.press("ok").do("rotate c1 5", "press ok")
    assert table.played == ["rotate c1 2", "rotate c1 5"]
    assert table.state.tunnels("c1") == ("ne", "s")


def test_undo_leads_every_sensed_piece_back(make_table):
    table = make_table("hex-pico", crater("c3 c3 c3 c3", "2 cw block n c3 n")).press("undo")
    assert (table.played, table.status) == ([], "moving")
    assert "Move the n block from c3's n side to the mat's n side." in table.do("lift d2", "place c3").words
    assert "Turn the spinner to n." in table.do("lift c3.n", "place mat.n").words
    assert table.do("spin n").status == "ready"
    assert table.alarms == 0


def test_undo_names_what_no_sensor_sees(make_table):
    table = make_table("hex-hall", crater("a4 a4 a3 g4", "6 cw block s a3 s")).press("undo")
    assert "Put the s block on the mat. Move 1 counter from the stack on a4 to a3." in table.words
    assert table.do("lift a4 1", "place a3").status == "ready"


@pytest.mark.parametrize("lacking", [("mat.",), ("spinner.",), ("c3.n", "mat."), (".turn",)])
def test_any_group_of_sensors_may_be_left_out(make_table, lacking):
    table = make_table(pico_without(*lacking), hard("c3 c3 e2 e2", c3="n se"))
    table.do("rotate c3 1", "press ok", "roll 1", "spin ne", "block ne e2 ne", "lift c3", "place d3")
    assert (table.played, table.alarms) == (["rotate c3 1", "1 cw block ne e2 ne"], 0)


def test_the_page_enters_what_the_board_does_not_sense(make_table):
    table = make_table("hex-hall", hard("c3 c3 c3 c3"))
    table.ask("rotate", tile="b2", steps=4)
    table.ask("end-turn")
    table.ask("roll", die=2)
    with pytest.raises(Refused, match="from n to se or sw"):
        table.ask("spin", direction="s")
    with pytest.raises(Refused, match="not finished"):
        table.ask("end-turn")
    table.ask("block", token="sw", tile="c3", side="sw")
    table.ask("spin", direction="sw")
    table.ask("end-turn")
    assert table.played == ["rotate b2 4", "2 ccw block sw c3 sw"]


def test_a_dead_sensor_is_played_around(make_table):
    table = make_table("hex-hall", crater("c3 c3 c3 c3")).do("stick c4 off", "roll 6").move("c3", "c4")
    table.do("hold ok").wait(seconds=2.5).do("release ok")
    assert table.played == ["6 cw"]
    assert table.do("roll 6").move("c4", "c5").wait(seconds=3).played == ["6 cw", "6 cw"]


def test_a_turn_ends_across_a_pulled_cable(make_table):
    table = make_table("hex-pico", crater("c3 c3 e2 e2")).do("roll 6").move("c3", "c4").do("unplug").wait(seconds=3)
    table.move("e2", "e3").do("replug").wait(seconds=3)
    assert (table.played, table.status) == (["6 cw"], "ready")


@pytest.mark.parametrize(
    ("action", "message"),
    [("roll 7", "1 to 6"), ("spin up", "not a side"), ("block n z9 n", "not a chamber"), ("spin s", "after a roll")],
)
def test_a_script_that_no_hand_could_play_says_why(make_table, action, message):
    with pytest.raises(Unusable, match=f"line 1.*{message}"):
        make_table("hex-hall", crater()).run(f"3000 {action}")

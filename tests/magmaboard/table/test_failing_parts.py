import pytest

from tests.magmaboard.games.magma.positions import DEAL, flow, true_position
from tests.magmaboard.table.signals import SWITCHES, hold_ok

pytestmark = pytest.mark.table("volcano-hall", DEAL)


def flicker(table, site, ms=1000, period=50):
    table.pace_ms = period
    for _ in range(ms // period):
        table.do(f"glitch {site} {period // 2}")
    table.pace_ms = None
    return table


@pytest.mark.parametrize("board", SWITCHES)
@pytest.mark.parametrize("site", ["c3", "a3", "b3", "e5"])
@pytest.mark.parametrize("period", [50, 100, 400])
def test_a_flickering_square_is_named_and_played_around(make_table, board, site, period):
    table = flicker(make_table(board, DEAL), site, 6000, period)
    [warning] = table.warnings
    assert f"{site} is flickering" in warning
    assert (table.status, table.played) == ("ready", [])

    flow(table, "a3-c3").press("ok")
    assert (table.status, table.played) == ("ready", ["a3-c3"])


def test_a_flicker_under_a_held_piece_makes_no_move(make_table):
    table = make_table("volcano-hall", DEAL | {"start": "COYOR/GCBGB/PP.OY/KCBGR/PKRKR"}).lift("b3")
    flicker(table, "c3").place("b3")

    assert (table.status, table.played) == ("ready", [])


def test_a_sensor_that_settles_is_trusted_again(table):
    assert flicker(table, "e5").warnings

    assert table.wait(seconds=6).warnings == []
    assert table.lift("e5").showing("put") == ["c3"]


def test_a_piece_at_rest_for_an_hour_is_not_stuck(table):
    assert table.wait(seconds=3600).warnings == []


@pytest.mark.parametrize("board", SWITCHES)
def test_a_source_that_is_stuck_on_is_named(make_table, board):
    table = make_table(board, DEAL).do("stick a3 on").move("a3", "c3").lift("b3").wait(seconds=2)
    assert table.status == "wrong"
    assert "If you did lift it from a3, that sensor is stuck" in table.words

    hold_ok(table)
    assert "a3 seems stuck" in table.warnings[0]
    assert table.place("a3").press("ok").played == ["a3-c3"]


def test_a_jumped_square_that_is_stuck_on_is_named(table):
    flow(table.do("stick b3 on"), "a3-c3").wait(seconds=2)
    assert "from b3, that sensor is stuck" in table.words

    assert hold_ok(table).played == ["a3-c3"]


def test_a_dead_gap_can_be_entered_on_the_page(table):
    table.do("stick c3 off").move("a3", "c3").ask("sensor", site="c3", occupied=True)

    assert table.move("b3", "a3").played == ["a3-c3"]
    assert "c3 seems stuck" in table.warnings[0]


@pytest.mark.parametrize("site", ["c3", "b3", "a1", "d4"])
def test_a_long_game_goes_on_around_a_dead_sensor(table, site):
    table.do(f"stick {site} {'on' if site == 'c3' else 'off'}").wait(seconds=2).press("undo")
    assert hold_ok(table).status == "ready"

    for turn in range(60):
        legal = table.state.legal_moves()
        made = legal[turn * 5 % len(legal)]
        if flow(table, made).status != "ready":
            table.press("ok")
        assert (table.status, len(table.played)) == ("ready", turn + 1), f"{made}: {table.words}"
    assert true_position(table) == table.state.position


def test_a_stuck_sensor_that_comes_free_is_trusted_again(table):
    hold_ok(table.do("stick d5 off"))

    assert table.do("stick d5 free").wait(seconds=6).warnings == []


def test_a_matrix_whose_cable_is_pulled_keeps_the_game(make_table):
    table = make_table("volcano-matrix")
    flow = table.state.legal_moves()[0]
    table.move(flow.source, flow.gap).move(flow.middle, flow.source)

    assert table.do("unplug").wait(5).played == [str(flow)]
    assert (table.do("replug").wait(5).status, table.played) == ("ready", [str(flow)])


@pytest.mark.parametrize("board", ["volcano-matrix", "volcano-matrix-pico"])
def test_a_ghost_in_the_gap_is_named_and_is_no_move(make_table, board):
    table = make_table(board).wait(3)
    gap = table.state.legal_moves()[0].gap

    table.bench.circuit.sensors["matrix"].without_diode |= set(range(25))
    table.bench.glitch("a1", 1, table.now)  # Something must wake a simulated board at rest.

    assert (table.wait(3).status, table.played) == ("offline", [])
    assert table.words.startswith(f"{gap} may be a ghost")

"""A spike that gets past the drivers' short debounce may blink an LED, and leaves no other trace."""

from itertools import product

import pytest

from hw.sites import RING_CODES
from magmaboard.table.touch_filter import with_short_debounce
from tests.hw.table import board as changed_board
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.games.magma.positions import DEAL
from tests.magmaboard.games.under_pressure.tables import crater, hard
from tests.magmaboard.table.signals import SWITCHES, timed, untroubled

on_switches = pytest.mark.parametrize("board", SWITCHES)
spikes = pytest.mark.parametrize("ms", [3, 8])


def spike(table, site, ms):
    """Repeat it at every phase of the scan."""
    return timed(table, *[f"glitch {site} {ms}", 301] * 8)


@pytest.mark.parametrize("board", ["chess-hall", "chess-pico"])
@spikes
def test_a_spike_that_looks_like_a_whole_move_is_neither_sounded_nor_told(make_table, board, ms):
    table = make_table(board, dealt("R3 K1 R3 K1 R2 Y1 R2 Y1 G1", []))
    events, stamp = list(table.events), table.table.stamp
    spike(table, "d4", ms)

    assert table.table.stamp > stamp, "no spike got past the debounce"
    assert (table.played, table.sounds, table.events) == ([], [], events)
    assert untroubled(table)


@on_switches
@spikes
def test_a_spike_neither_ends_an_alarm_nor_raises_it_again(make_table, board, ms):
    table = make_table(board, DEAL).move("c2", "c3").wait(seconds=2)
    timed(table, f"glitch c3 {ms}", 100, f"glitch c3 {ms}", 103, f"glitch c3 {ms}")
    table.pace_ms = 25

    assert table.do(f"glitch c3 {ms}").status == "wrong"
    assert (table.alarms, table.sounds) == (1, ["mistake"])


@on_switches
def test_a_spike_leaves_the_menu_open_and_a_lift_closes_it(make_table, board):
    table = make_table(board, DEAL).do("turn 1")
    menu = table.display

    assert spike(table, "a3", 8).display == menu
    assert table.move("a3", "a3").display != menu


@on_switches
def test_spikes_without_end_do_not_condemn_a_sensor(make_table, board):
    table = timed(make_table(board, DEAL), *["glitch a3 6", 31] * 100)

    assert untroubled(table)
    assert table.make("a3-c3").played == ["a3-c3"]


@on_switches
@pytest.mark.parametrize("ahead", [20, 60, 90])
def test_a_spike_does_not_bring_the_next_touch_of_its_site_forward(make_table, board, ahead):
    steps = ["lift a3", 300, "glitch c3 8", ahead, "place c3", 80, "glitch a3 8", 12, "lift b3", 80, "place a3"]
    table = timed(make_table(board, DEAL), *steps)

    assert table.played == ["a3-c3"]
    assert untroubled(table)


@pytest.mark.parametrize("after", range(2, 14, 2))
def test_a_press_is_not_lost_in_a_spike_that_looks_like_a_landing(make_table, after):
    table = make_table("hex-pico", crater("a1 a1 a1 a1")).do("roll 3", "spin s")

    assert timed(table, "press ok", after, "glitch c3 8").played == ["3 cw"]


@pytest.mark.parametrize(
    ("name", "table", "filed", "in_play"),
    [("volcano-hall", "chain", 10, 1), ("volcano-hall", "chain", 120, 120), ("volcano-matrix", "matrix", 10, 10)],
)
def test_play_shortens_only_a_debounce_that_the_filter_can_stand_in_for(name, table, filed, in_play):
    assert (
        with_short_debounce(changed_board(name, **{table: {"debounce_ms": filed}})).parts[table].debounce_ms == in_play
    )


@pytest.mark.parametrize("apart", [10, 25, 55])
def test_a_tile_whose_switches_trip_apart_is_read_by_the_code_that_lasts(make_table, apart):
    for sides, order in product(range(1, 6), (1, -1)):
        table = make_table("hex-pico", hard(b2="n se"))
        chain = table.bench.circuit.sensors["chain"]
        switches = [table.board.chain.sites.index(f"b2.turn.{number}") for number in (1, 2, 3)]
        table.lift("b2.turn=0").wait(seconds=1).pace_ms = 0
        table.place(f"b2.turn={sides}")
        late = [switch for switch, on in zip(switches, RING_CODES[sides], strict=True) if on][::order][1:]
        for forced in (False, None):
            for switch in late:
                chain.sense(switch, [None], forced)
            table.run_to(table.now + apart)
        table.pace_ms = None
        table.wait(seconds=2).press("ok")

        assert table.played == [f"rotate b2 {sides}"]
        assert untroubled(table)


@pytest.mark.parametrize(("source", "middle"), [("a3", "b3"), ("e3", "d3"), ("c1", "c2"), ("c5", "c4")])
def test_a_spike_at_the_moment_of_a_lift_is_not_the_first_contact_of_its_landing(make_table, source, middle):
    table = make_table("volcano-hall", DEAL)
    timed(table, f"lift {source}", "glitch c3 8", 80, "place c3", 80, f"lift {middle}", 80, f"place {source}")

    assert table.played == [f"{source}-c3"]
    assert untroubled(table)

"""A board that nobody touches dims and sleeps, and a month of that loses nothing."""

import gc
import sys
import tracemalloc

import pytest

from magmaboard.app.panel.preferences import Preferences
from magmaboard.errors import Refused
from tests.magmaboard.running import PLAYER

BOARDS = ["volcano-hall", "volcano-pico"]
MINUTE, DAY = 60, 24 * 3600


def brightest(table):
    return max(map(max, table.leds.values()))


def is_dark(table):
    return not (brightest(table) or any(table.bench.display_pixels()))


@pytest.mark.parametrize("board", BOARDS)
def test_a_hint_dims_before_it_goes_dark_and_the_lift_that_wakes_the_board_counts(make_table, board):
    table = make_table(board).press("hint").wait(MINUTE)
    full, hinted, flow = brightest(table), table.showing("hint"), table.state.legal_moves()[0]

    assert 0 < brightest(table.wait(20 * MINUTE)) < full / 2 and table.display
    assert is_dark(table.wait(10 * MINUTE)) and table.showing("hint") == hinted != []

    table.make(flow).wait(1)
    assert (table.played, table.alarms, is_dark(table), bool(table.display)) == ([str(flow)], 0, False, True)


@pytest.mark.parametrize("button", ["undo", "roll", "hint", "power"])
def test_a_press_that_wakes_the_board_does_nothing_else(make_table, button):
    table = make_table("volcano-pico")
    table.make(table.state.legal_moves()[0]).wait(5)
    before = table.played, table.words, table.cues

    table.wait(DAY).do(f"hold {button}").wait(3).do(f"release {button}").wait(1)

    assert ((table.played, table.words, table.cues), is_dark(table)) == (before, False)


def test_the_turn_that_wakes_the_board_counts(make_table):
    awake, asleep = (make_table("volcano-pico").wait(seconds).do("turn 1").wait(1).display for seconds in (1, DAY))

    assert asleep == awake and any(line.startswith(">") for line in asleep)


def test_only_the_owner_sets_the_time_which_outlasts_a_restart(run):
    running = run()
    with pytest.raises(Refused, match="owner"):
        running.act("sleep", PLAYER, minutes=0)
    running.deal()

    running.act("sleep", minutes=0)
    running.wait(1000 * DAY)

    assert (Preferences(running.home).sleep_minutes, bool(running.session.pieces.bench.display())) == (0, True)


@pytest.fixture
def heap():
    """``heap()`` gives the bytes in use, but for the logs of fixed length that the chips' models and a Pico keep."""

    def measure():
        sys._clear_type_cache()  # Each match statement leaves a name in this cache, which has a fixed size.
        gc.collect()
        others = [
            tracemalloc.Filter(False, files) for files in ("*/hw/sim/*", "*/firmware_bridge/*", "*/tracemalloc.py")
        ]
        return sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces(others).traces)

    tracemalloc.start()
    yield measure
    tracemalloc.stop()


@pytest.mark.parametrize("board", BOARDS)
def test_thirty_days_of_sleeps_wakes_and_failing_parts_lose_no_touch_and_do_not_grow_the_heap(make_table, heap, board):
    table, sizes = make_table(board), []
    table.companion.recorder.usual_bytes = 1000  # At its usual size, the trace would take a year to fill up.
    for day in range(30):
        part = ("display", "buzzer", None)[day % 3]
        if part:
            table.bench.fit(part, False)
        else:
            table.do("unplug").wait(MINUTE).do("replug").wait(5)
        assert not brightest(table.wait(DAY))

        flow = table.state.legal_moves()[day % 5]
        assert (table.make(flow).played, table.status) == ([str(flow)], "ready")
        table.press("undo")
        while table.status != "ready":
            [touch, *_] = table.play.asked()
            (table.place if touch.landed else table.lift)(touch.place)
        if part:
            table.bench.fit(part, True)
        assert (table.wait(5).played, table.warnings, is_dark(table)) == ([], [], False)
        table.events.clear()
        sizes += [heap()] if day in (11, 14, 29) else []

    assert table.alarms == 0
    assert sizes[2] - sizes[1] < 4096  # The first measurement fills the caches of the measuring itself.


@pytest.mark.parametrize("line", ["sleep_minutes = -1", "sleep = 5"])
def test_a_wrong_line_in_the_preferences_costs_no_other(tmp_path, line):
    (tmp_path / "preferences.toml").write_text(f"{line}\nsound = false\nbrightness = 50\n")

    read = Preferences(tmp_path)

    assert (read.sound, read.brightness, read.sleep_minutes, "sleep" in read.problem) == (False, 50, 30, True)

import threading

import pytest

from hw.events import Button, Fault, Tapped, Turned
from tests.hw.table import PAD, Table, board

OK_PIN = 26
TAG = "04112233445566"


def presses(events):
    return [(event.name, event.down) for event in events if isinstance(event, Button)]


@pytest.mark.parametrize(
    "wiring", [board("volcano-hall"), board("volcano-hall", buttons={"active": "high"}), board("volcano-pico")]
)
def test_buttons_and_turns_arrive_in_order(wiring):
    table = Table(wiring)
    table.bench.turn(40)
    table.bench.press("ok")
    table.bench.press("undo")
    table.bench.release("ok")
    table.bench.turn(-3)
    events = table.settle()
    assert [event.steps if isinstance(event, Turned) else (event.name, event.down) for event in events] == [
        *(40, ("ok", True), ("undo", True), ("ok", False), -3)
    ]


def test_a_chattering_button_is_one_press_and_a_spike_is_none():
    table, events = Table(board("volcano-hall")), []
    wire = table.bench.circuit.wires[OK_PIN]
    for level, ms in [(False, 8), (None, 50), *[(False, 1), (None, 2)] * 5, (False, 80), *[(None, 1), (False, 1)] * 4]:
        wire.drive(level)
        events += table.wait(ms)
    wire.drive(None)
    assert presses(events + table.wait(50)) == [("ok", True), ("ok", False)]


def test_presses_caught_on_another_thread_while_the_host_was_busy_are_not_lost():
    table = Table(board("volcano-hall"))

    def press_twice():
        for level in (False, None, False, None):
            table.now += 60
            table.bench.step(table.now)
            table.bench.circuit.wires[OK_PIN].drive(level)

    finger = threading.Thread(target=press_twice)
    finger.start()
    finger.join()
    assert presses(table.wait(50)) == [("ok", True), ("ok", False)] * 2


def test_a_knob_rocked_short_of_a_detent_does_not_count():
    table = Table(board("volcano-hall"))
    for level in (False, None) * 5:
        table.bench.circuit.wires[16].drive(level)
    assert table.wait(50) == []


@pytest.mark.parametrize("wiring", [board("volcano-hall", pad=PAD), board("volcano-rfid", pad=PAD), board("hex-pico")])
def test_the_pad_reports_each_arrival_once(wiring):
    table = Table(wiring)
    for _ in range(2):
        table.bench.hold_to_pad(TAG)
        assert [(type(event), event.tag) for event in table.settle() + table.wait(500)] == [(Tapped, TAG)]
        table.bench.hold_to_pad(None)
        assert table.settle() == []


def test_a_dead_pad_is_a_fault_that_clears_and_the_switches_go_on():
    table = Table(board("volcano-hall", pad=PAD))
    table.bench.circuit.pad.dead = 0xFF
    [fault] = table.wait(1000)
    assert (fault.part, "3.3 V" in fault.problem) == ("pad", True)
    table.bench.put("a1")
    assert [event.site for event in table.settle()] == ["a1"]
    table.bench.circuit.pad.dead = None
    [mended] = table.wait(1000)
    assert mended == Fault(mended.at, "pad", None)


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
@pytest.mark.parametrize("changes", [1, 2, 4])
def test_every_click_counts_once_on_each_kind_of_knob(name, changes):
    table = Table(board(name, encoder={"changes": changes}))
    for steps in (1, 1, 1, -1, 3, -2):
        table.bench.turn(steps)
        assert sum(event.steps for event in table.settle() if isinstance(event, Turned)) == steps

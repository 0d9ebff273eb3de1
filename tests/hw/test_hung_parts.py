"""A touch is reported as quickly with an optional part hung as with it sound, and the part comes back."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from hw.direct import DirectRig
from hw.events import Sensed
from hw.screen import Screen
from hw.sim import Bench
from hw.sim.pi import SimulatedPi, WiredI2c
from tests.hw.table import Table, board


def test_a_locked_i2c_bus_holds_up_no_scan_on_a_pi():
    bench, freed, returned = Bench(board("volcano-hall")), Event(), []

    class Locked(WiredI2c):
        def write(self, address, data):
            returned.append(freed.wait(5))
            return super().write(address, data)

    pi = SimulatedPi(bench.circuit)
    with ThreadPoolExecutor(1) as writer:
        rig = DirectRig(bench.board, pi, pi.open_strip, lambda: Locked(bench.circuit), pi.pause, writer)
        rig.draw(Screen(("Back again",)), 0)

        def run(start, end):
            return [event for now in range(start, end) for event in (bench.step(now) or rig.poll(now))]

        run(0, 50)
        bench.put("c3")
        assert ([event.site for event in run(50, 70) if isinstance(event, Sensed)], returned) == (["c3"], [])

        freed.set()
        for now in range(70, 400):
            run(now, now + 1)
            writer.submit(int).result()
        assert bench.display() == ["Back again"]


def slowest_touch(table):
    waits = []
    for number in range(40):
        table.rig.draw(Screen((str(number) * 10,) * 8), table.now)
        table.wait(37)
        (table.bench.remove if number % 2 else table.bench.put)("c3")
        began = table.now
        while not any(isinstance(event, Sensed) for event in table.wait(1)):
            assert table.now < began + 1000
        waits.append(table.now - began)
    return max(waits)


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
def test_a_dead_display_pad_and_buzzer_delay_no_touch_and_come_back(name):
    table = Table(board(name))
    sound, pad = slowest_touch(table), table.bench.circuit.pad

    def fit(fitted):
        for part in ("display", "buzzer"):
            table.bench.fit(part, fitted)
        if pad:
            pad.dead = None if fitted else 0xFF

    fit(False)
    assert slowest_touch(table) <= sound

    fit(True)
    table.rig.draw(Screen(("Back again",)), table.now)
    table.wait(3000)
    assert table.bench.display() == ["Back again"]

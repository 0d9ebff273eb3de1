import random
import subprocess
import sys
import tracemalloc

import pytest

from hw.events import EMPTY, OCCUPIED, Offline, Snapshot
from hw.rig import HardwareError
from hw.sim import Bench
from tests.hw.table import SHIPPED, Table, board, changes

TAG = "04112233445566"


@pytest.mark.parametrize("name", SHIPPED)
def test_every_change_comes_within_settle_ms_and_a_jump_is_no_fault(name):
    table, rng = Table(board(name)), random.Random(name)
    assert [type(event) for event in table.opening] == [Snapshot]
    sites = sorted(site for site in table.bench.board.sensed if not site.endswith(".turn"))
    for jump in (0, 3, 700, 5_000, 86_400_000, 2**31):
        site = rng.choice(sites)
        for occupied in (True, False):
            table.now += jump
            began = table.now
            table.bench.put(site, TAG) if occupied else table.bench.remove(site)
            events = [event for event in table.settle() if not event.reading.settling]
            assert [(event.site, event.reading.occupied) for event in events] == [(site, occupied)]
            assert table.now - began <= table.bench.settle_ms


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico", "volcano-rfid"])
def test_what_changed_while_unplugged_is_in_the_next_snapshot(name):
    table = Table(board(name))
    table.bench.unplug()
    assert {type(event) for event in table.wait(table.bench.settle_ms)} == {Offline}
    table.bench.put("c3", TAG)
    table.settle()
    table.now += 60_000
    table.bench.replug()
    [snapshot] = [event for event in table.wait(table.bench.settle_ms) if isinstance(event, Snapshot)]
    assert [site for site, reading in snapshot.readings.items() if reading.occupied] == ["c3"]


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico", "volcano-rfid"])
def test_a_stuck_sensor_ignores_the_pieces_until_it_is_freed(name):
    table = Table(board(name), {"a1": TAG})
    table.bench.stick("a1", True)
    table.bench.remove("a1")
    table.bench.glitch("b1", 5, table.now)
    assert table.settle() == []
    table.bench.stick("a1", None)
    assert changes(table.settle()) == [("a1", EMPTY)]


def test_an_action_on_a_part_that_the_board_lacks_does_nothing():
    table = Table(board("hex-hall", buttons=None, encoder=None, leds=None))
    table.bench.put("c3.n")
    table.bench.remove("main")
    table.bench.turn_tile("c3", 2)
    table.bench.press("ok")
    table.bench.turn(1)
    table.bench.hold_to_pad(TAG)
    table.rig.show({"c3": (9, 9, 9)}, table.now)
    assert (table.wait(200), table.bench.leds()) == ([], {})


def test_a_border_takes_either_name_and_reports_the_board_file_s():
    table = Table(board("hex-pico"))
    table.bench.put("c4.s")
    assert changes(table.settle()) == [("c3.n", OCCUPIED)]


def test_benches_do_not_touch_each_other():
    first, second = Table(board("volcano-hall")), Table(board("volcano-hall"))
    first.bench.put("a1")
    first.bench.press("ok")
    assert second.wait(50) == []
    second.bench.close()
    assert len(first.settle()) == 2


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
def test_another_board_file_sees_the_wiring_as_it_really_is(name):
    wiring = board(name, chain={"sites": "- - c3 a1", "active": "high"}, leds={"sites": "a1 - c3", "order": "bgr"})
    table = Table(wiring)
    table.rig = table.bench.open(board(name, chain={"sites": "-"}, leds={"sites": "- - -"}).probe())
    assert set(table.settle()[-1].readings.values()) == {OCCUPIED}
    table.bench.put("c3")
    table.rig.show({"led.2": (0, 255, 0)}, table.now)
    assert changes(table.settle()) == [("channel.2", EMPTY)]
    assert table.bench.leds() == {"a1": (0, 0, 0), "c3": (0, 0, 102)}


def test_wrong_pins_reach_nothing():
    table = Table(board("volcano-hall"), told=board("volcano-hall", chain={"data": 4}, leds={"pin": 12}))
    table.rig.show({"a1": (255, 0, 0)}, table.now)
    assert [type(event) for event in table.opening] == [Offline]
    assert table.bench.leds()["a1"] == (0, 0, 0)


def test_a_file_for_the_other_kind_of_host_is_refused():
    with pytest.raises(HardwareError, match="has no bridge"):
        Bench(board("volcano-hall")).open(board("volcano-pico"))


def test_memory_stays_flat():
    table = Table(board("volcano-hall"))

    def play():
        for _ in range(100):
            for act, what in ((Bench.put, "a1"), (Bench.remove, "a1"), (Bench.press, "ok"), (Bench.release, "ok")):
                act(table.bench, what)
            table.settle()

    play()
    tracemalloc.start()
    play()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 10_000


def test_the_bench_needs_neither_led_library():
    script = """
import sys
sys.modules.update(dict.fromkeys(["rpi_ws281x", "_rpi_ws281x", "neopixel", "board"]))
import tomllib, seeds
from hw.board import parse_board
from hw.sim import Bench
bench = Bench(parse_board(tomllib.loads((seeds.FOLDER / "boards/volcano-hall.toml").read_text("utf-8"))))
bench.open().show({"a1": (255, 0, 0)}, 0)
print(bench.leds()["a1"])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "(102, 0, 0)\n"

"""The bridged rig from the chips to the events, through the real firmware and link on a simulated clock."""

from statistics import median

import pytest

from firmware_bridge.firmware import bridge
from firmware_bridge.firmware.outbox import CAPACITY
from firmware_bridge.firmware.ticks import MASK
from hw.events import Button, Fault, Offline, Reading, Sensed, Tapped, Turned
from hw.flashing import flash
from hw.lights import Shader
from hw.parts import Encoder
from hw.rig import HardwareError
from hw.sim.pico import REPLUG_MS
from scripts.benchmarks._rows import percentile
from scripts.benchmarks._timed_host import Slowness
from scripts.benchmarks.touch_to_light import delays
from tests.firmware_bridge.station import Station, kinds, occupied, sensed, shipped

TAP_MS = 130
"""How long a tag must lie on the pad to be sure of being read: a read, a reset of the reader and another read."""

RED, BLUE = (255, 0, 0), (0, 0, 255)
OK = 16


@pytest.fixture
def station():
    return Station(on=["a1", "e5"]).online()


@pytest.mark.parametrize("name", ["volcano-pico", "hex-pico", "chess-pico"])
@pytest.mark.parametrize("active", ["low", "high"])
def test_the_first_poll_gives_every_site(name, active):
    station = Station(shipped(name, chain={"active": active}), on=["c3"])

    [snapshot] = station.rig.poll(0)

    assert set(snapshot.readings) == station.board.sensed
    assert occupied(snapshot) == {"c3"}


def test_the_largest_board_is_served():
    inputs, leds = [f"channel.{n}" for n in range(512)], [f"led.{n}" for n in range(256)]
    station = Station(shipped(chain={"sites": inputs}, leds={"sites": leds, "budget_ma": 20_000})).online()
    colours = {site: (n, 255 - n, n * 7 % 256) for n, site in enumerate(leds)}

    station.show(**colours)

    assert sensed(station.move("channel.511", True)) == [("channel.511", True)]
    assert station.circuit.strip.held == Shader(station.board.leds).frame(colours)


def test_a_board_of_sensors_alone_is_served():
    station = Station(shipped(chain={"check_pattern": None}, leds=None, pad=None, buttons=None, encoder=None)).online()
    station.show(a1=RED)

    assert sensed(station.move("b2", True, 5000)) == [("b2", True)]


def test_changes_come_in_the_order_and_at_the_times_of_the_hands(station):
    events = station.move("e5", False, 2) + station.move("a1", False, 13) + station.move("e5", True)

    assert sensed(events) == [("e5", False), ("a1", False), ("e5", True)]
    assert [event.at for event in events] == [110, 112, 125]


@pytest.mark.parametrize("offset", [0, 0.5, 0.99])
@pytest.mark.parametrize("ms", [1, 5, 8])
def test_a_glitch_is_swallowed(station, offset, ms):
    station.wait(offset)

    assert station.move("a1", False, ms) + station.move("a1", True, 100) == []


def test_one_chattering_switch_does_not_hold_up_another(station):
    station.set("a1", False)
    events = [event for n in range(12) for event in station.move("b1", n % 2 == 0, 1)]

    assert sensed(events) == [("a1", False)]


@pytest.mark.parametrize("before_wrap", range(95, 125, 6))
def test_nothing_is_upset_when_the_ticks_wrap(before_wrap):
    station = Station(ticks=MASK - before_wrap).online()
    station.show(a1=RED)
    events = station.move("a1", True, 8) + station.move("a1", False, 2) + station.move("b1", True, 4000)

    assert events == [Sensed(120, "b1", Reading(True))]
    assert set(station.lit()) == {"a1"}


def test_a_tile_is_read_once_its_ring_has_settled():
    station = Station(shipped("hex-pico")).online()

    events = station.move("c3.turn.1", True, 20) + station.move("c3.turn.2", True, 100)

    assert [(event.site, event.reading) for event in events] == [("c3.turn", Reading(True, turned=1))]


@pytest.mark.parametrize("active", ["low", "high"])
def test_a_bouncing_button_is_one_press(active):
    station = Station(shipped(buttons={"active": active, "ok": None})).online()
    undo, down = station.board.button_wiring.undo, active == "high"

    bounces = [(down, 2), (None, 1), (down, 50), (None, 1), (down, 1), (None, 50)]
    events = [event for level, ms in bounces for event in station.pin(undo, level, ms)]

    assert events == [Button(113, "undo"), Button(165, "undo", False)]


def test_the_encoder_counts_whole_detents_either_way(station):
    def edges(*levels):
        return [event.steps for pin, level in levels for event in station.pin(pin, level, 1) if type(event) is Turned]

    a, b = station.board.encoder.a, station.board.encoder.b

    assert edges((a, False), (a, None), (a, False), (b, False), (a, None), (b, None)) == [1]
    assert edges((b, False), (a, False), (b, None), (a, None)) == [-1]
    assert edges((a, False), (b, False), (b, None), (a, None)) == []


def test_a_tap_is_read_whenever_it_comes_and_a_dead_pad_is_named(station):
    for n in range(60):
        station.wait(4300 + 7 * n)
        station.circuit.pad.tags = ["04112233445566"]
        assert [event.tag for event in station.wait(TAP_MS)] == ["04112233445566"]
        station.circuit.pad.tags = []

    station.circuit.pad.dead = 0xFF
    [fault] = station.wait(2000)
    assert (fault.part, "3.3 V" in fault.problem) == ("pad", True)
    station.circuit.pad.dead = None
    assert [(event.part, event.problem) for event in station.wait(2000)] == [("pad", None)]


def test_a_broken_chain_is_offline_and_never_a_move(station):
    station.circuit.sensors["chain"].cut(after=2)
    [offline] = station.wait(500)
    assert "check pattern" in offline.why

    assert station.move("a1", False) == []
    station.circuit.sensors["chain"].cut(None)
    [snapshot] = station.wait(100)
    assert occupied(snapshot) == {"e5"}


def test_a_chain_that_is_broken_from_the_start_gives_no_snapshot_until_it_is_mended():
    station = Station(on=["e5"])
    station.circuit.sensors["chain"].cut(after=1)
    assert kinds(station.wait(500)) == ["Offline"]

    station.circuit.sensors["chain"].cut(None)
    assert [occupied(event) for event in station.wait(100)] == [{"e5"}]


@pytest.mark.parametrize("ms", [700, 2600, 3_600_000, MASK + 1])
def test_a_jump_of_the_clock_is_not_a_silent_link(station, ms):
    station.show(a1=RED)
    frames = station.circuit.strip.frames

    assert [station.jump(ms) for _ in range(8)] == [[]] * 8
    assert station.circuit.strip.frames == frames


def test_a_host_that_was_stalled_blames_nobody_and_gets_its_lights_back(station):
    station.show(a1=RED)
    lit = station.lit()
    for _ in range(500):
        station.now += 10
        station.set("b1", station.now > 4000)
        station.pico.run(station.now)
    assert station.lit() != lit

    assert station.wait(10) == [Sensed(4020, "b1", Reading(True))]
    assert station.lit() == lit


def test_what_happens_while_the_cable_is_out_is_replayed_before_the_snapshot(station):
    station.show(a1=RED)
    station.pico.unplug()
    events = station.move("a1", False, 900) + station.move("c3", True, 900)
    events += station.pin(OK, False) + station.pin(OK, None)
    station.circuit.pad.tags = ["DEADBEEF"]
    events += station.wait(1500)
    assert set(kinds(events)) == {"Offline"}
    assert set(station.lit().values()) == {(3, 3, 3)}

    station.show(c3=BLUE)
    station.pico.replug()
    *replayed, tap, snapshot = station.wait(REPLUG_MS)

    assert replayed == [Sensed(110, "a1", Reading(False)), Sensed(1010, "c3", Reading(True))]
    assert tap == Tapped(tap.at, "DEADBEEF")
    assert occupied(snapshot) == {"c3", "e5"}
    assert station.lit() == {"c3": (0, 0, 102)}


def test_one_poll_after_a_jump_finds_the_cable_out_and_one_finds_it_back(station):
    station.pico.unplug()
    assert kinds(station.jump(3000)) == ["Offline"]
    station.pico.replug()
    assert kinds(station.jump(3000)) == ["Snapshot"]


@pytest.mark.parametrize(("changes", "replayed"), [(CAPACITY, CAPACITY), (CAPACITY + 1, 0)])
def test_a_history_is_replayed_whole_or_not_at_all(station, changes, replayed):
    station.pico.unplug()
    for n in range(changes):
        station.move("b2", n % 2 == 0, 12)
    station.pico.replug()
    events = station.wait(1000)

    assert kinds(events) == ["Sensed"] * replayed + ["Snapshot"]
    assert ("b2" in occupied(events[-1])) == bool(changes % 2)


def test_a_button_held_as_the_pico_restarts_comes_up(station):
    station.pin(OK, False)
    station.circuit.wires[OK].drive(None)
    station.pico.restart()

    assert [(event.name, event.down) for event in station.wait(1000) if type(event) is Button] == [("ok", False)]


@pytest.mark.parametrize(("cause", "advice"), [("power", "supply is weak"), ("watchdog", "stalled")])
def test_a_restart_is_a_fault_for_a_minute_and_the_lights_return(station, cause, advice):
    station.show(a1=RED)
    station.move("b1", True)
    station.pico.restart(cause)
    station.set("a1", False)
    station.wait(1)
    assert set(station.lit().values()) == {(3, 3, 3)}

    fault, snapshot = station.wait(1000)
    assert (fault.part, advice in fault.problem) == ("bridge", True)
    assert occupied(snapshot) == {"b1", "e5"}
    assert station.lit() == {"a1": (102, 0, 0)}
    assert sensed(station.move("b1", False)) == [("b1", False)]
    assert station.jump(60_000) == [Fault(station.now, "bridge", None)]


def test_a_link_that_falls_silent_is_offline_within_three_seconds(station):
    send, station.pico.send = station.pico.send, lambda line: True

    [offline] = station.wait(2500)
    assert "does not answer" in offline.why
    assert station.wait(30_000) == []

    station.pico.send = send
    assert kinds(station.wait(1000)) == ["Snapshot"]


def test_other_firmware_asks_for_a_flash(monkeypatch):
    monkeypatch.setattr(bridge, "VERSION", 7)

    [offline] = Station().wait(5000)

    assert isinstance(offline, Offline)
    assert "protocol 7" in offline.why
    assert "`magmaboard flash`" in offline.why


def test_another_boards_pico_is_not_driven(station):
    stranger = Station(shipped(bridge={"identity": "e661"}))
    [offline] = stranger.wait(3000)
    assert "is simulated, and this board's is e661" in offline.why
    assert stranger.circuit.strip.frames == 0

    station.pico.identity = "another"
    station.pico.restart()
    assert set(kinds(station.wait(3000))) == {"Offline"}


def test_settings_that_the_pico_refuses_are_reported():
    board = shipped()
    board.parts["encoder"] = Encoder(a=20, b=99)

    [offline] = Station(board).wait(3000)

    assert "refused this board's settings (invalid pin)" in offline.why


def test_only_changed_leds_are_sent(station):
    picture = dict.fromkeys(["a1", "b1", "c1", "d1"], BLUE)
    station.show(**picture)
    written, write = [], station.pico.cable.write
    station.pico.cable.write = lambda data: written.append(data) or write(data)

    station.show(**picture)
    station.wait(1)
    station.show(**picture | {"a1": (0, 0, 0), "c1": (0, 0, 0)})

    assert [line.split(b"*")[0].split()[3:] for line in written] == [[b"0000000002"]]


def test_closing_leaves_the_lights_dark_and_the_next_host_starts_afresh(station):
    station.show(a1=RED)
    station.rig.close()
    station.set("a1", False)
    for _ in range(500):
        station.now += 10
        station.pico.run(station.now)
    assert station.lit() == {}

    station.rig = station.pico.rig(station.board)
    assert [occupied(event) for event in station.wait(10)] == [{"e5"}]


@pytest.mark.parametrize(("name", "limit_ms"), [("volcano-pico", 25), ("hex-pico", 35)])
def test_touch_to_light_on_the_modelled_clock(name, limit_ms):
    found, presses = delays(name, 200, Slowness(code=0))  # The host's own time is for the benchmark to judge.

    assert len(found) > 80
    assert min(found) > 4
    assert median(found) < 0.6 * limit_ms
    assert percentile(found, 99) < limit_ms
    assert min(presses) > 10


def test_flashing_fails_as_hardware_does(tmp_path):
    with pytest.raises(HardwareError, match="There is no Pico at"):
        flash(str(tmp_path / "ttyACM0"))

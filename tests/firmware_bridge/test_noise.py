"""Seeded property tests of both ends: whatever the line does, no false event, no crash and no growing buffer."""

import gc
import tracemalloc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware_bridge.firmware.wire import MAX_TEXT, Decoder, encode, in_runs
from hw.events import Offline, Sensed, Snapshot
from hw.lights import Shader
from hw.sim.pico import SimulatedPico
from tests.firmware_bridge.station import Station, kinds, occupied, sensed, shipped
from tests.hw.table import current_ma

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
BOOT_TEXT = b'MPY: soft reboot\r\nMicroPython v1.29.0; Raspberry Pi Pico with RP2040\r\nType "help()"\r\n>>> AT$QCDMG\r'
SQUARES = ["a1", "b2", "c3", "d4", "e5"]
BOARD = shipped(pad=None)

texts = st.text("abcxyz0189 =,-", min_size=1, max_size=MAX_TEXT)
junk = st.binary(max_size=40) | st.sampled_from([BOOT_TEXT, b"$" + b"x" * 5000, b"$change 0 0 inp", b"\n\n$*\n"])
words = st.sampled_from(
    ["", "-", "-1", "0", "1", "2", "3", "7", "99999", "9" * 200, "ff", "zz", "ffffffff", "ffffffff00", "00000001", "é"]
) | st.sampled_from(
    ["input", "button", "turn", "tag", "chain", "pad", "simulated", "leds=22,999,5", "chain=1", "=", "x=1"]
)


def nonsense(*verbs):
    line = st.tuples(st.sampled_from(verbs), st.lists(words, max_size=7))
    return st.lists(line.map(lambda parts: " ".join([parts[0], *parts[1]])), max_size=8)


def damage(data, random, rate):
    """One of the things that a bad line does, at this rate."""
    if not data or random.random() >= rate:
        return data
    at = random.randrange(len(data))
    flipped = bytes([data[at] ^ 1 << random.randrange(8)])
    return random.choice(
        [
            b"",
            data[:at],
            data[at:],
            data[:at] + flipped + data[at + 1 :],
            data[:at] + random.randbytes(20) + data[at:],
            BOOT_TEXT + data,
            b"$" + b"7" * 700 + data,
        ]
    )


class NoisyPico(SimulatedPico):
    def __init__(self, circuit, random):
        self.random, self.rate = random, 0
        super().__init__(circuit)

    def open(self):
        cable = super().open()
        read, write, held = cable.read, cable.write, bytearray()

        def read_some():
            held.extend(read())
            data = bytes(held[: self.random.choice([1, 7, 64, 4096]) if self.rate else None])
            del held[: len(data)]
            return data

        def write_badly(data):
            count = self.random.choice([len(data), len(data), min(len(data), 9), 0]) if self.rate else len(data)
            write(damage(data[:count], self.random, self.rate))
            return count

        cable.read, cable.write = read_some, write_badly
        return cable

    def send(self, line):
        return super().send(damage(line, self.random, self.rate))


@seeded
@given(st.lists(st.tuples(junk, texts), max_size=6), st.integers(1, 300))
def test_every_intact_line_is_found_among_junk_however_it_is_split(pieces, size):
    stream, decoder = b"".join(noise + encode(text) for noise, text in pieces), Decoder()

    found = [line for start in range(0, len(stream), size) for line in decoder.feed(stream[start : start + size])]

    assert found == [text.split(" ") for _, text in pieces]


def test_no_line_survives_a_flipped_bit():
    line = encode("change 41 0 input 12 1")
    for bit in range(8 * len(line)):
        assert Decoder().feed((int.from_bytes(line) ^ 1 << bit).to_bytes(len(line))) == []


def test_a_line_over_the_limit_is_dropped_even_with_a_good_checksum():
    assert Decoder().feed(encode("x" * MAX_TEXT) + encode("y" * (MAX_TEXT + 1))) == [["x" * MAX_TEXT]]


@pytest.mark.parametrize("seed", range(30))
def test_a_bad_line_loses_no_change_and_invents_none(seed):
    random = Random(seed)
    station = Station(BOARD, pico=NoisyPico, random=random).online()
    station.pico.rate = random.choice([0.05, 0.2, 0.5])
    on, truth, events, colours = set(), [], [], {}
    for _ in range(120):
        site = random.choice(SQUARES)
        on ^= {site}
        truth.append((site, site in on))
        events += station.move(site, site in on, random.choice([12, 30, 200]))
        colours = {site: tuple(random.randbytes(3)) for site in random.sample(sorted(BOARD.lit), random.randrange(50))}
        station.show(**colours)
        if random.random() < 0.03:
            station.pico.unplug()
        elif random.random() < 0.3:
            station.pico.replug()
    station.pico.rate = 0
    station.pico.replug()
    events += station.wait(3000)

    assert sensed(events) == truth
    assert set(kinds(events)) <= {"Sensed", "Offline", "Snapshot"}
    assert [event.at for event in events] == sorted(event.at for event in events)
    believed, online = set(), True
    for event in events:
        if isinstance(event, Sensed):
            believed ^= {event.site}
        else:
            online = isinstance(event, Snapshot)
            assert not online or occupied(event) == believed
    assert online
    assert station.circuit.strip.held == Shader(BOARD.leds).frame(colours)


@seeded
@given(st.lists(junk, max_size=6))
def test_junk_at_either_end_changes_nothing(noises):
    station = Station(BOARD).online()
    station.show(a1=(9, 9, 9))
    lit, events = station.lit(), []
    for noise in noises:
        station.pico.cable.to_host += noise
        station.pico.cable.write(noise)
        events += station.wait(50)
    events += station.move("c3", True)

    assert sensed(events) == [("c3", True)]
    assert len(events) == 1
    assert station.lit() == lit


@seeded
@given(nonsense("hello", "start 00000001", "start 00000001 0", "ping", "lights", "lights 1 3", "bye", "frob"))
def test_the_firmware_outlives_well_formed_nonsense(lines):
    station = Station(BOARD).online()
    for line in lines:
        station.pico.cable.write(in_runs(encode(line)))
        assert current_ma(station.circuit.strip.held) <= BOARD.leds.budget_ma

    station.rig = station.pico.rig(BOARD)
    assert sensed(station.online().move("c3", True)) == [("c3", True)]


@seeded
@given(nonsense("bridge", "bridge 1", "change", "change 0 0", "change 1 0", "state", "state 0 0", "status", "refused"))
def test_the_host_outlives_well_formed_nonsense(lines):
    station = Station(BOARD).online()
    station.pico.cable.to_host += b"".join(map(encode, lines))
    station.wait(100)

    station.pico.restart()
    assert sensed(station.wait(1000)[-1:] + station.move("c3", True)) == [("c3", True)]


def test_a_prompt_that_echoes_is_not_a_bridge():
    class Prompt(SimulatedPico):
        def waiting(self):
            if self.cable:
                self.cable.to_host += b">>> " + self.read(4096).replace(b"\n", b"\r\n")
            return False

    [offline] = Station(BOARD, pico=Prompt).wait(10_000)

    assert isinstance(offline, Offline)
    assert offline.at < 3000
    assert "`magmaboard flash`" in offline.why


@pytest.mark.parametrize("fault", ["endless line to the host", "endless line to the Pico", "stalled port", "no cable"])
def test_no_buffer_grows(fault):
    station = Station(BOARD).online()

    def suffer(rounds):
        for n in range(rounds):
            cable = station.pico.cable
            if fault == "no cable":
                station.pico.unplug()
            elif fault == "stalled port":
                cable.write = lambda data: 0
            elif fault == "endless line to the host":
                cable.to_host += b"x" * 1000
            else:
                cable.write(in_runs(b"x" * 1000))
            station.show(a1=(n % 2 * 255, 9, 9))
            station.move("a1", n % 2 == 0, 20)
        gc.collect()  # which also empties the interpreter's lists of spare objects
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before, after = suffer(300), suffer(600)
    finally:
        tracemalloc.stop()

    assert after - before < 4000


@seeded
@given(st.integers(59, 4000), st.binary(min_size=3, max_size=3), st.integers(1, 58))
def test_the_firmware_caps_the_current_whatever_the_host_asks(budget_ma, colour, count):
    station = Station(BOARD).online()
    cable, strip = station.pico.cable, station.circuit.strip
    cable.write(encode(f"start 00000001 -1 leds=22,58,{budget_ma}"))

    cable.write(encode(f"lights 1 3 {colour.hex()}{bytes(range(count)).hex()}"))

    asked = (colour * count).ljust(len(strip.held), b"\0")
    assert current_ma(strip.held) <= budget_ma
    if current_ma(asked) <= budget_ma:
        assert strip.held == asked
    elif budget_ma >= 73:
        assert [bool(level) for level in strip.held] == [bool(level) for level in asked]

    cable.write(encode(f"lights 2 2 000000{bytes(range(count - 1)).hex()}" if count > 1 else "lights 2 2"))
    if budget_ma >= 58 + 60:
        assert strip.held == (bytes(3 * count - 3) + colour).ljust(len(strip.held), b"\0")

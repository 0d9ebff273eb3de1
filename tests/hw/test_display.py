"""The display on both hosts, judged by what the model of its chip shows."""

from random import Random

import pytest
import segno
from hypothesis import given, settings
from hypothesis import strategies as st

from hw.events import Fault, Offline, Sensed, Snapshot
from hw.font import GLYPHS
from hw.screen import COLUMNS, COLUMNS_BESIDE_PICTURE, ROWS, Screen
from hw.sim import Bench
from scripts.benchmarks.display import costs
from tests.hw.table import SHIPPED, Table, board

HOSTS = ["volcano-hall", "volcano-pico"]
PRINTABLE = "".join(map(chr, range(32, 127)))


@pytest.fixture(params=HOSTS)
def table(request):
    return Table(board(request.param))


def draw(table, *lines, picture=()):
    table.rig.draw(Screen(lines, picture), table.now)
    return table.settle()


def qr(version):
    return tuple(tuple(map(bool, row)) for row in segno.make("http://pi/", version=version).matrix)


def faults(events):
    return [(event.part, event.problem is not None) for event in events if isinstance(event, Fault)]


def test_every_printable_character_can_be_told_from_every_other(table):
    lines = [PRINTABLE[start : start + COLUMNS] for start in range(0, len(PRINTABLE), COLUMNS)]
    draw(table, *lines)
    assert table.bench.display() == lines
    assert len(set(GLYPHS.values())) == len(PRINTABLE)


def test_text_is_reduced_to_ascii_and_cut_to_fit(table):
    draw(table, "Zoë’s 5×5 – 火…", "x" * 30, "Işık Søren Łucja Иван", *"abcdefgh")  # noqa: RUF001
    assert table.bench.display() == ["Zoe's 5x5 - Huo...", "x" * COLUMNS, "Isik Soren Lucja Ivan", *"abcde"]


@pytest.mark.parametrize(("version", "scale"), [(1, 3), (2, 2), (3, 2), (4, 1), (11, 1)])
def test_a_qr_code_is_dark_on_a_lit_ground_and_as_large_as_fits(table, version, scale):
    code = qr(version)
    draw(table, "x" * COLUMNS, picture=code)

    assert (table.bench.display(), table.bench.display_picture()) == (["x" * COLUMNS_BESIDE_PICTURE], code)
    lit = sum(byte.bit_count() for at, byte in enumerate(table.bench.display_pixels()) if at % 128 >= 64)
    assert lit == 64 * 64 - scale**2 * sum(map(sum, code))


def test_a_code_too_big_for_the_display_is_left_out(table):
    draw(table, "x" * COLUMNS, picture=qr(12))
    assert (table.bench.display(), table.bench.display_picture()) == (["x" * COLUMNS], ())


@settings(max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.lists(st.text(" il#", max_size=COLUMNS), max_size=ROWS), st.booleans()), min_size=1))
def test_a_screen_looks_the_same_whatever_came_before(screens):
    used, fresh = Table(board("volcano-hall")), Table(board("volcano-hall"))
    for lines, pictured in screens:
        draw(used, *lines, picture=qr(2) if pictured else ())
    draw(fresh, *lines, picture=qr(2) if pictured else ())
    assert used.bench.display_pixels() == fresh.bench.display_pixels()


def test_draw_writes_nothing_itself_and_poll_only_what_changed(table):
    chip = table.bench.circuit.display
    draw(table, "Flows: 11", "Ann to move")
    before, began = chip.received, table.now

    table.rig.draw(Screen(("Flows: 12", "Ann to move")), table.now)
    assert (chip.received, table.bench.drawing, table.bench.settled) == (before, True, False)
    table.settle()
    assert 0 < chip.received - before <= 15
    assert (table.bench.display(), table.now) == (["Flows: 12", "Ann to move"], began)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_board_built_without_the_optional_parts_shows_no_fault(name):
    bench = Bench(board(name))
    bench.fit("display", False)
    bench.fit("buzzer", False)
    rig, now, events = bench.open(), 0, []
    rig.draw(Screen(("Unseen",)), now)
    rig.play([(440, 50)], now)
    while now < 3000:
        events += rig.poll(now)
        now = min(rig.due, bench.due)

    assert [type(event) for event in events] == [Snapshot]
    assert (rig.has_display, bench.settled, bench.display(), bench.tunes()) == (False, True, [], [])
    bench.fit("display", True)
    while not bench.settled:
        now = min(rig.due, bench.due)
        assert rig.poll(now) == []
    assert (rig.has_display, bench.display()) == (True, ["Unseen"])


@pytest.mark.parametrize("name", HOSTS)
def test_a_file_that_lists_neither_part_takes_the_calls(name):
    table = Table(board(name, display=None, buzzer=None))
    table.rig.play([(440, 50)], table.now)
    assert draw(table, "Unseen") == []
    assert (table.rig.has_display, table.bench.sounding, table.bench.display_pixels()) == (False, False, bytes(1024))


@pytest.mark.parametrize("name", HOSTS)
@pytest.mark.parametrize(("address", "found"), [(0x3C, False), (0x3D, True)])
def test_only_the_chip_s_own_address_reaches_it(name, address, found):
    table = Table(board(name, display={"address": 0x3D}), told=board(name, display={"address": address}))
    assert (table.rig.has_display, faults(table.opening)) == (found, [])


def test_a_display_that_stops_is_a_fault_while_play_goes_on_and_then_is_redrawn(table):
    draw(table, "Before", "Unchanged")
    table.bench.fit("display", False)
    assert (faults(table.settle()), table.rig.has_display) == ([("display", True)], False)

    table.bench.put("a1")
    assert [type(event) for event in draw(table, "After", "Unchanged") + table.wait(5000)] == [Sensed]

    table.bench.fit("display", True)
    assert (faults(table.settle()), table.rig.has_display) == ([("display", False)], True)
    assert table.bench.display() == ["After", "Unchanged"]


def test_a_dip_in_its_supply_that_no_write_met_is_mended_in_time(table):
    draw(table, "Again")
    table.bench.fit("display", False)
    table.bench.fit("display", True)
    assert (table.wait(31_000), table.bench.display()) == ([], ["Again"])


def test_closing_blanks_it_and_the_next_rig_lights_it(table):
    draw(table, "Secret")
    table.bench.close()
    assert table.bench.display_pixels() == bytes(1024)

    table.rig = table.bench.open()
    assert (faults(draw(table, "New")), table.bench.display()) == ([], ["New"])


def test_a_pico_blanks_it_without_a_host_and_it_returns_with_the_cable():
    table = Table(board("volcano-pico"))
    draw(table, "Secret")
    table.bench.unplug()
    assert {type(event) for event in table.wait(3000)} == {Offline}
    assert (table.bench.display(), table.rig.has_display, table.bench.settled) == ([], False, True)

    table.bench.replug()
    assert (faults(table.settle()), table.bench.display()) == ([], ["Secret"])


def test_a_host_that_stalled_until_its_pico_gave_up_gets_the_screen_back():
    table = Table(board("volcano-pico"))
    draw(table, "Back")
    for _ in range(6):
        table.now += 500
        table.bench.host.pico.run(table.now)
    assert table.bench.display() == []
    assert (table.wait(100), table.bench.display()) == ([], ["Back"])


@pytest.mark.parametrize("seed", range(5))
def test_lost_pieces_and_lost_answers_leave_no_wrong_pixel(seed):
    table, rng, lost = Table(board("volcano-pico")), Random(seed), []
    pico = table.bench.host.pico

    def lossy(send, verb, taken):
        def sometimes(data):
            if verb in data and rng.random() < 0.05:
                lost.append(data)
                return taken(data)
            return send(data)

        return sometimes

    pico.cable.write, pico.send = lossy(pico.cable.write, b"$draw", len), lossy(pico.send, b"$drew", bool)
    lines = ["".join(rng.choices(PRINTABLE[1:], k=COLUMNS)) for _ in range(ROWS)]

    assert (draw(table, *lines), table.bench.display()) == ([], lines)
    assert lost


@pytest.mark.parametrize("name", ["volcano-hall", "chess-hall", "volcano-pico", "hex-pico"])
def test_drawing_without_pause_delays_no_scan_and_no_light_by_more_than_2_ms(name):
    found = costs(name, runs=2)
    assert max(found.scan_late, found.light_late) <= 2
    assert 90 < found.full_screen < 700


@pytest.mark.parametrize("wiring", [board("volcano-hall", chain={"scan_ms": 1}), board("hex-rfid")])
def test_sensors_that_leave_no_gap_neither_starve_the_display_nor_wait_2_ms_for_it(wiring):
    from hw.direct import DirectRig
    from hw.sim.pi_timing import TimedPi

    bench = Bench(wiring)
    pi, bus_ms = TimedPi(bench.circuit), []
    bus = pi.open_i2c()

    def timed_write(address, data, write=bus.write):
        before, answered = pi.spent_ms, write(address, data)
        bus_ms[-1] += pi.spent_ms - before
        return answered

    bus.write = timed_write
    rig, now = DirectRig(wiring, pi, pi.open_strip, lambda: bus), 0
    rig.draw(Screen(("Patience",) * ROWS), now)
    while rig.drawing:
        assert now < 1500
        bench.step(now)
        pi.spent_ms = 0
        bus_ms.append(0)
        rig.poll(now)
        now = max(now + pi.spent_ms, rig.due)

    assert bench.display() == ["Patience"] * ROWS
    assert 1 < max(bus_ms) < 2

"""Matrices, expanders and switches with a pin each, on both hosts."""

from random import Random

import pytest

from hw.events import OCCUPIED, Fault, Offline, Sensed, Snapshot
from hw.screen import Screen
from hw.sim.expanders import IOCON, IODIR, IPOL
from tests.hw.table import Table, board, changes

SQUARES = [f"{column}{row}" for row in "12345" for column in "abcde"]
MATRICES, EXPANDERS = ["volcano-matrix", "volcano-matrix-pico"], ["volcano-expanders", "volcano-expanders-pico"]
ON_PINS = {"pins": [6, 7, 8, 9, 26, 27, 28, 10, 11], "sites": "a1 b1 c1 d1 e1 a2 b2 c2 d2"}


def occupied(snapshot):
    assert isinstance(snapshot, Snapshot)
    return {site for site, reading in snapshot.readings.items() if reading.occupied}


def model(table):
    [sensors] = table.bench.circuit.sensors.values()
    return sensors


def stripped(name, sites=SQUARES, pieces=(), **keys):
    """A matrix without the diodes of these sites."""
    table = Table(board(name, matrix=keys), dict.fromkeys(pieces))
    model(table).without_diode |= {SQUARES.index(site) for site in sites}
    return table


def toggle(table, on, site):
    (table.bench.remove if site in on else table.bench.put)(site)
    on ^= {site}
    return table.settle()


WIRINGS = {
    **{f"{name} {on}": board(name, matrix={"active": on}) for name in MATRICES for on in ("low", "high")},
    **{f"{name} {on}": board(name, expanders={"active": on}) for name in EXPANDERS for on in ("low", "high")},
    **{
        f"pins of a Pico {on}": board("volcano-pico", chain=None, pad=None, switches=ON_PINS | {"active": on})
        for on in ("low", "high")
    },
    "chess-matrix-pico": board("chess-matrix-pico"),
    "four kinds on a Pico": board(
        "volcano-pico",
        pad=None,
        chain={"sites": "a1 b1 c1"},
        switches={"pins": [6, 7], "sites": "d1 e1", "active": "high", "debounce_ms": 30},
        matrix={"rows": [8, 9], "columns": [10, 11, 12], "sites": "a2 b2 c2 a3 b3 c3"},
        expanders={"sda": 26, "scl": 27, "addresses": [0x27], "sites": "a4 - - - - - - - b4"},
    ),
}


@pytest.mark.parametrize("wiring", WIRINGS.values(), ids=WIRINGS)
def test_each_change_is_reported_once_for_its_own_site_whatever_else_is_on(wiring):
    rng, sites = Random(1), sorted(wiring.sensed)
    on = set(rng.sample(sites, len(sites) // 2))
    table = Table(wiring, dict.fromkeys(on))
    assert [occupied(event) for event in table.opening] == [on]

    for site in rng.sample(sites * 2, 2 * len(sites)):
        assert [(event.site, event.reading.occupied) for event in toggle(table, on, site)] == [(site, site in on)]
    table.bench.glitch(sites[0], 5, table.now)
    assert table.wait(100) == []


@pytest.mark.parametrize("name", MATRICES)
def test_diodes_that_point_the_other_way_read_nothing(name):
    table = Table(board(name, matrix={"active": "high"}), {"c3": None}, told=board(name))
    assert occupied(table.opening[0]) == set()


@pytest.mark.parametrize("active", ["low", "high"])
@pytest.mark.parametrize("name", MATRICES)
def test_without_diodes_the_fourth_corner_is_named_and_never_sensed(name, active):
    table = stripped(name, pieces=["a1", "c1"], active=active)
    table.wait(100)

    table.bench.put("a4")
    [offline] = table.wait(500)
    assert offline.why.startswith("a4 or c4 may be a ghost") and "diode" in offline.why

    table.bench.remove("a4")
    assert [occupied(event) for event in table.wait(500)] == [{"a1", "c1"}]
    assert not model(table).shorted


@pytest.mark.parametrize("name", MATRICES)
def test_one_missing_diode_is_found_by_its_row_though_no_reading_changes(name):
    table = stripped(name, ["b3"], pieces=SQUARES[1:])

    [offline] = table.wait(3000)  # A simulated Pico at rest scans only twice a second.

    assert isinstance(offline, Offline) and "missing or shorted, in row 3" in offline.why


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("name", MATRICES)
def test_whichever_diodes_are_missing_nothing_false_is_ever_reported(name, seed):
    rng, on, heard = Random(seed), set(), []
    table = stripped(name, rng.sample(SQUARES, rng.choice([3, 12, 25])))
    for _ in range(120):
        site = rng.choice(sorted(on) if rng.random() < len(on) / 12 else SQUARES)
        for event in [*toggle(table, on, site), *table.wait(rng.uniform(60, 70))]:
            heard.append(type(event))
            assert not isinstance(event, Sensed) or (event.site, event.reading.occupied) == (site, site in on)
            assert not isinstance(event, Snapshot) or occupied(event) == on
    assert {Sensed, Offline, Snapshot} == set(heard)


@pytest.mark.parametrize("name", EXPANDERS)
def test_an_expander_that_fails_is_named_and_read_again_when_it_is_back(name):
    table = Table(board(name), {"a1": None})
    chip = model(table).chips[1]

    chip.powered = False
    [offline] = table.wait(1000)
    assert offline.why.startswith("The MCP23017 at 0x21 does not answer")

    table.bench.put("e5")
    chip.powered = True
    chip.reset()
    assert [occupied(event) for event in table.wait(1000)] == [{"a1", "e5"}]


@pytest.mark.parametrize("name", EXPANDERS)
def test_a_dip_that_wipes_the_pull_ups_lands_no_piece(name):
    table = Table(board(name))
    model(table).chips[0].reset()
    assert table.wait(1500) == []

    table.bench.put("a1")
    assert changes(table.settle()) == [("a1", OCCUPIED)]


@pytest.mark.parametrize("name", ["volcano-expanders", "volcano-expanders-pico"])
def test_the_last_pin_of_each_port_is_an_output(name):
    assert [registers[IODIR] for registers in model(Table(board(name))).chips[0].ports] == [0x7F, 0x7F]


@pytest.mark.parametrize("control", [0x00, 0x20, 0x80, 0xA0])
def test_registers_that_another_program_left_are_put_right(control):
    table = Table(board("volcano-expanders"), {"b2": None})
    for registers in model(table).chips[0].ports:
        registers[IODIR], registers[IPOL], registers[IOCON] = 0, 0xFF, control

    table.rig = table.bench.open()

    assert [occupied(event) for event in table.settle()] == [{"b2"}]


@pytest.mark.parametrize("name", EXPANDERS)
def test_a_wrong_address_is_named_from_the_start(name):
    table = Table(board(name), told=board(name, expanders={"addresses": [0x20, 0x24]}))
    assert ["at 0x24" in event.why for event in table.opening] == [True]


@pytest.mark.parametrize("name", EXPANDERS)
def test_the_display_shares_the_bus_and_may_fail_on_it(name):
    table = Table(board(name))
    table.rig.draw(Screen(("Shared",)), table.now)
    table.settle()
    assert table.bench.display() == ["Shared"]

    table.bench.fit("display", False)
    table.bench.put("c3")
    assert [type(event) for event in table.settle()] == [Sensed, Fault]


def test_the_table_that_fails_is_named_among_several():
    table = Table(WIRINGS["four kinds on a Pico"])
    table.bench.circuit.sensors["expanders"].connect(False)
    assert ["MCP23017 at 0x27" in event.why for event in table.wait(1000)] == [True]

    table.bench.unplug()
    table.settle()
    table.bench.circuit.sensors["expanders"].connect(True)
    table.bench.circuit.sensors["chain"].connect(False)
    table.wait(1500)
    table.bench.replug()
    assert "check pattern" in table.wait(1000)[-1].why

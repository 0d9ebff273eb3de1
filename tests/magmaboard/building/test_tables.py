"""The tables, against gpiozero's pinouts, the chips' truth tables and sums done separately."""

from collections import Counter
from dataclasses import replace
from importlib import import_module

import pytest
from gpiozero.pins.mock import MockFactory

from hw.board import parse_board
from hw.kinds.base import Sensors
from hw.registry import SENSORS
from magmaboard.building.bill import bill_of, joints_of
from magmaboard.building.hosts import host_of
from magmaboard.building.sensors import wirings_of
from magmaboard.building.sensors.base import Wiring
from magmaboard.building.sensors.readers import decoders
from magmaboard.building.supply import supply_of
from magmaboard.building.tables import tables_of
from magmaboard.store.presets import Presets

shipped = Presets().board


def counts(board):
    return sum((Counter({line.part: line.number}) for line in bill_of(board)), Counter())


def changed(name, table, **keys):
    data = shipped(name).as_data()
    data[table] |= keys
    return parse_board(data)


def test_the_pis_header_is_gpiozeros():
    host = host_of(shipped("volcano-hall"))
    theirs = MockFactory(revision="a02082").board_info.headers["J8"].pins

    ours = {pin.place: pin.name.replace("BCM ", "GPIO").replace("3.3V", "3V3") for pin in host.left + host.right}

    assert ours == {place: pin.name for place, pin in theirs.items()}


def test_the_picos_pins_run_anticlockwise_round_its_grounds():
    host = host_of(shipped("volcano-pico"))
    pins = sorted(host.left + host.right, key=lambda pin: pin.place)

    assert [pin.place for pin in pins if pin.name == "GND"] == [3, 8, 13, 18, 23, 28, 33, 38]
    assert [pin.name for pin in pins if "GP" in pin.name] == [f"GP{n}" for n in (*range(23), 26, 27, 28)]
    assert [host.pin(name).place for name in ("GP0", "GP16", "GP22", "GP26", "3.3V")] == [1, 21, 29, 31, 36]


@pytest.mark.parametrize("name", Presets().paths("boards"))
def test_every_wire_sensor_and_led_of_a_shipped_board_is_listed_once(name):
    board = shipped(name)
    tables = tables_of(board)
    [(kind, sensors)] = board.sensors.items()

    pins = [int(row[2].lstrip("GPBCM ")) for row in tables["pins"].rows if row[0] != "Power"]
    rows = [row[1:] for row in tables[kind].rows]
    legs = [end for row in (zip(*rows, strict=True) if kind in ("expanders", "field") else rows) for end in row]

    assert sorted(pins) == sorted(pin for part in board.parts.values() for _, pin in part.wires())
    assert [end for end in legs if end in sensors.sites] == [site for site in sensors.sites if site != "-"]
    assert " ".join(row[1] for row in tables["leds"].rows).split() == list(board.leds.sites)


def test_the_first_site_is_on_input_h_and_the_check_chip_comes_last():
    board = shipped("volcano-hall")
    table = tables_of(board)["chain"].as_data()

    assert (table[0]["H (6)"], table[0]["A (11)"], table[3]["G (5)"]) == ("a1", "c2", "3.3 V")
    assert "".join("1" if end == "3.3 V" else "0" for end in list(table[4].values())[1:]) == "10100110"
    assert wirings_of(board)["chain"].label(board.chain.sites.index("c3")) == "2D"


@pytest.mark.parametrize(("count", "bits"), [(1, 0), (5, 3), (9, 4), (33, 6), (64, 7), (100, 7)])
def test_the_decoders_as_drawn_select_each_reader_alone(count, bits):
    sites = [f"channel.{number}" for number in range(count)]
    wiring = {"clock": 11, "mosi": 10, "miso": 9, "select": 7, "address": list(range(20, 20 + bits)), "sites": sites}
    chips = decoders(parse_board({"shape": "hex", "readers": wiring}).readers)

    def selected(address, select):
        levels = {"GND": 0, "3.3 V": 1, "select": select} | {f"address bit {n}": address >> n & 1 for n in range(bits)}
        low = []
        for chip in chips:
            a, b, c, g2a, g2b, g1 = (levels[source] for source in chip.inputs.values())
            for output, end in enumerate(chip.outputs.values()):
                active = g1 and not g2a and not g2b and output == a + 2 * b + 4 * c
                levels[f"{chip.name} Y{output}"] = int(not active)
                low += [end] * bool(active and end in sites)
        return low

    assert [selected(address, 0) for address in range(count)] == [[site] for site in sites]
    assert not any(selected(address, 1) for address in range(count))


@pytest.mark.parametrize(
    ("name", "switches", "registers", "leds"),
    [("volcano-pico", 25, 5, 58), ("chess-hall", 64, 9, 71), ("hex-hall", 33, 6, 55), ("hex-pico", 266, 36, 177)],
)
def test_parts_are_counted(name, switches, registers, leds):
    parts = counts(shipped(name))

    assert parts["DRV5023AJ hall switch"] == parts["10 kΩ resistor"] == switches
    assert (parts["74HC165 shift register"], parts["WS2812B LED"]) == (registers, leds)


def test_a_board_of_readers_needs_decoders_and_buffers_but_no_switches():
    parts = counts(shipped("volcano-rfid"))

    assert (parts["74HC138 decoder"], parts["74HC125 buffer"]) == (5, 7)
    assert not any("hall switch" in part or "74HC165" in part for part in parts)


def test_supplies_follow_the_board_file():
    data = shipped("chess-hall").as_data()
    capped = supply_of(parse_board(data))
    data["leds"]["budget_ma"] = 20_000
    free = supply_of(parse_board(data))

    assert (capped.sensors_ma, capped.leds_ma, capped.white_ma) == (203, 500, 71 * 61)
    assert (capped.regulator_ma, capped.fuse_ma, capped.adapter_ma) == (500, 1000, 1500)
    assert (free.leds_ma, free.fuse_ma, free.adapter_ma) == (71 * 61, 7500, 15_000)
    assert (capped.regulator, supply_of(shipped("hex-pico")).regulator) == ("linear", "switching")


def test_one_switch_needs_no_supply_of_its_own():
    board = parse_board({"shape": "volcano", "switches": {"pins": [4], "sites": "a1"}})

    assert tables_of(board)["supply"].rows == [("3.3 V", "sensors and their chips", "4 mA", "the Pi's 3.3 V pin")]
    assert not any("supply," in part or "regulator" in part for part in counts(board))


def test_a_new_kind_of_sensor_is_neither_left_out_nor_taken_for_another():
    board = replace(shipped("volcano-hall"), parts={"mux": Sensors(sites="a1 - c1")})

    assert counts(board)["Sensor of the mux table"] == 2
    assert wirings_of(board)["mux"].label(2) == "ch 2"


def test_the_optional_parts_are_marked_and_add_only_their_own_rows():
    data = {"shape": "volcano", "bridge": {}, "leds": {"pin": 2, "sites": "a1"}, "buttons": {"hint": 17}}
    data["chain"] = {"load": 4, "clock": 5, "data": 6, "sites": "a1"}
    bare = tables_of(parse_board(data))
    data |= {"buzzer": {"pin": 15}, "display": {"sda": 0, "scl": 1, "address": 0x3D}}
    data["buttons"]["power"] = 3
    full = tables_of(parse_board(data))

    added = {key: [row for row in full[key].rows if row not in bare[key].rows] for key in full}

    assert [row[2:] for row in added["pins"]] == [("GP3", 5), ("GP15", 20), ("GP0", 1), ("GP1", 2), ("3.3V", 36)]
    assert all("optional" in str(row) for row in added["pins"][:-1] + added["parts"])
    assert [row[1].split()[0] for row in added["parts"]] == ["SSD1306", "Passive", "470", "Power"]
    assert "0x3D" in added["parts"][0][2]
    assert [row[1:3] for row in added["supply"]] == [
        ("the display, if fitted", "30 mA"),
        ("the buzzer, if fitted", "7 mA"),
    ]
    assert all(row in full[key].rows for key in ("parts", "supply") for row in bare[key].rows)


@pytest.mark.parametrize("table", SENSORS)
def test_every_kind_of_sensor_has_its_file(table):
    kind = import_module(f"magmaboard.building.sensors.{table}").WIRING

    assert kind.__orig_bases__ == (Wiring[SENSORS[table].table],)


def test_the_legs_are_those_of_kicads_symbols():
    """The numbers are from KiCad 6.0.10: 74LS165, 74LS138 and MCP23017_SP."""
    chain, readers = tables_of(shipped("volcano-hall"))["chain"], tables_of(shipped("volcano-rfid"))["readers"]
    expanders = [row[0] for row in tables_of(shipped("volcano-expanders"))["expanders"].rows]

    def named(names, legs):
        return [f"{name} ({leg})" for name, leg in zip(names, legs, strict=True)]

    assert sorted(chain.headings[1:]) == named("ABCDEFGH", (11, 12, 13, 14, 3, 4, 5, 6))
    assert list(readers.headings[1:]) == named([f"Y{n}" for n in range(8)], (15, 14, 13, 12, 11, 10, 9, 7))
    assert expanders[:3] == named(("A0", "A1", "A2"), (15, 16, 17))
    assert expanders[3:] == named([f"GP{port}{n}" for port in "AB" for n in range(8)], (*range(21, 29), *range(1, 9)))


def test_a_matrix_takes_a_reed_and_a_diode_a_square_and_no_supply():
    board = shipped("chess-matrix-pico")
    parts, rows = counts(board), tables_of(board)["matrix"].as_data()

    assert (parts["Reed switch"], parts["1N4148 diode"], parts["100 nF capacitor"]) == (64, 64, 1)
    assert [part for part in parts if "10 kΩ" in part or "regulator" in part] == ["10 kΩ pull-down resistor"]
    assert (rows[1]["Row"], rows[1]["Column 6 (GP26)"]) == ("2 (GP3)", "f2")
    assert wirings_of(board)["matrix"].label(13) == "R2C6"


def test_an_expanders_address_is_on_its_legs_lowest_bit_first():
    board = changed("volcano-expanders", "expanders", addresses=[0x21, 0x26])

    assert [row[1:] for row in tables_of(board)["expanders"].rows[:3]] == [("VDD", "GND"), *[("GND", "VDD")] * 2]
    assert wirings_of(board)["expanders"].label(27) == "26B3"


@pytest.mark.parametrize(
    ("name", "active", "pull_downs", "pull_ups"),
    [("volcano-expanders", "low", 0, 0), ("volcano-expanders-pico", "low", 0, 2), ("volcano-expanders", "high", 28, 0)],
)
def test_expanders_take_resistors_only_where_no_chip_has_them(name, active, pull_downs, pull_ups):
    board = changed(name, "expanders", active=active)
    parts = counts(board)

    assert (parts["10 kΩ resistor"], parts["4.7 kΩ resistor"]) == (pull_downs, pull_ups)
    assert [row[1:] for row in tables_of(board)["expanders"].rows if row[0][3] == "7"] == [("open", "open")] * 2


def test_expanders_stay_on_the_hosts_supply_and_share_its_bus_with_the_display():
    tables = tables_of(shipped("volcano-expanders"))

    assert [row[2:] for row in tables["supply"].rows[:2]] == [
        ("68 mA", "an LM1117T-3.3"),
        ("2 mA", "the Pi's 3.3 V pin"),
    ]
    assert [row[1] for row in tables["pins"].rows if row[2] == "BCM 2"] == [
        "SDA (13) of every chip",
        "SDA, shared with the MCP23017s",
    ]


def test_switches_on_a_pico_go_by_its_pin_names():
    board = parse_board({"shape": "volcano", "bridge": {}, "switches": {"pins": [2, 26], "sites": "a1 b1"}})

    assert tables_of(board)["pins"].rows[1] == ("Switches", "OUT of b1", "GP26", 31)
    assert wirings_of(board)["switches"].label(1) == "GP26"


def test_an_rgbw_strip_has_four_channels_to_each_of_its_leds():
    board = changed("volcano-hall", "leds", order="grbw", sites="a1 a1 b1 b1", budget_ma=2000)

    assert (counts(board)["SK6812 RGBW LED"], counts(board)["WS2812B LED"]) == (4, 0)
    assert supply_of(board).leds_ma == 4 * 81


@pytest.mark.parametrize(("switches", "regulator"), [(56, False), (57, True)])
def test_a_picos_own_supply_serves_up_to_180_ma(switches, regulator):
    board = changed("chess-pico", "chain", sites=shipped("chess-pico").chain.sites[:switches])
    parts = counts(board)

    assert (parts["LM1117T-3.3 linear regulator"], parts["10 µF tantalum capacitor, 16 V"]) == (
        regulator,
        2 * regulator,
    )


@pytest.mark.parametrize(
    ("name", "wires"),
    [("chess-pico", 3), ("hex-pico", 3), ("volcano-hall", 3), ("volcano-pico", 0), ("volcano-expanders", 0)],
)
def test_each_wire_to_chips_that_can_be_off_has_a_resistor(name, wires):
    board = shipped(name)
    protected = [row for row in tables_of(board)["pins"].rows if "470 Ω" in row[1] and "Buzzer" not in row[0]]

    assert len(protected) == wires == counts(board)["470 Ω resistor"] - board.has_buzzer


def test_the_joints_of_one_square_are_its_legs():
    board = parse_board(
        {"shape": "volcano", "switches": {"pins": [4], "sites": "a1"}, "leds": {"pin": 18, "sites": "a1"}}
    )
    switch, led, rest = 3 + 2 + 2, 6 + 14 + 2 + 2 + 2 + 2, 4 + 2 + 2

    assert list(joints_of(board).values()) == [switch, led, rest, switch + led + rest]


def test_the_mediums_listed_are_the_fewest_that_serve_every_shipped_design():
    *rows, enough = tables_of(shipped("chess-hall"))["mediums"].as_data()
    files = [Presets().get("designs", name) for name in Presets().paths("designs")]

    assert [row["Design"] for row in rows] == [file["title"] for file in files]
    for colour in "ROYGCBPKWT":
        needed = [file["design"].count(colour) for file in files]
        assert ([row[colour] for row in rows], enough[colour]) == (needed, max(needed))
    assert "mediums" not in tables_of(shipped("hex-hall"))


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        (
            "volcano-pico",
            {"6 × 3 mm magnet": 25, "Printed plug": 25, "NTAG213 sticker": 25, "Metre of hook-up wire": 13},
        ),
        ("chess-hall", {"6 × 3 mm magnet": 75, "NTAG213 sticker": 0, "Stripboard, 100 × 160 mm": 1}),
        ("volcano-matrix", {"5 × 2 mm magnet": 25, "6 × 3 mm magnet": 0}),
        ("volcano-rfid", {"NTAG213 sticker": 25, "Printed plug": 0}),
    ],
)
def test_the_parts_list_has_what_the_pieces_and_the_wiring_need(name, wanted):
    parts = counts(shipped(name))

    assert {part: parts.get(part, 0) for part in wanted} == wanted

"""The diagram and the template, measured from the SVG that a builder would print."""

from itertools import combinations
from math import atan2, degrees, dist
from xml.etree import ElementTree

import pytest

from hw.board import parse_board
from hw.sites import RING_CODES, SIDES, ring_switches
from magmaboard.building.diagram import diagram
from magmaboard.building.layout import TILE_MAGNETS
from magmaboard.building.template import template
from magmaboard.store.presets import Presets
from rules.under_pressure.hexes import neighbour
from scripts import guide_figures

SVG = "{http://www.w3.org/2000/svg}"
shipped = Presets().board
ODD = {
    "name": "<b> & \x07",
    "shape": "hex",
    "switches": {"pins": [4, 5], "active": "high", "sites": "status -"},
    "chain": {"load": 22, "clock": 23, "data": 24, "sites": "z99 a1.sw channel.7 mat.n"},
    "readers": {"clock": 11, "mosi": 10, "miso": 9, "select": 7, "reset": 6, "address": [], "sites": "c3"},
    "pad": {"clock": 11, "mosi": 10, "miso": 9, "select": 8},
    "leds": {"pin": 18, "sites": "- led.3 c4.s"},
}
MIXED = {
    "name": "mixed",
    "shape": "volcano",
    "bridge": {},
    "switches": {"pins": [2, 3], "sites": "a1 -"},
    "matrix": {"rows": [5, 6, 12], "columns": [7, 8, 9], "active": "high", "sites": "a2 b2 - c2"},
    "expanders": {"sda": 10, "scl": 11, "addresses": [0x20, 0x25, 0x27], "active": "high", "sites": "a3 b3"},
    "leds": {"pin": 22, "order": "grbw", "sites": "a1 a1 b1 b1 b2 b2 a2 a2 status status" + " d4" * 8},
}
BOARDS = [
    *map(shipped, Presets().paths("boards")),
    parse_board(ODD),
    parse_board(MIXED),
    shipped("volcano-pico").probe(),
]
every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)


def marks(svg, kind):
    groups = ElementTree.fromstring(svg).iterfind(f".//{SVG}g[@data-{kind}]")
    return {g.get(f"data-{kind}"): tuple(float(g.find(f"{SVG}circle").get(k)) for k in ("cx", "cy")) for g in groups}


def words_of(svg):
    return [(node.text, float(node.get("x"))) for node in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def sensors_of(board):
    return {site for part in board.sensors.values() for site in part.sites} - {"-"}


def bearing(origin, point):
    return round(degrees(atan2(point[0] - origin[0], origin[1] - point[1]))) % 360


@every_board
def test_the_diagram_names_every_sensor_and_pin(board):
    words = {word.rstrip(",") for line, _ in words_of(diagram(board)) for word in (line or "").split()}

    assert sensors_of(board) <= words
    assert {f"GP{pin}" if board.bridged else str(pin) for p in board.parts.values() for _, pin in p.wires()} <= words


@every_board
def test_the_template_has_every_sensor_and_led_clear_of_the_others(board):
    svg = template(board).whole()
    sensors, leds = marks(svg, "sensor"), marks(svg, "led")

    assert (set(sensors), set(leds)) == (sensors_of(board), board.lit)
    assert min(dist(*pair) for pair in combinations([*sensors.values(), *leds.values()], 2)) >= 5


@every_board
def test_pages_fit_a4_and_letter_at_full_size_and_miss_nothing(board):
    whole = {"sensor": set(), "led": set()}
    for svg in template(board).pages():
        page = ElementTree.fromstring(svg)
        width, height = (float(page.get(side).removesuffix("mm")) for side in ("width", "height"))
        window, scale = page.find(f"{SVG}svg"), page.find(f"{SVG}line[@id='scale']")
        left, top, across, down = map(float, window.get("viewBox").split())

        assert width <= 210 - 20 and height <= 279.4 - 20
        assert page.get("viewBox") == f"0 0 {width:g} {height:g}"
        assert (across, down) == (float(window.get("width")), float(window.get("height")))
        assert float(scale.get("x2")) - float(scale.get("x1")) == 100
        for kind, seen in whole.items():
            places = marks(svg, kind).items()
            seen |= {site for site, (x, y) in places if 2 <= x - left <= across - 2 and 2 <= y - top <= down - 2}

    assert whole == {"sensor": sensors_of(board), "led": board.lit}


def test_a_volcano_board_takes_one_page_and_empty_pages_are_left_out():
    assert len(template(shipped("volcano-pico")).pages()) == 1
    assert len(template(parse_board(ODD)).pages()) < 10


@pytest.mark.parametrize(("pitch", "expected"), [(None, 40), (57.5, 57.5)])
def test_squares_lie_at_the_pitch_with_a1_nearest_on_the_left(pitch, expected):
    places = marks(template(shipped("chess-hall"), pitch).whole(), "sensor")
    x, y = places["a1"]

    assert places["h1"] == pytest.approx((x + 7 * expected, y))
    assert places["a8"] == pytest.approx((x, y - 7 * expected))


def test_hexes_and_borders_lie_as_the_rules_have_them():
    board = shipped("hex-pico")
    places = marks(template(board).whole(), "sensor")

    for name in (site for site in places if "." not in site):
        for turn, side in enumerate(SIDES):
            for site, distance in ((neighbour(name, side), 60), (f"{name}.{side}", 30)):
                if site in places:
                    assert dist(places[name], places[site]) == pytest.approx(distance, abs=0.02)
                    assert bearing(places[name], places[site]) == 60 * turn


def test_a_tile_made_from_the_stencil_reads_the_right_code_at_every_turn():
    places = marks(template(shipped("hex-pico")).whole(), "sensor")
    switches = [bearing(places["c3"], places[switch]) for switch in ring_switches("c3.turn")]

    turned = [{(magnet + 60 * turn) % 360 for magnet in TILE_MAGNETS} for turn in range(6)]

    assert tuple(tuple(int(switch in magnets) for switch in switches) for magnets in turned) == RING_CODES


def test_the_guides_tables_and_pictures_are_those_of_the_board_files():
    figures = guide_figures.figures()

    stale = [path.name for path, content in figures.items() if path.read_text(encoding="utf-8") != content]

    assert not stale, "Run python -m scripts.guide_figures"
    assert {path for path in figures if path.suffix == ".svg"} == {
        path for kind in guide_figures.PICTURES for path in guide_figures.DOCS.glob(f"images/*-{kind}.svg")
    }
    assert "| 1 | DRV5023AJ hall switch |" in figures[guide_figures.DOCS / "build-guide.md"]


def all_leds(svg):
    groups = ElementTree.fromstring(svg).iterfind(f".//{SVG}g[@data-led]")
    return {int(g[1].text): (float(g[0].get("cx")), float(g[0].get("cy"))) for g in groups}


@pytest.mark.parametrize(
    "data", [MIXED, {**ODD, "leds": {"pin": 18, "sites": "c3 c3 c3 c3.n c3.n mat.s mat.s - die.1 die.1"}}]
)
def test_every_led_of_a_site_has_a_place_of_its_own(data):
    board = parse_board(data)
    leds = all_leds(template(board).whole())

    assert sorted(leds) == [number for number, site in enumerate(board.leds.sites) if site != "-"]
    assert min(dist(*pair) for pair in combinations(leds.values(), 2)) >= 5


def test_two_leds_a_square_lie_as_an_uncut_strip_does_in_both_directions():
    leds = all_leds(template(parse_board(MIXED), 33.4).whole())

    for first, way in ((0, 1), (4, -1)):
        x, y = leds[first]
        for step in range(4):
            assert leds[first + step] == pytest.approx((x + way * 16.7 * step, y), abs=0.02)


def test_the_large_capacitor_is_drawn_between_the_buffer_and_the_first_led():
    places = dict(words_of(diagram(shipped("volcano-pico"))))

    assert places["74AHCT125"] < places["1000 µF"] < places["LED 0"] < places["LED 57"]


def test_the_hall_switch_is_drawn_with_the_legs_of_its_data_sheet():
    words = words_of(diagram(shipped("volcano-pico")))
    under = {x: word for word, x in words if word in ("VCC", "GND", "OUT")}

    assert [(word, under[x]) for word, x in words if word in ("1", "2", "3") and x in under] == [
        ("1", "VCC"),
        ("2", "GND"),
        ("3", "OUT"),
    ]


@pytest.mark.parametrize(("active", "towards"), [("low", "its row"), ("high", "its column")])
def test_a_diodes_band_points_to_the_side_that_is_low(active, towards):
    data = shipped("chess-matrix-pico").as_data()
    data["matrix"]["active"] = active
    places = dict(words_of(diagram(parse_board(data))))

    assert (places["band"] - places["1N4148"]) * (places[towards] - places["1N4148"]) > 0


def test_a_matrix_is_drawn_with_reeds_alone():
    drawn = diagram(shipped("volcano-matrix"))

    assert ("Reed switch" in drawn, "DRV5023" in drawn) == (True, False)


def test_the_buffers_input_is_held_low_while_the_host_is_off():
    assert "10 kΩ from 1A (2) to ground" in diagram(shipped("volcano-pico"))

"""The diagram and the template, measured from the SVG that a builder would print."""

from itertools import combinations
from math import atan2, degrees, dist
from xml.etree import ElementTree

import pytest

from hw.board import parse_board
from hw.sites import RING_CODES, SIDES, ring_switches
from magmaboard.building.diagram import diagram
from magmaboard.building.layout import TILE_MAGNETS
from magmaboard.building.template import Template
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
BOARDS = [*map(shipped, Presets().paths("boards")), parse_board(ODD), shipped("volcano-pico").probe()]
every_board = pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.name)


def marks(svg, kind):
    groups = ElementTree.fromstring(svg).iterfind(f".//{SVG}g[@data-{kind}]")
    return {g.get(f"data-{kind}"): tuple(float(g.find(f"{SVG}circle").get(k)) for k in ("cx", "cy")) for g in groups}


def sensors_of(board):
    return {site for part in board.sensors.values() for site in part.sites} - {"-"}


def bearing(origin, point):
    return round(degrees(atan2(point[0] - origin[0], origin[1] - point[1]))) % 360


@every_board
def test_the_diagram_names_every_sensor_and_pin(board):
    words = {
        word for node in ElementTree.fromstring(diagram(board)).iter(f"{SVG}text") for word in (node.text or "").split()
    }

    assert sensors_of(board) <= words
    assert {f"GP{pin}" if board.bridged else str(pin) for p in board.parts.values() for _, pin in p.wires()} <= words


@every_board
def test_the_template_has_every_sensor_and_led_clear_of_the_others(board):
    svg = Template(board).whole()
    sensors, leds = marks(svg, "sensor"), marks(svg, "led")

    assert (set(sensors), set(leds)) == (sensors_of(board), board.lit)
    assert min(dist(*pair) for pair in combinations([*sensors.values(), *leds.values()], 2)) >= 5


@every_board
def test_pages_fit_a4_and_letter_at_full_size_and_miss_nothing(board):
    whole = {"sensor": set(), "led": set()}
    for svg in Template(board).pages():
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
    assert len(Template(shipped("volcano-pico")).pages()) == 1
    assert len(Template(parse_board(ODD)).pages()) < 10


@pytest.mark.parametrize(("pitch", "expected"), [(None, 40), (57.5, 57.5)])
def test_squares_lie_at_the_pitch_with_a1_nearest_on_the_left(pitch, expected):
    places = marks(Template(shipped("chess-hall"), pitch).whole(), "sensor")
    x, y = places["a1"]

    assert places["h1"] == pytest.approx((x + 7 * expected, y))
    assert places["a8"] == pytest.approx((x, y - 7 * expected))


def test_hexes_and_borders_lie_as_the_rules_have_them():
    board = shipped("hex-pico")
    places = marks(Template(board).whole(), "sensor")

    for name in (site for site in places if "." not in site):
        for turn, side in enumerate(SIDES):
            for site, distance in ((neighbour(name, side), 60), (f"{name}.{side}", 30)):
                if site in places:
                    assert dist(places[name], places[site]) == pytest.approx(distance, abs=0.02)
                    assert bearing(places[name], places[site]) == 60 * turn


def test_a_tile_made_from_the_stencil_reads_the_right_code_at_every_turn():
    places = marks(Template(shipped("hex-pico")).whole(), "sensor")
    switches = [bearing(places["c3"], places[switch]) for switch in ring_switches("c3.turn")]

    turned = [{(magnet + 60 * turn) % 360 for magnet in TILE_MAGNETS} for turn in range(6)]

    assert tuple(tuple(int(switch in magnets) for switch in switches) for magnets in turned) == RING_CODES


def test_the_guides_tables_and_pictures_are_those_of_the_board_files():
    figures = guide_figures.figures()

    stale = [path.name for path, content in figures.items() if path.read_text(encoding="utf-8") != content]

    assert not stale, "Run python -m scripts.guide_figures"
    assert {path for path in figures if path.suffix == ".svg"} == {
        path for kind in ("wiring", "template") for path in guide_figures.DOCS.glob(f"images/*-{kind}.svg")
    }
    assert "| 25 | DRV5023AJ hall switch |" in figures[guide_figures.DOCS / "build-volcano.md"]

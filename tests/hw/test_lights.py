from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hw.lights import Shader
from hw.parts import Leds
from tests.hw.table import Table, board, current_ma

ORDERS = ["rgb", "rbg", "grb", "gbr", "brg", "bgr"]
PLAIN = {"brightness": 1, "gamma": 1, "budget_ma": 20_000}


def shader(sites="a1 - b1", **settings):
    return Shader(Leds(pin=18, sites=sites, **settings))


def milliamps(frame):
    return len(frame) / 3 + sum(20 * value / 255 for value in frame)


@pytest.mark.parametrize("order", ORDERS)
def test_bytes_go_out_in_the_strip_s_order(order):
    frame = shader(order=order, **PLAIN).frame({"b1": (1, 2, 3), "e5": (9, 9, 9)})
    assert list(frame) == [0] * 6 + [" rgb".index(letter) for letter in order]


def test_gamma_and_brightness():
    assert list(shader("a1", order="rgb", gamma=2, brightness=0.5).frame({"a1": (255, 128, 0)})) == [128, 32, 0]


def test_values_out_of_range_are_clamped():
    assert list(shader("a1", order="rgb", **PLAIN).frame({"a1": (-1, 256, 7)})) == [0, 255, 7]


def test_a_border_is_lit_by_either_name():
    assert shader("c3.n", **PLAIN).frame({"c4.s": (9, 9, 9)}) == bytes([9, 9, 9])


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico", "chess-hall", "hex-pico"])
def test_full_white_keeps_to_500_ma_and_uses_most_of_it(name):
    table = Table(board(name, leds={"brightness": 1, "budget_ma": 500}))
    table.rig.show(dict.fromkeys(table.bench.board.lit, (255, 255, 255)), table.now)
    table.wait(50)
    assert 450 < milliamps([value for colour in table.bench.leds().values() for value in colour]) <= 500


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(*[st.integers(0, 255) | st.integers(0, 3)] * 3), min_size=40, max_size=40),
    st.integers(50, 1000),
    st.floats(0.01, 1),
)
def test_any_frame_keeps_to_the_budget_and_only_black_is_dark(colours, budget_ma, brightness):
    sites = [f"led.{number}" for number in range(40)]
    frame = shader(sites, budget_ma=budget_ma, brightness=brightness).frame(dict(zip(sites, colours, strict=True)))
    assert milliamps(frame) <= budget_ma + 1e-9
    assert [any(frame[at : at + 3]) for at in range(0, 120, 3)] == [any(colour) for colour in colours]


def test_an_unchanged_frame_is_not_sent_and_closing_darkens():
    table = Table(board("volcano-hall", leds=PLAIN))
    strip = table.bench.circuit.strip
    before = strip.frames
    for _ in range(3):
        table.rig.show({"c3": (10, 20, 30), "main": (1, 1, 1)}, table.now)
    assert strip.frames == before + 1
    assert {site: colour for site, colour in table.bench.leds().items() if any(colour)} == {"c3": (10, 20, 30)}
    table.rig.close()
    assert set(table.bench.leds().values()) == {(0, 0, 0)}


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
@pytest.mark.parametrize("order", ["grbw", "wrgb"])
def test_an_rgbw_strip_looks_the_same_and_uses_its_white(name, order):
    rng, sites = Random(order), sorted(board(name).lit)
    plain, white = (Table(board(name, leds={"order": its, "budget_ma": 9000})) for its in ("grb", order))
    for _ in range(20):
        colours = {site: tuple(rng.choices([0, 3, 90, 255], k=3)) for site in rng.sample(sites, 40)} | {
            "a1": (255, 255, 255)
        }
        for table in (plain, white):
            table.rig.show(colours, table.now)
            table.wait(30)
        assert white.bench.leds() == plain.bench.leds()
    assert dict(zip(order, white.bench.circuit.strip.held, strict=False)) == {"r": 0, "g": 0, "b": 0, "w": 102}


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
@pytest.mark.parametrize("order", ["grb", "grbw"])
def test_every_led_of_a_site_lights_and_all_count_against_the_budget(name, order):
    leds = {"sites": "a1 a1 b1 - a1 " + "c1 " * 100, "order": order, "brightness": 1, "budget_ma": 200}
    table, width = Table(board(name, leds=leds)), len(order)
    held = table.bench.circuit.strip.held

    table.rig.show({"a1": (255, 0, 0)}, table.now)
    table.wait(30)
    assert [at // width for at, level in enumerate(held) if level] == [0, 1, 4]

    table.rig.show({"c1": (255, 200, 100)}, table.now)
    table.wait(30)
    assert 180 < current_ma(bytes(held), width) <= 200
    assert len({bytes(held[at : at + width]) for at in range(5 * width, len(held), width)}) == 1

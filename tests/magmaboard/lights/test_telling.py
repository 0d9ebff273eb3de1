"""What the LEDs alone tell, as they reach the strip."""

from dataclasses import replace

import pytest

from magmaboard.lights.theme import PYRAMIDS
from magmaboard.store.presets import Presets
from tests.magmaboard.games.magma.positions import obey

BOTH_WAYS = {"game": "under-pressure", "map": "crater", "moves": ["6 cw block n a1 n", "6 cw block s c2 s"]}


def without_status(name):
    board = Presets().board(name)
    sites = tuple("-" if site == "status" else site for site in board.leds.sites)
    return replace(board, parts={**board.parts, "leds": board.leds.model_copy(update={"sites": sites})})


def watched(table, seconds=5):
    return [table.wait(ms=50).leds for _ in range(20 * seconds)]


def flashes(frames, site):
    """The length of each stretch, in frames, for which a site is bright red."""
    bright = "".join("x" if frame[site][0] > 80 and frame[site][1] < 10 else " " for frame in frames)
    return [len(flash) for flash in bright.split()]


@pytest.mark.parametrize("board", [Presets().board("volcano-hall"), without_status("volcano-hall")])
def test_an_illegal_move_flashes_red_on_the_piece_and_half_a_flow_does_not(make_table, board):
    wrong, half = make_table(board).move("b1", "c3").wait(seconds=1), make_table(board).move("c1", "c3")

    assert len(flashes(watched(wrong), "c3")) >= 5
    assert (wrong.cues["c3"], wrong.cues["b1"], wrong.cues["status"]) == (["take"], ["put"], ["mistake"])
    frames = watched(half)
    assert not any(flashes(frames, site) for site in board.lit)


@pytest.mark.parametrize(
    ("board", "site"), [(Presets().board("hex-hall"), "status"), (without_status("hex-hall"), "a1")]
)
def test_a_wait_for_ok_or_for_the_die_is_lit(make_table, board, site):
    table = make_table(board)
    assert (table.showing("press-roll")[0], table.showing("press-ok")) == ("die.1", [])

    assert table.do("roll 3").showing("press-ok") == [site]
    assert any(min(frame[site]) > 80 for frame in watched(table))


@pytest.mark.parametrize("record", [None, BOTH_WAYS])
def test_every_stop_of_the_knob_looks_different(make_table, record):
    table = make_table("hex-hall", record).do("roll 1")
    stops = len(table.play.knob.stops)
    table.do(f"turn -{stops}")

    looks = set()
    for _ in range(stops):
        looks.add(frozenset(lit for frame in watched(table, 6) for lit in frame.items() if max(lit[1]) > 30))
        table.do("turn 1")

    assert len(looks) == stops > 20


@pytest.mark.parametrize(
    "options", [{"mode": "do-undo"}, *({"deal": "puzzle", "flows": 2, "seed": seed} for seed in "123")]
)
def test_every_colour_of_a_deal_has_its_sample(make_table, options):
    table = make_table(options=options, laid=False)
    while put := table.showing("put"):
        colour, [sample] = table.play.wanted()[put[0]], table.showing("sample")
        assert table.play.view(None)["design"][sample] == colour
        assert PYRAMIDS[colour] in {table.wait(ms=100).companion.frame[sample] for _ in range(40)}
        table.do(*(f"place {site} new {colour}" for site in put))

    assert (table.status, obey(table)) == ("ready", 0)

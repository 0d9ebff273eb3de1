from random import Random

import pytest

from rules.errors import BadSetup
from rules.under_pressure import SIDES, Map, UnderPressure, turn
from rules.under_pressure.deal import deal, read_tile_set, tunnels_table
from tests.rules.under_pressure.games import BASALT, CRATER, dealt, game, seed

SMALL = {"tiles": "a1 a2 b1 b2 c1 c2", "main": "b3", "starts": "a1 a2 c1 c2"}


def test_lists_and_capitals_mean_the_same_as_plain_text():
    listed = {"tiles": ["C2", "c1", "b2", "b1 a2", "a1"], "main": ["b3"], "starts": "a1, a2, c1, c2"}
    one = UnderPressure.from_setup({"map": listed, "mode": "Hard", "tunnels": {"B1": ["SW", "n"]}})
    assert one == UnderPressure.from_setup({"map": SMALL, "mode": "hard", "tunnels": {"b1": "n sw"}})
    assert one.map.setup() == SMALL
    assert (one.spinner, one.tunnels("a1")) == ("n", SIDES)


@pytest.mark.parametrize(
    ("change", "key", "words"),
    [
        ({"map": None}, "map", "missing"),
        ({"spiner": "n"}, "spiner", "spinner"),
        ({"spinner": "e"}, "spinner", "'e'"),
        ({"map": SMALL | {"start": "a1"}}, "map.start", "starts"),
        ({"map": SMALL | {"tiles": "a1 a2 1b"}}, "map.tiles", "'1b' is not a hex"),
        ({"map": SMALL | {"tiles": [1, 2]}}, "map.tiles", "not text"),
        ({"map": SMALL | {"tiles": "a1 a2 c1 c2 a2"}}, "map.tiles", "listed 2 times"),
        ({"map": SMALL | {"tiles": [f"{c}{n}" for c in "abcdefghijk" for n in range(1, 99)]}}, "map.tiles", "1000"),
        ({"map": SMALL | {"main": ""}}, "map.main", "no Main Chamber"),
        ({"map": SMALL | {"main": "b2"}}, "map.main", "both"),
        ({"map": SMALL | {"main": "f6"}}, "map.starts", "could never end"),
        ({"map": SMALL | {"starts": "a1 a2 c1"}}, "map.starts", "3 counters"),
        ({"map": SMALL | {"starts": "a1 a2 c1 b3"}}, "map.starts", "b3 is in the Main Chamber"),
        ({"map": SMALL | {"starts": "a1 a2 c1 e7"}}, "map.starts", "e7 is not on the map"),
        ({"tunnels": {"b1": "n"}}, "tunnels", "hard mode"),
        ({"mode": "hard", "tunnels": "n"}, "tunnels", "not a table"),
        ({"mode": "hard", "tunnels": {"b1": ""}}, "tunnels.b1", "one to six"),
        ({"mode": "hard", "tunnels": {"b1": "n e"}}, "tunnels.b1", "'e' is not a side"),
        ({"mode": "hard", "tunnels": {"e7": "n"}}, "tunnels.e7", "not a chamber"),
        ({"mode": "hard", "tunnels": {"b3": "n"}}, "tunnels.b3", "open on every side"),
    ],
)
def test_a_bad_setup_names_the_key_and_the_cause(change, key, words):
    with pytest.raises(BadSetup, match=words) as refusal:
        UnderPressure.from_setup({"map": SMALL} | change)
    assert refusal.value.key == key


def test_odd_but_playable_setups_are_taken_as_written():
    state = game("a1 a1 a1 a1", tiles="a1 k7", main="a2", tunnels={"a1": "s"})
    assert state.play("rotate a1 3").play("6 cw").gauge == 3


@pytest.mark.parametrize("name", ["crater", "caldera", "fissure"])
def test_the_shipped_maps_fit_one_board(name):
    table = seed("maps", name)
    map_ = Map.from_setup(table)
    assert len(map_.tiles) == 32
    assert {*map_.tiles, *map_.main} == {*CRATER["tiles"].split(), "d5"}
    assert "Our own" in table["about"]


def test_basalt_has_every_pattern_of_tunnels():
    assert len(BASALT) == 32
    assert len({frozenset(turn(side, steps) for side in tile) for tile in BASALT for steps in range(6)}) == 63


def test_a_deal_lays_each_tile_once_and_says_how():
    laid = deal(Map.from_setup(CRATER), BASALT, Random(3))
    assert sorted(tile.tile for tile in laid.values()) == list(range(32))
    assert {tile.rotation for tile in laid.values()} == set(range(6))
    for tile in laid.values():
        assert set(tile.tunnels) == {turn(side, tile.rotation) for side in BASALT[tile.tile]}
    assert game(tunnels=tunnels_table(laid)) == dealt(Random(3)) != dealt(Random(4))


@pytest.mark.parametrize("tile_set", [BASALT, (("n",),) * 40])
def test_every_dealt_start_has_a_passage(tile_set):
    for number in range(20):
        state = dealt(Random(number), tile_set)
        assert {step.source for side in SIDES for step in state.steps(side) if not step.stopped} == set(state.chambers)


def test_too_few_tiles_cannot_be_dealt():
    with pytest.raises(BadSetup, match="31 tiles, but the map has 32"):
        deal(Map.from_setup(CRATER), BASALT[1:], Random(0))


@pytest.mark.parametrize(
    ("setup", "words"), [({}, "missing"), ({"tiles": "n s"}, "not a list"), ({"tiles": ["n", "up"]}, "number 2.*'up'")]
)
def test_a_bad_tile_set_says_why(setup, words):
    with pytest.raises(BadSetup, match=words):
        read_tile_set(setup)


def joined_to(state, start):
    """The chambers that a counter could reach through passages alone."""
    reached = [start]
    for tile in reached:
        for side in state.tunnels(tile):
            other = state.map.exits[tile].get(side)
            if other in state.map.tiles and other not in reached and turn(side, 3) in state.tunnels(other):
                reached.append(other)
    return set(reached)


@pytest.mark.parametrize("name", ["crater", "caldera", "fissure"])
def test_every_start_of_a_hard_deal_is_in_the_largest_group_of_chambers(name):
    map_ = Map.from_setup(seed("maps", name))
    for number in range(20):
        tunnels = tunnels_table(deal(map_, BASALT, Random(number)))
        state = UnderPressure.from_setup({"mode": "hard", "map": map_.setup(), "tunnels": tunnels})

        network = joined_to(state, map_.starts[0])
        assert network.issuperset(map_.starts)
        assert len(network) == max(len(joined_to(state, tile)) for tile in map_.tiles)

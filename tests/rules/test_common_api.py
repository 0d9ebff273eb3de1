"""One way to list the moves and to ask for advice, in every game."""

from itertools import product
from random import Random

import pytest

from rules.advisor import LEVELS, recommend
from rules.alchemy import Alchemy, deal
from rules.errors import RulesError
from rules.magma import Magma
from rules.under_pressure import SIDES, Block, Roll, Rotate, UnderPressure

MAP = {"tiles": "a1 a2 b1 b2 c1 c2", "main": "b3", "starts": "a1 a2 c1 c2"}
STARTS = {
    "magma": Magma.from_setup({"design": "KKKGG/KKRGG/BRRRG/BBRYY/BBYYY", "start": "KKRGG/KKKGG/BR.RG/BBRYY/BBYYY"}),
    "under-pressure": UnderPressure.from_setup({"map": MAP}),
    "alchemy": Alchemy.from_setup({"players": 2, "bag": deal(Random(1), "RYGBK")}),
}


@pytest.mark.parametrize("name", STARTS)
def test_one_loop_finishes_any_game(name):
    state, rng = STARTS[name], Random(1)
    while move := recommend(state, level="normal", seed=2, die=rng.randint(1, 6)):
        assert move in state.legal_moves()
        state = state.play(move)

    assert state.over and not state.legal_moves() and state != STARTS[name]


@pytest.mark.parametrize("name", STARTS)
def test_each_level_repeats_itself_and_another_is_refused(name):
    for level in LEVELS:
        assert recommend(STARTS[name], level=level, die=2) == recommend(STARTS[name], level=level, die=2) is not None
    with pytest.raises(RulesError, match="strong"):
        recommend(STARTS[name], level="storng")


def test_there_is_no_advice_while_chance_comes_first():
    assert recommend(STARTS["under-pressure"]) is recommend(Alchemy.from_setup({"players": 2, "bag": "real"})) is None
    with pytest.raises(RulesError, match="die cannot show"):
        recommend(STARTS["under-pressure"], die=7)


@pytest.mark.parametrize("mode", ["easy", "hard"])
def test_under_pressure_lists_each_move_that_it_allows_once(mode):
    state, rng, hexes = (
        UnderPressure.from_setup({"map": MAP, "mode": mode}),
        Random(mode),
        [*MAP["tiles"].split(), "b3"],
    )
    blocks = [None, *(Block(*words) for words in product(SIDES, hexes, SIDES))]
    ways = [(die, way) for die in range(1, 7) for way in ("cw", "ccw")[: 2 if die % 3 else 1]]
    every = [Roll(*way, block) for way in ways for block in blocks]
    every += [Rotate(*turn) for turn in product(hexes, range(1, 6))]

    def allowed(move):
        try:
            return bool(state.play(move))
        except RulesError:
            return False

    for _ in range(6):
        moves = state.legal_moves()
        assert sorted(moves, key=str) == sorted(filter(allowed, every), key=str)
        assert state.legal_moves(4) == [move for move in moves if isinstance(move, Roll) and move.die == 4]
        state = state.play(rng.choice(moves)) if moves else state


def test_a_state_of_no_shipped_game_is_refused_by_the_advisor():
    class Reversi:
        parse = str

    with pytest.raises(TypeError, match=r"needs the state of a shipped game.*not a Reversi"):
        recommend(Reversi())

"""Whole games through ``make``, with the power cut along the way."""

from random import Random

import pytest

from magmaboard.errors import Refused
from rules.advisor import recommend
from rules.alchemy import Claim, Place
from rules.under_pressure import Roll, Rotate
from tests.hw.table import SHIPPED, board
from tests.magmaboard.games.alchemy import tables as alchemy

DESIGN, ONE_FLOW = "KKKGG/KKRGG/BRRRG/BBRYY/BBYYY", "KKRGG/KKKGG/BR.RG/BBRYY/BBYYY"
CRAMPED = {"tiles": "b2 b3 c2 c3 c4 d2 d3 e3", "main": "d4", "starts": "b2 c2 c3 d2"}
MAGMA = {"game": "magma", "design": DESIGN, "start": ONE_FLOW}
GAMES = {
    "volcano": [{"options": {"seed": "1"}}],
    "hex": [{"record": {"game": "under-pressure", "map": CRAMPED}}, {"options": {"mode": "hard", "seed": "1"}}],
    "chess": [{"record": alchemy.dealt("R3 R3 R3 R3 R3")}, {"record": alchemy.real()}, {"record": MAGMA}],
}
NO_CONTROLS = {"buttons": None, "encoder": None}


def choose(state, rng):
    """A random move, with the rare sorts as likely as the common ones."""
    sorts = {}
    for move in state.legal_moves():
        sorts.setdefault((type(move), bool(getattr(move, "take", getattr(move, "block", None)))), []).append(move)
    return rng.choice(rng.choice(list(sorts.values())))


def same(made, meant):
    """A block on the border between two counters may be recorded from either side."""
    if isinstance(meant, Roll) and meant.block:
        made, meant = ((one.die, one.way, one.block.token, one.block.border) for one in (made, meant))
    return made == meant


def play(table, rng, moves):
    restart_at = rng.randrange(moves // 2)
    for number in range(moves):
        if number == restart_at:
            before = table.played
            assert (table.restart().status, table.played) == ("idle", before)
        if table.state.over:
            break
        move = choose(table.state, rng)
        assert same(table.state.parse(table.make(move).played[-1]), move)
        assert table.status in ("ready", "over")
    assert table.alarms == 0
    assert {place: len(pieces) for place, pieces in table.pieces.on.items()} == {
        place: len(pieces) for place, pieces in table.play.arrangement().items()
    }


@pytest.mark.parametrize(
    ("name", "game"), [(name, number) for name in SHIPPED for number in range(len(GAMES[name.split("-")[0]]))]
)
def test_random_games_on_every_shipped_board(make_table, name, game):
    table = make_table(name, **GAMES[name.split("-")[0]][game])
    play(table, Random(name), 5 if table.board.tagged else 16)


@pytest.mark.parametrize(("name", "game"), [("hex-hall", 1), ("hex-pico", 1), ("chess-hall", 0), ("chess-hall", 1)])
def test_the_page_stands_in_for_controls_that_a_board_lacks(make_table, name, game):
    play(make_table(board(name, **NO_CONTROLS), **GAMES[name.split("-")[0]][game]), Random(2), 12)


def test_a_square_with_no_sensor_is_played_around(make_table):
    sites = " ".join(board("volcano-hall").chain.sites).replace("c3", "-")
    table = make_table(board("volcano-hall", chain={"sites": sites}), MAGMA)

    assert table.make("a1-c3").make(table.state.legal_moves()[0]).status == "ready"


def test_a_row_is_taken_and_a_real_bag_is_claimed(make_table):
    draws = ["draw R3", "draw R3", "draw R3"]
    table = make_table("chess-pico", alchemy.real(*draws, "a1", "draw G3", "b1", "draw G3"))

    assert table.make("C1 take c1 a1").played[-1] == "c1 take a1-c1"
    assert table.pieces.on == {}

    rng = Random(3)
    while not (claims := [move for move in table.state.legal_moves() if isinstance(move, Claim)]):
        table.make(recommend(table.state, level="normal") or rng.choice(table.state.legal_moves()))
    assert table.make(claims[-1]).state.winner == claims[-1].seat


def test_a_roll_waits_for_a_lift_that_a_reader_saw_late(make_table):
    table = make_table("hex-rfid", {"game": "under-pressure", "map": CRAMPED})
    assert table.make("4 cw block se c2 se").make("1 cw").state.turns == 2


@pytest.mark.parametrize("name", ["volcano-pico", "volcano-rfid"])
def test_level_up_lays_out_its_second_layer(make_table, name):
    table = make_table(name, MAGMA | {"mode": "level-up", "start2": ONE_FLOW})

    assert table.make("c5-c3").status == "setup"
    assert table.make("c5-c3").status == "over"


def test_a_board_that_is_empty_is_laid_out_first(make_table):
    table = make_table("hex-pico", options={"mode": "hard"}, laid=False)
    assert table.make(Rotate("c3", 2)).played == ["rotate c3 2"]


@pytest.mark.parametrize(("move", "words"), [("c4-c3", "exactly two squares"), ("soon", "soon"), (Place("d4"), "d4")])
def test_a_move_that_is_not_legal_is_refused_and_no_piece_stirs(make_table, move, words):
    table = make_table("volcano-hall", MAGMA)
    with pytest.raises(Refused, match=words):
        table.make(move)
    assert not table.touches


def test_so_is_one_while_a_piece_is_astray_or_that_the_board_does_not_take(make_table):
    with pytest.raises(Refused, match="not ready for a move"):
        make_table("volcano-hall", MAGMA).move("c2", "c3").wait(2).make("c5-c3")
    with pytest.raises(Refused, match="did not take a1-c3"):
        make_table("volcano-hall", MAGMA).do("stick a1 on").make("a1-c3")


@pytest.mark.parametrize("name", ["volcano-hall", "volcano-pico"])
def test_a_restart_keeps_the_pieces_and_the_moves_and_nothing_else(make_table, name):
    table = make_table(name, MAGMA).make("a1-c3").press("hint").lift("e5")

    table.restart().restart()

    assert (table.status, table.played, table.showing("hint")) == ("idle", ["a1-c3"], [])
    assert "unfinished" in " ".join(table.display) and any(table.leds["status"])
    assert table.press("ok").showing("put") == ["e5"]
    assert table.place("e5").status == "ready"


def test_after_a_finished_game_and_a_shut_down_roll_deals_afresh(make_table):
    table = make_table("volcano-pico", MAGMA).make("c5-c3").do("hold power").wait(2.1)

    assert (table.restart().status, table.played, table.state.over) == ("idle", ["c5-c3"], True)
    with pytest.raises(Refused, match=r"over|solved"):
        table.make("a1-c3")
    assert (table.press("roll").status, table.played) == ("setup", [])

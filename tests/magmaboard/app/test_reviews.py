"""The review of each kind of game."""

import json
from random import Random

import pytest

from magmaboard import games
from magmaboard.errors import Refused
from magmaboard.games.records import parse_record
from rules.alchemy import deal
from tests.magmaboard.running import PLAYER

NIM = """
from typing import NamedTuple
from magmaboard.plugin import Game

class Heap(NamedTuple):
    left: int
    player: int
    over = property(lambda self: not self.left)
    winner = property(lambda self: None if self.left else 3 - self.player)
    def legal_moves(self): return ["1", "2"][: self.left]
    def play(self, move): return Heap(self.left - int(move), 3 - self.player)

class Nim(Game):
    title, size, players = "Nim", 5, 2
    def start(self, rng): return Heap(4, 1)
    def layout(self, state): return {f"{file}1": "R2" for file in "abcd"[: state.left]}
"""


def imported(running, game, moves, **setup):
    running.session.play_record(parse_record({"game": game, **setup, "moves": moves}, presets=running.session.presets))
    running.settle()
    return running.view()["game"]["id"]


def reviewed(running, id, **fields):
    running.act("review", PLAYER, id=id)
    return running.act("review", PLAYER, id=id, **fields)


def lesson(game):
    first = games.shipped(game).lessons[0]
    return [step.move for step in first.steps], first.setup


def played_out(game, moves, setup):
    kind = games.shipped(game)
    return kind.play_out(kind.referee(parse_record({"game": game, **setup, "moves": moves})), ["strong"], 0).moves


def test_a_wasted_flow_is_named_with_the_flow_that_was_better(run):
    running, (moves, setup) = run(), lesson("magma")
    review = reviewed(running, imported(running, "magma", played_out("magma", ["e3-c3"], setup), **setup), number=0)

    assert [(one["number"], one["preferred"], one["size"]) for one in review["costly"]] == [
        (1, moves[0], review["moves"] - 3)
    ]
    assert (review["next"]["sites"], review["loss"]["sites"], review["to_go"][0]) == (["e3"], ["a3"], 3)
    assert reviewed(running, imported(running, "magma", moves, **setup))["costly"] == []


def test_a_counter_that_vents_costs_a_step_of_the_gauge(run):
    running, (moves, setup) = run("hex-hall"), lesson("under-pressure")
    moves = played_out("under-pressure", [*moves[:2], "5 ccw"], setup)
    costly = reviewed(running, imported(running, "under-pressure", moves, **setup))["costly"]

    assert max(costly, key=lambda one: one["size"]) | {"size": 0, "preferred": ""} == {
        "number": 3,
        "move": "5 ccw",
        "label": "a roll of 5 to n",
        "sites": ["spinner.n"],
        "words": "Cost 1 step of the gauge",
        "size": 0,
        "preferred": "",
    }


def test_a_winning_row_that_was_left_is_the_costliest_move(run):
    running, (moves, setup) = run("chess-hall"), lesson("alchemy")
    moves = played_out("alchemy", [*moves[:-1], "a1"], setup)
    costly = reviewed(running, imported(running, "alchemy", moves, **setup))["costly"]

    assert len(costly) <= 3
    assert [(one["words"], one["preferred"][2:7]) for one in costly if one["number"] == 11] == [
        ("Missed the win", " take")
    ]


def test_a_game_of_ones_own_is_reviewed_without_being_open(run, tmp_path):
    (folder := tmp_path / "home/games").mkdir(parents=True)
    (folder / "nim.py").write_text(NIM)
    running = run()
    id = imported(running, "nim", ["2", "2"])
    running.act("new", game="magma")
    review = reviewed(running, id, number=1)

    assert [(one["number"], one["preferred"], one["words"]) for one in review["costly"]] == [(1, "1", "Let a win go")]
    assert review["position"]["pieces"] == {"a1": "R2", "b1": "R2"}


def test_an_unfinished_game_gives_away_no_secret_and_no_advice(run):
    running, bag = run("chess-hall"), deal(Random(0)).split()
    other = [*bag[:2], *bag[2:8][::-1], *bag[8:11], *bag[11:][::-1]]
    ids = [imported(running, "alchemy", ["a1", "h8"], players=2, bag=" ".join(order)) for order in (bag, other)]
    first, second = (json.dumps([reviewed(running, id, number=number) for number in range(3)]) for id in ids)

    assert first == second
    assert reviewed(running, ids[0])["costly"] is None
    with pytest.raises(Refused, match="would show the bag"):
        running.act("play-from", id=ids[0], number=1)


def test_playing_on_from_a_point_is_a_new_game_that_leaves_the_old_one_whole(run):
    running, (moves, setup) = run("chess-hall"), lesson("alchemy")
    id = imported(running, "alchemy", moves, **setup, about={"players": ["Ann", "Bob"]})
    running.act("play-from", PLAYER, id=id, number=4)
    game = running.view()["game"]

    assert (game["id"] != id, game["moves"], game["players"], game["over"]) == (True, moves[:4], ["Ann", "Bob"], False)
    assert running.session.saved_game(id).record.moves == tuple(moves)

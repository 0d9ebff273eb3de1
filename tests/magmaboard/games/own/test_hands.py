"""Moves by hand in games that give only their rules and their layout."""

import pytest

from magmaboard.errors import Refused
from magmaboard.simulation.replay import replay
from tests.magmaboard.table.signals import untroubled
from tests.own_games import EXAMPLES, NOUGHTS, changed

PEGS = (EXAMPLES / "pegs.py").read_text()
WITHOUT_CARRIES = PEGS.partition("\n    def carries")[0]
TWO_WAYS = ("c4-c2", "a3-c3", "d3-b3", "c1-c3", "e2-c2")
"""After these the peg on c3 can jump to a3 or to c1."""


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-pico", "volcano-rfid", "volcano-colour", "chess-hall"])
def test_a_game_is_played_to_its_end_on_any_square_board(open_game, board):
    table = open_game("noughts", board=board)
    for move in ("a1", "b1", "a2", "b2", "a3"):
        table.make(move)

    assert (table.status, table.words, table.alarms) == ("over", "Player 1 wins, after 5 moves.", 0)
    assert table.state.made == ("a1", "b1", "a2", "b2", "a3")


@pytest.mark.parametrize("board", ["volcano-rfid", "volcano-colour"])
def test_sensors_that_name_pieces_see_the_wrong_colour(open_game, board):
    table = open_game("noughts", "a1", "b1", board=board).do("place c3 new B2").wait(seconds=2)

    assert (table.status, table.showing("take")) == ("wrong", ["c3"])


@pytest.mark.parametrize("board", ["volcano-rfid", "volcano-colour"])
def test_kinds_of_its_own_are_played_on_sensors_that_name_pieces(open_game, board):
    table = open_game("noughts", board=board, source=changed(NOUGHTS, '("R2", "B2")', '("X", "big O")'))

    assert table.make("a1").make("b1").make("c3").played == ["a1", "b1", "c3"]
    assert untroubled(table)


def test_a_board_that_is_too_small_is_refused(open_game):
    with pytest.raises(Exception, match="Reversi needs a chess board"):
        open_game("reversi")


@pytest.mark.parametrize("source", [PEGS, WITHOUT_CARRIES], ids=["with carries", "from layouts"])
@pytest.mark.parametrize(
    "hands",
    [
        ("lift c4", "place c2", "lift c3", "away"),
        ("lift c3", "away", "lift c4", "place c2"),
        ("lift c4", "lift c3", "place c2 from c4", "away"),
    ],
)
def test_a_jump_is_read_in_any_order_of_hands(open_game, source, hands):
    table = open_game("pegs", source=source).do(*hands)

    assert table.played == ["c4-c2"]
    assert untroubled(table)


@pytest.mark.parametrize("source", [PEGS, WITHOUT_CARRIES], ids=["with carries", "from layouts"])
def test_every_legal_move_is_lit_before_and_after_a_lift(open_game, source):
    table = open_game("pegs", *TWO_WAYS, source=source)

    assert table.showing("can-lift") == sorted({jump.source for jump in table.state.legal_moves()})
    assert table.lift("c3").showing("put") == ["a3", "c1"]
    assert table.place("a3").words == "Take the medium red on b3 off the board."


def test_a_slide_is_led_back(open_game):
    table = open_game("pegs").move("c3", "c2").wait(seconds=2)
    assert (table.status, table.showing("take"), table.showing("put")) == ("wrong", ["c2"], ["c3"])

    assert (table.move("c2", "c3").status, table.played, table.showing("check")) == ("ready", [], [])


def test_a_jump_is_taken_back_by_hand_and_by_the_button(open_game):
    table = open_game("pegs", "c4-c2", "a3-c3").move("c3", "a3")
    assert table.words == "Taking it back. Put the medium red on b3."
    assert table.do("place b3 new R2").played == ["c4-c2"]

    table.press("undo").move("c2", "c4").do("place c3 new R2")

    assert table.played == []
    assert untroubled(table)


def test_a_placed_piece_may_be_taken_up_and_put_elsewhere(open_game):
    table = open_game("noughts").do("place a1 new R2").wait(seconds=5).lift("a1")
    assert table.played == []

    assert table.place("b2").played == ["b2"]
    assert untroubled(table)


def test_clearing_the_board_does_not_take_back_a_finished_game(open_game):
    table = open_game("noughts", "a1", "b1", "a2", "b2").make("a3")
    for square in ("a3", "b2", "a2", "b1", "a1"):
        table.lift(square).away()

    assert (table.wait(seconds=2).status, len(table.played)) == ("over", 5)


FLIP, PLACE = ("lift d4", "away", "place d4 new black"), ("place d3 new black",)


@pytest.mark.parametrize("hands", [PLACE + FLIP, FLIP + PLACE, (*FLIP[:2], *PLACE, FLIP[2])])
def test_a_disc_is_placed_and_another_turned_in_any_order(open_game, hands):
    table = open_game("reversi", board="chess-hall")
    assert table.showing("put") == ["c4", "d3", "e6", "f5"]
    for action in hands:
        table.do(action).wait(seconds=5)

    assert table.played == ["d3"]
    assert untroubled(table)


def test_setting_a_disc_straight_begins_no_move(open_game):
    table = open_game("reversi", board="chess-hall").move("d4", "d4")
    assert untroubled(table)

    assert table.make("f5").played == ["f5"]


def test_a_row_of_discs_may_be_scooped_up_together(open_game):
    table = open_game("reversi", "d3", "c3", "b3", "e3", "f3", "c5", "f6", "g2", board="chess-hall")
    move, turned = max(table.state.turned.items(), key=lambda item: len(item[1]))
    squares = [f"{'abcdefgh'[at % 8]}{at // 8 + 1}" for at in turned]
    table.do(f"place {move} new black").pace_ms = 0
    table.do(*(action for square in squares for action in (f"lift {square}", "away"))).pace_ms = None
    table.wait(seconds=2).do(*(f"place {square} new black" for square in squares))

    assert len(squares) > 1
    assert (table.played[-1], table.alarms) == (move, 0)


def test_a_forced_pass_is_entered_with_ok(open_game):
    table = open_game("reversi", "d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", board="chess-hall")
    assert "Press OK to choose pass" in table.words

    assert table.press("ok").played[-1] == "pass"


def test_a_slip_of_ok_does_not_pass_while_a_piece_can_move(open_game):
    source = changed(
        NOUGHTS, "self.made]\n", 'self.made] + ["pass"]\n', "(state.made)}", '(state.made) if square != "pass"}'
    )
    table = open_game("noughts", source=source)
    assert table.press("ok").played == []

    assert table.make("pass").played == ["pass"]
    with pytest.raises(Refused, match="not known"):
        table.ask("choose", move="a1")


def test_the_usual_start_may_be_set_out_in_any_order(open_game):
    table = open_game("reversi", board="chess-hall", laid=False)
    assert table.status == "setup"

    table.do("place e5 new white", "place d5 new black", "place d4 new white", "place e4 new black")

    assert untroubled(table)


def test_pieces_that_stand_already_are_vouched_for_with_ok(open_game):
    table = open_game("pegs")
    table.ask("lay-out")
    assert "press OK" in table.words

    assert table.press("ok").status == "ready"


def test_a_game_outlasts_a_power_cut_and_its_trace_replays(open_game, tmp_path):
    table = open_game("pegs").make("c4-c2").restart().press("ok").make("a3-c3")
    replayed, recorded = replay(table.companion.recorder.trace(), "trace", folder=tmp_path)

    assert table.played == recorded == list(replayed.play.moves) == ["c4-c2", "a3-c3"]
    assert [event["move"] for event in table.events if event["event"] == "move"] == recorded


def test_the_knobs_menu_starts_it(open_game):
    table = open_game("pegs").do("turn 1")
    for wanted in ("New game", "Noughts", "Start"):
        for _ in range(20):
            if not any(line.startswith(f">{wanted}") for line in table.display):
                table.do("turn 1")
        table.press("ok")

    assert table.play.game.info.title == "Noughts"


def test_a_random_start_is_kept_as_its_seed(open_game):
    source = changed(NOUGHTS, "return Marks()", "return Marks(tuple(rng.sample(Marks().legal_moves(), 2)))")
    starts = [open_game("noughts", source=source, setup={"seed": seed}).state.made for seed in ("1", 1, "2")]

    assert starts[0] == starts[1] != starts[2]


SCRIPTED = """
from magmaboard.plugin import Game

class Position(str):
    over = False

    def legal_moves(self):
        return [*MOVES.get(self, ["pass"])]

    def play(self, move):
        return Position(MOVES.get(self, {}).get(move, self))

class Scripted(Game):
    title, size, players = "Scripted", 5, 2

    def start(self, rng):
        return Position(next(iter(MOVES)))

    def layout(self, state):
        return {piece[:2]: piece[2:] for piece in state.split()}

    def carries(self, state, move):
        return CARRIES.get(move)
"""


def scripted(moves, carries=None):
    """A game given as each position's moves, each with the position that it leaves."""
    return f"MOVES, CARRIES = {moves!r}, {carries or {}!r}\n{SCRIPTED}"


NIM = scripted({"a1R2 a2R2 a3R2": {"one": "a1R2 a2R2", "two": "a1R2"}, "a1R2 a2R2": {"one": "a1R2"}})


def test_a_move_that_could_go_on_as_the_next_one_waits_for_ok(open_game):
    table = open_game("nim", source=NIM).lift("a3").away().wait(seconds=5)
    assert (table.played, table.words) == ([], "Press OK to choose one. Or go on, at a2.")

    assert table.press("ok").lift("a2").played == ["one", "one"]


@pytest.mark.parametrize("order", [("a3", "a2"), ("a2", "a3")])
def test_and_without_ok_it_is_the_longer_move(open_game, order):
    assert open_game("nim", source=NIM).lift(order[0]).away().lift(order[1]).away().played == ["two"]


def test_a_piece_may_stop_between_the_hops_of_one_move(open_game):
    source = scripted({"a1R2 b2B2 d4B2": {"twice": "e5R2"}}, {"twice": {"a1": ["c3", "e5"]}})
    table = open_game("hops", source=source).move("a1", "c3").wait(seconds=5)
    assert table.words == "Now move the medium red from c3 to e5."

    assert table.lift("b2").away().move("c3", "e5").lift("d4").away().played == ["twice"]
    assert untroubled(table)


@pytest.mark.parametrize("carries", [{"crown": {"a4": "b5"}}, {}])
def test_the_words_name_the_piece_that_a_crowned_one_becomes(open_game, carries):
    table = open_game("crown", source=scripted({"a4R2": {"crown": "b5R3"}}, carries)).lift("a4")

    assert "large red on b5" in table.words


def test_taking_the_piece_that_was_placed_last_raises_no_check(open_game):
    moves = {"a1R2": {"b1": "a1R2 b1B2", "c1": "a1R2 c1B2"}, "a1R2 b1B2": {"takes": "a1R2 c1R2"}}
    table = open_game("closing", "b1", source=scripted(moves)).do("place c1 new R2").lift("b1").away()

    assert table.played == ["b1", "takes"]
    assert untroubled(table)


def test_a_repair_leaves_the_piece_of_the_last_move_alone(open_game):
    table = open_game("reversi", board="chess-hall").make("d3").make("c3").wait(seconds=3)

    assert table.move("d4", "f7").wait(seconds=3).showing("take") == ["f7"]
    table.do("lift f7", "away", "place d4 new white")
    assert (table.played, table.status, table.showing("check")) == (["d3", "c3"], "ready", [])

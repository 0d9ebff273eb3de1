"""Whole moves on a simulated board, as the page asks for them."""

from random import Random

import pytest

from magmaboard.errors import Refused
from magmaboard.games.records import kind_of
from magmaboard.store.journal_writer import JournalWriter
from tests.magmaboard.app.test_every_right import ANN, BOB, seated
from tests.magmaboard.running import PUZZLE
from tests.magmaboard.test_power import SlowDisk
from tests.own_games import with_games

GAMES = [
    *((board, "magma", {"seed": "1"}) for board in ("volcano-colour", "volcano-hall", "volcano-rfid", "chess-pico")),
    ("volcano-colour", "magma", {"deal": "bag"}),
    *((board, "under-pressure", {}) for board in ("hex-pico", "hex-hall", "hex-rfid")),
    *((board, "under-pressure", {"mode": "hard", "seed": "1"}) for board in ("hex-pico", "hex-hall")),
    ("chess-pico", "alchemy", {"seed": "1"}),
    ("chess-hall", "alchemy", {"bag": "real"}),
    ("volcano-hall", "pegs", {}),
    ("chess-hall", "reversi", {}),
]


def some_move(running, rng):
    moves = [str(move) for move in running.session.play.state.legal_moves()]
    rarer = [move for move in moves if "take" in move or ("rotate" in move and rng.random() < 0.002)]
    return rng.choice(rarer or [move for move in moves if "rotate" not in move])


def stands_as_the_game_has_it(running):
    view, hands = running.view(), running.session.hands
    return (view["status"] in ("ready", "over"), view["warnings"], view["hands"], hands.mistaken()) == (
        True,
        [],
        [],
        [],
    )


@pytest.mark.parametrize(("board", "game", "options"), GAMES)
def test_the_hands_lay_the_pieces_out_and_make_each_move_with_no_alarm(run, tmp_path, board, game, options):
    with_games(tmp_path / "home")
    running, rng, made = run(board), Random(3), []
    running.act("new", game=game, options=options)
    for _ in range(40 if game == "alchemy" else 8):
        if not running.session.play.state.over:
            made.append(some_move(running, rng))
            running.act("move", move=made[-1].upper())

    assert (running.view()["game"]["moves"], running.session.table.alarms) == (made, 0)
    assert stands_as_the_game_has_it(running)

    running.act("undo")
    running.act("play-on")
    assert len(running.view()["game"]["moves"]) < len(made)
    assert stands_as_the_game_has_it(running)


def test_moves_that_come_faster_than_hands_wait_their_turn_and_are_shown_at_once(run):
    running = run()
    running.deal(flows=6)
    line = running.session.play.game.line
    for _ in range(3):
        line = line.after(line.state.legal_moves()[0])
        running.api.act(ANN, {"do": "move", "move": str(line.move)})
    screen = running.view()["screen"]

    assert screen["carries"] == {line.move.source: line.move.gap, line.move.middle: line.move.source}
    assert screen["arrangement"] == {
        site: [kind] for site, kind in kind_of(running.session.play).layout(line.state).items()
    }
    assert (screen["number"], len(screen["choices"])) == (4, len(line.state.legal_moves()))
    running.settle()
    assert running.view()["game"]["moves"] == line.moves


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"move": "a1-a2"}, "a1-a2 is not legal"), ({"move": "north"}, "north"), ({"number": 2}, "has moved on")],
)
def test_a_move_that_cannot_be_made_touches_nothing(run, fields, words):
    running = run()
    running.deal()
    before = running.view()
    with pytest.raises(Refused, match=words):
        running.act("move", **{"move": before["screen"]["choices"][0]["move"]} | fields)

    assert running.view() == before


def test_a_real_board_and_an_idle_one_refuse_a_move(run, wire):
    wire("volcano-hall")
    with pytest.raises(Refused, match="moved by hand"):
        run(simulated=False).act("move", move="a1-c3")
    with pytest.raises(Refused, match="No game is open"):
        run(home="idle").act("move", move="a1-c3")


def test_the_companion_moves_its_own_pieces_until_a_person_is_on_turn(run):
    running = run("chess-pico")
    running.act("new", game="alchemy", options={"players": "3", "seat2": "easy", "seat3": "easy"})
    running.act("move", move="d4")
    assert (running.view()["screen"]["chore"], len(running.view()["game"]["moves"])) == (True, 1)

    running.act("play-on")
    assert (running.view()["screen"]["chore"], len(running.view()["game"]["moves"])) == (False, 3)


def test_nobody_queues_a_move_for_another_seat_or_sees_its_choices(run):
    running = seated(run)
    assert running.view(BOB)["screen"]["choices"] == []
    running.api.act(ANN, {"do": "move", "move": "h8"})
    assert running.view(ANN)["screen"]["choices"] == running.view(BOB)["screen"]["choices"] == []
    with pytest.raises(Refused, match="another player's"):
        running.api.act(ANN, {"do": "move", "move": "h6"})


def test_a_piece_that_is_handled_stops_the_hands_and_keeps_other_pages_from_taking_over(run):
    running = run()
    running.act("new", game="magma", options=PUZZLE)
    assert (running.view()["screen"]["chore"], running.view()["screen"]["handled"]) == (True, False)

    running.act("place", site="a1", as_lit=True)
    assert running.view()["screen"]["handled"]


def test_a_move_that_the_cable_cuts_short_is_set_right_afterwards(run):
    running = run("volcano-pico")
    running.deal()
    move = running.view()["screen"]["choices"][0]["move"]
    running.api.act(ANN, {"do": "move", "move": move})
    running.act("unplug")
    running.act("replug")
    running.act("move", move=move)

    assert running.view()["game"]["moves"] == [move]
    assert stands_as_the_game_has_it(running)


def test_undo_against_the_companion_goes_back_to_a_persons_move_or_is_not_offered(run):
    running = run()
    running.act("new", game="magma", options={"mode": "do-undo", "seat1": "easy", "seed": "1"})
    running.act("play-on")
    while running.session.mover.busy:
        running.wait(1000)

    assert running.session.play.moves and "Undo" not in {offer["label"] for offer in running.view()["offers"]}


def test_the_hands_are_busy_until_their_move_is_on_the_disk_and_in_the_view(run):
    running = run()
    running.deal()
    running.session.companion.writer = JournalWriter(running.session.writer.journal, disk := SlowDisk())
    move = running.view()["screen"]["choices"][0]["move"]

    running.act("move", move=move)
    assert (running.view()["game"]["moves"], running.view()["screen"]["busy"]) == ([], True)

    disk.catch_up(running)
    assert (running.view()["game"]["moves"], running.view()["screen"]["busy"]) == ([move], False)

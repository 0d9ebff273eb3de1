"""What a hand script can do in Alchemy alone."""

from collections.abc import Iterator
from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.alchemy.open_turn import OpenTurn
from magmaboard.games.alchemy.play import AlchemyPlay
from magmaboard.games.alchemy.real_bag import Choice
from magmaboard.model import Viewer
from magmaboard.simulated_board import verbs
from magmaboard.simulated_board.verbs import ScriptTable, Step
from rules.alchemy import Claim, Draw, Move, Place


def place(table: ScriptTable, words: list[str]) -> None:
    """Put a piece down. ``place d4 new`` takes the one that is next to be placed."""
    if words[1:] != ["new"]:
        verbs.place(table, words)
    elif isinstance(play := table.play, AlchemyPlay) and (piece := play.to_place):
        table.pieces.place(words[0], kind=piece)
    else:
        raise Refused("Nobody holds a piece now. Name one from the tray, like: place d4 new R3")


def draw(table: ScriptTable, words: list[str]) -> None:
    """Enter a piece from the real bag: ``draw R3``."""
    _ask(table, "enter-piece", piece=verbs.expect(words, 1, "draw R3")[0])


def claim(table: ScriptTable, words: list[str]) -> None:
    """Show an objective from the real bag, ``claim 2 R1 G2 G3``, or say that nobody has won, ``claim none``."""
    if words == ["none"]:
        _ask(table, "no-claim")
        return
    seat, *pieces = verbs.expect(words, 4, "claim 2 R1 G2 G3, or claim none")
    _ask(table, "claim", seat=verbs.whole_number(seat, 1, len(table.play.game.seats)))
    for piece in pieces:
        _ask(table, "enter-piece", piece=piece)


def by_hand(table: ScriptTable, move: Move) -> Iterator[Step]:
    """Yield a placement with its take and its OK, or an entry from the real bag."""
    if isinstance(move, Place):
        if not isinstance(table.play.state, OpenTurn):
            yield f"place {move.square} new"
        if isinstance(state := table.play.state, OpenTurn):
            for row in (row for row in state.rows if set(row.ends) == set(move.take or ())):
                for square in row.squares:
                    yield from (f"lift {square}", "away")
            yield "press ok"
    elif not table.uses_controls:
        yield "claim none" if str(move) == "no claim" else str(move)
    elif isinstance(move, Claim):
        yield from _dial(table, move.seat)
        for piece in move.pieces:
            yield from _dial(table, piece)
    else:
        yield from _dial(table, move.piece if isinstance(move, Draw) else move)


def _dial(table: ScriptTable, choice: Choice) -> Iterator[Step]:
    play = table.play
    assert isinstance(play, AlchemyPlay)
    choices = play.bag.choices(play.state)
    at = choices.index(play.bag.dialled) if play.bag.dialled in choices else -1
    yield from (f"turn {choices.index(choice) - at}", "press ok")


def _ask(table: ScriptTable, do: str, **fields: Any) -> None:
    table.companion.act(Viewer(), {"do": do, **fields}, table.now)

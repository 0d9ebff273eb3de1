"""What a hand script can do in Alchemy alone."""

from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.alchemy.turn import AlchemyTurn
from magmaboard.model import Viewer
from magmaboard.simulated_board import verbs
from magmaboard.simulated_board.verbs import ScriptTable


def place(table: ScriptTable, words: list[str]) -> None:
    """Put a piece down. ``place d4 new`` takes the one that is next to be placed."""
    if words[1:] != ["new"]:
        verbs.place(table, words)
    elif isinstance(turn := table.play.turn, AlchemyTurn) and (piece := turn.to_place):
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


def _ask(table: ScriptTable, do: str, **fields: Any) -> None:
    table.companion.act(Viewer(), {"do": do, **fields}, table.now)

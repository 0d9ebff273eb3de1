"""A record that anyone at the table may read while the game goes on."""

from collections.abc import Iterable
from typing import Any

from rules.alchemy.bag import REAL
from rules.alchemy.game import Alchemy
from rules.alchemy.moves import Claim, Draw, Move, NoClaim


def public_record(start: Alchemy, moves: Iterable[Move | str]) -> tuple[dict[str, Any], list[str]]:
    """The set-up and moves of the same game as if from a real bag: open draws are entries, and secrets are left out.

    ``start`` is the state before the first placement. A won game ends with the winner's claim.
    """
    if start.board.occupied or any(start.towers):
        raise ValueError("A record begins before the first placement. Give the game's first state and all its moves.")
    setup = {
        "players": start.players,
        "bag": REAL,
        "colours": start.colours,
        "min_pips": start.board.min_pips,
        "connection": start.board.connection,
    }
    entries: list[Move] = [Draw(piece) for piece in start.drawn]
    state = start
    for move in moves:
        before, state = state, state.play(move)
        entries.append(state.parse(str(move)))
        if state.dealt:
            entries += map(Draw, state.drawn[len(before.drawn) :])
    if state.dealt and state.over:
        entries += _closing(state, Alchemy.from_setup(setup), entries)
    return setup, [str(entry) for entry in entries]


def _closing(end: Alchemy, public: Alchemy, entries: list[Move]) -> list[Move]:
    """What the players would have to say to end the game, which the companion ended from its own knowledge."""
    if end.winner:
        return [end.parse(str(Claim(end.winner, end.seen_by(end.winner).objective or ())))]
    for entry in entries:
        public = public.play(entry)
    return [] if public.over else [NoClaim()]

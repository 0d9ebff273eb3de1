"""A sitting as plain data for one viewer's page. ``secrets`` is the only way by which an objective gets there."""

from typing import TYPE_CHECKING

from magmaboard.games.alchemy import open_turn, words
from magmaboard.games.alchemy.open_turn import OpenTurn, position
from magmaboard.model.types import Json, Viewer
from rules.alchemy import Place

if TYPE_CHECKING:
    from magmaboard.games.alchemy.play import AlchemyPlay


def view(play: "AlchemyPlay", viewer: Viewer) -> Json:
    """What everyone knows, and the secrets of the seat that this viewer has taken."""
    state, notes = play.state, play.notes
    shared = state.summary()
    del shared["players"], shared["objectives"], shared["hands"], shared["towers"]
    own = play.seating.seat_of(viewer)
    return shared | {
        "seats": [_seat(play, seat, own) for seat in range(1, state.players + 1)],
        "own": own,
        "last": play.last_placed,
        "to_place": play.to_place,
        "rows": [list(row.squares) for row in state.rows] if isinstance(state, OpenTurn) else [],
        "hint": _hint(play, play.advice.shared),
        "entering": _entering(play),
        "foreseen": notes.get("seen", [])[len(state.drawn) :],
        "undos": notes.get("undos", 0),
        "exposed": bool(notes.get("exposed")),
        "blind_deal": bool(notes.get("blind_deal")),
    }


def secrets(play: "AlchemyPlay", seat: int) -> Json:
    """One seat's objective, the towers that it still needs, and a hint that takes them into account."""
    seen = open_turn.whole(play.line).state.seen_by(seat)
    return {
        "objective": seen.objective and list(seen.objective),
        "needs": list(seen.needs or ()),
        "hint": _hint(play, play.advice.private) if seat == seen.turn else None,
    }


def _seat(play: "AlchemyPlay", seat: int, own: int | None) -> Json:
    state, chair = play.state, play.seating.chairs[seat - 1]
    shown = secrets(play, seat) if seat == own or state.over or play.notes.get("exposed") else None
    return {
        "computer": play.seats[seat - 1].computer,
        "hand": list(state.hands[seat - 1]),
        "towers": list(state.towers[seat - 1]),
        "taken": bool(chair.holder),
        "takers": chair.takers,
        "peeks": chair.peeks,
        "secrets": shown if shown and shown["objective"] else None,
    }


def _hint(play: "AlchemyPlay", hints: dict[open_turn.Position, Place]) -> str | None:
    hint = hints.get(position(play.state)) if play.hinting else None
    return words.move(hint) if hint else None


def _entering(play: "AlchemyPlay") -> Json | None:
    ahead, bag = None if play.state.dealt or play.tracker.guide or play.taking else play.ahead, play.bag
    if not (ahead and (pieces := bag.pieces(ahead.state))):
        return None
    seat = bag.claimant or ahead.state.drawer
    return {"seat": seat, "claim": bag.claimant is not None, "shown": list(bag.shown), "left": pieces}

"""A game of Alchemy as plain data for one viewer's page, and the actions that take seats and show secrets."""

from typing import Annotated

from pydantic import Field

from magmaboard.errors import Refused
from magmaboard.games.alchemy import words
from magmaboard.games.alchemy.hints import AlchemyHints
from magmaboard.games.alchemy.open_turn import OpenTurn, last_placed, whole
from magmaboard.games.alchemy.play import AlchemyPlay
from magmaboard.games.alchemy.seating import Seating
from magmaboard.model import Json, Viewer, listed
from magmaboard.model.actions import Action, Who, action, offer, one_of
from magmaboard.table import GamePage
from rules.alchemy import Alchemy, describe
from rules.pyramids import COLOURS


class AlchemyPage(GamePage[Alchemy]):
    """Shows what everyone knows, and the secrets of the viewer's own seat. ``_secrets`` alone reads an objective."""

    play: AlchemyPlay
    hints: AlchemyHints

    def __init__(self, play: AlchemyPlay) -> None:
        super().__init__(play)
        self._seating = Seating(self.game.seats, play.notes.chairs)

    def view(self, viewer: Viewer) -> Json:
        state, notes, own = self.game.state, self.play.notes, self._seating.seat_of(viewer)
        shared = super().view(viewer)
        shared |= {k: v for k, v in state.summary().items() if k not in ("players", "objectives", "hands", "towers")}
        return shared | {
            "seats": [self._seat(seat, own) for seat in range(1, state.players + 1)],
            "own": own,
            "invited": self._seating.invitation(viewer),
            "link_used": self._seating.came_too_late(viewer),
            "your_turn": own == state.turn and not state.over,
            "last": last_placed(self.game.line),
            "to_place": self.play.to_place,
            "rows": [list(row.squares) for row in state.rows] if isinstance(state, OpenTurn) else [],
            "hint": self._hint(private=False),
            "entering": self._entering(),
            "foreseen": notes.seen[len(state.drawn) :],
            "undos": notes.undos,
            "exposed": notes.exposed,
            "blind_deal": notes.blind_deal,
        }

    def offers(self, viewer: Viewer) -> list[Json]:
        own, ahead, state, seats = [], self.play.ahead, self.game.state, self.game.seats
        if self.play.notes.claimant or self.play.bag.correcting:
            return [offer("Withdraw the claim" if self.play.notes.claimant else "Leave it as it is", "withdraw")]
        if ahead and isinstance(state, OpenTurn) and not self.waits(viewer):
            label = f"Take the {words.row(row)}" if (row := self.play.taking) else "End the turn without taking"
            own.append(offer(label, "end-turn", primary=row is not None, button="ok"))
        if ahead and not state.dealt:
            own += [offer(f"{seats[n - 1].name} claims the win", "claim", seat=n) for n in ahead.state.claimants()]
            own += [offer("Nobody has won", "no-claim")] if ahead.state.waiting == "claim" else []
        correct = offer("Correct the last draw", "correct-draw") | {"in_menu": "If the wrong piece was entered"}
        return own + super().offers(viewer) + [correct] * (self.play.last_draw is not None)

    def barred(self, viewer: Viewer) -> frozenset[int]:
        return self._seating.barred(viewer)

    def peek_at_board(self) -> Action | None:
        state = self.game.state
        has_secret = state.dealt and not (state.over or self.game.seat.computer)
        return {"do": "peek", "seat": state.turn, "on_display": True} if has_secret else None

    @action("take-seat", Who.ANYONE)
    def _take_seat(self, viewer: Viewer, seat: int) -> None:
        self._seating.take(viewer, self._secret_seat(seat))

    @action("move-seat", Who.ANYONE)
    def _move_seat(self, viewer: Viewer, key: Annotated[str, Field(min_length=16)]) -> None:
        self._seating.invite(viewer, key)

    @action("leave-seat", Who.ANYONE)
    def _leave_seat(self, viewer: Viewer) -> None:
        self._seating.leave(viewer)

    @action("free-seat", Who.ANYONE)
    def _free_seat(self, viewer: Viewer, seat: int) -> None:
        self._seating.free(viewer, self._secret_seat(seat))

    @action("peek", Who.ANYONE)
    def _peek(self, viewer: Viewer, seat: int, on_display: bool = False) -> Json:
        """Answer with a seat's secrets, which go to the asking page alone and never into a view."""
        self._seating.peek(viewer, self._secret_seat(seat), in_public=on_display)
        secrets = self._secrets(seat)
        needs = listed([COLOURS[colour] for colour in secrets["needs"]]) or "nothing"
        objective = listed([describe(kind) for kind in secrets["objective"] or ()])
        return secrets | {"words": f"{self.game.seats[seat - 1].name}'s objective: {objective}. Still needs {needs}."}

    def _secret_seat(self, seat: int) -> int:
        if not self.game.state.dealt:
            raise Refused("With a real bag the objectives lie face down on the table, and the companion has none.")
        return one_of("seat", seat, self.game.seat_numbers)

    def _secrets(self, seat: int) -> Json:
        """Return one seat's objective, the towers that it still needs, and a hint that takes them into account."""
        seen = whole(self.game.line).state.seen_by(seat)
        hint = self._hint(private=True) if seat == seen.turn else None
        return {"objective": seen.objective and list(seen.objective), "needs": list(seen.needs or ()), "hint": hint}

    def _seat(self, seat: int, own: int | None) -> Json:
        state, chair = self.game.state, self._seating.chairs[seat - 1]
        shown = self._secrets(seat) if seat == own or state.over or self.play.notes.exposed else None
        return {
            "computer": self.game.seats[seat - 1].computer,
            "hand": list(state.hands[seat - 1]),
            "towers": list(state.towers[seat - 1]),
            "taken": bool(chair.holder),
            "takers": chair.takers,
            "left": chair.takers - bool(chair.holder),
            "peeks": chair.peeks,
            "secrets": shown if shown and shown["objective"] else None,
        }

    def _hint(self, *, private: bool) -> str | None:
        return words.move(hint) if (hint := self.hints.hint(private=private)) else None

    def _entering(self) -> Json | None:
        ahead, bag = None if self.game.state.dealt or self.play.taking else self.play.ahead, self.play.bag
        if not (ahead and (pieces := bag.pieces(ahead.state))):
            return None
        notes, draw = self.play.notes, self.play.last_draw if bag.correcting else None
        seat = notes.claimant or (draw.state.turn if draw else ahead.state.drawer)
        return {"seat": seat, "claim": notes.claimant is not None, "shown": list(notes.shown), "left": pieces}

"""A sitting of Alchemy: its controls, its advice and its secrets."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Any

from magmaboard.errors import Refused
from magmaboard.games.alchemy import cues, open_turn, page, words
from magmaboard.games.alchemy.hands import HandsOn
from magmaboard.games.alchemy.open_turn import OpenTurn, position
from magmaboard.games.alchemy.real_bag import Choice, RealBag
from magmaboard.games.alchemy.seating import Seating
from magmaboard.lights.scene import Scene
from magmaboard.model.actions import Action, offer
from magmaboard.model.line import Line
from magmaboard.model.record import SavedGame
from magmaboard.model.types import Json, Viewer
from magmaboard.table.activity import Activity
from magmaboard.table.context import TableContext
from magmaboard.table.occupancy import Touch
from magmaboard.table.search import Search
from magmaboard.tracker.placing import STRANGER
from rules.alchemy import Alchemy, NoClaim
from rules.alchemy.bag import REAL
from rules.errors import RulesError
from rules.setup import number, text

if TYPE_CHECKING:
    from magmaboard.games.game import Game


class AlchemyPlay(HandsOn):
    """Two to six seats, dealt or from a real bag.

    Its notes: ``chairs`` (who has each seat), ``seen`` (every open piece that was ever shown, in order), ``undos``, and
    ``exposed`` (the game has been over, which showed everything, and was taken back).
    """

    def __init__(self, context: TableContext, game: "Game[Alchemy]", saved: SavedGame) -> None:
        super().__init__(context, game, saved)
        self.seating = Seating(self.seats, self.notes.get("chairs", ()))
        self.bag = RealBag(self.seats)
        self._last_tag: str | None = None
        if self.state.dealt:
            self._note_seen()
        else:
            for seat in self.seats:
                seat.computer = None

    def moved(self, before: Line[Alchemy]) -> None:
        super().moved(before)
        self.bag.reset()
        if self.state.dealt:
            self._note_seen()
            if before.state.over:
                self.notes["exposed"] = True

    def _note_seen(self) -> None:
        if len(self.state.drawn) > len(self.notes.get("seen", ())):
            self.notes["seen"] = list(self.state.drawn)

    def touch(self, touch: Touch) -> None:
        self.bag.news = ""
        super().touch(touch)

    @property
    def moment(self) -> object:
        return self.line, self.taking, self.bag.claimant, self.bag.shown

    # The controls

    def press(self, button: str) -> None:
        if button != "ok":
            super().press(button)
        elif self.bag.dialled is None:
            self._confirm()
        else:
            self._choose_at_board(self.bag.dialled)

    def _confirm(self) -> None:
        """One press settles a muddle or ends the turn, but not both: the player has yet to see the turn again."""
        muddled = self.tracker.errand == "unsure"
        self.vouch()
        if not muddled:
            self.end_turn()

    def do_end_turn(self, viewer: Viewer, action: Action) -> None:
        self.end_turn()

    def undo(self) -> None:
        before, self._last_tag = self.line, None
        if self.bag.busy:
            self.bag.reset()
            return
        super().undo()
        if self.line is not before and not isinstance(before.state, OpenTurn):
            self.notes["undos"] = self.notes.get("undos", 0) + 1

    def undone(self) -> Line[Alchemy] | None:
        """The companion would only make its move again, so a takeback goes on to the last person's."""
        if (line := super().undone()) is None:
            return None
        return next((one for one in line.backward() if not self.seats[one.state.turn - 1].computer), line)

    def again(self) -> Activity:
        """A game that came from a record has no options, so its own set-up stands in for them."""
        setup = {**self.record.setup, "colours": self.state.colours, "bag": "dealt" if self.state.dealt else REAL}
        fresh = self.game.again(self.context, self.presets, setup | self.notes.get("options", {}))
        if fresh.state.dealt:
            fresh.turn.seating.stay_from(self.seating)
            fresh.turn.notes["chairs"] = fresh.turn.seating.noted()
        return fresh

    def offers(self, viewer: Viewer) -> list[Json]:
        own, ahead = [], None if self.tracker.guide else self.ahead
        if self.bag.claimant:
            return [offer("Withdraw the claim", "withdraw")]
        if ahead and isinstance(self.state, OpenTurn):
            label = f"Take the {words.row(row)}" if (row := self.taking) else "End the turn without taking"
            own.append(offer(label, "end-turn", primary=row is not None))
        if ahead and not self.state.dealt:
            own += [offer(f"{self.seats[n - 1].name} claims the win", "claim", seat=n) for n in ahead.state.claimants()]
            own += [offer("Nobody has won", "no-claim")] if ahead.state.waiting == "claim" else []
        return own + super().offers(viewer)

    # The real bag

    def tap(self, tag: str) -> None:
        if self.state.dealt or self.state.over or self.tracker.guide or self.tracker.best.placing.doubted:
            super().tap(tag)
        elif (kind := self.kind_of_tag(self.context.occupancy.kind(tag) or STRANGER)) == STRANGER:
            self.bag.news = "That tag is not enrolled as a piece of this game."
        elif tag != self._last_tag and self._choose_at_board(kind):
            # A piece that bounces on the pad must not be drawn twice.
            self._last_tag = tag

    def turn(self, steps: int) -> None:
        """OK is the knob's own push, so in an open turn a nudge must not make it enter a piece."""
        if not (self.state.dealt or self.tracker.guide or isinstance(self.state, OpenTurn)):
            self.bag.turn(self.state, steps)

    def do_enter_piece(self, viewer: Viewer, action: Action) -> None:
        piece = text(action, "piece", "R3").upper()
        if piece not in self.box():
            raise Refused(f"{piece[:20]!r} is not a piece of this game. Use one of: {' '.join(self.box())}.")
        self._choose(piece)

    def do_claim(self, viewer: Viewer, action: Action) -> None:
        self._choose(number(action, "seat", 1, len(self.seats)))

    def do_no_claim(self, viewer: Viewer, action: Action) -> None:
        self._choose(NoClaim())

    def do_withdraw(self, viewer: Viewer, action: Action) -> None:
        self.bag.reset()
        self._last_tag = None

    def unseen(self, sites: Collection[str]) -> Touch | None:
        return None if self.bag.dialled is not None else super().unseen(sites)

    def _choose_at_board(self, choice: Choice) -> bool:
        try:
            self._choose(choice)
        except Refused as error:
            self.bag.dialled, self.bag.news = None, str(error)
        return not self.bag.news

    def _choose(self, choice: Choice) -> None:
        if self.state.dealt:
            raise Refused("The companion deals this game, so nothing is entered.")
        if self.tracker.guide or (ahead := self.ahead) is None:
            raise Refused("Finish with the pieces on the board first. The lights show how.")
        if entry := self.bag.choose(ahead.state, choice):
            self._last_tag, before = None, self.line
            try:
                ahead.after(entry)
            except RulesError as error:
                raise Refused(str(error)) from None
            self.tracker.keep()
            self.tracker.reread(entry)
            self.follow()
            if self.line is before:
                raise Refused("Finish with the pieces on the board first. The lights show how.")

    # Seats

    def do_take_seat(self, viewer: Viewer, action: Action) -> None:
        self.seating.take(viewer, self._secret_seat(action))
        self.notes["chairs"] = self.seating.noted()

    def do_free_seat(self, viewer: Viewer, action: Action) -> None:
        self.seating.free(viewer, self._secret_seat(action))
        self.notes["chairs"] = self.seating.noted()

    def do_peek(self, viewer: Viewer, action: Action) -> Json:
        """The objective goes to the asking page alone, in the answer, and never into a view."""
        self.seating.peek(viewer, seat := self._secret_seat(action))
        self.notes["chairs"] = self.seating.noted()
        return page.secrets(self, seat)

    def _secret_seat(self, action: Action) -> int:
        if not self.state.dealt:
            raise Refused("With a real bag the objectives lie face down on the table, and the companion has none.")
        return number(action, "seat", 1, len(self.seats))

    def game_view(self, viewer: Viewer) -> Json:
        return page.view(self, viewer)

    # Advice

    @property
    def can_hint(self) -> bool:
        return super().can_hint and self.state.waiting == "place" and not isinstance(self.state, OpenTurn)

    @property
    def hinting(self) -> bool:
        """Whether the player on turn has asked for a hint, or has a coach, who needs no asking."""
        return bool(self.hint_presses or self.seat.help == "coach") and self.can_hint

    def search(self) -> Search | None:
        if self.seat.computer and open_turn.whole(self.line) is self.line and not self.state.over:
            return self.advice.for_companion(self.state, self.seat.computer)
        return self.advice.for_hint(self.state) if self.hinting else None

    def found(self, search: Search, answer: Any) -> None:
        self.advice.learn(search, answer)
        if self.seat.computer and self.tracker.best.placing.moved:
            self.reconsider()

    def decorate(self, scene: Scene) -> None:
        if scene.status == "ready" and self.hinting:
            cues.add_hint(scene, self.state, self.seat, self.advice.shared.get(position(self.state)))
            if self.seat.help == "coach":
                cues.add_threats(scene, self.state)
        cues.add_turn(scene, self.state)
        if scene.status in ("ready", "moving") and not self.tracker.guide:
            self.bag.decorate(scene)

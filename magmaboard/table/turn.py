"""What the touches, the controls and the actions do to a game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Generic

from magmaboard.errors import Refused
from magmaboard.model import Json, Line, S
from magmaboard.model.actions import Who, action, one_of
from magmaboard.model.taken_back import TakenBack
from magmaboard.table.activity import Activity
from magmaboard.table.hints import Hints
from magmaboard.tracker import STRANGER, Errand, Mend, MoveReader, Standing, Touch, Tracker


class Turn(Activity, Generic[S]):
    """The base of ``Play``. It passes the players' input to the tracker, and moves the game on as that does."""

    def __init__(self, reader: MoveReader[S], hints: Hints[S]) -> None:
        super().__init__(hints.game.context)
        self.reader, self.hints, self.game = reader, hints, hints.game
        game, reader.amendable = self.game, self.game.takebacks
        self.box = reader.box(game.line.onward()[0].state)
        game.tracker = Tracker.at(reader, game.line, reader.arrangement(game.state).keys() & game.notes.check)

    @property
    def tracker(self) -> Tracker[S]:
        return self.game.tracker

    # The sensors

    def touch(self, touch: Touch) -> None:
        tracker = self.game.tracker.after(touch)
        if self.context.barred and self._moves_for_barred_seat(tracker):
            tracker = self.tracker.suspended("out-of-turn").after(touch)
        guide = tracker.to_check and tracker.guide
        if guide and set(guide.misplaced).issubset(tracker.to_check) and self.could_be_as_shown():
            # The player has only exchanged pieces that the board asked to have checked.
            tracker = tracker.settled(tracker.line, tracker.to_check)
        self._follow(tracker)

    def moved(self, before: Line[S]) -> None:
        """Take note that the game has left this line: onward, back, or for an amended move."""

    def _follow(self, tracker: Tracker[S]) -> None:
        before, self.game.tracker = self.game.line, tracker
        if tracker.line is not before:
            self.game.go_to(tracker.line)
            self.moved(before)
            self.hints.moved(before)

    def _moves_for_barred_seat(self, tracker: Tracker[S]) -> bool:
        """Whether a tracker has read a move that is not the toucher's to make."""
        game = self.game
        for line in tracker.line.backward():
            if line.before is None or line in (game.line, game.line.before):
                return False
            if game.info.on_turn(line.before.state) in game.context.barred:
                return True
        return False

    def checkpoint(self) -> tuple[Tracker[S], TakenBack]:
        return self.game.tracker, self.game.notes.taken_back

    def rewind(self, checkpoint: tuple[Tracker[S], TakenBack]) -> None:
        self._follow(checkpoint[0])
        self.game.notes.taken_back = checkpoint[1]
        self.reconsider()

    def reconsider(self) -> None:
        """Read the pieces again if the hands have begun the companion's move, which it may only since have chosen."""
        if self.game.seat.computer and self.tracker.placing.where:
            self.reread()

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        if not (self.game.seen_board or self.game.notes.dealing):
            self._assume_unseen()
        game, sensed, notes, layout = self.game, self.sensed(), self.game.notes, self.tracker.layout
        if missed and game.seen_board:
            seen = self._standing_after(missed)
            sensed = {place: kind or seen.get(place) for place, kind in sensed.items()}
        if not game.seen_board and (notes.unsettled or notes.dealing):
            trusted = {place: kind for place, kind in layout.items() if place not in (notes.unsettled or layout)}
            known = {place: kind or trusted.get(place) for place, kind in sensed.items()}
            tracker = self.tracker.leading("setup" if notes.dealing else "changed", standing=known)
        else:
            tracker = self.tracker.caught_up(sensed)
        game.seen_board = True
        self._follow(tracker)

    def _assume_unseen(self) -> None:
        """Take it that each site which has no sensor holds what the game has there."""
        context = self.context
        for site in set(context.health.blind) - set(context.board.sensed):
            context.occupancy.enter(site, occupied=site in self.tracker.layout)

    def _standing_after(self, missed: Sequence[Touch]) -> Mapping[str, str | None]:
        """Return what these touches leave on each place. They tell nothing if pieces had moved unseen before them."""
        witness = self.tracker
        for touch in missed:
            if touch.landed == (touch.place in witness.standing()):
                return {}
            witness = witness.after(touch)
        return witness.standing()

    def sensed(self) -> dict[str, str | None]:
        """Return what the sensors say stands on each of this game's places."""
        return self.reader.sensed(self.context.occupancy.standing, self.tracker.standing())

    def could_be_as_shown(self) -> bool:
        """Whether the sensors allow that every piece stands as the game has it."""
        sensed, layout = self.sensed(), self.tracker.layout
        return sensed.keys() == layout.keys() and all(kind in (None, layout[place]) for place, kind in sensed.items())

    # What a game may do to the tracker

    def plan(self, line: Line[S]) -> Iterable[Mend]:
        """Return the steps that the way from the pieces' places to a line's must begin with."""
        return ()

    def lead(self, errand: Errand, line: Line[S] | None = None) -> None:
        """Suspend play, and lead the hands to a line's position or this one. A set-up goes by the sensors alone."""
        plan = self.plan(line or self.game.line) if errand in ("undo", "redo") else ()
        self._follow(self.tracker.leading(errand, line, self.sensed() if errand == "setup" else None, plan))

    def deal(self, setup: Json, standing: Standing) -> None:
        """Change keys of the game's set-up, now that a deal is known, and lead the hands from these pieces to it."""
        game = self.game
        game.record = replace(game.record, setup={**game.record.setup, **setup})
        self._follow(self.tracker.leading("setup", game.info.referee(replace(game.record, moves=game.moves)), standing))

    def reread(self, signal: str | None = None) -> None:
        """Read the pieces again, after a button or an entry that the move reader takes into account."""
        self._follow(self.tracker.reread(signal))

    def note_unfollowed(self, touch: Touch) -> None:
        """Note a touch on a place where pieces lie that are out of play."""
        self._follow(self.tracker.after_unfollowed(touch))

    def close_moves(self) -> None:
        """Close the moves so far to amendment, because a player has made an entry."""
        self._follow(self.tracker.closed())

    def settle(self, line: Line[S] | None = None) -> None:
        """Take it that the pieces stand as the game has them, or as this line does."""
        self.game.notes.dealing, self.game.notes.unsettled = False, []
        self._follow(self.tracker.settled(line or self.game.line))
        self._assume_unseen()

    # The controls

    def press(self, button: str) -> None:
        if button == "ok":
            self.vouch()
        elif button == "undo":
            self.undo()
        elif button == "hint":
            self.hints.press()

    def tap(self, tag: str) -> None:
        if (kind := self.tapped_kind(tag)) != STRANGER:
            self._follow(self.tracker.tapped(kind))

    def tapped_kind(self, tag: str) -> str:
        """Return the kind, in this game, of the piece that has a tag."""
        return self.reader.kind_of_tag(self.context.tags.get(tag, STRANGER))

    @property
    def moment(self) -> object:
        return self.game.line

    @property
    def can_vouch(self) -> bool:
        """Whether OK would settle a muddle."""
        return self.tracker.errand == "unsure" and self.could_be_as_shown()

    def vouch_for_all(self) -> None:
        if not self.borrower and self.tracker.errand in (None, "unsure") and self.could_be_as_shown():
            self.settle()

    @action("checked", Who.ANYONE)
    def vouch(self) -> None:
        """Take the player's word that the pieces in doubt stand as the words say."""
        if self.can_vouch:
            self.settle()
        elif self.tracker.to_check and not self.tracker.guide:
            self._follow(self.tracker.checked())

    def undone(self) -> Line[S] | None:
        """Return where the undo button leads, if anywhere."""
        before = self.game.line.before if self.game.takebacks else None
        return before and self.game.last_by_a_person(before)

    def undo(self) -> None:
        """Lead the hands back: out of a move that is part made, or else out of the last one."""
        errand, game = self.tracker.errand, self.game
        between_moves = self.tracker.at_rest or game.state.over
        if between_moves or errand in ("undo", "redo") or (errand == "setup" and game.line.before):
            if line := self.undone():
                self.lead("undo", line)
        elif not errand:
            self.lead("undo")

    @action("undo", Who.ANYONE)
    def _undo_or_refuse(self) -> None:
        if not (self.game.takebacks or self.undone()) and self.tracker.at_rest:
            raise Refused("Takebacks are off in this game. Allow them when you start the next one.")
        self.undo()

    def redone(self) -> dict[str, Line[S]]:
        """Return where Redo can lead, by the first move on the way there. What was taken back last comes first."""
        return {str(line.move): line for line in self.game.made_again(self.game.line)}

    def redo(self, line: Line[S]) -> None:
        """Lead the hands through moves that were taken back."""
        self.lead("redo", line)

    @action("redo", Who.ANYONE)
    def _redo_or_refuse(self, move: str | None = None) -> None:
        if not (lines := self.redone()):
            raise Refused("No move has been taken back here, so there is none to make again.")
        self.redo(lines[one_of("move", move or next(iter(lines)), lines)])

    @action("as-shown", Who.ON_TURN)
    def _as_shown(self) -> None:
        if not self.could_be_as_shown():
            raise Refused("The sensors say otherwise. Follow the lights.")
        self.settle()

    @action("lay-out", Who.ON_TURN)
    def lay_out(self) -> None:
        """Lead the hands through setting the whole position out again."""
        self.lead("setup")

"""Keeps a tracker in step with the board, through corrected touches, pulled cables and restarts."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Generic

from magmaboard.model import Json, Line, S
from magmaboard.table.changes import HANDS, distance
from magmaboard.table.doubt import Handling
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.table.open_game import OpenGame
from magmaboard.tracker import Errand, MoveReader, Partly, Standing, Tracker, is_newcomer


class Follower(Generic[S]):
    """Tells the tracker of each touch, moves the game on as it does, and notes which pieces are in doubt."""

    def __init__(self, game: OpenGame[S], reader: MoveReader[S]) -> None:
        self.game, self.reader, self._context = game, reader, game.context
        reader.amendable = game.takebacks
        self.tracker, self.handling = Tracker(reader, game.line), Handling()
        self.to_check: Collection[str] = sorted(reader.arrangement(game.state).keys() & game.notes.check)
        """The places whose pieces the sensors cannot vouch for."""
        self.on_moved: Callable[[Line[S]], None] = lambda before: None
        """Called when the game has left a line: onward, back, or for an amended move."""
        self.on_revised: Callable[[], None] = lambda: None
        """Called when anything but a touch has changed the tracker. No checkpoint is of use after that."""
        self._answers = 0

    def touch(self, touch: Touch, *, may_be_new: bool = True) -> None:
        """Follow a lift or a landing. In a game that draws pieces, ``may_be_new=False`` rules out a drawn one."""
        before = self.tracker.copy() if self._context.barred else None
        if self.reader.is_loose(touch.place):
            self._tell_and_note(touch, may_be_new)
        else:
            self._tell(self.tracker, touch, may_be_new)
        if before and self._moves_for_barred_seat():
            self.tracker, self.handling = before, Handling()
            self.tracker.suspend("out-of-turn")
            self._tell(self.tracker, touch, may_be_new)
        guide = self.to_check and self.tracker.guide
        if guide and set(guide.misplaced).issubset(self.to_check) and self.could_be_as_shown():
            self.tracker.settle()  # The player has only exchanged pieces that the board asked to have checked.
        self._follow()

    def _moves_for_barred_seat(self) -> bool:
        """Whether the tracker has read a move that is not the toucher's to make."""
        game = self.game
        for line in self.tracker.line.backward():
            if line.before is None or line in (game.line, game.line.before):
                return False
            if game.info.on_turn(line.before.state) in self._context.barred:
                return True
        return False

    def _tell_and_note(self, touch: Touch, may_be_new: bool) -> None:
        place, family, handling = touch.place, self.reader.family(touch.place), self.handling
        identified = touch.landed and bool(touch.kind or self.reader.sole_kind(place))
        if touch.landed:
            handling.land(touch, family, identified=identified)
        else:
            handling.lift(touch, family, self.tracker.kind_on(place))
        self._tell(self.tracker, touch, may_be_new)
        best, carried = self.tracker.best, self._carried()
        accounted = best.verdict.pieces if isinstance(best.verdict, Partly) else ()
        # A piece that only comes and goes again has disturbed no other.
        fits = best.fits or all(map(is_newcomer, best.placing.where))
        handling.judged(touch, carried, [piece for piece in carried if piece not in accounted], fits=fits)
        # In a game that draws pieces, a landing that looks wrong is often the next turn, made by the other hand.
        if not touch.landed or identified or self.reader.draws_pieces:
            return
        if not best.fits:
            handling.misplaced(touch)
        elif not all(map(self.tracker.kind_on, touch.sources)):
            handling.slid_past(carried)

    def _carried(self) -> list[str]:
        return self.reader.carried(self.game.state, self.tracker.best.placing.held)

    def _tell(self, tracker: Tracker[S], touch: Touch, may_be_new: bool = True) -> None:
        if not touch.landed:
            self._tell_lift(tracker, touch.place)
            return
        slide = touch.sliding_from(lambda source: self.reader.family(source) == self.reader.family(touch.place))
        # A piece that is under way, or one from the next square, is a likelier arrival than one from beyond.
        near = slide.sliding_from(lambda source: distance(source, touch.place) <= 1)
        sources = near.sources if near.sources or tracker.held() else slide.sources
        tracker.land(touch.place, touch.kind and self.reader.kind_of_tag(touch.kind), sources, may_be_new=may_be_new)

    def _tell_lift(self, tracker: Tracker[S], place: str) -> None:
        """Follow a lift. Where sensors see only colours, a piece of that colour that came from nowhere is this one."""
        board = self._context.board
        moved, kind = (tracker.best.placing.moved, tracker.kind_on(place)) if board.field else ({}, None)
        strays = [site for piece, site in moved.items() if is_newcomer(piece) and tracker.kind_on(site) == kind]
        if strays and place not in strays:
            tracker.lift_to(place, strays[0])
        else:
            tracker.lift(place, tagged=place in board.identified)

    @contextmanager
    def supposing(self, landings: Collection[str]) -> Iterator[bool]:
        """Take it for a while that pieces have landed on these sites. Gives whether the game is still where it was."""
        real, self.tracker = self.tracker, self.tracker.copy()
        try:
            for site in landings:
                if site not in real.standing():
                    self._tell(self.tracker, Touch(site, True))
            yield self.tracker.line is real.line
        finally:
            self.tracker = real

    def checkpoint(self) -> Restore:
        """Return a way to undo all later touches."""
        tracker, handling, to_check, answers = self.tracker.copy(), self.handling.copy(), self.to_check, self._answers
        taken_back = self.game.notes.taken_back

        def restore() -> None:
            self.tracker, self.handling = tracker.copy(), Handling()
            if answers != self._answers:
                self.tracker.reread()
            self._follow()
            self.handling, self.to_check, self.game.notes.taken_back = handling.copy(), to_check, taken_back

        return restore

    @property
    def may_exchange(self) -> bool:
        """Whether the hands could now lift a piece and at once put another in its place."""
        best = self.tracker.best
        if self.tracker.guide or self.reader.draws_pieces or (isinstance(best.verdict, Partly) and best.verdict.unseen):
            return bool(self.tracker.held())  # Not every piece that is off the board need be in a hand.
        return bool(best.placing.held) and len(self._carried()) != HANDS

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        """Whether these sites, which came on together, are more than the hands explain. ``sources`` then went off."""
        playing = not (self.tracker.errand or self.game.state.over)
        return playing and self.reader.too_many(sites, self.tracker.best.placing.held, sources)

    def catch_up(self, missed: Sequence[Touch]) -> None:
        """Compare the game with a board that may have changed unseen, apart from the ``missed`` touches."""
        sensed, notes, layout = self.sensed(), self.game.notes, self.tracker.layout
        if missed and self.game.seen_board:
            seen = self._standing_after(missed)
            sensed = {place: kind or seen.get(place) for place, kind in sensed.items()}
        if not self.game.seen_board and (notes.unsettled or notes.dealing):
            trusted = {place: kind for place, kind in layout.items() if place not in (notes.unsettled or layout)}
            known = {place: kind or trusted.get(place) for place, kind in sensed.items()}
            self.tracker.lead("setup" if notes.dealing else "changed", standing=known)
        else:
            self.tracker.catch_up(sensed)
        self.game.seen_board = True
        self._revised()

    def _standing_after(self, missed: Sequence[Touch]) -> Mapping[str, str | None]:
        """Return what these touches leave on each place. They tell nothing if pieces had moved unseen before them."""
        witness = self.tracker.copy()
        for touch in missed:
            if touch.landed == (touch.place in witness.standing()):
                return {}
            self._tell(witness, touch)
        return witness.standing()

    def sensed(self) -> dict[str, str | None]:
        """Return what the sensors say stands on each of this game's places."""
        return self.reader.sensed(self._context.occupancy.standing, self.tracker.standing())

    @property
    def asks_for_check(self) -> bool:
        """Whether the players are now asked to check some pieces."""
        return bool(self.to_check) and not (self.tracker.guide or self.game.state.over)

    def could_be_as_shown(self) -> bool:
        """Whether the sensors allow that every piece stands as the game has it."""
        sensed, layout = self.sensed(), self.tracker.layout
        return sensed.keys() == layout.keys() and all(kind in (None, layout[place]) for place, kind in sensed.items())

    def tap(self, kind: str) -> None:
        """Take it that the piece in the hand is of this kind."""
        self.tracker.tap(kind)
        self._revised()

    def lead(self, errand: Errand, line: Line[S] | None = None) -> None:
        """Suspend play, and lead the hands to a line's position or this one. A set-up goes by the sensors alone."""
        self.tracker.lead(errand, line, self.sensed() if errand == "setup" else None)
        self._revised()

    def deal(self, setup: Json, standing: Standing) -> None:
        """Change keys of the game's set-up, now that a deal is known, and lead the hands from these pieces to it."""
        game = self.game
        game.record = replace(game.record, setup={**game.record.setup, **setup})
        self.tracker.lead("setup", game.info.referee(replace(game.record, moves=game.moves)), standing)
        self._revised()

    def reread(self, signal: str | None = None) -> None:
        """Read the pieces again, after a button or an entry that the move reader takes into account."""
        self.tracker.reread(signal)
        self._revised()

    def reconsider(self) -> None:
        """Read the pieces again now that a search has answered. Unlike a button, that leaves checkpoints valid."""
        self._answers += 1
        self.tracker.reread()
        self._follow()

    def settle(self, line: Line[S] | None = None) -> None:
        """Take it that the pieces stand as the game has them, or as this line does."""
        self.game.notes.dealing, self.game.notes.unsettled, self.handling = False, [], Handling()
        self.tracker.settle(line)
        self.clear_check()

    def clear_check(self) -> None:
        self.to_check = ()
        self._revised()

    def _revised(self) -> None:
        self.on_revised()
        self._follow()

    def _follow(self) -> None:
        game = self.game
        if self.tracker.line is not (before := game.line):
            game.go_to(self.tracker.line)
            differences = self.reader.layout(before.state).items() ^ self.tracker.layout.items()
            self.handling.played({place for place, _ in differences})
            self.to_check = ()
            self.on_moved(before)
        if self.tracker.errand == "setup":
            self.handling, self.to_check = Handling(), ()
        elif self.tracker.at_rest:
            handling, self.handling = self.handling, Handling()
            if handling.went_wrong and (unvouched := self._unvouched(handling)):
                self.to_check = sorted(unvouched.union(self.to_check))
                # The words now say what stands there, so no other account of the mishap may come back.
                self.tracker.settle()

    def _unvouched(self, handling: Handling) -> set[str]:
        uncounted = self.reader.uncounted(self.game.state, handling.touched)
        return handling.guessed().intersection(self.tracker.layout).union(uncounted)

    def note_doubts(self) -> None:
        """Note which pieces are in doubt, so that a restart does not take them on trust."""
        notes, guide = self.game.notes, None if self.game.state.over else self.tracker.guide
        notes.check = list(self.to_check)
        if self.game.seen_board:
            differences = guide.board.items() ^ guide.target.items() if guide else ()
            notes.unsettled, notes.dealing = sorted({place for place, _ in differences}), self.tracker.errand == "setup"

    def stray(self) -> str | None:
        """Return where the only piece stands that came from nowhere, if there is just one."""
        strays = [place for piece, place in self.tracker.best.placing.moved.items() if is_newcomer(piece)]
        return strays[0] if len(strays) == 1 else None

    def source_of_stray(self, among: Collection[str]) -> str | None:
        """Return the one site, among these, whose missed lift would explain the piece that came from nowhere."""
        stray = None if self.reader.draws_pieces or self.tracker.errand else self.stray()
        return stray and self.tracker.source_of(stray, among)

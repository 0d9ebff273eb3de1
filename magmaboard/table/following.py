"""Keeps a tracker in step with the board, through corrected touches, pulled cables and restarts."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from magmaboard.lights.scene import Scene
from magmaboard.model.line import Line, S
from magmaboard.model.types import Json
from magmaboard.table.activity import Activity, TableContext
from magmaboard.table.changes import HANDS, distance
from magmaboard.table.doubt import Handling
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.tracker import MoveReader, Partly, Tracker
from magmaboard.tracker.placing import STRANGER, is_newcomer


class Following(Activity, MoveReader[S]):
    """The half of a ``Play`` that knows where the pieces are. It has no seats, words or buttons."""

    def __init__(self, context: TableContext, line: Line[S], notes: Mapping[str, Any]) -> None:
        super().__init__(context)
        self.notes: Json = dict(notes)
        """Saved with the game. Replace a value rather than changing it in place."""
        self.line = line
        self.moves = tuple(line.moves)
        self.tracker = Tracker(self, line)
        self._facing_board = False
        self._answers = 0
        self.handling = Handling()
        self.to_check: Collection[str] = self.notes.pop("check", ())
        """The places whose pieces the sensors cannot vouch for."""

    def moved(self, before: Line[S]) -> None:
        """The game has gone from ``before`` to ``self.line``: onward, back, or to an amended move."""

    def kind_of_tag(self, enrolled: str) -> str:
        """The kind, in this game, of a piece that is enrolled as this."""
        return enrolled

    @property
    def state(self) -> S:
        """The game now."""
        return self.line.state

    def is_loose(self, place: str) -> bool:
        """Whether the piece on a place could be knocked over or mixed up with another."""
        return True

    def touch(self, touch: Touch) -> None:
        if self.is_loose(touch.place):
            self._tell_and_note(touch)
        else:
            self._tell(self.tracker, touch)
        if self.to_check and self._were_put_right():
            self.tracker.settle()
        self._follow()

    def _tell_and_note(self, touch: Touch) -> None:
        place, family = touch.place, self.family(touch.place)
        identified = touch.landed and bool(touch.kind or self.sole_kind(place))
        if touch.landed:
            self.handling.land(touch, family, identified=identified)
        else:
            self.handling.lift(touch, family, self.tracker.kind_on(place))
        self._tell(self.tracker, touch)
        best, carried = self.tracker.best, self.carried()
        accounted = best.verdict.pieces if isinstance(best.verdict, Partly) else ()
        # A piece that only comes and goes again has disturbed no other.
        fits = best.fits or all(map(is_newcomer, best.placing.where))
        self.handling.judged(touch, carried, [piece for piece in carried if piece not in accounted], fits=fits)
        # In a game that draws pieces, a landing that looks wrong is often the next turn, made by the other hand.
        if touch.landed and not (identified or type(self).draws_pieces):
            self._note_guess(touch)

    def _note_guess(self, landing: Touch) -> None:
        if not self.tracker.best.fits:
            self.handling.misplaced(landing)
        elif not all(map(self.tracker.kind_on, landing.sources)):
            self.handling.slid_past(self.carried())

    def carried(self) -> list[str]:
        """Return the places of the pieces that are off the board and will come down again."""
        return [place for place in self.tracker.best.placing.held if self.is_loose(place)]

    def _tell(self, tracker: Tracker[S], touch: Touch) -> None:
        if touch.landed:
            slide = touch.sliding_from(lambda source: self.family(source) == self.family(touch.place))
            # A piece that is under way, or one from the next square, is a likelier arrival than one from beyond.
            near = slide.sliding_from(lambda source: distance(source, touch.place) <= 1)
            slide = near if near.sources or tracker.held() else slide
            tracker.land(touch.place, self._kind(touch.kind), slide.sources)
        else:
            tracker.lift(touch.place, tagged=touch.place in self.context.board.tagged)

    def _were_put_right(self) -> bool:
        """Whether the player has only exchanged pieces that the board asked to have checked."""
        guide = self.tracker.guide
        return bool(guide and set(guide.misplaced).issubset(self.to_check) and self._could_be_as_shown())

    def checkpoint(self) -> Restore:
        tracker, handling, to_check, answers = self.tracker.copy(), self.handling.copy(), self.to_check, self._answers

        def restore() -> None:
            self.tracker, self.handling = tracker.copy(), Handling()
            if answers != self._answers:
                self.tracker.reread()
            self._follow()
            self.handling, self.to_check = handling.copy(), to_check

        return restore

    @property
    def may_exchange(self) -> bool:
        best, guide = self.tracker.best, self.tracker.guide
        if guide or (isinstance(best.verdict, Partly) and best.verdict.unseen):
            return bool(self.tracker.held())  # Not every piece that is off the board need be in a hand.
        return bool(best.placing.held) and len(self.carried()) != HANDS

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        if self.tracker.errand or self.state.over:
            return False
        carried = Counter(map(self.family, (*self.tracker.best.placing.held, *sources)))
        return any(count > max(1, carried[family]) for family, count in Counter(map(self.family, sites)).items())

    def alarmed(self) -> None:
        self.handling.mishap = True

    def unvouched(self, handling: Handling) -> Collection[str]:
        """Return the places to check, now that a mishap is over."""
        return sorted(handling.guessed().intersection(self.tracker.layout))

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        sensed = self.sensed()
        if missed and self._facing_board:
            seen = self._standing_after(missed)
            sensed = {place: kind or seen.get(place) for place, kind in sensed.items()}
        layout, unsettled = self.tracker.layout, self.notes.get("unsettled", ())
        if not self._facing_board and (unsettled or self.notes.get("dealing")):
            unsettled = unsettled or layout
            known = {
                place: kind or (None if place in unsettled else layout.get(place)) for place, kind in sensed.items()
            }
            self.tracker.lead("setup" if self.notes.get("dealing") else "changed", standing=known)
        else:
            self.tracker.catch_up(sensed)
        self._facing_board = True
        self.follow()

    def _standing_after(self, missed: Sequence[Touch]) -> Mapping[str, str | None]:
        """What these touches leave on each place. They tell nothing if pieces had moved unseen before them."""
        witness = self.tracker.copy()
        for touch in missed:
            if touch.landed == (touch.place in witness.standing()):
                return {}
            self._tell(witness, touch)
        return witness.standing()

    def sensed(self) -> dict[str, str | None]:
        """What the sensors say stands on each of this game's places."""
        return {place: self._kind(kind) for place, kind in self.context.occupancy.standing.items()}

    def tap(self, tag: str) -> None:
        if (kind := self._kind(self.context.occupancy.kind(tag))) and kind != STRANGER:
            self.tracker.tap(kind)
            self.follow()

    def follow(self) -> None:
        """Call this after telling the tracker anything but a touch."""
        self.revision += 1
        self._follow()

    def reconsider(self) -> None:
        """Read the pieces again now that a search has answered. Unlike a button, that leaves checkpoints valid."""
        self._answers += 1
        self.tracker.reread()
        self._follow()

    def _follow(self) -> None:
        before, self.line = self.line, self.tracker.line
        if self.line is not before:
            onward = self.line.before is before
            self.moves = (*self.moves, str(self.line.move)) if onward else tuple(self.line.moves)
            differences = self.layout(before.state).items() ^ self.tracker.layout.items()
            self.handling.played({place for place, _ in differences})
            self.to_check = ()
            self.moved(before)
        if self.tracker.errand == "setup":
            self.handling, self.to_check = Handling(), ()
        elif self.tracker.at_rest:
            handling, self.handling = self.handling, Handling()
            if handling.went_wrong and (unvouched := self.unvouched(handling)):
                self.to_check = sorted({*self.to_check, *unvouched})
                # The words now say what stands there, so no other account of the mishap may come back.
                self.tracker.settle()

    def _kind(self, enrolled: str | None) -> str | None:
        return enrolled and (STRANGER if enrolled == STRANGER else self.kind_of_tag(enrolled))

    def settle(self) -> None:
        """Take it that the pieces stand as the game has them."""
        self.notes |= {"dealing": False, "unsettled": []}
        self.handling, self.to_check = Handling(), ()
        self.tracker.settle()
        self.follow()

    def _could_be_as_shown(self) -> bool:
        sensed, layout = self.sensed(), self.tracker.layout
        return sensed.keys() == layout.keys() and all(kind in (None, layout[place]) for place, kind in sensed.items())

    def _doubts(self) -> Json:
        """Notes for a restart, which must not take pieces on trust that were in doubt when the power went."""
        check = {"check": list(self.to_check)} if self.to_check else {}
        if not self._facing_board:
            return check
        guide = None if self.state.over else self.tracker.guide
        board, target = (guide.board, guide.target) if guide else ({}, {})
        unsettled = sorted(place for place in {*board, *target} if board.get(place, "") != target.get(place, ""))
        return {"unsettled": unsettled, "dealing": self.tracker.errand == "setup", **check}

    def unseen_source(self, place: str, among: Collection[str]) -> str | None:
        """The one site, among these, from which a piece that came to a place from nowhere would make sense."""
        return None if self.draws_pieces or self.tracker.errand else self.tracker.source_of(place, among)

    def stray(self) -> str | None:
        """Where the only piece stands that came from nowhere, if nothing else is out of place."""
        strays = [place for piece, place in self.tracker.best.placing.moved.items() if is_newcomer(piece)]
        return strays[0] if len(strays) == 1 else None

    def watched(self, scene: Scene) -> Collection[str]:
        return [*super().watched(scene), *self.tracker.best.placing.moved.values()]

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        return self.tracker.standing(), self.tracker.held()

    def arrangement(self) -> Mapping[str, list[str]]:
        return {place: [kind] for place, kind in self.tracker.layout.items()}

    @property
    def moment(self) -> object:
        return self.line

"""The base classes of the games that are not yet built from parts, and a ``Play`` that runs one."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import SimpleNamespace
from typing import Any, Protocol

from magmaboard.errors import Refused
from magmaboard.lights.scene import Scene, Status
from magmaboard.lights.theme import PYRAMIDS
from magmaboard.model.actions import offer
from magmaboard.model.line import Line, S
from magmaboard.model.notes import HELP, Seat
from magmaboard.model.record import SavedGame
from magmaboard.model.types import Box, Json, Viewer
from magmaboard.model.words import MOST_NAMED
from magmaboard.table.activity import Activity
from magmaboard.table.changes import HANDS, distance
from magmaboard.table.context import TableContext
from magmaboard.table.doubt import Handling
from magmaboard.table.occupancy import Restore, Touch, site_of
from magmaboard.table.play import Play
from magmaboard.table.search import Search
from magmaboard.tracker import Guide, Mend, MoveReader, Partly, Tracker, Wrong
from magmaboard.tracker.placing import STRANGER, is_newcomer
from rules.setup import choice, number

Action = Mapping[str, Any]


class InheritedActivity:
    """Every handler does nothing until it is overridden. An action ``some-thing`` calls ``do_some_thing``."""

    def __init__(self, context: TableContext) -> None:
        self.context = context
        self.successor: Activity | None = None
        """Set this to hand the table over."""
        self.revision = 0
        """Counts the changes that no touch made. A checkpoint is of no use after one."""

    def scene(self) -> Scene:
        """What to show now."""
        raise NotImplementedError

    def touch(self, touch: Touch) -> None:
        """A piece was lifted or put down."""

    def checkpoint(self) -> Restore:
        """Return a way to undo all later touches. An activity that keeps anything about touches must provide it."""
        return lambda: None

    @property
    def may_exchange(self) -> bool:
        """Whether the hands could now lift a piece and at once put another in its place."""
        return True

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        """Whether these sites, which came on together, are more than the hands explain. ``sources`` then went off."""
        return False

    def alarmed(self) -> None:
        """A mistake has stood for long enough to be announced."""

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        """The surface may have changed unseen. This also comes first, once the sensors answer.

        ``missed`` is what a bridge noted while its cable was out, when no light could answer the hands.
        """

    def press(self, button: str) -> None:
        """A button went down."""

    def turn(self, steps: int) -> None:
        """The encoder was turned."""

    def tap(self, tag: str) -> None:
        """A tag, given by its UID, was held to the scan pad."""

    def act(self, viewer: Viewer, action: Action) -> Json | None:
        """Do what a page asks."""
        handler = getattr(self, f"do_{str(action.get('do')).replace('-', '_')}", None)
        if handler is None:
            raise Refused("That cannot be done at this point. The page shows what can.")
        answer: Json | None = handler(viewer, action)
        return answer

    def offers(self, viewer: Viewer) -> list[Json]:
        """The buttons that the page shows."""
        return []

    def view(self, viewer: Viewer) -> Json | None:
        """The game as this viewer may see it."""
        return None

    @property
    def moment(self) -> object:
        """Changes whenever a tap made earlier would now mean something else."""
        return None

    @property
    def done(self) -> bool:
        """For an activity that has borrowed the board: whether it gives it back now."""
        return False

    def search(self) -> Search | None:
        """The thinking that is wanted now. It must stop being wanted once its last answer is in."""
        return None

    def found(self, search: Search, answer: Any) -> None:
        """A search has a better answer."""

    def searched(self, search: Search) -> None:
        """A search has given its last answer."""

    def unsaved(self) -> SavedGame | None:
        """The game, if it has changed since this was last asked."""
        return None

    def again(self) -> "Activity | None":
        """A new game like this one, for the board's own controls."""
        return None

    def watched(self, scene: Scene) -> Collection[str]:
        """Where the next touch is likely."""
        return [*scene.showing("take", "put")]

    def asked(self) -> list[Touch]:
        """The touches that the lights are waiting for."""
        return []

    def unseen(self, sites: Collection[str]) -> Touch | None:
        """Return the touch that OK stands for, given the sites whose sensors are being played around."""
        return next((touch for touch in self.asked() if site_of(touch.place) in sites), None)

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        """The kind thought to be on each place, and the kinds in the hands."""
        return self.context.occupancy.standing, []

    def aliases(self) -> Mapping[str, str]:
        """Further names that sites go by in this game, each with the board's own name for the site."""
        return {}

    def arrangement(self) -> Mapping[str, list[str]]:
        """For a simulated board: the pieces that belong on each place now, sensed or not."""
        return {}

    def box(self) -> Counter[str]:
        """For a simulated board: every piece that the game comes with."""
        return Counter()

    def stacks(self, place: str) -> bool:
        """For a simulated board: whether a piece may be put on top of another here."""
        return False

    def tag_for(self, kind: str) -> str | None:
        """What a piece of this kind is enrolled as, if it has a tag."""
        return kind


class Names(Protocol):
    """How a game speaks of its pieces and places."""

    def name(self, kind: str) -> str:
        """Such as "red piece (R)"."""

    def place_name(self, place: str) -> str:
        """Such as "c3"."""

    def light(self, place: str) -> str:
        """The site whose LED stands for a place."""

    def mend_words(self, step: Mend) -> str | None:
        """Words for a step, where those about lifting and putting would not fit."""


def listed(words: list[str]) -> str:
    """Such as "a1, b2 and c3"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def mending_scene(guide: Guide, names: Names, status: Status, why: str) -> Scene:
    """Light what to lift and where it goes, and mark whatever else will need mending."""
    step = guide.step
    scene = Scene(status, f"{why} {names.mend_words(step) or _words(guide, step, names)}".strip())
    scene.cue("take", map(names.light, step.take)).cue("put", map(names.light, step.put))
    if status in ("wrong", "unsure"):
        scene.cue("wrong", [site for place in guide.misplaced if (site := names.light(place)) not in scene.cues])
    return scene


def crowded_scene(sites: list[str]) -> Scene:
    """Name the sites that came on together, with the likely cause and the way on."""
    words = (
        f"{listed(sites)} came on at the same moment. If one magnet is holding its neighbours on, centre it or lift "
        "it. If there are several pieces, leave only one. If nothing stands there, hold OK for two seconds."
    )
    return Scene("wrong", words).cue("wrong", sites)


def _words(guide: Guide, step: Mend, names: Names) -> str:
    def places(places: tuple[str, ...]) -> str:
        if len(places) > MOST_NAMED:
            return f"the {len(places)} lit places"
        return listed(sorted(map(names.place_name, places)))

    if step.kind == STRANGER:
        return f"The piece on {places(step.take)} has no tag that belongs in this game. Take it off, or enrol it."
    piece = names.name(step.kind) if step.kind else "pieces" if len(step.take) > 1 else "piece"
    if step.holding:
        return f"With your other hand lift the {piece} on {places(step.take)}, for the {names.name(step.holding)}."
    if step.take and step.put:
        return f"Move the {piece} from {places(step.take)} to {places(step.put)}."
    if step.take and guide.wants(step.kind):
        return f"Lift the {piece} on {places(step.take)}."
    if step.take:
        return f"Take the {piece} on {places(step.take)} off the board."
    if len(step.put) > 1:
        return f"Put one {piece} on each of {places(step.put)}."
    return f"Put the {piece} on {places(step.put)}."


class Following(InheritedActivity, MoveReader[S]):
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


_ERRANDS: dict[str | None, tuple[Status, str]] = {
    "setup": ("setup", ""),
    "undo": ("moving", "Taking it back."),
    "changed": ("wrong", "The pieces have moved since the board last saw them."),
    "unsure": ("unsure", "The board cannot tell which piece is which."),
    None: ("wrong", "That is not a legal move."),
}


class InheritedPlay(Following[S]):
    """Subclasses fill in the abstract methods, here and in ``MoveReader``, and keep what must last in ``notes``."""

    def __init__(self, context: TableContext, game: Any, saved: SavedGame) -> None:
        super().__init__(context, game.referee(saved.record), saved.notes)
        self.game, self.id, self.record = game, saved.id, saved.record
        self.seats = [Seat(**seat) for seat in self.notes.pop("seats", ())]
        self.hint_presses = 0
        """How often a hint has been asked for in this position."""
        self._saved, self._first = saved, True

    # What each game says for itself

    @abstractmethod
    def turn_scene(self, partly: Partly | None) -> Scene:
        """The scene while nothing is wrong: at rest, with pieces in the air, or with a move ``partly`` made."""

    @abstractmethod
    def over_scene(self) -> Scene:
        """The scene once the game has ended. Its words are the result that the list of games shows."""

    @abstractmethod
    def game_view(self, viewer: Viewer) -> Json:
        """What the game's view on the page needs, with nothing that this viewer may not know."""

    @abstractmethod
    def name(self, kind: str) -> str:
        """A piece in words, such as "red piece (R)"."""

    @property
    def seat(self) -> Seat:
        """Whose turn it is."""
        return self.seats[0]

    def decorate(self, scene: Scene) -> None:
        """Add what is always lit, such as whose turn it is."""

    def undone(self) -> Line[S] | None:
        """Where the undo button leads, if anywhere."""
        return self.line.before if self.amendable else None

    def place_name(self, place: str) -> str:
        """A place in words."""
        return place

    def light(self, place: str) -> str:
        """The site whose LED stands for a place."""
        return place

    def mend_words(self, step: Mend) -> str | None:
        """Words for a step of the guide, where those about lifting and putting would not fit."""
        return None

    def belongs_on(self, place: str) -> str:
        """What the game has on a place, in words."""
        return f"the {self.name(self.tracker.layout[place])} on {self.place_name(place)}"

    def box(self) -> Counter[str]:
        """The pieces of the starting position. A game that brings others onto the board must say so."""
        *_, start = self.line.backward()
        return Counter(self.layout(start.state).values())

    # The controls

    @property
    def amendable(self) -> bool:
        """Contests have no takebacks unless the players allow them."""
        return bool(self.notes.get("takebacks") is not False)

    def _follow(self) -> None:
        if self.tracker.line is not self.line:
            self.hint_presses = 0
        super()._follow()

    def checkpoint(self) -> Restore:
        restore_pieces, hint_presses = super().checkpoint(), self.hint_presses

        def restore() -> None:
            restore_pieces()
            self.hint_presses = max(self.hint_presses, hint_presses)

        return restore

    def press(self, button: str) -> None:
        if button == "ok":
            self.vouch()
        elif button == "undo":
            self.undo()
        elif button == "hint":
            self.hint()
        elif button == "roll" and self.state.over:
            self.successor = self.again()

    def vouch(self) -> None:
        """Take the player's word that the pieces in doubt stand as the words say."""
        if self._can_vouch:
            self.settle()
        elif self.to_check and not self.tracker.guide:
            self.to_check = ()
            self.follow()

    @property
    def _can_vouch(self) -> bool:
        return self.tracker.errand == "unsure" and self._could_be_as_shown()

    def do_checked(self, viewer: Viewer, action: Action) -> None:
        self.vouch()

    def undo(self) -> None:
        """Lead the hands back: out of a move that is part made, or else out of the last one."""
        tracker = self.tracker
        if tracker.errand == "undo" or (tracker.errand == "setup" and self.line.before) or self._undoes_whole_move():
            if line := self.undone():
                tracker.lead("undo", line)
        elif not tracker.errand:
            tracker.lead("undo")
        self.follow()

    def _undoes_whole_move(self) -> bool:
        return self.tracker.at_rest or (self.state.over and not self.tracker.errand)

    def hint(self) -> None:
        """Count a press of the hint button, if it will be answered."""
        if self.can_hint:
            self.seat.hints += self.hint_presses == 0
            self.hint_presses += 1

    @property
    def can_hint(self) -> bool:
        """Whether the player on turn may have a hint now."""
        return not (self.state.over or self.tracker.guide or self.seat.computer) and self.seat.help in ("hint", "coach")

    def again(self) -> Activity:
        return self.game.again(self.context, self.presets, self.notes.get("options", {}))

    def do_undo(self, viewer: Viewer, action: Action) -> None:
        if not self.amendable and self.tracker.at_rest:
            raise Refused("Takebacks are off in this game. Allow them when you start the next one.")
        self.undo()

    def do_again(self, viewer: Viewer, action: Action) -> None:
        self.successor = self.again()

    def do_hint(self, viewer: Viewer, action: Action) -> None:
        self.hint()

    def do_help(self, viewer: Viewer, action: Action) -> None:
        self.seats[number(action, "seat", 1, len(self.seats)) - 1].help = choice(action, "level", HELP)

    def do_as_shown(self, viewer: Viewer, action: Action) -> None:
        if not self._could_be_as_shown():
            raise Refused("The sensors say otherwise. Follow the lights.")
        self.settle()

    def do_lay_out(self, viewer: Viewer, action: Action) -> None:
        self.tracker.lead("setup", standing=self.sensed())
        self.follow()

    def do_sort_out(self, viewer: Viewer, action: Action) -> None:
        self.tracker.lead("unsure")
        self.follow()

    # What comes out

    def scene(self) -> Scene:
        tracker, best = self.tracker, self.tracker.best
        if self.state.over and not tracker.errand:
            scene = self.over_scene()
        elif tracker.guide:
            scene = self._guided_scene(tracker.guide)
        elif best.placing.doubted and not isinstance(best.verdict, Partly):
            scene = Scene("moving", "Several pieces are off the board. Put them back on the lit places.")
            scene.cue("put", [self.light(place) for place in tracker.layout.keys() - tracker.standing().keys()])
        else:
            scene = self.turn_scene(best.verdict if isinstance(best.verdict, Partly) else None)
        self.decorate(scene)
        if self._asks_for_check:
            self._add_check(scene)
        return scene

    @property
    def _asks_for_check(self) -> bool:
        return bool(self.to_check) and not (self.tracker.guide or self.state.over)

    def _add_check(self, scene: Scene) -> None:
        belongs = listed([self.belongs_on(place) for place in self.to_check])
        scene.words = f"The sensors could not follow that. Check for {belongs}. {scene.words}".strip()
        # A tint would also recolour a more pressing cue.
        pressing, layout = scene.showing("take", "put", "warning", "hint", "thinking"), self.tracker.layout
        colours = {place: self.colour(layout.get(place, "")) for place in self.to_check if place not in pressing}
        scene.tints |= {place: colour for place, colour in colours.items() if colour in PYRAMIDS}
        scene.cue("check", dict.fromkeys(map(self.light, self.to_check)))

    def _guided_scene(self, guide: Guide) -> Scene:
        status, why = _ERRANDS[self.tracker.errand]
        if isinstance(verdict := self.tracker.best.verdict, Wrong) and verdict.why:
            why = verdict.why
        if self.tracker.errand == "undo" and guide.strayed:
            status = "wrong"
        elif not self.tracker.errand and self.tracker.best.fits:
            status, why = "moving", ""
        scene = mending_scene(guide, self, status, why)
        if self._can_vouch:
            belongs = listed([self.belongs_on(place) for place in sorted(guide.misplaced)])
            scene.words += f" Or press OK once you see {belongs}."
        return scene

    def putting_back(self, pieces: Collection[str], scene: Scene) -> Scene:
        """Light the places of held pieces that no move accounts for, and name them."""
        if not pieces:
            return scene
        layout = self.tracker.layout
        words = [f"The {self.name(layout[piece])} goes back on {self.place_name(piece)}." for piece in pieces]
        scene.words = " ".join(filter(None, (scene.words, *words)))
        return scene.cue("put", map(self.light, pieces))

    def asked(self) -> list[Touch]:
        if self.tracker.guide:
            step = self.tracker.guide.step
            return [Touch(place, False) for place in step.take] or [Touch(place, True) for place in step.put]
        scene, standing = self.scene(), self.tracker.standing()
        takes = [Touch(site, False) for site in scene.showing("take") if site in standing]
        return [Touch(site, True) for site in scene.showing("put") if site not in standing] or takes

    def offers(self, viewer: Viewer) -> list[Json]:
        tracker, offers = self.tracker, []
        if tracker.guide and not self.state.over and self._could_be_as_shown():
            offers.append(offer("They stand as shown", "as-shown"))
        if self._asks_for_check:
            offers.append(offer("I have checked", "checked"))
        if tracker.best.placing.doubted and not self.state.over:
            offers.append(offer("Show me where they go", "sort-out", primary=True))
        if self.state.over:
            offers.append(offer("Play again", "again", primary=True))
        if self.can_hint:
            offers.append(offer("Hint", "hint"))
        if self.undone() or not (tracker.errand or tracker.at_rest or self.state.over):
            offers.append(offer("Undo", "undo"))
        if not (self.state.over or tracker.errand == "setup"):
            lay_out = offer("Lay the whole position out again", "lay-out")
            offers.append(lay_out if tracker.errand else lay_out | {"in_menu": "If the board and the page disagree"})
        if not (self.state.over or self.seat.computer):
            group = "Help" if len(self.seats) == 1 else f"Help for {self.seat.name}"
            seat = next(place for place, seat in enumerate(self.seats, 1) if seat is self.seat)
            offers += [
                offer(label, "help", group=group, selected=level == self.seat.help, seat=seat, level=level)
                for level, label in HELP.items()
            ]
        return offers

    def view(self, viewer: Viewer) -> Json:
        return {
            "id": self.id,
            "name": self.game.name,
            "title": self.game.title,
            "over": self.state.over,
            "secret": self.game.has_secrets(self.state),
            "moves": list(self.moves),
            "players": [seat.name for seat in self.seats],
            "hints_used": sum(seat.hints for seat in self.seats),
            **self.game_view(viewer),
        }

    def snapshot(self) -> SavedGame:
        """The game as the journal would keep it now."""
        notes = self.notes | {"seats": [dict(vars(seat)) for seat in self.seats]} | self._doubts()
        result = self.over_scene().words if self.state.over else None
        return replace(self._saved, record=replace(self.record, moves=self.moves), notes=notes, result=result)

    def unsaved(self) -> SavedGame | None:
        saved = self.snapshot()
        if saved == self._saved and not self._first:
            return None
        self._saved, self._first = saved, False
        return saved


def wrapped(old: Any, presets: Any) -> Any:
    """Return a ``Play`` that passes every call to a game that inherits."""

    class Wrapper(Play):
        revision = property(lambda self: old.revision)
        moment, borrower = property(lambda self: old.moment), None
        successor = property(lambda self: old.successor, lambda self, new: setattr(old, "successor", new))

        def __init__(self) -> None:
            self.context, self.dial, self.box = old.context, old.turn, Box(old.box(), old.tag_for, self, old.aliases())
            self.turn = self.scenes = self.follower = old

        def __contains__(self, place: str) -> bool:
            return old.stacks(place)

        @property
        def game(self) -> Any:
            shared = {name: getattr(old, name) for name in ("id", "record", "line", "moves", "state", "seat", "seats")}
            return SimpleNamespace(**shared, info=old.game, notes=SimpleNamespace(dealing=old.notes.get("dealing")))

        def actions(self) -> Any:
            run = SimpleNamespace(run=lambda fields, viewer: old.act(viewer, fields))
            return {name[3:].replace("_", "-"): run for name in dir(old) if name.startswith("do_")}

        def found(self, search: Any, answers: list[Any], *, last: bool) -> None:
            for answer in answers:
                old.found(search, answer)

    play, old.presets, old.reader = Wrapper(), presets, old
    old.source_of_stray = lambda among: (stray := old.stray()) and old.unseen_source(stray, among)
    names = "touch checkpoint catch_up press tap unseen scene asked watched offers view search believed arrangement"
    vars(play).update({name: getattr(old, name) for name in (*names.split(), "again", "snapshot")})
    return play

"""A game in progress: the seats, controls, scenes and saving that all games share. Each adds its reading and cues."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from magmaboard.errors import Refused
from magmaboard.lights.scene import Scene, Status
from magmaboard.lights.theme import PYRAMIDS
from magmaboard.model.line import Line, S
from magmaboard.model.seats import HELP, Seat
from magmaboard.model.types import Json, Viewer
from magmaboard.store.journal import SavedGame
from magmaboard.table.activity import Action, Activity, TableContext, offer
from magmaboard.table.following import Following
from magmaboard.table.mending import listed, mending_scene
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.tracker import Guide, Mend, Partly, Wrong
from rules.setup import choice, number

if TYPE_CHECKING:
    from magmaboard.games.game import Game

_ERRANDS: dict[str | None, tuple[Status, str]] = {
    "setup": ("setup", ""),
    "undo": ("moving", "Taking it back."),
    "changed": ("wrong", "The pieces have moved since the board last saw them."),
    "unsure": ("unsure", "The board cannot tell which piece is which."),
    None: ("wrong", "That is not a legal move."),
}


class Play(Following[S]):
    """Subclasses fill in the abstract methods, here and in ``MoveReader``, and keep what must last in ``notes``."""

    def __init__(self, context: TableContext, game: "Game[S]", saved: SavedGame) -> None:
        super().__init__(context, saved.record.replay(), saved.notes)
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
        return bool(self.notes.get("takebacks", True))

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
        return not (self.state.over or self.tracker.guide or self.seat.computer) and self.seat.gets_hints

    def again(self) -> Activity:
        return self.game.again(self.context, self.notes.get("options", {}))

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

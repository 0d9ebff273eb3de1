"""Two ways to a starting position that take time: a search for it, and a draw from the real bag."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.magma.reader import layout, medium_colour, mediums
from magmaboard.games.magma.scenes import piece_name
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import Text, action, offer
from magmaboard.table import Activity, Play, Restore, Search, TableContext, Touch
from rules.magma import GAP, SQUARES, Magma
from rules.magma.board import solved_position
from rules.pyramids import COLOURS

OpenDeal = Callable[..., Play[Magma]]
"""Opens the game, given the starting position of each layer and any notes."""

_CENTRE = "c3"


class Shuffling(Activity):
    """Waits for the solver to find a deal of the wanted kind."""

    def __init__(self, context: TableContext, search: Search[list[str]], open_deal: OpenDeal) -> None:
        super().__init__(context)
        self._search, self._open_deal = search, open_deal

    def scene(self) -> Scene:
        return Scene("setup", "Shuffling…").cue("thinking", _CENTRE)

    def search(self) -> Search[list[str]]:
        return self._search

    def found(self, search: Search[Any], answers: list[Any], *, last: bool) -> None:
        if answers:
            self.successor = self._open_deal(answers[-1])


class Drawing(Activity):
    """Follows a blind draw from the real bag. Each colour comes from a tag, a tap on the pad, or the page."""

    def __init__(self, context: TableContext, design: str, view: Json, open_deal: OpenDeal) -> None:
        super().__init__(context)
        self._design, self._view, self._open_deal = design, view, open_deal
        self.box = mediums(solved_position(design))
        self._named: dict[str, str] = {}
        self._tapped: str | None = None
        self._objection = ""

    @property
    def _left(self) -> Counter[str]:
        return self.box.counts - Counter(self._named.values())

    @property
    def _square(self) -> str:
        """The square to name next: one that has a piece already, or else the first in reading order."""
        unnamed = [square for square in SQUARES if square != _CENTRE and square not in self._named]
        return next((square for square in self.context.occupancy.standing if square in unnamed), unnamed[0])

    def scene(self) -> Scene:
        standing, square = self.context.occupancy.standing, self._square
        if _CENTRE in standing:
            return Scene("setup", f"Take the piece off {_CENTRE}: a deal leaves the centre open.").cue("take", _CENTRE)
        if square in standing:
            words, cue = f"What colour is the piece on {square}? Enter it on the page.", "hint"
        elif self._tapped:
            words, cue = f"Put the {piece_name(self._tapped)} on {square}.", "put"
        elif square in self.context.board.tagged:
            words, cue = f"Draw a piece from the bag and put it on {square}.", "put"
        else:
            name = "tap it on the pad or enter its colour" if self.context.board.has_pad else "enter its colour"
            words, cue = f"Draw a piece from the bag, {name}, and put it on {square}.", "put"
        if not self._named:
            words = f"Set one {piece_name(self._design[12])} aside, and put the other 24 in the bag. {words}"
        return Scene("setup", f"{self._objection} {words}".strip()).cue(cue, square)

    def touch(self, touch: Touch) -> None:
        if touch.place == _CENTRE:
            return
        if not touch.landed:
            # A piece that is lifted again carries its colour to wherever it is put down.
            self._tapped = self._named.pop(touch.place, self._tapped)
        elif touch.kind or touch.place not in self._named:
            self._named.pop(touch.place, None)
            colour, self._tapped = medium_colour(touch.kind) if touch.kind else self._tapped, None
            if colour:
                self._name(touch.place, colour)

    def checkpoint(self) -> Restore:
        named, tapped = dict(self._named), self._tapped

        def restore() -> None:
            self._named, self._tapped = dict(named), tapped

        return restore

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        for square, kind in self.context.occupancy.standing.items():
            if kind and not self.successor:
                self.touch(Touch(square, True, kind))

    def tap(self, tag: str) -> None:
        colour = medium_colour(self.context.occupancy.kind(tag) or "?")
        self._tapped = colour if self._allows(colour) else None
        self.revision += 1

    @action("enter-colour")
    def _enter_colour(self, colour: Text) -> None:
        self.revision += 1
        if not self._name(self._square, colour.upper()):
            raise Refused(self._objection)

    def press(self, button: str) -> None:
        if button == "undo" and self._named:
            self._named.popitem()
            self.revision += 1

    @action("undo")
    def _undo(self) -> None:
        self.press("undo")

    def _allows(self, colour: str) -> bool:
        self._objection = ""
        if colour not in COLOURS:
            self._objection = "That is no piece of this game. If it has a new tag, enrol it first."
        elif not self._left[colour]:
            self._objection = f"This design has no {COLOURS[colour]} piece left. Check the bag, or undo."
        return not self._objection

    def _name(self, square: str, colour: str) -> bool:
        if not self._allows(colour):
            return False
        self._named[square], self._tapped = colour, None
        if not self._left:
            # The pieces that stand already are the player's own word, so only the rest need leading.
            empty = [square for square in SQUARES if square not in self.context.occupancy.standing]
            start = "".join(self._named.get(square, GAP) for square in SQUARES)
            self.successor = self._open_deal([start], unsettled=empty)
        return True

    @property
    def moment(self) -> object:
        return len(self._named)

    def offers(self, viewer: Viewer) -> list[Json]:
        return [offer("Undo", "undo")] if self._named else []

    def view(self, viewer: Viewer) -> Json:
        entering = {"site": self._square, "left": dict(self._left)}
        return self._view | {"design": layout(self._design), "target": self._named, "entering": entering}

    def watched(self, scene: Scene) -> Collection[str]:
        return [self._square]

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        return {square: self._named.get(square) for square in self.context.occupancy.standing}, []

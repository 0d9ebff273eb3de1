"""Two ways to a starting position that take time: a search for it, and a draw from the real bag.

The game is saved from the first moment, with a blind deal standing in for each layer that is still ``to_deal``.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.magma import searches
from magmaboard.games.magma.reader import layout, medium_colour, piece_name
from magmaboard.games.magma.sample import add_sample
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer, count
from magmaboard.model.actions import Text, Who, action, offer
from magmaboard.table import Activity, Search, Turn
from magmaboard.tracker import Touch
from rules.magma import GAP, SQUARES, Magma, written
from rules.magma.board import solved_position
from rules.pyramids import COLOURS

START_KEYS = {1: "start", 2: "start2"}
FROM_THE_BAG = "drawn from the bag"
CENTRE = "c3"
DEALT_SQUARES = [square for square in SQUARES if square != CENTRE]


@dataclass
class DealNotes:
    """How far a game's deal has got."""

    to_deal: list[int] = field(default_factory=list)
    """The layers whose start is not known yet, each by the player who solves it."""
    drawn: dict[str, str] = field(default_factory=dict)
    """The colours drawn for the first of those, by square, in the order named."""
    clearing: bool = False
    """Whether the pieces of the last game, or of Level-Up's first layer, have yet to go back into the bag."""
    may_pour: bool = False
    """Whether any deal will do, so that the player may pour one in place of the one that the lights lead."""

    def fit(self, state: Magma) -> bool:
        """Whether they name only layers, squares and pieces that this game has."""
        layers = range(1, 1 + (state.mode != "do-undo") + (state.mode == "level-up"))
        drawn = Counter(self.drawn.values()) < bag_of(state.design) and self.drawn.keys() <= {*DEALT_SQUARES}
        return drawn and all(layer in layers for layer in self.to_deal)


def bag_of(design: str) -> Counter[str]:
    """Return the 24 pieces that are dealt, by colour."""
    return Counter(layout(solved_position(design)).values())


class Shuffling(Activity):
    """Has the board until the solver has found a deal of the wanted kind."""

    def __init__(self, play: Turn[Magma], notes: DealNotes) -> None:
        super().__init__(play.game.context)
        self._play, self._notes = play, notes

    def scene(self) -> Scene:
        return Scene("setup", "Shuffling…").cue("thinking", CENTRE)

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        self._play.catch_up(missed)

    def search(self) -> Search[searches.Deal]:
        return searches.dealing(self._play.game.state.design, self._play.game.notes.options)

    def found(self, search: Search[Any], answers: list[Any], *, last: bool) -> None:
        for starts, words in answers[-1:]:
            play, self._notes.to_deal = self._play, []
            play.borrower, play.game.notes.about["deal"] = None, words
            setup = {START_KEYS[layer]: written(start) for layer, start in enumerate(starts, 1)}
            play.deal(setup, play.sensed())


class Drawing(Activity):
    """Follows a blind draw from the real bag. Each colour comes from a tag, a tap on the pad, or the page."""

    def __init__(self, play: Turn[Magma], notes: DealNotes) -> None:
        super().__init__(play.game.context)
        self._play, self._notes, self._design = play, notes, play.game.state.design
        self._objection = ""
        self._dialled: str | None = None

    @property
    def uses_knob(self) -> bool:
        return True

    @property
    def _left(self) -> Counter[str]:
        return bag_of(self._design) - Counter(self._notes.drawn.values())

    @property
    def _in_hand(self) -> list[str]:
        """The squares that have their colour and lack their piece."""
        standing = self.context.occupancy.standing
        return [square for square in self._notes.drawn if square not in standing]

    @property
    def _square(self) -> str:
        """The square to name next: one that has a piece already, or else the first in reading order."""
        unnamed = [square for square in DEALT_SQUARES if square not in self._notes.drawn]
        return next((square for square in self.context.occupancy.standing if square in unnamed), unnamed[0])

    @property
    def entering(self) -> Json | None:
        """The square whose colour is awaited, and the colours that it can have."""
        if any(not touch.landed or touch.place in self._notes.drawn for touch in self.asked()):
            return None
        square = self._square
        return {"site": square, "standing": square in self.context.occupancy.standing, "left": dict(self._left)}

    def asked(self) -> list[Touch]:
        standing = self.context.occupancy.standing
        if surplus := [square for square in standing if self._notes.clearing or square == CENTRE]:
            return [Touch(square, False) for square in surplus]
        return [Touch(square, True) for square in self._in_hand[:1] or [self._square] if square not in standing]

    def wanted(self) -> Mapping[str, str]:
        return {square: self._notes.drawn[square] for square in self._in_hand[:1]}

    def scene(self) -> Scene:
        standing, square, game = self.context.occupancy.standing, self._square, self._play.game
        if self._notes.clearing and game.state.player == 1:
            return Scene("setup", "Put every piece back in the bag.").cue("take", standing)
        if self._notes.clearing:
            solved = f"{game.seats[0].name} solved it in {count(game.state.flows[0], 'flow')}."
            words = f"{solved} Now put every piece back in the bag, for {game.seats[1].name} to draw."
            return Scene("setup", words).cue("take", standing)
        if CENTRE in standing:
            return Scene("setup", f"Take the piece off {CENTRE}: a deal leaves the centre open.").cue("take", CENTRE)
        if in_hand := self._in_hand:
            square = in_hand[0]
            words, cue = f"Put the {piece_name(self._notes.drawn[square])} on {square}.", "put"
        elif square in standing:
            where = "Dial it on the knob, or enter it" if self.context.board.has_encoder else "Enter it"
            words, cue = f"What colour is the piece on {square}? {where} on the page.", "hint"
        elif square in self.context.board.tagged:
            words, cue = f"Draw a piece from the bag and put it on {square}.", "put"
        else:
            name = "tap it on the pad or enter its colour" if self.context.board.has_pad else "enter its colour"
            words, cue = f"Draw a piece from the bag, {name}, and put it on {square}.", "put"
        if not self._notes.drawn and game.state.player == 1:
            words = f"Set one {piece_name(self._design[12])} aside, and put the other 24 in the bag. {words}"
        scene = Scene("setup", f"{self._objection} {words}".strip()).cue(cue, square)
        if self._dialled:
            colour = COLOURS[self._dialled]
            scene.afresh().ask_ok(f"Press OK if the piece for {self._square} is {colour}, or turn the knob on.")
            add_sample(scene, self._dialled, self._design)
        return scene

    def dial(self, steps: int) -> None:
        colours = list(self._left)
        at = colours.index(self._dialled) if self._dialled in colours else -(steps > 0)
        self._dialled = colours[(at + steps) % len(colours)] if self.entering else None

    def touch(self, touch: Touch) -> None:
        notes, self._objection = self._notes, ""
        if self._play.borrower is not self:  # The last colour was named among the same readings.
            self._play.touch(touch)
        elif notes.clearing:
            notes.clearing = bool(self.context.occupancy.standing)
        elif touch.place == CENTRE:
            return
        elif touch.landed:
            self._land(touch.place, touch.kind and medium_colour(touch.kind))
        elif touch.place in notes.drawn:
            notes.drawn[touch.place] = notes.drawn.pop(touch.place)
            # Switches cannot tell which of two pieces comes down, so both are asked for again.
            if len(in_hand := self._in_hand) == len({notes.drawn[square] for square in in_hand}) == 2:
                notes.drawn = {square: colour for square, colour in notes.drawn.items() if square not in in_hand}

    def _land(self, square: str, tagged: str | None) -> None:
        """Name a square for its piece's tag, or for the one piece in the hand, wherever that was meant to go."""
        drawn, in_hand = self._notes.drawn, self._in_hand
        if square in drawn and tagged in (None, drawn[square]):
            return
        carried = drawn.pop(square, None) or (drawn.pop(in_hand[0]) if len(in_hand) == 1 else None)
        if colour := tagged or carried:
            self._name(square, colour)

    def checkpoint(self) -> tuple[dict[str, str], bool]:
        return dict(self._notes.drawn), self._notes.clearing

    def rewind(self, checkpoint: tuple[dict[str, str], bool]) -> None:
        if self._play.borrower is self:
            self._notes.drawn, self._notes.clearing = dict(checkpoint[0]), checkpoint[1]

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        self._play.catch_up(missed)
        standing = self.context.occupancy.standing
        self._notes.clearing &= bool(standing)
        for square, kind in standing.items():
            if kind and square != CENTRE and self._play.borrower is self and not self._notes.clearing:
                self._land(square, medium_colour(kind))

    def tap(self, tag: str) -> None:
        """Name the piece in the hand, which may have been tapped or entered before."""
        drawn, standing = self._notes.drawn, self.context.occupancy.standing
        empty = [square for square in DEALT_SQUARES if square not in standing and square not in drawn]
        for square in () if self._notes.clearing else self._in_hand[-1:] or empty[:1]:
            drawn.pop(square, None)
            self._name(square, medium_colour(self.context.occupancy.kind(tag) or "?"))

    @action("enter-colour", Who.ON_TURN)
    def _enter_colour(self, colour: Text) -> None:
        if self._notes.clearing:
            raise Refused("Put every piece back in the bag first.")
        tagged = self.context.occupancy.standing.get(self._square)
        if tagged and (its := medium_colour(tagged)) in COLOURS and its != colour.upper():
            raise Refused(f"The tag on {self._square} says {COLOURS[its]}. Lift that piece to put another there.")
        if not self._name(self._square, colour.upper()):
            raise Refused(self._objection)

    def press(self, button: str) -> None:
        dialled, self._dialled = self._dialled, None
        if button == "ok" and dialled:
            self._enter_colour(dialled)
        elif button == "undo" and not dialled:
            self._undo()

    @action("undo", Who.ANYONE)
    def _undo(self) -> None:
        self._objection = ""
        if self._notes.drawn:
            self._notes.drawn.popitem()

    def _name(self, square: str, colour: str) -> bool:
        self._objection, self._dialled = "", None
        if colour not in COLOURS:
            self._objection = "That is no piece of this game. If it has a new tag, enrol it first."
        elif not self._left[colour]:
            self._objection = f"This design has no {COLOURS[colour]} piece left. Check the bag, or undo."
        else:
            self._notes.drawn[square] = colour
            if not self._left:
                self._finish()
        return not self._objection

    def _finish(self) -> None:
        """Make the draw the game's deal. The pieces that stand are the player's own word, so only the rest are led."""
        notes, standing = self._notes, self.believed()[0]
        start = "".join(notes.drawn.get(square, GAP) for square in SQUARES)
        layer, self._play.borrower = notes.to_deal.pop(0), None
        notes.drawn, notes.clearing = {}, bool(notes.to_deal)
        self._play.deal({START_KEYS[layer]: written(start)}, standing)

    @property
    def moment(self) -> object:
        return tuple(self._notes.drawn.items())

    def offers(self, viewer: Viewer) -> list[Json]:
        return [offer("Undo", "undo")] if self._notes.drawn else []

    def watched(self, scene: Scene) -> Collection[str]:
        return [self._square, *self._in_hand]

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        return {square: self._notes.drawn.get(square) for square in self.context.occupancy.standing}, []

    def already_placed(self) -> Mapping[str, list[str]]:
        return {square: [colour] for square, colour in self._notes.drawn.items()}

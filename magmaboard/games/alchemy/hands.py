"""The part of a sitting that follows the hands, and shows what they may do next."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from magmaboard.games.alchemy import cues, open_turn, words
from magmaboard.games.alchemy.advice import Advice
from magmaboard.games.alchemy.corrections import Moment, PlacementCorrector
from magmaboard.games.alchemy.open_turn import OpenTurn, position
from magmaboard.games.alchemy.reader import OK, PLACED, Reading
from magmaboard.games.inherited import InheritedPlay
from magmaboard.lights.scene import Scene
from magmaboard.model.line import Line
from magmaboard.model.notes import Seat
from magmaboard.model.record import SavedGame
from magmaboard.table.changes import distance
from magmaboard.table.context import TableContext
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.tracker import Layout, Partly, Placing, Tracker, Verdict
from magmaboard.tracker.placing import STRANGER
from rules.alchemy import Alchemy, Place, Row
from rules.alchemy.bag import COPIES, kinds

if TYPE_CHECKING:
    from magmaboard.games.game import Game


class HandsOn(InheritedPlay[Alchemy]):
    """Placing and taking. ``notes["open"]`` names the rows on offer, so that an open turn outlasts a power cut."""

    draws_pieces = True

    def __init__(self, context: TableContext, game: "Game[Alchemy]", saved: SavedGame) -> None:
        super().__init__(context, game, saved)
        self.advice = Advice(int(self.id, 16))
        self._reading = Reading(self.seats, self.advice.plans)
        self._contested = False
        """Whether the last landing could be a taken pyramid going back, or the next placement."""
        self._retelling = PlacementCorrector(self._tell_one, self._moment, self.checkpoint)
        if self.notes.get("open") and (before := self.line.before):
            square = self.line.move.square
            rows = tuple(row for row in before.state.offers(square) if str(row) in self.notes["open"])
            self.line = open_turn.opened(before, square, rows)
            self.tracker = Tracker(self, self.line)

    # Reading the hands

    def layout(self, state: Alchemy) -> Layout:
        return open_turn.layout(state.board)

    def read(self, line: Line[Alchemy], placing: Placing, signal: str | None) -> Iterable[Verdict]:
        return self._reading.read(line, placing, signal)

    def colour(self, kind: str) -> str:
        return kind[0]

    def kind_of_tag(self, enrolled: str) -> str:
        return enrolled if enrolled in kinds(self.state.colours) else STRANGER

    @property
    def lifted(self) -> list[str]:
        """The squares whose pyramids are off the board."""
        return self.tracker.best.placing.held

    @property
    def taking(self) -> Row | None:
        """The row on offer that is wholly off the board."""
        return self.state.row_of(self.lifted) if isinstance(self.state, OpenTurn) else None

    @property
    def ahead(self) -> Line[Alchemy] | None:
        """The game once any open turn is closed as it stands, or None while it cannot be."""
        return self._reading.ending(self.line, self.lifted)

    @property
    def to_place(self) -> str | None:
        """The piece that goes on the board next."""
        state = self.state
        if not isinstance(state, OpenTurn):
            return state.held
        if self.lifted == [state.square]:
            return state.board[state.square]
        return next(iter(state.hands[state.turn % state.players]), None)

    def touch(self, touch: Touch) -> None:
        self._retelling.touch(touch.sliding_from(lambda source: distance(source, touch.place) <= 1))

    @property
    def may_exchange(self) -> bool:
        return bool(self.tracker.held())  # Pyramids that are taken leave the hands unseen.

    def carried(self) -> list[str]:
        taken = self.state.being_taken(self.lifted) if isinstance(self.state, OpenTurn) else ()
        return [square for square in self.lifted if square not in taken]

    def _moment(self) -> Moment:
        return Moment(self.line, self.lifted, self.tracker.at_rest, self.tracker.guide is not None)

    def _tell_one(self, touch: Touch) -> None:
        state, row, square = self.state, self.taking, touch.place
        if not (self._contested and touch.landed and not state.board[square]):
            self.tracker.keep()
        self._contested = touch.landed and row is not None and square in row.squares
        # While a pyramid is in the air it is that one which lands, unless a row is being taken.
        early = isinstance(state, OpenTurn) and not state.board[square] and bool(state.being_taken(self.lifted))
        self.draws_pieces = row is not None or early or not self.lifted
        # Whether a pyramid that is in its place has slid is for ``PlacementCorrector`` to say.
        strays, led = self.tracker.best.placing.moved.values(), self.tracker.errand is not None
        super().touch(touch.sliding_from(lambda source: led or source in strays))
        self.draws_pieces = True

    def checkpoint(self) -> Restore:
        restore_play, restore_told, contested = super().checkpoint(), self._retelling.checkpoint(), self._contested

        def restore() -> None:
            restore_play()
            restore_told()
            self._contested = contested

        return restore

    def too_many(self, sites: Collection[str], sources: Collection[str]) -> bool:
        if self.tracker.errand or self.state.over:
            return False
        lifted = self.lifted
        return sum(site not in lifted for site in sites) > 1 + len(sources)

    def unseen(self, sites: Collection[str]) -> Touch | None:
        square = self._unseen_square(sites)
        return super().unseen(sites) or (Touch(square, True) if square else None)

    def _unseen_square(self, blind: Collection[str]) -> str | None:
        """The only square on which the piece that is due could have been placed unseen."""
        state = self.state
        due = state.held and state.waiting == "place" and not self.seat.computer
        if not (blind and due and self.tracker.at_rest) or self.to_check:
            return None
        empty = [square for square in blind if not state.board[square]]
        felt = [square for square in empty if self.context.health.feels(square)]
        return next((squares[0] for squares in (empty, felt) if len(squares) == 1), None)

    def follow(self) -> None:
        self._retelling.clear()
        super().follow()

    def moved(self, before: Line[Alchemy]) -> None:
        if self.line.length >= before.length:
            # Each turn shows a piece from the bag, so no rival reading may take one back later.
            self.tracker.keep()
        self._contested = False
        self.notes["open"] = [str(row) for row in self.state.rows] if isinstance(self.state, OpenTurn) else []

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        """Pyramids of a row on offer that have left unseen are a take in progress, which still needs its OK."""
        state, gone = self.state, sorted(self.tracker.layout.keys() - self.sensed().keys())
        settled = self._facing_board or not (self.notes.get("unsettled") or self.notes.get("dealing"))
        undisturbed = settled and self.tracker.at_rest and not any(touch.landed for touch in missed)
        if isinstance(state, OpenTurn) and undisturbed and state.rows_with(gone):
            for square in gone:
                self.tracker.lift(square, tagged=square in self.context.board.tagged)
            missed = ()
        super().catch_up(missed)

    def end_turn(self) -> None:
        """Close an open turn, if its row is wholly taken or wholly left."""
        if isinstance(self.state, OpenTurn):
            self.tracker.reread(PLACED if self._contested and not self.taking else OK)
            self.follow()

    # Lights and words

    @property
    def seat(self) -> Seat:
        return self.seats[self.state.turn - 1]

    def name(self, kind: str) -> str:
        return words.piece(kind)

    def turn_scene(self, partly: Partly | None) -> Scene:
        state, lifted = self.state, self.lifted
        if isinstance(state, OpenTurn):
            return self._open_scene(state, lifted)
        if partly:
            name = self.seats[(state.drawer or state.turn) - 1].name
            scene = Scene("moving", f"{name}: enter the piece that you drew. Then the piece on {partly.note} counts.")
            return self.putting_back(lifted, scene)
        if lifted:
            pins = [words.pinned(pin) for pin in state.board.pins() if set(pin.row.squares).issuperset(lifted)]
            return self.putting_back(lifted, Scene("moving", "".join(pins[:1])))
        if self.seat.computer:
            return cues.companions_turn(state, self.seat, self.advice.plans.get(position(state)))
        scene = cues.resting(state, self.seats)
        if square := self._unseen_square(blind := self.context.health.blind):
            scene.words += f" If you put it on {square}, whose sensor is failing, press OK."
        elif unseen := [square for square in blind if not state.board[square]]:
            scene.words += f" If you put it on {' or '.join(unseen)}, whose sensor is failing, tap that square."
        return scene

    def _open_scene(self, turn: OpenTurn, lifted: Collection[str]) -> Scene:
        if lifted and not turn.rows_with(lifted):
            return self.putting_back(lifted, Scene("moving", ""))
        scene = cues.offering(turn, self.seat, lifted)
        for square in self.tracker.best.placing.moved.values():
            scene.words += f" Then the piece on {square} counts as the next turn."
        if self._contested and not self.taking:
            scene.words += f" If that was {self.seats[turn.turn % turn.players].name}'s piece, press OK."
        return scene

    def over_scene(self) -> Scene:
        return cues.ending(self.state, self.seats, self.last_placed or "d4")

    @property
    def last_placed(self) -> str | None:
        """The square of the latest placement."""
        return next((line.move.square for line in self.line.backward() if isinstance(line.move, Place)), None)

    def watched(self, scene: Scene) -> Collection[str]:
        return {*super().watched(scene), *scene.showing("offer", "may", "hint"), *self.lifted}

    def box(self) -> Counter[str]:
        """All 75, wherever they are, so that the simulated tray says nothing of the bag or the objectives."""
        return Counter(dict.fromkeys(kinds(self.state.colours), COPIES))

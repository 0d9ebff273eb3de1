"""Alchemy's turn: placing, taking, ending the turn, and entering what comes out of a real bag."""

from collections.abc import Collection, Sequence

from magmaboard.errors import Refused
from magmaboard.games.alchemy.hints import AlchemyHints
from magmaboard.games.alchemy.notes import AlchemyNotes
from magmaboard.games.alchemy.open_turn import OpenTurn, opened
from magmaboard.games.alchemy.reader import OK, PLACED, AlchemyReader
from magmaboard.games.alchemy.real_bag import Choice, RealBag
from magmaboard.model import Line
from magmaboard.model.actions import Text, Who, action, one_of
from magmaboard.table import Play
from magmaboard.tracker import STRANGER, Touch
from rules.alchemy import Alchemy, Draw, NoClaim, Place, Row
from rules.alchemy.bag import kinds
from rules.errors import RulesError

_PIECES_FIRST = "Finish with the pieces on the board first. The lights show how."


class AlchemyPlay(Play[Alchemy]):
    """Accepts a placement at once, and holds the turn open while a row is on offer."""

    reader: AlchemyReader

    def __init__(self, reader: AlchemyReader, hints: AlchemyHints, notes: AlchemyNotes) -> None:
        super().__init__(reader, hints)
        self.notes, self.bag = notes, RealBag(self.game.seats, notes)
        self._last_tag: str | None = None
        self._note_seen()

    @property
    def lifted(self) -> list[str]:
        """The squares whose pyramids are off the board."""
        return self.tracker.placing.held

    @property
    def taking(self) -> Row | None:
        """The row on offer that is wholly off the board."""
        return state.row_of(self.lifted) if isinstance(state := self.state, OpenTurn) else None

    @property
    def contested(self) -> bool:
        """Whether a landing could be a taken pyramid going back, or the next placement."""
        part_taken = isinstance(self.state, OpenTurn) and bool(self.lifted) and not self.taking
        return part_taken and self.tracker.may_have_moved_on

    @property
    def ahead(self) -> Line[Alchemy] | None:
        """The game once any open turn is closed as it stands, or None while it cannot be."""
        return None if self.tracker.guide else self.reader.ending(self.game.line, self.lifted)

    @property
    def to_place(self) -> str | None:
        """The piece that goes on the board next."""
        state = self.state
        if not isinstance(state, OpenTurn):
            return state.held
        if self.lifted == [state.square]:
            return state.board[state.square]
        return next(iter(state.hands[state.turn % state.players]), None)

    @property
    def moment(self) -> object:
        return self.game.line, self.taking, self.notes.claimant, self.notes.shown, self.bag.correcting

    # The sensors

    def touch(self, touch: Touch) -> None:
        self.bag.news = ""
        super().touch(touch)

    def moved(self, before: Line[Alchemy]) -> None:
        state = self.state
        self.notes.open = [str(row) for row in state.rows] if isinstance(state, OpenTurn) else []
        self.notes.exposed |= state.dealt and before.state.over
        self.bag.reset()
        self._note_seen()

    def _note_seen(self) -> None:
        if self.state.dealt and len(self.state.drawn) > len(self.notes.seen):
            self.notes.seen = list(self.state.drawn)

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        """Take pyramids of a row on offer that have left unseen for a take in progress, which still needs its OK."""
        game, tracker = self.game, self.tracker
        gone = sorted(tracker.layout.keys() - self.sensed().keys())
        settled = game.seen_board or not (game.notes.unsettled or game.notes.dealing)
        undisturbed = settled and tracker.at_rest and not any(touch.landed for touch in missed)
        if isinstance(game.state, OpenTurn) and undisturbed and game.state.rows_with(gone):
            for square in gone:
                self.touch(Touch(square, False))
            missed = ()
        super().catch_up(missed)

    def unseen(self, sites: Collection[str]) -> Touch | None:
        asked, square = super().unseen(sites), self.unseen_square(sites)
        return None if self.bag.dialled is not None else asked or (Touch(square, True) if square else None)

    def unseen_square(self, blind: Collection[str]) -> str | None:
        """Return the only square on which the piece that is due could have been placed unseen."""
        state = self.state
        due = state.held and state.waiting == "place" and not self.game.seat.computer
        if not (blind and due and self.tracker.at_rest) or self.tracker.to_check:
            return None
        empty = [square for square in blind if not state.board[square]]
        felt = [square for square in empty if self.context.health.feels(square)]
        return next((squares[0] for squares in (empty, felt) if len(squares) == 1), None)

    # The controls

    @property
    def uses_knob(self) -> bool:
        return not (self.state.dealt or self.state.over)

    def press(self, button: str) -> None:
        if button != "ok":
            super().press(button)
        elif self.bag.dialled is not None:
            self._choose_at_board(self.bag.dialled)
        else:
            # Ending the turn comes first, because answering a check closes the readings that OK chooses between.
            line = self.game.line
            self._end_turn()
            if self.game.line is line:
                self.vouch()

    @action("end-turn", Who.ON_TURN)
    def _end_turn(self) -> None:
        if isinstance(self.state, OpenTurn):
            self.reread(PLACED if self.contested else OK)

    def undo(self) -> None:
        before, self._last_tag = self.game.line, None
        if self.bag.busy:
            self.bag.reset()
            return
        super().undo()
        self.notes.undos += self.game.line is not before and not isinstance(before.state, OpenTurn)

    def undone(self) -> Line[Alchemy] | None:
        if isinstance(self.game.line.move, Draw):  # It only says what came out of the bag, so it is no takeback.
            return self.game.line.before
        return super().undone()

    def redone(self) -> dict[str, Line[Alchemy]]:
        lines = {} if isinstance(self.state, OpenTurn) else super().redone()
        return {move: end for move, line in lines.items() if (end := self._redone_turn(line)) is not self.game.line}

    def _redone_turn(self, line: Line[Alchemy]) -> Line[Alchemy]:
        """Go on through the companion's moves, as Undo went back through them. Rows that were left are on offer."""
        while (onward := self.game.made_again(line)) and self.game.seats[line.state.turn - 1].computer:
            line = onward[0]
        before, move = line.before, line.move
        if onward or not (before and isinstance(move, Place) and not move.take):
            return line
        if not (rows := before.state.offers(move.square)):
            return line
        return before if self.game.seats[before.state.turn - 1].computer else opened(before, move.square, rows)

    # The real bag

    def tap(self, tag: str) -> None:
        state, tracker = self.state, self.tracker
        if state.dealt or state.over or tracker.guide:
            super().tap(tag)
        elif (kind := self.tapped_kind(tag)) == STRANGER:
            self.bag.news = "That tag is not enrolled as a piece of this game."
        elif tag != self._last_tag and self._choose_at_board(kind):
            # A piece that bounces on the pad must not be drawn twice.
            self._last_tag = tag

    def dial(self, steps: int) -> None:
        state = self.state
        # OK is the knob's own push, so in an open turn a nudge must not make it enter a piece.
        if not (state.dealt or self.tracker.guide or isinstance(state, OpenTurn)):
            self.bag.turn(state, steps)

    @action("enter-piece", Who.ANYONE)
    def _enter_piece(self, piece: Text) -> None:
        if (piece := piece.upper()) not in (known := kinds(self.state.colours)):
            raise Refused(f"{piece[:20]!r} is not a piece of this game. Use one of: {' '.join(known)}.")
        self._choose(piece)

    @action("claim", Who.ANYONE)
    def _claim(self, seat: int) -> None:
        self._choose(one_of("seat", seat, self.game.seat_numbers))

    @action("no-claim", Who.ANYONE)
    def _no_claim(self) -> None:
        self._choose(NoClaim())

    @action("withdraw", Who.ANYONE)
    def _withdraw(self) -> None:
        self.bag.reset()
        self._last_tag = None

    @property
    def last_draw(self) -> Line[Alchemy] | None:
        """The line up to the last piece entered, if a placement has followed and that piece is still in a hand."""
        draw, state = self.game.line.before, self.state
        closed = self.tracker.at_rest and not (isinstance(state, OpenTurn) or state.over)
        return (
            draw
            if closed and draw and isinstance(draw.move, Draw) and not isinstance(self.game.line.move, Draw)
            else None
        )

    @action("correct-draw", Who.ANYONE)
    def _correct_draw(self) -> None:
        if self.last_draw is None:
            raise Refused("No entry can be corrected now. Undo takes back one that has only just been made.")
        self.bag.reset()
        self.bag.correcting = True

    def _choose_at_board(self, choice: Choice) -> bool:
        try:
            self._choose(choice)
        except Refused as error:
            self.bag.dialled, self.bag.news = None, str(error)
        return not self.bag.news

    def _choose(self, choice: Choice) -> None:
        if self.state.dealt:
            raise Refused("The companion deals this game, so nothing is entered.")
        if (ahead := self.ahead) is None:
            raise Refused(_PIECES_FIRST)
        if choice in ahead.state.claimants():
            self._end_turn()  # The row that has just been lifted may be the tower that wins.
        try:
            if self.bag.correcting and isinstance(choice, str) and (draw := self.last_draw) and draw.before:
                self.settle(draw.before.after(Draw(choice)).after(self.game.line.move))
                self.bag.reset()
            elif entry := self.bag.choose(ahead.state, choice):
                ahead.after(entry)
                self._enter(entry)
        except RulesError as error:
            self.bag.news = self.game.with_names(str(error))  # Everyone must know of a claim that fails.
            raise Refused(self.bag.news) from None

    def _enter(self, entry: str) -> None:
        self._last_tag, before = None, self.game.line
        self.reread(entry)
        if self.game.line is before:
            raise Refused(_PIECES_FIRST)

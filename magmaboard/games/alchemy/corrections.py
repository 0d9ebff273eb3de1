"""Corrects placements that a later lift shows to have been something else.

Any landing may be the next turn, and is accepted at once. Only a lift that follows can show that the piece was on
its way to another square, or that the turn before was not quite finished. The touches are then given to the game
again, in the order that was meant.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from magmaboard.games.alchemy.open_turn import OpenTurn
from magmaboard.model import Line
from magmaboard.table import Restore, Touch
from magmaboard.table.changes import LONGEST_BOUNCE_MS, PASSING_MS
from rules.alchemy import Alchemy, Place, Row

STRAIGHTENING_MS = 2000
"""A pyramid that stood on a square, and is back within this, was set straight."""
MOST_TOLD = 48


class Moment(NamedTuple):
    """The game between two touches."""

    line: Line[Alchemy]
    lifted: list[str]
    at_rest: bool
    alarming: bool

    @property
    def row_is_off(self) -> bool:
        """Whether a whole row on offer has been lifted."""
        return isinstance(self.line.state, OpenTurn) and self.line.state.row_of(self.lifted) is not None


class _Told(NamedTuple):
    touch: Touch
    before: Moment
    after: Moment
    restore: Restore

    @property
    def placed(self) -> bool:
        line = self.after.line
        return self.touch.landed and line is not self.before.line and line.move == Place(self.touch.place)


class _Guess(NamedTuple):
    """A correction that the next touches may yet refute, with the way back."""

    restore: Restore
    touches: tuple[Touch, ...]
    """The lift that was corrected, and all since."""
    rows: tuple[Row, ...]
    """The rows on offer that the lift would have begun to take."""
    back_by: float
    """A pyramid that is back on the square by this time never went anywhere."""
    slid: bool = True
    stood: bool = False
    """The piece was lifted from rest. If another follows it into the air, both are only being set straight."""


def _lasting(touches: list[Touch]) -> list[Touch]:
    """Leave out the squares that ended as they began. Told again in an earlier turn, they would mean something else."""
    first, last = {touch.place: touch for touch in reversed(touches)}, {touch.place: touch for touch in touches}
    return [touch for touch in touches if first[touch.place].landed == last[touch.place].landed]


class PlacementCorrector:
    """Passes touches to ``tell``, and corrects them later. ``checkpoint`` must include this object's own.

    Without ``takebacks``, a piece that has come to rest and so shown the next draw stays where it is.
    """

    def __init__(
        self,
        tell: Callable[[Touch], None],
        now: Callable[[], Moment],
        checkpoint: Callable[[], Restore],
        *,
        takebacks: bool,
    ) -> None:
        self._tell_game, self._now, self._checkpoint, self._takebacks = tell, now, checkpoint, takebacks
        self._told: tuple[_Told, ...] = ()
        self._guess: _Guess | None = None
        self._movable: str | None = None
        """The square of the last placement, for as long as lifting that piece can only mean a change of square."""

    def clear(self) -> None:
        """Close the touches so far to correction."""
        self._told, self._guess, self._movable = (), None, None

    def checkpoint(self) -> Restore:
        told, guess, movable = self._told, self._guess, self._movable

        def restore() -> None:
            self._told, self._guess, self._movable = told, guess, movable

        return restore

    def touch(self, touch: Touch) -> None:
        """Give the game a touch, or else the recent touches as this one shows that they were meant."""
        guess = self._guess
        if guess and self._refutes(touch, guess):
            self._revert(guess._replace(touches=(*guess.touches, touch)))
            return
        self._guess = guess._replace(touches=(*guess.touches, touch)) if guess and touch.at < guess.back_by else None
        if touch.landed or not (self._passed_over(touch) or self._lifted_late(touch)):
            self._tell(touch)
            if self._told[-1].placed:
                self._guess = None

    def _refutes(self, touch: Touch, guess: _Guess) -> bool:
        if touch.landed:
            # If nothing else has changed, a piece that comes back is simply placed again.
            matters = guess.slid or len(guess.touches) > 1
            return matters and touch.place == guess.touches[0].place and touch.at < guess.back_by
        state = self._now().line.state
        explained = isinstance(state, OpenTurn) and state.rows_with([touch.place])
        contrary = guess.stood or any(touch.place in row.squares for row in guess.rows)
        return len(guess.touches) == 1 and contrary and not explained

    def _passed_over(self, lift: Touch) -> bool:
        """Undo the placement of a piece that has gone on from its square. Returns whether this is one."""
        index = next((i for i in reversed(range(len(self._told))) if self._told[i].touch.place == lift.place), None)
        if index is None or not (arrival := self._told[index]).touch.landed:
            return False
        now, since = self._now(), [told.touch for told in self._told[index + 1 :]]
        stood = not lift.at - arrival.touch.at < PASSING_MS
        rows = tuple(now.line.state.rows_with([lift.place])) if isinstance(now.line.state, OpenTurn) else ()
        lasting = _lasting(since)
        last_touches = {touch.place: touch for touch in lasting}
        onward = next((touch for touch in lasting if touch.landed and last_touches[touch.place] is touch), None)
        moved_on = arrival.placed and self._takebacks
        slid = onward is not None and lift.place in onward.sources and (not stood or (moved_on and not rows))
        slid = slid and not (rows and any(place in now.lifted for place in last_touches))
        closed = not (now.line.state.over or isinstance(now.line.state, OpenTurn))
        under_way = closed and arrival.placed and not stood and now.line is arrival.after.line
        taken_up = (under_way or lift.place == self._movable) and (now.at_rest or (arrival.touch.sources and not stood))
        # A piece that only passed must not close an open turn. It may be one of the row, carried off low.
        was = arrival.before.line.state
        closed_turn = isinstance(was, OpenTurn) and arrival.after.line is not arrival.before.line
        passed = closed_turn and (arrival.before.row_is_off or not arrival.placed) and not (stood or since)
        if not (slid or taken_up or passed):
            return False
        back_by = lift.at + (STRAIGHTENING_MS * stood if slid else LONGEST_BOUNCE_MS)
        guess = _Guess(self._checkpoint(), (lift,), rows, back_by, slid, stood and not slid)
        self._retell(arrival, lasting, guess)
        if rows and self._now().alarming:
            self._revert(guess)
        return True

    def _revert(self, guess: _Guess) -> None:
        guess.restore()
        self._guess = None
        self._tell(*guess.touches)

    def _lifted_late(self, lift: Touch) -> bool:
        """Put a lift before the placement that it followed, if it belongs there. Returns whether it does."""
        if not (self._told and (last := self._told[-1]).placed) or lift.place == last.touch.place:
            return False
        before, state = last.before.line.state, last.after.line.state
        on_offer = isinstance(state, OpenTurn) and state.rows_with([lift.place])
        slid = last.touch.sources.get(lift.place) and not last.before.lifted
        longer_row = isinstance(before, OpenTurn) and before.row_of([*last.before.lifted, lift.place])
        if on_offer or not (slid or longer_row):
            return False
        guess = _Guess(self._checkpoint(), (lift,), (), lift.at + STRAIGHTENING_MS)
        self._retell(last, [lift, last.touch._replace(sources={})], guess)
        return True

    def _retell(self, first: _Told, touches: Iterable[Touch], guess: _Guess) -> None:
        first.restore()
        # The turn before has shown the next piece from the bag, so it must not be taken back in the same way.
        self._movable = None
        self._tell(*touches)
        self._guess = guess

    def _tell(self, *touches: Touch) -> None:
        for touch in touches:
            before, restore = self._now(), self._checkpoint()
            self._tell_game(touch)
            told = _Told(touch, before, self._now(), restore)
            self._told = (*self._told[-MOST_TOLD:], told)
            state, move = told.after.line.state, told.after.line.move
            if isinstance(move, Place) and not before.line.state.board[move.square] and state.board[move.square]:
                stays = state.over or isinstance(state, OpenTurn) or not self._takebacks
                self._movable = None if stays else move.square
            elif touch.place == self._movable or before.alarming or told.after.line is not before.line:
                self._movable = None

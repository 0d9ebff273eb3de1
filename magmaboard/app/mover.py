"""Makes whole moves on a simulated board, a touch at a time, through its hands, sensors and tracker."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from typing import Any, NamedTuple

from hw.sim import Bench
from magmaboard.app.companion import Companion
from magmaboard.errors import MOVED_ON, Refused
from magmaboard.games.records import kind_of
from magmaboard.model import AT_THE_BOARD, Json, Line, Viewer
from magmaboard.model.actions import Text, Who, action
from magmaboard.simulated_board import verbs
from magmaboard.simulated_board.page_hands import PageHands
from magmaboard.table import Play
from rules.errors import RulesError

MOST_WAITING = 100
MOST_TAPPED_AHEAD = 3
"""With more moves waiting, a page offers none, lest the board go on playing long after the last tap."""
_NO_GAME = "No game is open. Deal or resume one first."


class _Move(NamedTuple):
    line: Line[Any]
    """The game once it is made."""
    sender: Viewer


class Mover:
    """Works a simulated board's hands whenever its sensors have caught up with them. It is a ``ScriptTable``."""

    uses_controls = False

    def __init__(self, hands: PageHands, companion: Companion) -> None:
        self._hands, self.companion, self.table = hands, companion, companion.table
        self.board, self.pieces, self.now = self.table.context.board, hands.pieces, 0.0
        self.bench: Bench = hands.bench
        self.handled = False
        """Whether somebody has moved a piece by hand since the last whole move, so that no page may take over."""
        self.playing_on = False
        """Whether to go on until a person has something to decide."""
        self._moves: deque[_Move] = deque()
        self._steps: Iterator[verbs.Step] | None = None
        """What is left of the first of those."""
        self._last_chore: object = None
        self._sender = AT_THE_BOARD

    @property
    def play(self) -> Play[Any]:
        if self.table.play is None:
            raise Refused(_NO_GAME)
        return self.table.play

    @property
    def busy(self) -> bool:
        return bool(self._moves) or self.playing_on

    @property
    def ahead(self) -> Line[Any] | None:
        """The game once every move that was asked for has been made, while there are any."""
        return self._moves[-1].line if self._moves else None

    @property
    def has_chore(self) -> bool:
        """Whether the game waits for something that needs no decision: a set-up, a repair or the companion's move."""
        if self.table.play is None or self.table.offline or self.table.borrower or self._hands.bench.unplugged:
            return False
        return self._chore() is not None or self.is_companions_turn

    @property
    def is_companions_turn(self) -> bool:
        play = self.table.play
        return play is not None and bool(play.game.seat.computer) and not (play.state.over or play.borrower)

    def stop(self, *, handled: bool = False) -> None:
        """Leave the pieces as they are, and forget the moves that wait."""
        self._moves.clear()
        self._steps, self._last_chore, self.playing_on, self.handled = None, None, False, handled

    @action("move", Who.ON_TURN, physical=True)
    def _move(self, viewer: Viewer, move: Text, number: int | None = None) -> None:
        """Make a move after any that wait. With a ``number``, it must be that move of the game."""
        play, line = self._ready_play(), self.ahead or self.play.game.line
        if play.borrower and self._chore() is None:
            raise Refused(f"The deal is not finished. {self.table.scene.words}")
        try:
            after = kind_of(play).after(line, move)
        except RulesError as error:
            raise Refused(play.game.with_names(str(error))) from None
        if number not in (None, after.length):
            raise Refused(MOVED_ON)
        if play.game.info.on_turn(line.state) in play.barred(viewer):
            raise Refused("That move is another player's to make.")
        if len(self._moves) >= MOST_WAITING:
            raise Refused(f"{MOST_WAITING} moves are waiting for the hands. Send the next once they have been made.")
        was_idle, self.handled, self._sender = not self.busy, False, viewer
        self._moves.append(_Move(after, viewer))
        try:
            if was_idle and not self.table.borrower and self._chore() is None:
                self._advance()
        except Refused:
            self.stop()
            raise

    @action("play-on", Who.ON_TURN, physical=True)
    def _play_on(self, viewer: Viewer, stop: bool = False) -> None:
        """Do every chore, until a person has something to decide."""
        self._ready_play()
        self.playing_on, self.handled, self._sender = not stop, stop, viewer

    def _ready_play(self) -> Play[Any]:
        if self.table.offline:
            raise Refused(self.table.offline)
        if self.table.busy_with.enrols:
            raise Refused("Tags are being enrolled. Finish that first.")
        return self.play

    def run_to(self, time: float) -> None:
        """Keep the rest of a verb's work for the next touch, which the bench paces."""
        self._hands.bench.begin("place")

    def step(self, now: float) -> None:
        """Do the next thing, if the last has been seen and saved."""
        self.now = now
        while self.busy and self.bench.settled and self.companion.answer_due == inf and not self.companion.saving:
            try:
                self._ready_play()
                if self.table.borrower or not self._advance():
                    return
            except Refused:
                self.stop(handled=not self.table.offline)
            self.companion.publish(now)
            self.companion.changed()

    def _advance(self) -> bool:
        """Do one thing, and return whether there was any. Raises ``Refused`` if the hands can get no further."""
        play = self.play
        if self._steps:
            self._take_step(play, self._steps)
        elif chore := self._chore():
            if self._last_chore == (done := (play.game.line, self.table.scene.words)):
                raise Refused("The sensors do not follow the pieces.")
            self._last_chore = done
            self._hands.bench.begin("set-out", self._sender)
            chore()
            self.table.refresh(self.now)
        elif self._moves:
            self._last_chore, steps = None, kind_of(play).by_hand(self, self._legal_now(play))
            self._steps = verbs.with_stand_ins(self, steps, presses_ok=False)
            self._take_step(play, self._steps)
        elif not self.is_companions_turn:
            self.stop()
        elif move := play.hints.companions_move(play.game.line):
            self._moves.append(_Move(kind_of(play).after(play.game.line, str(move)), self._sender))
        else:
            return False
        return True

    def _legal_now(self, play: Play[Any]) -> Any:
        """Return the first move that waits. A deal or a takeback may have come since it was asked for."""
        try:
            return kind_of(play).after(play.game.line, str(self._moves[0].line.move)).move
        except RulesError as error:
            raise Refused(str(error)) from None

    def _take_step(self, play: Play[Any], steps: Iterator[verbs.Step]) -> None:
        line, sender = self._moves[0]
        if play.tracker.errand in ("undo", "redo"):
            self.stop()
        elif (step := next(steps, None)) is None:
            self._moves.popleft()
            self._steps = None
            if play.moves[line.length - 1 :] != (str(line.move),):
                raise Refused(f"The board did not take {line.move}.")
        elif isinstance(step, str):
            verb, *words = step.lower().split()
            self._hands.bench.begin(verb if verb in ("place", "away") else "lift", sender)
            verbs.find(verb, kind_of(play).verbs)(self, words)
        else:
            self.companion.act(sender, step, self.now)

    def _chore(self) -> Callable[[], None] | None:
        """Return what would bring the pieces to where the game wants them, if they are not there."""
        hands, play, status = self._hands, self.play, self.table.scene.status
        if hands.to_pour():
            return hands.pour
        if play.borrower and not play.arrangement():
            if any(not touch.landed for touch in play.asked()):
                return partial(self.pieces.set_out, lay=False)
            wanted = play.borrower.wanted()
            return next((partial(hands.place_wanted, *one) for one in wanted.items()), None)
        astray = play.borrower or not play.tracker.at_rest or self.pieces.hands or hands.mistaken()
        return self.pieces.set_out if astray and status != "over" else None

    def view(self, viewer: Viewer) -> Json:
        """Return what a page needs to play with one tap: the moves to choose from, and the one being made."""
        play, ahead = self.play, self.ahead
        game, line, has_chore = kind_of(play), ahead or play.game.line, self.has_chore
        # Looking further ahead than one player's own moves would show a piece that is yet to be drawn.
        same_turn = game.on_turn(line.state) == game.on_turn(play.state) and not self.playing_on
        is_open = same_turn if self.busy else not (has_chore or self.table.offline or self.table.borrower)
        is_open &= len(self._moves) <= MOST_TAPPED_AHEAD and not self._hands.bench.unplugged
        may_move = is_open and not (play.borrower or play.game.seat.computer or play.waiting(viewer))
        carries = game.carries(play, ahead) if ahead else {}
        return {
            "busy": self.busy or self.pieces.being_set_out,
            "chore": has_chore and not (self.busy or play.waiting(viewer)),
            "handled": self.handled,
            "companions_turn": self.is_companions_turn,
            "number": game.whole(line).length + 1,
            "choices": game.choices(play, line) if may_move else [],
            "carries": carries,
            "arrangement": play.reader.arrangement(line.state) if carries else None,
        }

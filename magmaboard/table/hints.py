"""The part of a ``Play`` that gives hints and finds the companion's own moves."""

from typing import Any, Generic

from magmaboard.model import HELP, Line, S
from magmaboard.model.actions import Who, Word, action, one_of
from magmaboard.table.open_game import OpenGame
from magmaboard.table.search import Search


class Hints(Generic[S]):
    """Counts requests for hints, says which search is wanted, and files its answers. It never runs one."""

    def __init__(self, game: OpenGame[S]) -> None:
        self.game = game
        self.asked: tuple[Line[S], int] = game.line, 0
        """Where a hint was last asked for, and how often."""

    @property
    def presses(self) -> int:
        """How often a hint has been asked for in this position."""
        return self.asked[1] if self.asked[0] is self.game.line else 0

    @property
    def available(self) -> bool:
        """Whether the player on turn may have a hint now."""
        seat, busy = self.game.seat, self.game.state.over or self.game.tracker.guide
        return seat.help in ("hint", "coach") and not (seat.computer or busy)

    @property
    def wanted(self) -> bool:
        """Whether the player on turn has asked for a hint, or has a coach, who needs no asking."""
        return bool(self.presses or self.game.seat.help == "coach") and self.available

    @action("hint", Who.ON_TURN)
    def press(self) -> None:
        """Count a request for a hint, if it will be answered."""
        if self.available:
            self.game.seat.hints += self.presses == 0
            self.asked = self.game.line, self.presses + 1

    @action("help", Who.ON_TURN)
    def set_help(self, seat: int, level: Word) -> None:
        """Change how much help a seat has."""
        self.game.seats[one_of("seat", seat, self.game.seat_numbers) - 1].help = one_of("level", level, HELP)

    def companions_move(self, line: Line[S]) -> Any:
        """Return the move that the companion has chosen at the end of a line, once it has thought."""
        return None

    def search(self) -> Search[Any] | None:
        """Return the search that is wanted now. It must stop being wanted once its last answer is in."""
        return None

    def found(self, search: Search[Any], answer: Any) -> None:
        """File an answer."""
        self.game.answers.keep(search, answer)

    def moved(self, before: Line[S]) -> None:
        """Take note that the game has left this line."""

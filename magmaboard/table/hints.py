"""The part of a ``Play`` that gives hints and finds the companion's own moves."""

from typing import Any, Generic

from magmaboard.model import HELP, Line, S
from magmaboard.model.actions import Who, Word, action, one_of
from magmaboard.table.follower import Follower
from magmaboard.table.search import Search


class Hints(Generic[S]):
    """Counts requests for hints, says which search is wanted, and files its answers. It never runs one."""

    def __init__(self, follower: Follower[S]) -> None:
        self.follower, self.game = follower, follower.game
        self.presses = 0
        """How often a hint has been asked for in this position."""

    @property
    def available(self) -> bool:
        """Whether the player on turn may have a hint now."""
        seat, busy = self.game.seat, self.game.state.over or self.follower.tracker.guide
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
            self.presses += 1

    @action("help", Who.ON_TURN)
    def set_help(self, seat: int, level: Word) -> None:
        """Change how much help a seat has."""
        self.game.seats[one_of("seat", seat, self.game.seat_numbers) - 1].help = one_of("level", level, HELP)

    def search(self) -> Search[Any] | None:
        """Return the search that is wanted now. It must stop being wanted once its last answer is in."""
        return None

    def found(self, search: Search[Any], answer: Any) -> None:
        """File an answer."""
        self.game.answers.keep(search, answer)

    def moved(self, before: Line[S]) -> None:
        """Take note that the game has left this line."""

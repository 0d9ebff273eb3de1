"""Reads the hands as the routes of a game's legal moves, and of taking the last one back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import lru_cache

from magmaboard.games.simple.game import P, SimpleGame, squares
from magmaboard.model import Box, Line
from magmaboard.table import Hints
from magmaboard.tracker import Layout, MoveReader, Placing, Touch, Verdict
from magmaboard.tracker.carrying import taking_back
from magmaboard.tracker.plausibility import HANDS
from magmaboard.tracker.routes import Route, follow

FURTHEST_BACK = 30
"""How many moves may be taken back in one go, by putting the pieces as they stood."""


class SimpleReader(MoveReader[P]):
    """Follows routes. In the companion's seat only its own move counts."""

    reads_visits = True

    def __init__(self, kind: SimpleGame[P], hints: Hints[P]) -> None:
        self.kind, self._hints, self._game = kind, hints, hints.game
        self._routes = lru_cache(maxsize=16)(self._every_route)

    def begins_afresh(self, line: Line[P]) -> bool:
        """Whether the pieces were dealt again after a line's last move, so that no hand can take it back."""
        return line.before is None

    def layout(self, state: P) -> Layout:
        return self.kind.layout(state)

    def routes(self, line: Line[P]) -> Sequence[Route]:
        """Return the ways for the hands to go on from a line, or back."""
        if not self._game.seats[line.state.player - 1].computer:
            return self._routes(line)
        planned = self._hints.companions_move(line)
        return [route for route in self._routes(line) if route.move in (None, planned)]

    def _every_route(self, line: Line[P]) -> Sequence[Route]:
        onward = self.kind.routes(line.state)
        if line.before is None or self.begins_afresh(line) or not self.amendable:
            return onward
        made = (route for route in self.kind.routes(line.before.state) if route.move == line.move and route.begins)
        return [*onward, *(taking_back(route, self.layout(line.before.state)) for route in made)]

    def read(self, line: Line[P], placing: Placing, signal: str | None) -> Iterable[Verdict]:
        return follow(line, placing, self.routes, signal) if placing.where or signal else ()

    def may_be_drawn(self, line: Line[P], placing: Placing, landing: Touch) -> bool:
        return any(landing.place in route.arrivals for route in self.routes(line))

    def carried(self, state: P, held: list[str]) -> list[str]:
        """Leave out the pieces that one move takes off the board, if it has taken several of these."""
        if len(held) <= HANDS:
            return held
        routes = self._routes(self._game.line) if state is self._game.state else self.kind.routes(state)
        staying = min(([one for one in held if route.carried.get(one, one)] for route in routes), key=len, default=held)
        return staying if len(held) - len(staying) > 1 else held

    def neighbours(self, line: Line[P], occupied: Set[str]) -> Iterator[Line[P]]:
        standing = self.layout(line.state).keys()
        for route in self.routes(line):
            if route.is_plain and (standing - route.carried) | route.landings == occupied:
                yield route.end(line)
        for _ in range(FURTHEST_BACK if self.amendable else 0):
            if line.before is None or self.begins_afresh(line):
                return
            if self.layout((line := line.before).state).keys() == occupied:
                yield line

    def box(self, start: P) -> Box:
        return Box(Counter(self.layout(start).values()), sites=frozenset(squares(self.kind.size)))

"""Reads the hands in a game of one's own, whose rules may fail and whose pieces are not all known at the start."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import replace

from hw.magnets import PLUGS
from magmaboard.games.own.guard import GameFault
from magmaboard.games.own.hints import OwnHints
from magmaboard.games.own.looks import is_pyramid, look_of
from magmaboard.games.own.rules import Position
from magmaboard.games.simple.game import SimpleGame
from magmaboard.games.simple.reader import SimpleReader
from magmaboard.model import Box, Line
from magmaboard.store.tags import as_enrolled
from magmaboard.tracker import STRANGER, Placing, Verdict, Wrong
from magmaboard.tracker.plausibility import PASSED
from magmaboard.tracker.routes import Route


class OwnReader(SimpleReader[Position]):
    """Turns a failure of the rules into words, and adds to the box each kind that a move brings."""

    _hints: OwnHints
    passing_cost = PASSED  # The squares that a piece passes over are often legal moves of its own.

    def __init__(self, kind: SimpleGame[Position], hints: OwnHints) -> None:
        super().__init__(kind, hints)
        self._has_field = bool(hints.game.context.board.field)
        self._counts = Counter[str]()
        self._faults: dict[Line[Position], str] = {}

    @property
    def kinds(self) -> Collection[str]:
        """Every kind that the game has shown so far."""
        return self._counts.keys()

    def fault(self, line: Line[Position]) -> str | None:
        """Say why the rules give no moves at the end of a line, if they have failed there."""
        self.routes(line)
        return self._faults.get(line)

    def routes(self, line: Line[Position]) -> Sequence[Route]:
        """Allow any move for the companion if its advisor has failed."""
        advice = self._hints.advice(line) if self._game.seats[line.state.player - 1].computer else None
        return self._routes(line) if advice and advice.fault else super().routes(line)

    def _every_route(self, line: Line[Position]) -> Sequence[Route]:
        try:
            routes = () if line in self._faults else super()._every_route(line)
        except GameFault as fault:
            self._faults[line], routes = str(fault), ()
        standing = Counter(line.state.layout.values())
        for route in (route for route in routes if route.arrivals and route.move is not None):
            self._counts |= standing + Counter(route.arrivals.values())
        return routes

    def read(self, line: Line[Position], placing: Placing, signal: str | None) -> Iterable[Verdict]:
        try:
            return [*super().read(line, placing, signal)]
        except GameFault as fault:
            return [Wrong(str(fault))]

    def carried(self, state: Position, held: list[str]) -> list[str]:
        return super().carried(state, held) if state is self._game.state else held

    def neighbours(self, line: Line[Position], occupied: Set[str]) -> Iterator[Line[Position]]:
        with suppress(GameFault):
            yield from super().neighbours(line, occupied)

    def colour(self, kind: str) -> str:
        return kind[0] if is_pyramid(self._game.state.rules, kind) else f"kind {kind}"

    def kind_of_tag(self, enrolled: str) -> str:
        """Return the kind that a tag names, or "" for a piece that must be followed as a switch would follow it."""
        named = [kind for kind in self._counts if as_enrolled(kind) == as_enrolled(enrolled)]
        if self._has_field and enrolled in (*PLUGS, STRANGER):
            has_plugs = self._counts.keys() <= PLUGS.keys()
            return (enrolled if named else STRANGER) if has_plugs else ""
        return named[0] if len(named) == 1 else ""

    def box(self, start: Position) -> Box:
        for line in self._game.line.backward():
            self._counts |= Counter(line.state.layout.values())
        if any(route.arrivals for route in self._routes(self._game.line.onward()[0])):
            # The other players' pieces will come from beside the board too.
            self._counts |= Counter(dict.fromkeys([*self._counts, *start.rules.pieces], self.kind.size**2))
        tag_of = (lambda kind: f"{look_of(start.rules, kind).colour}2") if self._has_field else as_enrolled
        return replace(super().box(start), counts=self._counts, tag_of=tag_of)

"""A reading of turns for games whose moves each carry, remove or add a few pieces."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from magmaboard.model import Line
from magmaboard.tracker import plausibility as odds
from magmaboard.tracker.placing import Carried, Layout, Placing, kind_of
from magmaboard.tracker.reader import SWEPT, Made, Partly, Verdict, Wrong

# Two hands cannot be further ahead of themselves than this many unfinished moves.
MOST_OVERLAPPING = 3


@dataclass(frozen=True, slots=True)
class Route:
    """One way for the hands to make a move, or to take one back."""

    carried: Carried
    move: Any
    """``None`` for a takeback."""
    cost: float = 0
    unfinished_cost: float = 0
    arrivals: Layout = field(default_factory=dict)
    """The kind that comes from beside the board to each site."""
    begins: str = ""
    """The site that the lights ask for first. A move that touches no piece has none."""
    stops: frozenset[tuple[str, str]] = frozenset()
    """Each piece with each site on which it may be put down on its way."""

    @property
    def is_plain(self) -> bool:
        """Whether it is the usual way to make a move by hand: no takeback, shortcut or pass."""
        return bool(self.begins) and not self.cost

    @property
    def landings(self) -> set[str]:
        """The sites on which a piece comes down."""
        return {*filter(None, self.carried.values()), *self.arrivals}

    @property
    def touches(self) -> set[tuple[str, bool]]:
        """All that switches see of it: each site, with whether a piece lands there or leaves."""
        return {(site, False) for site in self.carried} | {(site, True) for site in self.landings}

    def end(self, line: Line[Any]) -> Line[Any]:
        """Return the line that this route leads to."""
        end = line.before if self.move is None else line.after(self.move)
        assert end is not None
        return end


class UnderWay(NamedTuple):
    """The note of a ``Partly``: what the touches so far can still become."""

    routes: Sequence[Route] = ()
    choices: Sequence[Route] = ()
    """The moves that the hands have finished, if the sensors cannot tell them from each other or from ``routes``."""


Routes = Callable[[Line[Any]], Sequence[Route]]


def follow(
    line: Line[Any], placing: Placing, routes: Routes, chosen: str | None = None, depth: int = MOST_OVERLAPPING
) -> Iterator[Verdict]:
    """Yield the routes that these pieces have finished or begun, in any order and with later ones begun early.

    ``chosen`` is the move that a player has named, among those that are handled alike.
    """
    where, moved = placing.where, placing.moved
    new = placing.newcomers
    begun: list[Route] = []
    asking: list[Partly] = []
    idle_cost = 0.0
    for route in _touched(routes(line), placing, new, chosen):
        carried = {**route.carried, **_arrived(route, new)} if route.arrivals else route.carried
        if len(carried) < len(route.carried) + len(route.arrivals) or not carried.items() <= where.items():
            if moved.items() - route.stops <= carried.items():
                begun.append(route)
            elif depth > 1 and not (route.cost or route.arrivals) and carried.keys() <= where.keys():
                yield from _overtaken(line, placing, route, routes, depth)
        elif str(route.move) != chosen and (doubt := _doubt(line, route, routes, new)):
            if moved.items() <= carried.items():
                pieces = {site for one in (route, *doubt.routes) for site in (*one.carried, *one.arrivals)}
                asking.append(Partly(doubt, pieces, odds.HAIR * (len(where) - len(carried))))
        elif moved or route.move is not None:
            # A move that leaves touches over comes second, and far behind if a piece in the hand could be its new one.
            left_over = odds.STRAIGHTENED if route.arrivals and set(placing.held) - carried.keys() else odds.HAIR
            yield Made(route.end(line), carried, route.cost + left_over * (len(where) > len(carried)))
        elif len(where) == len(carried) and not line.state.over:
            idle_cost = odds.STRAIGHTENED  # The piece that was placed last has been taken up again.
            yield Made(route.end(line), carried, odds.TAKEN_UP)
    yield from asking
    if begun:
        yield _under_way(begun, placing, new)
    elif idle_cost and not asking:
        yield Partly(UnderWay(), cost=idle_cost)
    elif not asking and len(placing.held) > odds.HANDS:
        yield SWEPT


def _touched(routes: Sequence[Route], placing: Placing, new: Layout, chosen: str | None) -> Iterator[Route]:
    """Yield the routes that account for any of these pieces, and leave no more in the air than hands can hold."""
    touched, held = placing.where.keys(), placing.held
    for route in routes:
        if touched.isdisjoint(route.carried) and not (new and new.keys() & route.arrivals):
            if chosen and str(route.move) == chosen:
                yield route
        elif route.cost and not _has_come_down(route, placing, new):
            continue
        elif (
            len(held) <= odds.HANDS or sum(route.carried.get(piece, piece) is not None for piece in held) <= odds.HANDS
        ):
            yield route


def _has_come_down(route: Route, placing: Placing, new: Layout) -> bool:
    """Whether a piece has landed that gives reason to think of a takeback or a shortcut, if that has any to land."""
    if any(route.carried.values()):
        return len(placing.moved) > len(new)
    return bool(new) if route.arrivals else not placing.moved


def _arrived(route: Route, new: Layout) -> dict[str, str]:
    """Return the newcomers that are a route's arrivals, each with its site."""
    landed = ((site, kind) for site, kind in route.arrivals.items() if site in new)
    return {new[site]: site for site, kind in landed if kind_of(new[site], {}) in (None, kind)}


def _doubt(line: Line[Any], route: Route, routes: Routes, new: Layout) -> UnderWay | None:
    """Return what else a finished move may be, if only a player can say.

    That is another move with the same signals, or the start of a longer one whose rest would pass for the next move.
    """
    wider = [other for other in routes(line) if not other.cost and route.carried.keys() <= other.carried.keys()]
    if route.cost or len(wider) == 1:
        return None
    named = {site: kind for site, piece in new.items() if site in route.arrivals and (kind := kind_of(piece, {}))}
    wider = [other for other in wider if route.touches <= other.touches and named.items() <= other.arrivals.items()]
    alike = [other for other in wider if other.touches == route.touches]
    longer = [other for other in wider if other.touches != route.touches and route.begins]
    onward = [one.touches for one in routes(route.end(line)) if one.is_plain] if longer else []
    longer = [other for other in longer if any(touches <= other.touches - route.touches for touches in onward)]
    return UnderWay(longer, alike) if longer or len(alike) > 1 else None


def _under_way(begun: list[Route], placing: Placing, new: Layout) -> Partly:
    """Return the verdict for the likeliest of these routes, with all others that the same touches have begun."""
    touched = placing.where.keys()

    def rank(route: Route) -> tuple[float, int, int]:
        lifted = len(touched & route.carried)
        return route.unfinished_cost, -lifted, len(route.carried) - lifted + len(route.arrivals.keys() - new)

    cost, _, left = rank(first := min(begun, key=rank) if begun[1:] else begun[0])
    alike, pieces = [], set[str]()
    for route in begun:
        if route.unfinished_cost == cost and touched & route.carried == touched & first.carried:
            alike.append(route)
            pieces.update(route.carried, route.arrivals)
    if new and len(new) == len(placing.moved) and new.keys() <= touched:
        cost += odds.REPLACED_FIRST
    return Partly(UnderWay(alike), pieces, cost + odds.HAIR * left)


def _overtaken(line: Line[Any], placing: Placing, route: Route, routes: Routes, depth: int) -> Iterator[Made | Partly]:
    """Read a route whose pieces have all set off, and which the next move has caught up with."""
    reached = {*placing.where.items(), *placing.visited}
    arrived = {piece for piece, goal in route.carried.items() if (piece, goal) in reached}
    if not any(map(route.carried.get, arrived)) or any(placing.where[one] for one in route.carried.keys() - arrived):
        return
    end = route.end(line)
    onward = follow(end, placing.rebased(route.carried), routes, depth=depth - 1)
    if any(not isinstance(later, Wrong) and later.cost < odds.FAR_FETCHED for later in onward):
        owed = {piece: goal for piece, goal in route.carried.items() if piece not in arrived}
        if owed:
            yield Partly(UnderWay([Route(owed, route.move)]), route.carried, odds.OVERTAKEN)
        else:
            yield Made(end, route.carried, odds.OVERTAKEN)

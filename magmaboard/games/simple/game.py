"""What the companion makes of a game's legal moves and its layout."""

from abc import abstractmethod
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from random import Random
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from hw.sites import SQUARE_SHAPES
from magmaboard.games.game import Game
from magmaboard.model import AT_THE_BOARD, Json, Line
from magmaboard.table import Play
from magmaboard.tracker import Layout
from magmaboard.tracker.carrying import Carries, Changes, routes_of
from magmaboard.tracker.plausibility import HANDS
from magmaboard.tracker.routes import Route
from rules.state import State

if TYPE_CHECKING:
    from magmaboard.simulated_board.verbs import ScriptTable, Step


class SimpleState(State, Hashable, Protocol):
    """A state that says who is on turn, counting from 1."""

    @property
    def player(self) -> int: ...


P = TypeVar("P", bound=SimpleState)
Outcome = tuple[Any, Changes, Carries | None]
"""A legal move, what it changes, and where it carries each piece if the game says."""


@cache
def squares(size: int) -> tuple[str, ...]:
    """Return the squares of a board in reading order, the top rank first."""
    return tuple(f"{file}{rank}" for rank in range(size, 0, -1) for file in "abcdefgh"[:size])


class SimpleGame(Game[P]):
    """A game on the squares from a1, whose routes follow from what each move changes."""

    size: int
    noun = "move"
    """What the players call a move."""

    def __init__(self) -> None:
        self.shape, *self.also_fits = (shape for shape, side in SQUARE_SHAPES.items() if side >= self.size)
        self.routes = lru_cache(maxsize=32)(self._routes)
        """Gives every way to make a legal move in a state."""

    @abstractmethod
    def layout(self, state: P) -> Layout:
        """Return the kind of piece on each occupied square. It is asked for often, so keep it cheap."""

    @abstractmethod
    def outcomes(self, state: P) -> Iterable[Outcome]:
        """Yield each legal move, with what it does to the pieces."""

    @abstractmethod
    def piece_name(self, kind: str) -> str:
        """Return a kind of piece in words."""

    def _routes(self, state: P) -> Sequence[Route]:
        before = self.layout(state)
        each = (routes_of(move, before, changes, carries) for move, changes, carries in self.outcomes(state))
        return [route for routes in each for route in routes]

    def on_turn(self, state: P) -> int:
        return state.player

    def legal(self, state: P) -> list[str]:
        return [str(move) for move in state.legal_moves()]

    def by_hand(self, table: "ScriptTable", move: Any) -> "Iterator[Step]":
        line = table.play.game.line
        yield from by_hand(self._route(line.state, move))
        yield from choice_of(table.play, line, move)

    def choices(self, play: Play[P], line: Line[P]) -> list[Json]:
        choices = {}
        for route in reversed([route for route in self.routes(line.state) if route.is_plain]):
            goal, brings = route.carried.get(route.begins), route.arrivals.get(route.begins)
            then = [goal] if goal else sorted(route.landings - {route.begins})
            move = str(route.move)
            choices[move] = {"move": move, "first": route.begins, "then": then, "brings": brings}
        return [*reversed(choices.values())]

    def marked_sites(self, state: P, move: Any) -> list[str]:
        return [site] if (site := self._route(state, move).begins) else []

    def carries(self, play: Play[P], line: Line[P]) -> Mapping[str, str]:
        carried = self._route(line.before.state, line.move).carried if line.before else {}
        return {source: goal for source, goal in carried.items() if goal and goal != source}

    def _route(self, state: P, move: Any) -> Route:
        return next(route for route in self.routes(state) if route.move == move)


def choice_of(play: Play[Any], line: Line[Any], move: object) -> list[Json]:
    """Return the action that chooses a move at the end of a line, if the players are being asked to."""
    offers = play.offers(AT_THE_BOARD) if play.game.line is line else ()
    return [one["action"] for one in offers if one["action"] == {"do": "choose", "move": move}]


def by_hand(route: Route, rng: Random | None = None) -> Iterator[str]:
    """Yield the actions of a hand script that follow a route: as the lights lead, or with ``rng`` in any order."""
    standing, held, arrivals = dict(route.carried), dict[str, str](), dict(route.arrivals)
    while standing or held or arrivals:
        places = [(goal, piece) for piece, goal in held.items() if goal not in standing]
        places += [(site, "") for site in arrivals if site not in standing and len(held) < HANDS]
        # With both hands full, one of them must have somewhere to go.
        liftable = [one for one, goal in standing.items() if not held or goal not in standing or one in held.values()]
        lifts = [("", piece) for piece in sorted(liftable, key=lambda one: standing[one] in standing)]
        steps = places + lifts * (len(held) < HANDS)
        first = (step for step in steps if route.begins in step and not route.carried.get(route.begins))
        site, piece = rng.choice(steps) if rng else next(first, steps[0])
        if site and piece:
            yield f"place {held.pop(piece)} from {piece}"
        elif site:
            yield f"place {site} new {''.join(arrivals.pop(site).split())}"
        else:
            yield f"lift {piece}"
            if goal := standing.pop(piece):
                held[piece] = goal
            else:
                yield "away"

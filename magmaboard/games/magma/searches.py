"""Magma's searches. They run in the worker, so the solver and NumPy are imported only inside them."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from magmaboard.table import KeepGoing, OpenGame, Search
from rules.magma import Flow, Magma

if TYPE_CHECKING:
    from rules.magma.advisor import Solution


class Way(NamedTuple):
    """A line of flows that solves a position, and how many any line must have."""

    flows: tuple[Flow, ...]
    at_least: int

    @property
    def proved(self) -> bool:
        """Whether no line is shorter."""
        return len(self.flows) == self.at_least

    @property
    def claim(self) -> str:
        """What may honestly be said of its length."""
        return "best possible" if self.proved else "best found"


def _way(solution: "Solution") -> Way:
    return Way(tuple(solution.line), solution.at_least)


def way_home(keep_going: KeepGoing, design: str, position: str, known: tuple[Flow, ...] = ()) -> Iterator[Way]:
    """Yield a first line at once, then shorter ones, up to the solver's usual effort."""
    from rules.magma import advisor

    yield from map(_way, advisor.improving(design, position, known=known, keep_going=keep_going, unhurried=False))


def par(keep_going: KeepGoing, design: str, position: str) -> Iterator[Way]:
    """Solve a deal with no help from play, so that friends who share a seed share a par."""
    *_, last = way_home(keep_going, design, position)
    yield last


def grades(keep_going: KeepGoing, design: str, position: str, known: tuple[Flow, ...]) -> Iterator[dict[Flow, Way]]:
    """Yield the way home after each legal flow."""
    from rules.magma import advisor

    graded = advisor.grade(design, position, known=known, keep_going=keep_going)
    yield {flow: _way(solution) for flow, solution in graded.items()}


def plan(keep_going: KeepGoing, state: Magma, level: str, seed: int) -> Iterator[tuple[Flow, ...]]:
    """Yield the flows that the companion will make in its own seat."""
    from rules.magma import advisor

    yield tuple(advisor.choose(state, level=level, seed=seed))


def planning(game: OpenGame[Magma], state: Magma) -> Search[tuple[Flow, ...]]:
    """Return the search for the companion's flows from a state of this game."""
    return Search(plan, (state, game.seats[state.player - 1].computer, int(game.id, 16)))


def planned(game: OpenGame[Magma], state: Magma) -> tuple[Flow, ...]:
    """Return the companion's next flow from a state, or none while it is still thinking."""
    return (game.answers.get(planning(game, state)) or ())[:1]


def review(keep_going: KeepGoing, design: str, layers: tuple[tuple[str, ...], ...]) -> Iterator[list[int]]:
    """Yield the flows to go at each position of each layer of a finished game."""
    from rules.magma import advisor

    yield [len(way.line) for layer in layers for way in advisor.review(design, layer, keep_going=keep_going)]


def chosen_starts(
    keep_going: KeepGoing, design: str, deal: str, flows: int, seed: str, layers: int
) -> Iterator[list[str]]:
    """Find for each layer a deal of a wanted difficulty, or a puzzle of so many flows."""
    from rules.magma import advisor

    rng = Random(seed)
    yield [
        advisor.exact_puzzle(design, flows, rng) if deal == "puzzle" else advisor.deal_by_difficulty(design, deal, rng)
        for _ in range(layers)
    ]

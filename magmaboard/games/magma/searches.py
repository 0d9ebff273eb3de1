"""Magma's searches. They run in the worker, so the solver and NumPy are imported only inside them."""

import time
from collections.abc import Iterator, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from magmaboard.games.review import Loss, Review
from magmaboard.model import Json, count, listed
from magmaboard.table import KeepGoing, Search
from rules.magma import Flow, Magma
from rules.magma.board import after, is_solved

if TYPE_CHECKING:
    from rules.magma.advisor import Solution


SEARCHED_DEALS = ("easy", "medium", "hard", "puzzle")
PROOF_SECONDS = 90
"""How long one position may keep a core busy while the players think."""


class Deal(NamedTuple):
    """The start of each layer, and the kind of deal in words."""

    starts: list[str]
    words: str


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


def proof(keep_going: KeepGoing, design: str, position: str, known: tuple[Flow, ...]) -> Iterator[Way]:
    """Yield shorter lines and higher bounds, until a line is proved shortest or ``PROOF_SECONDS`` have passed."""
    from rules.magma import advisor

    end = time.monotonic() + PROOF_SECONDS
    found = advisor.improving(design, position, known=known, keep_going=lambda: keep_going() and time.monotonic() < end)
    yield from map(_way, found)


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


def review(keep_going: KeepGoing, states: Sequence[Magma], flows: Sequence[Flow]) -> Iterator[Review]:
    """Judge each flow of a finished game by the flows to go before and after it. A scramble is not judged."""
    from rules.magma import advisor

    ways = advisor.review(states[0].design, [state.position for state in states], keep_going=keep_going)
    losses = []
    for number, (state, flow) in enumerate(zip(states, flows, strict=False), 1):
        before = ways[number - 1].line
        # Level-Up's next position, after a solved layer, is the second deal.
        left = 0 if is_solved(state.design, after(state.position, flow)) else len(ways[number].line)
        if (cost := left + 1 - len(before)) > 0 and not state.scrambling:
            losses.append(Loss(number, str(before[0]), cost, f"Cost {count(cost, 'flow')}"))
    yield Review(losses, [len(way.line) for way in ways])


def find_deal(keep_going: KeepGoing, design: str, deal: str, flows: int, seed: str, layers: int) -> Iterator[Deal]:
    """Find for each layer a deal of a wanted difficulty, or a puzzle of so many flows."""
    from rules.magma import advisor

    rng = Random(seed)
    if deal != "puzzle":
        yield Deal([advisor.deal_by_difficulty(design, deal, rng) for _ in range(layers)], f"{deal} deal")
        return
    starts = [advisor.exact_puzzle(design, flows, rng) for _ in range(layers)]
    # A design of few colours may have no position as far from home as was asked for.
    found = [len(advisor.solve(design, start).line) for start in starts]
    shorter = f" (none of {flows} was found)" if min(found) < flows else ""
    yield Deal(starts, f"puzzle of {listed([count(length, 'flow') for length in dict.fromkeys(found)])}{shorter}")


def dealing(design: str, options: Json) -> Search[Deal]:
    """Return the search for the deal that a new game's options ask for."""
    layers = 2 if options["mode"] == "level-up" else 1
    return Search(find_deal, (design, options["deal"], options["flows"], options["seed"], layers))

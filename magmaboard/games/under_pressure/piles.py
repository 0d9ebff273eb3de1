"""Leads counters from one set of piles to another, in steps that the switches can see though they cannot count."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from magmaboard.games.under_pressure.counters import CounterMoves
from magmaboard.games.under_pressure.kinds import COUNTER
from magmaboard.tracker import Mend, distance
from rules.under_pressure import UnderPressure
from rules.under_pressure.maps import COUNTERS

Piles = Counter[str]
"""How many counters are on each chamber, and in the Main Chamber's first hex."""


def piles_of(state: UnderPressure) -> Piles:
    """Return the piles of a position."""
    return Counter(state.chambers) + Counter({state.map.main[0]: COUNTERS - len(state.chambers)})


def before_steps(piles: Piles, steps: Iterable[Mend]) -> Piles:
    """Return the piles from which some steps lead to these. A step with no source brings counters from the hands."""
    piles = piles.copy()
    for step in steps:
        stack = [step.unseen] if step.unseen else []
        piles.subtract(dict.fromkeys(step.put or stack, step.count))
        piles.update(dict.fromkeys(step.take or stack, step.count))
    return piles


def in_mid_turn(piles: Piles, ways: Iterable[CounterMoves], main: str) -> Piles:
    """Return the piles once the counters have got so far. Those in the air are on none."""
    piles = piles.copy()
    for way in ways:
        piles.subtract({step.source: step.counters for step in (*way.arrived, *way.held)})
        for step in way.arrived:
            piles[main if step.enters else step.target] += step.counters
    return piles


def restacking(piles: Piles, wanted: Piles, main: str, usual: Collection[set[str]]) -> Iterator[Mend]:
    """Yield steps that each empty or fill a chamber. Those between a ``usual`` pair of places are chosen first."""
    piles = +piles

    def empties_and_fills(source: str, goal: str, count: int) -> tuple[bool, bool]:
        return source != main and piles[source] == count, goal != main and not piles[goal]

    def carry(source: str, goal: str, count: int) -> Mend:
        empties, fills = empties_and_fills(source, goal, count)
        piles.update({source: -count, goal: count})
        unseen = goal if not fills else None if empties else source
        return Mend(COUNTER, (source,) * empties, (goal,) * fills, count=count, unseen=unseen)

    def rank(source: str, goal: str, count: int) -> tuple[bool, bool, float]:
        is_seen = any(empties_and_fills(source, goal, count))
        return not is_seen, {source, goal} not in usual, distance(source, goal)

    while held := COUNTERS - piles.total():
        lacking = wanted - piles
        goal = min(lacking, key=lambda place: (place == main or piles[place] > 0, lacking[place] != held))
        piles[goal] += (count := min(held, lacking[goal]))
        yield Mend(COUNTER, put=(goal,), count=count)
    while spare := piles - wanted:
        carries = [(one, goal, min(spare[one], count)) for one in spare for goal, count in (wanted - piles).items()]
        source, goal, count = min(carries, key=lambda one: rank(*one))
        if rank(source, goal, count)[0]:
            # Both piles stay, so one joins the other and comes back with its new number.
            source, goal, count = (goal, source, -count) if goal == main else (source, goal, count)
            count += piles[goal]
            yield carry(goal, source, piles[goal])
        yield carry(source, goal, count)

"""What a tower of each colour is worth to each seat, as far as one seat can tell."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import comb, prod

from rules.alchemy.bag import OBJECTIVE_SIZE
from rules.alchemy.view import View, lacking

# A needed tower's worth, by how many are needed with it. The last one wins the game.
WORTH = {1: 1.0, 2: 0.45, 3: 0.35}
# Players mostly take what they need, so each tower that an objective cannot use makes that objective less likely.
SPARE_TOWER_ODDS = 0.25


@dataclass(frozen=True, slots=True)
class Stake:
    """One seat's interest in each colour."""

    need: dict[str, float]
    """The chance that the seat lacks a tower of the colour."""
    worth: dict[str, float]
    """What such a tower can be expected to bring it."""


def stake(view: View, seat: int, towers: tuple[str, ...]) -> Stake:
    """Weigh every objective that a seat with these towers could hold and not yet have met."""
    need, worth = dict.fromkeys(view.colours, 0.0), dict.fromkeys(view.colours, 0.0)
    guesses = []
    for objective, ways in _objectives(view, seat):
        if missing := lacking(objective, towers):
            spare = len(towers) - (OBJECTIVE_SIZE - len(missing))
            guesses.append((missing, ways * SPARE_TOWER_ODDS**spare))
    total = sum(odds for _, odds in guesses)
    for missing, odds in guesses:
        for colour in dict.fromkeys(missing):
            need[colour] += odds / total
            worth[colour] += odds / total * WORTH[len(missing)]
    return Stake(need, worth)


def _objectives(view: View, seat: int) -> list[tuple[tuple[str, ...], int]]:
    """Each possible objective, with the number of ways to draw it from the unseen pieces."""
    if seat == view.seat and view.objective:
        return [(view.objective, 1)]
    unseen = Counter(piece[0] for piece in view.unseen)
    return [
        (colours, ways)
        for colours in combinations_with_replacement(view.colours, OBJECTIVE_SIZE)
        if (ways := prod(comb(unseen[colour], colours.count(colour)) for colour in set(colours)))
    ]

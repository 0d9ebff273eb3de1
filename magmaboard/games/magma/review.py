"""A finished game looked back on: flows to go against flows made."""

from itertools import groupby

from magmaboard.games.magma.reader import layout
from magmaboard.model.line import Line
from magmaboard.model.types import Json
from rules.magma import Magma

MOST_MARKED = 3


class Review:
    """``to_go`` is filled in by a search, with a count for each position."""

    def __init__(self, line: Line[Magma]) -> None:
        self._states = [earlier.state for earlier in line.onward()]
        by_layer = groupby(self._states, lambda state: state.mode == "level-up" and state.player)
        self.layers = tuple(tuple(state.position for state in states) for _, states in by_layer)
        self.to_go: list[int] | None = None

    def costly(self) -> list[int]:
        """The numbers of the flows that lost the most ground. A perfect flow leaves one fewer to go."""
        states, to_go = self._states, self.to_go or []
        costs = {
            number: to_go[number] + 1 - to_go[number - 1]
            for number in range(1, len(to_go))
            if not states[number - 1].scrambling and states[number - 1].player == states[number].player
        }
        return sorted(sorted((n for n in costs if costs[n] > 0), key=lambda n: -costs[n])[:MOST_MARKED])

    def view(self) -> Json:
        """As the page plots it."""
        return {
            "thinking": self.to_go is None,
            "positions": [layout(state.position) for state in self._states],
            "to_go": self.to_go or [],
            "costly": self.costly(),
        }

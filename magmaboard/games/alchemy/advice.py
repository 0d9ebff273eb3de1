"""What has been thought out at one table: the companion's moves, and hints."""

from magmaboard.games.alchemy import searches
from magmaboard.games.alchemy.open_turn import Position, position
from magmaboard.table.search import Search
from rules.alchemy import Alchemy, Place


class Advice:
    """A hint comes in two kinds. The shared one is for the lights; the private one also knows the objective."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self.plans: dict[Position, Place] = {}
        self.shared: dict[Position, Place] = {}
        self.private: dict[Position, Place] = {}

    def for_companion(self, state: Alchemy, level: str) -> Search | None:
        """The thinking that the companion's turn still needs."""
        if position(state) in self.plans:
            return None
        return Search(searches.plan, (state.seen_by(state.turn), level, self._seed))

    def for_hint(self, state: Alchemy) -> Search | None:
        """The same for a hint. The shared one goes first, so that not even its delay depends on a secret."""
        if position(state) not in self.shared:
            return Search(searches.hint, (searches.onlookers(state), self._seed))
        if state.dealt and position(state) not in self.private:
            return Search(searches.hint, (state.seen_by(state.turn), self._seed))
        return None

    def learn(self, search: Search, move: Place) -> None:
        """File an answer."""
        view = search.about[0]
        book = self.plans if search.work is searches.plan else self.private if view.objective else self.shared
        book[position(view)] = move

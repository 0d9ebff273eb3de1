"""Alchemy's hints, and the companion's moves."""

from dataclasses import replace

from magmaboard.games.alchemy import searches
from magmaboard.games.alchemy.open_turn import OpenTurn
from magmaboard.model import Line
from magmaboard.table import Hints, OpenGame, Search
from rules.alchemy import Alchemy, Place


class AlchemyHints(Hints[Alchemy]):
    """Finds two hints for a position. The shared one is for the lights; the private one also knows the objective."""

    def __init__(self, game: OpenGame[Alchemy]) -> None:
        super().__init__(game)
        line = game.line.onward()[0]
        for step in game.lesson.steps if game.lesson else ():
            state, line = line.state, line.after(step.move)
            if game.seats[state.turn - 1].computer:
                game.answers.keep(self._planning(state), line.move)

    @property
    def available(self) -> bool:
        state = self.game.state
        return super().available and state.waiting == "place" and not isinstance(state, OpenTurn)

    def hint(self, *, private: bool = False) -> Place | None:
        """Return the advised move, if it is wanted and has been found."""
        return self.game.answers.get(self._hinting(private=private)) if self.wanted else None

    def companions_move(self, line: Line[Alchemy]) -> Place | None:
        if isinstance(state := line.state, OpenTurn):
            return Place(state.square, state.rows[0].ends)
        return self.game.answers.get(self._planning(state))

    def search(self) -> Search[Place] | None:
        game, state, wanted = self.game, self.game.state, []
        if game.seat.computer and not (isinstance(state, OpenTurn) or state.over):
            wanted = [self._planning(state)]
        elif self.wanted:
            # The shared one goes first, so that not even its delay depends on a secret.
            wanted = [self._hinting(private=False), self._hinting(private=state.dealt)]
        elif self.available:
            wanted = [replace(self._hinting(private=False), awaited=False)]
        return next((search for search in wanted if not game.answers.get(search)), None)

    def _planning(self, state: Alchemy) -> Search[Place]:
        level = self.game.seats[state.turn - 1].computer
        return Search(searches.plan, (state.seen_by(state.turn), level, int(self.game.id, 16)))

    def _hinting(self, *, private: bool) -> Search[Place]:
        state = self.game.state
        view = state.seen_by(state.turn) if private else searches.onlookers(state)
        return Search(searches.plan, (view, "strong", int(self.game.id, 16)))

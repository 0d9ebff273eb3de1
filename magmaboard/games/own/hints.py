"""Hints and the companion's moves in a game of one's own."""

from dataclasses import replace

from magmaboard.games.own.advisor import Advice, find_advice
from magmaboard.games.own.rules import Position
from magmaboard.model import Line
from magmaboard.table import Hints, Search


class OwnHints(Hints[Position]):
    """Asks for advice on each position, at the companion's level or the strongest."""

    def advice(self, line: Line[Position]) -> Advice | None:
        """Return the advice for the player on turn at the end of a line, once it has been found."""
        return self.game.answers.get(self._question(line))

    def companions_move(self, line: Line[Position]) -> str | None:
        advice = self.advice(line)
        return advice.line[0] if advice and advice.line else None

    def search(self) -> Search[Advice] | None:
        game = self.game
        for_companion = bool(game.seat.computer) and not game.state.over
        if (for_companion or self.available) and self.advice(game.line) is None:
            return replace(self._question(game.line), awaited=for_companion or self.wanted)
        return None

    def moved(self, before: Line[Position]) -> None:
        """Keep to a winning line for as long as the player does."""
        line = self.game.line
        advice = self.advice(before) if line.before is before else None
        if advice and advice.line[1:] and advice.line[0] == line.move:
            self.game.answers.keep(self._question(line), advice._replace(line=advice.line[1:]))

    def _question(self, line: Line[Position]) -> Search[Advice]:
        game, position = self.game, line.state
        moves = game.moves if line is game.line else tuple(line.moves)
        deal, level = str(game.record.setup.get("seed", "")), game.seats[position.player - 1].computer or "strong"
        return Search(find_advice, (position.rules.source, deal, moves, level, int(game.id, 16)), (position.layout,))

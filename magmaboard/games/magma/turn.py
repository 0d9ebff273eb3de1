"""Magma's turn. The sensors see every flow, so only Level-Up's second deal needs more than the usual."""

from magmaboard.games.magma.reader import MagmaReader, new_layer
from magmaboard.model import Line
from magmaboard.table import Turn
from rules.magma import Magma


class MagmaTurn(Turn[Magma]):
    """Leads the second deal of Level-Up, once the first layer is solved."""

    reader: MagmaReader

    def moved(self, before: Line[Magma]) -> None:
        state = self.game.state
        if state.mode == "level-up" and (before.state.player, state.player) == (1, 2):
            self.follower.tracker.lead("setup", standing=self.follower.sensed())
        self.reader.routes(self.game.line)  # Cached now, so that the next lift does not wait for them.

    @property
    def clearing_mediums(self) -> bool:
        """Whether Level-Up's first layer is still on its way off the board."""
        guide = self.follower.tracker.guide if self.follower.tracker.errand == "setup" else None
        return new_layer(self.game.line) and bool(guide and guide.misplaced)

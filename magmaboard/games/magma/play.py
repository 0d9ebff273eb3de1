"""Magma's turn. The sensors see every flow, so only the deals need more than the usual."""

from collections.abc import Sequence

from magmaboard.games.magma.dealing import FROM_THE_BAG, DealNotes, Drawing, Shuffling
from magmaboard.games.magma.hints import MagmaHints
from magmaboard.games.magma.pouring import Pouring
from magmaboard.games.magma.reader import MagmaReader, new_layer
from magmaboard.games.magma.searches import SEARCHED_DEALS
from magmaboard.model import Line
from magmaboard.table import Play
from magmaboard.tracker import Touch
from rules.magma import Magma

POURED = 3
"""This many pieces put down against the lights, if they are half of all that stand, are a deal from the bag."""


class MagmaPlay(Play[Magma]):
    """Lends the board to a deal that takes time, and leads Level-Up's second deal once the first layer is solved."""

    reader: MagmaReader

    def __init__(self, reader: MagmaReader, hints: MagmaHints, notes: DealNotes) -> None:
        super().__init__(reader, hints)
        self.notes = notes
        from_bag = Pouring if self.context.board.field else Drawing
        self._dealer = (Shuffling if self.game.notes.options.get("deal") in SEARCHED_DEALS else from_bag)(self, notes)
        self._lend()

    @property
    def may_pour(self) -> bool:
        """Whether the lights are leading a first deal that the player may replace by pouring."""
        is_led = self.tracker.errand == "setup" and not self.game.moves
        return self.notes.may_pour and is_led and isinstance(self._dealer, Pouring)

    def touch(self, touch: Touch) -> None:
        super().touch(touch)
        guide = self.tracker.guide
        if guide and self.may_pour and len(guide.strayed) >= max(POURED, len(guide.board) / 2):
            self._take_the_pour()
        self.notes.may_pour &= self.tracker.errand == "setup"

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        super().catch_up(missed)
        if self.may_pour and not self.notes.clearing and isinstance(self._dealer, Pouring) and self._dealer.is_poured:
            self._take_the_pour()

    def _take_the_pour(self) -> None:
        """Give up the deal that the lights are leading, for one from the bag."""
        game, self.notes.may_pour, self.notes.clearing = self.game, False, False
        self.notes.to_deal = [1, 2] if game.state.mode == "level-up" else [1]
        game.notes.options["deal"], game.notes.about["deal"] = "bag", FROM_THE_BAG
        game.notes.about.pop("seed", None)
        self._lend()
        self._dealer.catch_up()

    def _lend(self) -> None:
        self.borrower = self._dealer if self.state.player in self.notes.to_deal else None

    def moved(self, before: Line[Magma]) -> None:
        state = self.state
        if state.mode == "level-up" and (before.state.player, state.player) == (1, 2):
            self.lead("setup")
        self._lend()
        self.reader.routes(self.game.line)  # Cached now, so that the next lift does not wait for them.

    @property
    def clearing_mediums(self) -> bool:
        """Whether Level-Up's first layer is still on its way off the board."""
        if self.borrower:
            return self.notes.clearing
        guide = self.tracker.guide if self.tracker.errand == "setup" else None
        return new_layer(self.game.line) and bool(guide and guide.misplaced)

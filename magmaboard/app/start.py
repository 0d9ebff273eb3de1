"""How a table stands when the power comes on: its sensors that are played around, and the games that it offers."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any

from magmaboard.errors import Refused, Unusable
from magmaboard.games.game import Game
from magmaboard.model import IllegalRecord, SavedGame
from magmaboard.store.presets import Presets
from magmaboard.table import TableContext
from magmaboard.table.waiting import Waiting

MOST_UNSENSED = 4


def with_blind_sites(context: TableContext) -> TableContext:
    """Play around the sites whose sensors the wizard found dead. With more than a few, the board is half built."""
    sites = sorted(site for site in context.board.lit - context.board.sensed if site[1:].isdecimal())
    for site in sites if len(sites) <= MOST_UNSENSED else ():
        context.health.overrule(site, "missing")
    return context


def offer_games(context: TableContext, presets: Presets, game: Game[Any], recent: Iterable[SavedGame]) -> Waiting:
    """Offer a new game like the last of its kind among the ``recent`` ones, and that one too if it is unfinished."""
    last = next((saved for saved in recent if saved.record.game == game.name), None)
    unfinished = None
    if last and last.result is None:
        # A game that cannot be opened stays in the list of games, where opening it says what is the matter.
        with suppress(Unusable, Refused, IllegalRecord):
            # The list of saved games leaves out a deal in which nothing was played.
            words = f"A game of {game.title} is {'dealt' if game.is_untouched(last) else 'unfinished'}."
            unfinished = words, game.resume(context, presets, last)
    return Waiting(context, partial(game.again, context, presets, last), unfinished)

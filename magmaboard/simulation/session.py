"""What a session does for a real table, done for a simulated one: the menu's choices, and starting again."""

from collections.abc import Callable, Mapping
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from magmaboard.app.actions import perform
from magmaboard.app.companion import Companion
from magmaboard.app.panel.preferences import Preferences
from magmaboard.app.start import around_dead_sites, offer_games
from magmaboard.errors import Refused
from magmaboard.games.game import Game
from magmaboard.games.records import game_of
from magmaboard.model import Json, SavedGame, Viewer
from magmaboard.model.actions import Action
from magmaboard.simulated_board.page_hands import PageHands
from magmaboard.store.journal import Journal
from magmaboard.store.presets import Presets
from magmaboard.table import Play, Table, TableContext


class SimulatedSession:
    """Deals and resumes games at one table. The pieces stay where they are, as real ones would."""

    def __init__(self, table: Table, presets: Presets, clock: Callable[[], float]) -> None:
        self.table, self.clock = table, clock
        self.companion: Companion | None = None
        self.hands: PageHands | None = None
        self.presets, self.preferences, self.shutting_down = presets, Preferences(), False

    def restart(self, last: SavedGame) -> Play[Any]:
        """Make a new table that knows only what was saved, and return the ``last`` game as that table has it."""
        with TemporaryDirectory() as folder, closing(Journal(Path(folder))) as journal:
            journal.save(last)
            recent = journal.games()
        old, game = self.table.context, game_of(last)
        context = around_dead_sites(TableContext(old.board, old.rng, old.tags, old.scores))
        waiting, alarms = offer_games(context, self.presets, game, recent), self.table.alarms
        self.table, self.shutting_down = Table(context, waiting), False
        self.table.alarms = alarms
        if isinstance(offered := waiting.unfinished, Play):
            return offered
        return game.resume(context, self.presets, recent[0])

    def stays_for(self, game: Game[Any]) -> bool:
        return game.fits(self.table.context.board.shape)

    def last_options(self, game: str) -> Json:
        play = self.table.play
        options = play.game.notes.options if play and play.game.record.game == game else {}
        return {name: value for name, value in options.items() if name != "seed"}

    def new_game(self, game: Game[Any], options: Mapping[str, Any]) -> None:
        self.table.begin(game.begin(self.table.context, self.presets, options), self.clock())

    def recent_games(self) -> list[SavedGame]:
        return []

    def saved_game(self, id: str) -> SavedGame:
        raise Refused("A simulated table keeps no saved games.")

    def warnings(self) -> list[str]:
        return self.table.warnings()

    def act(self, viewer: Viewer, fields: Action) -> Json | None:
        return perform(self, viewer, fields)

    def unsaved_words(self) -> None:
        """Return nothing, since nothing is saved."""

    def resume(self, saved: SavedGame) -> None:
        self.table.begin(game_of(saved).resume(self.table.context, self.presets, saved), self.clock())

    def shut_down(self) -> None:
        self.shutting_down = True

    def links(self) -> None:
        """Return nothing, since no page is served."""

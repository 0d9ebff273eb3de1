"""What the knob's menu needs from whatever runs the board."""

from typing import Any, Protocol

from magmaboard.app.panel.preferences import Preferences
from magmaboard.games.game import Game
from magmaboard.model import Json, SavedGame, Viewer
from magmaboard.model.actions import Action
from magmaboard.store.presets import Presets


class MenuSession(Protocol):
    """A ``Session``, or a simulated table's stand-in for one."""

    presets: Presets
    preferences: Preferences

    def stays_for(self, game: Game[Any]) -> bool: ...
    def last_options(self, game: str) -> Json: ...
    def recent_games(self) -> list[SavedGame]: ...
    def warnings(self) -> list[str]: ...

    def act(self, viewer: Viewer, fields: Action) -> Json | None:
        """Do an action with this viewer's rights, as a page's button would."""

    def unsaved_words(self) -> str | None:
        """Say what shutting down now would lose, if anything."""

    def links(self) -> tuple[str, str | None] | None:
        """Return the page's address, and the players' link if phones may join, unless there is no page."""

"""Writes games to the journal without making the lights wait, and keeps trying when the disk will not take them."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from math import inf

from magmaboard.errors import Unusable
from magmaboard.model import Json, SavedGame
from magmaboard.store.journal import Journal

log = logging.getLogger(__name__)

RETRY_MS = 2000


class JournalWriter:
    """Holds the latest unsaved state of each game. With an ``executor`` it writes there, and calls ``wake`` after."""

    def __init__(
        self, journal: Journal, executor: Executor | None = None, wake: Callable[[], None] = lambda: None
    ) -> None:
        self.journal = journal
        self.problem: str | None = None
        """Why games are not being saved."""
        self.scores: dict[str, Json] = {}
        """The score of each finished game, by id. It is changed in place, so that a table can hold it."""
        self.due = inf
        self._executor, self._wake = executor, wake
        self._unsaved: dict[str, SavedGame] = {}
        self._writing: tuple[SavedGame, Future[None]] | None = None

    @property
    def behind(self) -> bool:
        """Whether a game is on its way to a disk that works, and so must not be shown as accepted yet."""
        return bool(self._unsaved) and self.problem is None

    def keep(self, game: SavedGame) -> None:
        """Save this as soon as may be."""
        self._unsaved.pop(game.id, None)
        self._unsaved[game.id] = game
        self.scores.pop(game.id, None)
        if game.result and isinstance(score := game.notes.get("score"), dict):
            self.scores[game.id] = score

    def read_scores(self) -> None:
        """Bring ``scores`` up to date with the disk, if it can be read."""
        with suppress(Unusable):
            scores = self.journal.scores() | {id: its for id, its in self.scores.items() if id in self._unsaved}
            self.scores.clear()
            self.scores |= scores

    def games(self, most: int = -1) -> list[SavedGame]:
        """Return the games, the one played last first, with those that the disk has not taken."""
        try:
            written = self.journal.games(most)
        except Unusable as error:
            self.problem, written = str(error), []
        return [*reversed(self._unsaved.values()), *(game for game in written if game.id not in self._unsaved)]

    def game(self, id: str) -> SavedGame:
        return self._unsaved.get(id) or self.journal.game(id)

    def delete(self, id: str) -> None:
        """Forget a game for good."""
        if self._writing and wait([self._writing[1]], self.journal.patience_ms / 1000).not_done:
            raise Unusable(self.journal.not_answering)
        self._finish(0)
        self._unsaved.pop(id, None)
        self.scores.pop(id, None)
        self.journal.delete(id)

    def step(self, now: float) -> None:
        """Note a write that has ended, and begin the next."""
        if self._writing and self._writing[1].done():
            self._finish(now)
        elif self._writing and now >= self.due:
            self.problem, self.due = self.journal.not_answering, inf
        while self._unsaved and not self._writing and (self.due == inf or now >= self.due):
            self._begin(now)
            if self._executor is None:
                self._finish(now)
        if not self._unsaved:
            self.due = inf

    def close(self) -> None:
        """Make one last try with whatever is unsaved."""
        self._finish(0)
        self._executor, self.due = None, inf
        self.step(0)
        self.journal.close()
        if self._unsaved:
            log.error("The last moves could not be saved. %s", self.problem)

    def _begin(self, now: float) -> None:
        game, self.due = next(iter(self._unsaved.values())), now + self.journal.patience_ms
        if self._executor:
            written = self._executor.submit(self.journal.save, game)
            written.add_done_callback(lambda _: self._wake())
        else:
            written = Future()
            try:
                self.journal.save(game)
                written.set_result(None)
            except Exception as error:
                written.set_exception(error)
        self._writing = game, written

    def _finish(self, now: float) -> None:
        if self._writing is None:
            return
        (game, written), self._writing = self._writing, None
        try:
            written.result()
        except Exception as error:  # Not even a fault of our own may stop the lights.
            cause = str(error) if isinstance(error, Unusable) else f"A game cannot be written ({error!r}); report this."
            self.problem, self.due = cause, now + RETRY_MS
            return
        self.due = inf
        if self._unsaved.get(game.id) is game:
            del self._unsaved[game.id]
        if not self._unsaved:
            self.problem = None

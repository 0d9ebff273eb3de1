"""Writes games to the journal without making the lights wait, and keeps trying when the disk will not take them."""

import logging
from collections.abc import Callable
from concurrent.futures import Executor, Future, wait
from contextlib import suppress
from dataclasses import replace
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

    @property
    def failing(self) -> bool:
        """Whether there is a game that the disk has not taken, though it has been tried."""
        return bool(self._unsaved) and self.problem is not None

    def warnings(self) -> list[str]:
        """Return why games are not being saved or may not be kept, and what has been recovered."""
        failing = f"Games are not being saved. {self.problem} Play goes on, and is saved when it can be."
        return [failing] * bool(self.problem) + self.journal.recovered() + self.journal.risks

    def keep(self, game: SavedGame) -> None:
        """Save this as soon as may be."""
        if (earned := self.scores.pop(game.id, None)) and game.result:
            game = replace(game, notes={"score": earned, **game.notes})
        self._unsaved.pop(game.id, None)
        self._unsaved[game.id] = game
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
        """Forget a game for good, but for its score."""
        if not self._has_finished_writing():
            raise Unusable(self.journal.file.not_answering)
        self.journal.save((game := self.game(id)).deleted())
        self._unsaved.pop(game.id, None)

    def flush(self, now: float) -> None:
        """Try now to write whatever is unsaved, and wait for that."""
        self.due = self.due if self._writing else inf
        while self._has_finished_writing(now) and self._unsaved and self.due == inf:
            self._begin(now)
        if self._writing:
            self.problem = self.journal.file.not_answering

    def _has_finished_writing(self, now: float = 0) -> bool:
        if self._writing and wait([self._writing[1]], self.journal.file.patience_ms / 1000).not_done:
            return False
        self._finish(now)
        return True

    def step(self, now: float) -> None:
        """Note a write that has ended, and begin the next."""
        if self._writing and self._writing[1].done():
            self._finish(now)
        elif self._writing and now >= self.due:
            self.problem, self.due = self.journal.file.not_answering, inf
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
        game, self.due = next(iter(self._unsaved.values())), now + self.journal.file.patience_ms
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

"""Every game played, in the journal and in its second copy. docs/formats.md gives the schema."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from magmaboard.errors import Unusable
from magmaboard.model import Json, SavedGame
from magmaboard.store import disk
from magmaboard.store.game_database import whole_rows, write
from magmaboard.store.game_file import GameFile, Recovery
from magmaboard.store.game_rows import Row

JOURNAL, SECOND_COPY = "journal.sqlite3", "second-copy.sqlite3"


class Journal:
    """Reads and writes the games. Each method raises ``Unusable`` if the disk fails.

    ``repair`` is for the holder of the data directory's lock. With a ``copier``, nothing waits for the second copy.
    """

    def __init__(self, home: Path, *, repair: bool = False, copier: Executor | None = None) -> None:
        self.file = GameFile(home / JOURNAL, home / SECOND_COPY, repair=repair)
        self._copy = GameFile(home / SECOND_COPY, home / JOURNAL, repair=repair)
        self._copier, self._copy_unchecked = copier, repair
        self._home = home
        self.risks: list[str] = []
        """Why games may not be kept, as last seen when the second copy was written."""

    def save(self, game: SavedGame) -> None:
        """Write a game, and return once it is in the journal."""

        def work(database: sqlite3.Connection) -> list[Row]:
            stored = _row(database, game.id)
            started = (stored and stored.started) or game.started or datetime.now(UTC).isoformat(timespec="seconds")
            games = [replace(game, started=started), *_needless_copies(database, game)]
            write(database, rows := [Row.of(one, _next_touch(database)) for one in games])
            return rows

        self._write_copy(self.file.use(work, writing=True))

    def adopt(self, games: Callable[[], Iterable[SavedGame]]) -> None:
        """Add games that are not here, all or none, as older than any that is. The one played last comes first."""

        def work(database: sqlite3.Connection) -> None:
            [oldest] = database.execute("SELECT coalesce(min(touched), 1) FROM games").fetchone()
            # A game that comes back must count as later than its deletion.
            deleted = dict(database.execute("SELECT id, touched + 1 FROM games WHERE game = ''"))
            write(database, (Row.of(game, deleted.get(game.id, oldest - n)) for n, game in enumerate(games(), 1)))

        self.file.use(work, writing=True)
        self._write_copy((), afresh=True)

    def delete(self, id: str) -> None:
        """Forget a game for good. Its score stays, with a mark that keeps any older copy from bringing it back."""
        self.save(self.game(id).deleted())

    def games(self, most: int = -1) -> list[SavedGame]:
        """Return the games, the one played last first. Asking for all of them checks the whole journal."""
        clause = "WHERE game != '' ORDER BY touched DESC LIMIT ?"
        games = self.file.use(lambda db: [row.as_game() for row in whole_rows(db, clause, most)], afresh=most < 0)
        if self._copy_unchecked:
            self._write_copy(())
        return games

    def game(self, id: str) -> SavedGame:
        row = self.file.use(lambda database: _row(database, id.strip().lower().encode(errors="replace").decode()))
        if not (row and row.game):
            raise Unusable(f"There is no saved game {id[:40]!r}. `magmaboard games` lists them.")
        return row.as_game()

    def scores(self) -> dict[str, Json]:
        """Return the ``score`` in the notes of each finished game that has one, deleted or not, by id."""
        clause = "WHERE result IS NOT NULL AND json_type(CASE WHEN json_valid(notes) THEN notes END, '$.score') = ?"
        return self.file.use(
            lambda database: {row.id: json.loads(row.notes)["score"] for row in whole_rows(database, clause, "object")}
        )

    def recovered(self) -> list[str]:
        """Return what was found wrong with either file, and what came of it."""
        own, copy = self.file.recovery, self._copy.recovery
        # A copy that is missing or behind has only not been written yet.
        copy = copy if copy and copy.fault == "damaged" else None
        if own:  # The copy was counted against the journal as that had just been mended, so its counts say nothing.
            return [_in_words("The journal", own) + " Its second copy was damaged too." * bool(copy)]
        return [_in_words("The journal's second copy", copy)] if copy else []

    def close(self) -> None:
        """Close both files, once the second copy has been written."""
        self.file.close()
        self._in_turn(self._copy.close)

    def _write_copy(self, rows: Sequence[Row], *, afresh: bool = False) -> None:
        """Write rows to the second copy. Opening that also gives it whatever it has missed, so none is tried twice."""

        def work() -> None:
            risks = [" ".join(risk) for risk in disk.risks(self._home)]
            try:
                self._copy.use(lambda database: write(database, rows), writing=True, afresh=afresh)
            except Unusable as error:
                risks.append(f"Games have no second copy for now. {error}")
            self.risks = risks

        self._copy_unchecked = False
        self._in_turn(work)

    def _in_turn(self, work: Callable[[], None]) -> None:
        if self._copier:
            self._copier.submit(work)
        else:
            work()


def _row(database: sqlite3.Connection, id: str) -> Row | None:
    rows = list(whole_rows(database, "WHERE id = ?", id))
    return rows[0] if rows else None


def _next_touch(database: sqlite3.Connection) -> int:
    touched: int = database.execute("SELECT coalesce(max(touched), 0) + 1 FROM games").fetchone()[0]
    return touched


def _needless_copies(database: sqlite3.Connection, game: SavedGame) -> list[SavedGame]:
    """Return the deletion of each copy that a takeback left of this game, if it has ended in the same way again."""
    rows = (_row(database, id) for id in game.notes.get("finished_as", ()) if game.result)
    copies = (row.as_game() for row in rows if row and row.game and row.result)
    return [copy.deleted() for copy in copies if game.holds(copy)]


def _in_words(what: str, recovery: Recovery) -> str:
    lost = "an unknown number, since too little is left to count them" if recovery.lost is None else recovery.lost
    counts = f"Games recovered: {recovery.recovered}. Not recovered: {lost}."
    kept = f" The old file is kept as {recovery.set_aside.name}." if recovery.set_aside else ""
    remedy = "Check your latest game's last move, and make a" if recovery.lost == 0 else "Restore your latest"
    return f"{what} was {recovery.fault}. {counts}{kept} {remedy} backup. The card or disk may be failing."

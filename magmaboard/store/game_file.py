"""One of the two files that hold every game. It is mended from the other whenever it is found wanting."""

import os
import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Literal, TypeVar

from magmaboard.errors import Unusable
from magmaboard.store import game_database
from magmaboard.store.game_database import error_code, is_damage
from magmaboard.store.text import sync_folder

T = TypeVar("T")

PATIENCE_MS = 3000
"""A write that takes longer counts as failing until it ends, so that a dying card cannot stop the game."""


@dataclass(frozen=True, slots=True)
class Recovery:
    """What was the matter with a file, and what came of it."""

    fault: Literal["damaged", "missing", "out of date"]
    recovered: int
    lost: int | None = 0
    """``None`` if too little was left of either file to count them."""
    set_aside: Path | None = None


class GameFile:
    """Opens its file when first needed, and again after any failure, and then takes whatever is newer in its ``twin``.

    With ``repair`` a damaged file is replaced. Without it, what can be read of the two is kept in memory.
    """

    patience_ms = PATIENCE_MS

    def __init__(self, path: Path, twin: Path, *, repair: bool) -> None:
        self.path, self._twin, self._repair = path, twin, repair
        self.recovery: Recovery | None = None
        self.not_answering = f"{path}: the disk is not answering. Check the card and the power supply."
        self._draft = path.with_suffix(".mended.sqlite3")
        self._database: sqlite3.Connection | None = None
        self._in_memory = False
        self._lock = threading.RLock()

    def use(self, work: Callable[[sqlite3.Connection], T], *, writing: bool = False, afresh: bool = False) -> T:
        """Return what ``work`` makes of the games. ``afresh``, the whole file is checked first. Raises ``Unusable``."""
        if not self._lock.acquire(timeout=self.patience_ms / 1000):
            raise Unusable(self.not_answering)
        try:
            if self._database and not (afresh or (writing and self._in_memory)):
                try:
                    return work(self._database)
                except (sqlite3.Error, UnicodeDecodeError) as error:
                    # SQLite calls a file read-only that has been removed or replaced under it.
                    if not (is_damage(error) or error_code(error) == sqlite3.SQLITE_READONLY):
                        raise
            self.close()
            return work(self._open(writing))
        except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
            self.close()
            cause = error.strerror if isinstance(error, OSError) else error
            raise Unusable(f"{self.path}: {cause}. {_remedy(error)}.") from None
        except BaseException:
            self.close()  # It may be in the middle of a transaction.
            raise
        finally:
            self._lock.release()

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database, self._in_memory = None, False

    def _open(self, writing: bool) -> sqlite3.Connection:
        try:
            self._database = game_database.open_checked(self.path, self._twin)
        except FileNotFoundError:
            return self._rebuild("missing", writing)
        except (sqlite3.Error, UnicodeDecodeError) as error:
            if not is_damage(error) or (writing and not self._repair):
                raise
            return self._rebuild("damaged", writing)
        if taken := game_database.take_newer(self._database, self._twin):
            self.recovery = Recovery("out of date", taken)
        return self._database

    def _rebuild(self, fault: Literal["damaged", "missing"], writing: bool) -> sqlite3.Connection:
        self._database, self._in_memory, aside = game_database.create(), True, None
        # The draft counts too, since the power may have gone between the two renames of an earlier repair.
        for source in (self._twin, self.path, self._draft):
            game_database.take_newer(self._database, source)
        rows, games = self._database.execute("SELECT count(*), count(nullif(game, '')) FROM games").fetchone()
        counts = [count for path in (self._twin, self.path) if (count := game_database.count_rows(path)) is not None]
        lost = max(rows, *counts) - rows if counts else None
        try:
            if writing or self._repair:
                aside = self._replace_with(self._database)
                database = game_database.open_checked(self.path, self._twin)
                self.close()
                self._database = database
        except (sqlite3.Error, OSError):
            if writing:  # A disk that takes no new file can still be read from.
                raise
        if fault == "damaged" or rows or os.path.lexists(self._twin):
            self.recovery = Recovery(fault, games, lost, aside)
        return self._database

    def _replace_with(self, games: sqlite3.Connection) -> Path | None:
        """Write the games as the file, and return where the old one is kept. A full disk only delays that."""
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        for leftover in (self._draft, _rollback_file(self._draft)):
            leftover.unlink(missing_ok=True)
        with closing(sqlite3.connect(self._draft)) as draft:
            games.backup(draft)
        names = (self.path.with_suffix(f".damaged-{number}.sqlite3") for number in count(1))
        aside = next(name for name in names if not name.exists()) if self.path.exists() else None
        with suppress(FileNotFoundError):  # Left in place, it would be rolled back into the new file.
            _rollback_file(self.path).unlink()
        if aside:
            self.path.rename(aside)
        self._draft.rename(self.path)
        sync_folder(self.path.parent)
        return aside


def _rollback_file(path: Path) -> Path:
    return Path(f"{path}-journal")


def _remedy(error: Exception) -> str:
    if is_damage(error):
        return "Run `magmaboard play` once, which mends it"
    if error_code(error) == sqlite3.SQLITE_BUSY:
        return "Close the program that has it open"
    return "Free some space, or check the folder's permissions"

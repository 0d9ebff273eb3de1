"""Opens and checks one SQLite file of games, and reads what is left of a damaged one."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from math import inf
from pathlib import Path
from typing import Any

from magmaboard.errors import Unusable
from magmaboard.store.game_rows import REPLACE, SELECT, Row

MIGRATIONS = (
    """CREATE TABLE games (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        setup TEXT NOT NULL,
        moves TEXT NOT NULL,
        notes TEXT NOT NULL,
        result TEXT,
        started TEXT NOT NULL,
        checksum INTEGER NOT NULL,
        touched INTEGER NOT NULL
    );
    CREATE INDEX games_by_touch ON games (touched)""",
)
"""Step n brings the schema from version n to n + 1. Released steps never change."""

_LAST_LIKELY_VERSION = 100
"""A number beyond this is damage, and no later release."""
_SCHEMA = "SELECT sql FROM sqlite_master WHERE name IN ('games', 'games_by_touch') ORDER BY name"


class Damaged(sqlite3.DatabaseError):
    """SQLite's own check, or a row's checksum, has found a fault."""


def error_code(error: Exception) -> int:
    """Return SQLite's primary code for an error, or 0."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_damage(error: Exception) -> bool:
    """Whether the file is at fault, and not the disk. A garbled schema shows as a plain SQL error."""
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
    return isinstance(error, Damaged | UnicodeDecodeError) or error_code(error) in codes


def create() -> sqlite3.Connection:
    """Return a new database in memory, with no games."""
    database = _connect(":memory:")
    try:
        _migrate(database, 0)
    except BaseException:
        database.close()
        raise
    return database


def open_checked(path: Path, twin: Path) -> sqlite3.Connection:
    """Open a file that exists, and check all of it. ``twin`` is the other file with the same games."""
    with path.open("rb") as file:
        header = file.read(19)
    # SQLite takes an empty file for a new one, and one with a garbled write version for read-only.
    if header[18:] not in (b"\1", b"\2"):
        raise Damaged("the file is damaged")
    database = _connect(_uri(path))
    try:
        version = _known_version(database, path, twin)  # This comes first, so that a later one's file is not touched.
        # Unlike a write-ahead log, this mode can be read on a full disk and keeps every game in the one file.
        database.execute("PRAGMA journal_mode = TRUNCATE")
        database.execute("PRAGMA synchronous = FULL")
        if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise Damaged("the file is damaged")
        _migrate(database, version)
        with closing(create()) as new:
            if database.execute(_SCHEMA).fetchall() != new.execute(_SCHEMA).fetchall():
                raise Damaged("the file is damaged")
        for _ in whole_rows(database):
            pass
    except BaseException:
        database.close()
        raise
    return database


def _known_version(database: sqlite3.Connection, path: Path, twin: Path) -> int:
    version: int = database.execute("PRAGMA user_version").fetchone()[0]
    if 0 < version <= len(MIGRATIONS):
        return version
    # A later release raises the version of both files, so one bit's difference between them is a flipped bit.
    flipped = any((version ^ its).bit_count() == 1 for [its] in _readable(twin, "PRAGMA user_version") if its)
    if flipped or not 0 < version <= _LAST_LIKELY_VERSION:
        raise Damaged("the file is damaged")
    raise Unusable(f"{path} was written by a newer magmaboard. Update this one, or move the file away.")


def _migrate(database: sqlite3.Connection, version: int) -> None:
    for number, step in enumerate(MIGRATIONS[version:], version + 1):
        database.executescript(f"BEGIN; {step}; PRAGMA user_version = {number}; COMMIT")


def whole_rows(database: sqlite3.Connection, clause: str = "", *values: object) -> Iterator[Row]:
    """Yield the rows that a clause selects. Raises ``Damaged`` at one that fails its checksum."""
    for row in map(Row._make, database.execute(f"{SELECT} {clause}", values)):
        if not row.is_whole:
            raise Damaged("a game in it is damaged")
        yield row


def write(database: sqlite3.Connection, rows: Iterable[Row]) -> None:
    """Write rows in place of any with their ids, all or none."""
    database.execute("BEGIN IMMEDIATE")
    database.executemany(REPLACE, rows)
    database.execute("COMMIT")


def take_newer(database: sqlite3.Connection, path: Path) -> int:
    """Add what can be read of a file, where that has a game in a later state, and return how many there were."""
    if next(_newer(database, path), None) is None:
        return 0
    # Another process may have saved meanwhile, so the comparison is made again under the lock.
    database.execute("BEGIN IMMEDIATE")
    taken = sum(database.execute(REPLACE, row).rowcount for row in _newer(database, path))
    database.execute("COMMIT")
    return taken


def _newer(database: sqlite3.Connection, path: Path) -> Iterator[Row]:
    query = "SELECT id, checksum, touched FROM games"
    known = {id: (checksum, touched) for id, checksum, touched in database.execute(query)}
    for order in ("ASC", "DESC"):  # A bad page ends a scan, so come at it from both sides.
        for row in map(Row._make, _readable(path, f"{SELECT} ORDER BY rowid {order}")):
            checksum, touched = known.get(row.id, (None, -inf))
            if row.checksum != checksum and row.is_whole and row.touched > touched:
                known[row.id] = row.checksum, row.touched
                yield row


def count_rows(path: Path) -> int | None:
    """Return how many rows a file had, if its table or either of its indexes can still be read to the end."""
    ways = ("NOT INDEXED", "INDEXED BY games_by_touch", "INDEXED BY sqlite_autoindex_games_1")
    counts = (count for way in ways for [count] in _readable(path, f"SELECT count(rowid) FROM games {way}"))
    return min(counts, default=None)


def _readable(path: Path, query: str) -> Iterator[tuple[Any, ...]]:
    """Yield a query's rows up to the first fault. A missing file has none."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(_connect(_uri(path))) as database:
        database.execute("PRAGMA writable_schema = ON")  # Lets SQLite read a file that is shorter than it claims.
        yield from database.execute(query)


def _uri(path: Path) -> str:
    # This mode makes no file, and unlike a read-only one it can roll back a write that a power cut ended.
    return f"{path.absolute().as_uri()}?mode=rw"


def _connect(where: str) -> sqlite3.Connection:
    database = sqlite3.connect(where, isolation_level=None, check_same_thread=False, timeout=2, uri=True)
    database.text_factory = lambda text: text.decode(errors="replace")
    return database

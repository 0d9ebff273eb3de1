"""Everything that a user has made, as one ZIP file, and back again as plain data. docs/formats.md has the layout."""

import io
import json
import os
import re
import zipfile
import zlib
from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate, islice
from pathlib import Path
from typing import Any

from magmaboard import __version__
from magmaboard.errors import Unusable
from magmaboard.model import Json, SavedGame
from magmaboard.store.backup_games import ID, MOST_GAMES, BackupGames, packed
from magmaboard.store.bounds import check_json, check_words
from magmaboard.store.home import chosen_board
from magmaboard.store.presets import KINDS, file_name, given_path
from magmaboard.store.tags import Tags, read_tags
from magmaboard.store.text import check_format, decode, read_text
from rules.setup import quoted

FORMAT = 1
MOST_BYTES = 32 * 1024 * 1024
"""Both packed and unpacked."""
MOST_FILES = 5000
OWN_FILES = ("preferences.toml", "wizard.json")
"""The files of the data directory that a backup holds as they are."""

_LIMITS = f"{MOST_BYTES >> 20} MiB, {MOST_FILES:,} files and {MOST_GAMES:,} games"
_INDEX = "magmaboard-backup.json"
_GAMES = "games.json"
_SEED = re.compile(rf"(?:{'|'.join(KINDS)})/[\w-]{{1,80}}\.toml")
_WIDE = re.compile(rb"[\xc4-\xff]")
# A ZIP file can hold no other dates, and a Pi that has not found the network may think that it is 1970.
_FIRST_ZIP_DAY, _LAST_ZIP_DAY = datetime(1980, 1, 1, tzinfo=UTC), datetime(2107, 12, 31, tzinfo=UTC)
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


@dataclass(frozen=True, slots=True)
class Backup:
    """A backup's file, and what its owner should know before sharing it or relying on it."""

    filename: str
    body: bytes
    warnings: list[str]


@dataclass(frozen=True, slots=True)
class Contents:
    """What a sound backup holds."""

    games: BackupGames
    """By id, the one played last first."""
    seeds: Mapping[str, str]
    """The text of each file, by a safe path such as ``designs/mine.toml``."""
    tags: dict[str, str]
    board: tuple[str, bool] | None
    """The chosen board, and whether it is simulated."""
    own_files: Mapping[str, str]
    """The text of each of ``OWN_FILES`` that there was."""
    scores: Mapping[str, Json]
    """The scores of deleted games, by id."""


def back_up(home: Path, saved: Sequence[SavedGame], scores: Mapping[str, Json], warnings: Sequence[str] = ()) -> Backup:
    """Pack these games and scores, and the user's files. What a restore could not take is left out, with a warning."""
    problems: list[str] = []
    tags, board, now, seeds = Tags(home), None, datetime.now(UTC), _seeds(home, problems)
    problems += filter(None, [tags.problem])
    with _noting(problems):
        board = chosen_board(home)
    if board and (path := given_path(board[0])):
        with _noting(problems):
            board = _add_seed(seeds, "boards", path), board[1]
    own_files = {}
    for name in filter(lambda name: os.path.lexists(home / name), OWN_FILES):
        with _noting(problems):
            own_files[name] = read_text(home / name)
    ids = {game.id for game in saved}
    index = {
        "format": FORMAT,
        "version": __version__,
        "made": now.isoformat(timespec="seconds"),
        "files": [_GAMES, *seeds],
        "settings": {"board": board[0], "simulated": board[1]} if board else {},
        "tags": tags.kinds,
        "own_files": own_files,
        "scores": {id: score for id, score in scores.items() if id not in ids},
    }
    entries = {name: text.encode() for name, text in {_INDEX: json.dumps(index, indent=1), **seeds}.items()}
    entries[_GAMES] = packed(saved, MOST_BYTES - _size(entries), problems)
    body = io.BytesIO()
    with zipfile.ZipFile(body, "w") as archive:
        for name, data in entries.items():
            entry = zipfile.ZipInfo(name, min(max(now, _FIRST_ZIP_DAY), _LAST_ZIP_DAY).timetuple()[:6])
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    notes = [*warnings, *(f"Left out of the backup: {problem}" for problem in problems)]
    return Backup(f"magmaboard-backup-{now:%Y-%m-%d}.zip", body.getvalue(), notes)


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except Unusable as error:
        problems.append(str(error))


def _size(files: Mapping[str, bytes]) -> int:
    """Return the most memory that these take as text. One emoji makes every character of a file take four bytes."""
    return sum(len(data) * (1 if data.isascii() or not _WIDE.search(data) else 4) for data in files.values())


def _seeds(home: Path, problems: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for kind in KINDS:
        try:
            paths = [path for path in sorted((home / kind).iterdir()) if path.suffix.lower() == ".toml"]
        except FileNotFoundError:
            continue
        except OSError as error:
            problems.append(f"{home / kind}: cannot be read ({error.strerror}). Check the folder's permissions.")
            continue
        for path in paths:
            with _noting(problems):
                _add_seed(found, kind, path)
    room = list(accumulate(_size({path: text.encode()}) for path, text in found.items()))
    if (fitting := min(MOST_FILES - 3, bisect(room, MOST_BYTES // 2))) < len(found):
        problems.append(f"{len(found) - fitting:,} files, past the {_LIMITS} of one. Copy the folder {home} too.")
    return dict(islice(found.items(), fitting))


def _add_seed(seeds: dict[str, str], kind: str, path: Path) -> str:
    """Add a file under a name that no other has, and return that."""
    name = file_name(path.stem) or "unnamed"
    name = f"{name}-{len(seeds)}" if f"{kind}/{name}.toml" in seeds else name
    seeds[f"{kind}/{name}.toml"] = read_text(path)
    return name


def read_backup(body: bytes, name: str) -> Contents:
    """Check a whole backup. ``name`` is what errors call it. Raises ``Unusable``."""
    damaged = Unusable(f"{name} is damaged. Copy or download it again, or use another backup.")
    files = _unpacked(body, name, damaged)
    index = _index(files.pop(_INDEX), name, damaged)
    if not isinstance(index, dict) or "format" not in index:
        raise damaged
    check_format(index, name, FORMAT)
    for path in files:
        if path != _GAMES and not _SEED.fullmatch(path):
            raise Unusable(f"{name} holds {quoted(path)}, a path that no backup has. Use an unaltered backup.")
    if not isinstance(listed := index.get("files"), list) or sorted(map(str, listed)) != sorted(files):
        raise damaged
    if not isinstance(settings := index.get("settings"), dict):
        raise damaged
    board, simulated = settings.get("board"), settings.get("simulated")
    chosen = (board, simulated) if isinstance(board, str) and isinstance(simulated, bool) else None
    check_words(index.get("tags"), f"{name}: tags")
    tags = read_tags({"tags": index.get("tags")}, name)
    try:
        games = BackupGames(files.pop(_GAMES, b""), name)
    except (ValueError, RecursionError):
        raise damaged from None
    seeds = {path: decode(files.pop(path), f"{name}: {path}") for path in list(files)}
    own_files, scores = (index.get(key, {}) for key in ("own_files", "scores"))
    if not (isinstance(own_files, dict) and isinstance(scores, dict)):
        raise damaged
    own_files = {
        one: decode(str(own_files[one]).encode(errors="replace"), name) for one in OWN_FILES if one in own_files
    }
    scores = {id: score for id, score in scores.items() if ID.fullmatch(id) and isinstance(score, dict)}
    return Contents(games, seeds, tags, chosen, own_files, scores)


def _unpacked(body: bytes, name: str, damaged: Unusable) -> dict[str, bytes]:
    foreign = Unusable(f"{name} is not a magmaboard backup. Choose the .zip that the page or `magmaboard backup` made.")
    oversized = Unusable(f"{name} is larger than any backup, which holds at most {_LIMITS}. Is it the right file?")
    # Counting headers keeps a directory of a million empty entries from being read into a Pi's memory.
    if len(body) > MOST_BYTES or body.count(b"PK\x01\x02") > 2 * MOST_FILES:
        raise oversized
    try:
        with zipfile.ZipFile(io.BytesIO(body)) as archive:
            entries = archive.infolist()
            if _INDEX not in archive.namelist():
                raise damaged if _INDEX.encode() in body[:100] else foreign
            if len(entries) > MOST_FILES or sum(entry.file_size for entry in entries) > MOST_BYTES:
                raise oversized
            if len(set(archive.namelist())) < len(entries) or any(
                e.compress_type > zipfile.ZIP_DEFLATED for e in entries
            ):
                raise damaged
            # Asking for a size keeps an entry that lies about its own from being unpacked whole.
            files = {entry.filename: archive.open(entry).read(entry.file_size + 1) for entry in entries}
    except _BAD_ZIP:
        raise damaged if _INDEX.encode() in body[:100] else foreign from None
    if _size(files) > MOST_BYTES:
        raise oversized
    return files


def _index(data: bytes, name: str, damaged: Unusable) -> Any:
    def refuse(word: str) -> None:
        raise damaged

    check_json(text := decode(data, name), name)
    try:
        return json.loads(text, parse_constant=refuse)
    except (ValueError, RecursionError):
        raise damaged from None

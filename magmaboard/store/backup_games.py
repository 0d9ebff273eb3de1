"""The games of a backup, each parsed by itself. All of them at once can take ten times the file's size in memory."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from magmaboard.errors import Unusable
from magmaboard.model import Record, SavedGame
from magmaboard.store.bounds import check_count, check_json

MOST_GAMES = 50_000
MOST_PARTS = 5_000_000
MOST_CONTAINERS = 500_000
MOST_DIGITS = 1_000_000
MOST_BYTES_OF_ONE = 4 * 1024 * 1024

_CONTAINERS, _PARTS, _DIGITS = "lists and tables", "moves, keys and values", "digits in its games"
_MOST = {_CONTAINERS: MOST_CONTAINERS, _PARTS: MOST_PARTS, _DIGITS: MOST_DIGITS}
_OPENING, _BETWEEN, _CLOSING = re.compile(rb"\s*\[\s*"), re.compile(rb"\s*,\s*"), re.compile(rb"\s*\]\s*\Z")
ID = re.compile(r"[0-9a-z-]{1,40}")


def packed(saved: Sequence[SavedGame], most_bytes: int, problems: list[str]) -> bytes:
    """Return ``games.json`` with every game that can be read back from it, and name the others in ``problems``."""
    texts, total = list[bytes](), Counter[str]()
    for game in saved:
        record, name = game.record, f"saved game {game.id}"
        played = {"game": record.game, "setup": record.setup, "moves": record.moves}
        data = {"id": game.id, **played, "notes": game.notes, "result": game.result, "started": game.started}
        text = json.dumps(data).encode()
        try:
            alone = BackupGames(b"[%s]" % text, name)
        except Unusable as error:
            problems.append(str(error))
            continue
        if alone.damaged:
            problems.append(f"{name} is damaged. Export it, and import the record.")
            continue
        total.update(alone.counts, bytes=len(text) + 2, games=1)
        if any(total[what] > most for what, most in (_MOST | {"bytes": most_bytes - 2, "games": MOST_GAMES}).items()):
            older = len(saved) - saved.index(game)
            problems.append(f"the {older:,} oldest games, which do not fit. `magmaboard games export` writes them out.")
            break
        texts.append(text)
    return b"[%s]" % b", ".join(texts)


class BackupGames(Mapping[str, SavedGame]):
    """The sound games in ``games.json``, by id. Raises ``ValueError`` for no list, and ``Unusable`` past a limit."""

    def __init__(self, data: bytes, name: str) -> None:
        containers = sum(map(data.count, b"[{"))
        self.counts = {_CONTAINERS: containers, _PARTS: containers + sum(map(data.count, b",:")), _DIGITS: 0}
        """How much it has of each thing that is limited."""
        self.damaged = 0
        """How many of its entries are no saved game."""
        self._data, self._name, self._is_json = data, name, True
        for what, count in self.counts.items():
            check_count(count, _MOST[what], what, name)
        self._decoder = json.JSONDecoder(parse_int=self._tally, parse_float=self._tally, parse_constant=self._not_json)
        self._places: dict[str, slice] = {}
        at, before = 0, _OPENING
        while (gap := before.match(data, at)) and not (before is _OPENING and _CLOSING.match(data, at := gap.end())):
            id, at = self._check_one(gap.end())
            if id is None or id in self._places:
                self.damaged += 1
            else:
                self._places[id] = slice(gap.end(), at)
            before = _BETWEEN
            check_count(len(self._places) + self.damaged, MOST_GAMES, "games", name)
        if not at or not _CLOSING.match(data, at):
            raise ValueError(at)

    def __getitem__(self, id: str) -> SavedGame:
        game = _saved(json.loads(self._data[self._places[id]].decode()))
        assert game is not None
        return game

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def _check_one(self, start: int) -> tuple[str | None, int]:
        """Return the id, if it is sound, and the end of the game that starts here. It is parsed a stretch at a time."""
        size, digits = 2048, self.counts[_DIGITS]
        while True:
            check_json(stretch := self._data[start : start + size].decode(errors="surrogateescape"), self._name)
            try:
                self._is_json = True
                row, length = self._decoder.raw_decode(stretch)
                game = _saved(row) if self._is_json else None
                return game.id if game else None, start + len(stretch[:length].encode())
            except json.JSONDecodeError:
                if start + size >= len(self._data):
                    raise
            size, self.counts[_DIGITS] = 2 * size, digits
            check_count(size, MOST_BYTES_OF_ONE, "bytes in one game", self._name)

    def _tally(self, number: str) -> int:
        """Count a number's digits in place of converting it, which is the slowest part of parsing."""
        self.counts[_DIGITS] += len(number)
        check_count(len(number), 100, "digits in a number", self._name)
        check_count(self.counts[_DIGITS], MOST_DIGITS, _DIGITS, self._name)
        return 0

    def _not_json(self, word: str) -> None:
        self._is_json = False


def _saved(row: object) -> SavedGame | None:
    """Check a saved game's shape. Its moves are not refereed: a game that this version cannot play is worth keeping."""
    match row:
        case {
            "id": str(id),
            "game": str(game),
            "setup": dict(setup),
            "moves": list(moves),
            "notes": dict(notes),
            "result": str() | None as result,
            "started": str(started),
        } if (
            ID.fullmatch(id)
            and game
            and not re.search(r"[\ud800-\udfff]", game + started + (result or ""))
            and set(map(type, moves)) <= {str}
            and isinstance(seats := notes.get("seats", []), list)
            and all(isinstance(seat, dict) and "name" in seat for seat in seats)
        ):
            return SavedGame(id, Record(game, setup, tuple(moves), name=f"saved game {id}"), notes, result, started)
    return None

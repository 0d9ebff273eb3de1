"""A saved game as a row of the journal, with its checksum. docs/formats.md gives the columns."""

import json
from typing import NamedTuple
from zlib import crc32

from magmaboard.model import Record, SavedGame


class Row(NamedTuple):
    """The columns of the table ``games``. In a damaged file they may hold anything."""

    id: str
    game: str
    setup: str
    moves: str
    notes: str
    result: str | None
    started: str
    checksum: int
    touched: int
    """A counter that orders the games and the states of one, since a Pi's clock jumps when it finds the network."""

    @classmethod
    def of(cls, game: SavedGame, touched: int) -> "Row":
        """Return a game's row."""
        record = game.record
        setup, moves, notes = (json.dumps(part) for part in (record.setup, record.moves, game.notes))
        row = cls(game.id, record.game, setup, moves, notes, game.result, game.started, 0, touched)
        return row._replace(checksum=row._sum())

    @property
    def is_whole(self) -> bool:
        """Whether it is as it was written. SQLite does not notice a flipped bit, which could change a move."""
        return self.checksum == self._sum() and isinstance(self.touched, int)

    def _sum(self) -> int:
        return crc32("\n".join(str(field or "") for field in self[:-2]).encode())

    def as_game(self) -> SavedGame:
        played = json.loads(self.moves)
        shared: dict[str, str] = {}  # A long game repeats its moves, and each text takes ten times its length.
        moves = tuple(map(shared.setdefault, played, played))
        record = Record(self.game, json.loads(self.setup), moves, name=f"saved game {self.id}")
        return SavedGame(self.id, record, json.loads(self.notes), self.result, self.started)


SELECT = f"SELECT {', '.join(Row._fields)} FROM games"
REPLACE = f"INSERT OR REPLACE INTO games ({', '.join(Row._fields)}) VALUES ({', '.join('?' * len(Row._fields))})"

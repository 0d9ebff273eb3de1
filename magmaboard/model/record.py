"""A game as data: its record, and the saved game that holds one. See docs/records.md and docs/formats.md."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any

from magmaboard.model.types import Json

MOST_MOVES = 100_000


class IllegalRecord(Exception):
    """A record holds a move that breaks a rule. ``number`` says which, counting from 1."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


@dataclass(frozen=True, slots=True)
class Record:
    """A game's set-up and moves. Presets are spelt out in ``setup``, so that a game outlives a change to them."""

    game: str
    setup: Mapping[str, Any]
    moves: tuple[str, ...] = ()
    about: Mapping[str, Any] = field(default_factory=dict)
    """Players' names and the like. The rules never read it."""
    name: str = field(default="the record", compare=False)
    """What errors call it."""

    def as_data(self) -> Json:
        """Return the keys of the file."""
        data = {"format": 1, "game": self.game, **self.setup, "moves": list(self.moves)}
        return data | {"about": dict(self.about)} if self.about else data


@dataclass(frozen=True, slots=True)
class SavedGame:
    """One game as the journal keeps it."""

    id: str
    record: Record
    notes: Mapping[str, Any]
    """Its ``Notes`` and the game's own, as JSON. They are parsed when the game is opened."""
    result: str | None = None
    """How it ended, in words; ``None`` while unfinished."""
    started: str = ""

    def about(self, key: str, default: str) -> str:
        """Return one of its remarks as text, whatever has become of its notes."""
        about = self.notes.get("about")
        return str(about.get(key, default)) if isinstance(about, dict) else default

    def deleted(self) -> "SavedGame":
        """Return what is kept of it once it has been deleted: its id and its score, under no game's name."""
        score = {"score": self.notes["score"]} if self.result and "score" in self.notes else {}
        return SavedGame(self.id, Record("", {}), score, "Deleted.", self.started)

    def copied(self, number: int = 0) -> "SavedGame":
        """Return it under another id. The same game, moves and ``number`` always get the same one."""
        named_by = [self.id, self.record.moves, *[number] * bool(number)]
        return replace(self, id=blake2b(json.dumps(named_by).encode(), digest_size=4).hexdigest())

    def holds(self, other: "SavedGame") -> bool:
        """Whether it is the other game, or that one played on, with every move that was taken back there."""
        ours, theirs = self.record, other.record
        same_start = ours.game == theirs.game and json.loads(json.dumps(ours.setup)) == theirs.setup
        played_on = ours.moves[: len(theirs.moves)] == theirs.moves and (self.result or not other.result)
        return same_start and bool(played_on) and other._taken_back() <= self._taken_back()

    def _taken_back(self) -> set[str]:
        tree = self.notes.get("taken_back")
        branches = tree.items() if isinstance(tree, dict) else ()
        return {f"{point} {move}" for point, moves in branches if isinstance(moves, list) for move in moves}

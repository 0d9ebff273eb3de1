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

    def copied(self) -> "SavedGame":
        """Return it under another id. The same game with the same moves always gets the same one."""
        return replace(self, id=blake2b(json.dumps([self.id, self.record.moves]).encode(), digest_size=4).hexdigest())

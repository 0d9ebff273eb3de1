"""A game as a TOML file: its set-up and its moves. docs/records.md is the reference."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from magmaboard import games
from magmaboard.errors import Unusable
from magmaboard.model.line import Line
from magmaboard.store.presets import Presets
from magmaboard.store.text import as_toml, check_format, read_toml
from rules.errors import BadSetup, IllegalMove, MalformedMove
from rules.setup import choice, only_keys, quoted

MOST_MOVES = 100_000


class IllegalRecord(Exception):
    """A record holds a move that breaks a rule. ``line`` is the game up to that move."""

    def __init__(self, message: str, line: Line[Any]) -> None:
        super().__init__(message)
        self.line = line

    @property
    def number(self) -> int:
        """Which move, counting from 1."""
        return self.line.length + 1


@dataclass(frozen=True, slots=True)
class Record:
    """Named designs and maps are spelt out in ``setup``, so that a saved game outlives a change to them."""

    game: str
    setup: Mapping[str, Any]
    moves: tuple[str, ...] = ()
    about: Mapping[str, Any] = field(default_factory=dict)
    """Players' names and the like. The rules never read it."""
    name: str = field(default="the record", compare=False)
    """What errors call it."""

    def replay(self) -> Line[Any]:
        """Referee the moves. Raises ``IllegalRecord``, or ``Unusable`` if a move or the set-up cannot be read."""
        try:
            line = Line(games.named(self.game).start(self.setup))
        except BadSetup as error:
            raise Unusable(f"{self.name}: {error}") from None
        for number, move in enumerate(self.moves, 1):
            try:
                line = line.after(move)
            except MalformedMove as error:
                raise Unusable(f"{self.name}: moves: move {number}: {error}") from None
            except IllegalMove as error:
                raise IllegalRecord(f"{self.name}: move {number}: {error}", line) from None
        return line

    def as_data(self) -> dict[str, Any]:
        """The keys of the file, with the tables last as TOML needs them."""
        data = {"format": 1, "game": self.game, **self.setup, "moves": list(self.moves)}
        if self.about:
            data["about"] = dict(self.about)
        return dict(sorted(data.items(), key=lambda item: isinstance(item[1], Mapping)))

    def as_toml(self) -> str:
        """The text of the file."""
        # The library is slow with a long list, and would put it on one line.
        moves = "".join(f"    {json.dumps(move)},\n" for move in self.moves)
        text = as_toml(self.as_data() | {"moves": []})
        return text.replace("\nmoves = []\n", f"\nmoves = [\n{moves}]\n", 1) if moves else text


def read_record(path: Path, presets: Presets | None = None) -> Record:
    """The record in a file. Raises ``Unusable``."""
    return parse_record(read_toml(path), str(path), presets)


def parse_record(data: Mapping[str, Any], name: str = "the record", presets: Presets | None = None) -> Record:
    """The record with these keys. Raises ``Unusable``."""
    setup = dict(data)
    check_format(setup, name)
    try:
        game = games.named(choice(setup, "game", games.NAMES))
        only_keys(setup, ("game", *game.keys, "moves", "about"))
        del setup["game"]
        moves, about = _moves(setup.pop("moves", [])), setup.pop("about", {})
        if not isinstance(about, dict):
            raise BadSetup("about", f"{quoted(about)} is not a table. Write [about] on a line, with its keys below.")
        if strays := sorted(about.keys() & {"moves", *game.keys} - {"players", *data}):
            raise BadSetup(f"about.{strays[0]}", "this belongs to the game. Move it above the line [about].")
        return Record(game.name, game.spelt_out(setup, presets or Presets()), moves, about, name)
    except BadSetup as error:
        raise Unusable(f"{name}: {error}") from None


def _moves(moves: object) -> tuple[str, ...]:
    if not isinstance(moves, list):
        raise BadSetup("moves", f'{quoted(moves)} is not a list. Write moves = ["first", "second"].')
    if len(moves) > MOST_MOVES:
        raise BadSetup("moves", f"there are {len(moves):,}, and the limit is {MOST_MOVES:,}. Split the record.")
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise BadSetup("moves", f"move {number}, {quoted(move)}, is not text. Write it in quotes.")
    return tuple(moves)

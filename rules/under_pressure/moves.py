"""The two kinds of turn, and how they are written: ``4 cw``, ``2 ccw block s a1 s`` and ``rotate b1 2``."""

import re
from dataclasses import dataclass
from functools import lru_cache

from rules.errors import MalformedMove
from rules.setup import quoted
from rules.under_pressure.hexes import SIDES, Border, border, is_hex, turn

WAYS = ("cw", "ccw")

_ROLL = re.compile(r"([0-9]{1,9}) ?(c?cw)(?: ?block ([a-z]+) ([a-z][0-9]+) ?([a-z]+))?")
_ROTATE = re.compile(r"rotate ?([a-z][0-9]+) (-?[0-9]{1,9})")


def _check_hex(name: str) -> None:
    if not is_hex(name):
        raise MalformedMove(f"{quoted(name)} is not a hex. Write a column letter and a row number, such as c3.")


@dataclass(frozen=True, slots=True)
class Block:
    """The block named ``token``, put on a side of a chamber."""

    token: str
    tile: str
    side: str

    def __post_init__(self) -> None:
        for word, meaning in ((self.token, "block"), (self.side, "side")):
            if word not in SIDES:
                raise MalformedMove(f"{quoted(word)} is not a {meaning}. Use one of: {', '.join(SIDES)}.")
        _check_hex(self.tile)

    @property
    def border(self) -> Border:
        """The border that it shuts."""
        return border(self.tile, self.side)

    def __str__(self) -> str:
        return f"block {self.token} {self.tile} {self.side}"


@dataclass(frozen=True, slots=True)
class Roll:
    """A turn with the die: the spinner goes ``die`` sides one ``way``, a block may be put, and the counters move."""

    die: int
    way: str = "cw"
    block: Block | None = None

    def __post_init__(self) -> None:
        if self.die not in range(1, 7):
            raise MalformedMove(f"A die cannot show {quoted(self.die)}. Use a number from 1 to 6.")
        if self.way not in WAYS:
            raise MalformedMove(f"{quoted(self.way)} is no way to turn the spinner. Use cw or ccw.")

    def direction(self, spinner: str) -> str:
        """Where this turns a spinner that points to ``spinner``."""
        return turn(spinner, self.die if self.way == "cw" else -self.die)

    def __str__(self) -> str:
        return f"{self.die} {self.way}" + (f" {self.block}" if self.block else "")


@dataclass(frozen=True, slots=True)
class Rotate:
    """A hard-mode turn without the die: one tile is turned ``steps`` sides clockwise."""

    tile: str
    steps: int

    def __post_init__(self) -> None:
        _check_hex(self.tile)
        if self.steps not in range(1, 6):
            raise MalformedMove(f"A tile cannot be rotated by {quoted(self.steps)}. Use 1 to 5 sides, clockwise.")

    def __str__(self) -> str:
        return f"rotate {self.tile} {self.steps}"


Move = Roll | Rotate


@lru_cache(4096)
def _roll(die: str, way: str, token: str | None, tile: str, side: str) -> Roll:
    """One object for each roll, however often a long game repeats it."""
    return Roll(int(die), way, Block(token, tile, side) if token else None)


def read_move(text: object) -> Move:
    """Read a move in any letter case and spacing, whatever the map."""
    plain = " ".join(text.lower().replace(",", " ").split()) if isinstance(text, str) else ""
    if found := _ROLL.fullmatch(plain):
        return _roll(*found.groups())
    if found := _ROTATE.fullmatch(plain):
        return Rotate(found[1], int(found[2]))
    raise MalformedMove(
        f'{quoted(text)} is not a move. Write a roll as "4 cw" or "2 ccw", a roll with a block as '
        '"2 ccw block s a1 s" (block, chamber, side), or a rotation as "rotate b1 2".'
    )

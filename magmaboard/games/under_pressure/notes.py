"""What a saved game of Under Pressure keeps beside its record."""

from dataclasses import dataclass, field

from magmaboard.model import Line
from rules.under_pressure import SIDES, Block, Map, UnderPressure


@dataclass(frozen=True, slots=True)
class Entries:
    """What the players have entered of a turn. It outlasts the turn, since putting a counter back reopens that."""

    at: int = -1
    """How many moves came before the turn."""
    die: int | None = None
    direction: str | None = None
    block: Block | None = None
    tile: str | None = None
    steps: int = 0
    """How far ``tile`` is to be rotated."""
    dial: int = 0
    """The knob's stop among its ``openings``. It belongs to whichever turn is next."""


@dataclass
class UnderPressureNotes:
    """The turn that is half entered, and how far hard mode's tiles have been laid."""

    turn: Entries = field(default_factory=Entries)
    to_lay: list[str] | None = None
    """The chambers that still lack their tile. The first is lit."""
    rings: dict[str, int] = field(default_factory=dict)
    """What each laid tile's ring would have read at the start of the game."""
    unconfirmed: list[str] = field(default_factory=list)
    """The tiles and blocks that Undo or Redo has changed since the last entry, where no sensor sees them."""

    def entries(self, line: Line[UnderPressure]) -> Entries:
        """Return what has been entered of the turn that follows a line."""
        return self.turn if self.turn.at == line.length else Entries()

    def fit(self, map_: Map) -> bool:
        """Whether they name only what a game on this map has."""
        turn = self.turn
        chambers = {turn.tile, turn.block and turn.block.tile, *(self.to_lay or ()), *self.unconfirmed} - {None, *SIDES}
        return chambers <= {*map_.tiles} and turn.die in (None, *range(1, 7)) and turn.direction in (None, *SIDES)

"""What the players have entered of a turn, and the stops of the knob that enters it."""

from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from magmaboard.model.types import Json
from rules.under_pressure import Block, UnderPressure


@dataclass(frozen=True, slots=True)
class Entries:
    """They outlast their turn until the next begins, since putting a counter back reopens it."""

    at: int = -1
    """How many moves came before their turn."""
    die: int | None = None
    direction: str | None = None
    block: Block | None = None
    tile: str | None = None
    steps: int = 0
    """How far ``tile`` is to be rotated."""
    dial: int = 0
    """The knob's stop among ``openings``. It belongs to whichever turn is next."""

    def as_note(self) -> Json:
        """As the journal keeps them."""
        return asdict(self)

    @classmethod
    def from_note(cls, note: Json) -> Self:
        """The inverse of ``as_note``."""
        fields: Json = note | {"block": Block(**note["block"]) if note.get("block") else None}
        return cls(**fields)


class Stop(NamedTuple):
    """One click of the knob after a roll."""

    direction: str | None
    block: Block | None = None


def openings(state: UnderPressure, *, tiles: bool) -> tuple[int | str | None, ...]:
    """The knob's stops before a roll, which go round: nothing, the faces of a real die, then any tiles to rotate."""
    return (None, *range(1, 7), *(state.map.tiles if tiles else ()))


@lru_cache(maxsize=4)
def stops(state: UnderPressure, die: int, pointing: str | None, *, directions: bool, blocks: bool) -> tuple[Stop, ...]:
    """The knob's stops after a roll, from anticlockwise to clockwise, for what the board cannot sense.

    One click either way turns the spinner that way, and further clicks go through the blocks. If the spinner is
    sensed it is ``pointing`` somewhere, which only puts the blocks in order.
    """
    allowed = list(state.directions(die))
    if not directions or len(allowed) == 1:
        toward = pointing if pointing in allowed else allowed[0]
        return (Stop(None), *(Stop(None, block) for block in _likeliest_first(state, toward) if blocks))
    clockwise, anticlockwise = (
        [Stop(direction), *(Stop(direction, block) for block in _likeliest_first(state, direction) if blocks)]
        for direction in allowed
    )
    return (*reversed(anticlockwise), Stop(None), *clockwise)


def _likeliest_first(state: UnderPressure, direction: str | None) -> list[Block]:
    """A block is mostly wanted to stop a counter now, so those that face the direction come first."""
    return sorted(state.legal_blocks(), key=lambda block: block.side != direction)

"""The stops of the knob, which enters whatever the board does not sense."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from magmaboard.games.under_pressure.notes import Entries, UnderPressureNotes
from magmaboard.games.under_pressure.places import Places
from magmaboard.games.under_pressure.progress import Progress
from magmaboard.table import OpenGame
from rules.under_pressure import Block, UnderPressure


class Stop(NamedTuple):
    """One click of the knob after a roll."""

    direction: str | None
    block: Block | None = None


class Knob:
    """Says what the knob offers and where it stands, going by what has been entered."""

    def __init__(
        self, game: OpenGame[UnderPressure], places: Places, notes: UnderPressureNotes, progress: Callable[[], Progress]
    ) -> None:
        self._game, self._places, self._notes, self._progress = game, places, notes, progress
        tiles = places.map.tiles if game.state.mode == "hard" and not places.senses_tiles else ()
        self.openings: tuple[int | str | None, ...] = (None, *range(1, 7), *tiles)
        """Its stops before a roll, which go round: nothing, the faces of a real die, then any tiles to rotate."""

    @property
    def dialled(self) -> int | str | None:
        """The face or the tile that it shows, and that a press would take."""
        return self.openings[self._notes.turn.dial % len(self.openings)]

    @property
    def stops(self) -> tuple[Stop, ...]:
        """What it chooses after a roll. With nothing to choose it stays with the die, to correct it."""
        spinner, blocks = self._places.senses_spinner, self._places.senses_blocks
        if not (die := self._notes.entries(self._game.line).die) or (spinner and blocks):
            return ()
        pointing = self._progress().pointing if spinner else None
        return _stops(self._game.state, die, pointing, directions=not spinner, blocks=not blocks)

    @property
    def stop(self) -> int:
        """Where among those it stands."""
        stops, entries = self.stops, self._notes.entries(self._game.line)
        # The page can enter a direction that is forced, or a block before a direction. Neither has a stop.
        near = (Stop(entries.direction, entries.block), Stop(None, entries.block), Stop(None))
        return next(stops.index(stop) for stop in near if stop in stops)

    def turned(self, steps: int) -> Entries | None:
        """Return the turn's entries after so many clicks, unless the knob is among its openings."""
        entries = self._notes.entries(self._game.line)
        if stops := self.stops:
            index = self.stop + steps
            # Blocks alone go round. With two directions the ends hold, or a long turn would swing the spinner over.
            stop = stops[index % len(stops) if stops[0] == Stop(None) else min(max(index, 0), len(stops) - 1)]
            return replace(entries, direction=stop.direction, block=stop.block, dial=0)
        return replace(entries, steps=(entries.steps + steps - 1) % 5 + 1) if entries.tile else None


@lru_cache(maxsize=4)
def _stops(state: UnderPressure, die: int, pointing: str | None, *, directions: bool, blocks: bool) -> tuple[Stop, ...]:
    """Return the stops after a roll, from anticlockwise to clockwise, for what the board cannot sense.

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
    """Sort the legal blocks, first those that would stop a counter going this way."""
    return sorted(state.legal_blocks(), key=lambda block: block.side != direction)

"""What stands on a simulated board, and the faults of the sensors under it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import inf

from hw.board import Board
from hw.events import EMPTY, OCCUPIED, Reading
from hw.kinds.base import Sensors
from hw.sim.model import SensorModel
from hw.sites import RING_CODES, UNUSED, ring_of, ring_switches, spellings


@dataclass(slots=True)
class Spot:
    """One sensed site. A ring has three channels and any other site has one."""

    site: str
    model: SensorModel
    channels: list[int]
    part: Sensors
    pieces: list[str | None] = field(default_factory=list)
    """Each piece's tag or, over a field sensor, its kind."""
    turned: int = 0
    stuck: bool | None = None
    glitch_ends: float = inf

    @property
    def reading(self) -> Reading:
        """What a sound sensor would say."""
        if self.part.reads_tags or self.part.reads_colours:
            tags = {tag for tag in self.pieces if tag}
            return Reading(True, several=True) if len(tags) > 1 else Reading(True, tags.pop()) if tags else EMPTY
        if len(self.channels) > 1 and self.pieces:
            return Reading(True, turned=self.turned)
        return OCCUPIED if self.pieces else EMPTY

    def refresh(self) -> None:
        code = RING_CODES[self.turned] if len(self.channels) > 1 else (1,)
        for channel, near in zip(self.channels, code, strict=True):
            pieces, forced = self.pieces if near else [], self.stuck
            if self.glitch_ends < inf:
                forced = not (bool(pieces) if forced is None else forced)
            self.model.sense(channel, pieces, forced)


def lay_out(board: Board, models: Mapping[str, SensorModel]) -> dict[str, Spot]:
    """Every sensed site, under each of its names."""
    spots = {}
    for table, part in board.sensors.items():
        for name in set(part.sites) - {UNUSED}:
            ring = ring_of(name)
            channels = [part.sites.index(switch) for switch in (ring_switches(ring) if ring else [name])]
            spots[ring or name] = Spot(ring or name, models[table], channels, part)
    return {name: spots[site] for name, site in spellings(spots).items()}

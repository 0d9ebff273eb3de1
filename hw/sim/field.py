"""A model of a board with field sensors: the magnets in its pieces, and the worst chips that the data sheet allows."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot, inf
from random import Random

from hw.board import Board
from hw.field_reader import SNAPSHOT_MS
from hw.kinds.field import FieldSensors
from hw.magnets import PLUGS, Vector
from hw.sim.field_bus import FieldBus
from hw.sim.tmag5273 import WORST_GAIN_ERROR, WORST_OFFSET, Tmag5273Chip
from hw.sim.wires import Wires
from hw.sites import UNUSED, centre_of

_CONVERSION_MS = 3
_OFF_CENTRE_MM = (-1.0, 0.0, 1.0)
_NO_FIELD: Vector = (0, 0, 0)
_Magnet = tuple[str, float, float]
"""A kind of piece, and how far it stands to the right of its square's centre and beyond it."""
_PHANTOM: _Magnet = ("R2", 0, 0)


def with_calibration(board: Board) -> Board:
    """Return a board as it is simulated. If its field sensors are not calibrated, they get the worst errors."""
    if not (part := board.field) or part.calibrated or part.probing:
        return board
    rng, channels = Random(0), range(part.channels)
    calibration = {
        "offsets": tuple(tuple(rng.choice((-1, 1)) * WORST_OFFSET for _ in "xyz") for _ in channels),
        "gains": tuple(1 + rng.choice((-1, 1)) * WORST_GAIN_ERROR for _ in channels),
        "pieces": tuple(part.strengths.items()),
    }
    return replace(board, parts={**board.parts, "field": part.model_copy(update=calibration)})


def _on_chip(field: Vector) -> Vector:
    """Turn a field to the axes of a chip that lies face up with its first leg at the far left (figure 7-1)."""
    return -field[0], field[1], -field[2]


class FieldModel:
    """Its chips have the errors, and its magnets the strengths, that the table's calibration gives."""

    settle_ms = SNAPSHOT_MS
    pitch = 32.0

    def __init__(self, table: FieldSensors, wires: Wires) -> None:
        self._wires, self._rng, self._strengths = wires, Random(0), table.strengths
        self._sites = {channel: site for channel, site in enumerate(table.sites) if site != UNUSED}
        self.chips = {
            channel: Tmag5273Chip(wires.clock, self._rng, table.gain(channel), _on_chip(table.offset(channel)))
            for channel in self._sites
        }
        self.bus = FieldBus(table, wires, self.chips)
        self._felt = dict.fromkeys(self._sites, _NO_FIELD)
        """The field of all the pieces at each sensor."""
        self._standing: dict[int, str | None] = {}
        self._last: dict[int, _Magnet] = {}
        """The last piece that was put over each sensor."""
        self._magnets: dict[int, _Magnet | None] = {}
        """The piece that each sensor feels."""
        self._given: dict[int, Vector] = {}
        self._converted = -inf

    @property
    def due(self) -> float:
        """When the chips will have converted the latest change, if that is still to come."""
        return self._converted if self._converted > self._wires.now else inf

    def sense(self, channel: int, pieces: Sequence[str | None], forced: bool | None) -> None:
        """Stand a piece of this kind over a sensor. One that is forced on feels the last piece that it had."""
        kind = pieces[0] if pieces else None
        if kind and kind != self._standing.get(channel):
            self._last[channel] = kind, self._rng.choice(_OFF_CENTRE_MM), self._rng.choice(_OFF_CENTRE_MM)
        self._standing[channel] = kind
        magnet = self._last.get(channel, _PHANTOM) if (kind if forced is None else forced) else None
        if magnet != (was := self._magnets.get(channel)):
            self._magnets[channel] = magnet
            for one, times in ((was, -1), (magnet, 1)):
                if one and one[0] in PLUGS:
                    self._add(channel, one, times)

    def set_field(self, channel: int, field: Vector) -> None:
        """Make a sensor feel this field from now on, in place of the pieces'."""
        self._given[channel] = field
        self._feel(channel)

    def connect(self, connected: bool) -> None:
        self.bus.connect(connected)

    def _add(self, channel: int, magnet: _Magnet, times: int) -> None:
        kind, right, up = magnet
        plug, centre = PLUGS[kind], centre_of(self._sites[channel], self.pitch) or (0, 0)
        size = times * self._strengths.get(kind, plug.strength)
        for other, site in self._sites.items():
            sensor = centre_of(site, self.pitch) or (0, 0)
            dx, dy = centre[0] + right - sensor[0], centre[1] + up - sensor[1]
            inward, upward = plug.share_at(apart := hypot(dx, dy))
            (x, y, z), sideways = self._felt[other], size * inward / (apart or 1)
            self._felt[other] = x + sideways * dx, y + sideways * dy, z + size * upward
            self._feel(other)

    def _feel(self, channel: int) -> None:
        self.chips[channel].feel(_on_chip(self._given.get(channel, self._felt[channel])))
        self._converted = self._wires.now + _CONVERSION_MS

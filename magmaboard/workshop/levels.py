"""What each raw sensor channel says, with nothing made of it."""

from collections import deque
from dataclasses import dataclass, field
from math import inf

from hw.board import Board
from hw.events import Event, Felt, Offline, Reading, Sensed, Snapshot, Turned
from hw.kinds.base import Scanned
from hw.magnets import Vector

BURST_CHANGES, BURST_MS = 6, 300
"""A builder wants to hear of a switch that chatters like this, though play reads through it."""


@dataclass(slots=True)
class Channel:
    """One input or reader. ``on`` is read with the board file's polarity, right or wrong."""

    table: str
    label: str
    """Where a builder finds it."""
    inverts: bool
    """Whether the wrong polarity makes it read the opposite of the truth."""
    usable: bool
    on: bool | None = None
    tag: str | None = None
    since: float = -inf
    changes: int = 0
    flickers: bool = False
    recent: deque[float] = field(default_factory=lambda: deque(maxlen=BURST_CHANGES))
    felt: Vector | None = None
    """What a field sensor last measured."""


class Levels:
    """The channels of a board's probe, by number."""

    def __init__(self, board: Board) -> None:
        self.channels = [
            Channel(table, part.label(number), isinstance(part, Scanned) and not part.one_way, part.usable(number))
            for table, part in board.sensors.items()
            for number in range(part.channels)
        ]
        self.turned = 0
        """The knob's steps so far, clockwise."""
        self.offline: str | None = "Waiting for the board to answer."

    def feed(self, event: Event) -> None:
        """Take in an event from the probe."""
        match event:
            case Sensed(at, name, reading):
                self._read(name, reading, at)
            case Felt(_, name, felt):
                self._channel(name).felt = felt
            case Snapshot(at, readings):
                self.offline = None
                for name, reading in readings.items():
                    self._read(name, reading, at)
            case Turned(_, steps):
                self.turned += steps
            case Offline(_, why):
                self.offline = why

    def _channel(self, name: str) -> Channel:
        return self.channels[int(name.partition(".")[2])]

    def _read(self, name: str, reading: Reading, at: float) -> None:
        channel, on = self._channel(name), reading.occupied and not reading.settling
        if None not in (channel.on, on) and channel.on != on:
            channel.since, channel.changes = at, channel.changes + 1
            channel.recent.append(at)
            channel.flickers |= len(channel.recent) == BURST_CHANGES and at - channel.recent[0] <= BURST_MS
        channel.on, channel.tag = on, "several" if reading.several else reading.tag

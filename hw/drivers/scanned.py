"""Scanning and debouncing, for any bank of switches that can be read all at once."""

from abc import abstractmethod
from math import inf

from hw.channels import Channels
from hw.drivers.driver import Driver, next_beat
from hw.events import Event, Offline, Snapshot
from hw.kinds.base import Scanned

_PLUG_MS = 10
"""A cable must be out, or back in, for at least this long to count, however short the debounce."""


class BrokenError(Exception):
    """This scan cannot be believed. The message gives the remedy."""


class ScannedDriver(Driver):
    """Each switch has its own timer: a new level counts once every scan for ``debounce_ms`` has found it.

    Scans are ``scan_ms`` apart at rest, and closer while a level is in doubt.
    """

    def __init__(self, table: Scanned) -> None:
        self._count = table.channels
        self._invert = (1 << self._count) - 1 if table.active == "low" else 0
        self._debounce_ms, self._scan_ms = table.debounce_ms, table.scan_ms
        self._plug_ms = max(table.debounce_ms, _PLUG_MS)
        self._doubt_scan_ms = min(table.scan_ms, max(1, table.debounce_ms / 3 + 0.1))
        self._channels = Channels(table.sites, corrected=table.corrected)
        self._on: int | None = None
        self._doubts: dict[int, float] = {}
        self._snapshot_at = self._snapshot_by = self._offline_at = inf
        self._offline = False

    @abstractmethod
    def _read(self) -> int:
        """Every channel's level, with channel 0 as the highest bit. May raise ``BrokenError``."""

    def poll(self, now: float) -> list[Event]:
        try:
            on = self._read() ^ self._invert
        except BrokenError as broken:
            return self._broken(str(broken), now)
        self._offline_at = inf
        if on == self._on and not self._doubts and self._snapshot_at == self._channels.due == inf:
            self.due = next_beat(now, self._scan_ms)
            return []
        events = self._changed(on, now)
        scan_at = now + self._doubt_scan_ms if self._doubts else next_beat(now, self._scan_ms)
        self.due = min(scan_at, self._snapshot_at, self._channels.due, *self._doubts.values())
        return events

    def _changed(self, on: int, now: float) -> list[Event]:
        if self._on is None:
            # A plug on its way in makes and breaks, so the snapshot waits until it has stopped.
            self._on, self._snapshot_at, self._snapshot_by = on, now + self._plug_ms, now + 3 * self._plug_ms
        flipped = self._debounce(on ^ self._on, now)
        self._on ^= sum(flipped)
        if self._snapshot_at < inf:
            # It waits for doubts too, but one sensor that never keeps still must not hold it up for ever.
            self._snapshot_at = min(self._snapshot_by, max([self._snapshot_at, *self._doubts.values()]))
            return self._snapshot(self._on, now) if now >= self._snapshot_at else []
        events: list[Event] = []
        for bit in flipped:
            events += self._channels.change(self._count - bit.bit_length(), bool(on & bit), now)
        return [*self._channels.settled(now), *events]

    def _debounce(self, differing: int, now: float) -> list[int]:
        """The bits that have differed for long enough, in the order in which they began to."""
        doubts = {bit: due for bit, due in self._doubts.items() if differing & bit}
        fresh = differing - sum(doubts)
        while fresh:
            bit = 1 << fresh.bit_length() - 1
            doubts[bit] = now + self._debounce_ms
            fresh ^= bit
        self._doubts = {bit: due for bit, due in doubts.items() if due > now}
        return [bit for bit, due in doubts.items() if due <= now]

    def _snapshot(self, on: int, now: float) -> list[Event]:
        self._snapshot_at, self._offline = inf, False
        return [Snapshot(now, self._channels.restart([bit == "1" for bit in f"{on:0{self._count}b}"]))]

    def _broken(self, why: str, now: float) -> list[Event]:
        self._doubts.clear()
        self.due = next_beat(now, self._scan_ms)
        if self._snapshot_at < inf:
            self._on, self._snapshot_at = None, inf
        if self._offline:
            return []
        self._offline_at = min(self._offline_at, now + self._plug_ms)
        if now < self._offline_at:
            self.due = min(now + self._doubt_scan_ms, self._offline_at)
            return []
        self._on, self._offline = None, True
        return [Offline(now, why)]

"""An MFRC522 under each site: which one to read next, and what to believe of what it says."""

from collections.abc import Collection, Generator, Iterator
from dataclasses import dataclass
from math import ceil

from firmware_bridge.firmware.mfrc522 import DEAD, GARBLED, SEVERAL, Mfrc522
from hw.drivers.driver import Driver
from hw.drivers.header import Header
from hw.drivers.pad import ReaderBus
from hw.events import EMPTY, UNKNOWN, Event, Fault, Offline, Reading, Sensed, Snapshot
from hw.kinds.readers import Readers
from hw.sites import UNUSED

_STACKED = Reading(True, several=True)
_ARRIVAL_READS = 2
_SWEEP_READS = 76
"""Every site is read at least once in about this many reads, which take up to 12 ms each."""
_FAILURES = 3
_QUICK_MUDDLES = 3
_MUDDLES = 12
_RETRY_MS = 400
_SILENT = "The reader under {} does not answer. Check its 3.3 V supply and its wires."
_NOISY = "The reader under {} reads only noise. Centre the piece on it, or check for metal and loose wires."


@dataclass(eq=False, slots=True)
class _Station:
    """One reader, and what is known of its site."""

    site: str
    address: int
    reader: Mfrc522
    reading: Reading | None = None
    """``None`` until the first verdict."""
    rival: Reading | None = None
    """What the last ``votes`` reads found instead of ``reading``."""
    votes: int = 0
    heard: str | None = None
    """The tag in its last read, even if that was a neighbour's."""
    silences: int = 0
    failures: int = 0
    muddles: int = 0
    """Reads since the last verdict that were garbled, or that contradicted the one before."""
    problem: str | None = None
    turn: int = 0
    urgent: bool = True
    resetting: Iterator[int] | None = None
    ready_at: float = 0.0


class ReadersDriver(Driver):
    """Wire the ``address`` pins to 74HC138 decoders that ``select`` enables, and buffer each reader's MISO.

    One antenna is on at a time. A read that disagrees with what is known is repeated at once until it is settled.
    Resets need no antenna, so other readers are read meanwhile.
    """

    def __init__(self, table: Readers, header: Header) -> None:
        self._misses = table.misses
        self._bus = ReaderBus(table, header)
        self._lines = [header.output(pin) for pin in table.address]
        self._address = 0
        self._stations = [
            _Station(site, address, Mfrc522(self._bus.transfer))
            for address, site in enumerate(table.sites)
            if site != UNUSED
        ]
        self._homes: dict[str, _Station] = {}
        self._probing = any(site.startswith("channel.") for site in table.sites)
        self._watched: frozenset[str] = frozenset()
        self._share = self._credit = 0.0
        self._turns = 0
        self._online: bool | None = None
        self._events: list[Event] = []
        self._now = 0.0
        self._waits = self._run()

    def poll(self, now: float) -> list[Event]:
        self._now, self._events = now, []
        self.due = now + next(self._waits)
        return self._events

    def watch(self, sites: Collection[str]) -> None:
        self._watched = frozenset(station.site for station in self._stations if station.site in sites)
        # The others get the least share of the reads that still sweeps them in time, and never under a fifth.
        self._share = min(0.8, max(0.2, (len(self._stations) - len(self._watched)) / _SWEEP_READS))

    def close(self) -> None:
        for station in self._stations:
            self._select(station).antenna(False)

    def _run(self) -> Generator[int, None, None]:
        # A run that was killed may have left an antenna on.
        for station in self._stations:
            self._begin_reset(station)
        while True:
            ready = self._ready()
            if not ready:
                soonest = min(station.ready_at for station in self._stations)
                yield max(1, ceil(soonest - self._now))
                continue
            station = self._choose(ready)
            reader = self._select(station)
            # Left to itself, read() would hold up every other reader while it reset this one.
            found, tag = (yield from reader.read()) if reader.healthy() else (DEAD, None)
            station.urgent, station.heard = False, tag
            station.failures = station.failures + 1 if found == DEAD else 0
            if found == DEAD:
                self._failed(station)
            elif found == GARBLED:
                station.rival, station.silences = None, 0
                self._muddled(station)
            else:
                self._weigh(station, _STACKED if found == SEVERAL else Reading(True, tag) if tag else EMPTY)
            if not self._online:
                self._come_online()

    def _select(self, station: _Station) -> Mfrc522:
        changed, self._address = self._address ^ station.address, station.address
        for bit, line in enumerate(self._lines):
            if changed >> bit & 1:
                line.state = bool(station.address >> bit & 1)
        return station.reader

    def _begin_reset(self, station: _Station) -> None:
        station.resetting = self._select(station).reset()
        station.ready_at = self._now + next(station.resetting)

    def _ready(self) -> list[_Station]:
        """The readers that can be read now, once those whose restart is over have been set up again."""
        now = self._now
        for station in self._stations:
            if station.resetting and station.ready_at <= now:
                self._select(station)
                if (wait := next(station.resetting, None)) is None:
                    station.resetting = None
                else:
                    station.ready_at = now + wait
        return [station for station in self._stations if station.ready_at <= now]

    def _choose(self, ready: list[_Station]) -> _Station:
        """A doubt comes first. Otherwise the watched and the rest take turns by share, the longest unread first."""
        watched = self._watched
        group = [station for station in ready if station.urgent]
        if group:
            group = [station for station in group if station.site in watched] or group
        else:
            self._credit += self._share
            rest = self._credit >= 1
            self._credit -= rest
            group = [station for station in ready if (station.site in watched) != rest] or ready
        station = min(group, key=lambda station: station.turn)
        self._turns += 1
        station.turn = self._turns
        return station

    def _weigh(self, station: _Station, seen: Reading) -> None:
        """Count one clean read."""
        home = self._homes.get(seen.tag) if seen.tag else None
        if home and home is not station and not self._may_be_stuck(station.reading):
            # Either it has moved or this is a neighbour's tag. It counts here only once its own reader has lost it.
            home.urgent = True
            seen = EMPTY
        station.silences = station.silences + 1 if seen == EMPTY else 0
        if seen == station.reading:
            station.rival, station.muddles = None, 0
        elif station.rival not in (None, seen):
            station.rival, station.votes = seen, 1
            self._muddled(station)
        else:
            station.votes = station.votes + 1 if station.rival else 1
            station.rival, station.urgent = seen, True
            if station.votes >= self._votes_needed(station, seen):
                station.muddles = 0
                self._believe(station, seen)
        if station.silences and station.silences % (self._misses - 1) == 0:
            # A reader can go deaf and look well. So the last miss before "gone" follows a reset, as do empty spells.
            self._begin_reset(station)

    def _may_be_stuck(self, reading: Reading | None) -> bool:
        """Whether the workshop must see a reader as it is. A stuck one would hide the walked tag from the others."""
        return self._probing and reading != EMPTY

    def _votes_needed(self, station: _Station, seen: Reading) -> int:
        if seen.occupied and not (station.reading and station.reading.occupied):
            return _ARRIVAL_READS
        # On opening, the reset that would come before the last miss has just been done.
        return self._misses - (station.reading is None)

    def _muddled(self, station: _Station) -> None:
        """A tag on its way in or out of range is garbled for a while, so only a long muddle is a fault."""
        station.muddles += 1
        station.urgent = station.muddles < _QUICK_MUDDLES or station.reading is None
        if station.muddles % (_MUDDLES // 2) == 0:
            self._begin_reset(station)
        if station.muddles >= _MUDDLES:
            self._believe(station, UNKNOWN, _NOISY.format(station.site))

    def _failed(self, station: _Station) -> None:
        station.rival, station.silences, station.urgent = None, 0, True
        self._begin_reset(station)
        if station.failures >= _FAILURES:
            station.ready_at = self._now + _RETRY_MS
            if self._online and all(other.failures for other in self._stations):
                self._go_offline()
            self._believe(station, UNKNOWN, _SILENT.format(station.site))

    def _believe(self, station: _Station, reading: Reading, problem: str | None = None) -> None:
        was, station.reading = station.reading, reading
        station.rival, station.urgent = None, False
        is_arrival = not self._may_be_stuck(was)
        if was and was.tag and self._homes.get(was.tag) is station:
            del self._homes[was.tag]
            for other in self._stations:
                other.urgent |= other.heard == was.tag
        if reading.tag and is_arrival:
            self._homes[reading.tag] = station
        if self._online and reading != was:
            if was and was.tag and reading.tag and is_arrival:
                self._events.append(Sensed(self._now, station.site, EMPTY))
            self._events.append(Sensed(self._now, station.site, reading))
        if self._online and problem != station.problem:
            self._events.append(Fault(self._now, f"reader {station.site}", problem))
        station.problem = problem

    def _go_offline(self) -> None:
        why = "No RFID reader answers. Check their 3.3 V supply, the SPI wires and the address decoders."
        # Each site is judged afresh on the way back, and its reader's fault with it.
        cleared = [Fault(self._now, f"reader {station.site}", None) for station in self._stations if station.problem]
        self._events += [Offline(self._now, why), *(cleared if self._online else ())]
        self._online = False
        self._bus.reset()

    def _come_online(self) -> None:
        stations = self._stations
        if all(station.failures for station in stations):
            if self._online is None and all(station.problem for station in stations):
                self._go_offline()
            return
        # A reader that failed only along with all the others gets a fresh try before the snapshot.
        if self._online is False:
            self._online = None
            self._homes.clear()
            for station in stations:
                station.reading = station.rival = station.problem = None
                station.failures, station.muddles, station.urgent = 0, 0, True
                self._begin_reset(station)
        readings = {station.site: station.reading for station in stations if station.reading}
        if len(readings) == len(stations):
            self._online = True
            self._events.append(Snapshot(self._now, readings))
            self._events += [Fault(self._now, f"reader {s.site}", s.problem) for s in stations if s.problem]

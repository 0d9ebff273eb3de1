"""Real play: the one place where the companion meets the real clock, the event loop and signals."""

import asyncio
import logging
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

from magmaboard.app.searcher import Worker
from magmaboard.app.session import Session
from magmaboard.store.event_file import EventWriter
from magmaboard.store.journal import Journal
from magmaboard.store.journal_writer import JournalWriter

log = logging.getLogger(__name__)

LONGEST_SLEEP_MS = 1000
AFTER_A_FAULT_MS = 250
FIRST_ANSWER_MS = 1000


def clock() -> float:
    """Return milliseconds that only go forward, whatever the date does."""
    return time.monotonic() * 1000


class EventLoop:
    """Steps a session whenever work is due or one of its descriptors has news."""

    def __init__(self, home: Path) -> None:
        self._loop = asyncio.get_running_loop()
        self._disk = ThreadPoolExecutor(1, "journal")
        self._other_writes = ThreadPoolExecutor(1, "files")  # No move is to wait behind the second copy or an event.
        self._searcher = Worker()
        journal = Journal(home, repair=True, copier=self._other_writes)
        self._writer = JournalWriter(journal, self._disk, self._wake_from_thread)
        self.session = Session(home, self._writer, self._searcher, clock, Random())
        self._timer: asyncio.Handle | None = None
        self._watched: list[int] = []
        self._failure = ""
        self.stopping = asyncio.Event()
        """Set when a signal or a player asks the companion to stop."""
        self.session.on_shut_down = self.stopping.set
        write_events = EventWriter(home).write
        self.session.on_events = lambda events: self._other_writes.submit(write_events, events)

    async def __aenter__(self) -> "EventLoop":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            self._loop.add_signal_handler(number, self.stopping.set)
        return self

    async def __aexit__(self, *error: object) -> None:
        """Darken the board and save the game, however play ends."""
        self._sleep()
        self.session.close()
        self._searcher.close()
        self._writer.close()
        self._disk.shutdown()
        self._other_writes.shutdown()

    async def first_light(self) -> None:
        """Begin stepping, and return once the board has answered or has had time to."""
        self.wake()
        give_up = clock() + FIRST_ANSWER_MS
        while self.session.companion and self.session.table.offline and clock() < give_up:
            await asyncio.sleep(0.005)

    def wake(self) -> None:
        """Step as soon as the loop is free."""
        self._sleep()
        self._timer = self._loop.call_soon(self._step)

    def _wake_from_thread(self) -> None:
        self._loop.call_soon_threadsafe(self._step)

    def _sleep(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._watch([])

    def _watch(self, descriptors: list[int]) -> None:
        for descriptor in self._watched:
            self._loop.remove_reader(descriptor)
        self._watched = descriptors
        for descriptor in descriptors:
            self._loop.add_reader(descriptor, self._step)

    def _step(self) -> None:
        if (companion := self.session.companion) is None:
            self._sleep()
            return
        if self._timer:
            self._timer.cancel()
        scene = companion.table.scene
        try:
            companion.step(clock())
        except Exception as error:
            # One bad step must not freeze the board, nor fill the log.
            if repr(error) != self._failure:
                log.exception("The companion met a fault of its own, and carries on")
            self._failure = repr(error)
            self._sleep()
            self._timer = self._loop.call_later(AFTER_A_FAULT_MS / 1000, self._step)
            return
        wait = min(min(companion.due, companion.paint_due) - clock(), LONGEST_SLEEP_MS)
        self._timer = self._loop.call_later(max(0, wait) / 1000, self._step)
        port, pipe = companion.rig.fileno() if companion.rig else None, self._searcher.fileno()
        descriptors = [descriptor for descriptor in (port, pipe) if descriptor is not None]
        # One that is closed and opened again may get the same number, so readers are kept only while all is quiet.
        if descriptors != self._watched or pipe is not None or companion.table.scene is not scene:
            self._watch(descriptors)

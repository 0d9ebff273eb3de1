"""The rig of a simulated board."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import inf

from hw.board import Board
from hw.events import Event
from hw.rig import Colour
from hw.screen import Screen
from hw.sim import Bench
from magmaboard.simulated_board.pace import PacedBench

FRAME_ON_ITS_WAY_MS = 30
"""Long enough for a frame to cross the bridge and the strip."""


class RestingRig:
    """The real drivers on a bench, left unpolled while nothing can have changed, so that the clock may jump."""

    def __init__(self, bench: Bench, board: Board | None = None) -> None:
        self._bench, self._rig = bench, bench.open(board)
        self._now = self._busy_until = 0.0

    def poll(self, now: float) -> list[Event]:
        self._now = now
        return self._rig.poll(now)

    @property
    def settled(self) -> bool:
        """Whether the sensors have reported everything, and the lights and the display have answered."""
        return self._now >= self._busy_until and self._bench.settled

    @property
    def due(self) -> float:
        if self.settled and not self._bench.sounding:
            return inf
        # A Pico with no scan pad wakes so seldom that a pulsing cue would always have a new frame on its way.
        arrives = self._busy_until if self._busy_until > self._now else inf
        return min(self._rig.due, self._bench.due, arrives)

    def fileno(self) -> None:
        return None

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        self._rig.show(colours, now)
        self._wait_for_the_bridge(now)

    def _wait_for_the_bridge(self, now: float) -> None:
        if self._bench.board.bridged:
            self._busy_until = now + FRAME_ON_ITS_WAY_MS

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        self._rig.play(tones, now)
        self._wait_for_the_bridge(now)

    def draw(self, screen: Screen, now: float) -> None:
        self._rig.draw(screen, now)

    @property
    def has_display(self) -> bool:
        return self._rig.has_display

    def watch(self, sites: Collection[str]) -> None:
        self._rig.watch(sites)

    def close(self) -> None:
        self._rig.close()


class PacedRig(RestingRig):
    """The rig of a board that is simulated on the real clock, where a busy computer can be late to poll."""

    _bench: PacedBench

    def __init__(self, bench: PacedBench, board: Board, on_drawn: Callable[[], None]) -> None:
        super().__init__(bench, board)
        self._next_poll, self._on_drawn, self._drawing = inf, on_drawn, False
        self._has_shown = False

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        """The first frame after a poll reaches the strip at once, so a pulsing cue needs no further poll."""
        (super().show if self._has_shown else self._rig.show)(colours, now)
        self._has_shown = True

    def draw(self, screen: Screen, now: float) -> None:
        super().draw(screen, now)
        self._drawing = True  # One poll may write the whole of it, and never see it unfinished.

    def poll(self, now: float) -> list[Event]:
        self._bench.wait_longer(max(0, now - self._next_poll))
        events = super().poll(now)
        self._bench.polled()
        self._has_shown = False
        self._next_poll = max(now, self.due)
        was_drawing, self._drawing = self._drawing, self._bench.drawing
        if was_drawing and not self._drawing:
            self._on_drawn()
        return events

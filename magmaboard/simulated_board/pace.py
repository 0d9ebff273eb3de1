"""Keeps simulated hands to a speed at which each touch can mean only one thing.

A program can ask for touches faster than any hand makes them. The table would rightly take those for bounces or slides.
"""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf
from typing import Annotated, NamedTuple

from pydantic import Field

from hw.board import Board
from hw.sim import Bench
from magmaboard.model import AT_THE_BOARD, Viewer
from magmaboard.model.actions import Who, Word, action, one_of, require
from magmaboard.tracker.plausibility import CARRY_MS, OVERLAP_MS, PASSING_MS, QUICKEST_MS, READING_MS

_SCAN_MS = 20
_SHOWN_MS = 600


class Pace:
    """Works out how soon a hand could make its next touch."""

    def __init__(self, board: Board) -> None:
        self._stacks = board.shape == "hex"
        self._last = dict.fromkeys(("lift", "place", "away", "press", "hold", "show-tag"), -inf)

    def earliest(self, verb: str, *, mending: bool = False) -> float:
        """Return the first time at which an action of a hand script or of the page cannot be misread."""
        lifted, placed = self._last["lift"], self._last["place"]
        if verb == "lift":
            return max(lifted + QUICKEST_MS, placed + OVERLAP_MS + _SCAN_MS)
        if verb == "take-up":  # Any sooner, the piece would seem only to have passed over its square.
            return placed + PASSING_MS + _SHOWN_MS / 2
        if verb in ("withdraw", "replace"):  # Readers take turns, so a piece that is shown to one must wait for it.
            return self._last["show-tag"] + _SHOWN_MS
        if verb == "release":  # A busy computer can miss a shorter press.
            return max(self._last["press"], self._last["hold"]) + QUICKEST_MS
        if verb == "away":
            return lifted + QUICKEST_MS
        if verb == "place":
            return max(lifted, placed, self._last["away"]) + (READING_MS + _SCAN_MS if mending else QUICKEST_MS)
        return lifted + CARRY_MS + _SCAN_MS if self._stacks and verb in ("press", "hold", "roll") else -inf

    def note(self, verb: str, now: float) -> None:
        if verb in self._last:
            self._last[verb] = now

    def delay(self, ms: float) -> None:
        """Put off every next touch by so long."""
        self._last = {verb: at + ms for verb, at in self._last.items()}


class _Queued(NamedTuple):
    verb: str
    sender: Viewer
    works: list[Callable[[], None]]


class PacedBench(Bench):
    """A bench whose chips feel the page's actions in order, each as soon as its pace allows."""

    def __init__(self, board: Board) -> None:
        super().__init__(board)
        self._pace = Pace(board)
        self._waiting: deque[_Queued] = deque()
        self.sender = AT_THE_BOARD
        """Whose actions the chips have felt last. Another's wait until the drivers have reported all of those."""
        self._reported, self.unplugged = True, False

    def begin(self, verb: str, sender: Viewer | None = None) -> None:
        """Queue an action, by default for the sender of the last.

        All that is done to the bench before the next one begins happens in one instant.
        """
        self._waiting.append(_Queued(verb, sender or (self._waiting[-1].sender if self._waiting else self.sender), []))

    def polled(self) -> None:
        """Take note that the drivers have just been polled."""
        self._reported = super().settled

    def wait_longer(self, ms: float) -> None:
        """Give the drivers back time in which they were not polled, so that they miss nothing that was done."""
        self._awaited = {what: until + ms for what, until in self._awaited.items()}
        if ms > _SCAN_MS / 2:  # The pace has room for less.
            self._pace.delay(ms)

    def put(self, site: str, tag: str | None = None, kind: str | None = "R2") -> None:
        self._do(partial(super().put, site, tag, kind))

    def remove(self, site: str) -> None:
        self._do(partial(super().remove, site))

    def turn_tile(self, hex: str, sides: int | None) -> None:
        self._do(partial(super().turn_tile, hex, sides))

    def press(self, button: str) -> None:
        self._do(partial(super().press, button))

    @action("hold", Who.ON_TURN, physical=True)
    def _hold(self, viewer: Viewer, button: Word) -> None:
        if one_of("button", button, self.board.buttons or ["ok"]) == "power":
            require(Who.OWNER, viewer)  # Shutting down would refuse it too, but too late to tell the sender.
        self.press(button)

    @action("release", Who.ANYONE, physical=True)
    def release(self, button: Word) -> None:
        self._do(partial(super().release, one_of("button", button, self.board.buttons or ["ok"])))

    @action("press", Who.ON_TURN, physical=True)
    def _click(self, viewer: Viewer, button: Word) -> None:
        self._hold(viewer, button)
        self.begin("release")
        self.release(button)

    @action("turn", Who.ON_TURN, physical=True)
    def turn(self, steps: Annotated[int, Field(ge=-100, le=100)]) -> None:
        self._do(partial(super().turn, steps))

    @action("unplug", Who.OWNER, physical=True)
    def unplug(self) -> None:
        self.unplugged = True
        super().unplug()

    @action("replug", Who.ANYONE, physical=True)
    def replug(self) -> None:
        self.unplugged = False
        super().replug()

    def hold_to_pad(self, tag: str | None) -> None:
        self._do(partial(super().hold_to_pad, tag))

    def _do(self, work: Callable[[], None]) -> None:
        if self._waiting:
            self._waiting[-1].works.append(work)
        else:
            work()

    @property
    def _next_begins(self) -> float:
        """When the next action may be felt."""
        if not self._waiting or not (self._reported or self._waiting[0].sender == self.sender):
            return inf
        return self._pace.earliest(self._waiting[0].verb)

    @property
    def due(self) -> float:
        return min(super().due, max(self.circuit.wires.now, self._next_begins))

    @property
    def settled(self) -> bool:
        return not self._waiting and super().settled

    def _advance(self, now: float) -> None:
        while now >= self._next_begins:
            verb, self.sender, works = self._waiting.popleft()
            self._pace.note(verb, now)
            self._reported = False
            for work in works:
                work()
        super()._advance(now)

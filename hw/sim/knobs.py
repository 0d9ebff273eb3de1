"""A model of the buttons and the encoder, and of the finger that works them."""

from collections import deque
from collections.abc import Callable
from functools import partial
from math import inf

from hw.board import Board
from hw.parts import Encoder
from hw.sim.wires import Wires

_NOTICE_MS = 9
_CLOSED = ((False, False), (True, False), (True, True), (False, True))
"""Whether contacts A and B are closed, at each quarter of a clockwise cycle."""


class Knobs:
    """A finger does one thing at a time, and never so briefly that it passes for chatter. Actions queue for it."""

    def __init__(self, board: Board, wires: Wires) -> None:
        self._wires = wires
        self._buttons, self._encoder = board.button_wiring, board.encoder
        self._waiting: deque[Callable[[], None]] = deque()
        self._free_at, self._phase = 0.0, 0
        self.settle_ms = _NOTICE_MS + (self._buttons.debounce_ms if self._buttons else 0)

    @property
    def due(self) -> float:
        return self._free_at if self._waiting else inf

    @property
    def settled(self) -> bool:
        return not self._waiting and self._wires.now >= self._free_at

    def button(self, name: str, down: bool) -> None:
        if self._buttons and (pin := dict(self._buttons.wires()).get(name)) is not None:
            level = self._buttons.active == "high" if down else None
            self._waiting.append(partial(self._wires[pin].drive, level))

    def turn(self, steps: int) -> None:
        if self._encoder and steps:
            self._waiting.append(partial(self._click, self._encoder, steps))

    def step(self, now: float) -> None:
        if self._waiting and now >= self._free_at:
            self._free_at = now + self.settle_ms
            self._waiting.popleft()()

    def _click(self, encoder: Encoder, detents: int) -> None:
        for _ in range(abs(detents) * encoder.changes_a_click):
            self._phase = (self._phase + (1 if detents > 0 else -1)) % len(_CLOSED)
            for pin, closed in zip((encoder.a, encoder.b), _CLOSED[self._phase], strict=True):
                self._wires[pin].drive(False if closed else None)

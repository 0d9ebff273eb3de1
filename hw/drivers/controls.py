"""Buttons and the encoder. gpiozero catches their edges on its own thread, so a busy moment loses no press."""

from collections import deque
from typing import Any

from firmware_bridge.firmware import inputs
from hw.drivers.driver import Driver, next_beat
from hw.drivers.header import Header, Pin
from hw.events import Button, Event, Fault, Turned
from hw.parts import Buttons, Encoder
from hw.rig import HardwareError

LOOK_MS = 8
"""How often to collect what that thread has caught."""

_MOST_EDGES = 1024


class ButtonsDriver(Driver):
    """Wire each button between its pin and ground, or 3.3 V if it is active high."""

    def __init__(self, table: Buttons, header: Header) -> None:
        self._debounce_ms = table.debounce_ms
        self._ms_between = header.ms_between
        self._edges: deque[tuple[str, bool, Any]] = deque(maxlen=_MOST_EDGES)
        self._down = dict.fromkeys(dict(table.wires()), False)
        self._doubts: dict[str, tuple[bool, Any, float]] = {}
        # gpiozero refers to its callbacks only weakly.
        self._callbacks: list[object] = []
        self._problem: str | None = None
        for name, pin in table.wires():
            try:
                self._callbacks.append(self._listen(header, name, pin, table.active == "high"))
            except HardwareError as error:
                # Play needs no power button, and a board built without one may have another use for its pin.
                if name != "power":
                    raise
                self._problem = f"The power button cannot be read. {error}"

    def _listen(self, header: Header, name: str, number: int, down_level: bool) -> object:
        def changed(stamp: Any, level: int) -> None:
            self._edges.append((name, level == down_level, stamp))

        pin = header.input(number, pull_up=not down_level)
        pin.edges = "both"
        pin.when_changed = changed
        return changed

    def poll(self, now: float) -> list[Event]:
        events: list[Event] = [Fault(now, "power", self._problem)] if self._problem else []
        self._problem = None
        while self._edges:
            name, down, stamp = self._edges.popleft()
            # The edges' own stamps tell a whole press from chatter, however late they are collected.
            for other, (_, since, _) in list(self._doubts.items()):
                if self._ms_between(since, stamp) >= self._debounce_ms:
                    events += self._believe(other, now)
            self._doubts.pop(name, None)
            self._doubts[name] = down, stamp, now + self._debounce_ms
        self.due = next_beat(now, LOOK_MS)
        if self._doubts:
            for name in [name for name, (_, _, due) in self._doubts.items() if due <= now]:
                events += self._believe(name, now)
            self.due = min([self.due, *(due for _, _, due in self._doubts.values())])
        return events

    def _believe(self, name: str, now: float) -> list[Event]:
        down, _, _ = self._doubts.pop(name)
        if down == self._down[name]:
            return []
        self._down[name] = down
        return [Button(now, name, down)]


class EncoderDriver(Driver):
    """Wire the common leg to ground. Chatter needs no timer, since only the way from one detent to the next counts."""

    def __init__(self, table: Encoder, header: Header) -> None:
        pins = [header.input(number, pull_up=True) for _, number in table.wires()]
        # An edge is reported some time after it, when the pins may have moved on.
        self._levels = levels = [int(pin.state) for pin in pins]
        self._knob = inputs.Encoder(lambda: levels[0], lambda: levels[1], table.changes_a_click)
        # gpiozero refers to its callbacks only weakly.
        self._callbacks = [self._listen(pin, index) for index, pin in enumerate(pins)]

    def _listen(self, pin: Pin, index: int) -> object:
        def changed(stamp: Any, level: int) -> None:
            self._levels[index] = int(level)
            self._knob.edge()

        pin.edges = "both"
        pin.when_changed = changed
        return changed

    def poll(self, now: float) -> list[Event]:
        self.due = next_beat(now, LOOK_MS)
        return [Turned(now, steps)] if (steps := self._knob.take()) else []

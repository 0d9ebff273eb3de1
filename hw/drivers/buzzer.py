"""The piezo on the Pi, sounded by gpiozero's PWM."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from math import inf

from hw.drivers.driver import Driver
from hw.drivers.header import Header
from hw.events import Event, Fault
from hw.parts import Buzzer
from hw.rig import HardwareError


class BuzzerDriver(Driver):
    """Wire a passive piezo between the pin and ground. If the pin fails, the next tune tries it again."""

    def __init__(self, table: Buzzer, header: Header) -> None:
        self._pin, self._header = table.pin, header
        self._sound: Callable[[int], None] | None = None
        self._tones: deque[tuple[int, int]] = deque()
        self._problem: str | None = None
        self._reported: str | None = None
        self._tone_ends = inf
        self._next_tone(0.0)

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        self._tones = deque(tones)
        self._next_tone(now)

    def poll(self, now: float) -> list[Event]:
        if now >= self._tone_ends:
            self._next_tone(now)
        self.due = self._tone_ends
        reported, self._reported = self._reported, self._problem
        return [] if reported == self._problem else [Fault(now, "buzzer", self._problem)]

    def close(self) -> None:
        if self._sound:
            with suppress(HardwareError):
                self._sound(0)

    def _next_tone(self, now: float) -> None:
        """A tone is timed from when it really starts, so a late poll stretches the tune and drops none of it."""
        hertz, ms = self._tones.popleft() if self._tones else (0, inf)
        try:
            self._sound = self._sound or self._header.tone(self._pin)
            self._sound(hertz)
            self._problem = None
        except HardwareError as error:
            self._problem, ms = f"The buzzer cannot sound. {error}", inf
        self._tone_ends = now + ms
        self.due = self._tone_ends if self._problem == self._reported else now

"""The rig for a board whose parts hang on the Pi's own pins."""

from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from pkgutil import resolve_name
from typing import Any

from hw.board import Board
from hw.drivers.buzzer import BuzzerDriver
from hw.drivers.controls import ButtonsDriver, EncoderDriver
from hw.drivers.display import DisplayDriver
from hw.drivers.driver import Driver
from hw.drivers.header import Header, sleep_us
from hw.drivers.i2c import I2c, SmBus
from hw.drivers.pad import PadDriver
from hw.drivers.strips import Strip
from hw.events import Event, Fault, Offline, Reading, Sensed, Snapshot
from hw.lights import Shader
from hw.parts import Leds
from hw.registry import SENSORS
from hw.rig import Colour, HardwareError
from hw.screen import Screen
from hw.tones import check_tones


class DirectRig:
    """A ``Rig`` over a gpiozero pin factory, which it closes when it is done."""

    def __init__(
        self,
        board: Board,
        factory: Any,
        open_strip: Callable[[Leds], Strip],
        open_i2c: Callable[[], I2c] = SmBus,
        pause: Callable[[int], None] = sleep_us,
        display_writer: Executor | None = None,
    ) -> None:
        self._header = header = Header(factory, open_i2c, pause)
        try:
            self._drivers: list[Driver] = [
                resolve_name(SENSORS[table].driver)(part, header) for table, part in board.sensors.items()
            ]
            self._silent = set(self._drivers)
            if board.pad:
                self._drivers.append(PadDriver(board.pad, header))
            if board.button_wiring:
                self._drivers.append(ButtonsDriver(board.button_wiring, header))
            if board.encoder:
                self._drivers.append(EncoderDriver(board.encoder, header))
            self._buzzer = BuzzerDriver(board.buzzer, header) if board.buzzer else None
            if self._buzzer:
                self._drivers.append(self._buzzer)
            self._display = DisplayDriver(board.display, open_i2c(), display_writer) if board.display else None
        except BaseException:
            header.close()
            raise
        self._readings: dict[str, Reading] = {}
        self._led_problems: list[str] = []
        self._strip: Strip | None = None
        self._frame = b""
        self.due = 0.0
        if board.leds:
            self._shader = Shader(board.leds)
            try:
                self._strip = open_strip(board.leds)
            except HardwareError as error:
                self._led_problems.append(str(error))
            # A strip keeps what a run that was killed left on it.
            self.show({}, 0.0)

    def poll(self, now: float) -> list[Event]:
        events: list[Event] = [Fault(now, "leds", problem) for problem in self._led_problems]
        self._led_problems.clear()
        due, idle = float("inf"), True
        for driver in self._drivers:
            if driver.due <= now:
                idle = False
                for event in driver.poll(now):
                    events += self._merged(driver, event)
            if driver.due < due:
                due = driver.due
        if self._display:
            # After any other work `now` is out of date, so nothing is known to be free.
            events += self._display.poll(now, due - now if idle else 0, bool(events))
            due = min(due, self._display.due(now, due))
        self.due = due
        return events

    def _merged(self, driver: Driver, event: Event) -> list[Event]:
        """The board is online only while every table of sensors is."""
        if isinstance(event, Offline):
            self._silent.add(driver)
        elif isinstance(event, Snapshot):
            self._silent.discard(driver)
            self._readings.update(event.readings)
            return [] if self._silent else [Snapshot(event.at, dict(self._readings))]
        elif isinstance(event, Sensed):
            self._readings[event.site] = event.reading
            return [] if self._silent else [event]
        return [event]

    def fileno(self) -> None:
        """There is none: every part is polled."""

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        if self._strip is None or (frame := self._shader.frame(colours)) == self._frame:
            return
        self._frame = frame
        try:
            self._strip.write(frame)
        except HardwareError as error:
            # Neither library survives a second try.
            self._strip.close()
            self._strip = None
            self._led_problems.append(str(error))
            self.due = min(self.due, now)

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        check_tones(tones)
        if self._buzzer:
            self._buzzer.play(tones, now)
            self.due = min(self.due, self._buzzer.due)

    def draw(self, screen: Screen, now: float) -> None:
        if self._display:
            self._display.chip.draw(screen)
            self.due = min(self.due, self._display.due(now, self.due))

    @property
    def has_display(self) -> bool:
        return self._display is not None and self._display.chip.answering

    @property
    def drawing(self) -> bool:
        """Whether the display has yet to get all of the last screen."""
        return self._display is not None and self._display.chip.drawing

    def watch(self, sites: Collection[str]) -> None:
        for driver in self._drivers:
            driver.watch(sites)

    def close(self) -> None:
        with ExitStack() as closing:
            closing.callback(self._header.close)
            if self._display:
                closing.callback(self._display.close)
            self._buzzer = self._display = None
            while self._drivers:
                closing.callback(self._drivers.pop().close)
            self.show({}, 0.0)
            if self._strip:
                self._strip.close()
                self._strip = None

"""The rig for a board whose parts hang on a Pico."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, inf

from firmware_bridge.link import Link
from firmware_bridge.messages import Change, Drew, Lost, Restarted, State, Tag
from firmware_bridge.ports import Ports, SerialPorts
from hw.board import Board
from hw.channels import Channels
from hw.events import Button, Event, Fault, Offline, Snapshot, Tapped, Turned
from hw.field_reader import FieldReader
from hw.kinds.base import Scanned
from hw.lights import Shader
from hw.parts import Bridge
from hw.rig import Colour
from hw.screen import Screen
from hw.sites import UNUSED
from hw.ssd1306 import Ssd1306
from hw.tones import check_tones

_RESTART_SHOWN_MS = 60_000
_RESTARTS = {
    "power": "The Pico lost power and restarted. Unless you unplugged it, its supply is weak: "
    "try another USB port and cable, lower leds.budget_ma, or on a hand-wired board give the LEDs their own supply.",
    "watchdog": "The Pico's firmware stalled and restarted. If this happens again, check its supply "
    "and run `magmaboard flash`.",
}
_NO_PAD = "The scan pad does not answer. Check its 3.3 V supply and its SPI wires."


def _scanned(board: Board) -> dict[str, Scanned]:
    return {table: part for table, part in board.sensors.items() if isinstance(part, Scanned)}


def _settings(board: Board) -> dict[str, list[int]]:
    settings = {table: part.setting() for table, part in _scanned(board).items()}
    if field := board.field:
        settings["field"] = field.setting()
    if leds := board.leds:
        settings["leds"] = [leds.pin, len(leds.sites), leds.budget_ma, *[leds.width] * (leds.width > 3)]
        if leds.meter is not None:
            settings["meter"] = [leds.meter]
    if (buttons := board.button_wiring) and board.buttons:
        pins = [pin for _, pin in buttons.wires()]
        settings["buttons"] = [ceil(buttons.debounce_ms), int(buttons.active == "high"), *pins]
    for name, part in (("encoder", board.encoder), ("pad", board.pad), ("buzzer", board.buzzer)):
        if part:
            settings[name] = [pin for _, pin in part.wires()]
    if board.encoder and board.encoder.changes:
        settings["encoder"].append(board.encoder.changes)
    if display := board.display:
        settings["display"] = [display.sda, display.scl, display.address]
    return settings


class BridgedRig:
    """A ``Rig`` over the serial link. Making one cannot fail: a Pico that is missing or in use is ``Offline``.

    If the Pico kept its power through an outage and forgot nothing, what was sensed and tapped meanwhile arrives in
    order between the ``Offline`` and the ``Snapshot``. Buttons and turns from that time are dropped, since whoever
    pressed them got no answer and will press again.
    """

    def __init__(self, board: Board, ports: Ports | None = None) -> None:
        bridge = board.bridge or Bridge()
        self._tables = [*_scanned(board).values()]
        names: list[str] = []
        self._on_levels: list[bool] = []
        for part in self._tables:
            inputs = ceil(part.channels / 8) * 8  # Each table fills whole bytes.
            names += [*part.sites, *[UNUSED] * (inputs - len(part.sites))]
            self._on_levels += [part.active == "high"] * inputs
        ports = ports or SerialPorts(bridge.port, bridge.serial_number)
        self._link = Link(ports, _settings(board), bridge.identity, len(names) // 8)
        self._channels = Channels(names, corrected=all(part.corrected for part in self._tables))
        self._field = FieldReader(board.field, board.pitch_mm) if board.field and board.pitch_mm else None
        self._shader = Shader(board.leds) if board.leds else None
        self._display = Ssd1306()
        self._draw_from = 0.0
        self._buttons = board.buttons
        self._on: list[bool] = []
        self._down: set[int] = set()
        self._linked = False
        self._chain_whole = self._pad_works = True
        self._rings_due = self._restart_shown_until = inf

    def poll(self, now: float) -> list[Event]:
        events = self._listen(now)
        # News comes first, so that the lights which answer it find the cable clear.
        while not events and self._link.can_draw and (piece := self._display.next_piece(now)):
            self._link.draw(piece, now)
            events = self._listen(now)
        self._draw_from = now + 1 if events else now
        if now >= self._rings_due:
            events += self._channels.settled(now)
            self._rings_due = self._channels.due
        if self._field and now >= self._field.due:
            events += self._field.settled(now)
        if now >= self._restart_shown_until:
            self._restart_shown_until = inf
            events.append(Fault(now, "bridge", None))
        return events

    @property
    def due(self) -> float:
        draw_at = max(self._draw_from, self._display.due) if self._link.can_draw else inf
        field_due = self._field.due if self._field else inf
        return min(self._link.due, self._rings_due, field_due, self._restart_shown_until, draw_at)

    def fileno(self) -> int | None:
        return self._link.fileno()

    def show(self, colours: Mapping[str, Colour], now: float) -> None:
        if self._shader:
            self._link.show(self._shader.frame(colours), now)

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        check_tones(tones)
        self._link.play(tones, now)

    def draw(self, screen: Screen, now: float) -> None:
        self._draw_from = max(self._draw_from, now)
        self._display.draw(screen)

    @property
    def has_display(self) -> bool:
        return self._link.drives("display") and self._display.answering

    @property
    def drawing(self) -> bool:
        """Whether the display has yet to get all of the last screen."""
        return self._link.drives("display") and self._display.drawing

    @property
    def can_measure(self) -> bool:
        """Whether the link is up, to a board that has ``leds.meter``."""
        return self._link.drives("meter")

    @property
    def awaits_calibration(self) -> bool:
        """Whether field sensors answer, and only their calibration is lacking."""
        return self._field is not None and self._field.awaits_calibration

    def measure(self, led: int) -> None:
        """Ask for an LED's entry in ``currents``, which a later ``poll`` brings."""
        self._link.measure(led)

    @property
    def currents(self) -> Mapping[int, Sequence[int]]:
        """For each LED that was measured, the strip's mA when dark and then with each of that LED's colours on."""
        return self._link.currents

    def watch(self, sites: Collection[str]) -> None:
        """The Pico reads every switch in every scan."""

    def close(self) -> None:
        self._link.close()

    def _listen(self, now: float) -> list[Event]:
        events: list[Event] = []
        for message in self._link.poll(now):
            if isinstance(message, Drew):
                events += self._drew(message)
                continue
            events += self._channels.settled(message.at)
            events += self._translate(message)
            self._rings_due = self._channels.due
        return events

    def _drew(self, drew: Drew) -> list[Event]:
        if drew.answered is None:
            self._display.unconfirmed()
            return []
        return self._display.written(drew.answered, drew.at)

    def _translate(self, message: Change | Tag | State | Lost | Restarted) -> list[Event]:
        match message:
            case Change():
                return self._changed(message)
            case Tag(at, uid):
                return [Tapped(at, uid)]
            case State():
                return self._restate(message)
            case Lost(at, why):
                self._linked = False
                if self._field:
                    self._field.lost()
                return [Offline(at, why)]
            case Restarted(at, cause):
                self._restart_shown_until = at + _RESTART_SHOWN_MS
                return [Fault(at, "bridge", _RESTARTS.get(cause, _RESTARTS["power"]))]

    def _changed(self, change: Change) -> list[Event]:
        at = change.at
        match change.kind, change.values:
            case "input", [number, level] if 0 <= number < len(self._on):
                self._on[number] = level == self._on_levels[number]
                return [*self._channels.change(number, self._on[number], at)] if self._chain_whole else []
            case "field", [number, state, *field] if self._field:
                return self._field.report(number, state, field, at)
            case "button", [number, down] if 0 <= number < len(self._buttons):
                return self._button(at, number, bool(down))
            case "turn", [steps] if self._linked:
                return [Turned(at, steps)]
            case "chain", [whole, *details]:
                return [self._sensors(at, bool(whole), details)]
            case "pad", [works]:
                return self._pad(at, bool(works))
        return []

    def _restate(self, state: State) -> list[Event]:
        self._linked = True
        self._display.restart(state.at)
        levels = (byte >> bit & 1 for byte in state.inputs for bit in range(7, -1, -1))
        self._on = [level == on for level, on in zip(levels, self._on_levels, strict=True)]
        if self._field:
            self._field.restart(state.at)
        events = [] if self._field else [self._sensors(state.at, state.chain_whole, state.details)]
        events += self._pad(state.at, state.pad_works)
        for number in sorted(self._down):
            events += self._button(state.at, number, bool(state.buttons & 0x80 >> number))
        return events

    def _sensors(self, at: float, whole: bool, details: Sequence[int]) -> Event:
        self._chain_whole = whole
        readings = self._channels.restart(self._on)
        if whole or not self._tables:
            return Snapshot(at, readings)
        table, *why = details or [0]
        return Offline(at, self._tables[table % len(self._tables)].problem(why))

    def _pad(self, at: float, works: bool) -> list[Event]:
        worked, self._pad_works = self._pad_works, works
        return [] if works == worked else [Fault(at, "pad", None if works else _NO_PAD)]

    def _button(self, at: float, number: int, down: bool) -> list[Event]:
        if down == (number in self._down) or (down and not self._linked):
            return []
        self._down ^= {number}
        return [Button(at, self._buttons[number], down)]

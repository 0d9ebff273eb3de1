"""The simulated board: hands act on chip models, and the real drivers read them."""

from collections.abc import Callable, Sequence
from math import inf

from hw.board import Board
from hw.events import Event, Offline, Sensed, Snapshot, Tapped
from hw.field_reader import SNAPSHOT_MS
from hw.rig import Colour, HardwareError, Rig
from hw.sim.circuit import Circuit
from hw.sim.field import with_calibration
from hw.sim.forwarding import ForwardingRig
from hw.sim.hosts import Host, PicoHost, PiHost
from hw.sim.knobs import Knobs
from hw.sim.legible import read_lines, read_picture
from hw.sim.surface import Spot, lay_out
from hw.ssd1306 import CHECK_MS, FAILURES, RETRY_MS

_PAD_SETTLE_MS = 320  # Five misses before a tag has left the pad, and perhaps a reset.
_FIELD_SETTLE_MS = 700  # A change that is only sideways is found within half a second, and must then rest.
_DISPLAY_SETTLE_MS = CHECK_MS + FAILURES * RETRY_MS
_DISPLAY = "display"
_PAD = "pad"
_FIELD = "field"
_CABLE = "cable"
_SNAPSHOT = "snapshot"


class Bench:
    """The chips of one board file, empty at first. An action on a part that the board lacks does nothing.

    After an action, poll the rig at each ``min(rig.due, bench.due)`` until ``settled``, which takes at most
    ``settle_ms``. The clock may then jump any distance. An action happens at the time of the next step.
    """

    def __init__(self, board: Board) -> None:
        self.board = board
        self.circuit = Circuit(with_calibration(board))
        """The chips themselves, for tests that inject faults of their own."""
        self.host: Host = PicoHost(self.circuit) if board.bridged else PiHost(self.circuit)
        """What the chips hang on. Another may take its place before ``open``."""
        self._spots = lay_out(board, self.circuit.sensors)
        self.knobs = Knobs(board, self.circuit.wires)
        self._glitching: dict[str, Spot] = {}
        self._rig: Rig | None = None
        self._same_names = True
        self._tune_ends = 0.0
        self._begun: dict[str, float] = {}
        self._awaited: dict[str, float] = {}
        waits = [model.settle_ms for model in self.circuit.sensors.values()]
        waits += [
            self.knobs.settle_ms,
            _PAD_SETTLE_MS * board.has_pad,
            self.host.link_ms + SNAPSHOT_MS * bool(board.field),
        ]
        self.settle_ms: float = max(waits)
        """The longest that one change needs to come out of ``poll``, the end of a glitch included."""

    def open(self, board: Board | None = None) -> Rig:
        """The real drivers on these chips, set up from ``board`` if it is given. Any earlier rig is closed.

        Polling this rig steps the bench first.
        """
        board = board or self.board
        if board.bridged != self.board.bridged:
            has, remedy = ("has a bridge", "Add") if self.board.bridged else ("has no bridge", "Remove")
            raise HardwareError(f"The simulated {self.board.name} {has}. {remedy} [bridge] in {board.name}.")
        self.close()
        self._rig = self.host.open(with_calibration(board))
        self._same_names = _wiring(board) == _wiring(self.board)
        self._begun[_SNAPSHOT] = self.settle_ms
        return _SteppingRig(self._rig, self._advance, self._heard, self._playing)

    def close(self) -> None:
        if self._rig:
            self._rig.close()
            self._rig, self._tune_ends = None, 0.0

    def put(self, site: str, tag: str | None = None, kind: str | None = "R2") -> None:
        """Set a piece on a site, on top of any that is there.

        A reader sees it only if it has a tag. A field sensor feels the plug of its ``kind``, if that has one.
        """
        if spot := self._spots.get(site):
            name = kind if spot.part.reads_colours else tag
            spot.pieces.append(name and name.upper())
            self._touch(spot)

    def remove(self, site: str) -> None:
        """Lift everything from a site."""
        if spot := self._spots.get(site):
            spot.pieces.clear()
            self._touch(spot)

    def set_field(self, site: str, x: float, y: float, z: float) -> None:
        """Make a field sensor feel so many mT from now on, in place of the pieces' field.

        ``x`` runs from a to e, ``y`` from rank 1 to rank 5, and ``z`` upwards. The chip adds its own noise and errors.
        """
        if not (self.circuit.field and site in self._spots):
            raise ValueError(f"{self.board.name} has no field sensor on {site!r}. Name a square of volcano-colour.")
        self.circuit.field.set_field(self._spots[site].channels[0], (x, y, z))
        self._begun[_FIELD] = _FIELD_SETTLE_MS

    def turn_tile(self, hex: str, sides: int | None) -> None:
        """Lay a hex's tile turned so many sides clockwise from its printed north, or with ``None`` lift it."""
        if spot := self._spots.get(f"{hex}.turn"):
            spot.pieces, spot.turned = [] if sides is None else [None], (sides or 0) % 6
            self._touch(spot)

    def glitch(self, site: str, ms: float, now: float) -> None:
        """The site's sensor reads the opposite of the truth, from ``now`` until the first step ``ms`` later."""
        if spot := self._spots.get(site):
            spot.glitch_ends = now + ms
            self._glitching[spot.site] = spot
            self._touch(spot)

    def stick(self, site: str, occupied: bool | None) -> None:
        """The site's sensor reads this whatever stands there, until ``None`` frees it."""
        if spot := self._spots.get(site):
            spot.stuck = occupied
            self._touch(spot)

    def press(self, button: str) -> None:
        self.knobs.button(button, down=True)

    def release(self, button: str) -> None:
        """It may follow ``press`` at once: the button stays down for long enough to count."""
        self.knobs.button(button, down=False)

    def turn(self, steps: int) -> None:
        """Turn the encoder so many detents clockwise."""
        self.knobs.turn(steps)

    def hold_to_pad(self, tag: str | None) -> None:
        if self.circuit.pad:
            self.circuit.pad.tags = [tag.upper()] if tag else []
            self._begun[_PAD] = _PAD_SETTLE_MS

    def unplug(self) -> None:
        """Pull the bridge's USB cable or, on a board without one, the cable to the sensors."""
        self.host.connect(False)
        self._begun[_CABLE] = self.settle_ms

    def replug(self) -> None:
        self.host.connect(True)
        self._begun[_SNAPSHOT] = self.settle_ms

    def fit(self, part: str, fitted: bool) -> None:
        """Connect the ``"display"`` or the ``"buzzer"``, or take it away. Both are fitted at first.

        A rig takes about a second to notice the display come or go, and ``settled`` waits for that.
        """
        chips = {_DISPLAY: self.circuit.display, "buzzer": self.circuit.buzzer}
        if part not in chips:
            raise ValueError(f'"{part}" cannot be fitted or taken away; name "display" or "buzzer"')
        if chip := chips[part]:
            chip.fit(fitted)
            if part == _DISPLAY and self._rig:
                self._begun[_DISPLAY] = _DISPLAY_SETTLE_MS

    def tunes(self) -> list[list[tuple[int, int]]]:
        """The last 1,000 tunes, as hertz and milliseconds decoded from the buzzer's pin. 150 ms of silence ends one."""
        return self.circuit.buzzer.tunes() if self.circuit.buzzer else []

    @property
    def sounding(self) -> bool:
        """Whether a tune is in progress. ``settled`` does not wait for it: poll at each ``due`` until it ends."""
        buzzer = self.circuit.buzzer
        return buzzer is not None and (buzzer.driven > 0 or self.circuit.wires.now < self._tune_ends)

    def display(self) -> list[str]:
        """The lines of text on the display, decoded from its chip's RAM. There are none while it is off."""
        return read_lines(self.display_pixels())

    def display_picture(self) -> tuple[tuple[bool, ...], ...]:
        """The modules of the QR code on the display, if it shows one, with ``True`` for dark."""
        return read_picture(self.display_pixels())

    def display_pixels(self) -> bytes:
        """The display's eight pages of 128 columns, each column a byte with its top pixel as the lowest bit."""
        return self.circuit.display.pixels() if self.circuit.display else bytes(1024)

    @property
    def drawing(self) -> bool:
        """Whether the rig has more to write to the display. ``settled`` waits for it."""
        # The real rigs say so, but it is no part of `Rig`, since only a simulation has a use for it.
        return getattr(self._rig, "drawing", False)

    def leds(self) -> dict[str, Colour]:
        """Every site that has an LED, with the colour decoded from what reached the strip."""
        return self.circuit.strip.colours() if self.circuit.strip else {}

    def step(self, now: float) -> None:
        """Bring the models up to this time."""
        self._advance(now)
        self.host.step(now)

    def _advance(self, now: float) -> None:
        self.circuit.wires.now = now
        for spot in [spot for spot in self._glitching.values() if spot.glitch_ends <= now]:
            spot.glitch_ends = inf
            del self._glitching[spot.site]
            self._touch(spot)
        if self._begun:
            self._awaited.update((what, now + wait) for what, wait in self._begun.items())
            self._begun.clear()
        self.knobs.step(now)

    @property
    def due(self) -> float:
        """When ``step`` next has work, or infinity. It is never in the past."""
        now = self.circuit.wires.now
        if self._begun:
            return now
        due = min(self.knobs.due, self.host.due, self.circuit.field.due if self.circuit.field else inf)
        for spot in self._glitching.values():
            due = min(due, spot.glitch_ends)
        return max(now, due)

    @property
    def settled(self) -> bool:
        """Whether ``poll`` has had its chance to report every action. It is often well before ``settle_ms``."""
        now = self.circuit.wires.now
        if self._begun or self._glitching or not self.knobs.settled or self.drawing:
            return False
        if self._rig and self.circuit.display and self._rig.has_display == self.circuit.display.fitted:
            self._awaited.pop(_DISPLAY, None)
        self._awaited = {what: until for what, until in self._awaited.items() if until > now}
        return not self._awaited

    def _touch(self, spot: Spot) -> None:
        spot.refresh()
        self._begun[spot.site] = spot.model.settle_ms

    def _playing(self, until: float) -> None:
        """A rest leaves no sign on the pin that the tune goes on."""
        self._tune_ends = until

    def _heard(self, event: Event) -> None:
        if isinstance(event, Snapshot):
            self._awaited.pop(_SNAPSHOT, None)
        elif isinstance(event, Offline):
            self._awaited.pop(_CABLE, None)
        elif isinstance(event, Tapped) and self.circuit.pad and event.tag in self.circuit.pad.tags:
            self._awaited.pop(_PAD, None)
        elif isinstance(event, Sensed) and self._same_names and event.reading == self._spots[event.site].reading:
            self._awaited.pop(event.site, None)


def _wiring(board: Board) -> dict[str, object]:
    return {table: part.model_dump(exclude={"debounce_ms"}) for table, part in board.sensors.items()}


class _SteppingRig(ForwardingRig):
    """Keeps the chips' time level with the drivers', and shows the bench what has been reported."""

    def __init__(
        self, rig: Rig, step: Callable[[float], None], heard: Callable[[Event], None], playing: Callable[[float], None]
    ) -> None:
        self._rig, self._step, self._heard, self._playing = rig, step, heard, playing

    def poll(self, now: float) -> list[Event]:
        self._step(now)
        events = self._rig.poll(now)
        for event in events:
            self._heard(event)
        return events

    def play(self, tones: Sequence[tuple[int, int]], now: float) -> None:
        self._step(now)
        self._rig.play(tones, now)
        self._playing(now + sum(ms for _, ms in tones))

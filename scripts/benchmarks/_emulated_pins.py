"""Joins an emulated RP2040's pins and buses to the models of a board's chips."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.i2c import R_TX_EMPTY

from hw.board import Board
from hw.kinds.readers import Pad
from hw.sim.circuit import Circuit
from hw.sim.matrix import SETTLE_US
from hw.sim.pico_timing import LATCH_MS
from hw.sim.strip import StripModel
from hw.sim.wires import Wires

_HEADER = [*range(23), 26, 27, 28]
_LEVELS = {GPIOPinState.LOW: False, GPIOPinState.HIGH: True}
_ONE_NS = 600  # A WS2812's zero is high for 400 ns, and its one for 800.
_I2C_BYTE_NS = 22_500  # nine bits at 400 kHz
_LONGEST_READ = 8


class EmulatedPins:
    """The emulator finishes a byte on a bus at once, so the time on the wire is added here."""

    def __init__(self, mcu: Any, board: Board, circuit: Circuit) -> None:
        self._mcu, self._wires = mcu, circuit.wires
        self._settle = mcu.clock.create_alarm(partial(self._wires.pause, SETTLE_US))
        self._driven: set[int] = set()
        listeners: dict[int, Callable[[Any, Any], None]] = {pin: partial(self._changed, pin) for pin in _HEADER}
        if circuit.strip:
            listeners[circuit.strip.pin] = _Strip(mcu.clock, circuit.strip).edge
        if board.buzzer:
            listeners[board.buzzer.pin] = _Tone(mcu.clock, self._wires[board.buzzer.pin].oscillate).edge
        if board.pad:
            listeners[board.pad.select] = _Reader(mcu, self._wires, board.pad).selected
        self.buses = {name: _I2c(mcu, self._wires, *part.i2c) for name, part in board.parts.items() if part.i2c}
        self._listening = [mcu.gpio[pin].add_listener(listener) for pin, listener in listeners.items()]
        for pin in _HEADER:
            wire, gpio = self._wires[pin], mcu.gpio[pin]
            self._changed(pin, gpio.value, None)
            gpio.set_input_value(wire.level)
            wire.changed = wire.changed or gpio.set_input_value

    def disconnect(self) -> None:
        for stop in self._listening:
            stop()

    def _changed(self, pin: int, state: Any, before: Any) -> None:
        wire = self._wires[pin]
        if state in _LEVELS:
            self._driven.add(pin)
            wire.drive(_LEVELS[state])
            if self._wires.on_pause:
                self._settle.schedule(1000 * SETTLE_US)
            return
        if pin in self._driven:
            self._driven.remove(pin)
            wire.drive(None)
        wire.pull(up=state == GPIOPinState.INPUT_PULL_UP)


class _Strip:
    """Reads bits from the widths of the pulses, and hands the frame over when the line has stayed low."""

    def __init__(self, clock: Any, strip: StripModel) -> None:
        self._clock, self._strip, self._latch = clock, strip, clock.create_alarm(self._latched)
        self._rose, self._bits = 0.0, ""

    def edge(self, state: Any, before: Any) -> None:
        if state == GPIOPinState.HIGH:
            self._rose = self._clock.nanos
        elif before == GPIOPinState.HIGH:
            self._bits += "1" if self._clock.nanos - self._rose > _ONE_NS else "0"
            self._latch.schedule(LATCH_MS * 1e6)

    def _latched(self) -> None:
        bits, self._bits = self._bits, ""
        self._strip.write(bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8)))


class _Tone:
    """Measures the square wave on a pin."""

    def __init__(self, clock: Any, sound: Callable[[int], None]) -> None:
        self._clock, self._sound, self._rose = clock, sound, 0.0

    def edge(self, state: Any, before: Any) -> None:
        if state == GPIOPinState.HIGH:
            period, self._rose = self._clock.nanos - self._rose, self._clock.nanos
            self._sound(round(1e9 / period))


class _Reader:
    """Feeds an MFRC522's model, which takes whole transfers, from a bus that sends a byte at a time."""

    def __init__(self, mcu: Any, wires: Wires, pad: Pad) -> None:
        self._bus, self._transfer = mcu.spi[pad.clock >> 3 & 1], wires.spi(pad.clock, pad.miso, pad.select)
        self._sent, self._reply = bytearray(), 0
        self._done = mcu.clock.create_alarm(lambda: self._bus.complete_transmit(self._reply))
        self._bus.on_transmit = self._byte

    @property
    def _reading(self) -> bool:
        return bool(self._sent and self._sent[0] & 0x80)

    def _byte(self, value: int) -> None:
        # In a read, each byte brings the register that the byte before it named.
        self._reply = self._transfer([self._sent[-1], 0])[1] if self._reading else 0
        self._sent.append(value)
        self._done.schedule(8e9 / self._bus.clock_frequency)

    def selected(self, state: Any, before: Any) -> None:
        if self._sent and not self._reading:
            self._transfer(bytes(self._sent))
        self._sent.clear()


class _I2c:
    """Feeds the models on an I2C bus, which take whole transfers, a byte at a time."""

    def __init__(self, mcu: Any, wires: Wires, sda: int, scl: int) -> None:
        self._write, self._read = partial(wires.i2c_write, sda, scl), partial(wires.i2c_read, sda, scl)
        self._address, self._sent, self._reply = 0, bytearray(), bytearray()
        self._clock, self._last_used, self.longest_silence_ms = mcu.clock, mcu.clock.nanos, 0.0
        self._finish: Callable[[], object] = lambda: None
        self._done = mcu.clock.create_alarm(lambda: self._finish())
        bus = self._bus = mcu.i2c[sda >> 1 & 1]
        bus.on_connect, bus.on_write_byte = self._connect, self._write_byte
        bus.on_read_byte, bus.on_stop = self._read_byte, self._stop

    def _after_a_byte(self, finish: Callable[[Any], object], result: object) -> None:
        self._finish = partial(finish, result)
        self._done.schedule(_I2C_BYTE_NS)

    def _connect(self, address: int, mode: Any) -> None:
        self._address, self._reply = address, bytearray()
        self.longest_silence_ms = max(self.longest_silence_ms, (self._clock.nanos - self._last_used) / 1e6)
        self._last_used = self._clock.nanos
        self._after_a_byte(self._connected, self._write(address, b""))

    def _connected(self, acknowledged: bool) -> None:
        self._bus.complete_connect(acknowledged)
        if not acknowledged:  # The real chip empties its queue and says so, but the emulator leaves out the second.
            self._bus._set_interrupts(R_TX_EMPTY)

    def _write_byte(self, value: int) -> None:
        self._sent.append(value)
        self._after_a_byte(self._bus.complete_write, True)

    def _read_byte(self, more: bool) -> None:
        if not self._reply:  # A chip's results stand still while it is read, so they are fetched together.
            self._reply = bytearray(_LONGEST_READ)
            self._read(self._address, self._sent.pop(), self._reply)
        self._after_a_byte(self._bus.complete_read, self._reply.pop(0))

    def _stop(self) -> None:
        if self._sent:
            self._write(self._address, bytes(self._sent))
        self._sent.clear()
        self._bus.complete_stop()

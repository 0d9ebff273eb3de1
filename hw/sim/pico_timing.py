"""A simulated Pico that takes time, for judging the delay from a touch to its light.

The wire times follow from the parts' data. The interpreter's costs are fitted to MicroPython on an emulated RP2040 at
125 MHz, on boards with a chain. ``scripts/bench emulated_pico`` says how well they fit.
"""

from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import count

from hw.sim.circuit import Circuit
from hw.sim.pico import SimulatedPico

_LOOP_MS = 1.05
_CHAIN_MS, _CHAIN_BIT_MS = 0.4, 0.0035
_SPI_TRANSFER_MS = 0.12
_SPI_BYTE_MS = 0.01
_I2C_TRANSFER_MS = 0.15
_I2C_BYTE_MS = 0.0225  # nine bits at 400 kHz
_READ_MS = 0.08  # a poll and a call
_BYTE_IN_MS = 0.02  # fetched, checked and parsed
_SEND_MS = 0.85  # a line's news noticed, formatted and sent
_USB_MS = 1.0  # a whole frame, each way
_PAINT_MS = 0.5
LED_MS = 0.03  # 24 bits on the wire
_CAP_MS = 0.009  # an LED's part in painting, and in the sum for the current cap
LATCH_MS = 0.3
_COLLECTION_MS, _COLLECTION_EVERY_MS = 12.0, 3000.0


class TimedPico(SimulatedPico):
    """Poll its rig at every ``due``: the firmware's loop goes round without rest, as on a real Pico."""

    def __init__(self, circuit: Circuit) -> None:
        self._busy_until = self._collected = circuit.wires.now
        self._arrived = b""
        self._later: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        super().__init__(circuit)

    def _work(self, now: float) -> None:
        if self.cable and self.cable.to_pico:
            data, self.cable.to_pico = self.cable.to_pico, b""
            self._at(now + _USB_MS, lambda: self._arrive(data))
        while self._later and self._later[0][0] <= now:
            heappop(self._later)[2]()
        if now >= self._busy_until:
            self._busy_until = now + _LOOP_MS
            self._step(now)
            if now // _COLLECTION_EVERY_MS != self._collected // _COLLECTION_EVERY_MS:
                self._collected = now
                self._busy_until += _COLLECTION_MS
        self.due = min(self._busy_until, self._later[0][0]) if self._later else self._busy_until

    def _at(self, when: float, happen: Callable[[], object]) -> None:
        heappush(self._later, (when, next(self._order), happen))

    def _arrive(self, data: bytes) -> None:
        self._arrived += data

    def waiting(self) -> bool:
        return bool(self._arrived)

    def read(self, count: int) -> bytes:
        data, self._arrived = self._arrived[:count], self._arrived[count:]
        self._busy_until += _READ_MS + len(data) * _BYTE_IN_MS
        return data

    def send(self, line: bytes) -> bool:
        deliver = super().send
        self._busy_until += _SEND_MS
        self._at(self._busy_until + _USB_MS, lambda: deliver(line))
        return True

    def chain(self, load: int, clock: int, data: int) -> Callable[[bytearray], None]:
        shift = super().chain(load, clock, data)

        def read(into: bytearray) -> None:
            self._busy_until += _CHAIN_MS + 8 * len(into) * _CHAIN_BIT_MS
            shift(into)

        return read

    def spi(self, clock: int, mosi: int, miso: int, select: int) -> Callable[[bytes], Sequence[int]]:
        exchange = super().spi(clock, mosi, miso, select)

        def transfer(data: bytes) -> Sequence[int]:
            self._busy_until += _SPI_TRANSFER_MS + len(data) * _SPI_BYTE_MS
            return exchange(data)

        return transfer

    def i2c(self, sda: int, scl: int, address: int) -> Callable[[bytes], bool]:
        transfer = super().i2c(sda, scl, address)

        def write(data: bytes) -> bool:
            answered = transfer(data)
            self._busy_until += _I2C_TRANSFER_MS + (1 + len(data) * answered) * _I2C_BYTE_MS
            return answered

        return write

    def strip(self, pin: int, count: int) -> Callable[[bytearray], None]:
        latch = super().strip(pin, count)

        def write(picture: bytearray) -> None:
            frame = bytearray(picture)
            self._busy_until += _PAINT_MS + count * _CAP_MS + len(frame) // 3 * LED_MS + LATCH_MS
            self._at(self._busy_until, lambda: latch(frame))

        return write

"""A model of the TMAG5273A at the level of its registers, from TI's data sheet SLYS045A."""

from collections.abc import Callable
from math import floor, sqrt
from random import Random

from hw.magnets import Vector

FACTORY_ADDRESS = 0x35
WORST_GAIN_ERROR, WORST_OFFSET, AXIS_MISMATCH = 0.2, 1.0, 0.01
POWER_UP_US = 270
(DEVICE_CONFIG_1, DEVICE_CONFIG_2, SENSOR_CONFIG_1, SENSOR_CONFIG_2) = range(4)
I2C_ADDRESS, DEVICE_ID, X_RESULT, CONV_STATUS = 0x0C, 0x0D, 0x12, 0x18
_CONTINUOUS = 2
_RANGES = {1: (40, 80), 2: (133, 266)}
_NOISE = {1: (0.125, 0.125, 0.068), 2: (0.147, 0.147, 0.089)}
"""In mT, for one conversion, by the chip's version."""
_OFFSET_DRIFT = 0.01
_TEMPCOS = (0, 0.0012, 0, 0.002)


class Tmag5273Chip:
    """Has the standard read and the continuous mode. Fields are in mT, on the chip's own axes.

    Its offsets drift with ``celsius`` as fast as the data sheet allows.
    """

    def __init__(self, clock: Callable[[], float], rng: Random, gain: float, offset: Vector, version: int = 2) -> None:
        self._clock, self._rng, self.offset, self.version = clock, rng, offset, version
        self.gains = (gain * (1 + rng.uniform(-1, 1) * AXIS_MISMATCH), gain * (1 + rng.uniform(-1, 1) * AXIS_MISMATCH), gain)
        self.celsius = 25.0
        self.fitted = True
        self.holds_bus = False
        """Whether it pulls SDA low whenever it has power."""
        self.powered = False
        self._field: Vector = (0, 0, 0)
        self._earlier_field, self._changed = self._field, 0.0
        self.brown_out()

    def brown_out(self) -> None:
        """Put every register as it is at power-on, the address among them."""
        self.registers = bytearray(0x1D)
        self.registers[I2C_ADDRESS:0x10] = FACTORY_ADDRESS << 1, self.version, 0x49, 0x54
        self.registers[CONV_STATUS] = 0x10
        self.address, self._pointer, self._converted = FACTORY_ADDRESS, 0, 0
        self._began = self._clock()

    def feel(self, field: Vector) -> None:
        if (now := self._clock()) > self._changed:
            self._earlier_field, self._changed = self._field, now
        self._field = field

    def write(self, data: bytes) -> None:
        if data:
            self._pointer = data[0] & 0x7F  # The high bit triggers a conversion in stand-by.
        for byte in data[1:]:
            if self._pointer <= I2C_ADDRESS:
                self.registers[self._pointer] = byte
            if self._pointer == DEVICE_CONFIG_2:
                self._began, self._converted = self._clock(), 0
            elif self._pointer == I2C_ADDRESS and byte & 1:
                self.address = byte >> 1
            self._pointer += 1

    def read(self, count: int) -> bytes:
        if self.registers[DEVICE_CONFIG_2] & 3 == _CONTINUOUS:
            self._convert()
        self._pointer += count
        return bytes(self.registers[self._pointer - count : self._pointer]).ljust(count, b"\0")

    def _convert(self) -> None:
        """Put the last whole conversion in the result registers."""
        registers = self.registers
        axes, samples = registers[SENSOR_CONFIG_1] >> 4 & 7, 1 << min(5, registers[DEVICE_CONFIG_1] >> 2 & 7)
        period = 0.025 * (1 + samples * axes.bit_count())
        if (done := floor((self._clock() - self._began) / period)) == self._converted:
            return
        self._converted, warmer = done, self.celsius - 25
        share = min(1, max(0, (self._began + done * period - self._changed) / period))
        compensation = 1 + _TEMPCOS[registers[DEVICE_CONFIG_1] >> 5 & 3] * warmer
        for axis in range(3):
            if axes >> axis & 1:
                field = share * self._field[axis] + (1 - share) * self._earlier_field[axis]
                noise = self._rng.gauss(0, _NOISE[self.version][axis] / sqrt(samples))
                felt = field * self.gains[axis] * compensation + self.offset[axis] + _OFFSET_DRIFT * warmer + noise
                full_scale = _RANGES[self.version][registers[SENSOR_CONFIG_2] >> (axis < 2) & 1]
                code = max(-0x8000, min(0x7FFF, round(felt / full_scale * 0x8000)))
                registers[X_RESULT + 2 * axis : X_RESULT + 2 * axis + 2] = code.to_bytes(2, signed=True)
        registers[CONV_STATUS] = done % 8 << 5 | registers[CONV_STATUS] & 0x10 | 1

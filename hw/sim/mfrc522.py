"""A model of the MFRC522 at the level of SPI bytes and registers, with tags in its field and faults to inject."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hw.sim.iso14443 import Tag, crc

_COMMAND, _COM_IRQ, _DIV_IRQ, _ERROR = 0x01, 0x04, 0x05, 0x06
_FIFO_DATA, _FIFO_LEVEL, _CONTROL, _BIT_FRAMING, _COLL = 0x09, 0x0A, 0x0C, 0x0D, 0x0E
_MODE, _TX_MODE, _RX_MODE, _TX_CONTROL, _TX_ASK = 0x11, 0x12, 0x13, 0x14, 0x15
_CRC_HIGH, _CRC_LOW, _MOD_WIDTH, _RF_CFG = 0x21, 0x22, 0x24, 0x26
_T_MODE, _T_PRESCALER, _T_RELOAD_HIGH, _T_RELOAD_LOW, _VERSION = 0x2A, 0x2B, 0x2C, 0x2D, 0x37

_CALC_CRC, _TRANSCEIVE, _SOFT_RESET = 0x03, 0x0C, 0x0F
_AFTER_RESET = {
    _COMMAND: 0x20,
    _COM_IRQ: 0x14,
    _CONTROL: 0x10,
    _COLL: 0xA0,
    _MODE: 0x3F,
    _TX_CONTROL: 0x80,
    _MOD_WIDTH: 0x26,
    _RF_CFG: 0x48,
}
_FIFO_SIZE = 64

_CARRIER_KHZ = 13_560
_BIT_MS = 128 / _CARRIER_KHZ
_REPLY_DELAY_MS = 0.09
# The slowest that the parts may be. A hair is taken off so that rounding never makes an exact wait too short.
_RESTART_MS = 50 - 1e-3
_TAG_POWER_MS = 5 - 1e-3


class _Outcome(NamedTuple):
    """How the exchange now on the air will end."""

    at: float
    interrupts: int
    data: bytes = b""
    error: int = 0


def _air_ms(length: int, last_bits: int = 0) -> float:
    """A frame has a start bit, a parity bit after each whole byte, and an end."""
    return _BIT_MS * (2 + (9 * (length - 1) + last_bits if last_bits else 9 * length))


class Mfrc522Chip:
    """One reader. ``clock`` gives the time in milliseconds; a reply is ready only after its time on the air.

    A "read", for the faults, is one spell with the field on.
    """

    def __init__(self, clock: Callable[[], float], version: int = 0x92) -> None:
        self._clock = clock
        self._version = version
        self._tags: dict[str, Tag] = {}
        self._arrived: dict[str, float] = {}
        self._field_changed = self._awake_at = float("-inf")
        self._drops = self._garbles = self._zeros = 0
        self._dropping = self._garbling = False
        self._phantom: Tag | None = None
        self._mask = b""
        self.dead: int | None = None
        """Set to 0x00 or 0xFF for a reader that is not connected: the level at which its data line sticks."""
        self.drop_every = 0
        """Set to 17 and no tag answers in every 17th read."""
        self.reads = 0
        self.resets = 0
        self._restart()

    @property
    def tags(self) -> tuple[str, ...]:
        """The UIDs, in hex, of the tags within range. Assign to move tags; those that stay keep their state."""
        return tuple(self._tags)

    @tags.setter
    def tags(self, uids: Iterable[str]) -> None:
        self._tags = {uid: self._tags.get(uid) or Tag(bytes.fromhex(uid)) for uid in uids}
        self._arrived = {uid: self._arrived.get(uid, self._clock()) for uid in self._tags}

    @property
    def field_on(self) -> bool:
        return self._registers[_TX_CONTROL] & 0x03 == 0x03

    def drop(self, reads: int = 1) -> None:
        """No tag answers in the next few reads."""
        self._drops = reads

    def garble(self, reads: int = 1, mask: bytes = b"\x00\x10") -> None:
        """Flip these bits of the UID bytes on their way in, unnoticed by the parity check."""
        self._garbles, self._mask = reads, mask

    def zero(self, reads: int = 1) -> None:
        """The next few reads find a UID of zeros that passes every check."""
        self._zeros = reads

    def go_deaf(self) -> None:
        """Hear no tag until the next reset, while every register looks right."""
        self._deaf = True

    def brown_out(self) -> None:
        """A dip in the supply: the chip restarts and forgets its settings."""
        self._restart()

    def transfer(self, data: Sequence[int]) -> list[int]:
        """One SPI exchange, from chip select falling to its rising."""
        if self.dead is not None:
            return [self.dead] * len(data)
        now = self._clock()
        if self._outcome and now >= self._outcome.at:
            self._finish(self._outcome)
        if data[0] & 0x80:
            return [0, *[self._read(address >> 1 & 0x3F, now) for address in data[:-1]]]
        if now >= self._awake_at:
            for value in data[1:]:
                was_started = self._started
                self._write(data[0] >> 1, value, now)
                if self._started and not was_started:
                    self._send(self._registers[_BIT_FRAMING] & 0x07, now)
        return [0] * len(data)

    @property
    def _started(self) -> bool:
        """Whether Transceive has its StartSend. The chip never clears that bit; left set, it starts the next frame."""
        return self._registers[_COMMAND] & 0x1F == _TRANSCEIVE and self._registers[_BIT_FRAMING] & 0x80 != 0

    def _restart(self) -> None:
        self._registers = bytearray(_AFTER_RESET.get(register, 0) for register in range(64))
        self._fifo = bytearray()
        self._outcome: _Outcome | None = None
        self._deaf = False

    def _read(self, register: int, now: float) -> int:
        if register == _FIFO_DATA:
            return self._fifo.pop(0) if self._fifo else 0
        if register == _FIFO_LEVEL:
            return len(self._fifo)
        if register == _VERSION:
            return self._version
        if register == _COMMAND and now < self._awake_at:
            return 0x30
        return self._registers[register]

    def _write(self, register: int, value: int, now: float) -> None:
        registers = self._registers
        if register == _FIFO_DATA:
            if len(self._fifo) < _FIFO_SIZE:
                self._fifo.append(value)
            else:
                registers[_ERROR] |= 0x10
        elif register == _COMMAND:
            self._command(value, now)
        elif register in (_COM_IRQ, _DIV_IRQ):
            registers[register] = registers[register] | value & 0x7F if value & 0x80 else registers[register] & ~value
        elif register == _FIFO_LEVEL:
            if value & 0x80:
                self._fifo.clear()
                registers[_ERROR] &= ~0x10
        elif register == _TX_CONTROL:
            self._switch_field(value, now)
        elif register != _ERROR:
            registers[register] = value

    def _command(self, value: int, now: float) -> None:
        self._outcome = None
        self._registers[_COMMAND] = value
        if value & 0x0F == _SOFT_RESET:
            self._switch_field(0x80, now)
            self._restart()
            self._awake_at = now + _RESTART_MS
            self.resets += 1
        elif value & 0x0F == _CALC_CRC:
            preset = (0x0000, 0x6363, 0xA671, 0xFFFF)[self._registers[_MODE] & 0x03]
            self._registers[_CRC_LOW], self._registers[_CRC_HIGH] = crc(bytes(self._fifo), preset)
            self._fifo.clear()
            self._registers[_DIV_IRQ] |= 0x04

    def _switch_field(self, value: int, now: float) -> None:
        was_on = self.field_on
        self._registers[_TX_CONTROL] = value
        if self.field_on == was_on:
            return
        if not was_on:
            if now - self._field_changed >= _TAG_POWER_MS:
                for tag in self._tags.values():
                    tag.lose_power()
            self._begin_read()
        self._field_changed = now

    def _begin_read(self) -> None:
        self.reads += 1
        self._dropping = self._drops > 0 or (self.drop_every > 0 and self.reads % self.drop_every == 0)
        self._garbling = self._garbles > 0
        self._phantom = Tag(bytes(4)) if self._zeros > 0 else None
        self._drops -= 1
        self._garbles -= 1
        self._zeros -= 1

    def _listeners(self, now: float) -> list[Tag]:
        registers = self._registers
        modulated = registers[_TX_ASK] & 0x40 and not registers[_TX_MODE] and not registers[_RX_MODE]
        if not (self.field_on and modulated) or now - self._field_changed < _TAG_POWER_MS:
            return []
        if self._deaf or self._dropping:
            return []
        if self._phantom:
            return [self._phantom]
        return [tag for uid, tag in self._tags.items() if now - self._arrived[uid] >= _TAG_POWER_MS]

    def _send(self, last_bits: int, now: float) -> None:
        registers = self._registers
        frame = bytes(self._fifo)
        self._fifo.clear()
        registers[_ERROR] = 0
        sent = now + _air_ms(len(frame), last_bits)
        replies = [reply for tag in self._listeners(now) if (reply := tag.hear(frame, last_bits))]
        timeout = float("inf")
        if registers[_T_MODE] & 0x80:
            prescaler = (registers[_T_MODE] & 0x0F) << 8 | registers[_T_PRESCALER]
            ticks = registers[_T_RELOAD_HIGH] << 8 | registers[_T_RELOAD_LOW]
            timeout = (2 * prescaler + 1) * (ticks + 1) / _CARRIER_KHZ
        if replies and timeout > _REPLY_DELAY_MS:
            self._outcome = self._receive(replies, sent + _REPLY_DELAY_MS)
        else:
            self._outcome = _Outcome(sent + timeout, 0x41)

    def _receive(self, replies: list[bytes], start: float) -> _Outcome:
        data = replies[0]
        end = start + _air_ms(len(data))
        first = int.from_bytes(data, "little")
        differing = 0
        for reply in replies[1:]:
            differing |= first ^ int.from_bytes(reply, "little")
        if differing:
            position = (differing & -differing).bit_length()
            self._registers[_COLL] = self._registers[_COLL] & 0x80 | position & 0x1F
            return _Outcome(end, 0x62, (first | differing).to_bytes(len(data), "little"), 0x08)
        if self._garbling and len(data) == 5:
            data = (first ^ int.from_bytes(self._mask, "little")).to_bytes(5, "little")
        return _Outcome(end, 0x60, data)

    def _finish(self, outcome: _Outcome) -> None:
        self._outcome = None
        self._fifo += outcome.data
        self._registers[_COM_IRQ] |= outcome.interrupts
        self._registers[_ERROR] |= outcome.error

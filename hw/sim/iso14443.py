"""An ISO 14443-A tag as far as its selection: the states and frames that an NTAG213 or a Classic 1K goes through."""

from enum import Enum, auto
from functools import lru_cache, reduce
from operator import xor

_REQA, _WUPA = b"\x26", b"\x52"
_HALT = b"\x50\x00\x57\xcd"
_SELECT = (0x93, 0x95, 0x97)


@lru_cache(maxsize=512)
def crc(data: bytes, preset: int = 0x6363) -> bytes:
    """CRC_A, bit by bit as the standard defines it, low byte first."""
    value = preset
    for byte in data:
        value ^= byte
        for _ in range(8):
            value = value >> 1 ^ (0x8408 if value & 1 else 0)
    return value.to_bytes(2, "little")


class _State(Enum):
    IDLE = auto()
    READY = auto()
    ACTIVE = auto()
    HALT = auto()


class Tag:
    """One tag, with a UID of 4, 7 or 10 bytes. Resolving a collision bit by bit is not modelled."""

    def __init__(self, uid: bytes) -> None:
        if len(uid) not in (4, 7, 10):
            raise ValueError(f"A tag's UID has 4, 7 or 10 bytes, and {uid.hex().upper()} has {len(uid)}.")
        parts = [b"\x88" + uid[start : start + 3] for start in range(0, len(uid) - 4, 3)] + [uid[-4:]]
        self._parts = [part + bytes([reduce(xor, part)]) for part in parts]
        self._atqa = bytes([(len(parts) - 1) << 6 | 0x04, 0x00])
        self._sak = 0x08 if len(uid) == 4 else 0x00
        self._level = 0
        self._state = self._asleep = _State.IDLE

    def lose_power(self) -> None:
        self._state = self._asleep = _State.IDLE

    def hear(self, frame: bytes, last_bits: int) -> bytes | None:
        """The reply to a frame whose last byte has ``last_bits`` bits (0 for all eight), or ``None`` for silence."""
        if self._state in (_State.IDLE, _State.HALT):
            if last_bits == 7 and (frame == _WUPA or (frame == _REQA and self._state is _State.IDLE)):
                self._asleep, self._state, self._level = self._state, _State.READY, 0
                return self._atqa
            return None
        if self._state is _State.READY and not last_bits:
            select, part = _SELECT[self._level], self._parts[self._level]
            if frame == bytes([select, 0x20]):
                return part
            if frame[:-2] == bytes([select, 0x70]) + part and frame[-2:] == crc(frame[:-2]):
                return self._selected()
        halted = self._state is _State.ACTIVE and frame == _HALT and not last_bits
        self._state = _State.HALT if halted else self._asleep
        return None

    def _selected(self) -> bytes:
        self._level += 1
        if self._level == len(self._parts):
            self._state = _State.ACTIVE
        sak = bytes([self._sak if self._state is _State.ACTIVE else 0x04])
        return sak + crc(sak)

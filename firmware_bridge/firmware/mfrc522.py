"""The MFRC522 RFID reader, for the Pico and the Pi alike.

Nothing here sleeps. A slow operation is a generator: each value that it yields is a wait in milliseconds, and what
it returns is its result::

    found, uid = yield from reader.read()
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Sequence

# What a read can find. Only NOTHING is evidence that a tag has gone.
NOTHING = "nothing"
TAG = "tag"
SEVERAL = "several"
GARBLED = "garbled"
DEAD = "dead"

_COMMAND = 0x01
_COM_IRQ = 0x04
_ERROR = 0x06
_FIFO_DATA = 0x09
_FIFO_LEVEL = 0x0A
_CONTROL = 0x0C
_BIT_FRAMING = 0x0D
_TX_CONTROL = 0x14
_T_PRESCALER = 0x2B
_VERSION = 0x37

_IDLE = 0x00
_TRANSCEIVE = 0x0C
_SOFT_RESET = 0x0F
_START_SEND = 0x80
_RECEIVED = 0x20
_TIMED_OUT = 0x01
_COLLISION = 0x08
_DAMAGED = 0x13  # overflow, parity, protocol

_PRESCALER = 0xA9
_SETTINGS = (
    (0x12, 0x00),  # send and receive at 106 kbit/s, with no automatic CRC
    (0x13, 0x00),
    (0x24, 0x26),  # modulation width
    (0x2A, 0x80),  # the timer starts when a frame has been sent,
    (_T_PRESCALER, _PRESCALER),  # ticks every 25 microseconds,
    (0x2C, 0x00),  # and gives up after half a millisecond: five times as long as a tag takes to begin its reply
    (0x2D, 20),
    (0x15, 0x40),  # 100% ASK
    (0x11, 0x3D),  # CRC_A's preset
)

_RESET_MS = 50
_POWER_UP_MS = 5
_PATIENCE_MS = 10
_WUPA = b"\x52"
_CASCADE_TAG = 0x88


def crc_a(data: bytes) -> bytes:
    """The two check bytes that end an ISO 14443-A frame."""
    crc = 0x6363
    for byte in data:
        byte ^= crc & 0xFF
        byte ^= (byte << 4) & 0xFF
        crc = (crc >> 8) ^ (byte << 8) ^ (byte << 3) ^ (byte >> 4)
    return bytes((crc & 0xFF, crc >> 8))


def _reading(*registers: int) -> bytes:
    return bytes([0x80 | register << 1 for register in registers] + [0])


_READ_HEALTH = _reading(_VERSION, _T_PRESCALER)
_READ_OUTCOME = _reading(_COM_IRQ, _ERROR, _FIFO_LEVEL, _CONTROL)


class Mfrc522:
    """One reader. ``transfer`` exchanges bytes with it over SPI (mode 0, near 1 MHz) under one chip select."""

    def __init__(self, transfer: "Callable[[bytes], Sequence[int]]") -> None:
        self._transfer = transfer
        self._set_up = False

    def reset(self) -> "Generator[int, None, bool]":
        """Restart and set up the chip, which also cures one that has gone deaf. Returns whether it answers."""
        self._write(_COMMAND, _SOFT_RESET)
        yield _RESET_MS
        for register, value in _SETTINGS:
            self._write(register, value)
        self._set_up = True
        return self.healthy()

    def healthy(self) -> bool:
        """Whether the chip answers and still holds our settings, which a dip in its supply wipes."""
        _, version, prescaler = self._transfer(_READ_HEALTH)
        # Clones report all manner of versions. Only a line stuck low or high means that nothing is there.
        return self._set_up and version not in (0x00, 0xFF) and prescaler == _PRESCALER

    def antenna(self, on: bool) -> None:
        """Switch the field. ``read`` does this itself; switch it off if you abandon a read part way."""
        self._write(_TX_CONTROL, 0x83 if on else 0x80)

    def read(self) -> "Generator[int, None, tuple[str, str | None]]":
        """Look once, with the field on only meanwhile. Returns what was found, and for ``TAG`` the UID in hex.

        This takes about 7 ms with no tag and 12 ms with one. A chip that is new or unhealthy is reset first.
        """
        if not self.healthy() and not (yield from self.reset()):
            return DEAD, None
        self.antenna(True)
        yield _POWER_UP_MS
        found, uid = yield from self._identify()
        self.antenna(False)
        if found == DEAD or (found != TAG and not self.healthy()):
            # The chip failed part way, so its silence says nothing about the tag.
            self._set_up = False
            return DEAD, None
        return found, uid

    def _identify(self) -> "Generator[int, None, tuple[str, str | None]]":
        found, _ = yield from self._exchange(_WUPA, 2, 7)
        if found == NOTHING:
            # A tag still awake from an earlier read takes a request as an error and goes idle without a word.
            found, _ = yield from self._exchange(_WUPA, 2, 7)
        if found != TAG:
            return found, None
        uid = b""
        for level in (0x93, 0x95, 0x97):
            found, part, more = yield from self._select(level)
            if found != TAG:
                # Something answered the request, so falling silent now is no sign of an empty site.
                return (GARBLED if found == NOTHING else found), None
            uid += part
            if not more:
                # Zeros pass the XOR check, and are what a failing reader tends to make up.
                return (TAG, uid.hex().upper()) if any(uid) else (GARBLED, None)
        return GARBLED, None

    def _select(self, level: int) -> "Generator[int, None, tuple[str, bytes, bool]]":
        """Read and confirm one cascade level. Returns what was found, its part of the UID, and whether more follows."""
        found, part = yield from self._exchange(bytes((level, 0x20)), 5)
        if found != TAG:
            return found, b"", False
        if part[0] ^ part[1] ^ part[2] ^ part[3] != part[4]:
            return GARBLED, b"", False
        frame = bytes((level, 0x70)) + part
        found, sak = yield from self._exchange(frame + crc_a(frame), 3)
        if found != TAG:
            return found, b"", False
        more = bool(sak[0] & 0x04)
        if crc_a(sak[:1]) != sak[1:] or (more and part[0] != _CASCADE_TAG):
            return GARBLED, b"", False
        return TAG, part[1:4] if more else part[:4], more

    def _exchange(self, frame: bytes, length: int, last_bits: int = 0) -> "Generator[int, None, tuple[str, bytes]]":
        """Send a frame and collect a reply of ``length`` whole bytes."""
        self._write(_COMMAND, _IDLE)
        self._write(_COM_IRQ, 0x7F)
        self._write(_FIFO_LEVEL, 0x80)
        self._transfer(bytes((_FIFO_DATA << 1,)) + frame)
        # StartSend is still set from the last frame, and would send this one at once, with that one's last bits.
        self._write(_BIT_FRAMING, last_bits)
        self._write(_COMMAND, _TRANSCEIVE)
        self._write(_BIT_FRAMING, _START_SEND | last_bits)
        for _ in range(_PATIENCE_MS):
            yield 1
            _, interrupts, error, level, control = self._transfer(_READ_OUTCOME)
            if interrupts & (_RECEIVED | _TIMED_OUT):
                break
        else:
            return DEAD, b""
        if error & _COLLISION:
            return SEVERAL, b""
        if not interrupts & _RECEIVED and not error & _DAMAGED:
            return NOTHING, b""
        if error & _DAMAGED or level & 0x7F != length or control & 0x07:
            return GARBLED, b""
        return TAG, bytes(self._transfer(bytes((0x80 | _FIFO_DATA << 1,)) * length + b"\0")[1:])

    def _write(self, register: int, value: int) -> None:
        self._transfer(bytes((register << 1, value)))

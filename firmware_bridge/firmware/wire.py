"""Lines on the serial link, the same at both ends: ``$words*crc32`` and a newline. See docs/bridge-protocol.md."""

from binascii import crc32

VERSION = 1
MAX_LINE = 240
"""The most bytes in a line, from ``$`` to the newline inclusive."""
MAX_TEXT = MAX_LINE - 11
MAX_INPUTS = 512
MAX_LEDS = 256
MAX_FIELD_SENSORS = 32

# The states of a field sensor.
HELD, MOVING, PAUSED, AT_REST, MISSING, HOLDS_BUS, FORGOT = range(7)

MAX_TONES = 24
LOWEST_HZ = 100
HIGHEST_HZ = 8000
LONGEST_TONE_MS = 0xFFFF

MAX_PIECE = 15
"""The most bytes in one write to the display. More would hold up a Pi's bus, or a Pico's reading, for 2 ms."""
DISPLAY_OFF = b"\x00\xae\x8d\x10"
"""The write that darkens an SSD1306 and stops its charge pump."""

# Flags of a ``lights`` line.
CLEAR = 1
SHOW = 2
LIGHTS_PERIOD = 1000
"""Lines of lights are numbered modulo this."""

RUN = 0x80
"""A byte of ``RUN + n`` from the host promises that ``n`` more are in the same USB packet."""
LONGEST_RUN = 63


def _check(text: bytes) -> bytes:
    return ("*%08x" % crc32(text)).encode()


def encode(text: str) -> bytes:
    data = text.encode()
    return b"$" + data + _check(data) + b"\n"


def in_runs(data: bytes) -> bytes:
    """Cut what the host sends into USB packets, each beginning with its length.

    MicroPython can only ask whether one byte is waiting, and asking before each byte is its slowest work.
    """
    runs = [data[start : start + LONGEST_RUN] for start in range(0, len(data), LONGEST_RUN)]
    return b"".join(bytes((RUN + len(run),)) + run for run in runs)


class Decoder:
    """Finds the intact lines in a stream, however it is split and whatever lies between them."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, data: bytes) -> "list[list[str]]":
        """The words of each intact line that ``data`` completes."""
        lines = (self._rest + data).split(b"\n")
        self._rest = lines.pop()[-MAX_LINE:]
        found = []
        for line in lines:
            start = line.rfind(b"$")
            line = line[start + 1 :].rstrip(b"\r")
            text = line[:-9]
            if start >= 0 and 0 < len(text) <= MAX_TEXT and line[-9:] == _check(text):
                try:
                    found.append(text.decode().split(" "))
                except UnicodeError:
                    continue
        return found

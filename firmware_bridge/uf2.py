"""Reads a UF2 image of MicroPython, and says which chips it is for."""

import struct
from dataclasses import dataclass
from pathlib import Path

from firmware_bridge.ports import BridgeError

_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_MOST_BYTES = 32 << 20  # The largest flash, 16 MB, in blocks that are half full.
# A Pico 2 runs an Arm or a RISC-V image. Its images may also hold a block of no chip's family, which is passed over.
_MODELS = {0xE48BFF56: "Pico", 0xE48BFF59: "Pico 2", 0xE48BFF5A: "Pico 2"}
_DOWNLOAD = "Download the .uf2 file for your Pico from micropython.org."


@dataclass(frozen=True, slots=True)
class Image:
    """A whole UF2 file, and the models of Pico that can run it."""

    data: bytes
    models: frozenset[str]


def read_image(path: Path) -> Image:
    """Read and check a file. Raises ``BridgeError``, since a Pico ignores a wrong one without a word."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES)
    except PermissionError:
        raise BridgeError(f"{path} may not be read by the account that flashes. Copy it to /tmp.") from None
    except OSError as error:
        raise BridgeError(f"{path} cannot be read: {error.strerror}. Give the path of a .uf2 file.") from None
    if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
        raise BridgeError(f"{path} is not a UF2 image. {_DOWNLOAD}")
    damaged = BridgeError(f"{path} is damaged or cut short. Download it again.")
    if len(data) % _BLOCK.size:
        raise damaged
    missing: dict[int, int] = {}
    payloads = []
    for first, second, flags, _, size, _, total, family, payload, last in _BLOCK.iter_unpack(data):
        if (first, second, last) != _MAGIC:
            raise damaged
        if flags & _HAS_FAMILY and family in _MODELS:
            missing[family] = missing.get(family, total) - 1
            payloads.append(payload[:size])
    if not missing:
        raise BridgeError(f"{path} is for another kind of board than a Pico or a Pico 2. {_DOWNLOAD}")
    if any(missing.values()):
        raise damaged
    if b"MicroPython" not in b"".join(payloads):
        raise BridgeError(f"{path} holds some other program than MicroPython. {_DOWNLOAD}")
    return Image(data, frozenset(_MODELS[family] for family in missing))

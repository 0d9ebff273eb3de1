"""Finds a Pico that is in BOOTSEL mode, as a new one is, and writes an image to the drive that it shows. Linux only."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from firmware_bridge.ports import BridgeError

_ROOT = Path("/")
_MODELS = {("2e8a", "0003"): "Pico", ("2e8a", "000f"): "Pico 2"}


@dataclass(frozen=True, slots=True)
class Bootloader:
    """A Pico in BOOTSEL mode. ``usb`` is its folder in sysfs."""

    model: str
    usb: Path

    def write(self, image: bytes) -> None:
        """Send an image, after which the Pico restarts by itself. Raises ``BridgeError`` if it cannot be begun."""
        # The Pico leaves as soon as it has the last block, which can fail the write. Its return is what shows success.
        with suppress(OSError), self._open() as drive:
            drive.write(image)
            drive.flush()
            os.fsync(drive)

    def _open(self) -> BinaryIO:
        disk = next((path.name for path in self.usb.glob("*/host*/target*/*/block/*")), None)
        if disk is None:
            raise BridgeError(f"The {self.model} does not show its drive yet. Wait a few seconds, and flash again.")
        folder = _mount_point(disk)
        try:
            if folder and os.access(folder, os.W_OK):
                return (folder / "micropython.uf2").open("wb")
            # The boot ROM takes a UF2 block from whichever sector it is written to, so no file system is needed.
            return (_ROOT / "dev" / disk).open("r+b")
        except OSError as error:
            raise BridgeError(
                f"The {self.model}'s drive, /dev/{disk}, cannot be written: {error.strerror}. "
                "Mount it, or run `sudo scripts/install-pi` and log in again. Then flash again."
            ) from None


def find_bootloaders() -> list[Bootloader]:
    """Return every Pico that is in BOOTSEL mode."""
    found = []
    for usb in sorted(_ROOT.glob("sys/bus/usb/devices/*")):
        with suppress(OSError):  # An interface has no such files, and a device may just have gone.
            vendor, product = ((usb / name).read_text().strip() for name in ("idVendor", "idProduct"))
            if model := _MODELS.get((vendor, product)):
                found.append(Bootloader(model, usb))
    return found


def _mount_point(disk: str) -> Path | None:
    mounts = os.fsdecode((_ROOT / "proc/mounts").read_bytes())
    if found := re.search(rf"^/dev/{disk}\d* (\S+)", mounts, re.MULTILINE):
        # The kernel writes a space as \040.
        return Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), found[1]))
    return None

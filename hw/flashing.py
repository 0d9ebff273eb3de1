"""Finds Picos, and installs the firmware on one."""

from collections.abc import Callable
from pathlib import Path

from firmware_bridge import tools
from firmware_bridge.ports import BridgeError
from firmware_bridge.tools import Found as Found
from firmware_bridge.tools import find_bridges as find_bridges
from hw.rig import HardwareError


def flash(port: str | None = None, say: Callable[[str], object] = lambda _: None, image: Path | None = None) -> Found:
    """Install the firmware on the Pico at ``port``, or on the only one, and wait until it answers.

    ``say`` is told of each step. An ``image`` of MicroPython goes first, to a Pico in BOOTSEL mode.
    Raises ``HardwareError``.
    """
    try:
        return tools.flash(port, say, image)
    except BridgeError as error:
        raise HardwareError(str(error)) from error

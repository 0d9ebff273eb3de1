"""Opens the real hardware that a board file names. A board pays only for the libraries that it uses."""

from __future__ import annotations

import fcntl
import struct
from functools import cache, partial
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from hw.rig import HardwareError, Rig

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from hw.board import Board
    from hw.drivers.strips import Strip
    from hw.parts import Leds

_DEVICES = Path("/dev")
_HEADER_LABELS = (b"pinctrl-rp1", b"pinctrl-bcm2711", b"pinctrl-bcm2835")
_GET_CHIP_INFO = 0x8044B401
_CHIP_INFO = struct.Struct("32s32sI")  # name, label and number of lines


def open_rig(board: Board) -> Rig:
    """Open the board or raise ``HardwareError``. It never falls back to simulation.

    A bridged board opens even with its cable out, and is ``Offline`` until the bridge is found.
    """
    if board.bridged:
        from hw.bridged import BridgedRig

        return BridgedRig(board)
    from hw.direct import DirectRig

    factory = _pin_factory(board.gpiochip)
    open_strip = partial(_open_strip, model=factory.board_info.model)
    return DirectRig(board, factory, open_strip, display_writer=_display_writer())


@cache
def _display_writer() -> Executor:
    """Return one thread for every rig, so that the last one's switching off cannot overtake the next one's drawing."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1, "display")


def header_chip(devices: Path) -> int:
    """Return the number of the gpiochip that has the header's pins, which differs from kernel to kernel.

    Raises ``PermissionError`` if it may be among those that cannot be asked, and otherwise ``HardwareError``.
    """
    refusal = None
    for path in sorted(devices.glob("gpiochip[0-9]*")):
        try:
            with path.open("rb", buffering=0) as chip:
                _, label, _ = _CHIP_INFO.unpack(fcntl.ioctl(chip, _GET_CHIP_INFO, bytes(_CHIP_INFO.size)))
        except PermissionError as error:
            refusal = refusal or error
        except OSError:
            continue
        else:
            if label.rstrip(b"\0") in _HEADER_LABELS:
                return int(path.name.removeprefix("gpiochip"))
    raise refusal or HardwareError(
        "No gpiochip has the label of a Pi's header. "
        "Set gpiochip in the board file to the number that `gpiodetect` shows for the header."
    )


def _pin_factory(chip: int | None) -> Any:
    """lgpio's, by name: gpiozero's own search could settle on mock pins, or on a library that a Pi 5 defeats."""
    from gpiozero import PinUnknownPi
    from gpiozero.pins import local

    try:
        local.get_pi_revision()
    except (PinUnknownPi, OSError, ValueError) as error:
        raise HardwareError(
            "This board is wired to a Raspberry Pi's pins, and this computer is not a Pi. "
            "Run magmaboard on the Pi, or choose a board that has a Pico or is simulated."
        ) from error
    try:
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, AttributeError) as error:  # The package index has an empty stub of lgpio for some Pythons.
        raise HardwareError(
            "The pin library lgpio is missing. Run `sudo apt install python3-lgpio`, "
            "and make the virtual environment with --system-site-packages."
        ) from error
    except OSError as error:
        raise HardwareError(f"lgpio cannot start ({error}). Run magmaboard in a writable folder.") from error
    try:
        chip = header_chip(_DEVICES) if chip is None else chip
        return LGPIOFactory(chip=chip)
    except HardwareError:
        raise
    except Exception as error:  # lgpio's own, which cannot be named before it is imported
        device = "The Pi's GPIO device" if chip is None else f"/dev/gpiochip{chip}"
        raise HardwareError(
            f"{device} cannot be opened ({error}). Join the group gpio with `sudo adduser $USER gpio`, "
            "or set gpiochip in the board file to the number that `gpiodetect` shows for the header."
        ) from error


def _open_strip(leds: Leds, model: str) -> Strip:
    from hw.registry import LED_DRIVERS

    pi_5 = model.removeprefix("CM").startswith("5")
    name = leds.driver if leds.driver != "auto" else "neopixel" if pi_5 else "rpi_ws281x"
    strip: Strip = resolve_name(LED_DRIVERS[name].driver)(leds)
    return strip

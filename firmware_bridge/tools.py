"""One-off jobs for the command line: asking what is plugged in, and installing the firmware. These do wait."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_bridge.bootloader import find_bootloaders
from firmware_bridge.firmware.wire import VERSION, Decoder, encode
from firmware_bridge.messages import Greeting, no_answer
from firmware_bridge.ports import BridgeError, Device, SerialPort, find_devices, not_found
from firmware_bridge.uf2 import read_image

_PACKAGE = "magmabridge"
_MAKE_PACKAGE = f"import os\nif {_PACKAGE!r} not in os.listdir(): os.mkdir({_PACKAGE!r})"
_FLASH_SECONDS = 120
_RESTART_SECONDS = 15
_FIRST_START_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Found:
    """What was learnt about one port. With no ``problem``, the right firmware answered."""

    port: str
    serial_number: str | None = None
    identity: str | None = None
    version: int | None = None
    problem: str | None = None
    """The cause and the remedy."""


def find_bridges(port: str | None = None, serial_number: str | None = None, seconds: float = 1.5) -> list[Found]:
    """Greet every Pico, or those that the arguments name, waiting up to ``seconds`` for each. No pin is touched."""
    return [_identify(device, seconds) for device in find_devices(port, serial_number)]


def _identify(device: Device, seconds: float) -> Found:
    try:
        with closing(SerialPort(device.name)) as port:
            greeting = _greet(port, seconds)
    except BridgeError as error:
        return Found(*device, problem=str(error))
    except OSError:
        greeting = None
    if greeting is None:
        return Found(*device, problem=no_answer(device.name))
    return Found(*device, greeting.identity, greeting.version, greeting.mismatch(device.name))


def _greet(port: SerialPort, seconds: float) -> Greeting | None:
    decoder, deadline = Decoder(), time.monotonic() + seconds
    while time.monotonic() < deadline:
        port.write(encode(f"hello {VERSION}"))
        time.sleep(0.1)
        for verb, *words in decoder.feed(port.read()):
            if verb == "bridge":
                with suppress(ValueError, IndexError):
                    return Greeting.parse(words)
    return None


def stage_firmware(folder: Path) -> None:
    """Write into ``folder`` the files as they stand on a Pico."""
    package = folder / _PACKAGE
    package.mkdir()
    for source in (Path(__file__).parent / "firmware").glob("*.py"):
        (package / source.name).write_bytes(source.read_bytes())
    (folder / "main.py").write_text(f"from {_PACKAGE}.main import run\n\nrun()\n")


def flash(port: str | None = None, say: Callable[[str], object] = lambda _: None, image: Path | None = None) -> Found:
    """Install the firmware on the Pico at ``port``, or on the only one, and see it answer. Raises ``BridgeError``.

    With an ``image`` of MicroPython, that is first installed on the Pico that is in BOOTSEL mode.
    """
    device = _install_micropython(image, port, say) if image else _running_pico(port)
    SerialPort(device.name).close()  # mpremote cannot tell a port that is in use from one that is forbidden.
    say(f"Copying the firmware to {device.name}…")
    _copy(str(Path(device.name).absolute()))
    say("Waiting for the Pico to restart…")
    deadline = time.monotonic() + _RESTART_SECONDS
    while time.monotonic() < deadline:
        time.sleep(0.5)
        for found in find_bridges(None if device.serial_number else port, device.serial_number):
            if not found.problem:
                return found
    raise BridgeError(
        f"The firmware was copied to {device.name} but does not answer. Unplug the Pico and plug it in again; "
        "if that fails, install the current MicroPython on it and flash again."
    )


def _running_pico(port: str | None) -> Device:
    devices = find_devices(port)
    # Whoever has just plugged in a new Pico does not mean another one to lose its main.py.
    if not (port and devices) and (waiting := find_bootloaders()):
        raise BridgeError(
            f"A {waiting[0].model} is in BOOTSEL mode, waiting for MicroPython. Download the .uf2 file for it from "
            "micropython.org, and run `magmaboard flash --image FILE.uf2`."
        )
    if not devices:
        raise not_found(port)
    if len(devices) > 1:
        names = ", ".join(device.name for device in devices)
        raise BridgeError(f"Several Picos are plugged in ({names}). Name the port of the one to flash.")
    return devices[0]


def _install_micropython(path: Path, port: str | None, say: Callable[[str], object]) -> Device:
    """Write an image to the Pico that is in BOOTSEL mode, and return the port that it comes back with."""
    image, waiting = read_image(path), find_bootloaders()
    if not waiting:
        raise BridgeError(
            "No Pico is in BOOTSEL mode. Hold its BOOTSEL button while you plug it in, with a USB cable that carries "
            "data. If it already runs MicroPython, leave out --image."
        )
    if len(waiting) > 1:
        raise BridgeError("Several Picos are in BOOTSEL mode. Unplug all but the one to flash.")
    pico = waiting[0]
    if pico.model not in image.models:
        raise BridgeError(
            f"{path} is for a {min(image.models)}, and the board that is plugged in is a {pico.model}. "
            f"Download the .uf2 file for a {pico.model} from micropython.org."
        )
    others = find_devices(port)
    say(f"Installing MicroPython on the {pico.model}…")
    pico.write(image.data)
    deadline = time.monotonic() + _FIRST_START_SECONDS
    new: list[Device] = []
    # A new port is root's alone until udev has seen it.
    while time.monotonic() < deadline and not (new and os.access(new[0].name, os.W_OK)):
        time.sleep(0.5)
        new = [device for device in find_devices(port) if device not in others]
    if not new:
        raise BridgeError(
            f"The {pico.model} did not come back with MicroPython{f' at {port}' if port else ''}. Check that {path} is "
            "for this very board, plug it in again with BOOTSEL held, and flash again."
        )
    return new[0]


def _copy(name: str) -> None:
    with TemporaryDirectory() as folder:
        stage_firmware(Path(folder))
        # The reset at the end does all that a soft reset first would, so `resume` leaves that one out.
        # main.py goes last, so that a first flash that is cut short leaves a Pico that starts at its prompt.
        modules = sorted(f"{_PACKAGE}/{path.name}" for path in Path(folder, _PACKAGE).iterdir())
        steps = ["connect", f"port:{name}", "resume", "exec", _MAKE_PACKAGE, "+"]
        steps += ["cp", *modules, f":{_PACKAGE}/", "+", "cp", "main.py", ":main.py", "+", "reset"]
        try:
            done = subprocess.run(
                [sys.executable, "-m", "mpremote", *steps],
                cwd=folder,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
                timeout=_FLASH_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise BridgeError(f"The Pico on {name} stopped answering. Unplug it, plug it in and flash again.") from None
    if done.returncode:
        cause = (done.stderr.strip() or "it gave no reason").splitlines()[-1]
        raise BridgeError(
            f"mpremote could not install the firmware on {name} ({cause}). Check that the Pico runs MicroPython, "
            "as docs/bridge.md describes, then unplug it, plug it in and flash again."
        )

"""Finding and opening the bridge's serial port, without ever holding up the caller.

Listing ports reads sysfs, opening a hung USB device can take seconds and closing one half a minute, so those three
happen on short-lived threads. Reading and writing never wait.
"""

import errno
import fcntl
import glob
import os
import termios
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread
from typing import NamedTuple, Protocol

_MICROPYTHON_ON_PICO = (0x2E8A, 0x0005)


class BridgeError(Exception):
    """The bridge cannot be reached or used. The message gives the cause and the remedy."""


class Port(Protocol):
    """An open port. ``read`` and ``write`` never wait, and raise ``OSError`` once the device has gone."""

    name: str

    def read(self) -> bytes: ...

    def write(self, data: bytes) -> int:
        """Returns how many bytes were taken."""

    def fileno(self) -> int | None: ...

    def close(self) -> None: ...


class Ports(Protocol):
    """Where a link gets its port from."""

    def open(self) -> Port | None:
        """The next port worth trying, or ``None`` if the caller should ask again soon. Raises ``BridgeError``."""

    def confirm(self) -> None:
        """The port that was opened last is the bridge."""

    def close(self) -> None:
        """Give up any search that is under way."""


class Device(NamedTuple):
    name: str
    serial_number: str | None = None


def find_devices(port: str | None = None, serial_number: str | None = None) -> list[Device]:
    """The devices that ``port`` names (it may hold wildcards) and with that USB serial number, or else every Pico."""
    from serial.tools.list_ports import comports

    usb = sorted(info for info in comports() if info.vid is not None)
    if port:
        numbers = {info.device: info.serial_number for info in usb}
        devices = [Device(name, numbers.get(os.path.realpath(name))) for name in sorted(glob.glob(port))]  # noqa: PTH207
    else:
        picos = [info for info in usb if serial_number or (info.vid, info.pid) == _MICROPYTHON_ON_PICO]
        devices = [Device(info.device, info.serial_number) for info in picos]
    wanted = (serial_number or "").lower()
    return [device for device in devices if not wanted or (device.serial_number or "").lower() == wanted]


def not_found(port: str | None = None, serial_number: str | None = None) -> BridgeError:
    if port or serial_number:
        where = (f" at {port}" if port else "") + (f" with serial number {serial_number}" if serial_number else "")
        return BridgeError(f"There is no Pico{where}. Check its USB cable; `magmaboard doctor` lists those plugged in.")
    return BridgeError(
        "No Pico was found. Plug it in with a USB cable that carries data. "
        "A new Pico needs MicroPython: run `magmaboard flash --image FILE.uf2`."
    )


class SerialPort:
    """A port that is locked against other companions and mpremote. Opening one may wait, and raises ``BridgeError``."""

    def __init__(self, name: str) -> None:
        from serial import Serial

        self.name = name
        try:
            self._serial = Serial(name, 115200, timeout=0, exclusive=True)
        except (OSError, ValueError, termios.error) as error:
            raise BridgeError(_why_not(name, error)) from error

    def read(self) -> bytes:
        return self._serial.read(4096)

    def write(self, data: bytes) -> int:
        # pyserial's own write spins for as long as the device takes nothing, even with write_timeout=0.
        try:
            return os.write(self._serial.fileno(), data)
        except BlockingIOError:
            return 0

    def fileno(self) -> int:
        return self._serial.fileno()

    def close(self) -> None:
        """The lock is let go at once, so that the port can be opened again while the kernel drains this one."""
        with suppress(OSError):
            fcntl.flock(self._serial.fileno(), fcntl.LOCK_UN)
        Thread(target=self._finish_closing, name="bridge-close", daemon=True).start()

    def _finish_closing(self) -> None:
        with suppress(OSError):
            self._serial.close()


def _why_not(name: str, error: Exception) -> str:
    code = error.errno if isinstance(error, OSError) else None
    if code in (errno.EWOULDBLOCK, errno.EBUSY):
        return f"{name} is in use by another program. Stop the other magmaboard (or its service), mpremote or Thonny."
    if code in (errno.EACCES, errno.EPERM):
        return f"You may not open {name}. Run `sudo usermod -aG dialout $USER`, then log in again."
    cause = os.strerror(code) if code else "it is not a serial port"
    return f"{name} cannot be opened: {cause}. Check the port's name and the Pico's USB cable."


class SerialPorts:
    """The ``Ports`` of a real host. It takes the candidates in turn, and follows a confirmed one to any new name."""

    def __init__(self, port: str | None = None, serial_number: str | None = None) -> None:
        self._wanted = (port, serial_number)
        self._known: str | None = None
        self._last = Device("")
        self._search: Future[SerialPort] | None = None

    def open(self) -> Port | None:
        if self._search is None:
            self._search = Future()
            Thread(target=self._run, args=(self._search,), name="bridge-open", daemon=True).start()
        if not self._search.done():
            return None
        search, self._search = self._search, None
        return search.result()

    def confirm(self) -> None:
        self._known = self._last.serial_number

    def close(self) -> None:
        if self._search:
            self._search.add_done_callback(lambda search: None if search.exception() else search.result().close())
            self._search = None

    def _run(self, search: "Future[SerialPort]") -> None:
        try:
            search.set_result(self._open_next())
        except BridgeError as error:
            search.set_exception(error)
        except Exception as error:  # pyserial's listing trips in several ways over a device that is just going away.
            search.set_exception(BridgeError(f"The serial ports could not be listed ({error}). Check the USB cable."))

    def _open_next(self) -> SerialPort:
        devices = (self._known and find_devices(None, self._known)) or find_devices(*self._wanted)
        refusals = []
        for device in sorted(devices, key=lambda device: device.name <= self._last.name):
            try:
                port = SerialPort(device.name)
            except BridgeError as error:
                refusals.append(error)
            else:
                self._last = device
                return port
        raise refusals[0] if refusals else not_found(*self._wanted)

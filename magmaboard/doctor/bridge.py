"""Checks for Picos: what is plugged in, whether it may be opened, and which firmware answers."""

import errno
from collections.abc import Iterator

from hw.board import Board
from hw.flashing import Found
from hw.parts import Bridge
from magmaboard.doctor.finding import Finding
from magmaboard.doctor.machine import Machine
from magmaboard.doctor.on_pico import check_parts_on_pico

_BOOTLOADERS = ("2e8a:0003", "2e8a:000f")
_RULES = "/etc/udev/rules.d/70-magmaboard.rules"


def check_bridge(machine: Machine, board: Board | None, running: bool) -> Iterator[Finding]:
    """Check the Picos, and the board's parts if they are on one. If ``running``, a companion may hold the port."""
    wanted = board.bridge if board else None
    picos = machine.find_bridges(None, None)
    ours = picos if wanted else []
    if wanted and (wanted.port or wanted.serial_number):
        ours = machine.find_bridges(wanted.port, wanted.serial_number)
    if wanted and wanted.identity:
        ours = [pico for pico in ours if pico.identity in (None, wanted.identity)]
    # One that answers is enough, whatever else is plugged in.
    ours = [pico for pico in ours if not pico.problem or (running and _in_use(pico))] or ours
    yield from (_judge(machine, pico, running) for pico in ours)
    if board and ours and not ours[0].problem:
        yield from check_parts_on_pico(machine, board, ours[0].port)
    for pico in picos:
        if not any(
            pico.port == our.port or (our.serial_number and pico.serial_number == our.serial_number) for our in ours
        ):
            yield Finding(
                "bridge", "note", f"{_name(pico)} is plugged in, and the board does not use it.", pico.problem
            )
    if wanted and not ours:
        yield _absent(machine, wanted, others=bool(picos))
    if ours and machine.has("/usr/sbin/ModemManager") and not _hidden_from_modem_manager(machine, ours[0]):
        remedy = f"Copy scripts/pi/70-magmaboard.rules to {_RULES}, and plug the Pico in again."
        yield Finding("ModemManager", "note", "It may hold a Pico's port for some seconds after plugging in.", remedy)


def _hidden_from_modem_manager(machine: Machine, pico: Found) -> bool:
    return "ID_MM_DEVICE_IGNORE=1" in machine.ask("/usr/bin/udevadm", "info", "--query=property", pico.port)


def _name(pico: Found) -> str:
    return f"The Pico on {pico.port}" + (f" (serial number {pico.serial_number})" if pico.serial_number else "")


def _in_use(pico: Found) -> bool:
    return "in use" in (pico.problem or "")


def _judge(machine: Machine, pico: Found, running: bool) -> Finding:
    # It may have answered whoever runs the doctor, and still be closed to the service.
    if machine.has(pico.port) and (refusal := machine.refusal(pico.port, "dialout")):
        return Finding("bridge", "fault", *refusal)
    if not pico.problem:
        return Finding("bridge", "ok", f"{_name(pico)} answers as {pico.identity}, with protocol {pico.version}.")
    if running and _in_use(pico):
        words = f"{_name(pico)} is in use while the companion runs, so its firmware was not asked."
        return Finding("bridge", "note", words, "The page says so if anything is wrong with it.")
    if machine.account.is_service and machine.open_error(pico.port) == errno.EACCES:
        words = f"{_name(pico)} is open to the service, but not to you, so it was not asked."
        return Finding("bridge", "note", words, "Run `sudo magmaboard doctor`.")
    return Finding("bridge", "fault", f"{_name(pico)} cannot be used.", pico.problem)


def _absent(machine: Machine, wanted: Bridge, others: bool) -> Finding:
    if others:
        keys = ", ".join(f"{key} = {value!r}" for key, value in wanted.as_data().items())
        return Finding("bridge", "fault", f"No Pico has {keys}.", "Correct [bridge] in the board file, or empty it.")
    for device in machine.entries("/sys/bus/usb/devices"):
        if f"{machine.read(f'{device}/idVendor')}:{machine.read(f'{device}/idProduct')}" in _BOOTLOADERS:
            remedy = "Download its .uf2 file from micropython.org, and run `magmaboard flash --image FILE.uf2`."
            return Finding("bridge", "fault", "A Pico is plugged in, but is waiting for MicroPython.", remedy)
    remedy = "Plug it in with a USB cable that carries data. For a new one, run `magmaboard flash --image FILE.uf2`."
    return Finding("bridge", "fault", "No Pico was found.", remedy)

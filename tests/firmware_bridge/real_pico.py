"""The unmodified firmware under real MicroPython, on a pseudo-terminal and the real clock.

    with RealPico(board, occupied=["a1"]) as pico:
        rig = BridgedRig(pico.board)    # or write `port = "<pico.port>"` under [bridge] in a board file
        pico.set("a1", False)

The firmware has its own process, as has the scan pad's chip, so a busy test does not slow them.
"""

import json
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware_bridge.tools import stage_firmware
from hw.parts import Bridge
from hw.sim.legible import read_lines
from hw.sim.piezo import PiezoModel
from hw.sim.ssd1306 import Ssd1306Chip
from tests import needs

STAND_INS = Path(__file__).parent / "stand_ins"
IDENTITY = "e6614103e7452d2f"


def micropython():
    """The command that starts MicroPython, with no more heap than a Pico has."""
    needs.linux()  # The stand-ins call its C library.
    return [needs.program("micropython"), "-X", "heapsize=190K"]


def environment(wiring):
    return {**os.environ, "MICROPYPATH": f"{STAND_INS}:.frozen", "PICO_WIRING": json.dumps(wiring)}


def stage_older_firmware(folder):
    """Write firmware that is from before there was a buzzer, and so takes that setting for an unknown sensor."""
    stage_firmware(folder)
    parts = folder / "magmabridge/parts.py"
    parts.write_text(parts.read_text().replace('"buzzer": (1,),', ""))


class RealPico:
    """``occupied`` names the switches that are on at power-up, as the board's one table of sensors names them.

    ``stage`` writes the firmware into a folder.
    """

    def __init__(self, board, occupied=(), stage=stage_firmware):
        self._stack = ExitStack()
        self._folder = Path(self._stack.enter_context(TemporaryDirectory(prefix="pico-")))
        self.port = str(self._folder / "ttyACM*")
        """A pattern that matches the port under each name that it gets."""
        self.board = replace(board, parts={**board.parts, "bridge": Bridge(port=self.port)})
        [self._sensors] = board.sensors.values()
        self._on = set(occupied)
        self._plugs = 0
        self._link = None
        self._frames = []
        self._logged_ms = 0
        self._display, self._piezo = Ssd1306Chip(), PiezoModel(lambda: self._logged_ms)
        self._powered = self._stack.enter_context(ExitStack())
        stage(self._folder)
        (self._folder / "log").touch()
        self._log = self._stack.enter_context((self._folder / "log").open("rb"))
        try:
            self._power_up()
        except BaseException:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._stack.close()

    def set(self, switch, on):
        """Bring a magnet to one switch, or take it away. Returns the time, as ``time.time()`` tells it."""
        assert switch in self._sensors.sites, f"{switch} is not among this board's switches"
        (self._on.add if on else self._on.discard)(switch)
        order, now = f"inputs {self._inputs()}", time.time()
        self._order(order)
        return now

    def button(self, name, down):
        buttons = self.board.button_wiring
        self._order(f"pins {getattr(buttons, name)}={int(down == (buttons.active == 'high'))}")

    def press(self, name, seconds=0.08):
        """Press a button and let go. This waits, so in a coroutine use ``button`` twice."""
        self.button(name, True)
        time.sleep(seconds)
        self.button(name, False)

    def turn(self, steps):
        first, second = (self.board.encoder.a, self.board.encoder.b)[:: 1 if steps > 0 else -1]
        self._order("pins" + f" {first}=0 {second}=0 {first}=1 {second}=1" * abs(steps))

    def hold_to_pad(self, *uids):
        """These tags, and no others, lie on the scan pad from now on."""
        self._order("tags " + " ".join(uids))

    def frames(self):
        """What the strip held after each write so far, as (``time.time()``, bytes in the order of the wire)."""
        self._read_log()
        return self._frames

    def display(self):
        self._read_log()
        return read_lines(self._display.pixels())

    def fit_display(self, fitted):
        self._order(f"display {int(fitted)}")

    def tunes(self):
        self._read_log()
        return self._piezo.tunes()

    @property
    def sounding(self):
        self._read_log()
        return self._piezo.driven > 0

    def _read_log(self):
        for line in self._log.readlines():
            if not line.endswith(b"\n"):
                self._log.seek(-len(line), os.SEEK_CUR)
                break
            nanoseconds, what, text = line.decode().split()
            if what == f"strip{self.board.leds.pin}":
                self._frames.append((int(nanoseconds) / 1e9, bytes.fromhex(text)))
            elif what == "display":
                self._display.write(bytes.fromhex(text))
            elif what == "fitted":
                self._display.fit(text == "1")
            elif self.board.buzzer and what == f"wave{self.board.buzzer.pin}":
                self._logged_ms = int(nanoseconds) / 1e6
                self._piezo.drive(int(text))

    def leds(self, frame=None):
        """The lit sites of a frame, by default the latest, each as (red, green, blue)."""
        if frame is None:
            frame = self._frames[-1][1] if self.frames() else b""
        order = self.board.leds.order
        pixels = {site: frame[len(order) * number :][: len(order)] for site, number in self.board.leds.index.items()}
        return {site: tuple(pixel[order.index(c)] for c in "rgb") for site, pixel in pixels.items() if any(pixel)}

    def unplug(self):
        """Pull the cable. The Pico keeps its power."""
        self._ask("unplug")
        self._link.unlink()

    def replug(self):
        """Put the cable back. The port has a name that it has not had before."""
        self._link = self._folder / f"ttyACM{self._plugs}"
        self._plugs += 1
        self._link.symlink_to(self._ask("plug"))

    def restart(self):
        """Cut the power and restore it."""
        self._link.unlink(missing_ok=True)
        self._powered.close()
        self._power_up()

    def _inputs(self):
        table = self._sensors
        bits = "".join(str(int((site in self._on) == (table.active == "high"))) for site in table.sites)
        bits = bits.ljust(-(-table.channels // 8) * 8, "1") + (getattr(table, "check_pattern", None) or "")
        return int(bits, 2).to_bytes(len(bits) // 8).hex()

    def _pipe(self):
        reading, writing = os.pipe()
        enter = self._powered.enter_context
        return enter(os.fdopen(reading, "rb", 0)), enter(os.fdopen(writing, "wb", 0))

    def _spawn(self, command, **options):
        process = self._powered.enter_context(subprocess.Popen(command, **options))
        self._powered.callback(process.kill)
        return process

    def _power_up(self):
        firmware = [*micropython(), "main.py"]
        pad = self.board.pad
        (orders, self._orders), (self._replies, replies), (silence, _) = self._pipe(), self._pipe(), self._pipe()
        files = {"orders": orders, "replies": replies, "silence": silence}
        if pad:
            command = [sys.executable, "-P", str(STAND_INS / "pad_chip.py")]
            chip = self._spawn(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
            assert chip.stdout.read(1) == b"!", "the scan pad's model did not start"
            files |= {"to_pad": chip.stdin, "from_pad": chip.stdout}
        descriptors = {name: file.fileno() for name, file in files.items()}
        wiring = {**descriptors, **self._sensors.as_data(), "select": pad and pad.select}
        wiring["on"] = int(wiring.pop("active") == "high")
        del wiring["sites"]
        if display := self.board.display:
            wiring["display"] = [display.sda, display.scl, display.address]
        self._spawn(
            firmware,
            cwd=self._folder,
            env=environment({**wiring, "inputs": self._inputs(), "log": "log"}),
            stdin=silence,
            stdout=subprocess.DEVNULL,
            pass_fds=list(descriptors.values()),
        )
        replies.close()
        self.replug()

    def _order(self, text):
        self._orders.write(text.encode() + b"\n")

    def _ask(self, text):
        self._order(text)
        reply = select.select([self._replies], [], [], 10)[0] and self._replies.readline().decode().strip()
        assert reply, "the firmware has stopped; its traceback, if any, is on standard error"
        return reply

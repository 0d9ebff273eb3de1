"""Flashing, with the real mpremote talking to real MicroPython's prompt through two pseudo-terminals."""

import os
import pty
import select
import subprocess
import termios
import threading
import tty
from contextlib import closing

import pytest

from firmware_bridge.ports import BridgeError, SerialPort
from firmware_bridge.tools import find_bridges, flash
from tests.firmware_bridge.real_pico import IDENTITY, environment, micropython

pytestmark = pytest.mark.real_clock


class BarePico:
    """MicroPython as it comes: it runs ``main.py`` if there is one, obeys Ctrl-C, and restarts on a reset."""

    def __init__(self, folder):
        self.folder = folder
        self._host, self._port = pty.openpty()
        self._pico, self._terminal = pty.openpty()
        self.port = os.ttyname(self._port)
        tty.setraw(self._port)
        self._done = False
        self._boot()
        self._cable = threading.Thread(target=self._relay)
        self._cable.start()

    def _boot(self):
        tty.setraw(self._terminal, termios.TCSANOW)
        modes = termios.tcgetattr(self._terminal)
        modes[3] |= termios.ISIG | termios.NOFLSH
        termios.tcsetattr(self._terminal, termios.TCSANOW, modes)
        program = ["-i", "main.py"] if (self.folder / "main.py").exists() else []
        # The shell opens the terminal in a new session, which makes Ctrl-C on it reach MicroPython.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" <>"$0" >&0 2>&0', os.ttyname(self._terminal), *micropython(), *program],
            cwd=self.folder,
            env=environment({"log": "log"}),
            start_new_session=True,
        )

    def _relay(self):
        other = {self._host: self._pico, self._pico: self._host}
        while not self._done:
            for end in select.select(list(other), [], [], 0.02)[0]:
                os.write(other[end], os.read(end, 4096))
            if self._process.poll() is not None:
                self._boot()

    def close(self):
        self._done = True
        self._cable.join()
        self._process.kill()
        self._process.wait()
        for descriptor in (self._host, self._port, self._pico, self._terminal):
            os.close(descriptor)


@pytest.fixture
def pico(tmp_path):
    with closing(BarePico(tmp_path)) as bare:
        yield bare


def test_a_bare_pico_is_flashed_and_can_be_flashed_again_while_it_runs(pico):
    [before] = find_bridges(pico.port, seconds=0.3)
    assert "magmaboard flash" in before.problem

    assert flash(pico.port).identity == IDENTITY

    damaged = pico.folder / "magmabridge" / "wire.py"
    whole = damaged.read_text()
    damaged.write_text("VERSION = 0")
    assert flash(pico.port).identity == IDENTITY
    assert damaged.read_text() == whole
    assert [line.split()[-1] for line in (pico.folder / "log").read_text().splitlines()] == ["on", "off", "on"]


def test_a_port_that_a_companion_holds_is_left_alone(pico):
    with closing(SerialPort(pico.port)), pytest.raises(BridgeError, match="in use by another program"):
        flash(pico.port)


def test_a_copy_that_fails_says_why(pico):
    (pico.folder / "magmabridge").touch()

    with pytest.raises(BridgeError, match=r"mpremote could not install the firmware .*directory"):
        flash(pico.port)


def test_a_port_that_is_missing_ambiguous_or_no_port_is_named(tmp_path):
    with pytest.raises(BridgeError, match=r"There is no Pico at .*ttyACM0"):
        flash(str(tmp_path / "ttyACM0"))

    (tmp_path / "ttyACM0").touch()
    with pytest.raises(BridgeError, match="not a serial port"):
        flash(str(tmp_path / "ttyACM0"))

    (tmp_path / "ttyACM1").touch()
    with pytest.raises(BridgeError, match=r"Several Picos .*ttyACM0, .*ttyACM1"):
        flash(str(tmp_path / "ttyACM*"))

"""The two things that a simulated circuit can hang on: a Pi, or a Pico on a cable."""

from math import inf
from typing import Protocol

from hw.board import Board
from hw.rig import Rig
from hw.sim.circuit import Circuit
from hw.sim.pico import REPLUG_MS, SimulatedPico


class Host(Protocol):
    """Opens rigs on a circuit. ``link_ms`` is the longest that it takes to get in touch with the chips."""

    @property
    def link_ms(self) -> float: ...

    @property
    def due(self) -> float: ...

    def open(self, board: Board) -> Rig: ...

    def connect(self, connected: bool) -> None: ...

    def step(self, now: float) -> None: ...


class PiHost:
    """A Pi does nothing but run the drivers, and its cable is the one to the sensors."""

    due = inf
    link_ms = 0

    def __init__(self, circuit: Circuit) -> None:
        self._circuit = circuit

    def open(self, board: Board) -> Rig:
        # gpiozero is slow to import, and a bridged board has no use for it.
        from hw.direct import DirectRig
        from hw.sim.pi import SimulatedPi

        pi = SimulatedPi(self._circuit)
        return DirectRig(board, pi, pi.open_strip, pi.open_i2c, pi.pause)

    def connect(self, connected: bool) -> None:
        for model in self._circuit.sensors.values():
            model.connect(connected)

    def step(self, now: float) -> None:
        pass


class PicoHost:
    """A Pico goes on running whether or not a rig is open, and its cable is the USB one."""

    link_ms = REPLUG_MS

    def __init__(self, circuit: Circuit) -> None:
        self.pico = SimulatedPico(circuit)

    def open(self, board: Board) -> Rig:
        return self.pico.rig(board)

    def connect(self, connected: bool) -> None:
        if connected:
            self.pico.replug()
        else:
            self.pico.unplug()

    @property
    def due(self) -> float:
        return self.pico.due

    def step(self, now: float) -> None:
        if now >= self.pico.due:
            self.pico.run(now)

"""The real ``magmaboard play``, with the real firmware under MicroPython on a pseudo-terminal, in a game of Magma."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, Self

import tomlkit

from magmaboard.store.presets import Presets
from rules.magma import SQUARES, Magma
from scripts.benchmarks._phones import Phones
from scripts.benchmarks._processes import children, environment

# Ten colours and a deep shuffle keep the search busy for as long as it ever is.
_GAME = {"design": "RYGBY/OTWWK/BKYKO/RCTGR/BPCPG", "start": "KGRCB/PYOWT/.GBKR/TCPWG/OKBYR"}
_PATIENCE_S = 20


class Live:
    """A board and a data directory. The game was begun in an earlier launch, which also warmed the bytecode."""

    def __enter__(self) -> Self:
        self._rng, self._state = Random(1), Magma.from_setup(_GAME)
        with ExitStack() as stack:
            self._home = Path(stack.enter_context(TemporaryDirectory(prefix="live-")))
            occupied = [square for square in SQUARES if square != self._state.gap]
            real_pico = import_module("tests.firmware_bridge.real_pico").RealPico
            self._pico: Any = stack.enter_context(real_pico(Presets().board("volcano-pico"), occupied))
            (self._home / "board.toml").write_text(tomlkit.dumps(self._pico.board.as_data()))
            (self._home / "game.toml").write_text(tomlkit.dumps({"game": "magma", **_GAME}))
            with self.launch("game.toml"), Phones(self.address, 1) as phones:
                phones.tap("as-shown")
                self._answer(0, self._sources())
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *error: object) -> None:
        self._stack.close()

    @contextmanager
    def launch(self, *arguments: str) -> Iterator[None]:
        """Run the companion, and set ``pid``, ``address`` and ``start_s``, the time to its first light."""
        command = [str(Path(sys.executable).with_name("magmaboard")), "play", *arguments]
        command += ["--board", "board.toml", "--port", "0", "--no-browser"]
        home, launched = {"MAGMABOARD_HOME": str(self._home / "home")}, time.time()
        with subprocess.Popen(command, cwd=self._home, env=environment() | home, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                said = next((line for line in process.stdout if line.startswith(b"The page is at")), None)
                assert said, "`magmaboard play` ended before it served the page"
                self.pid, self.address = process.pid, said.split()[-1].decode()
                # The firmware's own pattern, while it has no host, is grey.
                lit = self._when(launched, lambda leds: len(set(leds.get("status", ()))) > 1)
                self.start_s = lit - launched
                yield
            finally:
                process.terminate()

    def carry_on(self) -> None:
        """Take up the saved game."""
        pressed = time.time()
        self._pico.press("ok")
        self._answer(pressed, self._sources())

    @property
    def search_pid(self) -> int:
        """The advisor's process, which is the only one that the companion starts."""
        [pid] = children(self.pid)
        return pid

    def ask_for_hint(self) -> None:
        """Press the button."""
        self._pico.press("hint", 0.03)

    def flow(self) -> Iterator[float]:
        """Make a flow with one hand, and yield the milliseconds from each of its four touches to the new lights."""
        flow = self._rng.choice(self._state.legal_moves())
        self._state = self._state.play(flow)
        for square, on, lit in (
            (flow.source, False, {flow.gap}),
            (flow.gap, True, {flow.middle}),
            (flow.middle, False, {flow.source}),
            (flow.source, True, self._sources()),
        ):
            time.sleep(self._rng.uniform(0.04, 0.08))
            touched = self._pico.set(square, on)
            time.sleep(0.04)  # Looking at once would take a core from what is being timed.
            yield 1000 * (self._answer(touched, lit) - touched)

    def _sources(self) -> set[str]:
        return {flow.source for flow in self._state.legal_moves()}

    def _answer(self, since: float, squares: set[str]) -> float:
        return self._when(since, lambda leds: leds.keys() & SQUARES == squares)

    def _when(self, since: float, wanted: Callable[[dict[str, tuple[int, ...]]], bool]) -> float:
        """When the strip first showed what is wanted, by the firmware's own log."""
        give_up = time.time() + _PATIENCE_S
        while time.time() < give_up:
            for at, frame in self._pico.frames():
                if at > since and wanted(self._pico.leds(frame)):
                    return float(at)
            time.sleep(0.02)
        raise TimeoutError(f"The lights did not answer, and show {sorted(self._pico.leds())}.")

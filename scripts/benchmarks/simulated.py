"""Start-up time and idle CPU of ``magmaboard play`` on the simulated board that it chooses for Magma.

A launch is timed until the page is served, which follows the board's first reading. ``volcano-hall`` takes turns with
it, for comparison. Idle CPU is measured as in ``footprint``, with the page closed and the search ended.
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scripts.benchmarks._phones import Phones
from scripts.benchmarks._processes import children, environment, idle_percent
from scripts.benchmarks._rows import Row, row

_BOARDS = ("volcano-colour", "volcano-hall")


@contextmanager
def _launch(board: str) -> Iterator[tuple[int, str]]:
    """Run the companion in a new data directory, and give its process and its page's address."""
    command = [str(Path(sys.executable).with_name("magmaboard")), "play", "--board", board, "--simulated"]
    command += ["--port", "0", "--no-browser"]
    with (
        TemporaryDirectory() as home,
        subprocess.Popen(command, env=environment() | {"MAGMABOARD_HOME": home}, stdout=subprocess.PIPE) as process,
    ):
        try:
            assert process.stdout
            said = next(line for line in process.stdout if line.startswith(b"The page is at"))
            yield process.pid, said.split()[-1].decode()
        finally:
            process.terminate()


def measure(quick: bool) -> list[Row]:
    """Launch each several times, and then rest."""
    launches: dict[str, list[float]] = {board: [] for board in _BOARDS}
    for board in _BOARDS * (3 if quick else 11):
        began = time.monotonic()
        with _launch(board):
            launches[board].append(time.monotonic() - began)
    rows = [row(f"Launch to the page, {board}", median(its), "s") for board, its in launches.items()]
    with _launch(_BOARDS[0]) as (pid, address):
        for lights, do in (("steady lights", "set-out"), ("a hint pulsing", "hint")):
            with Phones(address, 1) as phones:
                phones.tap(do)
                time.sleep(2)
            idle = idle_percent([pid, *children(pid)], 5 if quick else 30)
            rows.append(row(f"Idle CPU, {lights}", idle, "% of a core", "under 2"))
    return rows

"""The firmware on an emulated RP2040: touch to light, every kind of part, and the free heap. Needs --image.

The real host code talks to it, over a cable that takes 1 ms each way, and is charged its CPU time as in
``touch_to_light``. The same touches are then made on ``hw/sim/pico_timing.py``, to check that model. The emulator runs
at 125 MHz with flash as quick as RAM, so a real Pico is slower. An emulated second takes half a minute or more.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median

from hw.sim.pico_timing import TimedPico
from magmaboard.simulation.table import SimulatedTable
from magmaboard.table.occupancy import site_of, turned_place
from scripts.benchmarks._rows import Row, percentile, row
from scripts.benchmarks._timed_hands import TimedHands
from scripts.benchmarks._timed_host import Pico, Slowness, TimedBridge

APART_MS = 85, 115  # as quick as hands get, since the time between touches must be emulated too
HANDSHAKE_MS = 300  # A `start` line that was repeated while the Pico set itself up is still to be answered.

Touches = Callable[[SimulatedTable, Random], Iterator[str]]


def measure(quick: bool, image: Path | None = None) -> list[Row]:
    """Boot the firmware once, and use it for every board."""
    if image is None:
        return [{"measure": "The emulated Pico: give --image a MicroPython .uf2", "value": "not measured", "unit": ""}]
    from scripts.benchmarks._emulated_parts import try_parts
    from scripts.benchmarks._emulator import EmulatedPico

    pico, rows = EmulatedPico(image), list[Row]()
    for name, board, touches, count, target in (
        ("Touch to light", "volcano-pico", flows, 24 if quick else 200, 15),
        ("Tile set down to light", "hex-pico", _tiles, 4 if quick else 20, 40),
    ):
        emulated = _delays(board, touches, count, lambda table: pico.wire(table.board, table.bench.circuit))
        modelled = _delays(board, touches, count, lambda table: TimedPico(table.bench.circuit))
        free, pause_ms = pico.collect()
        rows += [
            row(f"{name}, {board}, median of {len(emulated)}", median(emulated), "ms"),
            row(f"{name}, {board}, p99", percentile(emulated, 99), "ms", f"at most {target}"),
            row(f"Free heap, {board}", free // 1000, "kB"),
            row(f"A garbage collection, {board}", pause_ms, "ms"),
        ]
        for rank in (50, 90):
            error = 100 * abs(percentile(modelled, rank) / percentile(emulated, rank) - 1)
            rows.append(row(f"The timing model's error, {board}, p{rank}", error, "%", "at most 15"))
    rows += [row(f"Works: {part}", int(works), "", "1") for part, works in try_parts(pico)]
    return [*rows, row("Free heap after every kind of part", pico.collect()[0] // 1000, "kB")]


def _delays(board: str, touches: Touches, count: int, connect: Callable[[SimulatedTable], Pico]) -> list[float]:
    rng = Random(1)
    with SimulatedTable(board, options={"mode": "hard"} if touches is _tiles else {}) as table:
        host = TimedBridge(table.bench.circuit, Slowness(), connect(table))
        hands, actions = TimedHands(table, rng, Counter(), host), touches(table, rng)
        while table.status == "offline":
            hands.run(50)
        hands.run(HANDSHAKE_MS)
        while len(delays := [ms for place, ms in host.delays if touches is flows or "=" in place]) < count:
            hands.touch(next(actions))
            hands.run(rng.uniform(*APART_MS))
    return delays


def flows(table: SimulatedTable, rng: Random) -> Iterator[str]:
    while True:
        flow = rng.choice(table.state.legal_moves())
        yield from (f"lift {flow.source}", f"place {flow.gap}", f"lift {flow.middle}", f"place {flow.source}")


def _tiles(table: SimulatedTable, rng: Random) -> Iterator[str]:
    while True:
        was = rng.choice([place for place in table.pieces.on if "=" in place])
        turned = turned_place(site_of(was), (int(was[-1]) + rng.randint(1, 5)) % 6)
        yield from (f"lift {was}", f"place {turned}", f"lift {turned}", f"place {was}")

"""volcano-colour on an emulated RP2040: touch to light, the time to a colour, and the longest pause. Needs --image.

The method is that of ``emulated_pico``. A touch is a field that changes in one instant, and is timed to the first frame
that answers it. A colour is timed from the landing until the game has it. The longest pause is the longest time with
nothing on the sensors' bus, so it includes any garbage collection and whatever work lies next to that.
"""

from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from magmaboard.games.magma.reader import layout
from magmaboard.simulation.table import SimulatedTable
from scripts.benchmarks._rows import Row, percentile, row
from scripts.benchmarks._timed_hands import TimedHands
from scripts.benchmarks._timed_host import Slowness, TimedBridge
from scripts.benchmarks.emulated_pico import APART_MS, HANDSHAKE_MS, flows

_PATIENCE_MS = 5000


def _time_colour(hands: TimedHands, landing: str) -> float:
    table = hands.table
    began = table.now
    hands.touch(landing)
    while landing.split()[1] not in table.table.context.occupancy.standing:
        hands.run(1)
    return float(table.now - began)


def measure(quick: bool, image: Path | None = None) -> list[Row]:
    """End a deal with one piece of each of the ten colours, and play flows."""
    if image is None:
        return [{"measure": "The emulated Pico: give --image a MicroPython .uf2", "value": "not measured", "unit": ""}]
    from scripts.benchmarks._emulator import EmulatedPico

    pico, rng = EmulatedPico(image), Random(2)
    with SimulatedTable("volcano-colour", options={"design": "geode", "deal": "bag"}) as table:
        pieces = layout(table.state.position)
        last = {kind: site for site, kind in pieces.items()}
        for site in sorted(pieces.keys() - last.values()):
            table.do(f"place {site} new {pieces[site]}")
        host = TimedBridge(table.bench.circuit, Slowness(), pico.wire(table.board, table.bench.circuit))
        hands, actions = TimedHands(table, rng, Counter(), host), flows(table, rng)
        hands.run(HANDSHAKE_MS)
        while table.status == "offline":
            assert table.now < _PATIENCE_MS, table.words
            hands.run(50)
        hands.run(HANDSHAKE_MS)
        assert pico.pins
        bus = pico.pins.buses["field"]
        bus.longest_silence_ms, moved = 0, list[float]()
        poured = [_time_colour(hands, f"place {site} new {kind}") for kind, site in last.items()]
        hands.run(HANDSHAKE_MS)
        host.delays.clear()
        while len(host.delays) < (24 if quick else 200):
            next_at = table.now + rng.uniform(*APART_MS)
            if (action := next(actions)).startswith("place"):
                moved.append(_time_colour(hands, action))
            else:
                hands.touch(action)
            hands.run(max(1, next_at - table.now))
        delays, silence = [ms for _, ms in host.delays], bus.longest_silence_ms
    return [
        row(f"Touch to light, median of {len(delays)}", median(delays), "ms"),
        row("Touch to light, p99", percentile(delays, 99), "ms", "at most 20"),
        row(f"A poured piece's colour, slowest of {len(poured)}", max(poured), "ms", "at most 200"),
        row(f"A moved piece's colour, slowest of {len(moved)}", max(moved), "ms", "at most 200"),
        row("The longest pause in the scan", silence, "ms", "at most 20"),
        row("Free heap", pico.collect()[0] // 1000, "kB"),
    ]

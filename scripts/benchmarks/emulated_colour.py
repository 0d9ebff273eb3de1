"""volcano-colour on an emulated RP2040: touch to light, the time to a colour, and the longest pause. Needs --image.

The method is that of ``emulated_pico``. A touch is a field that changes in one instant, and is timed to the first frame
that answers it. A colour is timed from the landing until the host has it for certain. The longest pause is the longest
time with nothing on the sensors' bus, so it includes any garbage collection and whatever work lies next to that.
"""

from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

from hw.events import Event, Sensed
from magmaboard.simulation.table import SimulatedTable
from scripts.benchmarks._rows import Row, percentile, row
from scripts.benchmarks._timed_hands import TimedHands
from scripts.benchmarks._timed_host import Slowness, TimedBridge
from scripts.benchmarks.emulated_pico import APART_MS, HANDSHAKE_MS, flows

_TEN_COLOURS = "RYGBY/OTWWK/BKYKO/RCTGR/BPCPG"
_PATIENCE_MS = 5000


class _Host(TimedBridge):
    """Also notes how long after each landing the piece's colour is certain."""

    landed: dict[str, float]
    colours: list[float]

    def _poll(self, now: float) -> list[Event]:
        events = super()._poll(now)
        for event in events:
            if isinstance(event, Sensed) and event.reading.tag and not event.reading.settling:
                self.colours.append(now - self.landed.pop(event.site))
        return events


def measure(quick: bool, image: Path | None = None) -> list[Row]:
    """Play flows with pieces of all ten colours."""
    if image is None:
        return [{"measure": "The emulated Pico: give --image a MicroPython .uf2", "value": "not measured", "unit": ""}]
    from scripts.benchmarks._emulator import EmulatedPico

    pico, rng = EmulatedPico(image), Random(2)
    start = _TEN_COLOURS.replace("/", "")[::-1]
    record = {"game": "magma", "design": _TEN_COLOURS, "start": f"{start[:12]}.{start[13:]}"}
    with SimulatedTable("volcano-colour", record) as table:
        host = _Host(table.bench.circuit, Slowness(), pico.wire(table.board, table.bench.circuit))
        host.landed, host.colours = {}, []
        hands, actions = TimedHands(table, rng, Counter(), host), flows(table, rng)
        hands.run(HANDSHAKE_MS)
        while table.status == "offline":
            assert table.now < _PATIENCE_MS, table.words
            hands.run(50)
        hands.run(HANDSHAKE_MS)
        assert pico.pins
        bus = pico.pins.buses["field"]
        bus.longest_silence_ms = 0
        while len(host.delays) < (24 if quick else 200):
            verb, site = (action := next(actions)).split()
            host.landed |= {site: table.now} if verb == "place" else {}
            hands.touch(action)
            hands.run(rng.uniform(*APART_MS))
        delays, silence = [ms for _, ms in host.delays], bus.longest_silence_ms
    return [
        row(f"Touch to light, median of {len(delays)}", median(delays), "ms"),
        row("Touch to light, p99", percentile(delays, 99), "ms", "at most 20"),
        row(f"Landing to colour, slowest of {len(host.colours)}", max(host.colours), "ms", "at most 200"),
        row("The longest pause in the scan", silence, "ms", "at most 19"),
        row("Free heap", pico.collect()[0] // 1000, "kB"),
    ]

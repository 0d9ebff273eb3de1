"""Touch to light on a modelled clock, with scanning, debounce, serial and LED wire time.

The models of messy hands in ``tests/messy`` play the real games through the real drivers, firmware, link and table.
Each lift, landing and button press comes at a random moment, with the cues pulsing meanwhile, and is timed until the
strip holds the frame that answers it. ``hw/sim/pi_timing.py`` and ``pico_timing.py`` charge for the hardware. The host
is charged the CPU time that its code takes here, and its timers are as coarse as the event loop's. Nothing is saved.
A button that acts when it is let go, since holding it means something else, is timed from then.

The full run repeats each board with a slow host: ten times this machine's CPU time, and three times a Pi 4's for pins.
Buttons are timed apart, since a press cannot be taken back and so waits out its whole debounce. So is a tile that is
set down, since the three switches of its ring must agree first.
On the RFID board the touch is the lift that begins a legal flow.
"""

from collections import Counter
from random import Random
from statistics import median

from magmaboard.simulation.table import SimulatedTable
from magmaboard.store.presets import Presets
from magmaboard.table.occupancy import site_of, turned_place
from scripts.benchmarks._hands import play
from scripts.benchmarks._rows import Row, percentile, row
from scripts.benchmarks._timed_hands import TimedHands
from scripts.benchmarks._timed_host import Slowness, TimedBridge, TimedDirect, TimedHost

_TARGETS_MS = {
    "volcano-hall": 12,
    "volcano-pico": 15,
    "hex-hall": 22,
    "hex-pico": 22,
    "chess-hall": 22,
    "chess-pico": 22,
}
_SLOW = Slowness(code=10, pins=3)


def measure(quick: bool) -> list[Row]:
    """Play on each board."""
    rows, actions = [], 300 if quick else 2000
    for board, target in _TARGETS_MS.items():
        name = f"Touch to light, {board}"
        touches, presses = delays(board, actions, Slowness())
        rows.append(row(f"{name}, median", median(touches), "ms"))
        rows.append(row(f"{name}, p99", percentile(touches, 99), "ms", f"at most {target}"))
        rows.append(row(f"Button to light, {board}, p99", percentile(presses, 99), "ms", "at most 35"))
        if not quick:
            rows.append(row(f"{name}, p99 on a slow host", percentile(delays(board, actions, _SLOW)[0], 99), "ms"))
    tiles = tile_landings(20 if quick else 200)
    rows.append(row("Tile set down to light, hex-pico, p99", percentile(tiles, 99), "ms", "at most 40"))
    lifts = reader_lifts(20 if quick else 200)
    rows.append(row("Lift to light, volcano-rfid, median", median(lifts), "ms"))
    rows.append(row("Lift to light, volcano-rfid, slowest", max(lifts), "ms", "at most 300"))
    return rows


def _host(table: SimulatedTable, slowness: Slowness) -> TimedHost:
    return (TimedBridge if table.board.bridged else TimedDirect)(table.bench.circuit, slowness)


def delays(board: str, actions: int, slowness: Slowness) -> tuple[list[float], list[float]]:
    """Return the delays of the pieces' touches, but for the setting down of a tile, and those of the buttons."""
    games: list[list[tuple[str, float]]] = []

    def timed(table: SimulatedTable, rng: Random, tally: Counter[str]) -> TimedHands:
        hands = TimedHands(table, rng, tally, _host(table, slowness))
        games.append(hands.host.delays)
        return hands

    play(board, actions, timed)
    buttons = Presets().board(board).buttons
    timings = [(place.split()[0] in buttons, ms) for game in games for place, ms in game if "=" not in place]
    return [ms for button, ms in timings if not button], [ms for button, ms in timings if button]


def tile_landings(count: int) -> list[float]:
    """The delay of a tile that is put back on its ring, turned and unturned by turns."""
    rng = Random(1)
    with SimulatedTable("hex-pico", options={"mode": "hard"}) as table:
        hands = TimedHands(table, rng, Counter(), _host(table, Slowness()))
        for _ in range(count // 2):
            was = rng.choice([place for place in table.pieces.on if "=" in place])
            turned = turned_place(site_of(was), (int(was[-1]) + rng.randint(1, 5)) % 6)
            for action in (f"lift {was}", f"place {turned}", f"lift {turned}", f"place {was}"):
                hands.do(action, ms=200)
    return [ms for place, ms in hands.host.delays if "=" in place]


def reader_lifts(flows: int) -> list[float]:
    """The delay of the first lift of each flow."""
    rng, lifts = Random(1), []
    with SimulatedTable("volcano-rfid") as table:
        hands = TimedHands(table, rng, Counter(), _host(table, Slowness()))
        for _ in range(flows):
            flow = rng.choice(table.state.legal_moves())
            hands.run(rng.uniform(200, 1200))
            hands.host.delays.clear()
            hands.do(f"lift {flow.source}", ms=600)
            [(_, ms)] = hands.host.delays
            lifts.append(ms)
            table.pace_ms = None
            table.place(flow.gap).move(flow.middle, flow.source)
    return lifts

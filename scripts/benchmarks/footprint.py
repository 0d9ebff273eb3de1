"""Start-up time and memory against the peer's, and idle CPU.

The real ``magmaboard play`` runs ``volcano-pico`` with the real firmware on a pseudo-terminal, and has a saved game to
offer. Each launch is timed until the firmware writes the first of the host's frames to the strip, and the peer's until
it has set its first light. They take turns, with warm bytecode, and the medians are compared.

Memory is the companion's resident set after some flows with a page open. Its only other process is the advisor's.
During a hint the two are added up, each at its peak, so libraries that they share count twice. Idle CPU is that of
both, once the page is closed and the search has ended: with steady lights, and with a hint that pulses.
"""

from statistics import median

from scripts.benchmarks import _pinball
from scripts.benchmarks._live import Live
from scripts.benchmarks._phones import Phones
from scripts.benchmarks._processes import idle_percent, resident_mib
from scripts.benchmarks._rows import Row, row


def measure(quick: bool) -> list[Row]:
    """Launch both several times, then play and rest."""
    flows, rest_s = (5, 5) if quick else (50, 30)
    ours, theirs = [], []
    with Live() as live, _pinball.Pinball() as pinball:
        for _ in range(3 if quick else 11):
            with live.launch():
                ours.append(live.start_s)
            theirs.append(pinball.run(0, 0).start_s)
        their_mib = pinball.run(4 * flows, 5).mib
        with live.launch():
            live.carry_on()
            with Phones(live.address, 1):
                for _ in range(flows):
                    list(live.flow())
                mib = resident_mib(live.pid)
            steady = idle_percent([live.pid, live.search_pid], rest_s)
            live.ask_for_hint()
            pulsing = idle_percent([live.pid, live.search_pid], rest_s)
            together = sum(resident_mib(pid, peak=True) for pid in (live.pid, live.search_pid))
    return [
        row("Launch to first light", median(ours), "s"),
        row(f"Launch to first light, {_pinball.NAME}", median(theirs), "s"),
        row("Launch to first light, against MPF", median(ours) / median(theirs), "×", "at most 1"),
        row("Memory in play", mib, "MiB"),
        row(f"Memory in play, {_pinball.NAME}", their_mib, "MiB"),
        row("Memory in play, against MPF", mib / their_mib, "×", "at most 1.4"),
        row("Memory during a hint, all processes", together, "MiB"),
        row("Idle CPU, steady lights", steady, "% of a core", "under 2"),
        row("Idle CPU, a hint pulsing", pulsing, "% of a core", "under 2"),
    ]

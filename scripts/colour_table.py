"""Plays Magma on volcano-colour with modelled magnets, and prints a table of what was misread on each build."""

import gc
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from itertools import repeat
from statistics import quantiles
from typing import Annotated

import typer

FLOWS = 50
COLUMNS = (
    *("deals", "deals not begun", "false deals", "flows", "false moves", "lost moves", "false alarms"),
    *("landings", "wrong colours", "unknown pieces", "misread in passing"),
)
OTHER_BUILDS: tuple[dict[str, float], ...] = (
    *({"off_centre": mm} for mm in (4.0, 5.0, 6.0, 8.0)),
    *({"extra_gap": mm} for mm in (-1.0, 1.0, 2.0, 3.0)),
    *({"remanence": tesla} for tesla in (0.8, 1.0, 1.45)),
)


def play(changes: dict[str, float], seed: int) -> tuple[Counter[str], list[float]]:
    """Play one game on a build, and return its tally and how long after each landing the colour was known."""
    model = import_module("tests.messy.physics.colours")
    result: tuple[Counter[str], list[float]] = model.play_game(model.Build(**changes), seed, FLOWS)
    return result


def table(
    games: Annotated[int, typer.Option(help="On the guide's build.")] = 200,
    others: Annotated[int, typer.Option(help="On each other build.")] = 4,
    first: Annotated[int, typer.Option(help="The first seed.")] = 1000,
    jobs: Annotated[int | None, typer.Option(help="How many processes. Usually one for each core.")] = None,
) -> None:
    """Pour a deal and make 50 flows in each game. A game ends early at its first false or lost move."""
    headings = ("build", "not calibrated", *COLUMNS, "colour known, p99 and slowest")
    print(f"| {' | '.join(heading.capitalize() for heading in headings)} |\n|---{'|--:' * (len(headings) - 1)}|")
    with ProcessPoolExecutor(jobs, initializer=gc.set_threshold, initargs=(50_000,)) as pool:
        for changes, count in (({}, games), *zip(OTHER_BUILDS, repeat(others))):
            results = list(pool.map(play, repeat(changes), range(first, first + count)))
            tally = sum((tally for tally, _ in results), Counter[str]())
            delays = [ms for _, its in results for ms in its]
            name = ", ".join(f"{key.replace('_', ' ')} {value:g}" for key, value in changes.items()) or "the guide's"
            known = f"{quantiles(delays, n=100, method='inclusive')[-1]:.0f}, {max(delays):.0f} ms" if delays else ""
            if results:
                print(f"| {name} | {' | '.join(f'{tally[one]:,}' for one in headings[1:-1])} | {known} |", flush=True)


if __name__ == "__main__":
    typer.run(table)

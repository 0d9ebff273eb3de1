"""Plays whole games with modelled magnets on each build, and prints the table of docs/build-pieces.md."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from typing import Annotated

import typer


def table(
    games: Annotated[int, typer.Option(help="How many on each build.")] = 40,
    only: Annotated[str, typer.Option(help="Only the builds whose description has this text.")] = "",
    faults: Annotated[bool, typer.Option(help="Also print how each game went wrong.")] = False,
) -> None:
    """Print a row for each board, pitch, magnet, gap and switch."""
    builds, playing = import_module("tests.messy.physics.builds"), import_module("tests.messy.physics.games")
    outcomes = playing.RIGHT, playing.ALARM, playing.MISREAD, playing.UNREADABLE
    print(f"| Board | Pitch | Magnet | Gap | Switch | Moves | {' | '.join(map(str.capitalize, outcomes))} |")
    with ProcessPoolExecutor() as pool:
        for build in sorted((*builds.GUIDE, *builds.OTHERS), key=lambda build: build.pitch):
            if only not in str(build):
                continue
            results = list(pool.map(playing.play, [build] * games, range(games)))
            tally = Counter(result.outcome for result in results)
            parts = build.board, f"{build.pitch:g}", build.magnet, f"{build.gap:g}", build.switch.name
            counts = f"{sum(result.moves for result in results):,}", *(tally[outcome] for outcome in outcomes)
            print(f"| {' | '.join(map(str, (*parts, *counts)))} |", flush=True)
            for seed, result in enumerate(results if faults else ()):
                if result.outcome != playing.RIGHT:
                    print(f"    seed {seed}, move {result.moves + 1}: {result.outcome}. {result.story}")


if __name__ == "__main__":
    typer.run(table)

"""Power cuts, damaged journals, traces, long records and a whole day of play.

Kills: the real ``magmaboard play`` is played through its WebSocket, and gets SIGKILL either the instant that the page
shows a move or at a random moment. After the restart the game must be the one last shown, or a later one that the
hands had made. The kills are shared among the games.

Damage: the journal of 200 games, or its second copy, has 1 or 8 bits flipped, has 1 or 4 pages zeroed, is cut short or
is removed. In a quarter of the trials the copy also lacks the last move, as after a power cut. The games are then
opened as ``play`` opens them, and read once more from the second copy alone.

Traces: messy play with sticking and flickering sensors, a pulled cable and taps on the page, on each kind of board.
A replay must end with the same moves, state, status and cues. Each evening is played again with a tiny buffer, so that
its replays begin in the middle of the game.

Length: the least CPU time of three tries with 10,000 moves, over that with 1,000, without the program's start-up.

A day: one table for each game plays messily for 24 simulated hours, saving to a journal, with a new deal at least every
hour. The heap is Python's count of allocated blocks, taken just after a deal.
"""

import asyncio
import gc
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

from magmaboard import games
from magmaboard.app import recorder
from magmaboard.games.records import parse_record, read_record, referee
from magmaboard.model.record import Record
from magmaboard.simulation.table import SimulatedTable
from magmaboard.store.journal import Journal
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import Presets
from magmaboard.store.text import record_text
from magmaboard.table.context import TableContext

Row = dict[str, object]
_HOUR_MS = 3_600_000


def _row(name: str, value: float, unit: str, target: str = "") -> Row:
    return {"measure": name, "value": round(value, 2), "unit": unit} | ({"target": target} if target else {})


def _helper(name: str) -> Any:
    return import_module(f"tests.{name}")


def kills(quick: bool) -> Iterator[Row]:
    """Moves lost or invented by SIGKILL."""
    tally: Counter[str] = Counter()
    for seed, game in enumerate(games.NAMES):
        share = len(range(seed, 9 if quick else 200, len(games.NAMES)))
        with TemporaryDirectory() as home:
            tally += asyncio.run(
                _helper("magmaboard.store.power_cuts").cut_power(Path(home), game, share, Random(seed))
            )
    among = f"in {tally['kills']} kills over {tally['moves']} moves"
    yield _row(f"Accepted moves lost {among}", tally["lost"], "moves", "0")
    yield _row(f"Moves invented {among}", tally["invented"], "moves", "0")


def damage(quick: bool) -> Iterator[Row]:
    """What damage to one file does."""
    trials = 100 if quick else 2000
    with TemporaryDirectory() as home:
        tally = _helper("magmaboard.store.damage").damage_one_file(Path(home), trials, Random(2026), 201)
    yield _row(f"Games lost or changed by {trials:,} damages", tally["games lost or changed"], "games", "0")
    yield _row("Open games that lost their last move", tally["last moves lost"], "games")
    yield _row("Of those, with no warning", tally["in silence"], "games", "0")
    yield _row("Deleted games that came back", tally["came back"], "games", "0")
    yield _row("Damages after which nothing could be saved", tally["stuck"], "damages", "0")
    yield _row("Damages after which the second copy was not whole", tally["copy not mended"], "damages", "0")


def traces(quick: bool) -> Iterator[Row]:
    """How many traces replay to the same result."""
    helper = _helper("magmaboard.store.traces")
    for name, size in (("whole games", recorder.USUAL_BYTES), ("a buffer that has wrapped", 2000)):
        same = []
        for model in _helper("messy.core").models().values():
            for seed in range(3 if quick else 15):
                board, rng = model.BOARDS[seed % len(model.BOARDS)], Random(seed)
                with patch.object(recorder, "USUAL_BYTES", size), model.new_table(board, rng) as table:
                    for episode, _ in enumerate(helper.evening(model, table, rng, 40), 1):
                        if episode % 10 == 0 or table.status == "over":
                            same.append(helper.result(helper.replayed(table)) == helper.result(table.table))
        yield _row(f"Traces of {name} that replay differently, of {len(same)}", same.count(False), "traces", "0")


def _long_records(moves: int) -> Iterator[Record]:
    """Alchemy has only 75 pieces, so its games cannot be long."""
    rng = Random(1)
    record = games.named("magma").deal({"mode": "solo", "design": "geode", "deal": "any", "seed": "1"}, Presets(), rng)
    state, flows = referee(record).state, []
    for _ in range(moves):
        flows.append(rng.choice(state.legal_moves()))
        state = state.play(flows[-1])
    yield replace(record, moves=tuple(map(str, flows)))
    turns = [f"rotate c3 {rng.randint(1, 5)}" for _ in range(moves)]
    yield parse_record({"game": "under-pressure", "mode": "hard", "map": "crater", "moves": turns})


def _jobs(record: Record, home: Path) -> dict[str, Callable[[], object]]:
    game, path, journal = games.named(record.game), home / "record.toml", Journal(home)
    board = Presets().board(game.simulated_board)
    path.write_text(record_text(record))
    journal.save(game.open_record(TableContext(board, Random(1)), Presets(), record, {}).snapshot())

    def simulate() -> None:
        with SimulatedTable(board, path) as table:
            table.run("0 look")

    def resume() -> None:
        with closing(journal):
            game.resume(TableContext(board, Random(1)), Presets(), journal.games(1)[0])

    def by_hand() -> None:
        flows = [line.move for line in referee(record).onward()[1:]]
        steps = [
            s for f in flows for s in (f"lift {f.source}", f"place {f.gap}", f"lift {f.middle}", f"place {f.source}")
        ]
        with SimulatedTable(board, replace(record, moves=())) as table:
            table.run("\n".join(f"{500 * number} {step}" for number, step in enumerate(steps, 1)))
            assert len(table.played) == len(flows)

    jobs = {"check": lambda: referee(read_record(path)), "simulate": simulate, "resume": resume}
    return (
        jobs
        | {"export": lambda: record_text(record)}
        | ({"every move by hand": by_hand} if record.game == "magma" else {})
    )


def length(quick: bool) -> Iterator[Row]:
    """Whether cost grows in step with the number of moves."""
    costs: dict[str, list[float]] = {}
    for moves in (1000, 10_000):
        for record in _long_records(moves):
            with TemporaryDirectory() as home:
                for name, job in _jobs(record, Path(home)).items():
                    if tries := (0 if quick else 1) if "hand" in name else 3:
                        costs.setdefault(f"{record.game}, {name}", []).append(min(_cpu(job) for _ in range(tries)))
    for name, (short, long) in costs.items():
        yield _row(f"10,000 moves against 1,000: {name} ({long * 1000:,.0f} ms)", long / short, "times", "about 10")


def _cpu(job: Callable[[], object]) -> float:
    gc.collect()
    began = time.process_time()
    job()
    return time.process_time() - began


def day(quick: bool) -> Iterator[Row]:
    """Whether memory is flat."""
    core, hours = _helper("messy.core"), 6 if quick else 24
    for name, model in core.models().items():
        rng, tally, blocks = Random(2), Counter[str](), []
        with TemporaryDirectory() as home, model.new_table(model.BOARDS[0], rng) as table:
            table.companion.writer = writer = JournalWriter(Journal(Path(home)))
            for hour in range(1, hours + 1):
                while table.now < hour * _HOUR_MS:
                    if table.status == "over":
                        _deal_again(table)
                    model.legal_play(core.Hands(table, rng, tally))
                    table.wait(seconds=90)
                _deal_again(table)
                table.events.clear()  # Only a simulated table keeps them, for its test to read.
                gc.collect()
                blocks.append(sys.getallocatedblocks())
            writer.close()
        growth = 100 * (blocks[-1] / blocks[hours // 4] - 1)
        yield _row(
            f"Heap growth, hour {hours // 4 + 1} to {hours}: {name}, {tally['moves']:,} moves", growth, "%", "flat"
        )


def _deal_again(table: SimulatedTable) -> None:
    table.ask("again")
    table.pieces.set_out(lay=True)
    table.settle().wait(seconds=1)


def measure(quick: bool) -> list[Row]:
    """Every trial."""
    return [row for trial in (kills, damage, traces, length, day) for row in trial(quick)]

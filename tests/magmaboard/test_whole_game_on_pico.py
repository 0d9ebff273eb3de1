"""A game from deal to eruption: the real process, real pyserial, and the unmodified firmware under MicroPython."""

import asyncio
import signal
from contextlib import closing

import pytest

from magmaboard.games.magma.reader import layout
from magmaboard.games.records import parse_record, referee
from magmaboard.simulation.replay import replay
from magmaboard.store.journal import Journal
from magmaboard.store.presets import Presets
from magmaboard.store.text import record_text, write_text, write_toml
from rules.magma.board import solved_position
from rules.magma.notation import read_design, read_flow, written
from tests.firmware_bridge.real_pico import RealPico
from tests.magmaboard.store.processes import children, is_running, playing, until

pytestmark = pytest.mark.real_clock

DESIGN = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"
SOLUTION = ["d2-b2", "e4-c2", "d5-d3", "b4-d4", "c2-c4"]


def puzzle():
    """The solution is played backward from the design."""
    on = dict(layout(solved_position(read_design(DESIGN))))  # The layout itself is cached and shared.
    for flow in map(read_flow, reversed(SOLUTION)):
        on[flow.middle] = on.pop(flow.source)
        on[flow.source] = on.pop(flow.gap)
    start = "".join(on.get(file + rank, ".") for rank in "54321" for file in "abcde")
    return parse_record({"game": "magma", "design": DESIGN, "start": written(start)}), on


async def touch(pico, square, on):
    """The page can answer sooner than a hand moves, and changes that quick are read as a bounce or a slide."""
    await asyncio.sleep(0.25)
    pico.set(square, on)


async def flow_by_hand(pico, page, text, *, cable_out):
    flow, made = read_flow(text), len(page.moves)
    await touch(pico, flow.source, False)
    await page.until(lambda: "put" in page.view["cues"].get(flow.gap, ()) and flow.gap in pico.leds())
    await touch(pico, flow.gap, True)
    await page.until(lambda: "take" in page.view["cues"].get(flow.middle, ()))
    await touch(pico, flow.middle, False)
    await page.until(lambda: "take" not in page.view["cues"].get(flow.middle, ()))
    if cable_out:
        pico.unplug()
        await page.shows("offline")
        assert len(page.moves) == made
    await touch(pico, flow.source, True)
    if cable_out:
        pico.replug()
    await page.until(lambda: len(page.moves) > made and page.view["status"] in ("ready", "over"))


def test_a_whole_game_with_the_cable_pulled_in_the_middle_of_a_flow(tmp_path):
    async def evening():
        async with playing(home, tmp_path / "puzzle.toml", "--board", board) as page:
            await page.shows("setup")
            await page.act("as-shown")
            await page.shows("ready")
            for number, flow in enumerate(SOLUTION):
                await flow_by_hand(pico, page, flow, cable_out=number == 2)
                if number == 0:
                    async with playing(tmp_path / "another home", "--board", board) as second:
                        await second.until(lambda: "in use by another program" in second.view["words"])
                        assert second.view["status"] == "offline"
            assert (page.view["status"], page.moves, page.warnings) == ("over", SOLUTION, "")

            again, recorded = replay(await page.download("trace"), "the trace")
            assert (list(again.activity.moves), recorded, again.scene.status) == (SOLUTION, SOLUTION, "over")

            await until(pico.leds)
            workers = children(page.process.pid)
            assert await page.end(signal.SIGTERM) == (0, "")
            await until(lambda: not pico.leds())
            assert workers
            assert not any(map(is_running, workers))

    (record, standing), home, board = puzzle(), tmp_path / "home", tmp_path / "board.toml"
    write_text(tmp_path / "puzzle.toml", record_text(record))
    with RealPico(Presets().board("volcano-pico"), occupied=standing) as pico:
        write_toml(board, pico.board.as_data())
        asyncio.run(evening())

    with closing(Journal(home)) as journal:
        [saved] = journal.games()
    assert list(saved.record.moves) == SOLUTION
    assert referee(saved.record).state.solved

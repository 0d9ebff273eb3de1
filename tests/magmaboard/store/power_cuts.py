"""Plays on the real process, kills it at a random moment, starts it again and compares the games."""

import asyncio
import os
import signal
from collections import Counter
from contextlib import closing, suppress
from dataclasses import replace
from importlib import import_module

from magmaboard.games.records import referee
from magmaboard.store.journal import Journal
from tests.magmaboard.store.processes import children, playing


class Player:
    """``versions`` is each list of moves that the hands have made or begun, in order."""

    def __init__(self, page, home, rng):
        self.page, self.home, self.rng = page, home, rng
        self.versions = [page.moves]

    async def deal(self, game):
        await self.page.act("new", game=game, options={"seed": str(self.rng.getrandbits(30))})
        await self.page.act("set-out")
        await self.page.shows("ready")
        self.versions = [[]]

    async def move(self):
        page, moves = self.page, self.versions[-1]
        with closing(Journal(self.home)) as journal:
            record = replace(journal.game(page.view["game"]["id"]).record, moves=tuple(moves))
        state = referee(record).state
        turn = import_module(f"tests.magmaboard.games.{record.game.replace('-', '_')}.page_turn").turn
        await turn(page, state, self.rng, lambda move: self.versions.append([*moves, str(move)]))
        await page.until(lambda: page.moves == self.versions[-1] and page.view["status"] in ("ready", "over"))


async def cut_power(home, game, kills, rng):
    """Every other kill comes the instant that the page shows a move. Returns a tally, which has no ``lost`` or
    ``invented`` if all is well."""
    tally, before = Counter(), None
    for kill in range(kills + 1):
        async with playing(home) as page:
            if before:
                await _compare(page, home, *before, tally)
            if kill == kills:
                break
            player = Player(page, home, rng)
            if not before or page.view["game"]["over"] or page.view["status"] != "ready":
                await player.deal(game)
            await _play_until_killed(player, on_a_move=kill % 2 == 0)
            before = page.view["game"], player.versions
            tally.update(kills=1, moves=len(page.moves) - len(player.versions[0]))
            assert not page.warnings, page.warnings
            assert "Traceback" not in (errors := (await page.process.stderr.read()).decode()), errors
    return tally


async def _play_until_killed(player, on_a_move):
    page, rng, alive = player.page, player.rng, [player.page.process]

    def kill():
        while alive:
            alive.pop().kill()

    async def play():
        while page.view["status"] != "over":
            await player.move()

    workers = children(page.process.pid)
    enough = len(page.moves) + rng.randint(1, 3)
    if on_a_move:
        page.on_view = lambda: len(page.moves) >= enough and kill()
    timer = asyncio.get_running_loop().call_later(60 if on_a_move else rng.uniform(0, 1.2), kill)
    hands = asyncio.create_task(play())
    await asyncio.wait([hands, page.listening], return_when=asyncio.FIRST_COMPLETED)
    kill()
    timer.cancel()
    hands.cancel()
    with suppress(asyncio.CancelledError, ConnectionError):
        await hands
    await page.listening
    # A power cut takes the search process too, which on a busy machine would be slow to leave by itself.
    for worker in workers:
        with suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)
    await page.process.wait()


async def _compare(page, home, shown, versions, tally):
    await page.until(lambda: page.view["status"] != "offline")
    with closing(Journal(home)) as journal:
        saved = list(journal.game(shown["id"]).record.moves)
    await page.act("resume", id=shown["id"])
    # A resumed game is saved again, and until then the page lists none of its moves.
    await page.until(lambda: page.moves == saved and page.view["status"] in ("ready", "over", "moving"))
    assert page.view["game"]["id"] == shown["id"]
    assert not page.warnings, page.warnings
    if page.moves not in versions:
        tally["invented"] += 1
    elif versions.index(page.moves) < versions.index(shown["moves"]):
        tally["lost"] += 1
    elif page.moves != shown["moves"]:
        tally["saved before it was shown"] += 1
    if any(offer["action"]["do"] == "end-turn" for offer in page.view["offers"]):
        moves = page.moves
        await page.act("end-turn")
        await page.until(lambda: len(page.moves) >= len(moves) and page.view["status"] in ("ready", "over"))

"""The real process on a machine that is not at its best."""

import asyncio
import os
import resource
import signal
import subprocess
from contextlib import closing
from random import Random

import pytest

from magmaboard.store.journal import Journal
from tests import needs
from tests.magmaboard.store.power_cuts import Player
from tests.magmaboard.store.processes import PATIENCE, children, command, environment, is_running, playing, until

pytestmark = pytest.mark.real_clock

NOT_SAVING = "Games are not being saved"


def saved_moves(home):
    with closing(Journal(home)) as journal:
        return list(journal.games()[0].record.moves)


def fill_disk(page, *, full):
    """The system then refuses every byte that the process writes to a file."""
    needs.linux()
    most = resource.prlimit(page.process.pid, resource.RLIMIT_FSIZE)[1]
    resource.prlimit(page.process.pid, resource.RLIMIT_FSIZE, (0 if full else most, most))


def test_with_a_full_disk_play_goes_on_under_a_warning_and_is_saved_when_there_is_room(tmp_path):
    async def evening():
        async with playing(tmp_path) as page:
            await (player := Player(page, tmp_path, Random(1))).deal("magma")
            await player.move()
            fill_disk(page, full=True)
            await player.move()
            assert NOT_SAVING in page.warnings
            await player.move()
            assert (len(page.moves), len(saved_moves(tmp_path))) == (3, 1)

            fill_disk(page, full=False)
            await page.until(lambda: not page.warnings)
            assert saved_moves(tmp_path) == page.moves

            fill_disk(page, full=True)
            await player.move()
            assert "The last moves could not be saved" in (await page.end(signal.SIGTERM))[1]
            assert saved_moves(tmp_path) == page.moves[:3]

    asyncio.run(evening())


def test_it_plays_and_thinks_where_it_may_write_nothing(tmp_path):
    async def evening():
        async with playing(home, "magma", "--set", "deal=puzzle", cwd=home) as page:
            await page.shows("setup")
            await page.until(lambda: page.view["game"] and page.view["game"].get("par"))
            await page.act("set-out")
            await page.shows("ready")
            assert NOT_SAVING in page.warnings
            assert "permissions" in page.warnings
            assert list(home.iterdir()) == []

            home.chmod(0o700)
            await page.until(lambda: not page.warnings)
            assert saved_moves(home) == []

    (home := tmp_path / "read-only").mkdir(mode=0o500)
    asyncio.run(evening())


def test_a_damaged_journal_is_set_aside_and_a_second_companion_is_refused(tmp_path):
    async def evening():
        async with playing(tmp_path) as page:
            await page.shows("setup")
            assert "kept as journal.damaged-1.sqlite3" in page.warnings
            second = command("play", "--no-browser", "--port", 0)
            return subprocess.run(second, env=environment(tmp_path), capture_output=True, text=True, timeout=PATIENCE)

    (tmp_path / "journal.sqlite3").write_bytes(b"not a database" * 500)
    second = asyncio.run(evening())

    assert (tmp_path / "journal.damaged-1.sqlite3").read_bytes() == b"not a database" * 500
    assert (second.returncode, second.stdout) == (2, "")
    assert f"Another magmaboard is already using {tmp_path}" in second.stderr


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_no_search_process_is_left_behind(tmp_path, how):
    async def evening():
        async with playing(tmp_path, process_group=0) as page:
            await page.until(lambda: children(page.process.pid))
            [worker] = children(page.process.pid)
            if how == signal.SIGINT:  # Ctrl-C goes to the whole group.
                os.killpg(page.process.pid, how)
                _, errors = await page.process.communicate()
                ending = page.process.returncode, errors.decode()
            else:
                ending = await page.end(how)
            assert ending == (-how if how == signal.SIGKILL else 0, "")
            await until(lambda: not is_running(worker))

    asyncio.run(evening())

"""The journal, its second copy and its writer, on disks that are damaged, full or shared."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from threading import Event
from types import SimpleNamespace

import pytest

from magmaboard.errors import Unusable
from magmaboard.store import disk, game_database
from magmaboard.store.game_database import MIGRATIONS
from magmaboard.store.journal import JOURNAL, SECOND_COPY, Journal
from magmaboard.store.journal_writer import RETRY_MS, JournalWriter
from tests.magmaboard.store.damage import damage_one_file, fill, game

DAMAGE = {
    "empty": lambda sound: b"",
    "a bit of its first byte": lambda sound: bytes([sound[0] ^ 1]) + sound[1:],
    "its second page zeroed": lambda sound: sound[:4096] + bytes(4096) + sound[8192:],
    "zeroed": lambda sound: bytes(len(sound)),
    "garbage": lambda sound: Random(1).randbytes(len(sound)),
    "cut short": lambda sound: sound[: len(sound) - 5000],
    "cut in its header": lambda sound: sound[:50],
    "a zeroed page": lambda sound: sound[:-4096] + bytes(4096),
    "one move changed into another": lambda sound: sound.replace(b'["c1-c3", "c4-c2"]', b'["c5-c3", "c4-c2"]'),
    "text that is not UTF-8": lambda sound: sound.replace(b"Player 7", b"Pl\xffyer 7"),
    "a garbled schema": lambda sound: sound.replace(b"moves TEXT", b"mooes TEXT"),
    "a garbled version": lambda sound: sound[:60] + b"\x40" + sound[61:],
    "a garbled write version": lambda sound: sound[:18] + b"\x41" + sound[19:],
}


def damage(home, how, name=JOURNAL):
    path = home / name
    sound = path.read_bytes()
    path.write_bytes(damaged := DAMAGE[how](sound))
    assert damaged != sound
    return damaged


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_journal_is_set_aside_and_every_game_recovered(run, tmp_path, how):
    games = fill(home := tmp_path / "home")
    damaged = damage(home, how)

    running = run()
    kept = running.session.writer.games()
    running.deal()
    flow = running.flow()

    assert (home / "journal.damaged-1.sqlite3").read_bytes() == damaged
    [warning] = running.view()["warnings"]
    assert warning.startswith("The journal was damaged. Games recovered: 30. Not recovered: 0.")
    assert kept == games
    assert Journal(home).games()[0].record.moves == (flow,)


@pytest.mark.parametrize(
    ("how", "least"),
    [("cut short", 10), ("a zeroed page", 10), ("one move changed into another", 29), ("a garbled version", 30)],
)
def test_without_a_second_copy_what_can_be_read_is_kept_and_the_rest_counted(tmp_path, how, least):
    fill(tmp_path)
    (tmp_path / SECOND_COPY).unlink()
    damage(tmp_path, how)

    kept = len((journal := Journal(tmp_path, repair=True)).games())

    assert kept >= least
    assert f"Games recovered: {kept}. Not recovered: {30 - kept}." in journal.recovered()[0]


def test_no_damage_to_one_file_loses_a_game_or_brings_a_deleted_one_back(tmp_path):
    tally = damage_one_file(tmp_path, 60, Random(3))

    assert set(+tally) == {"announced", "last moves lost"}


def test_with_both_files_ruined_one_warning_says_that_games_are_lost(run, tmp_path):
    fill(home := tmp_path / "home")
    for name in (JOURNAL, SECOND_COPY):
        damage(home, "empty", name)

    [warning] = run().view()["warnings"]

    assert "Not recovered: an unknown number" in warning and "Restore your latest backup" in warning


def test_a_missing_journal_is_recovered_and_said_to_be(run, tmp_path):
    games = fill(home := tmp_path / "home")
    (home / JOURNAL).unlink()

    running = run()

    assert running.view()["warnings"][0].startswith("The journal was missing. Games recovered: 30. Not recovered: 0.")
    assert running.session.writer.games() == games


def test_games_from_before_there_was_a_second_copy_get_one_unasked(run, tmp_path):
    games = fill(home := tmp_path / "home")
    (home / SECOND_COPY).unlink()

    running = run()
    assert running.view()["warnings"] == []
    running.close()
    (home / JOURNAL).unlink()

    assert Journal(home).games() == games


def test_a_move_is_accepted_before_its_second_copy_is_written(tmp_path):
    fill(tmp_path, 1)
    before, waiting = (tmp_path / SECOND_COPY).read_bytes(), []
    writer = JournalWriter(Journal(tmp_path, copier=SimpleNamespace(submit=waiting.append)))
    writer.keep(game(7))
    writer.step(0)

    assert (writer.behind, len(waiting), (tmp_path / SECOND_COPY).read_bytes()) == (False, 1, before)


def test_saving_takes_no_more_steps_with_more_games(tmp_path):
    def steps(count):
        fill(home := tmp_path / str(count), count)
        (journal := Journal(home)).save(game(0))
        taken = []
        for file in (journal.file, journal._copy):
            file.use(lambda database: database.set_progress_handler(lambda: taken.append(1), 1))
        journal.save(game(0, ()))
        return len(taken)

    assert steps(300) == steps(3) > 0


OVERLAY = "/dev/root /ro ext4 ro 0 0\n{} /rw {} rw 0 0\noverlay / overlay rw,lowerdir=/ro,upperdir=/rw/up 0 0\n"


@pytest.mark.parametrize(("device", "kind", "said"), [("tmpfs", "tmpfs", 1), ("/dev/sda1", "ext4", 0)])
def test_the_page_says_at_once_that_an_overlay_in_ram_keeps_no_games(run, tmp_path, monkeypatch, device, kind, said):
    (mounts := tmp_path / "mounts").write_text(OVERLAY.format(device, kind))
    monkeypatch.setattr(disk, "risks", partial(disk.risks, mounts=mounts))

    assert [warning[:23] for warning in run().view()["warnings"]] == ["Games will not be kept:"] * said


def test_a_second_damaged_journal_does_not_replace_the_first(tmp_path):
    fill(tmp_path)
    for how in ("a garbled version", "zeroed"):
        damage(tmp_path, how)
        with closing(Journal(tmp_path, repair=True)) as journal:
            journal.games()

    assert any((tmp_path / "journal.damaged-1.sqlite3").read_bytes())
    assert not any((tmp_path / "journal.damaged-2.sqlite3").read_bytes())


def test_a_command_reads_every_game_and_leaves_the_repair_to_the_companion(tmp_path):
    games = fill(tmp_path)
    damaged = damage(tmp_path, "garbage")

    assert Journal(tmp_path).games() == games
    with pytest.raises(Unusable, match="Run `magmaboard play` once, which mends it"):
        Journal(tmp_path).delete(games[0].id)
    assert (tmp_path / "journal.sqlite3").read_bytes() == damaged


@pytest.mark.parametrize("cut_before", ["journal.sqlite3", "journal.mended.sqlite3"])
def test_a_repair_that_is_cut_short_is_finished_at_the_next_start(tmp_path, monkeypatch, cut_before):
    def rename(path, target, real=Path.rename):
        if path.name == cut_before:
            raise KeyboardInterrupt
        return real(path, target)

    games = fill(tmp_path)
    damaged = damage(tmp_path, "a garbled version")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Path, "rename", rename)
        Journal(tmp_path, repair=True).games()

    assert Journal(tmp_path, repair=True).games() == games
    assert (tmp_path / "journal.damaged-1.sqlite3").read_bytes() == damaged


def test_a_later_versions_journal_is_left_as_it_is_and_play_starts(run, tmp_path):
    fill(home := tmp_path / "home")
    with closing(sqlite3.connect(home / "journal.sqlite3")) as database:
        database.executescript(f"PRAGMA journal_mode = WAL; PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = (home / "journal.sqlite3").read_bytes()

    (running := run()).deal()
    flow = running.flow()

    assert running.view()["game"]["moves"] == [flow]
    assert "written by a newer magmaboard" in running.view()["warnings"][0]
    assert (home / "journal.sqlite3").read_bytes() == before


def test_an_older_journal_is_brought_up_to_date(tmp_path, monkeypatch):
    games, later = fill(tmp_path, 3), Journal(tmp_path)
    monkeypatch.setattr(game_database, "MIGRATIONS", (*MIGRATIONS, "ALTER TABLE games ADD COLUMN venue TEXT"))

    assert later.games() == games
    with closing(sqlite3.connect(tmp_path / "journal.sqlite3")) as database:
        assert database.execute("SELECT venue FROM games").fetchall() == [(None,)] * 3


def test_the_order_of_games_does_not_follow_a_clock_that_jumps(tmp_path):
    journal = Journal(tmp_path)
    for number, year in enumerate((2026, 1970, 2099, 2026)):
        journal.save(replace(game(number), started=f"{year}-01-01T00:00:00+00:00"))
    journal.save(replace(game(1, ()), started=""))

    assert [(one.id[-1], one.started[:4]) for one in journal.games()] == [
        ("1", "1970"),
        ("3", "2026"),
        ("2", "2099"),
        ("0", "2026"),
    ]


def test_a_journal_that_is_removed_during_play_is_begun_again(tmp_path):
    writer = JournalWriter(Journal(tmp_path, repair=True))
    writer.keep(game(1, ()))
    writer.step(0)
    (tmp_path / "journal.sqlite3").unlink()

    writer.keep(game(1))
    writer.step(1)
    writer.step(1 + RETRY_MS)

    assert (writer.problem, Journal(tmp_path).games()) == (None, [game(1)])


def test_games_that_a_full_disk_refuses_are_listed_and_later_all_saved(tmp_path):
    writer = JournalWriter(journal := Journal(tmp_path, repair=True))
    journal.save(game(1))
    journal.file.use(lambda database: database.execute("PRAGMA max_page_count = 1"))
    long = [game(number, ["c1-c3"] * 2000) for number in (2, 3)]
    for one in long:
        writer.keep(one)
    writer.step(0)

    assert "disk is full. Free some space" in writer.problem
    assert (writer.behind, writer.due) == (False, RETRY_MS)
    assert (writer.games(), journal.games()) == ([*long[::-1], game(1)], [game(1)])

    writer.step(RETRY_MS)
    assert (writer.problem, journal.games()) == (None, [*long[::-1], game(1)])


def test_a_game_that_cannot_be_written_is_a_warning_and_no_crash(tmp_path):
    writer = JournalWriter(Journal(tmp_path))
    writer.keep(replace(game(1), notes={"odd": object()}))
    writer.step(0)

    assert "A game cannot be written" in writer.problem


def test_a_write_that_hangs_holds_up_neither_the_list_nor_a_deletion_for_ever(tmp_path):
    class HangingNotes(dict):
        def items(self):
            begun.set()
            freed.wait()
            return super().items()

    begun, freed, journal = Event(), Event(), Journal(tmp_path)
    journal.file.patience_ms = 10
    with ThreadPoolExecutor(1) as disk, closing(JournalWriter(journal, disk)) as writer, ExitStack() as ending:
        ending.callback(freed.set)
        writer.keep(replace(game(1), notes=HangingNotes(game(1).notes)))
        writer.step(0)
        begun.wait()

        assert writer.games() == [game(1)]
        with pytest.raises(Unusable, match="the disk is not answering"):
            writer.delete(game(1).id)
    assert Journal(tmp_path).games() == [game(1)]


def test_looking_for_games_makes_no_file(tmp_path):
    assert Journal(tmp_path / "home").games() == []
    assert list(tmp_path.iterdir()) == []

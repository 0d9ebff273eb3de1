"""Backups: what they hold, how they merge, and which files are refused."""

import io
import json
import zipfile
from datetime import datetime
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
import typer
from typer.testing import CliRunner

import seeds
from magmaboard.cli import backup as commands
from magmaboard.errors import Refused, Unusable
from magmaboard.model import MOST_MOVES
from magmaboard.store import backup
from magmaboard.store.backup import MOST_BYTES, read_backup
from magmaboard.store.home import choose_board, chosen_board, sole_user_of
from magmaboard.store.tags import Tags
from magmaboard.web.access import Access
from tests.magmaboard.running import OWNER, finished
from tests.magmaboard.store.damage import fill, game

FIRST_FORMAT = Path(__file__).with_name("backup-format-1.zip")
INDEX, TAG = "magmaboard-backup.json", "04A1B2C3D4E5F6"
SEEDS = {"designs": "geode", "maps": "crater", "tiles": "basalt", "boards": "volcano-hall"}


def furnish(running):
    """One of everything, and a game that is one flow in."""
    for kind, name in SEEDS.items():
        (running.home / kind).mkdir(exist_ok=True)
        text = (seeds.FOLDER / kind / f"{name}.toml").read_text()
        (running.home / kind / "mine.toml").write_text(f"# Mine\n{text}")
    Tags(running.home).enrol({TAG: "R2"})
    choose_board(running.home, "mine", simulated=True)
    running.deal(flows=3)
    running.flow()
    return running


def download(running):
    return running.api.download(OWNER, "backup", {}).body


def upload(running, body):
    message = running.api.upload(OWNER, "backup", body)["message"]
    running.settle()
    return message


def files(home):
    return {str(path.relative_to(home)): path.read_bytes() for path in home.rglob("*.toml")}


def entries(body):
    with zipfile.ZipFile(io.BytesIO(body)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents):
    with zipfile.ZipFile(body := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            if data is not None:
                archive.writestr(name, data)
    return body.getvalue()


def altered(more=None, game=None, **index):
    """The first format's backup with other entries, other keys in its first game, or other keys in its index."""
    contents = entries(FIRST_FORMAT.read_bytes())
    listed, games = json.loads(contents[INDEX]), json.loads(contents["games.json"])
    listed["files"] += [name for name in more or {} if name not in contents]
    games[0] |= game or {}
    return zipped(contents | {INDEX: json.dumps(listed | index), "games.json": json.dumps(games)} | (more or {}))


def test_a_backup_moves_everything_to_a_running_companion(run):
    old, new = furnish(run(home="old")), run("chess-hall", home="new")
    assert "mine" not in [board["name"] for board in new.view()["boards"]]

    message = upload(new, download(old))

    assert message == "Restored 1 game, 1 design, 1 map, 1 tile set, 1 board file, 1 tag. The board is now mine."
    assert files(new.home) == files(old.home)
    assert new.session.writer.games() == old.session.writer.games()
    assert "mine" in [board["name"] for board in new.view()["boards"]]
    assert '"mine"' in json.dumps(new.view()["forms"])
    new.act("carry-on")
    assert (new.view()["status"], new.view()["pieces"]) == ("ready", old.view()["pieces"])


def test_a_backup_in_the_first_format_still_opens(run):
    running = run()

    upload(running, FIRST_FORMAT.read_bytes())
    running.act("carry-on")

    assert (running.view()["status"], len(running.view()["game"]["moves"])) == ("ready", 1)
    assert (chosen_board(running.home), Tags(running.home).kinds) == (("mine", True), {TAG: "R2"})
    assert all(running.session.presets.get(kind, "mine") for kind in SEEDS)


def test_no_access_token_is_in_it(run):
    running = furnish(run())
    tokens = [Access(running.home).token(role) for role in ("owner", "player")]

    whole = b"".join(entries(download(running)).values()).decode()
    assert (running.home / "access.json").exists()
    assert not any(token in whole for token in tokens)


def test_restoring_an_earlier_backup_changes_nothing(run):
    running = furnish(run())
    body = download(running)
    running.flow()
    before = files(running.home), running.session.writer.games(), running.view()

    assert "no game, file or tag that is new" in upload(running, body)
    assert (files(running.home), running.session.writer.games(), running.view()) == before


def test_whatever_differs_is_kept_twice_and_only_once_more(run):
    old, new = furnish(run(home="old")), run(home="new")
    upload(new, download(old))
    old.flow()
    for kind in SEEDS:
        with (new.home / kind / "mine.toml").open("a") as file:
            file.write("# Changed here\n")
    Tags(new.home).enrol({TAG: "B2"})
    choose_board(new.home, "chess-hall", simulated=True)
    ours, [our_game] = files(new.home), new.session.writer.games()

    message = upload(new, download(old))

    theirs = {f"{kind}/mine-2.toml": files(old.home)[f"{kind}/mine.toml"] for kind in SEEDS}
    assert files(new.home) == ours | theirs
    first, second = new.session.writer.games()
    assert (first, len(second.record.moves)) == (our_game, 2)
    assert "design mine differs from the one here, and is kept as mine-2" in message
    assert "something else stay so: 1" in message
    assert "no game, file or tag that is new" in upload(new, download(old))


def test_the_chosen_board_follows_its_file_to_a_new_name(run):
    running = run()
    (running.home / "boards").mkdir()
    (running.home / "boards/Mine.TOML").write_text("shape = 'other'")

    upload(running, FIRST_FORMAT.read_bytes())

    assert chosen_board(running.home) == ("mine-2", True)


def test_restored_tags_are_known_at_once_on_a_real_board(run, wire):
    wire("volcano-pico")
    running = run("volcano-pico", simulated=False)
    choose_board(running.home, "volcano-pico", simulated=False)

    upload(running, FIRST_FORMAT.read_bytes())

    assert running.session.table.context.tags == {TAG: "R2"}
    assert running.view()["offers"][0]["label"] == "Resume"


def test_secrets_and_files_left_out_are_warned_of(run):
    running = furnish(run())
    assert running.act("backup-warnings") == {"warnings": []}
    running.act("new", game="alchemy", options={"seed": "1"})
    running.deal()
    (running.home / "designs/photo.toml").write_bytes(bytes(range(256)))
    (running.home / "designs/typo.toml").write_text("name = ")

    secret, left_out = running.act("backup-warnings")["warnings"]

    assert "secrets of an unfinished game of Alchemy" in secret
    assert "photo.toml: this is not a text file" in left_out
    assert read_backup(download(running), "it").seeds["designs/typo.toml"] == "name = "


def test_a_game_that_the_disk_would_not_take_is_in_it(run):
    def full(game):
        raise Unusable("The disk is full.")

    running = run()
    running.session.writer.journal.save = full
    running.deal(flows=3)
    flow = running.flow()

    assert [game.record.moves for game in read_backup(download(running), "it").games.values()] == [(flow,)]


BAD = {
    "empty": (lambda: b"", "not a magmaboard backup"),
    "another zip": (lambda: zipped({"holiday.jpg": "x"}), "not a magmaboard backup"),
    "cut short": (lambda: FIRST_FORMAT.read_bytes()[:-40], "damaged"),
    "later format": (lambda: altered(format=2), "Update magmaboard"),
    "file missing": (lambda: altered({"maps/mine.toml": None}), "damaged"),
    "index garbled": (lambda: altered({INDEX: "[" * 100_000}), "damaged"),
    "settings garbled": (lambda: altered(settings=[]), "damaged"),
    "tag garbled": (lambda: altered(tags={"zz": "R2"}), "is no tag"),
    "binary seed": (lambda: altered({"tiles/zz.toml": bytes(range(256))}), "not a text file"),
    "too large": (lambda: bytes(MOST_BYTES + 1), "larger than any backup"),
    "too large unpacked": (lambda: altered({"designs/big.toml": bytes(MOST_BYTES)}), "larger than any backup"),
    **{
        path: (lambda path=path: altered({path: "x = 1"}), "a path that no backup has")
        for path in ("../out.toml", "/designs/x.toml", "designs/../../x.toml", "designs\\x.toml", "access.json")
    },
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_file_is_refused_before_anything_changes(run, tmp_path, fault):
    running, (make, words) = run(), BAD[fault]

    with pytest.raises(Refused, match=words):
        upload(running, make())
    assert (files(tmp_path), running.session.writer.games()) == ({}, [])


@pytest.mark.parametrize(
    "fault",
    [{"moves": [1]}, {"notes": {"seats": 3}}, {"result": "\ud800"}, {"notes": {"par": float("nan")}}],
    ids=ascii,
)
def test_one_bad_game_never_blocks_the_rest(run, fault):
    sound, running = entries(FIRST_FORMAT.read_bytes()), run()
    rows = json.loads(sound["games.json"])

    message = upload(running, zipped(sound | {"games.json": json.dumps([rows[0] | fault | {"id": "bad"}, *rows])}))

    assert "damaged in the backup were passed over: 1." in message
    assert [game.id for game in running.session.writer.games()] == [row["id"] for row in rows]


def test_a_game_longer_than_any_record_is_restored_with_the_rest(run, tmp_path):
    games = [game(500, ("c1-c3", "c3-c1") * (MOST_MOVES // 2) + ("c1-c3",)), *fill(tmp_path / "home", 5)]
    (running := run()).session.writer.journal.save(games[0])

    upload(other := run(home="other"), download(running))

    assert other.session.writer.games() == games


def test_brightness_sound_and_the_bests_of_deleted_games_are_restored(run):
    running, other = run(), run(home="other")
    running.act("delete", id=finished(running)["id"])
    running.act("brightness", percent=50)
    running.act("sound", on=False)

    upload(other, download(running))

    assert other.act("games")["bests"] == running.act("games")["bests"] != []
    assert other.view()["preferences"] == running.view()["preferences"] != run(home="new").view()["preferences"]


@pytest.mark.parametrize("year", [1970, 2200])
def test_a_backup_is_made_whatever_the_clock_says(run, monkeypatch, year):
    running = furnish(run())
    monkeypatch.setattr(backup, "datetime", SimpleNamespace(now=lambda zone: datetime(year, 1, 1, tzinfo=zone)))

    assert len(read_backup(download(running), "it").games) == 1


def test_games_that_are_damaged_during_play_are_in_it_whole(run, tmp_path):
    games, running = fill(home := tmp_path / "home", 20), run()
    sound = (home / "journal.sqlite3").read_bytes()
    with (home / "journal.sqlite3").open("r+b") as file:
        file.write(sound.replace(b"Player 1", b"Playex 1"))

    assert list(read_backup(download(running), "it").games.values()) == games
    assert "Games recovered: 20. Not recovered: 0." in running.view()["warnings"][0]


def test_a_flipped_bit_is_refused_or_harmless():
    body, rng = FIRST_FORMAT.read_bytes(), Random(1)
    sound, refused = read_backup(body, "it"), 0
    for at in range(len(body)):
        flipped = bytearray(body)
        flipped[at] ^= 1 << rng.randrange(8)
        try:
            assert read_backup(bytes(flipped), "it") == sound
        except Unusable:
            refused += 1
    assert refused > len(body) * 0.8


def test_a_broken_tag_file_here_stops_the_restore_before_it_begins(run):
    running = run()
    (running.home / "tags.toml").write_text("[tags")

    with pytest.raises(Refused, match="Nothing was restored"):
        upload(running, FIRST_FORMAT.read_bytes())
    assert files(running.home) == {"tags.toml": b"[tags"}


def test_a_restore_that_the_disk_stops_can_be_finished(run):
    running = run()
    (running.home / "tiles").write_text("in the way")
    with pytest.raises(Refused, match="restore again to finish"):
        upload(running, FIRST_FORMAT.read_bytes())

    (running.home / "tiles").unlink()
    upload(running, FIRST_FORMAT.read_bytes())

    assert files(running.home).keys() == {*(f"{kind}/mine.toml" for kind in SEEDS), "tags.toml", "settings.toml"}


@pytest.fixture
def command():
    app = typer.Typer()
    app.command()(commands.backup)
    app.command()(commands.restore)
    return lambda home, *words: CliRunner().invoke(app, [*map(str, words)], env={"MAGMABOARD_HOME": str(home)})


def test_the_command_line_backs_up_and_restores(run, command, tmp_path):
    old = furnish(run())

    path = Path(json.loads(command(old.home, "backup", tmp_path, "--json").output)["path"])
    again, restored = command(old.home, "backup", path), command(tmp_path / "new", "restore", path)

    assert (path.parent, path.stat().st_mode & 0o777) == (tmp_path, 0o600)
    assert (again.exit_code, "a file is there already" in again.output) == (2, True)
    assert restored.output.startswith("Restored 1 game,")
    assert files(tmp_path / "new") == files(old.home)


def test_the_command_line_says_what_stops_it(command, tmp_path):
    home = tmp_path / "home"
    with sole_user_of(home):
        busy = command(home, "restore", FIRST_FORMAT)
    results = [busy, command(home, "restore", tmp_path / "none.zip"), command(home, "backup", tmp_path / "no/x.zip")]

    for result, words in zip(results, ("Use its page", "cannot be read", "cannot be written"), strict=True):
        assert (result.exit_code, words in result.output) == (2, True)
    assert files(home) == {}

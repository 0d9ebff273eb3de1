"""A file that would cost too much is refused in words, and all that play can bring is read whole."""

import json
import tomllib
from unicodedata import normalize

import pytest

from hw.events import Turned
from magmaboard.app import recorder
from magmaboard.errors import Unusable
from magmaboard.games.records import parse_record, referee
from magmaboard.model import MOST_MOVES, Line, Record, SavedGame
from magmaboard.simulation import replay
from magmaboard.simulation.script import MOST_ACTIONS, read_script
from magmaboard.simulation.table import SimulatedTable
from magmaboard.store import backup, backup_games
from magmaboard.store.backup_games import BackupGames
from magmaboard.store.bounds import MOST_KEYS
from magmaboard.store.presets import Presets
from magmaboard.store.tags import Tags
from magmaboard.store.text import decode, parse_toml, record_text
from magmaboard.workshop.progress_file import ProgressFile
from scripts.benchmarks._costly_files import MAGMA, START, WIDE, zipped
from tests.magmaboard.store.damage import game

TABLES = "".join(f"[k{number}.a]\n" for number in range(MOST_KEYS // 2 + 1))
TOML = {
    "dotted tables": (TABLES, "20,000 keys, tables and lists"),
    "inline tables": ("a = [" + "{}," * MOST_KEYS + "]", "20,000 keys, tables and lists"),
    "a long list": ("a = [" + "1," * 150_001 + "]", "150,000 values"),
    "lines": ("\n" * 400_001, "400,000 lines"),
    "escapes": ('a = "' + r"\t" * 100_001 + '"', "100,000 backslashes"),
    "a list in a text": ('a = "' + "a1 " * 20_000 + '"', "20,000 words"),
}


@pytest.mark.parametrize("what", TOML)
def test_toml_with_too_much_in_it_is_refused_by_name(what):
    text, words = TOML[what]

    with pytest.raises(Unusable, match=f"^it: more than {words}.*Shorten it"):
        parse_toml(text, "it")


@pytest.mark.parametrize(
    "before",
    [
        r'a = "\\"',
        r"a = '\'",
        "# '''",
        "a = \"'''\"",
        'a = \'"""\'',
        'a = """b""c\\"""d""""',
        'a = """\\\n"""',
        "a = '''b''''",
        'a = """"""',
    ],
)
def test_no_text_or_comment_hides_the_tables_after_it(before):
    assert len(tomllib.loads(f"{before}\n[k]").keys() - {"a"}) == 1
    with pytest.raises(Unusable, match="20,000 keys"):
        parse_toml(f"{before}\n{TABLES}", "it")


def test_curly_quotes_do_not_hide_tables():
    with pytest.raises(Unusable, match="20,000 keys"):
        parse_toml(f"a = “'''”\n{TABLES}", "it")


@pytest.mark.parametrize("form", ['a = "@"', "a = '@'", 'a = """\n""@"""', "a = '''\n''@'''", "a = 1 # @"])
def test_what_stands_in_a_text_or_a_comment_is_not_counted(form):
    text = form.replace("@", "[a.b={" * MOST_KEYS + "1" * 2000)

    assert parse_toml(text, "it") == tomllib.loads(text)


def test_accents_are_joined_wherever_they_stand():
    text = "".join("x" * gap + "e\u0323\u0302" for gap in range(120))

    assert decode(text.encode(), "it") == normalize("NFC", text)


def test_the_longest_record_opens_with_a_comment_on_every_move():
    moves = ("e1-c3", "b2-d2", "a4-c2", *["b1-b3", "b4-b2"] * MOST_MOVES)[:MOST_MOVES]
    written = "".join(f'"{move}", # {number}. [ok], then\n' for number, move in enumerate(moves))

    line = referee(parse_record(parse_toml(f"{MAGMA}{START}moves = [\n{written}]", "it")))

    assert tuple(line.moves) == moves


def test_a_record_of_the_largest_map_opens_and_keeps_each_tiles_turn():
    tiles = [f"{column}{row}" for row in range(1, 51) for column in "abcdefghijklmnopqrst"]
    table = {"tiles": " ".join(tiles[:-1]), "main": tiles[-1], "starts": "a1 c1 e1 g1"}
    setup = {"mode": "hard", "map": table, "tunnels": dict.fromkeys(tiles[:-1], "n ne se s sw nw")}
    moves = ("rotate s50 5", "rotate s49 3", "rotate s50 2", "rotate a1 4")

    state = referee(parse_record(parse_toml(record_text(Record("under-pressure", setup, moves)), "it"))).state

    assert {tile: turns for tile in tiles[:-1] if (turns := state.turned(tile))} == {"s50": 1, "s49": 3, "a1": 4}


def test_the_same_move_gives_the_same_line_after_another_was_let_go():
    start = Line(referee(parse_record(tomllib.loads(MAGMA + START))).state)
    first, second, third = start.after("e1-c3"), start.after("a1-c3"), start.after("c1-c3")
    assert (start.after("e1-c3"), start.after("a1-c3"), start.after("c1-c3")) == (first, second, third)

    del first

    assert (start.after("a1-c3"), start.after("e1-c3").moves) == (second, ["e1-c3"])


@pytest.mark.parametrize(
    ("setup", "move", "words"),
    [({}, "a " * 501, "1,000 characters in a move"), ({"design": "K " * 20_001}, "e1-c3", "20,000 words")],
    ids=["move", "set-up"],
)
def test_a_saved_game_is_bounded_before_the_rules_read_it(setup, move, words):
    with pytest.raises(Unusable, match=f"^it: more than {words}"):
        referee(Record("magma", setup, (move,), name="it"))


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("1" + " " * 200 + "1", "line 1: longer than 200 characters"),
        ("\n" * 400_001, "more than 400,000 lines"),
        (("0" + " a" * 80 + "\n") * 10_001, "more than 800,000 words"),
    ],
    ids=["a line", "lines", "words"],
)
def test_a_hand_script_with_too_much_in_it_is_refused(script, words):
    with pytest.raises(Unusable, match=f"^it: {words}"):
        read_script(script, "it")


def test_the_longest_hand_script_is_read_and_a_comment_may_be_long():
    assert len(read_script("0 place c3 from c1\n" * MOST_ACTIONS + "#" * 1000, "it")) == MOST_ACTIONS


def test_a_wizards_file_of_tiny_lists_is_not_parsed(tmp_path):
    (tmp_path / "wizard.json").write_text("[" + "[]," * 400_000 + "0]")
    file = ProgressFile(tmp_path, Presets().board("volcano-hall"), simulated=True)

    assert file.read() is None
    assert "more than 700,000 keys and values" in file.problem


def test_a_preset_is_found_without_listing_its_folder_and_is_the_one_that_is_listed(tmp_path, monkeypatch):
    (folder := tmp_path / "designs").mkdir()
    for name in ("my-own.toml", "my_own.toml"):
        (folder / name).touch()
    listed = Presets(tmp_path).paths("designs")["my-own"]
    monkeypatch.delattr(Presets, "paths")

    assert Presets(tmp_path).path("designs", "My own") == listed == folder / "my-own.toml"


def test_tags_that_could_not_be_read_again_are_not_written(tmp_path):
    (tags := Tags(tmp_path)).enrol({"04A1B2C3": "R2"})

    with pytest.raises(Unusable, match=r"tags\.toml: more than 20,000"):
        tags.enrol({f"{number:08}": "R2" for number in range(10_001)})
    assert Tags(tmp_path).kinds == tags.kinds == {"04A1B2C3": "R2"}


@pytest.fixture(scope="module")
def full_stretch():
    """A trace of the shortest entries, as many as a stretch of the recorder takes."""
    with SimulatedTable() as table:
        for _ in range(recorder.MOST_BYTES // len('{"now": 0, "type": "Turned", "at": 0, "steps": 1}')):
            table.companion.recorder.event(Turned(0, 1), 0)
        return json.loads(table.companion.recorder.trace())


def test_the_fullest_trace_of_the_longest_game_is_read_whole(full_stretch, tmp_path):
    moves, entries = ["2 ccw block nw c3 nw"] * MOST_MOVES, full_stretch["entries"] * (recorder.STRETCHES + 1)
    trace = full_stretch | {"entries": entries, "played": moves, "record": {"moves": moves}}
    (path := tmp_path / "trace.json").write_text(json.dumps(trace), "utf-16")

    read, its_entries = replay._parsed(replay.read_trace(path), "it")

    assert (read.played, len(its_entries)) == (moves, len(entries))
    assert len(entries) > 48_000


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"notes": {"a": [{}] * 400_000}}, "700,000 keys and values"),
        ({"entries": [{}] * 60_001}, "60,000 entries"),
        ({"blind": [0] * 20_001}, "20,000 words"),
        ({"tags": dict.fromkeys(range(10_001))}, "20,000 words"),
        ({"record": {"design": "K " * 20_001}}, "20,000 words"),
        ({"entries": [{"now": 0, "type": "Snapshot", "readings": dict.fromkeys(range(10_001))}]}, "20,000 words"),
    ],
)
def test_a_trace_with_too_much_in_it_is_refused(full_stretch, changes, words):
    with pytest.raises(Unusable, match=f"^it: .*more than {words}"):
        replay.replay(json.dumps(full_stretch | changes), "it")


def test_a_long_text_that_is_not_ascii_is_refused():
    with pytest.raises(Unusable, match="more than 8,000,000 characters"):
        decode(b"x" * 8_000_000 + WIDE.encode(), "it", replay.MOST_BYTES)


def row(id="a", **changes):
    return {"id": id, "game": "magma", "setup": {}, "moves": [], "notes": {}, "result": None, "started": ""} | changes


@pytest.mark.parametrize("style", [{}, {"indent": 2}, {"ensure_ascii": False, "separators": ",:"}])
def test_a_backups_games_are_read_whole_however_they_are_laid_out(style):
    rows = [row("b", notes={"a": [1, 0.5, f'}}, "{WIDE}' * 1000]}), row("c", moves=["b1-b3"] * MOST_MOVES), row()]

    games = BackupGames(f" {json.dumps(rows, **style)}\n".encode(), "it")

    assert [(id, game.notes, list(game.record.moves)) for id, game in games.items()] == [
        (one["id"], one["notes"], one["moves"]) for one in rows
    ]
    assert BackupGames(b"[ ]", "it") == {}


@pytest.mark.parametrize("form", ["", "[", "]", "[,]", "@", "[@", "[@,]", "[@]]", "[@ @]"])
def test_a_broken_list_of_games_is_damage(form):
    with pytest.raises(Unusable, match="it is damaged"):
        backup.read_backup(zipped(form.replace("@", json.dumps(row()))), "it")


@pytest.mark.parametrize("form", ["[@,@]", "[1,@]"])
def test_whatever_is_no_further_game_in_the_list_is_counted_and_passed_over(form):
    games = BackupGames(form.replace("@", json.dumps(row())).encode(), "it")

    assert (len(games), games.damaged) == (1, 1)


BACKUPS = {
    "500,000 lists and tables": lambda: zipped("[" + "{}," * 500_000),
    "5,000,000 moves, keys and values": lambda: zipped("[" + "1," * 5_000_000),
    "700,000 keys and values": lambda: zipped(json.dumps([row(notes={"a": [""] * 750_000})])),
    "bytes in one game": lambda: zipped(json.dumps([row(started="x" * 5_000_000)])),
    "1,000,000 digits": lambda: zipped(json.dumps([row(notes={"a": [10**49] * 20_001})])),
    "100 digits in a number": lambda: zipped(json.dumps([row(notes={"a": 10**100})])),
    "50,000 games": lambda: zipped(json.dumps([row(str(number)) for number in range(50_001)])),
    "tags: more than 20,000 words": lambda: zipped(tags={f"{number:08}": "R2" for number in range(10_001)}),
    "larger than any backup": lambda: zipped(files={f"maps/{name}.toml": "#" * 3_000_000 + WIDE for name in "abc"}),
}


@pytest.mark.parametrize("words", BACKUPS)
def test_a_backup_with_too_much_in_it_is_refused(words):
    with pytest.raises(Unusable, match=f"^it.*{words}"):
        backup.read_backup(BACKUPS[words](), "it")


def test_a_game_that_could_not_be_restored_is_left_out_of_a_backup_and_named(tmp_path):
    huge = SavedGame("a", Record("magma", {}), {"seats": [], "a": [[]] * backup_games.MOST_CONTAINERS})

    made = backup.back_up(tmp_path, [huge, game(1)], {})

    assert list(backup.read_backup(made.body, "it").games.values()) == [game(1)]
    assert [warning.startswith("Left out of the backup") for warning in made.warnings] == [True]

"""The commands that need no board, for people and for scripts."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest

from magmaboard import games
from magmaboard.cli.app import app
from magmaboard.cli.output import run
from magmaboard.games.records import read_record, referee
from magmaboard.store.journal import Journal
from tests import needs
from tests.magmaboard.running import STRIPES
from tests.magmaboard.store.damage import game
from tests.own_games import NOUGHTS, changed, with_games

FIXTURES = Path(__file__).parents[2] / "fixtures/0.1"
EXPECTED = json.loads((FIXTURES / "expected.json").read_text())
PUZZLE = 'game = "magma"\ndesign = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"\nstart = "RBGPP/RB.RC/YKOKC/PRKGG/BOOCY"\n'
"""c2-c4 solves it."""


class Said(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def lines(self):
        assert self.err == ""
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def say(tmp_path, monkeypatch, capsys):
    def command(words):
        monkeypatch.setattr(sys, "argv", ["magmaboard", *(words.split() if isinstance(words, str) else words)])
        with pytest.raises(SystemExit) as ending:
            run(app)
        return Said(ending.value.code or 0, *capsys.readouterr())

    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("MAGMABOARD_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.chdir(tmp_path)
    Path("puzzle.toml").write_text(PUZZLE)
    for name, moves in {"solved": '"c2-c4"', "illegal": '"a1-a3"', "unreadable": '"z9-c4"'}.items():
        Path(f"{name}.toml").write_text(f"{PUZZLE}moves = [{moves}]")
    return command


def test_check_answers_each_file_on_a_line_of_its_own(say):
    said = say(f"check --json {' '.join(f'records/{name}.toml' for name in EXPECTED)}")

    assert said.status == 0
    for name, answer in zip(EXPECTED, said.lines, strict=True):
        assert answer["over"] is False
        assert answer["state"].items() >= EXPECTED[name]["state"].items()
        assert bool(answer.get("legal")) == (name != "under-pressure")


def test_a_finished_game_has_no_legal_move_and_no_hint(say):
    [checked], [hinted] = say("check solved.toml --json").lines, say("hint solved.toml --json").lines

    assert (checked["over"], checked["legal"], checked["state"]["flows"], hinted["move"]) == (True, [], [1], None)


@pytest.mark.parametrize("command", ["check", "hint", "autoplay"])
def test_one_bad_file_does_not_stop_the_others_and_the_worst_sets_the_status(say, command):
    said = say(f"{command} missing.toml illegal.toml unreadable.toml records puzzle.toml --json")
    missing, illegal, unreadable, folder, good = said.lines

    assert said.status == 2
    assert missing == {"error": {"message": "missing.toml: there is no such file. Check the name and the folder."}}
    assert illegal["error"]["move"] == 1
    assert "must jump into the gap" in illegal["error"]["message"]
    assert "unreadable.toml: moves: move 1: 'z9-c4'" in unreadable["error"]["message"]
    assert "this is a folder" in folder["error"]["message"]
    assert "error" not in good
    assert say(f"{command} puzzle.toml illegal.toml --json").status == 1


def test_people_get_answers_on_one_stream_and_errors_on_the_other(say):
    said = say("check illegal.toml puzzle.toml")

    assert said.status == 1
    assert said.out.startswith("puzzle.toml: Magma, every move legal.\n")
    assert "Legal now: a2-c4, a4-c4, c2-c4, e2-c4, e4-c4" in said.out
    assert said.err.startswith("illegal.toml: move 1: a1-a3 is not legal")


def test_hint_and_autoplay_solve_a_puzzle(say):
    [hint] = say("hint puzzle.toml --json --seconds 0.2").lines

    assert (hint["move"], hint["line"], hint["at_least"]) == ("c2-c4", ["c2-c4"], 1)
    assert "Play c2-c4" in say("hint puzzle.toml").out
    played = say("autoplay puzzle.toml --games 2 --json").lines
    assert [(game["played"], game["over"]) for game in played] == [(["c2-c4"], True)] * 2
    assert say("autoplay puzzle.toml").out.startswith("puzzle.toml: c2-c4\n")


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("check", "Missing argument"),
        ("check puzzle.toml --loud", "--loud"),
        ("chek puzzle.toml", "chek"),
        ("hint puzzle.toml --seed many", "--seed"),
        ("hint puzzle.toml --seconds nan", "--seconds"),
        ("hint puzzle.toml --die 7", "from 1 to 6"),
        ("hint puzzle.toml --level hard", "easy, normal, strong"),
        ("autoplay puzzle.toml --games 0", "--games"),
        ("autoplay puzzle.toml --levels ,", "--levels"),
        ("deal chess", "under-pressure"),
        ("deal --set design", "has no value"),
        ("deal --set desing=geode", "Did you mean 'design'"),
        ("simulate puzzle.toml", "give a record and a hand script"),
        ("simulate trace.json --board volcano-hall", "goes with a hand script"),
        ("simulate puzzle.toml flow.hands --board volcano", "Did you mean"),
        ("simulate puzzle.toml flow.hands --board hex-pico", "needs a volcano or chess board"),
        ("simulate puzzle.toml puzzle.toml", "line 1"),
        ("games export ffffffff", "no saved game"),
        ("games delete ffffffff", "no saved game"),
    ],
)
def test_a_mistake_in_the_command_is_status_2_in_either_form(say, words, why):
    scripted, spoken = say(f"{words} --json"), say(words)
    [answer] = scripted.lines

    assert (scripted.status, spoken.status, spoken.out) == (2, 2, "")
    assert why in answer["error"]["message"]
    assert why.split()[0] in spoken.err


@pytest.mark.parametrize("name", games.NAMES)
def test_a_deal_is_a_record_that_its_seed_repeats(say, name):
    Path("dealt.toml").write_text(text := say(f"deal {name} --set seed=7").out)

    assert say("check dealt.toml").status == 0
    assert say(f"deal {name} --set seed=7 --json").lines == [tomllib.loads(text)]
    assert "seed" in [option["name"] for option in say(f"deal {name} --options --json").lines[0]["options"]]


def test_simulate_reports_the_game_and_each_look(say):
    said = say("simulate records/magma.toml flow.hands --board kitchen --json")
    [answer] = said.lines
    lifted, rested = answer["looks"]
    [goal] = [site for site, cues in lifted["cues"].items() if "put" in cues]

    assert (said.status, answer["played"][:-1], answer["alarms"]) == (0, EXPECTED["magma"]["moves"], 0)
    assert (lifted["at"], lifted["status"], rested["status"]) == (1500, "moving", "ready")
    assert answer["played"][-1].endswith(goal)
    assert any(lifted["leds"][goal])
    assert f"put: {goal}" in say("simulate records/magma.toml flow.hands").out
    assert len(say("games --json").lines) == len(EXPECTED)


def test_simulate_replays_a_trace_and_fails_if_the_game_differs(say):
    assert say("simulate trace.json --json").lines[0]["as_recorded"] is True
    assert "as it was recorded" in say("simulate trace.json").out

    trace = json.loads(Path("trace.json").read_text())
    Path("trace.json").write_text(json.dumps(trace | {"entries": trace["entries"][:-1]}), encoding="utf-16")
    said = say("simulate trace.json --json")
    assert (said.status, said.lines[0]["as_recorded"]) == (1, False)


def test_games_are_listed_exported_and_deleted(say):
    magma = EXPECTED["magma"]
    assert [row["game"] for row in say("games --json").lines] == ["magma", "alchemy", "under-pressure"]
    assert magma["id"] in say("games").out
    assert tomllib.loads(say(f"games export {magma['id'].upper()}").out)["moves"] == magma["moves"]
    assert "That is 3 games" in say("games export").err

    paths = [Path(line["path"]) for line in say("games export --to out --json").lines]
    assert [referee(read_record(path)).state.over for path in paths] == [False] * 3
    paths[0].write_text("mine")
    again = say("games export --to out")
    assert (again.status, len(again.out.splitlines()), paths[0].read_text()) == (2, 2, "mine")

    assert say(f"games delete {magma['id']} --json").lines == [{"deleted": magma["id"]}]
    assert len(say("games --json").lines) == 2


def test_a_later_versions_game_is_listed_and_does_not_stop_the_export(say):
    Journal(Path("home")).save(replace(game(1), record=replace(game(1).record, game="caldera")))
    said = say("games export --json")

    assert "caldera" in say("games").out
    assert (said.status, ["error" in line for line in said.lines]) == (2, [True, False, False, False])


def test_names_stay_text(say):
    name = "[red]\x1b]0;x\x07\x9b:smile:"
    Journal(Path("home")).save(replace(game(1, ()), notes={"seats": [{"name": name}]}, result=name))
    Path(f"{name}.toml").write_text(PUZZLE)

    for words in (["games"], ["games", "export", "00000001"], ["check", f"{name}.toml"], ["check", name], [name]):
        said = say(words)
        assert (said.out + said.err).replace("\n", "").isprintable(), words
        assert "[red]" in said.out + said.err
    assert tomllib.loads(say("games export 00000001").out)["about"]["players"] == [name]


def test_links_last_until_they_are_renewed(say):
    first = say("link --port 9000")

    assert (first.status, first.out.count(":9000/join/")) == (0, 2)
    assert say("link --port 9000").out == first.out
    assert set(say("link --port 9000 --renew").out.splitlines()).isdisjoint(first.out.splitlines())


def really(words, **options):
    command = [sys.executable, "-m", "magmaboard", *words.split()]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **options)


@pytest.mark.parametrize("words", ["check puzzle.toml --json", "games"])
def test_a_closed_pipe_ends_it_quietly(say, words):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        ended = really(words, stdout=pipe)

    assert (ended.returncode, ended.stderr) == (141, "")


def test_an_answer_that_finds_no_room_is_an_error(say):
    needs.linux()
    with Path("/dev/full").open("w") as full:
        ended = really("deal", stdout=full)

    assert ended.returncode == 2
    assert ended.stderr.startswith("The answer cannot be written (No space left on device).")


def test_a_terminal_that_knows_only_ascii_gets_its_answer(say):
    ended = really("games", stdout=subprocess.PIPE, env=os.environ | {"PYTHONIOENCODING": "ascii"})

    assert (ended.returncode, ended.stderr) == (0, "")
    assert "Zo\\xeb" in ended.stdout


def test_a_record_is_printed_in_utf_8_in_any_locale(tmp_path):
    (tmp_path / "designs").mkdir()
    (tmp_path / "designs/mine.toml").write_text(f'title = "Zoë"\n{STRIPES}', encoding="utf-8")
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "MAGMABOARD_HOME": str(tmp_path)}
    command = [sys.executable, "-m", "magmaboard", "deal", "--set=design=mine"]

    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert tomllib.loads(printed.decode())["about"]["design"] == "Zoë"


def test_an_export_says_what_it_leaves_out(say):
    said = say(["games", "export", EXPECTED["alchemy"]["id"]])

    assert "without the companion" in said.err
    assert tomllib.loads(said.out)["about"]["left_out"] in said.err


def test_every_command_takes_a_game_of_ones_own(say, tmp_path):
    with_games(
        tmp_path / "home", noughts=changed(NOUGHTS, "return Marks()", "print('chatter')\n        return Marks()")
    )
    Path("own.toml").write_text(say("deal noughts").out.replace("[]", '["A1", " b1", "a2", "b2"]'))
    Path("hands.txt").write_text("1000 place a3 new r2")

    def answer(command):
        return json.loads(say(f"{command} --json").out)

    assert answer("check own.toml")["legal"] == ["a3", "b3", "c1", "c2", "c3"]
    assert answer("hint own.toml")["move"] == "a3"
    assert answer("autoplay own.toml")["state"]["winner"] == 1
    assert answer("simulate own.toml hands.txt")["played"] == ["a1", "b1", "a2", "b2", "a3"]


def test_an_illegal_move_of_such_a_game_is_named_with_the_legal_ones(say, tmp_path):
    with_games(tmp_path / "home")
    Path("own.toml").write_text('game = "Pegs"\nmoves = ["c4-c2", "c4-c2"]')

    assert say("check own.toml")[::2] == (
        1,
        "own.toml: move 2: 'c4-c2' is not a legal move here. Those are a3-c3, a4-c4, c1-c3, e3-c3 and e4-c4.\n",
    )
    assert f"goes in {tmp_path / 'home/games'}" in say("deal pegs.py").err


@pytest.mark.parametrize(
    ("name", "findings"), [("pegs", []), ("reversi", ["A piece that is replaced", "A switch cannot"])]
)
def test_the_authors_check_plays_the_examples_with_messy_hands(say, tmp_path, name, findings):
    with_games(tmp_path / "home")
    [report] = say(f"check-game {name} --games 1 --json").lines

    assert (report["moves"] > 10, report["misread"]) == (True, [])
    assert [
        start for start in findings if not any(one["finding"].startswith(start) for one in report["findings"])
    ] == []
    assert bool(report["findings"]) == bool(findings)


def test_the_authors_check_reports_moves_that_are_handled_alike(say, tmp_path):
    either = changed(NOUGHTS, "file + rank for file", "file + rank + colour for colour in 'RB' for file")
    either = changed(either, "file + rank not in self.made", "file + rank not in str(self.made)")
    either = changed(either, 'square: ("R2", "B2")[number % 2]', "square[:2]: square[2] + '2'")
    with_games(tmp_path / "home", either=either)
    said = say("check-game either --games 1")

    assert (said.status, "handled alike, so the player is asked to choose. For example: a1R and a1B" in said.out) == (
        0,
        True,
    )


def test_a_latin_1_terminal_gets_a_qr_code_that_needs_no_block_characters(say):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "magmaboard", "link"]
    with subprocess.Popen(command, stdout=terminal, env=os.environ | {"PYTHONIOENCODING": "latin-1"}):
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # Linux's word for a terminal whose other end has closed.
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)

    assert b"\x1b[7m" in shown and b"\\u25" not in shown

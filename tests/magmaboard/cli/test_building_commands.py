"""``wiring``, ``doctor`` and ``flash``, ``--version`` and completion, as a user runs them."""

import json
import os
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.testing import CliRunner

from firmware_bridge.ports import SerialPort
from magmaboard.cli.app import app
from magmaboard.store.home import sole_user_of
from tests.firmware_bridge.real_pico import IDENTITY
from tests.firmware_bridge.test_flash import BarePico


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MAGMABOARD_HOME", str(tmp_path / "home"))
    # The tests must not greet a Pico that happens to be plugged in.
    monkeypatch.setattr("serial.tools.list_ports.comports", list)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False)


def test_wiring_prints_tables_and_writes_drawings(run):
    done = run("wiring", "Volcano-Hall")

    assert done.exit_code == 0
    assert ["BCM", "18", "12"] in [line.split()[-3:] for line in done.stdout.splitlines()]
    written = {path.name for path in Path("volcano-hall-wiring").iterdir()}
    assert written == {"wiring.svg", "template.svg", "template-page-1.svg", "template.html", "tables.md", "cards.html"}


def test_wiring_warns_of_a_square_that_the_file_leaves_out(run):
    squares = " ".join(file + rank for rank in "12345" for file in "abcde" if file + rank != "c3")
    Path("mine.toml").write_text(f'shape = "volcano"\n[switches]\npins = {list(range(4, 28))}\nsites = "{squares}"')

    [warning] = json.loads(run("wiring", "mine.toml", "--json").stdout)["warnings"]

    assert "c3" in warning
    assert f"Check before you solder: {warning}" in run("wiring", "mine.toml").stdout


def test_the_pitch_reaches_the_cards_of_every_design_the_users_own_too(run):
    Path("home/designs").mkdir(parents=True)
    Path("home/designs/mine.toml").write_text(f'title = "Mine"\ndesign = "{"RB" * 12}R"')

    run("wiring", "volcano-matrix", "--to", "out", "--pitch", "33.3")

    cards = Path("out/cards.html").read_text()
    assert cards.count('width="33.3" height="33.3"') == 9 * 25
    assert "Mine, 33.3 mm pitch" in cards


def test_a_hex_board_gets_its_mat_and_the_tiles_of_the_set_named(run):
    Path("home/tiles").mkdir(parents=True)
    Path("home/tiles/mine.toml").write_text('tiles = ["n s", "n"]')

    run("wiring", "hex-hall", "--to", "usual")
    run("wiring", "hex-hall", "--to", "mine", "--tiles", "mine", "--pitch", "50")

    assert [Path(to, "tiles.html").read_text().count('data-face="hard"') for to in ("usual", "mine")] == [32, 2]
    assert "50 mm pitch" in Path("mine/mat.html").read_text()
    assert not Path("usual/cards.html").exists()


def test_wiring_again_at_a_smaller_pitch_leaves_no_old_page_and_keeps_other_files(run):
    wide = json.loads(run("wiring", "volcano-pico", "--to", "out", "--pitch", "80", "--json").stdout)
    Path("out/template-page-mine.svg").touch()
    usual = json.loads(run("wiring", "volcano-pico", "--to", "out", "--json").stdout)

    assert len(wide["files"]) > len(usual["files"])
    assert set(map(str, Path("out").iterdir())) == {*usual["files"], "out/template-page-mine.svg"}
    assert {"Part": "Scan pad", "Signal": "SDA", "Name": "GP13", "Pin": 17} in usual["pins"]
    assert set(usual) == {"board", "pins", "chain", "leds", "parts", "joints", "supply", "mediums", "files", "warnings"}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("wiring volcano-pcio", "volcano-pico"),
        ("wiring mine.toml", "mine.toml: "),
        ("wiring hex-hall --pitch nan", "from 30.4, which a piece's recess takes, to 300"),
        ("wiring volcano-pico --pitch 20", "from 24.8, which a piece's recess takes"),
        ("wiring hex-hall --tiles basslt", "basalt"),
        ("wiring chess-hall --tiles basalt", "a chess board has no tiles"),
        ("wiring hex-hall --to mine.toml", "cannot be written"),
        ("flash --port ttyACM9", "There is no Pico at ttyACM9"),
        ("flash", "No Pico was found"),
    ],
)
def test_what_cannot_be_used_is_named(run, words, message):
    Path("mine.toml").write_text("shape = 3")

    plain, as_json = run(*words.split()), run(*words.split(), "--json")

    assert (plain.exit_code, as_json.exit_code) == (2, 2)
    assert message in plain.stderr and message in json.loads(as_json.stdout)["error"]["message"]


def test_the_doctor_follows_a_pico_from_bare_to_flashed_to_in_play(run, tmp_path):
    def bridge():
        done = run("doctor", "--board", "mine.toml", "--json")
        answer = json.loads(done.stdout)
        assert done.exit_code == int(not answer["ok"])
        return next(check for check in answer["checks"] if check["check"] == "bridge")

    (tmp_path / "pico").mkdir()
    with closing(BarePico(tmp_path / "pico")) as pico:
        chain = 'load = 5\nclock = 2\ndata = 4\nsites = "a1"'
        Path("mine.toml").write_text(f'shape = "volcano"\n[bridge]\nport = "{pico.port}"\n[chain]\n{chain}')
        assert "magmaboard flash" in bridge()["remedy"]

        flashed = run("flash", "--port", pico.port, "--json")
        assert (flashed.exit_code, json.loads(flashed.stdout)["identity"]) == (0, IDENTITY)
        assert bridge()["verdict"] == "ok"

        with closing(SerialPort(pico.port)):
            assert bridge()["verdict"] == "fault"
            with sole_user_of(tmp_path / "home"):
                assert bridge()["verdict"] == "note"


def test_the_doctor_fails_for_people_too(run):
    done = run("doctor", "--board", "hex-pico")

    assert done.exit_code == 1
    assert "No Pico was found" in done.stdout and "to mend" in done.stdout


def test_the_version_is_the_packages(run):
    assert run("--version").stdout == f"magmaboard {version('magmaboard')}\n"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("wir", ["wiring"]), ("wiring hex-", ["hex-hall", "hex-pico", "hex-rfid"]), ("flash --p", ["--port"])],
)
def test_bash_completes_commands_options_and_boards(tmp_path, typed, offered):
    words = ["magmaboard", *typed.split()]
    request = {
        "_MAGMABOARD_COMPLETE": "complete_bash",
        "COMP_WORDS": " ".join(words),
        "COMP_CWORD": str(len(words) - 1),
    }

    environment = os.environ | request | {"MAGMABOARD_HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-m", "magmaboard"], env=environment, capture_output=True, text=True)

    assert done.stdout.split() == offered

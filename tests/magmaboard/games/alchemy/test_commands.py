"""Alchemy at the command line."""

import json
import tomllib

import pytest
from typer.testing import CliRunner

from magmaboard.cli.app import app
from magmaboard.games.records import parse_record, referee
from magmaboard.store.text import record_text
from tests.magmaboard.games.alchemy.tables import dealt, real

NEARLY = dealt("R3 K1 R3 K1 R2 Y1 R2", ("a1", "h8", "b1", "h6"), "R1 G2 B2 Y3 Y3 B3")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setenv("MAGMABOARD_HOME", str(tmp_path))

    def run(command, record, *arguments):
        if isinstance(record, dict):
            (tmp_path / "game.toml").write_text(record_text(parse_record(record)))
            record = str(tmp_path / "game.toml")
        return CliRunner().invoke(app, [command, record, *map(str, arguments)], catch_exceptions=False)

    return run


def test_check_draws_the_game_without_its_secrets(run):
    said = run("check", NEARLY).stdout
    assert "1  R3 R3  ·" in said
    assert "Player 1 places the medium red (R2). The bag holds 62." in said
    assert not any(piece in said for piece in ("R1", "G2", "B2", "Y3", "B3"))


def test_hint(run):
    assert json.loads(run("hint", NEARLY, "--json").stdout)["move"] == "c1 take a1-c1"
    assert "put the medium red (R2) on c1, and take a1-c1" in run("hint", NEARLY).stdout
    assert "Player 2 draws first" in run("hint", real("draw R3")).stdout


@pytest.mark.parametrize("record", [NEARLY, real(), real("draw R3", "draw K1", "draw R3", "d4", players=2)])
def test_autoplay_finishes_a_record_legally_and_repeatably(run, record):
    arguments = "autoplay", record, "--levels", "normal,easy", "--seed", 4, "--json"
    game = json.loads(run(*arguments).stdout)

    assert game["played"][: len(record["moves"])] == record["moves"]
    assert referee(parse_record(record | {"moves": game["played"]})).state.over
    assert game == json.loads(run(*arguments).stdout)


def test_deal(run):
    choices = "--set", "players=5", "--set", "colours=red orange cyan purple white", "--set", "min_pips=6"
    state = referee(parse_record(tomllib.loads(run("deal", "alchemy", "--set", "seed=1", *choices).stdout))).state
    assert (state.players, state.colours, state.board.min_pips, state.dealt) == (5, "ROCPW", 6, True)
    assert json.loads(run("deal", "alchemy", "--set", "bag=real", "--json").stdout)["bag"] == "real"

    refused = run("deal", "alchemy", "--set", "colours=RGB")
    assert (refused.exit_code, "is not five colours" in refused.stderr) == (2, True)


def test_simulate_reports_a_turn_that_is_still_open(run, tmp_path):
    (hands := tmp_path / "open.hands").write_text("1000 place c1 new\n")
    assert "Player 1 may take a1-c1." in run("simulate", NEARLY, hands).stdout
    assert json.loads(run("simulate", NEARLY, hands, "--json").stdout)["state"]["waiting"] == "take"

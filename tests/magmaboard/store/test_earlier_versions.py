"""What any released version wrote, this one opens."""

import json
import shutil
from pathlib import Path

import pytest

from magmaboard import games
from magmaboard.games.magma import designs
from magmaboard.games.records import read_record, referee
from magmaboard.simulation.replay import read_trace, replay
from magmaboard.store.presets import Presets
from magmaboard.store.tags import Tags
from tests.magmaboard.running import OWNER

FIXTURES = Path(__file__).parents[2] / "fixtures"
pytestmark = pytest.mark.parametrize("version", sorted(path.name for path in FIXTURES.iterdir() if path.is_dir()))


def expected(version):
    return json.loads((FIXTURES / version / "expected.json").read_text())


def holds(state, summary):
    """A later version may say more."""
    return json.loads(json.dumps(state.summary())).items() >= summary.items()


def test_its_records(version):
    for name, game in expected(version).items():
        line = referee(read_record(FIXTURES / version / f"records/{name}.toml"))
        assert line.moves == game["moves"]
        assert holds(line.state, game["state"])


def test_its_data_directory(version, run, tmp_path):
    shutil.copytree(FIXTURES / version / "home", home := tmp_path / "home")
    running = run(None, simulated=False)
    assert running.view()["board"]["name"] == "kitchen"
    assert "Magma is unfinished" in running.view()["words"]

    for name, game in expected(version).items():
        running.act("resume", id=game["id"])
        view = running.view()
        assert (view["status"], view["warnings"], view["game"]["moves"]) == ("ready", [], game["moves"])
        assert (running.session.play.game.info, view["game"]["players"][0]) == (games.named(name), "Zoë")
        assert holds(running.session.play.state, game["state"])
    assert Tags(home).kinds == {"04A1B2C3D4E5F6": "R2", "04112233445566": "counter"}
    assert designs.find(Presets(home), "Zoë’s café") == ("Zoë’s café", "RBGPPRBKRCYKYKCPROGGBOOCY")


def test_its_hand_script_and_trace(version, make_table):
    table = make_table("volcano-hall", FIXTURES / version / "records/magma.toml")
    table.run((FIXTURES / version / "flow.hands").read_text())
    again, recorded = replay(read_trace(FIXTURES / version / "trace.json"), "the trace")

    assert table.played[:-1] == expected(version)["magma"]["moves"]
    assert list(again.activity.moves) == recorded == table.played


def test_its_games_outlast_the_loss_of_the_journal_once_it_has_been_opened(version, run, tmp_path):
    shutil.copytree(FIXTURES / version / "home", home := tmp_path / "home")
    before = (running := run(None, simulated=False)).act("games")
    running.close()
    (home / "journal.sqlite3").unlink()

    assert run(None, simulated=False).act("games") == before


def test_its_settings_bests_and_backup(version, run, tmp_path):
    shutil.copytree(FIXTURES / version / "home", tmp_path / "home")
    running, later = run(None, simulated=False), version != "0.1"
    listed, preferences = running.act("games"), running.session.preferences
    assert (preferences.brightness, preferences.sound) == ((50, False) if later else (100, True))
    assert [best["design"] for best in listed["bests"]] == ["stripes"] * later
    if later:
        (other := run(home="other")).api.upload(OWNER, "backup", (FIXTURES / version / "backup.zip").read_bytes())
        assert other.act("games") == listed
        running.act("workshop", what="enter")
        assert running.view()["workshop"]["wizard"]["question"] == 4

"""The session: restarts, changing boards, and standing when a board does not."""

import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

import seeds
from hw.rig import HardwareError
from magmaboard import games
from magmaboard.errors import Refused
from magmaboard.games.magma.game import MagmaGame
from tests.magmaboard.running import OWNER, PLAYER


@pytest.fixture
def interrupted(run):
    """The game and the pieces as they were when the companion stopped."""
    running = run()
    running.deal(flows=3)
    running.flow()
    view = running.view()
    running.close()
    return view


def test_after_a_restart_the_game_is_offered_and_resumes_as_it_was(run, interrupted):
    running = run()
    assert [offer["label"] for offer in running.view()["offers"]] == ["Resume", "Deal a new game"]

    running.act("press", button="ok")

    view = running.view()
    assert (view["status"], view["pieces"]) == ("ready", interrupted["pieces"])
    assert [view["game"][key] for key in ("id", "moves")] == [interrupted["game"][key] for key in ("id", "moves")]


def test_a_new_game_after_a_restart_keeps_the_old_one(run, interrupted):
    running = run()
    running.act("press", button="roll")

    assert running.view()["status"] == "setup"
    assert [game["id"] for game in running.act("games")["games"]] == [
        running.view()["game"]["id"],
        interrupted["game"]["id"],
    ]


def test_a_game_with_damaged_notes_does_not_stop_the_start(run, interrupted):
    running = run()
    saved = running.session.writer.game(interrupted["game"]["id"])
    running.session.writer.journal.save(replace(saved, notes={"seats": [{"name": "A", "hat": 1}]}))
    running.close()
    running = run()

    assert [offer["label"] for offer in running.view()["offers"]] == ["Deal a new game"]
    with pytest.raises(Refused, match="are damaged"):
        running.act("resume", id=saved.id)


def test_the_chosen_board_is_remembered_and_offers_the_same_game(run, interrupted):
    running = run()
    running.act("board", name="volcano-pico", simulated=True)
    running.close()

    running = run(None, simulated=False)
    running.act("carry-on")

    view = running.view()
    assert (view["board"]["name"], view["board"]["simulated"]) == ("volcano-pico", True)
    assert (view["status"], view["game"]["moves"]) == ("ready", interrupted["game"]["moves"])


def test_a_simulated_board_changes_with_the_game_and_a_real_one_refuses(run, wire):
    running = run()
    running.act("new", game="alchemy", options={"seed": "1"})
    assert running.view()["board"]["shape"] == "chess"

    wire("volcano-hall")
    real = run(simulated=False, home="real")
    assert {games.named(form["game"]).shape for form in real.view()["forms"]} == {"volcano"}
    with pytest.raises(Refused, match="needs a chess board"):
        real.act("new", game="alchemy")


def test_a_game_that_cannot_begin_costs_the_open_one_nothing(run):
    running = run()
    running.deal()
    before = running.view()

    with pytest.raises(Refused):
        running.act("new", game="alchemy", options={"players": 99})
    assert running.view() == before


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"boards/mine.toml": 'shape = "round"', "settings.toml": 'board = "mine"'}, "mine.toml: shape"),
        ({"boards/mine.toml": "\0\1\2\3\4\5\6\7" * 9, "settings.toml": 'board = "mine"'}, "not a text file"),
        ({"settings.toml": 'board = "gone"'}, "not among the boards"),
        ({"settings.toml": "board = 3"}, "choose a board on the page"),
    ],
)
def test_with_a_broken_file_the_page_says_why_and_another_board_can_be_chosen(run, tmp_path, files, words):
    (tmp_path / "home/boards").mkdir(parents=True)
    for name, text in files.items():
        (tmp_path / "home" / name).write_text(text)
    running = run(None, simulated=False)

    view = running.view(PLAYER)
    assert (view["status"], view["board"], running.api.leds()) == ("offline", None, {})
    assert words in view["words"]
    for action in ({"do": "new", "game": "magma"}, {"do": "undo"}, {"do": "workshop", "what": "enter"}):
        with pytest.raises(Refused, match=words):
            running.act(**action)
    assert running.api.download(OWNER, "backup", {}).body.startswith(b"PK")

    running.act("board", name="volcano-hall", simulated=True)
    assert running.view()["status"] == "idle"


def test_choosing_a_broken_board_keeps_the_game_and_works_once_it_is_mended(run):
    running = run()
    running.deal()
    (path := running.home / "boards/mine.toml").parent.mkdir()
    path.write_text("shape =")

    with pytest.raises(Refused, match="not valid TOML"):
        running.act("board", name="mine", simulated=True)
    assert running.view()["status"] == "ready"
    assert not (running.home / "settings.toml").exists()

    path.write_text((seeds.FOLDER / "boards/chess-hall.toml").read_text())
    running.act("board", name="mine", simulated=True)
    assert running.view()["board"]["shape"] == "chess"
    assert [board["shape"] for board in running.view()["boards"] if board["name"] == "mine"] == ["chess"]


def test_hardware_that_fails_is_reported_and_never_simulated(run):
    def fail(board):
        raise HardwareError("Join the group gpio.")

    running = run(simulated=False, open_rig=fail)

    with pytest.raises(Refused, match=r"Join the group gpio\. To try the workshop"):
        running.act("workshop", what="enter")
    view = running.view()
    assert (view["status"], view["words"], view["board"]["simulated"]) == ("offline", "Join the group gpio.", False)
    assert view["workshop"] is None


def test_holding_roll_while_enrolling_leaves_the_game_alone(run):
    running = run("volcano-rfid")
    running.deal()
    game = running.view()["game"]["id"]
    running.act("enrol", kind="R2")

    running.act("hold", button="roll")
    running.now += 2100
    running.settle()

    view = running.view()
    assert (view["game"]["id"], view["tags"]["enrolling"]) == (game, "R2")


def test_a_deal_from_the_board_that_cannot_be_made_says_why(run, tmp_path):
    board = tmp_path / "two-hexes.toml"
    board.write_text(
        'format = 1\nname = "two"\nshape = "hex"\n[switches]\npins = [5, 6]\nsites = "a1 a2"\n[buttons]\nroll = 21\n'
    )
    running = run(str(board))

    running.act("press", button="roll")

    view = running.view()
    assert view["status"] == "idle"
    assert "does not fit two" in view["words"]


@pytest.fixture
def twin(monkeypatch):
    """A second game for the 5×5 board."""

    class Twin(MagmaGame):
        name, title = "twin", "Twin"

        def tag_kinds(self, activity):
            return [{"kind": "peg", "label": "peg", "needed": 24}]

    monkeypatch.setitem(sys.modules, "magmaboard.games.twin", SimpleNamespace(GAME=Twin()))
    monkeypatch.setattr(games, "NAMES", (*games.NAMES, "twin"))


@pytest.mark.parametrize(("button", "resumed"), [("ok", True), ("roll", False)])
def test_of_two_games_for_one_board_its_buttons_go_on_with_the_last(run, twin, button, resumed):
    running = run()
    running.deal()
    running.act("new", game="twin")
    last = running.view()["game"]["id"]
    running.close()

    running = run()
    running.act("press", button=button)

    game = running.view()["game"]
    assert (game["name"], game["id"] == last) == ("twin", resumed)


def test_of_two_games_for_one_board_the_open_one_has_its_tags_enrolled(run, twin):
    running = run("volcano-rfid")
    running.act("new", game="twin")

    assert [kind["kind"] for kind in running.view()["tags"]["kinds"]] == ["peg"]


def test_a_cable_pulled_while_enrolling_leaves_a_game_that_catches_up(run):
    running = run("chess-pico")
    running.act("new", game="alchemy", options={"seed": "1"})
    running.act("set-out")
    running.act("place", site="a1", kind="R1")
    running.act("undo")
    running.act("enrol", kind="R1")
    running.act("place", site="h8", kind="R1")
    running.act("unplug")
    running.now += 5000
    running.settle()
    running.act("lift", site="h8")
    running.act("place", site="g8")
    running.now += 5000
    running.settle()
    running.act("enrol", kind=None)

    running.act("replug")
    running.now += 5000
    running.settle()

    view = running.view()
    assert view["game"]["moves"] == []
    assert "take" in view["cues"]["g8"]

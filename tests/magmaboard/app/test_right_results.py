"""Hints, names and new deals come out as the players chose, and a fault in one part of a view leaves the rest."""

import pytest

from magmaboard.errors import Refused
from magmaboard.games.magma.page import MagmaPage
from magmaboard.web.views import PART_FAILED
from tests.magmaboard.running import OWNER, STRIPES, solve

SMALL_MAP = b'title = "Pit"\ntiles = "c3 c4 d2 d3 d4 e3 e4"\nmain = "c5 d5 e5"\nstarts = "c3 d2 d3 e3"'


def test_level_ups_second_player_gets_a_hint(run):
    (running := run()).deal(design="caldera", mode="level-up", seed="1")
    solve(running)
    running.act("set-out")

    running.act("hint")

    view = running.view()
    assert (view["warnings"], view["game"]["player"], view["game"]["hint"]["to_go"]) == ([], 2, 2)


@pytest.mark.parametrize(("part", "missing"), [("view", "game"), ("offers", "offers")])
def test_a_fault_in_one_part_of_a_view_leaves_the_rest(run, monkeypatch, caplog, part, missing):
    (running := run()).deal()
    before = running.view()
    monkeypatch.setattr(MagmaPage, part, lambda *_: [][0])

    views = [running.view(), running.view()]

    assert not views[0][missing]
    assert views == [before | {missing: views[0][missing], "warnings": [PART_FAILED]}] * 2
    assert len(caplog.records) == 1


def test_the_companion_does_not_take_a_persons_name_with_the_seat(run):
    running = run()
    running.deal(mode="level-up", name2="Zoë")
    running.deal(**running.view()["forms"][0]["last"] | {"seat2": "easy"})

    assert running.view()["game"]["players"] == ["Player 1", "Companion 2"]


@pytest.mark.parametrize("name", ["گل\u200cرخ", "👩\u200d🔧"])
def test_a_name_keeps_its_joiners(run, name):
    running, other = run(), run(home="other")
    running.deal(name1=name)
    other.api.upload(OWNER, "record", running.api.download(OWNER, "record", {"id": running.view()["game"]["id"]}).body)

    assert other.view()["game"]["players"] == [name]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        {"do": "delete-design", "name": "mine"},
        {"do": "replace-design", "old": "mine", "name": "Renamed", "design": "RRRRR/RRRRR/RRRRR/RRRRR/RRRGB"},
    ],
    ids=["deleted", "renamed"],
)
def test_play_again_is_the_same_game_when_its_design_is_gone(run, change, restart):
    running = run()
    running.act("save-design", name="Mine", design=STRIPES.split('"')[1])
    running.deal(design="mine", mode="level-up", flows=1)
    before = running.view()["game"]
    running.act(**change)
    if restart:
        running.close()
        running = run()

    running.act("deal" if restart else "again")
    running.act("again")

    keys = ("design", "design_name", "mode", "deal")
    assert [running.view()["game"][key] for key in keys] == [before[key] for key in keys]


def test_play_again_is_the_same_game_when_its_map_and_tiles_are_gone(run):
    running = run("hex-hall")
    running.api.upload(OWNER, "map", SMALL_MAP)
    running.api.upload(OWNER, "tiles", f'title = "Bends"\ntiles = {["n ne s"] * 9}'.encode())
    running.act("new", game="under-pressure", options={"mode": "hard", "map": "pit", "tiles": "bends"})
    running.act("set-out")
    before = running.session.play.game
    running.act("delete-map", name="pit")
    running.act("delete-map", name="bends", what="tiles")

    running.act("again")

    after = running.session.play.game
    assert (after.id != before.id, after.state.map, after.state.mode) == (True, before.state.map, "hard")
    assert [after.notes.about[key] for key in ("map_name", "tile_set")] == ["Pit", "Bends"]
    assert {len(after.state.tunnels(tile)) for tile in after.state.map.tiles} == {3}


def test_play_again_after_an_import_keeps_its_design_and_mode(run):
    running = run()
    running.api.upload(OWNER, "record", f'game = "magma"\nmode = "do-undo"\n{STRIPES}'.encode())
    running.settle()
    before = running.view()["game"]

    running.act("again")

    assert [running.view()["game"][key] for key in ("design", "mode")] == [before["design"], "do-undo"]


@pytest.mark.parametrize("do", ["delete", "resume"])
def test_an_id_that_is_no_text_is_refused(run, do):
    with pytest.raises(Refused, match=r"cannot be read|no saved game"):
        run().act(do, id="\ud800")

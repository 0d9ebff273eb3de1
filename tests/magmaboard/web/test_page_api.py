"""The page's API: who may do what, stale taps, tags, and files in and out."""

import json
import tomllib
from dataclasses import replace

import pytest

from magmaboard.errors import Refused
from magmaboard.store.tags import Tags
from tests.magmaboard.running import OWNER, PLAYER, PUZZLE

OLD, NEW = "04A1B2C3D4E5F6", "04010203040506"


@pytest.mark.parametrize("do", ["delete", "board", "enrol", "forget-tags", "workshop", "backup-warnings"])
def test_a_player_cannot_do_the_owners_work(run, do):
    running = run("volcano-pico")
    running.deal()
    before = running.view()

    with pytest.raises(Refused, match="Only the board's owner"):
        running.act(do, PLAYER, id=before["game"]["id"], name="chess-hall", kind="R2", what="enter")
    assert running.view() == before


def test_a_player_gets_no_backup_and_cannot_restore_one(run):
    api = run().api
    body = api.download(OWNER, "backup", {}).body

    with pytest.raises(Refused, match="Only the board's owner"):
        api.download(PLAYER, "backup", {})
    with pytest.raises(Refused, match="Only the board's owner"):
        api.upload(PLAYER, "backup", body)


def test_a_player_plays_and_sees_none_of_the_owners_lists(run):
    running = run("volcano-pico")
    running.act("new", PLAYER, game="magma", options=PUZZLE)
    running.act("set-out", PLAYER)
    player, owner = running.view(PLAYER), running.view()

    assert (player["status"], player["boards"], player["tags"]) == ("ready", [], None)
    assert owner["tags"]["kinds"]
    assert "volcano-pico" in [board["name"] for board in owner["boards"]]


def test_two_phones_that_undo_one_move_undo_it_once(run):
    running = run()
    running.deal(flows=3)
    first = running.flow()
    running.flow()
    seen = running.view()["stamp"]
    running.act("undo", at=seen)

    with pytest.raises(Refused, match="moved on"):
        running.act("undo", PLAYER, at=seen)
    assert running.view()["game"]["moves"] == [first]


def test_a_tap_from_before_a_restart_is_stale(run):
    running = run()
    seen = running.view()["stamp"]
    running.close()

    with pytest.raises(Refused, match="moved on"):
        run().act("deal", at=seen)


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ({"do": "juggle"}, "cannot be done"),
        ({"do": "new", "game": "go"}, "not known"),
        ({"do": "new", "game": "magma", "options": 3}, "options: input should be a valid dictionary"),
        ({"do": "new", "game": "magma", "options": {"design": "nothing"}}, "nothing"),
        ({"do": "resume", "id": "00000000"}, "no saved game"),
        ({"do": "resume", "id": 7}, "id: input should be a valid string"),
        ({"do": "board", "name": "../settings"}, "not among the boards"),
        ({"do": "enrol", "kind": "R2"}, "needs a scan pad"),
        ({"do": "lift", "site": ["a1"]}, "site: input should be a valid string"),
        ({"do": "help", "level": "coach"}, r"\(seat: field required\). Reload the page"),
        ({"do": "help", "seat": 2, "level": "coach"}, "seat: 2 is not known. Use one of: 1."),
        ({"do": "workshop", "what": "begin"}, "workshop is closed"),
    ],
)
def test_a_bad_action_is_refused_and_the_game_stands(run, action, words):
    running = run()
    running.deal()
    before = running.view()

    with pytest.raises(Refused, match=words):
        running.act(**action)
    assert running.view() == before


def test_deleting_the_open_game_leaves_it_for_good(run):
    running = run()
    running.deal()
    running.act("delete", id=running.view()["game"]["id"])

    assert running.act("games")["games"] == []
    assert [offer["label"] for offer in running.view()["offers"]] == ["Deal a new game"]


def tap(running, bench, tag):
    for held in (tag, None):
        bench.hold_to_pad(held)
        running.settle()


def test_tags_are_enrolled_kept_replaced_and_forgotten(run, wire):
    bench = wire("volcano-pico")
    running = run("volcano-pico", simulated=False)
    running.act("enrol", kind="R2")
    tap(running, bench, OLD)
    running.act("enrol", kind=None)
    tap(running, bench, NEW)
    assert Tags(running.home).kinds == {OLD: "R2"}

    running.act("forget-tags", kind="R2")
    running.act("enrol", kind="R2")
    tap(running, bench, NEW)
    tags = running.view()["tags"]

    assert Tags(running.home).kinds == {NEW: "R2"}
    assert (tags["enrolling"], [kind["count"] for kind in tags["kinds"] if kind["kind"] == "R2"]) == ("R2", [1])


def test_a_lost_tag_is_replaced_in_the_middle_of_a_game(run, wire):
    bench = wire("volcano-pico")
    running = run("volcano-pico", simulated=False)
    running.act("new", game="magma", options=PUZZLE)
    before = running.view()
    running.act("enrol", kind="R2")
    tap(running, bench, NEW)
    running.act("enrol", kind=None)

    assert [running.view()[key] for key in ("game", "words")] == [before["game"], before["words"]]
    assert running.session.table.context.tags[NEW] == "R2"


def test_a_simulated_boards_tags_are_never_written(run):
    running = run("volcano-pico")
    running.deal()
    running.act("enrol", kind="R2")
    running.act("tap", kind=next(iter(running.view()["pieces"].values())))

    assert "R2" in running.session.table.context.tags.values()
    assert not (running.home / "tags.toml").exists()


def test_the_pieces_of_a_real_board_cannot_be_moved_from_the_page(run, wire):
    wire("volcano-hall")

    with pytest.raises(Refused, match="moved by hand"):
        run(simulated=False).act("lift", site="a1")


def test_a_record_that_is_downloaded_carries_on_when_uploaded(run):
    running = run()
    running.deal(flows=3)
    flow = running.flow()
    file = running.api.download(PLAYER, "record", {"id": running.view()["game"]["id"]})
    assert tomllib.loads(file.body.decode())["moves"] == [flow]

    other = run(home="other")
    other.api.upload(PLAYER, "record", file.body)
    other.act("set-out")

    assert (other.view()["status"], other.view()["game"]["moves"]) == ("ready", [flow])


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("record", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
        ("record", b"game = ", "not valid TOML"),
        ("record", b'game = "go"', "not known"),
        ("backup", b'game = "magma"', "not a magmaboard backup"),
        ("firmware", b"", "no upload called"),
    ],
)
def test_a_bad_upload_is_refused_and_the_game_stands(run, name, body, words):
    running = run()
    running.deal()
    before = running.view()

    with pytest.raises(Refused, match=words):
        running.api.upload(OWNER, name, body)
    assert running.view() == before


@pytest.mark.parametrize(("name", "words"), [("record", "no saved game"), ("secrets", "no download called")])
def test_a_bad_download_is_refused(run, name, words):
    with pytest.raises(Refused, match=words):
        run().api.download(OWNER, name, {})


def test_a_card_is_drawn_at_the_open_boards_pitch(run):
    cards = [
        run(name, home=name).api.download(PLAYER, "card", {"design": "geode"})
        for name in ("volcano-hall", "volcano-rfid", "chess-hall", "hex-hall")
    ]

    assert cards[0].content_type == "image/svg+xml"
    assert [card.body.split(b" mm pitch")[0][-2:] for card in cards] == [b"32", b"50", b"40", b"32"]


def test_only_the_owner_gets_the_trace_of_a_game_with_secrets(run):
    running = run()
    running.deal()
    assert json.loads(running.api.download(PLAYER, "trace", {}).body)
    running.act("new", game="alchemy", options={"seed": "1"})

    with pytest.raises(Refused, match="Only the board's owner"):
        running.api.download(PLAYER, "trace", {})
    assert json.loads(running.api.download(OWNER, "trace", {}).body)


def test_a_game_from_a_later_version_is_listed_and_says_why_it_cannot_be_used(run):
    running = run()
    running.deal()
    [saved] = running.session.writer.games()
    later = replace(
        saved,
        id="0000abcd",
        record=replace(saved.record, game="icehouse"),
        result="Won",
        notes={"score": {"points": 3}},
    )
    running.session.writer.journal.save(later)

    assert "icehouse" in [game["title"] for game in running.act("games")["games"]]
    with pytest.raises(Refused, match="Update magmaboard"):
        running.act("resume", id=later.id)
    with pytest.raises(Refused, match="Update magmaboard"):
        running.api.download(OWNER, "record", {"id": later.id})


def test_a_simulated_board_owns_up_to_a_swap_that_its_switches_missed(run):
    running = run()
    running.deal()
    pieces = running.view()["pieces"]
    other = next(site for site in ("b1", "c1", "d1", "e1", "e2") if pieces[site] != pieces["a1"])
    running.act("lift", site="a1")
    running.act("lift", site=other)
    running.act("place", site="a1")
    running.act("place", site=other)

    [warning] = running.view()["warnings"]
    assert f"mistaken about a1 and {other}" in warning
    running.act("set-out")
    assert (running.view()["warnings"], running.view()["pieces"]) == ([], pieces)


@pytest.mark.parametrize("actions", [("press",), ("hold", "release")])
def test_a_simulated_press_outlasts_a_short_stall_of_the_companion(run, actions):
    running = run("volcano-pico")
    for do in actions:
        running.api.act(OWNER, {"do": do, "button": "roll"})
    running.session.companion.step(running.now)
    running.now += 40
    running.settle()

    assert running.view()["status"] == "setup"


@pytest.mark.parametrize("board", ["volcano-hall", "chess-pico"])
def test_the_page_is_told_of_every_screen_once_it_has_been_drawn(run, board):
    running, told = run(board), []
    running.api.listen(lambda: told.append(running.session.pieces.bench.display()))

    for _ in range(4):
        running.act("turn", steps=1)
        assert told[-1] == running.view()["display"]["lines"]

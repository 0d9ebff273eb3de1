"""Whatever has been entered outlasts a restart, an undo, and an export with its import."""

import json
import tomllib
from functools import partial
from random import Random
from unittest.mock import Mock

import pytest

from magmaboard.errors import Refused, Unusable
from magmaboard.games.records import parse_record
from magmaboard.simulation.replay import replay
from magmaboard.store.text import record_text
from rules.magma import GAP, SQUARES
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.running import OWNER, PUZZLE, finished, solve

DRAWS = "R3 K1 R3 K1 R2 Y1 G3 K1 G3 Y1 G2 K1 B3 Y2 B3 K2 B2 Y3 K3"


class Restarting:
    """Stops the companion after every action, starts it again, and requires the same page."""

    def __init__(self, run, board):
        self._start = partial(run, board)
        self.running = self._start()

    def act(self, do, **fields):
        self.running.act(do, **fields)
        before = self.view()
        self.running.close()
        self.running = self._start()
        self.running.act("carry-on")
        assert self.view() == before, (do, fields)
        return before

    def view(self):
        view = self.running.view()
        return {key: view[key] for key in ("status", "words", "cues", "pieces", "offers", "game")}


def draw(table, rng):
    """Draw a layer as the words say, and return it."""
    drawn, last = {}, None
    while entering := table.view()["game"]["entering"]:
        last = entering["site"]
        drawn[last] = rng.choice(sorted(entering["left"]))
        table.running.act("enter-colour", colour=drawn[last])
        assert table.view()["words"].endswith(f"({drawn[last]}) on {last}.")
        assert table.act("place", site=last, as_lit=True)["pieces"] == drawn
    return "".join(drawn.get(square, GAP) for square in SQUARES)


def test_both_layers_of_level_up_are_drawn_from_the_bag_through_restarts(run):
    table, rng = Restarting(run, "volcano-hall"), Random(1)
    table.act("new", game="magma", options={"mode": "level-up", "deal": "bag"})

    assert draw(table, rng) == table.running.session.play.state.position
    solve(table.running)
    assert "Now put every piece back in the bag, for Player 2" in table.view()["words"]
    table.act("set-out", lay=False)
    second = draw(table, rng)

    state = table.running.session.play.state
    assert (table.view()["status"], state.player, state.position) == ("ready", 2, second)
    assert len(table.running.act("games")["games"]) == 1


def test_a_shuffle_goes_on_after_a_restart(run):
    running = run()
    running.session.new_game(running.session.game, PUZZLE)
    running.close()

    (again := run()).act("carry-on")
    (other := run(home="other")).deal()

    assert again.view()["game"]["target"] == other.view()["game"]["target"]


def test_a_set_up_keeps_the_pieces_that_it_had_got_as_far_as(run):
    table = Restarting(run, "volcano-hall")
    view = table.act("new", game="magma", options=PUZZLE)
    for _ in range(5):
        view = table.act("place", site=min(site for site in view["cues"] if "put" in view["cues"][site]), as_lit=True)

    assert len(view["pieces"]) == 5


@pytest.mark.parametrize("board", ["hex-hall", "hex-pico"])
def test_laid_tiles_and_a_half_entered_turn_outlast_restarts(run, board):
    table = Restarting(run, board)
    table.act("new", game="under-pressure", options={"mode": "hard", "seed": "5"})
    for tile in ("a1", "a2", "a3"):
        if board == "hex-pico":
            table.running.act("place", site=f"{tile}.turn=0", kind=f"tile-{tile}")
        if tile in table.view()["game"]["to_lay"]:
            table.running.act("laid")
        table.act("help", seat=1, level="legal")
    assert len(table.view()["game"]["to_lay"]) == 29

    table.act("set-out")
    assert table.act("roll", die=2)["game"]["entries"]["die"] == 2


def up_to_the_third_row(running):
    """A game from a real bag, in which Ann has just lifted her third row."""
    running.act("new", game="alchemy", options={"bag": "real", "name1": "Ann"})
    bag, squares = iter(DRAWS.split()), iter(["a8", "c8", "e8", "g8", "a6", "c6", "e6", "g6"])
    for turn in range(17):
        while running.view()["game"]["waiting"] != "place":
            running.act("end-turn") if running.view()["game"]["rows"] else running.act("enter-piece", piece=next(bag))
        square = next(squares) if turn % 2 else "abc"[turn // 2 % 3] + "1"
        running.act("place", site=square, kind=running.view()["game"]["to_place"])
        for site in ("a1", "b1", "c1") if square == "c1" else ():
            running.act("lift", site=site)


def test_a_claim_straight_after_the_row_has_its_picker_and_outlasts_restarts(run):
    table = Restarting(run, "chess-hall")
    up_to_the_third_row(table.running)

    assert table.act("claim", seat=1)["game"]["entering"]["claim"]
    table.act("enter-piece", piece="R1")
    table.act("enter-piece", piece="G1")
    with pytest.raises(Refused, match=r"^Ann has not won"):
        table.running.act("enter-piece", piece="Y1")

    table.act("claim", seat=1)
    for piece in ("R1", "G1", "B1"):
        table.running.act("enter-piece", piece=piece)
    assert table.view()["words"] == "Ann wins, with red, green and blue."


def test_a_wrong_draw_is_corrected_with_takebacks_off(run):
    running = run("chess-hall")
    running.act("new", game="alchemy", options={"bag": "real", "takebacks": False})
    for do, piece in [("enter-piece", "R1"), ("undo", None), *(("enter-piece", one) for one in ("R2", "G1", "K1"))]:
        running.act(do, piece=piece)
    running.act("place", site="d4", kind="R2")
    with pytest.raises(Refused, match="Takebacks are off"):
        running.act("undo")

    running.act("correct-draw")
    running.act("enter-piece", piece="K3")

    view = running.view()
    assert (view["status"], view["game"]["moves"]) == ("ready", ["draw R2", "draw G1", "draw K3", "d4"])


@pytest.mark.parametrize("how", [{"do": "undo"}, {"do": "press", "button": "undo"}])
def test_undo_in_a_finished_game_keeps_its_result_and_its_personal_best(run, how):
    running = run()
    flows = len(finished(running)["moves"])
    before = running.act("games")

    running.act(**how)
    running.close()

    after = run().act("games")
    assert [(game["moves"], game["over"]) for game in after["games"]] == [(flows - 1, False), (flows, True)]
    assert after["bests"] == before["bests"] != []


def imported(running, other):
    body = running.api.download(OWNER, "record", {"id": running.view()["game"]["id"]}).body
    message = other.api.upload(OWNER, "record", body)["message"]
    other.settle()
    return message


def test_an_import_has_the_hints_the_seats_and_the_choices_of_its_export(run):
    running, other = run(), run(home="other")
    running.deal(mode="level-up", flows=3, seat2="strong", name1="Ann", takebacks=True)
    running.act("hint")
    running.flow()
    running.act("help", seat=1, level="legal")
    imported(running, other)
    other.act("set-out")

    assert other.session.play.game.seats == running.session.play.game.seats
    assert other.view()["offers"] == running.view()["offers"]
    again = other.session.play.again().game
    assert [again.notes.options[key] for key in ("mode", "deal", "flows", "seat2")] == [
        "level-up",
        "puzzle",
        3,
        "strong",
    ]


def test_a_draw_from_the_bag_goes_on_after_an_import(run):
    running, other = run(), run(home="other")
    running.act("new", game="magma", options={"deal": "bag"})
    running.act("enter-colour", colour="R")
    running.act("place", site="a5", as_lit=True)
    imported(running, other)

    assert [other.view()[key] for key in ("words", "pieces")] == [running.view()[key] for key in ("words", "pieces")]


def test_an_import_says_why_the_companion_has_left_alchemy(run):
    running = run("chess-hall")
    running.act("new", game="alchemy", options={"seat2": "easy", "seed": "1"})

    assert "without the companion" in imported(running, run(home="other"))


@pytest.mark.parametrize("bag", ["dealt", "real"])
def test_an_import_has_the_row_that_was_on_offer_at_its_export(run, bag):
    running, other, record = run("chess-hall"), run(home="other"), dealt(DRAWS, ("a1", "h8", "b1", "h6"))
    running.api.upload(OWNER, "record", record_text(parse_record(record)).encode())
    running.act("set-out")
    running.act("place", site="c1", kind="R2")
    if bag == "real":
        imported(running, running := run(home="real"))
    imported(running, other)
    other.act("set-out")

    assert [other.view()["game"][key] for key in ("rows", "last")] == [[["a1", "b1", "c1"]], "c1"]


def test_an_import_has_the_roll_that_was_made_before_its_export(run):
    running, other = run("hex-hall"), run(home="other")
    running.act("new", game="under-pressure")
    running.act("set-out")
    running.act("roll", die=2)
    running.act("block", token="n", tile="c1", side="n")
    imported(running, other)

    assert other.session.play.entries == running.session.play.entries
    assert other.view()["game"]["entries"]["die"] == 2


@pytest.mark.parametrize("started", ['"2020-02-03T04:05:06+00:00"', "2020-02-03T05:05:06+01:00"])
def test_an_import_keeps_its_date_and_every_remark(run, started):
    running, remarks = run(), {"venue": "Attic", "rating": 4.5, "seen by": ["Ann"], "weather": {"rain": True}}
    text = record_text(parse_record({"game": "magma", "mode": "do-undo", "design": "geode", "about": remarks}))
    running.api.upload(OWNER, "record", text.replace("[about]", f"[about]\nstarted = {started}").encode())
    running.settle()

    [row] = running.act("games")["games"]
    about = tomllib.loads(running.api.download(OWNER, "record", {"id": row["id"]}).body.decode())["about"]
    assert row["started"] == about["started"] == "2020-02-03T04:05:06+00:00"
    assert {key: about[key] for key in remarks} == remarks


def test_shutting_down_on_a_full_disk_says_what_is_lost_and_asks_first(run):
    running, shut_downs = run("volcano-pico"), []
    running.session.on_shut_down = lambda: shut_downs.append(running.now)
    running.deal(flows=3)
    running.session.writer.journal.save = Mock(side_effect=Unusable("The disk is full."))
    running.flow()

    with pytest.raises(Refused, match=r"The last moves are not saved.*The disk is full"):
        running.act("shut-down")
    running.hold("power", 2100)
    view = running.view()
    assert (shut_downs, view["cues"]["status"], view["words"].count(view["unsaved"])) == ([], ["fault"], 1)

    running.hold("power", 2100)
    running.act("shut-down", anyway=True)
    assert len(shut_downs) == 2


@pytest.mark.parametrize("simulated", [True, False])
def test_a_finished_record_opens_as_finished_and_sets_no_best(run, wire, simulated):
    wire("volcano-hall")
    running, other = run(), run(home="other", simulated=simulated)
    finished(running)
    imported(running, other)

    keys = ("status", "pieces")
    assert [other.view()[key] for key in keys] == [running.view()[key] for key in keys]
    other.act("undo")
    assert other.act("games")["bests"] == []


@pytest.mark.parametrize(
    "about",
    [
        "taken_back = {e4a6a0577479 = ['zz', 3]}",
        "started = 'soon'",
        "hints = 3",
        'hints = ["many", -1]',
        "sitters = [1, 2]",
        "options = 3",
        "options = {deal = 7}",
        "draw = 'x'",
    ],
)
def test_remarks_that_cannot_be_used_do_not_stop_an_import(run, about):
    running = run()
    running.api.upload(
        OWNER, "record", f'game = "magma"\nmode = "do-undo"\ndesign = "geode"\n[about]\n{about}'.encode()
    )

    assert [running.view()["game"][key] for key in ("design_name", "hints_used")] == ["Geode", 0]


def traced(running):
    return replay(running.api.download(OWNER, "trace", {}).body.decode(), "the trace")


def test_a_trace_replays_after_its_tags_are_forgotten(run):
    running = run("volcano-rfid")
    running.deal(flows=3)
    flows = [running.flow(), running.flow()]
    for colour in set(running.view()["pieces"].values()):
        running.act("forget-tags", kind=f"{colour}2")

    table, recorded = traced(running)
    assert list(table.play.moves) == recorded == flows


def test_a_trace_is_whole_after_a_tag_is_enrolled_in_mid_game(run):
    running = run("volcano-rfid")
    running.deal(flows=4)
    flows = [running.flow()]
    running.act("enrol", kind="R2")
    running.act("show-tag", spare=True)
    running.act("enrol")
    flows.append(running.flow())

    table, recorded = traced(running)
    assert json.loads(running.api.download(OWNER, "trace", {}).body)["record"]["moves"] == []
    assert (list(table.play.moves), recorded, table.context.tags) == (flows, flows, running.session.tags.kinds)


def test_a_draw_from_the_bag_is_traced(run):
    running = run()
    running.act("new", game="magma", options={"deal": "bag"})
    running.act("enter-colour", colour="R")
    running.act("place", site="a5", as_lit=True)

    assert traced(running)[0].scene.words == running.view()["words"]


def test_a_resumed_game_shows_its_moves_before_it_is_saved_again(run):
    running = run()
    running.deal(flows=3)
    flow = running.flow()
    running.close()
    session = (running := run()).session

    session.resume(session.writer.games()[0])

    assert (session.companion.saving, running.view()["game"]["moves"]) == (True, [flow])


def test_each_game_comes_back_to_the_simulated_board_chosen_for_it(run):
    running = run()
    for board in ("hex-hall", "volcano-pico"):
        running.act("board", name=board, simulated=True)
    running.act("new", game="alchemy", options={"seed": "1"})
    running.act("place", site="d4", kind=running.view()["game"]["to_place"])
    running.close()

    running = run(None, simulated=False)
    assert running.view()["words"].startswith("A game of Alchemy ICE is unfinished")
    for game, board in (("magma", "volcano-pico"), ("under-pressure", "hex-hall")):
        running.act("new", game=game)
        assert running.view()["board"]["name"] == board
    assert tomllib.loads((running.home / "settings.toml").read_text())["board"] == "hex-hall"


def test_damaged_notes_of_a_deal_are_refused(run):
    running = run()
    running.deal()
    [saved] = running.session.writer.games()
    notes = json.loads(json.dumps(saved.notes)) | {"to_deal": [1], "drawn": {"c3": "R"}}

    with pytest.raises(Refused, match="are damaged"):
        running.session.resume(type(saved)(saved.id, saved.record, notes))

"""The page's hands on a simulated board: doing what the words and the lights say leads on."""

import pytest

import seeds
from magmaboard.errors import Refused
from magmaboard.games.records import parse_record
from magmaboard.store.text import record_text
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.running import OWNER

FILE = {"tiles": "a1 c1 c2 c3 c4 d1 d2 d3 d4 e1 e4 b1", "main": "c5 d5", "starts": "c1 c2 e1 a1"}


def opened(run, board, keys):
    running = run(board)
    running.api.upload(OWNER, "record", record_text(parse_record(keys)).encode())
    running.act("set-out")
    return running


def carry(running, source, target):
    running.act("lift", site=source)
    running.act("place", site=target, **{"from": source})


def waited(running):
    running.now += 2000
    running.settle()
    return running.view()


def lit(view, cue):
    return sorted(site for site, cues in view["cues"].items() if cue in cues)


def obey(running):
    """Tap the lit places, as the page does, until there are none."""
    for _ in range(12):
        view = waited(running)
        take, put = lit(view, "take"), lit(view, "put")
        if put and (view["hands"] or not take):
            running.act("place", site=put[0], as_lit=True)
        elif take:
            running.act("lift", site=take[0])
        else:
            assert (view["status"], view["warnings"], view["hands"]) in (("ready", [], []), ("over", [], []))
            return {site: view["stacks"].get(site, 1) for site in view["pieces"] if "." not in site}
    raise AssertionError(f"The lights led nowhere: {view['words']}")


def test_of_two_pieces_in_hand_a_lit_square_gets_its_own(run):
    running = run()
    running.deal(flows=3)
    pieces = running.view()["pieces"]
    flow = next(flow for flow in running.session.play.state.legal_moves() if pieces[flow.source] != pieces[flow.middle])
    running.act("lift", site=flow.source)
    running.act("lift", site=flow.middle)
    assert running.view()["wanted"] == {flow.gap: pieces[flow.source], flow.source: pieces[flow.middle]}

    running.act("place", site=flow.gap, as_lit=True)

    assert running.view()["pieces"][flow.gap] == pieces[flow.source]


def test_a_drawn_piece_that_is_entered_as_another_is_named_and_set_right(run):
    running = run()
    running.act("new", game="magma", options={"deal": "bag"})
    running.act("place", site="a5", kind="G")
    running.act("enter-colour", colour="K")
    assert running.view()["words"].startswith("What stands on a5 is not what was entered.")

    running.act(**running.view()["offers"][0]["action"])

    assert (running.view()["pieces"], running.view()["game"]["entering"]["site"]) == ({"a5": "K"}, "b5")


def test_a_tile_is_turned_back_a_tap_at_a_time(run):
    running = opened(run, "hex-pico", {"game": "under-pressure", "mode": "hard", "map": FILE, "moves": ["rotate c3 2"]})
    running.act("undo")

    said = []
    for sides in range(2, 6):
        said.append(waited(running)["words"].partition("Turn the tile on c3 ")[2])
        carry(running, f"c3.turn={sides}", f"c3.turn={(sides + 1) % 6}")

    assert said == ["2 sides anticlockwise.", "3 sides clockwise.", "2 sides clockwise.", "1 side clockwise."]
    assert running.view()["status"] == "ready"


def test_a_taken_row_leaves_the_hand(run):
    running = opened(run, "chess-hall", dealt("R3 K1 R3 K1 R2 Y1", ("a1", "h8", "b1", "h6")))
    running.act("place", site="c1", kind="R2")
    for site in ("a1", "b1", "c1"):
        running.act("lift", site=site)
    running.act("end-turn")

    assert running.view()["hands"] == []
    assert running.act("away") is None


def test_a_row_on_offer_shows_no_lock_of_a_longer_pinned_one(make_table):
    table = make_table("chess-hall", dealt("R1 K1 R3 K1 R3 Y1 R3", ("a1", "a2", "b1", "h8", "d1", "h6")))
    table.do("place c1 new")

    assert [str(pin.row) for pin in table.state.board.pins() if "b1" in pin.row.squares]
    assert (table.showing("offer"), table.showing("pinned", "pins")) == (["b1", "c1", "d1"], [])


@pytest.mark.parametrize("board", ["hex-hall", "hex-pico", "hex-rfid"])
class TestCounters:
    @pytest.fixture
    def running(self, run, board):
        return opened(run, board, {"game": "under-pressure", "map": FILE})

    @pytest.mark.parametrize("by_the_stack", [True, False])
    def test_one_that_is_put_on_another_comes_off_again(self, running, by_the_stack):
        carry(running, "c1", "e1")
        if by_the_stack:
            running.act("lift", site="e1")

        assert obey(running) == {"c1": 1, "c2": 1, "e1": 1, "a1": 1}

    def test_the_rear_one_of_a_file_may_be_moved_first(self, running):
        running.act("roll", die=6)
        carry(running, "c1", "c2")

        assert obey(running) == {"c2": 1, "c3": 1, "e1": 1, "a1": 1}
        assert running.view()["game"]["turns"] == 1

    def test_undoing_a_merge_lights_the_stack(self, run, board):
        running = opened(run, board, {"game": "under-pressure", "map": FILE, "moves": ["6 cw block n c2 n"]})
        running.act("undo")
        if board == "hex-pico":
            carry(running, "c2.n", "mat.n")

        assert "c2" in lit(running.view(), "take")
        assert obey(running) == {"c1": 1, "c2": 1, "e1": 1, "a1": 1}

    def test_a_stack_goes_dark_once_its_counter_is_back(self, run, board):
        map_ = FILE | {"tiles": "a1 a2 b1 c1 c2 d2", "main": "e3", "starts": "a1 a2 c1 c2"}
        running = opened(run, board, {"game": "under-pressure", "map": map_, "moves": ["6 cw"]})
        running.act("undo")
        carry(running, "a2", "a1")

        assert lit(running.view(), "take") == ["c2"]

    def test_a_win_into_a_main_chamber_of_two_hexes_is_no_mistake(self, run, board):
        running = opened(run, board, {"game": "under-pressure", "map": FILE | {"starts": "c4 c4 d4 d4"}})
        running.act("roll", die=6)
        carry(running, "c4", "c5")
        carry(running, "d4", "d5")

        assert (obey(running), running.view()["status"]) == ({"c5": 2, "d5": 2}, "over")


@pytest.mark.parametrize(("board", "game"), [("volcano-hall", "magma"), ("hex-hall", "under-pressure")])
def test_a_site_without_a_sensor_is_named_as_that_and_played_around(run, tmp_path, board, game):
    text = (seeds.FOLDER / f"boards/{board}.toml").read_text()
    (path := tmp_path / "dead.toml").write_text(text.replace(" c1 ", " - ", 1))
    running = run(str(path))
    running.act("new", game=game, options={})
    for _ in range(40):
        if not (put := lit(view := running.view(), "put")):
            break
        running.act("ok") if put[0] in view["pieces"] else running.act("place", site=put[0], as_lit=True)
        assert ("press OK" in view["words"]) == ("c1" in put) == any(one["label"] == "OK" for one in view["offers"])

    assert (view["status"], "c1" in view["pieces"]) == ("ready", True)
    assert [warning[:18] for warning in view["warnings"]] == ["No sensor reads c1"]


@pytest.mark.parametrize("board", ["volcano-pico", "volcano-rfid"])
def test_tags_are_enrolled_with_no_game_open(run, board):
    running = run(board)
    running.act("enrol", kind="Y2")
    for spare in (False, False, True):
        running.act("show-tag", spare=spare)
    running.act("press", button="ok")

    view = running.view()
    assert (view["status"], [kind["count"] for kind in view["tags"]["kinds"] if kind["count"]]) == ("idle", [3])


def test_a_spare_takes_the_place_of_a_removed_tag_in_the_middle_of_a_game(run):
    running = run("volcano-rfid")
    running.deal(flows=3)
    piece = running.session.pieces.on["a1"][0]
    running.act("forget-tags", kind=f"{piece.kind}2", tag=piece.tag)
    running.act("enrol", kind=f"{piece.kind}2")
    running.act("show-tag", spare=True)
    running.act("enrol")

    [kind] = [kind for kind in running.view()["tags"]["kinds"] if kind["kind"][0] == piece.kind]
    assert (kind["count"], waited(running)["status"]) == (kind["needed"], "ready")
    assert [tag["uid"] for tag in kind["tags"] if tag["shown"]] == [running.session.pieces.on["a1"][0].tag]


def test_a_tag_that_changes_its_kind_is_named_in_words(run):
    running = run("volcano-pico")
    running.deal()
    running.act("enrol", kind="T2")
    running.act("tap", kind="Y")

    assert running.view()["words"].startswith("That tag was enrolled as a yellow medium, and is now a clear medium.")


@pytest.mark.parametrize("stall", [25, 60, 400])
def test_a_busy_computer_loses_neither_the_pieces_set_out_nor_a_press(run, stall):
    running = run()
    running.deal()
    game = running.view()["game"]["id"]
    for action in ({"do": "board", "name": "volcano-hall", "simulated": True}, {"do": "resume", "id": game}):
        running.api.act(OWNER, action)
    stalled(running, stall)
    assert running.view()["status"] == "ready"

    running.api.act(OWNER, {"do": "press", "button": "hint"})
    stalled(running, stall)
    assert running.view()["game"]["hints_used"] == 1


def stalled(running, ms):
    for gap in (0, ms, 1, ms):
        running.now += gap
        running.session.companion.step(running.now)
    running.settle()


def test_the_spinner_is_never_lost_among_the_counters(run):
    running = opened(run, "hex-pico", {"game": "under-pressure", "map": FILE})
    running.act("lift", site="spinner.n")

    for site in ("c1", "c5"):
        with pytest.raises(Refused, match="cannot go on"):
            running.act("place", site=site)

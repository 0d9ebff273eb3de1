"""What the page says and does on a simulated board, one step off the main path."""

from magmaboard.games.records import parse_record
from tests.magmaboard.running import OWNER, PLAYER

MAP = {"tiles": "a1 a2 a3 b1 b2 b3 c1 c2 c3", "main": "b4", "starts": "a1 b1 c1 c2"}


def opened(running, **record):
    running.session.play_record(parse_record(record))
    running.settle()
    return running


def labels(running):
    return [offer["label"] for offer in running.view()["offers"]]


def lit(running, cue):
    return sorted(site for site, cues in running.view()["cues"].items() if cue in cues)


def rolled_a_six(run):
    running = opened(run("hex-hall"), game="under-pressure", map=MAP)
    running.act("set-out")
    running.act("roll", die=6)
    return running


def test_a_tile_that_undo_wants_turned_has_a_button(run):
    running = run("hex-pico")
    running.act("new", game="under-pressure", options={"mode": "hard", "seed": "1"})
    running.act("move", move="rotate a1 1")
    running.act("undo")
    assert ("Turn the tile on a1" in running.view()["words"], labels(running)[0]) == (True, "Turn the tile")

    running.act("turn-tile")
    assert (running.view()["status"], running.view()["game"]["moves"]) == ("ready", [])


def test_a_tap_on_the_lit_square_fetches_the_piece_that_left_it(run):
    running = run("chess-pico")
    running.act("new", game="alchemy", options={"seed": "1"})
    for move in ("d4", "h8", "h6"):
        running.act("move", move=move)
    before = running.view()["pieces"]
    running.act("lift", site="d4")
    running.act("place", site="a1")
    running.wait(2000)
    running.act("place", site="d4", as_lit=True)
    running.wait(2000)

    view = running.view()
    assert (view["pieces"], view["game"]["moves"], view["status"]) == (before, ["d4", "h8", "h6"], "ready")


def test_a_counter_dropped_on_the_wrong_counter_is_named(run):
    running = rolled_a_six(run)
    running.act("lift", site="a1")
    running.act("place", site="b1")
    assert (running.view()["status"], lit(running, "take")) == ("wrong", ["b1"])

    running.act("lift", site="b1")
    running.act("place", site="a2", as_lit=True)
    assert (running.view()["status"], running.view()["stacks"], running.view()["pieces"]["a2"]) == (
        "moving",
        {},
        "counter",
    )


def test_a_tap_gives_a_shared_start_all_its_counters(run):
    running = opened(run("hex-hall"), game="under-pressure", map=MAP | {"starts": "a1 a1 c1 c1"})
    for site in lit(running, "put"):
        running.act("place", site=site, as_lit=True)

    assert (running.view()["status"], running.view()["stacks"]) == ("ready", {"a1": 2, "c1": 2})


def test_a_restart_in_mid_turn_says_that_the_pieces_have_gone_back(run):
    running = rolled_a_six(run)
    running.act("lift", site="a1")
    running.act("place", site="a2")
    running.close()
    running = run("hex-hall")
    running.act("carry-on")
    assert running.view()["words"].startswith("The pieces are back where this turn began.")

    running.act("lift", site="a1")
    assert "back where" not in running.view()["words"]


def test_undo_names_a_border_as_it_was_put_and_repeats_no_old_news(run):
    moves = ["6 cw block n c2 n", "6 cw block s c2 s"]
    running = opened(run("hex-pico"), game="under-pressure", map=MAP, moves=moves)
    running.act("set-out")
    running.act("undo")
    told = []
    while running.view()["status"] != "ready":
        told.append(running.view()["words"])
        take, put = lit(running, "take"), lit(running, "put")
        running.act("place", site=put[0], as_lit=True) if running.view()["hands"] or not take else running.act(
            "lift", site=take[0]
        )

    assert any("c2's s side" in words for words in told), told
    assert running.view()["words"].startswith("Took back the roll of 6. Roll"), running.view()["words"]


def test_a_real_die_can_be_corrected_until_a_counter_is_lifted(run):
    running = rolled_a_six(run)
    assert "6" in [offer["label"] for offer in running.view()["offers"] if offer.get("selected")]

    running.act("lift", site="a1")
    assert "6" not in labels(running)


def test_the_form_knows_which_maps_do_not_fit(run):
    running = run("hex-hall")
    running.api.upload(OWNER, "map", b'title = "Far"\ntiles = "k1 k2 l1 l2"\nmain = "k3"\nstarts = "k1 k2 l1 l2"')

    assert [form["unfit"] for form in running.view()["forms"] if form["game"] == "under-pressure"] == [{"map": ["far"]}]


def test_a_design_goes_by_its_title_even_if_it_is_a_copy(run):
    running = run()
    letters = running.session.presets.get("designs", "rainbow")["design"]

    assert running.act("save-design", PLAYER, name="My Sky", design=letters)["message"] == "Saved as My Sky."
    assert running.api.download(PLAYER, "card", {"design": "my-sky"}).filename == "my-sky.svg"
    assert running.api.download(PLAYER, "card", {"design": letters, "title": "My Sky"}).filename == "my-sky.svg"


def test_a_deal_with_no_move_is_not_called_unfinished(run):
    first = run()
    first.deal()
    first.close()

    assert run().view()["words"].startswith("A game of Magma is dealt.")

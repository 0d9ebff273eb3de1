"""Play on the screen, beside its main path."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.magmaboard.web.newcomer import Newcomer
from tests.own_games import with_games

PUZZLE = ("magma", "--set=deal=puzzle", "--set=flows=5", "--set=seed=1")
SPEECH = """
window.spoken = [];
Object.defineProperty(window, "speechSynthesis", {
    value: { cancel() {}, getVoices: () => [], speak: (utterance) => spoken.push(utterance.text) },
});
"""


@pytest.fixture
def sit(play, visit):
    def start(*arguments, **options):
        person = visit(play(*arguments).link, phone=True, handling=False, **options)
        (player := Newcomer(person, "touch", Random(0))).waits(lambda view: view["status"] == "ready")
        return player

    return start


def any_move(player):
    made = len(player.view["game"]["moves"])
    player.tap(player.view["screen"]["choices"][0]["first"])
    player.after(made)


def test_undo_and_redo_need_one_press_even_while_the_hands_are_busy(sit):
    player = sit(*PUZZLE)
    any_move(player)
    first = player.view["pieces"]
    player.tap(player.view["screen"]["choices"][0]["first"])
    player.page.locator(".flight").first.wait_for(state="attached")
    player.press("Undo")
    player.waits(lambda view: view["game"]["taken_back"])
    assert (len(player.view["game"]["moves"]), player.view["pieces"]) == (1, first)

    player.press("Redo")
    player.after(1)


def test_the_switch_brings_back_the_pieces_and_a_mistake_is_set_right_on_return(sit):
    player = sit(*PUZZLE)
    switch, pieces = player.page.get_by_role("switch", name="Handle the pieces"), player.view["pieces"]
    expect(player.person.button("Pull the cable")).to_have_count(0)
    player.use(switch)
    expect(player.person.button("Pull the cable")).to_be_visible()
    player.looks("handling")
    player.tap("a1")
    player.person.until(lambda view: view["hands"])

    player.use(switch)
    player.waits(lambda view: view["status"] == "ready" and not view["hands"])
    assert player.view["pieces"] == pieces


def test_a_tap_that_begins_no_move_says_why(sit):
    player = sit(*PUZZLE)
    player.tap(next(site for site in ["a1", "a2", "b1"] if site not in player.person.cued("can-lift")))

    player.told("^That piece cannot reach the gap")
    player.looks("refused")
    player.waits()


def test_a_tile_is_turned_with_taps_and_turned_back_by_undo(sit):
    player = sit("under-pressure", "--set=mode=hard", "--set=seed=1")
    tunnels = player.view["game"]["tunnels"]
    player.tap("a1")
    player.press("Rotate the tile clockwise")
    player.looks("hard")
    player.press("End the turn")
    player.after(0)
    assert player.view["game"]["moves"] == ["rotate a1 2"]

    player.press("Undo")
    player.waits(lambda view: not view["game"]["moves"])
    assert (player.view["game"]["tunnels"], player.view["status"]) == (tunnels, "ready")


def test_a_game_of_ones_own_takes_a_second_tap_only_where_it_must(sit, tmp_path):
    with_games(tmp_path / "home")
    player, taps = sit("pegs"), []
    while 2 not in taps:
        choices, made, before = player.view["screen"]["choices"], len(player.view["game"]["moves"]), player.taps
        choice = max(choices, key=lambda one: sum(other["first"] == one["first"] for other in choices))
        player.tap(choice["first"])
        if sum(other["first"] == choice["first"] for other in choices) > 1:
            player.looks("pegs")
            player.tap(choice["then"][0])
        player.after(made)
        taps.append(player.taps - before)
        assert player.view["game"]["moves"][-1] == choice["move"]

    assert taps[0] == 1


def test_a_rung_is_climbed_and_shows_among_the_results(sit):
    player = sit(*PUZZLE)
    player.menu("Puzzles")
    player.page.get_by_label("Who is playing").fill("Ann")
    player.press("Climb Ann's ladder: 1 flow")
    player.waits(lambda view: view["game"]["rung"] == 1 and view["status"] == "ready")
    for choice in player.view["screen"]["choices"]:
        player.tap(choice["first"])
        player.after(0)
        if player.view["game"]["over"]:
            break
        player.press("Undo")
        player.waits(lambda view: not view["game"]["moves"])
    player.menu("Puzzles")
    expect(player.person.button("Climb Ann's ladder: 2 flows")).to_be_visible()
    player.looks("puzzles")
    player.press("Close")

    player.menu("Results")
    expect(player.page.get_by_role("img", name="Flows against par in 1 game. The latest took 1")).to_be_visible()
    player.looks("results")


def test_the_rules_and_the_lessons_are_in_the_menu(sit):
    player = sit(*PUZZLE)
    player.menu("How to play")
    expect(player.page.locator("dialog")).to_contain_text("A move is a flow.")
    player.looks("how-to-play")
    player.press("Edges first")

    player.waits(lambda view: view["game"]["lesson"] == "Edges first")


def test_the_words_are_spoken_only_once_that_is_asked_for(sit):
    player = sit(*PUZZLE, before=lambda person: person.page.add_init_script(SPEECH))
    any_move(player)
    player.menu("Lights and sound")
    expect(player.page.locator("dialog")).to_contain_text("An iPhone that is switched to silent plays no sounds.")
    assert player.page.evaluate("spoken") == []
    player.use(player.page.get_by_role("switch", name="Speak the words"))
    player.looks("speech")
    player.press("Close")
    player.press("Hint")
    player.told("Hint: ")

    while not any(words.startswith("Hint: ") for words in player.page.evaluate("spoken")):
        player.page.wait_for_timeout(50)

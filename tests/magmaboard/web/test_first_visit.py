"""Each game from an empty data directory, through its lesson and a whole game, to its review."""

from random import Random

import pytest
from playwright.sync_api import expect

from magmaboard import games
from tests.magmaboard.web.newcomer import Newcomer

pytestmark = pytest.mark.parametrize("by", ["touch", "keyboard"])


@pytest.fixture
def newcomer(play, visit, by):
    # Not every deal gives a game with a costly move to review.
    return Newcomer(visit(play(seed=0).link, phone=by == "touch", handling=False), by, Random(0))


def play_until_over(newcomer, turn):
    newcomer.waits(lambda view: not view["game"]["over"] and view["status"] != "setup")
    while not newcomer.view["game"]["over"]:
        made = len(newcomer.view["game"]["moves"])
        turn(newcomer)
        newcomer.after(made)


def review(newcomer, game):
    """Step through the game with its board in sight, and play on from its costliest move."""
    page, moves = newcomer.page, newcomer.view["game"]["moves"]
    newcomer.looks(f"{game}-over")
    newcomer.press("Review")
    newcomer.press("One move on")
    expect(page.locator(".told")).to_contain_text(f"Move 2 of {len(moves)}")
    costliest = page.locator(".costly button").first
    newcomer.use(costliest)
    expect(page.locator(".told")).to_contain_text("The advisor preferred")
    expect(page.locator("dialog .board")).to_be_in_viewport(ratio=1)
    newcomer.looks(f"{game}-review")

    number, finished = int(costliest.inner_text().partition(".")[0]), newcomer.view["game"]["id"]
    newcomer.press("Play on from here")
    newcomer.waits(lambda view: view["game"]["id"] != finished and view["status"] == "ready")
    assert newcomer.view["game"]["moves"] == moves[: number - 1]


def tap_the_star(newcomer):
    newcomer.tap(newcomer.starred()[0])


def magma_turn(newcomer):
    """Follow the hints, but for one flow."""
    newcomer.press("Hint")
    [advised] = newcomer.starred()
    others = [choice["first"] for choice in newcomer.view["screen"]["choices"] if choice["first"] != advised]
    newcomer.tap(others[0] if len(newcomer.view["game"]["moves"]) in (0, 1) else advised)


def test_magma(newcomer):
    newcomer.looks("welcome")
    newcomer.press("Learn Magma")
    newcomer.waits(lambda view: view["status"] == "ready")
    newcomer.looks("magma-lesson")
    tap_the_star(newcomer)
    newcomer.after(0)
    assert newcomer.taps <= 3

    for lesson in games.shipped("magma").lessons:
        play_until_over(newcomer, tap_the_star)
        assert newcomer.words == lesson.closing
        newcomer.press("Next lesson" if lesson.name != "lines" else "Play a whole game")
    newcomer.waits(lambda view: view["status"] == "ready" and not view["game"]["lesson"])
    newcomer.looks("magma")
    play_until_over(newcomer, magma_turn)
    review(newcomer, "magma")


def roll(newcomer):
    newcomer.press("Roll the die")
    newcomer.waits(lambda view: view["screen"]["choices"])


def go_as_starred(newcomer):
    starred = newcomer.starred()
    for border in (site for site in starred if site[1].isdigit() and "." in site):
        newcomer.tap(border)
    newcomer.press(f"Go {next(site for site in starred if site.startswith('spinner')).removeprefix('spinner.')}")


def lesson_turn(newcomer):
    roll(newcomer)
    if len(newcomer.view["game"]["moves"]) == 2:
        newcomer.looks("under-pressure-lesson")
    go_as_starred(newcomer)


def under_pressure_turn(newcomer):
    """Follow the hints, but never put a block in the first turns."""
    roll(newcomer)
    if len(newcomer.view["game"]["moves"]) < 6:
        if not newcomer.view["game"]["moves"]:
            newcomer.looks("under-pressure")
        newcomer.use(newcomer.page.locator(".step .go").first)
    else:
        newcomer.press("Hint")
        go_as_starred(newcomer)


def test_under_pressure(newcomer):
    newcomer.press("Learn Under Pressure")
    play_until_over(newcomer, lesson_turn)
    assert newcomer.words.startswith("A full eruption!")

    newcomer.press("Play a whole game")
    play_until_over(newcomer, under_pressure_turn)
    review(newcomer, "under-pressure")


def place_and_take(newcomer, square):
    offered = [choice for choice in newcomer.view["screen"]["choices"] if choice["first"] == square]
    newcomer.tap(square)
    if offered[1:] and newcomer.view["game"]["lesson"] and len(newcomer.view["game"]["moves"]) == 2:
        newcomer.looks("alchemy-lesson")
    if offered[4:]:
        newcomer.tap(offered[0]["then"][0])
        newcomer.tap(offered[0]["then"][-1])
    if offered[1:] and newcomer.person.button(offered[0]["label"]).count():
        newcomer.press(offered[0]["label"])


def alchemy_turn(newcomer):
    """Pass the first chances by, and then take the advice that knows the objective."""
    made, choices = len(newcomer.view["game"]["moves"]), newcomer.view["screen"]["choices"]
    if made == 8:
        newcomer.looks("alchemy")
    if made < 10:
        place_and_take(newcomer, choices[0]["first"])
        return
    newcomer.press("Hint")
    place_and_take(newcomer, newcomer.page.locator(".step .private").inner_text().partition(": ")[2][:2])


def test_alchemy(newcomer):
    newcomer.press("Learn Alchemy ICE")
    play_until_over(newcomer, lambda newcomer: place_and_take(newcomer, newcomer.starred()[0]))
    assert newcomer.words.startswith("You win!")

    newcomer.press("Play a whole game")
    play_until_over(newcomer, alchemy_turn)
    review(newcomer, "alchemy")

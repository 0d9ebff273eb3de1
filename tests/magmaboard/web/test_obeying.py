"""Random mistakes, reloads and double taps at 360×640, after which doing what the page says reaches a right result.

``PAGE_SEEDS=20`` runs twenty seeds of each.
"""

import os
import re
import tomllib
from random import Random

import pytest

from magmaboard.games.records import parse_record, referee
from magmaboard.store.text import record_text
from rules.alchemy import deal, public_record
from rules.magma import GAP, SQUARES
from tests.magmaboard.web.obeying import Obeying
from tests.rules.alchemy.games import played

FIRST = int(os.environ.get("PAGE_FIRST_SEED", "0"))
pytestmark = pytest.mark.parametrize("seed", range(FIRST, FIRST + int(os.environ.get("PAGE_SEEDS", "1"))))

CLOSE = {"tiles": "c3 c4 d2 d3 d4 e3 e4", "main": "c5 d5 e5", "starts": "c3 d2 d3 e3"}


@pytest.fixture
def sit(play, visit, tmp_path, seed):
    def start(game, *arguments, turn, slips):
        if isinstance(game, dict):
            (path := tmp_path / "game.toml").write_text(record_text(parse_record(game)))
            game = str(path)
        person = visit(play(game, *arguments).link, phone=True)
        person.until(lambda view: view["status"] == "ready" or view["offers"] or view["game"].get("entering"))
        if any(offer["action"]["do"] == "set-out" for offer in person.view["offers"]):
            person.press("Set the pieces out for me")
        return Obeying(person, Random(seed), turn, slips)

    return start


def refereed(player):
    """The game that the page would export, as the rules have it."""
    page, game = player.person.page, player.person.view["game"]
    text = page.request.get(f"{page.url}download/record?id={game['id']}").text()
    assert player.person.view["warnings"] == [], player.told()
    return referee(parse_record(tomllib.loads(text))).state


def colours_on(player):
    return "".join(player.person.view["pieces"].get(square, GAP) for square in SQUARES)


def magma_turn(player):
    sees = player.sees
    if colours := [name for name in sees["buttons"] if name.startswith("It is")]:
        asked = re.search(r"piece on (\w+)\?", sees["words"])
        there = asked and re.search(r": (\w+)", player.person.site(asked[1]).get_attribute("aria-label"))[1]
        player.press(player.rng.choice([name for name in colours if not there or there in name] or ["Undo"]))
    elif sees["hint"]:
        player.tap(re.search(r"(?:on|jump) (\w\d)", sees["words"])[1])
    elif sees["status"] == "ready":
        player.press("Hint")


def test_magma(sit, seed):
    board = ("volcano-colour", "volcano-hall", "volcano-rfid", "volcano-pico")[seed % 4]
    choices = (f"--set={one}" for one in ("deal=puzzle", "flows=4", f"seed={seed}"))
    player = sit("magma", *choices, "--simulated", "--board", board, turn=magma_turn, slips=6)
    player.play()

    state = refereed(player)
    assert (state.solved, colours_on(player)) == (True, state.position), player.told()


def test_magma_from_the_bag(sit):
    player = sit("magma", "--set=deal=bag", "--board=volcano-hall", "--simulated", turn=magma_turn, slips=5)
    player.play(lambda sees: sees["status"] == "ready")

    assert colours_on(player) == refereed(player).position, player.told()


def under_pressure_turn(player):
    sees = player.sees
    if "End the turn" in sees["buttons"]:
        player.press("End the turn")
    elif "Lay " in sees["words"] and "All the tiles lie as shown" in sees["buttons"]:
        player.press("All the tiles lie as shown")
    elif "Roll the die" in sees["buttons"]:
        player.press(str(player.rng.randint(1, 6)))
    elif way := re.search(r"(?:Hint: Go|spinner to) ([nsew]+)(?!\w| or)", sees["words"]):
        player.tap(f"spinner.{way[1]}")
        if block := re.search(r"put the (\w+) block on (\w+)'s (\w+) side", sees["words"]):
            put_block(player, *block.groups())
    elif sees["holding"] and (ways := re.search(r"clockwise for (\w+), or anticlockwise for (\w+)", sees["words"])):
        player.press(player.rng.choice(ways.groups()).upper())
    elif "Hint" in sees["buttons"]:
        player.press("Hint")


def put_block(player, token, tile, side):
    page = player.person.page
    player.tap(page.locator(f'.site[aria-label*=": {token} block"]').first.get_attribute("data-site"))
    page.wait_for_timeout(400)
    player.tap(f"{tile}.{side}")


@pytest.mark.parametrize("boards", [("hex-hall", "hex-rfid"), ("hex-pico",)])
def test_under_pressure(sit, seed, boards):
    record, board = {"game": "under-pressure", "map": CLOSE}, boards[seed % len(boards)]
    player = sit(record, "--simulated", "--board", board, turn=under_pressure_turn, slips=6)
    player.play()

    view, inside = player.person.view, CLOSE["main"].split()
    assert refereed(player).over, player.told()
    assert sum(view["stacks"].get(site, 1) for site in inside if site in view["pieces"]) == 4, player.told()


def test_under_pressure_from_shared_starts(play, visit, tmp_path, seed):
    record = parse_record({"game": "under-pressure", "map": CLOSE | {"starts": "d3 d3 e3 e3"}})
    (path := tmp_path / "game.toml").write_text(record_text(record))
    person = visit(play(str(path), "--simulated", "--board", ("hex-hall", "hex-pico")[seed % 2]).link, phone=True)
    player = Obeying(person, Random(seed), under_pressure_turn, slips=0)
    player.play(lambda sees: sees["status"] == "ready")
    assert (person.view["stacks"], person.view["warnings"]) == ({"d3": 2, "e3": 2}, []), player.told()

    Obeying(person, Random(seed), under_pressure_turn, slips=3).play()
    assert refereed(player).over


def test_under_pressure_in_hard_mode(sit, seed):
    walls = {"d4": "ne se s sw nw", "d3": "n ne se s sw"}
    record = {"game": "under-pressure", "mode": "hard", "map": CLOSE, "tunnels": walls, "moves": ["rotate d3 5"]}
    player = sit(
        record, "--simulated", "--board", ("hex-pico", "hex-hall")[seed % 2], turn=under_pressure_turn, slips=4
    )
    player.person.sees_status("ready")
    player.press("Undo")
    player.person.until(lambda view: not view["game"]["moves"])
    player.play()

    assert refereed(player).over, player.told()


def alchemy_turn(player):
    sees = player.sees
    ending = [name for name in sees["buttons"] if re.match("Take the|.* claims the win|Nobody has won", name)]
    drawn = [name for name in sees["buttons"] if name.startswith("It is a")]
    if ending:
        player.press(ending[0])
    elif claim := re.search(r"Player (\d) claims the win: enter secret piece (\d)", sees["words"]):
        tower = player.person.page.locator(f'[data-seat="{claim[1]}"] .tower').nth(int(claim[2]) - 1)
        colour = tower.get_attribute("aria-label").split()[0]
        player.press(player.rng.choice([name for name in drawn if colour in name] or ["Withdraw the claim"]))
    elif row := re.search(r"may take (\w\d)", sees["words"]):
        player.tap(row[1])
    elif "the rest of one row" in sees["words"]:
        player.tap(player.person.cued("offer")[0])
    elif drawn:
        player.press(player.rng.choice(drawn))
    elif sees["hint"]:
        player.tap(sees["hint"][0])
    elif "Hint" in sees["buttons"] or "End the turn without taking" in sees["buttons"]:
        player.press("Hint" if "Hint" in sees["buttons"] else "End the turn without taking")


@pytest.mark.parametrize("bag", ["dealt", "real"])
def test_alchemy(sit, seed, bag):
    setup = {"players": 2, "bag": deal(Random(seed))}
    moves = [str(move) for move in played(seed)[1][:-3]]
    if bag == "real":
        setup, moves = public_record(referee(parse_record({"game": "alchemy", **setup})).state, moves)
    player = sit({"game": "alchemy", **setup, "moves": list(moves)}, turn=alchemy_turn, slips=6)
    player.play()

    state = refereed(player)
    assert (state.over, player.person.view["pieces"]) == (True, state.board.pieces()), player.told()

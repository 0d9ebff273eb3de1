"""Whole games from power-on to shut-down, with every step decided from the LEDs, the display and the sounds."""

import re
from random import Random

import pytest

from magmaboard.games.alchemy import game as alchemy
from rules.under_pressure.hexes import neighbour
from tests.magmaboard.app.panel.player import Player


@pytest.fixture
def power_on(run, wire):
    def start(board, *, without=()):
        bench = wire(board)
        for part in without:
            bench.fit(part, False)
        running = run(board, simulated=False)
        player = Player(running, bench)
        # The event loop closes the session in the same way.
        running.session.on_shut_down = lambda: setattr(player, "shut_down", True)
        player.switch_off = running.close
        return player

    return start


def shut_down(player, run, *, by_menu=True):
    """Shut down, and return the result that the next start finds in the journal."""
    if by_menu:
        player.turn(1)
        player.choose("Shut down", "Yes")
    else:
        player.press("power", 2100)
    assert player.shut_down
    player.switch_off()
    player.bench.step(player.bench.circuit.wires.now + 100)

    assert ({*player.bench.leds().values()}, player.bench.display()) == ({(0, 0, 0)}, [])
    return run().act("games")["games"][0]["result"]


def mend(player):
    """Obey the lights after a mistake. The piece at fault flashes red."""
    lights = player.watch()
    [source], [target] = lights["take"], lights["put"]
    assert source in lights["mistake"] and target not in lights["mistake"]
    player.carry(source, target)
    assert {source, target, "status"}.isdisjoint(player.watch()["mistake"])


def deal_magma(player, design):
    """Deal by the sample's square, and return the colour put on each square."""
    colours = {}
    while (lights := player.watch())["put"]:
        [sample] = [site for letter in set(design.values()) for site in lights[letter] if site in design]
        for site in lights["put"]:
            colours[site] = design[sample]
            player.put(site)
    return colours


def play_magma(player, design):
    colours = deal_magma(player, design)
    [gap] = design.keys() - colours.keys()
    beside = next(site for site in colours if max(abs(ord(a) - ord(b)) for a, b in zip(site, gap, strict=True)) == 1)
    player.carry(beside, gap)
    mend(player)
    while any(design[site] != colour for site, colour in colours.items()):
        player.press("hint")
        [source] = player.watch()["hint"]
        for _ in range(2):
            player.lift(source)
            [target] = player.watch()["put"]
            player.put(target)
            colours[target] = colours.pop(source)
            source = "".join(player.watch()["take"])


def printed(rows):
    return {
        f"{file}{5 - row}": letter
        for row, line in enumerate(rows.split())
        for file, letter in zip("abcde", line, strict=True)
    }


CALDERA = printed("KKKGG KKRGG BRRRG BBRYY BBYYY")


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-pico"])
def test_an_evening_of_magma(power_on, run, board):
    player = power_on(board)
    assert "Turn the knob: menu" in player.reads
    player.turn(1)
    player.choose("New game", "Deal", "A short puzzle", "Flows", "3", "Start")
    assert re.search(r"Put .*piece \([A-Z]\)", player.reads)

    play_magma(player, CALDERA)

    assert player.reads.startswith("Flows 3 Solved in 3 flows.")
    assert player.sounds == ["mistake", "hint", "move", "hint", "move", "hint", "over"]
    assert shut_down(player, run).startswith("Solved in 3 flows")


def test_magma_from_the_leds_alone(power_on, run):
    player = power_on("volcano-hall", without=("display", "buzzer"))
    assert player.watch()["starting"] == ["status"]
    player.press("roll")

    play_magma(player, CALDERA)

    assert shut_down(player, run, by_menu=False).startswith("Solved in")


def play_under_pressure(player):
    for site in player.watch()["put"]:
        player.put(site)
    player.carry("a1", "a3")
    mend(player)
    while [*player.pieces] != ["d5"]:
        assert player.watch()["press-roll"]
        player.press("roll")
        player.press("hint")
        move_counters(player, dial_the_hint(player))


def dial_the_hint(player):
    """Turn the knob until the lights that it chooses are the hinted ones, and return the direction."""
    lights = player.watch()
    [pointer] = [site for site in lights["hint"] if site.startswith("spinner.")]
    block = [site for site in lights["hint"] if site != pointer]
    for step in (1, -1):
        for _ in range(30):
            if pointer in lights["points"] and [site for site in lights["offer"] if "spinner" not in site] == block:
                return pointer.removeprefix("spinner.")
            player.turn(step)
            before, lights = lights, player.watch()
            if lights == before or (step == 1 and pointer not in lights["points"]):
                break
    raise AssertionError(f"No stop of the knob shows the hint: {lights}")


def move_counters(player, direction):
    lights = player.watch()
    waiting = {site: neighbour(site, direction) for site in lights["take"] if site in player.pieces}
    if not waiting:
        assert "status" in lights["press-ok"]
        player.press("ok")
    while waiting:
        leader = next(site for site, target in waiting.items() if target not in waiting)
        assert waiting[leader] in lights["goes"]
        player.carry(leader, waiting.pop(leader))


def test_an_evening_of_under_pressure(power_on, run):
    player = power_on("hex-hall")
    player.turn(1)
    player.choose("New game", "Map", "Crater", "Start")
    assert "Put one counter on each of a1, c1, e1 and g1." in player.reads

    play_under_pressure(player)

    assert "In 4/4 Gauge 3/3 A full eruption!" in player.reads.replace("  ", " ")
    assert (player.sounds[:3], player.sounds[-1]) == (["mistake", "hint", "move"], "over")
    assert shut_down(player, run).startswith("A full eruption!")


def test_under_pressure_from_the_leds_alone(power_on, run):
    player = power_on("hex-hall", without=("display", "buzzer"))
    player.press("roll")

    play_under_pressure(player)

    assert shut_down(player, run, by_menu=False).startswith("A full eruption!")


def test_an_evening_of_alchemy(power_on, run, monkeypatch):
    monkeypatch.setattr(alchemy, "SystemRandom", lambda: Random(1))
    player = power_on("chess-hall")
    player.turn(1)
    player.choose("New game", "Alchemy ICE", "Seat 2", "The companion (easy)", "Start")
    player.bench.press("hint")
    player.wait(1000)
    assert re.match(r"Player 1's objective: \w+ \w+, .* Still needs", player.reads)
    player.bench.release("hint")
    player.wait(300)
    assert re.search(r"Player 1: place the \w+ \w+", player.reads)

    player.put("d4")
    player.put(re.search(r"on (\w\d)\.", player.reads)[1])
    player.carry("d4", "h8")
    mend(player)
    for _ in range(100):
        if "wins" in player.reads or "A draw" in player.reads:
            break
        play_alchemy_turn(player)

    assert (player.sounds[:4], player.sounds[-1]) == (["move", "move", "mistake", "hint"], "over")
    assert " wins, with " in shut_down(player, run)


def play_alchemy_turn(player):
    if "Play for" not in player.reads:
        player.press("hint")
    square, first, last = re.search(r" on (\w\d)(?:, and take (\w\d)-(\w\d))?", player.reads).groups()
    player.put(square)
    if "take" in player.reads:
        lights = player.watch()
        for site in lights["take"] or [site for site in lights["offer"] if first and in_line(first, site, last)]:
            player.lift(site)
            player.held = 0
    if "ress OK" in player.reads:
        player.press("ok")


def in_line(first, site, last):
    (x, y), (a, b), (c, d) = ((ord(one[0]), int(one[1])) for one in (site, first, last))
    return (x - a) * (d - b) == (y - b) * (c - a) and min(a, c) <= x <= max(a, c) and min(b, d) <= y <= max(b, d)

"""Whole games played by modelled magnets, through the real drivers."""

from random import Random
from typing import NamedTuple

from hw.board import parse_board
from magmaboard.games.under_pressure.cues import distances
from magmaboard.simulation.table import SimulatedTable
from magmaboard.store.presets import Presets
from rules.alchemy import deal
from rules.magma.board import SQUARES, before, flows_into, gap_of, solved_position
from rules.under_pressure import Roll
from tests.messy import alchemy, magma, under_pressure
from tests.messy.core import Hands
from tests.messy.physics.board import MagnetBoard, Unreadable

RIGHT, MISREAD, ALARM, UNREADABLE = "read rightly", "misread", "right, with a false alarm or check", "unreadable"
FLOWS = 30


class Result(NamedTuple):
    outcome: str
    moves: int
    story: str = ""


def play(build, seed):
    """Play one game to its end, or to the first move that the table does not have."""
    rng, data = Random(seed), Presets().board(build.board).as_data()
    board = parse_board(data | {"chain": data["chain"] | {"debounce_ms": build.switch.debounce_ms}})
    table, turns = _GAMES[board.shape](board, rng)
    moves, doubted = 0, False
    with table:
        try:
            for line in turns(build):
                table.wait(seconds=rng.uniform(0.2, 2))
                if table.played != line.moves or table.status not in ("ready", "over"):
                    return Result(MISREAD, moves, f"{line.moves[-2:]} read as {table.played[-2:]}. {table.words}")
                moves, doubted = line.length, doubted or bool(table.alarms or table.warnings or table.showing("check"))
        except Unreadable as error:
            return Result(UNREADABLE, moves, str(error))
        assert table.status == "over", table.words
    return Result(ALARM if doubted else RIGHT, moves)


def _magma(board, rng):
    design = rng.choice(magma.DESIGNS)
    position, flows = solved_position(design.replace("/", "")), []
    while len(flows) < FLOWS or position == solved_position(design.replace("/", ""), position.index(".")):
        flows.insert(0, flow := rng.choice(_flows_that_leave(gap_of(position))))
        position = before(position, flow)
    table = SimulatedTable(board, {"game": "magma", "design": design, "start": position})

    def turns(build):
        magnets, line = MagnetBoard(build, table, rng, table.pieces.on), table.play.game.line
        for flow in flows:
            magnets.move(flow.source, flow.gap)
            magnets.move(flow.middle, flow.source, two_hands=rng.random() < 0.4)
            magnets.play()
            yield (line := line.after(flow))
            if line.state.over:
                return

    return table, turns


def _flows_that_leave(gap):
    """No flow leaves the gap in a corner, so the walk back keeps out of those."""
    squares = [square for square in SQUARES if square not in ("a1", "a5", "e1", "e5")]
    return [flow for square in squares for flow in flows_into(square) if flow.middle == gap]


def _alchemy(board, rng):
    table = SimulatedTable(board, {"game": "alchemy", "players": 2, "bag": deal(rng)})

    def turns(build):
        magnets, line = MagnetBoard(build, table, rng, ()), table.play.game.line
        while not line.state.over:
            move = alchemy.choose(Hands(table, rng), line.state)
            rows = line.state.offers(move.square)
            taken = next((row.squares for row in rows if row.ends == move.take), ())
            magnets.add(move.square)
            for square in rng.sample(taken, len(taken)):
                magnets.remove(square)
            magnets.play()
            if rows:
                table.press("ok")
            yield (line := line.after(move))

    return table, turns


def _under_pressure(board, rng):
    table = SimulatedTable(board, options={"map": rng.choice(("crater", "caldera", "fissure"))}, seed=1)

    def turns(build):
        line = table.play.game.line
        magnets = MagnetBoard(build, table, rng, line.state.chambers, unread=line.state.map.main)
        away = distances(line.state.map)
        while not (state := line.state).over:
            ways = state.directions(die := rng.randint(1, 6))
            direction = min(ways, key=lambda way: sum(away[c] for c in state.play(Roll(die, ways[way])).chambers))
            table.do(f"roll {die}", f"spin {direction}")
            carries = [(step.source, step.target) for step in state.steps(direction) if not step.stopped]
            for number, (source, goal) in enumerate(under_pressure.leaders_first(carries)):
                magnets.move(source, goal, two_hands=number % 2 == 1 and rng.random() < 0.4)
            magnets.play()
            if not carries:
                table.press("ok")
            yield (line := line.after(Roll(die, ways[direction])))

    return table, turns


_GAMES = {"volcano": _magma, "chess": _alchemy, "hex": _under_pressure}

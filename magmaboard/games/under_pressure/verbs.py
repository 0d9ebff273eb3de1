"""The game's own actions in a hand script. Each moves a magnet where the board senses it, or else works the knob."""

from collections.abc import Iterator

from magmaboard.errors import Refused
from magmaboard.games.under_pressure.counters import steps_of
from magmaboard.games.under_pressure.kinds import SPINNER, block_kind, tile_kind
from magmaboard.games.under_pressure.knob import Stop
from magmaboard.games.under_pressure.places import ring_place, ring_reading
from magmaboard.games.under_pressure.play import UnderPressurePlay
from magmaboard.simulated_board import verbs
from magmaboard.simulated_board.verbs import ScriptTable, Step
from rules.under_pressure import SIDES, Block, Move, Rotate

CARRY_MS = 40


def lift(table: ScriptTable, words: list[str]) -> None:
    """Lift as usual, or from ``main``. ``lift c3 1`` takes one counter off the top."""
    if len(words) == 2:
        table.pieces.lift(_place(table, words[0]), verbs.whole_number(words[1], 1, 4))
    else:
        verbs.lift(table, [_place(table, word) for word in words])


def place(table: ScriptTable, words: list[str]) -> None:
    """Put a piece down as usual, or in ``main``."""
    verbs.place(table, [_place(table, word) for word in words])


def roll(table: ScriptTable, words: list[str]) -> None:
    """Dial a real die's face and press Roll: ``roll 4``."""
    [word] = verbs.expect(words, 1, "roll 4")
    face, play = verbs.whole_number(word, 1, 6), _play(table)
    if not play.knob.stops and not play.entries.tile:
        _turn_knob(table, face - play.notes.turn.dial)
    elif play.knob.stops and not play.progress().gone:
        # The knob is busy with the last roll, so a correction takes that back first.
        verbs.press(table, ["undo"])
        _turn_knob(table, face)
    verbs.press(table, ["roll" if "roll" in table.board.buttons else "ok"])


def spin(table: ScriptTable, words: list[str]) -> None:
    """Turn the spinner: ``spin se``."""
    direction, play = _side(*verbs.expect(words, 1, "spin se")), _play(table)
    if play.places.senses_spinner:
        _carry(table, SPINNER, f"spinner.{direction}")
    elif direction in play.state.directions(_die(play, "the spinner")):
        _dial(table, direction, play.entries.block)
    else:
        raise Refused(f"The spinner of {table.board.name} is a ring of lights, which goes only where the roll allows.")


def block(table: ScriptTable, words: list[str]) -> None:
    """Put a block: ``block n c3 n``."""
    token, tile, side = verbs.expect(words, 3, "block n c3 n")
    wanted, play = Block(_side(token), _tile(table, tile), _side(side)), _play(table)
    if play.places.senses_blocks:
        _carry(table, block_kind(token), play.places.block_place(wanted))
    else:
        _die(play, "a block")
        _dial(table, play.entries.direction, wanted)


def rotate(table: ScriptTable, words: list[str]) -> None:
    """Rotate a tile: ``rotate c3 2``. On the knob that is to dial the tile, press it, and dial the sides."""
    tile, word = verbs.expect(words, 2, "rotate c3 2")
    tile, steps, play = _tile(table, tile), verbs.whole_number(word, 1, 5), _play(table)
    entries = play.entries
    if play.state.mode == "easy":
        return  # An easy face looks the same however it lies.
    if play.places.senses_tiles:
        if (lies := table.pieces.where(tile_kind(tile))) is None:
            raise Refused(f"No tile lies on {tile}. Lay it first.")
        _carry(table, tile_kind(tile), ring_place(tile, ring_reading(lies) + steps))
    elif entries.die or entries.tile not in (None, tile):
        raise Refused(f"{table.board.name} takes a rotation on its knob, which is busy with the turn in play.")
    elif entries.tile is None:
        _turn_knob(table, play.knob.openings.index(tile) - play.notes.turn.dial)
        verbs.press(table, ["ok"])
        _turn_knob(table, steps - 1)
    elif total := (entries.steps + steps) % 6:
        _turn_knob(table, total - entries.steps)
    else:
        verbs.press(table, ["undo"])


def by_hand(table: ScriptTable, move: Move) -> Iterator[Step]:
    """Yield a whole turn. The counter at the front of a file moves first."""
    places, state, entries, controls = _play(table).places, table.play.state, _play(table).entries, table.uses_controls
    if isinstance(move, Rotate):
        if entries.die:
            raise Refused("A tile is rotated instead of rolling. Undo takes the roll back.")
        yield str(move) if controls or places.senses_tiles else {"do": "rotate", "tile": move.tile, "steps": move.steps}
        yield "press ok"
        return
    direction, put = move.direction(state.spinner), move.block
    if entries.tile:
        yield {"do": "rotate", "steps": 0}
    yield f"roll {move.die}" if controls else {"do": "roll", "die": move.die}
    if not (places.senses_spinner and table.pieces.where(SPINNER) == f"spinner.{direction}"):
        yield f"spin {direction}" if controls or places.senses_spinner else {"do": "spin", "direction": direction}
    if put:
        on_page = {"do": "block", "token": put.token, "tile": put.tile, "side": put.side}
        yield str(put) if controls or places.senses_blocks else on_page
    moving = [step for step in steps_of(state, direction, put) if not step.stopped]
    for step in moving:
        yield from (f"lift {step.source}", f"place {step.target}")
    if not moving:
        yield "press ok"


def _play(table: ScriptTable) -> UnderPressurePlay:
    play = table.play
    assert isinstance(play, UnderPressurePlay)
    return play


def _carry(table: ScriptTable, kind: str, goal: str) -> None:
    """Move the one piece of a kind from wherever it is, no faster than a hand could."""
    pieces = table.pieces
    if source := pieces.where(kind):
        pieces.lift(source)
        table.run_to(table.now + CARRY_MS)
    held = next((handful for handful in pieces.hands if handful.pieces[-1].kind == kind), None)
    pieces.place(goal, held.source if held else None, None if held else kind)


def _place(table: ScriptTable, word: str) -> str:
    """Return a place by the name that the board has for it."""
    play = _play(table)
    tile, _, side = word.partition(".")
    return play.places.border(tile, side) if side in SIDES else table.play.box.aliases.get(word, word)


def _side(word: str) -> str:
    if word not in SIDES:
        raise Refused(f"{word[:20]!r} is not a side. Use one of: {', '.join(SIDES)}.")
    return word


def _tile(table: ScriptTable, word: str) -> str:
    tiles = _play(table).places.map.tiles
    if word not in tiles:
        raise Refused(f"{word[:20]!r} is not a chamber of this map. Name one from {tiles[0]} to {tiles[-1]}.")
    return word


def _die(play: UnderPressurePlay, what: str) -> int:
    if not (die := play.entries.die):
        raise Refused(f"{play.game.context.board.name} takes {what} on its knob, and only after a roll.")
    return die


def _dial(table: ScriptTable, direction: str | None, block_: Block | None) -> None:
    play = _play(table)
    stops = play.knob.stops
    matching = [stop for stop in stops if stop.block == block_]
    if not matching:
        raise Refused(f"{table.board.name} takes blocks on its knob, which offers only those that may be put.")
    wanted = Stop(direction, block_)
    _turn_knob(table, stops.index(wanted if wanted in matching else matching[-1]) - play.knob.stop)


def _turn_knob(table: ScriptTable, steps: int) -> None:
    if not table.board.has_encoder:
        raise Refused(f"{table.board.name} has no encoder, so this is entered on the page.")
    table.bench.turn(steps)

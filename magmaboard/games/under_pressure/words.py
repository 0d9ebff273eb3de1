"""The game's pieces, places and outcomes in words."""

from magmaboard.games.under_pressure.kinds import BLOCK, COUNTER, SPINNER, TILE, named_by
from magmaboard.games.under_pressure.places import hex_of, ring_reading, side_of, sort_of
from magmaboard.model import count, listed
from magmaboard.tracker import Mend
from rules.under_pressure import Block, Move, Rotate, Step, UnderPressure
from rules.under_pressure.maps import COUNTERS

MAIN = "the Main Chamber"
FETCH = f"If one is missing, take it off the top of the stack that it joined, or out of {MAIN}."


def counters(count: int) -> str:
    """Name some counters, like "the counter" or "the 2 counters"."""
    return "the counter" if count == 1 else f"the {count} counters"


def target(step: Step) -> str:
    """Name where a step ends."""
    return MAIN if step.enters else step.target


def sides(steps: int) -> str:
    """Describe a rotation, the shorter way round."""
    steps, way = (steps % 6, "clockwise") if steps % 6 <= 3 else (-steps % 6, "anticlockwise")
    return f"{count(steps, 'side')} {way}"


def put(block: Block) -> str:
    """Describe a block that is put, like "the n block on c3's n side"."""
    return f"the {block.token} block on {block.tile}'s {block.side} side"


def block_now(state: UnderPressure, token: str) -> str:
    """Describe where a block is, on a border or on the mat."""
    return put(block) if (block := state.blocks.get(token)) else f"the {token} block on the mat"


def tile_now(state: UnderPressure, tile: str) -> str:
    """Describe how a tile lies."""
    return f"tunnels {' '.join(state.tunnels(tile))} on {tile}"


def turn(move: Move) -> str:
    """Name a whole turn, like "the roll of 4"."""
    return f"the rotation of {move.tile}" if isinstance(move, Rotate) else f"the roll of {move.die}"


def piece(kind: str) -> str:
    """Name a kind of piece."""
    return f"{named_by(kind)} block" if kind.startswith(BLOCK) else kind.partition("-")[0]


def place(name: str) -> str:
    """Name a chamber, a border, a place on the mat, a direction or a tile's ring."""
    if sort_of(name) in (COUNTER, TILE):
        return hex_of(name)
    if sort_of(name) == SPINNER:
        return side_of(name)
    return f"the mat's {side_of(name)} side" if hex_of(name) == "mat" else f"{hex_of(name)}'s {side_of(name)} side"


def mend(step: Mend, state: UnderPressure, *, after_mishap: bool) -> str | None:
    """Describe a step of the guide that turns the spinner or a tile, or moves counters that may be stacked."""
    sort = sort_of((*step.places, "")[0])
    if sort == SPINNER:
        return f"Turn the spinner to {side_of(step.put[0])}." if step.put else "Set the spinner squarely on one side."
    if sort == TILE and step.take and step.put:
        return (
            f"Turn the tile on {hex_of(step.put[0])} {sides(ring_reading(step.put[0]) - ring_reading(step.take[0]))}."
        )
    if sort == TILE and step.put:
        return f"Lay the tile on {hex_of(step.put[0])}, with tunnels {' '.join(state.tunnels(hex_of(step.put[0])))}."
    return _mend_counters(step, state, after_mishap=after_mishap) if step.kind == COUNTER else None


def _mend_counters(step: Mend, state: UnderPressure, *, after_mishap: bool) -> str | None:
    """Say where a counter comes from or goes, wherever there may be a stack, which no switch can count."""
    if step.count:
        stack = step.unseen and (MAIN if step.unseen in state.map.main else f"the stack on {step.unseen}")
        if not (source := (*step.take, stack)[0]):
            return f"Put {counters(step.count)} on {step.put[0]}."
        return f"Move {count(step.count, 'counter')} from {source} to {(*step.put, stack)[0]}."
    stacks = _places_of_stacks(state)
    take = [MAIN if site in state.map.main else site for site in step.take]
    if not step.put:
        home = f" It belongs {stacks}." if stacks else ""
        return f"Lift the counter on {take[0]}.{home}"
    if step.take:
        number = state.counters.get(step.put[0], 1)
        needs = f" {step.put[0]} needs {count(number, 'counter')}." if stacks else ""
        return f"Move the counter from {take[0]} to {step.put[0]}.{needs}"
    if any(state.counters.get(site, 1) > 1 for site in step.put) or after_mishap:
        puts = listed([f"{counters(state.counters.get(site, 1))} on {site}" for site in step.put])
        return f"Put {puts}. {FETCH}" if after_mishap else f"Put {puts}."
    return None


def _places_of_stacks(state: UnderPressure) -> str:
    """Say where a counter can be without a switch of its own, like "on c3 or in the Main Chamber"."""
    stacks = [f"on {site}" for site, number in state.counters.items() if number > 1]
    return " or ".join([*stacks, *[f"in {MAIN}"] * (len(state.chambers) < COUNTERS)])


def merged(before: UnderPressure, state: UnderPressure) -> str:
    """Name the chambers in which the last turn added to a stack, since no switch saw those counters arrive."""
    grew = len(state.counters) < len(before.counters)
    stacks = [site for site, number in state.counters.items() if grew and number > before.counters.get(site, number)]
    return " ".join(f"{site} now holds {count(state.counters[site], 'counter')}." for site in stacks)


def entry(state: UnderPressure) -> str:
    """Say what the last turn did to the gauge, if any counter entered."""
    if state.entered < 2:
        return "A lone counter vents, and the gauge stays where it is." if state.entered else ""
    return f"A minor eruption: {state.entered} counters enter together, and the gauge rises to {state.gauge}."


def ending(state: UnderPressure) -> str:
    """Return the result of a finished game."""
    turns = count(state.turns, "turn")
    if state.gauge == 3:
        return f"A full eruption! All four counters entered together, after {turns}."
    if state.gauge:
        return f"A minor eruption: the gauge ends on step {state.gauge} of 3, after {turns}."
    return f"The volcano only vents: the counters entered one by one, in {turns}."

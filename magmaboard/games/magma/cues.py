"""Builds Magma's cues and words from a position."""

from collections.abc import Mapping

from magmaboard.games.magma.searches import Way
from magmaboard.lights.scene import Scene, Show
from magmaboard.model import Seat, count
from magmaboard.tracker import Placing
from magmaboard.tracker.routes import Route
from rules.magma import SCRAMBLE_FLOWS, SQUARES, Flow, Magma
from rules.pyramids import COLOURS

TALLY = tuple(f"tally.{step}" for step in range(1, 31))
_FROM_CENTRE = {square: max(abs(ord(square[0]) - ord("c")), abs(int(square[1]) - 3)) for square in SQUARES}


def piece_name(colour: str) -> str:
    """Name a medium by its colour and its letter."""
    return f"{COLOURS[colour]} piece ({colour})"


def task(state: Magma, seat: Seat) -> str:
    """Say what the player on turn has still to do in a contest."""
    if state.mode == "solo":
        return ""
    made = state.flows[state.player - 1]
    if state.scrambling:
        return f"{seat.name} scrambles: {count(SCRAMBLE_FLOWS - made, 'flow')} to go. "
    if state.mode == "do-undo":
        return f"{seat.name} has {count(SCRAMBLE_FLOWS - made, 'flow')} left to solve it. "
    return f"{seat.name} solves the {'mediums' if state.player == 1 else f'smalls, with {state.flows[0]} to beat'}. "


def resting(state: Magma, seat: Seat, grades: Mapping[Flow, str], proved: bool) -> Scene:
    """Return the scene of a person's turn, with no piece in the air."""
    if not seat.sees_moves:
        return Scene("ready", f"{task(state, seat)}Jump a piece into the gap on {state.gap}.")
    scene = Scene("ready", f"{task(state, seat)}Lift a lit piece, and jump it into the gap on {state.gap}.")
    scene.cue("can-lift", [flow.source for flow in state.legal_moves()])
    for flow, grade in grades.items():
        scene.cue(grade, flow.source)
    if grades:
        scene.words += f" Steady is best, a wink is good and a flash is poor{'' if proved else ' (an estimate)'}."
    return scene


def add_hint(scene: Scene, way: Way | None, gap: str, presses: int) -> None:
    """Show the piece to lift after one press, and the whole flow after two."""
    if way is None:
        scene.words = "Thinking…"
        scene.cue("thinking", gap)
        return
    flow, to_go = way.flows[0], f"Home is {count(len(way.flows), 'flow')} away ({way.claim})."
    if presses == 1:
        scene.words = f"Hint: lift the piece on {flow.source}. {to_go}"
        scene.cue("hint", flow.source)
    else:
        scene.words = f"Hint: jump {flow.source} to {flow.gap}, then move {flow.middle} to {flow.source}. {to_go}"
        scene.cue("hint", (flow.source, flow.middle, flow.gap))


def under_way(route: Route, placing: Placing, colours: Mapping[str, str]) -> Scene:
    """Show what is left to do of a flow, or of a takeback by hand."""
    where = placing.where
    first, *others = route.carried
    lead = "" if route.move else "Taking it back. "
    if first not in where:
        [second] = others
        # The jumped piece was lifted first, which may be a two-handed flow or a mere straightening.
        words = f"Lift {first} as well to make the flow, or put the {piece_name(colours[second])} back on {second}."
        return Scene("moving", words).cue("put", second).cue("can-lift", first)
    left = [(where.get(piece, piece), goal, piece_name(colours[piece])) for piece, goal in route.carried.items()]
    if held := {goal: name for at, goal, name in left if at is None and not placing.piece_on(goal, colours)}:
        puts = ", and the ".join(f"{name} on {goal}" for goal, name in held.items())
        return Scene("moving", f"{lead}Put the {puts}.").cue("put", held)
    at, goal, name = next((at, goal, name) for at, goal, name in left if at != goal)
    if at is None:
        return Scene("moving", f"Lift the piece on {goal} again: the {name} goes there first.").cue("take", goal)
    return Scene("moving", f"{lead}Now move the {name} from {at} to {goal}.").cue("take", at)


def ending(state: Magma, seats: list[Seat], par: int | None) -> Scene:
    """Return the result, with an eruption for a solved board."""
    if state.mode == "solo":
        words = f"Solved in {count(state.flows[0], 'flow')}.{f' Par is {par}.' if par else ''}"
    elif state.winner is None:
        words = f"A draw, at {count(state.flows[0], 'flow')} each."
    elif state.mode == "level-up":
        words = f"{seats[state.winner - 1].name} wins, by {min(state.flows)} flows to {max(state.flows)}."
    elif state.winner == 2:
        words = f"{seats[1].name} wins, undoing it in {count(state.flows[1], 'flow')}."
    else:
        words = f"{seats[0].name} wins: {SCRAMBLE_FLOWS} flows did not undo it."
    return Scene("over", words, show=Show("eruption" if state.solved else "minor-eruption", _FROM_CENTRE, state))


def add_score(scene: Scene, state: Magma) -> None:
    """Show whose turn it is, and their count. The tally fills once, then again in a brighter light."""
    if state.mode != "solo":
        seats = ([state.winner] if state.winner else [1, 2]) if state.over else [state.player]
        scene.cue("turn", [f"seat.{seat}" for seat in seats])
    laps, made = divmod(state.flows[state.player - 1], len(TALLY))
    if laps:
        scene.cue("count-again", TALLY[:made]).cue("count", TALLY[made:])
    else:
        scene.cue("count", TALLY[:made])


def add_sample(scene: Scene, colour: str, design: str) -> None:
    """Point at a square whose printed letter is the colour being dealt, for those who cannot tell the hues."""
    for square, its in zip(SQUARES, design, strict=True):
        if its == colour and square not in scene.cues:
            scene.cue("sample", square).tints[square] = colour
            return

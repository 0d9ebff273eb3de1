"""Builds the cues and words of a turn that is going well."""

from collections.abc import Iterable, Mapping
from typing import Final

from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.counters import CounterMoves
from magmaboard.games.under_pressure.kinds import BLOCK, block_kind
from magmaboard.games.under_pressure.places import Places, sort_of
from magmaboard.games.under_pressure.progress import Progress, legal_blocks
from magmaboard.games.under_pressure.searches import Advice
from magmaboard.games.under_pressure.tiles import turned
from magmaboard.lights.scene import Scene, Show
from magmaboard.model import listed
from rules.under_pressure import Block, Map, Move, Roll, Rotate, UnderPressure


def distances(map_: Map) -> dict[str, float]:
    """Return how many hexes each one lies from the Main Chamber."""
    found, edge = dict.fromkeys(map_.main, 0.0), list(map_.main)
    for name in edge:
        for other in map_.exits[name].values():
            if other not in found:
                found[other] = found[name] + 1
                edge.append(other)
    return found


def eruption(state: UnderPressure, spread: Mapping[str, float], key: object) -> Show | None:
    """Return the vent or the eruption that the last turn set off."""
    size: Final = "vent" if state.entered == 1 else "eruption" if state.gauge == 3 else "minor-eruption"
    return Show(size, spread, key) if state.entered else None


def tunnel_lights(places: Places, tile: str, tunnels: Iterable[str]) -> list[str]:
    """Return the LEDs for a tile's open sides: on its own borders, or else on the spinner's ring."""
    return [places.light(f"{tile}.{side}") if places.lights_borders else f"spinner.{side}" for side in tunnels]


def light_block(scene: Scene, cue: str, places: Places, block: Block) -> None:
    """Show which block goes where. With no LEDs on the borders, the mat shows the side too."""
    sites = [places.light(f"{block.tile}.{block.side}")] if places.lights_borders else [block.tile, f"mat.{block.side}"]
    scene.cue(cue, dict.fromkeys([*sites, f"mat.{block.token}"]))
    if not places.lights_borders and block.side != block.token:
        scene.cue("goes", f"mat.{block.side}")  # Otherwise n on the s side would look like s on the n side.


def rotating(places: Places, state: UnderPressure, rotation: Rotate) -> Scene:
    """Return the scene of a rotation, which waits for OK."""
    tile, tunnels = rotation.tile, turned(state.tunnels(rotation.tile), rotation.steps)
    if places.senses_tiles:
        said = f"The tile on {tile} is turned {words.sides(rotation.steps)}. Press OK to end the turn."
    else:
        said = f"Turn the tile on {tile} {words.sides(rotation.steps)}, to show {' '.join(tunnels)}, and press OK."
    return Scene("moving", "").ask_ok(said).cue("offer", tile).cue("goes", tunnel_lights(places, tile, tunnels))


def rolled(places: Places, state: UnderPressure, die: int, progress: Progress, *, helped: bool) -> Scene:
    """Return the scene from the roll to the last counter. Without help it keeps to what only the lights can tell."""
    scene, way = Scene("moving", ""), progress.way
    begun = progress.begun
    if progress.block and not places.senses_blocks and not begun:
        scene.say(f"Put {words.put(progress.block)}.")
        light_block(scene, "offer", places, progress.block)
    if not helped:
        if progress.needs_ok:
            return scene.ask_ok("Press OK to end the turn.")
        return scene.say(f"You rolled {die}. Play the turn.")
    if way is None:
        _choosing(scene, places, die, progress)
    else:
        if places.senses_spinner and progress.pointing != way.direction:
            scene.say(f"You rolled {die}. Turn the spinner to {way.direction}.")
        elif die in (3, 6) and not (begun or progress.block):
            scene.say(f"You rolled {die}, so the way is {way.direction}.")
        _moving(scene, places, way, progress)
    for direction in [way.direction] if way and begun else state.directions(die):
        if direction != progress.pointing or (die == 6 and not begun):
            scene.cue("choice", f"spinner.{direction}")
    _warn(scene, places, progress.ways)
    if not progress.block:
        _offer_blocks(scene, places, state, progress, begun=begun)
    return scene


def _choosing(scene: Scene, places: Places, die: int, progress: Progress) -> None:
    clockwise, anticlockwise = (way.direction for way in progress.ways)
    if places.senses_spinner or not places.has_knob:
        scene.say(f"You rolled {die}. Turn the spinner to {clockwise} or {anticlockwise}.")
    else:
        scene.say(f"You rolled {die}. Turn the knob clockwise for {clockwise}, or anticlockwise for {anticlockwise}.")
    for way in progress.ways:
        scene.cue("goes", [step.target for step in way.held if step.target not in scene.cues])


def _moving(scene: Scene, places: Places, way: CounterMoves, progress: Progress) -> None:
    waiting = [step.source for step in way.waiting]
    stopped = [step.source for step in way.steps if step.stopped]
    free = way.due
    scene.cue("take", waiting).cue("put", [step.target for step in free]).cue("stopped", stopped)
    scene.cue("goes", [step.target for step in way.steps if not step.stopped and step not in free])
    if free:
        puts = (f"{words.counters(step.counters)} {'back ' * bool(step.stopped)}on {step.target}" for step in free)
        scene.say(f"Put {', and '.join(puts)}.")
    elif way.held:
        scene.say(f"Move what is on {way.held[0].target} first, to make room.")
    elif waiting:
        moves = listed([f"{step.source} to {words.target(step)}" for step in way.waiting])
        scene.say(f"Every counter that can must move: {moves}." if way.arrived else f"Move {moves}.")
        if stopped and not way.arrived:
            scene.say(f"Stopped: {listed(stopped)}.")
    elif progress.needs_ok:
        scene.ask_ok(f"No counter can go {way.direction}. Press OK to end the turn.")


def _warn(scene: Scene, places: Places, ways: list[CounterMoves]) -> None:
    for way in ways:
        if early := [step for step in way.early if step in way.waiting]:
            scene.say(f"Careful: going {way.direction}, {listed([step.source for step in early])} would enter early.")
            scene.cue("warning", [site for step in early for site in (step.source, step.target)])


def _offer_blocks(scene: Scene, places: Places, state: UnderPressure, progress: Progress, *, begun: bool) -> None:
    layout = places.layout(state)
    held = [layout[place] for place in progress.loose if sort_of(place) == BLOCK]
    if begun and not held:
        return
    blocks = [block for block in legal_blocks(state) if not held or block_kind(block.token) in held]
    sites = [f"{block.tile}.{block.side}" if places.lights_borders else block.tile for block in blocks]
    mat = [f"mat.{block.token}" for block in blocks if not held and block.token not in state.blocks]
    scene.cue("may", dict.fromkeys([*map(places.light, sites), *mat]))
    if held:
        scene.afresh("Put the block on a lit side of a counter's chamber, if you want it." if blocks else "")
    elif blocks and progress.way and places.has_knob and not places.senses_blocks:
        scene.say("To add a block, turn the knob further.")


def add_hint(scene: Scene, places: Places, advice: Advice | None, *, spoken: bool) -> None:
    """Light the advised direction and block, or tile."""
    if advice is None:
        scene.say("Thinking…").cue("thinking", places.map.main)
        return
    if spoken:
        scene.afresh(f"Hint: {advice.move_words}")
    scene.say(advice.outlook if spoken else f"That is as advised. {advice.outlook}")
    light_move(scene, places, advice.state, advice.move)


def light_move(scene: Scene, places: Places, state: UnderPressure, move: Move | None) -> None:
    """Light a move as a hint, or with ``None`` the die."""
    if isinstance(move, Rotate):
        tunnels = turned(state.tunnels(move.tile), move.steps)
        scene.cue("hint", [move.tile, *tunnel_lights(places, move.tile, tunnels)])
    elif isinstance(move, Roll):
        scene.cue("hint", f"spinner.{move.direction(state.spinner)}")
        if move.block:
            light_block(scene, "hint", places, move.block)
    else:
        scene.cue("hint", [f"die.{face}" for face in range(1, 7)])

"""The lights and words of a turn that is going well."""

from collections.abc import Collection, Iterable, Mapping

from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.counters import March
from magmaboard.games.under_pressure.places import BLOCK, TILE, Kit, block_kind, sort_of
from magmaboard.games.under_pressure.progress import Progress, legal_blocks
from magmaboard.games.under_pressure.searches import Advice
from magmaboard.games.under_pressure.tiles import turned
from magmaboard.lights.scene import Scene, Show
from magmaboard.model.words import listed
from rules.under_pressure import Block, Map, Roll, Rotate, UnderPressure


def say(scene: Scene, sentence: str) -> Scene:
    """Add a sentence."""
    scene.words = f"{scene.words} {sentence}".strip()
    return scene


def distances(map_: Map) -> dict[str, float]:
    """How many hexes each one lies from the Main Chamber."""
    found, edge = dict.fromkeys(map_.main, 0.0), list(map_.main)
    for name in edge:
        for other in map_.exits[name].values():
            if other not in found:
                found[other] = found[name] + 1
                edge.append(other)
    return found


def spectacle(state: UnderPressure, spread: Mapping[str, float], occasion: object) -> Show | None:
    """The vent or the eruption that the last turn set off."""
    if not state.entered:
        return None
    return Show(
        "vent" if state.entered == 1 else "eruption" if state.gauge == 3 else "minor-eruption", spread, occasion
    )


def tunnel_lights(kit: Kit, tile: str, tunnels: Iterable[str]) -> list[str]:
    """A tile's open sides on its own borders, or else on the spinner's ring."""
    return [kit.light(f"{tile}.{side}") if kit.lights_borders else f"spinner.{side}" for side in tunnels]


def block_lights(kit: Kit, block: Block) -> list[str]:
    """Which block and where. Without LEDs on the borders, the mat shows the side as well."""
    border = [kit.light(f"{block.tile}.{block.side}")] if kit.lights_borders else [block.tile, f"mat.{block.side}"]
    return list(dict.fromkeys([*border, f"mat.{block.token}"]))


def rotating(kit: Kit, state: UnderPressure, rotation: Rotate) -> Scene:
    """A tile is turned, or is to be, and the turn waits for OK."""
    tile, tunnels = rotation.tile, turned(state.tunnels(rotation.tile), rotation.steps)
    if kit.senses_tiles:
        said = f"The tile on {tile} is turned {words.sides(rotation.steps)}. Press OK to end the turn."
    else:
        said = f"Turn the tile on {tile} {words.sides(rotation.steps)}, to show {' '.join(tunnels)}, and press OK."
    return Scene("moving", said).cue("offer", tile).cue("goes", tunnel_lights(kit, tile, tunnels))


def rolled(kit: Kit, state: UnderPressure, die: int, progress: Progress, *, helped: bool) -> Scene:
    """From the roll to the last counter. Without help the lights keep to what only they can tell."""
    scene, march = Scene("moving", ""), progress.march
    begun = any(one.arrived or one.held for one in progress.marches)
    if progress.block and not kit.senses_blocks and not begun:
        say(scene, f"Put {words.put(progress.block)}.").cue("offer", block_lights(kit, progress.block))
    if not helped:
        return say(scene, "Press OK to end the turn." if progress.needs_ok else f"You rolled {die}. Play the turn.")
    if march is None:
        _choosing(scene, kit, die, progress)
    else:
        if kit.senses_spinner and progress.pointing != march.direction:
            say(scene, f"You rolled {die}. Turn the spinner to {march.direction}.")
        elif die in (3, 6) and not (begun or progress.block):
            say(scene, f"You rolled {die}, so the way is {march.direction}.")
        _marching(scene, kit, march, progress)
    for direction in [march.direction] if march and begun else state.directions(die):
        if direction != progress.pointing or (die == 6 and not begun):
            scene.cue("choice", f"spinner.{direction}")
    _warn(scene, kit, progress.marches)
    if not progress.block:
        _offer_blocks(scene, kit, state, progress, begun=begun)
    return scene


def _choosing(scene: Scene, kit: Kit, die: int, progress: Progress) -> None:
    clockwise, anticlockwise = (march.direction for march in progress.marches)
    if kit.senses_spinner or not kit.has_knob:
        say(scene, f"You rolled {die}. Turn the spinner to {clockwise} or {anticlockwise}.")
    else:
        say(scene, f"You rolled {die}. Turn the knob clockwise for {clockwise}, or anticlockwise for {anticlockwise}.")
    for march in progress.marches:
        scene.cue("goes", [step.target for step in march.held if step.target not in scene.cues])


def _marching(scene: Scene, kit: Kit, march: March, progress: Progress) -> None:
    waiting = [step.source for step in march.waiting]
    stopped = [step.source for step in march.steps if step.stopped]
    free = [step for step in march.held if step.target not in waiting]
    scene.cue("take", waiting).cue("put", [step.target for step in free]).cue("stopped", stopped)
    scene.cue("goes", [step.target for step in march.steps if not step.stopped and step not in free])
    if free:
        puts = (f"{words.counters(step.counters)} {'back ' * bool(step.stopped)}on {step.target}" for step in free)
        say(scene, f"Put {', and '.join(puts)}.")
    elif march.held:
        say(scene, f"Move what is on {march.held[0].target} first, to make room.")
    elif waiting:
        moves = listed([f"{step.source} to {words.target(step)}" for step in march.waiting])
        say(scene, f"Every counter that can must move: {moves}." if march.arrived else f"Move {moves}.")
        if stopped and not march.arrived:
            say(scene, f"Stopped: {listed(stopped)}.")
    elif progress.needs_ok:
        say(scene, f"No counter can go {march.direction}. Press OK to end the turn.")


def _warn(scene: Scene, kit: Kit, marches: list[March]) -> None:
    for march in marches:
        if early := [step for step in march.early if step in march.waiting]:
            say(
                scene, f"Careful: going {march.direction}, {listed([step.source for step in early])} would enter early."
            )
            scene.cue("warning", [site for step in early for site in (step.source, step.target)])


def _offer_blocks(scene: Scene, kit: Kit, state: UnderPressure, progress: Progress, *, begun: bool) -> None:
    layout = kit.layout(state)
    held = [layout[place] for place in progress.loose if sort_of(place) == BLOCK]
    if begun and not held:
        return
    blocks = [block for block in legal_blocks(state) if not held or block_kind(block.token) in held]
    sites = [f"{block.tile}.{block.side}" if kit.lights_borders else block.tile for block in blocks]
    mat = [f"mat.{block.token}" for block in blocks if not held and block.token not in state.blocks]
    scene.cue("may", dict.fromkeys([*map(kit.light, sites), *mat]))
    if held:
        scene.words = "Put the block on a lit side of a counter's chamber, if you want it." if blocks else ""
    elif blocks and progress.march and kit.has_knob and not kit.senses_blocks:
        say(scene, "To add a block, turn the knob further.")


def add_loose(
    scene: Scene, kit: Kit, state: UnderPressure, places: Iterable[str], optional: Collection[str] = ()
) -> Scene:
    """Light the way back for pieces that are off the board."""
    layout = kit.layout(state)
    for place in places:
        if sort_of(place) == TILE:
            say(scene, f"Lay the tile on {words.place(place)} down again.")
        elif place in optional:
            say(scene, f"If not, the {words.piece(layout[place])} goes back on {words.place(place)}.")
        else:
            say(scene, f"The {words.piece(layout[place])} goes back on {words.place(place)}.")
        scene.cue("put", kit.light(place))
    return scene


def add_hint(scene: Scene, kit: Kit, counsel: Advice | None, *, spoken: bool) -> None:
    """Light the advised direction and block, or tile."""
    if counsel is None:
        say(scene, "Thinking…").cue("thinking", kit.map.main)
        return
    move = counsel.move
    advice = f"Hint: {counsel.advice}" if spoken else f"{scene.words} That is as advised."
    scene.words = f"{advice} {counsel.outlook}"
    if isinstance(move, Rotate):
        tunnels = turned(counsel.state.tunnels(move.tile), move.steps)
        scene.cue("hint", [move.tile, *tunnel_lights(kit, move.tile, tunnels)])
    elif isinstance(move, Roll):
        scene.cue("hint", f"spinner.{move.direction(counsel.state.spinner)}")
        scene.cue("hint", block_lights(kit, move.block) if move.block else ())
    else:
        scene.cue("hint", [f"die.{face}" for face in range(1, 7)])

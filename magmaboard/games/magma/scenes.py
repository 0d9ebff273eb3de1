"""Magma's cues and words."""

from collections.abc import Mapping
from functools import lru_cache

from hw.screen import spelt
from magmaboard.games.magma.hints import MagmaHints
from magmaboard.games.magma.play import MagmaPlay
from magmaboard.games.magma.puzzles import TOP_RUNG
from magmaboard.games.magma.reader import layout
from magmaboard.games.magma.sample import add_sample
from magmaboard.games.magma.searches import Way
from magmaboard.games.simple.scenes import SimpleScenes
from magmaboard.lights.scene import Scene, Show
from magmaboard.model import Seat, count
from magmaboard.tracker import distance
from rules.magma import SCRAMBLE_FLOWS, SQUARES, Flow, Magma

TALLY = tuple(f"tally.{step}" for step in range(1, 31))
_FROM_CENTRE = {square: distance(square, "c3") for square in SQUARES}


class MagmaScenes(SimpleScenes[Magma]):
    """Makes the scenes of the patience and of both contests."""

    play: MagmaPlay
    hints: MagmaHints

    def resting_scene(self) -> Scene:
        return self._companions_turn() if self.game.seat.computer else self._players_turn()

    def _players_turn(self) -> Scene:
        state, hints = self.game.state, self.hints
        scene = resting(state, self.game.seat, *hints.grades())
        if hints.presses:
            add_hint(scene, hints.hint(), state.gap, hints.presses)
        elif state.mode == "do-undo" and not state.flows[1]:
            scene.say(hints.verdict() or "")
        return scene

    def _companions_turn(self) -> Scene:
        scene = Scene("ready", task(self.game.state, self.game.seat))
        if flow := self.hints.companions_move(self.game.line):
            return scene.say(f"Make its flow for it: jump {flow.source} to {flow.gap}.").cue("take", flow.source)
        return scene.say("It is thinking…").cue("thinking", self.game.state.gap)

    def facts(self) -> list[str]:
        state, par = self.game.state, self.hints.par
        if state.mode == "solo":
            return [f"Flows {state.flows[0]}" + (f"  Par {par.flows}" if par else "")]
        seats = enumerate(zip(self.game.seats, state.flows, strict=False), 1)
        return [f"{' >'[n == state.player]}{spelt(seat.name):15.15} {made}" for n, (seat, made) in seats]

    def over_scene(self) -> Scene:
        return ending(self.game.state, self.game.seats, self.hints.par.flows if self.hints.par else None)

    def decorate(self, scene: Scene) -> None:
        state, guide = self.game.state, self.tracker.guide
        if guide and scene.status in ("setup", "unsure") and (step := guide.step).kind and not step.take:
            add_sample(scene, step.kind, state.design)
        if guide and self.play.may_pour:
            scene.say("Or pour the pieces on in any order.")
        if guide and self.play.clearing_mediums:
            first, second = (seat.name for seat in self.game.seats)
            solved = f"{first} solved it in {count(state.flows[0], 'flow')}."
            scene.words = f"{solved} Now the same pieces are dealt again for {second}. {scene.words}"
        if scene.status == "over":
            scene.say(self._achievement())
        self.light_seats(scene)
        scene.cues |= _tally(state.flows[state.player - 1])
        if self.game.notes.options.get("design_lights"):
            scene.base = layout(state.design)

    def _achievement(self) -> str:
        """Say what a finished game has done for the player's rung or personal best."""
        options, score, earlier = self.game.notes.options, self.game.notes.score, self.hints.earlier_best
        if options.get("mode") == "ladder" and not self.game.notes.imported:
            if not score:
                return f"To climb, solve one in {count(options['flows'], 'flow')} with no hint."
            return "You are at the top of the ladder!" if score["rung"] == TOP_RUNG else "That rung is cleared."
        if score and earlier is None:
            return "That is your first personal best on this design."
        return "That is a new personal best!" if score and earlier and score["flows"] < earlier else ""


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


@lru_cache(maxsize=2)
def _tally(flows: int) -> Mapping[str, tuple[str, ...]]:
    """Return the cues of a count. The tally fills once, then again in a brighter light."""
    laps, made = divmod(flows, len(TALLY))
    first_lap = dict.fromkeys(TALLY[:flows], ("count",))
    return first_lap | dict.fromkeys(TALLY[:made] if laps else (), ("count-again",))

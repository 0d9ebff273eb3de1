"""Which of Magma's cues are shown when."""

from collections.abc import Collection

from magmaboard.games.magma import cues, searches
from magmaboard.games.magma.hints import MagmaHints
from magmaboard.games.magma.reader import layout
from magmaboard.games.magma.turn import MagmaTurn
from magmaboard.lights.scene import Scene
from magmaboard.model import count
from magmaboard.table import Scenes
from magmaboard.tracker import Partly
from rules.magma import Magma


class MagmaScenes(Scenes[Magma]):
    """Makes the scenes of the patience and of both contests."""

    turn: MagmaTurn
    hints: MagmaHints

    def name(self, kind: str) -> str:
        return cues.piece_name(kind)

    def turn_scene(self, partly: Partly | None) -> Scene:
        placing, seat = self.follower.tracker.best.placing, self.game.seat
        if not placing.where:
            return self._companions_turn() if seat.computer else self._players_turn()
        if not (route := partly and partly.note):
            return self.putting_back(placing.held, Scene("moving", ""))
        if not (seat.sees_moves or seat.computer) and route.move:
            return Scene("moving", "Finish the flow, or put the pieces back.")
        scene = cues.under_way(route, placing, self.follower.tracker.layout)
        # Once the next flow has begun too, the places of its pieces are no longer where they go.
        taken = {*route.carried, *route.carried.values(), *placing.moved.values()}
        return self.putting_back([piece for piece in placing.held if piece not in taken], scene)

    def _players_turn(self) -> Scene:
        state, hints = self.game.state, self.hints
        scene = cues.resting(state, self.game.seat, *hints.grades())
        if hints.presses:
            cues.add_hint(scene, hints.hint(), state.gap, hints.presses)
        elif state.mode == "do-undo" and not state.flows[1]:
            scene.say(hints.verdict() or "")
        return scene

    def _companions_turn(self) -> Scene:
        scene = Scene("ready", cues.task(self.game.state, self.game.seat))
        for flow in searches.planned(self.game, self.game.state):
            return scene.say(f"Make its flow for it: jump {flow.source} to {flow.gap}.").cue("take", flow.source)
        return scene.say("It is thinking…").cue("thinking", self.game.state.gap)

    def over_scene(self) -> Scene:
        return cues.ending(self.game.state, self.game.seats, self.hints.par.flows if self.hints.par else None)

    def decorate(self, scene: Scene) -> None:
        state, guide = self.game.state, self.follower.tracker.guide
        if guide and scene.status in ("setup", "unsure") and (step := guide.step).kind and not step.take:
            cues.add_sample(scene, step.kind, state.design)
        if self.turn.clearing_mediums:
            first, second = (seat.name for seat in self.game.seats)
            solved = f"{first} solved it in {count(state.flows[0], 'flow')}."
            scene.words = f"{solved} Now the same pieces are dealt again for {second}. {scene.words}"
        cues.add_score(scene, state)
        if self.game.notes.options.get("design_lights"):
            scene.base = layout(state.design)

    def watched(self, scene: Scene) -> Collection[str]:
        state, tracker = self.game.state, self.follower.tracker
        sources = [flow.source for flow in state.legal_moves()] if tracker.at_rest else ()
        return {*sources, state.gap, *(partly.pieces if isinstance(partly := tracker.best.verdict, Partly) else ())}

"""Which of Alchemy's cues are shown when."""

from collections.abc import Collection

from magmaboard.games.alchemy import cues, searches, words
from magmaboard.games.alchemy.hints import AlchemyHints
from magmaboard.games.alchemy.open_turn import OpenTurn, last_placed
from magmaboard.games.alchemy.turn import AlchemyTurn
from magmaboard.lights.scene import Scene
from magmaboard.table import Scenes
from magmaboard.tracker import Partly
from rules.alchemy import Alchemy


class AlchemyScenes(Scenes[Alchemy]):
    """Makes the scenes of drawing, placing and taking."""

    turn: AlchemyTurn
    hints: AlchemyHints

    def name(self, kind: str) -> str:
        return words.piece(kind)

    def turn_scene(self, partly: Partly | None) -> Scene:
        game, state, lifted = self.game, self.game.state, self.turn.lifted
        if isinstance(state, OpenTurn):
            return self._open_scene(state, lifted)
        if partly:
            name = game.seats[(state.drawer or state.turn) - 1].name
            scene = Scene("moving", f"{name}: enter the piece that you drew. Then the piece on {partly.note} counts.")
            return self.putting_back(lifted, scene)
        if lifted:
            pins = [words.pinned(pin) for pin in state.board.pins() if set(pin.row.squares).issuperset(lifted)]
            return self.putting_back(lifted, Scene("moving", "".join(pins[:1])))
        if game.seat.computer:
            return cues.companions_turn(state, game.seat, game.answers.get(searches.planning(game, state)))
        scene = cues.resting(state, game.seats)
        if square := self.turn.unseen_square(blind := game.context.health.blind):
            scene.say(f"If you put it on {square}, whose sensor is failing, press OK.")
        elif unseen := [square for square in blind if not state.board[square]]:
            scene.say(f"If you put it on {' or '.join(unseen)}, whose sensor is failing, tap that square.")
        return scene

    def _open_scene(self, state: OpenTurn, lifted: Collection[str]) -> Scene:
        if lifted and not state.rows_with(lifted):
            return self.putting_back(lifted, Scene("moving", ""))
        scene = cues.offering(state, self.game.seat, lifted)
        for square in self.follower.tracker.best.placing.moved.values():
            scene.say(f"Then the piece on {square} counts as the next turn.")
        if self.turn.contested and not self.turn.taking:
            scene.say(f"If that was {self.game.seats[state.turn % state.players].name}'s piece, press OK.")
        return scene

    def over_scene(self) -> Scene:
        return cues.ending(self.game.state, self.game.seats, last_placed(self.game.line) or "d4")

    def decorate(self, scene: Scene) -> None:
        state, seat = self.game.state, self.game.seat
        if scene.status == "ready" and self.hints.wanted:
            cues.add_hint(scene, state, seat, self.hints.hint())
            if seat.help == "coach":
                cues.add_threats(scene, state)
        cues.add_turn(scene, state)
        if scene.status in ("ready", "moving") and not self.follower.tracker.guide:
            self.turn.bag.decorate(scene)

    def watched(self, scene: Scene) -> Collection[str]:
        return [*scene.showing("offer", "may", "hint"), *self.turn.lifted]

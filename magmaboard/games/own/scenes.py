"""The cues and words of a game of one's own."""

from collections.abc import Sequence

from magmaboard.games.own.advisor import Advice
from magmaboard.games.own.hints import OwnHints
from magmaboard.games.own.play import OwnPlay
from magmaboard.games.own.reader import OwnReader
from magmaboard.games.own.rules import Position
from magmaboard.games.simple.game import squares
from magmaboard.games.simple.leading import either
from magmaboard.games.simple.scenes import SimpleScenes
from magmaboard.lights.scene import Scene, Show
from magmaboard.model import count, listed
from magmaboard.tracker import Partly, distance
from magmaboard.tracker.routes import Route


def result(position: Position, names: Sequence[str]) -> str:
    """Say how a game has ended."""
    moves = count(position.made, "move")
    if len(names) == 1:
        return f"Solved in {moves}." if position.winner else f"The game is over, after {moves}."
    return f"{names[position.winner - 1]} wins, after {moves}." if position.winner else f"A draw, after {moves}."


def _sentence(words: str) -> str:
    return f"{words[:1].upper()}{words[1:]}."


class OwnScenes(SimpleScenes[Position]):
    """Shows the legal moves, a hint, the companion's move or a choice."""

    play: OwnPlay
    hints: OwnHints
    reader: OwnReader

    def turn_scene(self, partly: Partly | None) -> Scene:
        if partly and partly.note.choices and (dialled := self.play.dialled):
            scene = self._asking(Scene("moving", "").cue("offer", sorted(dialled.landings or dialled.carried)), dialled)
            rest = {site: landed for route in partly.note.routes for site, landed in route.touches - dialled.touches}
            for site, landed in sorted(rest.items()):
                scene.cue("put" if landed else "can-lift", site)
            scene.say(f"Or go on, at {either([*rest])}." if rest else "")
            return self.putting_back([one for one in self.tracker.placing.held if one not in partly.pieces], scene)
        return super().turn_scene(partly)

    def _asking(self, scene: Scene, dialled: Route) -> Scene:
        knob = "turn the knob or " * self.game.context.board.has_encoder
        scene.ask_ok(f"Press OK to choose {self.play.label(dialled)}.")
        return scene.say(f"For another, {knob}use the page." * (len(self.play.choices) > 1))

    def resting_scene(self) -> Scene:
        seat, line = self.game.seat, self.game.line
        if fault := self.reader.fault(line):
            return Scene("wrong", f"{fault} Your game is saved.")
        advice = self.hints.advice(line) if seat.computer or self.hints.wanted else None
        if seat.computer and not (advice and advice.fault):
            return self._companions_turn(advice)
        scene = Scene("ready", f"{seat.name} to move." if len(self.game.seats) > 1 else "")
        if dialled := self.play.dialled:
            return self._asking(scene.say("No piece moves in this turn."), dialled)
        if seat.sees_moves:
            self.light_beginnings(scene)
            ways = ["lift a lit piece"] * bool(scene.showing("can-lift"))
            wanted = self.wanted()
            if placed := {self.name(wanted[site]) for site in scene.showing("put")}:
                ways.append(f"put a {placed.pop() if len(placed) == 1 else 'piece'} on a lit square")
            scene.say(_sentence(listed(ways, "or")))
        else:
            scene.say("" if scene.words else "Make a move.")
        return self._with_hint(scene, advice) if seat.computer or self.hints.wanted else scene

    def _companions_turn(self, advice: Advice | None) -> Scene:
        name = self.game.seat.name
        if advice is None:
            return Scene("ready", f"{name} is thinking…").cue("thinking", f"seat.{self.game.state.player}")
        route = self._route_of(advice)
        if not route.begins:
            return Scene("ready", f"{name} plays {route.move}.").ask_ok("Press OK.")
        scene = Scene("ready", f"Play {route.move} for {name}: {self._first_step(route)}.")
        return scene.cue("take" if route.begins in self.tracker.layout else "put", route.begins)

    def _with_hint(self, scene: Scene, advice: Advice | None) -> Scene:
        if advice is None:
            return scene.afresh("Thinking…").cue("thinking", f"seat.{self.game.state.player}")
        if advice.fault:
            return scene.afresh(f"{advice.fault} {scene.words}")
        route = self._route_of(advice)
        how = self._first_step(route) if route.begins else "choose it on the page or in the menu"
        scene.afresh(f"Hint: {route.move}. {_sentence(how)}")
        scene.say(f"That wins in {count(len(advice.line), 'move')}." if advice.wins else "")
        return scene.cue("hint", dict.fromkeys(filter(None, (route.begins, route.carried.get(route.begins)))))

    def _route_of(self, advice: Advice) -> Route:
        return next(route for route in self.reader.routes(self.game.line) if route.move == advice.line[0])

    def _first_step(self, route: Route) -> str:
        site, layout = route.begins, self.tracker.layout
        if site not in layout:
            return f"put a {self.name(route.arrivals[site])} on {site}"
        piece, goal = self.name(layout[site]), route.carried[site]
        return f"move the {piece} from {site} to {goal}" if goal else f"lift the {piece} on {site}"

    def facts(self) -> list[str]:
        state, seats = self.game.state, self.game.seats
        return [f"Moves {state.made}", *[f">{self.game.seat.name[:20]}"] * (len(seats) > 1 and not state.over)]

    def over_scene(self) -> Scene:
        state, size = self.game.state, self.reader.kind.size
        middle = squares(size)[size // 2 * (size + 1)]
        spread = {one: distance(one, middle) for one in squares(size)}
        show = Show("eruption" if state.winner else "vent", spread, state)
        return Scene("over", result(state, [seat.name for seat in self.game.seats]), show=show)

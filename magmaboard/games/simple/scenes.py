"""The cues and words of any game that is read as routes."""

from abc import abstractmethod
from collections.abc import Collection, Mapping

from magmaboard.games.simple.game import P
from magmaboard.games.simple.leading import Leading
from magmaboard.games.simple.reader import SimpleReader
from magmaboard.lights.scene import Scene
from magmaboard.table import Scenes
from magmaboard.tracker import Partly
from magmaboard.tracker.routes import Route


class SimpleScenes(Scenes[P]):
    """Leads a move that has been begun. Each game says what is shown between moves."""

    reader: SimpleReader[P]

    @abstractmethod
    def resting_scene(self) -> Scene:
        """Return the scene while the pieces stand as the game has them."""

    def name(self, kind: str) -> str:
        return self.reader.kind.piece_name(kind)

    def beginnings(self) -> dict[str, Route]:
        """Return a route that begins on each site where a move can now."""
        return {route.begins: route for route in self.reader.routes(self.game.line) if route.is_plain}

    def light_beginnings(self, scene: Scene) -> Scene:
        """Light each piece that a move begins by lifting, and each empty square that one begins by filling."""
        for site in self.beginnings():
            scene.cue("can-lift" if site in self.tracker.layout else "put", site)
        return scene

    def turn_scene(self, partly: Partly | None) -> Scene:
        placing, seat, noun = self.tracker.placing, self.game.seat, self.reader.kind.noun
        if not placing.where:
            return self.resting_scene()
        if not (partly and (routes := partly.note.routes)):
            return self.putting_back(placing.held, Scene("moving", ""))
        if not (seat.sees_moves or seat.computer or routes[0].move is None):
            return Scene("moving", f"Finish the {noun}, or put the pieces back.")
        scene = Leading(routes, placing, self.tracker.layout, self.name).scene(noun)
        if set(partly.pieces).issuperset(placing.held):
            return scene
        # Once the next move has begun too, the places of its pieces are no longer where they go.
        taken = {*partly.pieces, *routes[0].carried, *routes[0].landings, *placing.moved.values()}
        return self.putting_back([piece for piece in placing.held if piece not in taken], scene)

    def wanted(self) -> Mapping[str, str]:
        tracker = self.tracker
        if tracker.guide or (tracker.placing.where and not tracker.partly):
            return super().wanted()
        routes = tracker.partly.note.routes if tracker.partly else [*self.beginnings().values()]
        return {**super().wanted(), **Leading(routes, tracker.placing, tracker.layout, self.name).wanted()}

    def watched(self, scene: Scene) -> Collection[str]:
        tracker, beginnings = self.tracker, self.beginnings()
        goals = {site for route in beginnings.values() for site in route.landings if site not in tracker.layout}
        return {*goals, *(beginnings if tracker.at_rest else ()), *(tracker.partly.pieces if tracker.partly else ())}

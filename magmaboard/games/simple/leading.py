"""The cues and words that lead the hands through a move that they have begun."""

from collections.abc import Callable, Sequence

from magmaboard.lights.scene import Scene
from magmaboard.model import MOST_NAMED, listed
from magmaboard.tracker import Layout, Placing
from magmaboard.tracker.routes import Route


def either(sites: Sequence[str]) -> str:
    """Name some squares as alternatives, unless they are too many to read."""
    return listed(sorted(sites), "or") if len(sites) <= MOST_NAMED else "a lit square"


class Leading:
    """Says what is left to do of some routes, given where the pieces are. ``name`` gives a kind in words."""

    def __init__(self, routes: Sequence[Route], placing: Placing, layout: Layout, name: Callable[[str], str]) -> None:
        self._placing, self._layout, self._name = placing, layout, name
        self._routes = routes if placing.moved else [one for one in routes if one.begins in ("", *placing.where)]
        self._not_begun = () if self._routes else routes

    def wanted(self) -> dict[str, str]:
        """Return the kind for each site that a piece may go to now. Where routes differ, the first counts."""
        if self._not_begun:
            return {one.begins: one.arrivals[one.begins] for one in self._not_begun if one.begins not in self._layout}
        return {site: kind for route in reversed(self._routes) for site, kind in self._due(route).items()}

    def scene(self, noun: str) -> Scene:
        """Return the scene. ``noun`` is what the players call a move."""
        if self._not_begun:
            return self._begun_at_the_end(noun)
        scene = self._one_way(self._routes[0]) if len(self._routes) == 1 else self._several_ways()
        scene.words = ("Taking it back. " if self._routes[0].move is None else "") + scene.words
        return scene

    def _due(self, route: Route) -> dict[str, str]:
        """Return the kind for each site that a piece in the hand, or one from beside the board, has yet to reach."""
        held, filled = self._placing.held, self._placing.moved.values()
        due = {goal: self._layout[piece] for piece, goal in route.carried.items() if goal and piece in held}
        if route.arrivals:
            due |= {site: kind for site, kind in route.arrivals.items() if site not in filled}
        return due

    def _is_free(self, site: str) -> bool:
        return not self._placing.piece_on(site, self._layout)

    def _piece(self, piece: str) -> str:
        return self._name(self._layout[piece])

    def _begun_at_the_end(self, noun: str) -> Scene:
        """A later piece of a move was lifted first, which may be two-handed play or a mere straightening."""
        held = [piece for piece in self._placing.held if piece in self._not_begun[0].carried]
        lifts = [*dict.fromkeys(route.begins for route in self._not_begun if route.begins in self._layout)]
        puts = self.wanted()
        kinds = {*puts.values()}
        piece = self._name(kinds.pop()) if len(kinds) == 1 else "piece"
        first = f"Lift {either(lifts)} as well" if lifts else f"Put a {piece} on {either([*puts])}"
        back = listed([f"the {self._piece(piece)} back on {piece}" for piece in held])
        words = f"{first} to make the {noun}, or put {back}."
        return Scene("moving", words).cue("put", [*held, *puts]).cue("can-lift", lifts)

    def _one_way(self, route: Route) -> Scene:
        where, due = self._placing.where, self._due(route)
        leaving = [piece for piece, goal in route.carried.items() if goal is None and piece not in where]
        scene, puts = Scene("moving", "", dict.fromkeys(leaving, ("take",))), []
        for site, kind in due.items():
            if self._is_free(site):
                scene.cue("put", site)
                puts.append(f"the {self._name(kind)} on {site}")
        if puts:
            return scene.afresh(f"Put {', and '.join(puts)}.")
        for piece, goal in route.carried.items():
            if goal is None or (at := where.get(piece, piece)) == goal:
                continue
            if at:
                return scene.say(f"Now move the {self._piece(piece)} from {at} to {goal}.").cue("take", at)
            if goal in leaving:
                return scene.say(f"Take the {self._piece(goal)} off {goal}, and put the {self._piece(piece)} there.")
            return scene.say(f"Lift the piece on {goal} again: the {self._piece(piece)} goes there first.").cue(
                "take", goal
            )
        for kind in dict.fromkeys(due.values()):
            sites = [site for site in due if due[site] == kind]
            pieces = f"the {self._piece(sites[0])} on {sites[0]}" if len(sites) == 1 else "each lit piece"
            scene.say(f"Replace {pieces} with a {self._name(kind)}.")
        if leaving and not due:
            pieces = f"the {self._piece(leaving[0])} on" if len(leaving) == 1 else "the pieces on"
            scene.say(f"Take {pieces} {listed(leaving)} off the board.")
        return scene

    def _several_ways(self) -> Scene:
        due, where = self.wanted(), self._placing.where
        free, scene = [*filter(self._is_free, due)], Scene("moving", "")
        if not due:
            lifts = {piece for route in self._routes for piece in route.carried if piece not in where}
            return scene.say(f"Now lift the piece on {either([*lifts])}.").cue("take", sorted(lifts))
        kinds = {kind for route in self._routes for kind in self._due(route).values()}
        piece = f"the {self._name(min(kinds))}" if len(kinds) == 1 else "the piece that you choose"
        if free:
            scene.say(f"Put {piece} on {either(free)}.").cue("put", free)
        if taken := [site for site in due if site not in free]:
            scene.say(f"{'Or take' if free else 'Take'} the piece off {either(taken)}, and put {piece} there.")
        return scene.cue("take", taken)

"""A sitting of Magma."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any

from magmaboard.games.magma import cues, reader, searches
from magmaboard.games.magma.advice import Advice
from magmaboard.games.magma.review import Review
from magmaboard.lights.scene import Scene
from magmaboard.model.line import Line
from magmaboard.model.seats import Seat
from magmaboard.model.types import Json, Viewer
from magmaboard.store.journal import SavedGame
from magmaboard.table.activity import TableContext
from magmaboard.table.play import Play
from magmaboard.table.search import Search
from magmaboard.tracker import Layout, Partly, Placing, Verdict
from magmaboard.tracker.placing import STRANGER
from magmaboard.tracker.routes import Route, follow
from rules.magma import SCRAMBLE_FLOWS, Flow, Magma
from rules.pyramids import COLOURS

if TYPE_CHECKING:
    from magmaboard.games.game import Game


def medium_colour(enrolled: str) -> str:
    """The colour of a tagged piece. Smalls count too, for those who play Level-Up's second layer with them."""
    return enrolled[0] if enrolled[0] in COLOURS and enrolled[1:] in ("1", "2") else STRANGER


class MagmaPlay(Play[Magma]):
    """The patience and both contests."""

    def __init__(self, context: TableContext, game: "Game[Magma]", saved: SavedGame) -> None:
        super().__init__(context, game, saved)
        self._advice = Advice()
        self._plan: dict[Magma, Flow] = {}
        """The companion's own flow for each state of its turn."""
        self._review: Review | None = None
        self._deal = self._dealt()
        scores = [score["flows"] for score in context.scores() if score.get("key") == self.state.design]
        self._best: int | None = min(scores, default=None)

    # Reading the hands

    def layout(self, state: Magma) -> Layout:
        return reader.layout(state.position)

    def read(self, line: Line[Magma], placing: Placing, signal: str | None) -> Iterable[Verdict]:
        return follow(line, placing, self._routes) if placing.where else ()

    def neighbours(self, line: Line[Magma]) -> Iterator[Line[Magma]]:
        yield from map(line.after, self._flows(line.state))
        if self.amendable:
            yield from reader.earlier(line)

    def _flows(self, state: Magma) -> tuple[Flow, ...]:
        if self.seats[state.player - 1].computer:
            return (self._plan[state],) if state in self._plan else ()
        return state.legal_moves()

    def _routes(self, line: Line[Magma]) -> list[Route]:
        if line.state.player != self.state.player and reader.new_layer(line):
            return []
        last = line.move if self.amendable and not reader.new_layer(line) else None
        return reader.routes(line.state.position, self._flows(line.state), last)

    def moved(self, before: Line[Magma]) -> None:
        if self.line.before is before:
            self._advice.flowed(before.state.position, self.line.move)
        if self.state.player != before.state.player:
            self._deal = self._dealt()
            if self.state.mode == "level-up" and self.state.player == 2:
                self.tracker.lead("setup", standing=self.sensed())
        self._review = None
        self._note_score()
        self._routes(self.line)  # Cached now, so that the next lift does not wait for them.

    def kind_of_tag(self, enrolled: str) -> str:
        return medium_colour(enrolled)

    # Lights and words

    @property
    def seat(self) -> Seat:
        return self.seats[self.state.player - 1]

    @property
    def can_hint(self) -> bool:
        return super().can_hint and not self.state.scrambling

    def name(self, kind: str) -> str:
        return cues.piece_name(kind)

    def turn_scene(self, partly: Partly | None) -> Scene:
        placing, seat = self.tracker.best.placing, self.seat
        if not placing.where:
            return self._companions_turn() if seat.computer else self._players_turn()
        route = partly.note if partly else None
        if route:
            if not (seat.sees_moves or seat.computer) and route.move:
                return Scene("moving", "Finish the flow, or put the pieces back.")
            scene = cues.under_way(route, placing, self.tracker.layout)
            # Once the next flow has begun too, the places of its pieces are no longer where they go.
            taken = {*route.carried, *route.carried.values(), *placing.moved.values()}
            return self.putting_back([piece for piece in placing.held if piece not in taken], scene)
        return self.putting_back(placing.held, Scene("moving", ""))

    def _players_turn(self) -> Scene:
        state, advice = self.state, self._advice
        grades = advice.graded(state.position) if self._coached else {}
        scene = cues.resting(state, self.seat, grades, proved=bool(grades) and advice.grades_proved())
        if self.hint_presses:
            cues.add_hint(scene, advice.hint(state.position), state.gap, self.hint_presses)
        elif state.mode == "do-undo" and not state.flows[1] and (verdict := self._verdict()):
            scene.words += f" {verdict}"
        return scene

    def _companions_turn(self) -> Scene:
        task = cues.task(self.state, self.seat)
        if flow := self._plan.get(self.state):
            return Scene("ready", f"{task}Make its flow for it: jump {flow.source} to {flow.gap}.").cue(
                "take", flow.source
            )
        return Scene("ready", f"{task}It is thinking…").cue("thinking", self.state.gap)

    def over_scene(self) -> Scene:
        return cues.ending(self.state, self.seats, (self._par or {}).get("flows"))

    def decorate(self, scene: Scene) -> None:
        guide = self.tracker.guide
        if guide and scene.status in ("setup", "unsure") and (step := guide.step).kind and not step.take:
            cues.add_sample(scene, step.kind, self.state.design)
        if self._clearing_mediums:
            first, second = (seat.name for seat in self.seats)
            solved = f"{first} solved it in {cues.count(self.state.flows[0])}."
            scene.words = f"{solved} Now the same pieces are dealt again for {second}. {scene.words}"
        cues.add_score(scene, self.state)
        if self.notes.get("options", {}).get("design_lights"):
            scene.base = reader.layout(self.state.design)

    @property
    def _clearing_mediums(self) -> bool:
        """Whether Level-Up's first layer is still on its way off the board."""
        guide = self.tracker.guide
        return reader.new_layer(self.line) and self.tracker.errand == "setup" and bool(guide and guide.misplaced)

    def watched(self, scene: Scene) -> Collection[str]:
        sources = [flow.source for flow in self.state.legal_moves()] if self.tracker.at_rest else ()
        partly = self.tracker.best.verdict
        return {
            *sources,
            self.state.gap,
            *super().watched(scene),
            *(partly.pieces if isinstance(partly, Partly) else ()),
        }

    # Thinking

    @property
    def _coached(self) -> bool:
        return self.seat.help == "coach" and self.can_hint

    @property
    def _par(self) -> Json | None:
        par: Json | None = self.notes.get("pars", {}).get(self._deal)
        return par

    def _dealt(self) -> str | None:
        """The position that the player on turn was given to solve."""
        if self.state.scrambling:
            return None
        return next(line for line in self.line.onward() if line.state.player == self.state.player).state.position

    def search(self) -> Search | None:
        state, advice = self.state, self._advice
        here = (state.design, state.position)
        if not state.over and self.seat.computer and state not in self._plan:
            return Search(searches.plan, (state, self.seat.computer, int(self.id, 16)))
        if self._coached and advice.grades[0] != state.position:
            return Search(searches.grades, here, (advice.known(state.position),))
        way = advice.ways.get(state.position)
        if self.can_hint and state.position not in advice.searched and not (way and way.proved):
            return Search(searches.way_home, here, (advice.known(state.position),), awaited=self.hint_presses > 0)
        if self._deal and not self._par:
            return Search(searches.par, (state.design, self._deal), awaited=False)
        if state.over and (review := self._reviewed()).to_go is None:
            return Search(searches.review, (state.design, review.layers), awaited=False)
        return None

    def found(self, search: Search, answer: Any) -> None:
        if search.work is searches.plan:
            state = search.about[0]
            for flow in answer:
                self._plan[state], state = flow, state.play(flow)
            self.reconsider()
        elif search.work is searches.grades:
            self._advice.learn_grades(search.about[1], answer)
        elif search.work is searches.review:
            self._reviewed().to_go = answer
        else:
            self._advice.learn(search.about[1], answer)
        if search.work is searches.par:
            par = {"flows": len(answer.flows), "at_least": answer.at_least, "proved": answer.proved}
            self.notes["pars"] = {**self.notes.get("pars", {}), search.about[1]: par}
            self._note_score()

    def searched(self, search: Search) -> None:
        if search.work is searches.way_home:
            self._advice.searched.add(search.about[1])

    def _reviewed(self) -> Review:
        self._review = self._review or Review(self.line)
        return self._review

    def _verdict(self) -> str | None:
        if self.state.mode != "do-undo" or not (par := self._par):
            return None
        if par["flows"] <= SCRAMBLE_FLOWS:
            return f"It can be done: a way home in {cues.count(par['flows'])} is known."
        if par["at_least"] > SCRAMBLE_FLOWS:
            return f"It cannot be done: at least {par['at_least']} flows are needed."
        return f"No way home in {SCRAMBLE_FLOWS} is known; the best found takes {par['flows']}."

    def _note_score(self) -> None:
        """Only a whole deal solved without help counts toward a personal best."""
        self.notes.pop("score", None)
        state, options = self.state, self.notes.get("options", {})
        unaided = not self.seat.hints and not self.notes.get("coached")
        whole_deal = options.get("deal") not in (None, "puzzle")
        if state.over and state.mode == "solo" and whole_deal and unaided:
            design = self.notes["about"].get("design", state.design)
            par = (self._par or {}).get("flows")
            self.notes["score"] = {"key": state.design, "design": design, "flows": state.flows[0], "par": par}
        if self._coached:
            self.notes["coached"] = True

    # The page and the simulated board

    def game_view(self, viewer: Viewer) -> Json:
        state, about = self.state, self.notes.get("about", {})
        smalls = state.mode == "level-up" and state.player == 2 and not self._clearing_mediums
        return {
            "design": reader.layout(state.design),
            "design_name": about.get("design", "Your design"),
            "mode": state.mode,
            "target": self.layout(state),
            "under": reader.layout(state.design) if smalls else None,
            "flows": list(state.flows),
            "player": state.player,
            "winner": state.winner,
            "par": self._par,
            "best": self._best,
            "seed": about.get("seed"),
            "deal": about.get("deal"),
            "companions_turn": bool(self.seat.computer) and not state.over,
            "hint": self._hint_view(),
            "verdict": self._verdict(),
            "entering": None,
            "review": self._reviewed().view() if state.over else None,
        }

    def _hint_view(self) -> Json | None:
        if not self.hint_presses:
            return None
        if not (way := self._advice.hint(self.state.position)):
            return {"thinking": True, "source": None, "flow": None, "to_go": None, "proved": False}
        flow = str(way.flows[0]) if self.hint_presses > 1 else None
        return {
            "thinking": False,
            "source": way.flows[0].source,
            "flow": flow,
            "to_go": len(way.flows),
            "proved": way.proved,
        }

    def tag_for(self, kind: str) -> str:
        return f"{kind}2"

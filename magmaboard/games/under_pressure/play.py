"""A sitting of Under Pressure: its deal, its lights, its hints and its page."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from magmaboard.games.inherited import mending_scene
from magmaboard.games.under_pressure import cues, page, searches, words
from magmaboard.games.under_pressure.controls import Controls
from magmaboard.games.under_pressure.dealing import Laying
from magmaboard.games.under_pressure.places import BLOCK, COUNTER, sort_of, tile_kind
from magmaboard.games.under_pressure.searches import Advice
from magmaboard.lights.scene import Scene
from magmaboard.model.actions import Action, offer
from magmaboard.model.line import Line
from magmaboard.model.record import SavedGame
from magmaboard.model.types import Json, Viewer
from magmaboard.model.words import listed
from magmaboard.table.context import TableContext
from magmaboard.table.occupancy import Restore, Touch
from magmaboard.table.search import Search
from magmaboard.tracker import Partly, Wrong
from rules.under_pressure import UnderPressure

if TYPE_CHECKING:
    from magmaboard.games.game import Game


class UnderPressurePlay(Controls):
    """Everyone at the table plays together, so there is one seat."""

    def __init__(self, context: TableContext, game: "Game[UnderPressure]", saved: SavedGame) -> None:
        super().__init__(context, game, saved)
        dealing = self.state.mode == "hard" and self.notes.get("dealing")
        left = self.notes.get("to_lay", self.kit.map.tiles if dealing else ())
        self.laying = Laying(self.kit, self.state, left, self.notes.get("rings", {})) if left else None
        self._spread = cues.distances(self.kit.map)
        self._occasion: object = None
        self._counsel: tuple[tuple[Any, ...], Advice] | None = None

    # Hard mode's deal comes before everything else

    def touch(self, touch: Touch) -> None:
        if self.kit.follows(touch.place) and not self.tracker.errand:
            self.news = ""
        if not self.laying:
            super().touch(touch)
        elif self.kit.follows(touch.place):
            self.laying.touch(touch)
            self._note_laying()

    def checkpoint(self) -> Restore:
        restore_play, news, occasion = super().checkpoint(), self.news, self._occasion
        restore_laying = self.laying and self.laying.checkpoint()

        def restore() -> None:
            restore_play()
            self.news, self._occasion = news, occasion
            if restore_laying and self.laying:
                restore_laying()
                self._note_laying()

        return restore

    def tap(self, tag: str) -> None:
        if self.laying:
            self.laying.tap(self.context.occupancy.kind(tag))
            self._note_laying()
            self.revision += 1

    def press(self, button: str) -> None:
        if not self.laying or button == "undo":
            super().press(button)
        elif button == "ok":
            self.do_laid(Viewer(), {})

    def turn(self, steps: int) -> None:
        if not self.laying:
            super().turn(steps)

    def undo(self) -> None:
        if self.laying:
            self.laying.back()
            self._note_laying()
            self.revision += 1
        else:
            super().undo()

    def act(self, viewer: Viewer, action: Action) -> Json | None:
        if self.laying and action.get("do") not in ("laid", "undo", "help"):
            return super().act(viewer, {})
        return super().act(viewer, action)

    def do_laid(self, viewer: Viewer, action: Action) -> None:
        if self.laying:
            self.laying.confirm(self.sensed(), every=bool(action.get("every")))
            self._note_laying()
            self.revision += 1

    def do_lay_out(self, viewer: Viewer, action: Action) -> None:
        super().do_lay_out(viewer, action)
        if self.state.mode == "hard":  # Another game may have been dealt on these chambers since.
            self.laying = Laying(self.kit, self.state, self.kit.map.tiles, self.kit.rings)
            self._note_laying()

    def asked(self) -> list[Touch]:
        return [] if self.laying else super().asked()

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        if not self.laying:
            return super().believed()
        stale = {tile_kind(tile) for tile in self.laying.left}
        return {place: kind for place, kind in self.sensed().items() if kind not in stale}, []

    def _note_laying(self) -> None:
        assert self.laying is not None
        self.notes |= {"to_lay": list(self.laying.left), "rings": dict(self.laying.rings)}
        if not self.laying.left:
            self.laying, self.kit = None, self.new_kit()
            self.tracker.lead("setup", standing=self.sensed())
            self.follow()

    def settle(self) -> None:
        if self.laying:
            self.laying = None
            self.notes |= {"to_lay": [], "rings": self.kit.rings}
        super().settle()

    def snapshot(self) -> SavedGame:
        saved = super().snapshot()
        return replace(saved, notes={**saved.notes, "dealing": True}) if self.laying else saved

    # Lights and words

    def moved(self, before: Line[UnderPressure]) -> None:
        self._occasion = None if before.before is self.line else object()

    def scene(self) -> Scene:
        if self.laying:
            return self.laying.scene()
        guide, verdict = self.tracker.guide, self.tracker.best.verdict
        if guide and isinstance(verdict, Wrong) and self._ended_astray():
            scene = mending_scene(guide, self, "wrong", verdict.why)
            self.decorate(scene)
            return scene
        return super().scene()

    def _ended_astray(self) -> bool:
        """Whether the last counters came down outside a Main Chamber that is seen to be empty."""
        main = self.kit.map.main
        if not (self.state.over and self.context.board.sensed.issuperset(main)):
            return False
        counters = [place for place in self.context.occupancy.standing if sort_of(place) == COUNTER]
        return bool(counters) and not any(place in main for place in counters)

    def turn_scene(self, partly: Partly | None) -> Scene:
        progress, die = self.progress(), self.turn_entries.die
        if die:
            scene = cues.rolled(self.kit, self.state, die, progress, helped=self.seat.sees_moves)
        elif progress.rotation:
            scene = cues.rotating(self.kit, self.state, progress.rotation)
        else:
            scene = Scene("moving", "") if progress.loose else self._resting()
        # After a roll, a block in the hand is on its way to a border, and "put it back" would read as an order.
        laying = [place for place in progress.loose if die and sort_of(place) == BLOCK and self.seat.sees_moves]
        cues.add_loose(scene, self.kit, self.state, progress.loose, optional=laying)
        if self.handling.mishap and any(march.held for march in progress.marches):
            cues.say(scene, words.FETCH)
        under_way = len(progress.loose) > len(laying) or any(march.arrived or march.held for march in progress.marches)
        if self._advising and not under_way and not self.dialled:
            counsel = self.counsel
            if self.hint_presses or (counsel and counsel.move):
                # Once the advice has been followed, the words go back to what is left to do.
                cues.add_hint(scene, self.kit, counsel, spoken=not (counsel and counsel.is_followed(progress)))
        return scene

    def _resting(self) -> Scene:
        dialled, state = self.dialled, self.state
        if isinstance(dialled, str):
            return Scene("ready", f"Press OK to rotate the tile on {dialled}.").cue("offer", dialled)
        if dialled:
            return Scene("ready", f"Press OK to enter a roll of {dialled}.")
        real = ", or dial a real die's roll on the knob" if self.kit.has_knob else ""
        rotate = " Or rotate one tile." if state.mode == "hard" else ""
        merged = words.merged(self.line.before.state, state) if self.line.before else ""
        return Scene("ready", " ".join(filter(None, (words.entry(state), merged, f"Roll the die{real}.{rotate}"))))

    def over_scene(self) -> Scene:
        return Scene("over", words.ending(self.state))

    def decorate(self, scene: Scene) -> None:
        state, entries = self.state, self.turn_entries
        pointing = state.spinner
        if not (self.tracker.errand or state.over):
            progress = self.progress()
            settled = progress.march and not self.kit.senses_spinner
            pointing = progress.marches[0].direction if settled else progress.pointing or ""
            if progress.wrong and entries.die and pointing not in (allowed := state.directions(entries.die)):
                scene.cue("choice", [f"spinner.{direction}" for direction in allowed])
        scene.cue("points", [f"spinner.{pointing}"] if pointing else [])
        scene.cue("reached", [f"gauge.{step}" for step in range(1, state.gauge + 1)])
        if isinstance(dialled := self.dialled, int):
            scene.cue("offer", [f"die.{face}" for face in range(1, dialled + 1)])
        else:
            scene.cue("rolled", [f"die.{face}" for face in range(1, (entries.die or 0) + 1)])
        if scene.status == "setup" and state.blocks and not self.kit.senses_blocks:
            cues.say(scene, f"Also put {listed([words.put(block) for block in state.blocks.values()])}.")
        if self._occasion:
            scene.show = cues.spectacle(state, self._spread, self._occasion)
        if self.news and scene.status != "over":
            scene.words = f"{self.news} {scene.words}"

    # Thinking

    @property
    def can_hint(self) -> bool:
        return super().can_hint and not self.laying

    @property
    def _advising(self) -> bool:
        return self.can_hint and (self.hint_presses > 0 or self.seat.help == "coach")

    @property
    def _question(self) -> tuple[Any, ...]:
        return self.state, self.turn_entries.die

    @property
    def counsel(self) -> Advice | None:
        """The advice for this position and roll, if it is in. One that came late is never shown for another."""
        return self._counsel[1] if self._counsel and self._counsel[0] == self._question else None

    def search(self) -> Search | None:
        # Thinking ahead of the button also builds the advisor's tables while the players are busy.
        if self.can_hint and self.counsel is None:
            return Search(searches.counsel, self._question, awaited=self._advising)
        return None

    def found(self, search: Search, answer: Any) -> None:
        self._counsel = search.about, answer

    # The page

    @property
    def moment(self) -> object:
        return self.line, self.entries, self.laying and tuple(self.laying.left)

    def offers(self, viewer: Viewer) -> list[Json]:
        if self.laying:
            laid = offer("It is laid", "laid", primary=not self.kit.senses_tiles)
            return [laid, offer("All the tiles lie as shown", "laid", every=True), offer("Undo", "undo")]
        offers, entries = super().offers(viewer), self.turn_entries
        if (entries.die or entries.tile) and not any(one["action"]["do"] == "undo" for one in offers):
            offers.insert(sum("group" not in one for one in offers), offer("Undo", "undo"))
        if self.state.over or self.tracker.guide:
            return offers
        progress = self.progress()
        if progress.needs_ok:
            return [offer("End the turn", "end-turn", primary=True), *offers]
        if entries.die or progress.rotation:
            return offers
        faces = [offer(str(face), "roll", group="Or enter a real die", die=face) for face in range(1, 7)]
        return [offer("Roll the die", "roll", primary=True), *faces, *offers]

    def game_view(self, viewer: Viewer) -> Json:
        about, counsel = self.notes.get("about", {}), self.counsel
        playing = not (self.state.over or self.tracker.errand or self.laying)
        turn = page.turn(self.kit, self.state, self.progress(), helped=self.seat.sees_moves) if playing else None
        hint = (
            {"advice": counsel.advice, "outlook": counsel.outlook, **counsel.as_data()}
            if counsel
            else {"thinking": True}
        )
        return page.position(self.kit, self.state) | {
            "map_name": about.get("map_name", "Your map"),
            "seed": about.get("seed"),
            "entries": asdict(self.turn_entries) | {"dial": self.dialled},
            "turn": turn,
            "to_lay": self.laying.left if self.laying else [],
            "hint": hint if self._advising else None,
        }

"""A game in progress, as an activity."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from magmaboard.lights.scene import ALARMS, Scene
from magmaboard.model import Json, S, SavedGame, Viewer
from magmaboard.model.actions import Handler, Who, action, handlers
from magmaboard.table.activity import Activity
from magmaboard.table.page import GamePage
from magmaboard.table.scenes import Scenes
from magmaboard.table.search import Search
from magmaboard.table.turn import Turn
from magmaboard.tracker import Touch


class Play(Turn[S]):
    """A game with its scenes and its page. As it stands it suits one whose moves the sensors see whole."""

    scenes: Scenes[S]
    page: GamePage[S]
    rematch: Callable[[SavedGame, bool], Activity]
    """Deals the next game, given this one and ``by_lights``. Whoever opens the game sets all three."""

    @property
    def moves(self) -> tuple[str, ...]:
        return self.game.moves

    @property
    def state(self) -> S:
        return self.game.state

    def snapshot(self) -> SavedGame:
        """Return the game as the journal would keep it now, with the doubts that a restart must not take on trust."""
        notes, tracker = self.game.notes, self.tracker
        half_counted = [place for step in tracker.guide.plan for place in step.places] if tracker.guide else ()
        notes.check = sorted({*tracker.to_check, *self.reader.uncounted(self.state, half_counted)})
        if self.game.seen_board:
            guide = None if self.state.over else tracker.guide
            differences = guide.board.items() ^ guide.target.items() if guide else ()
            notes.unsettled, notes.dealing = sorted({place for place, _ in differences}), tracker.errand == "setup"
        notes.dealing |= self.borrower is not None
        notes.winners = self.game.info.winners(self.state) if self.state.over else None
        return self.game.as_saved(self.scenes.over_scene().words if self.state.over else None)

    @action("again", Who.ANYONE)
    def _deal_again(self) -> None:
        self.successor = self.again()

    def again(self, *, by_lights: bool = False) -> Activity:
        return self.rematch(self.snapshot(), by_lights)

    def press(self, button: str) -> None:
        if button == "roll" and self.state.over:
            self.successor = self.again(by_lights=not self.context.has_display)
        else:
            super().press(button)

    def facts(self) -> list[str]:
        return self.scenes.facts()

    def actions(self) -> dict[str, Handler]:
        return handlers(self, self.hints, self.page)

    def scene(self) -> Scene:
        return self.scenes.scene()

    def scene_with(self, arriving: Collection[str], scene: Scene) -> Scene:
        """Light the next step, as if the right pieces had landed. A move or a mistake waits for their colours."""
        supposed = self.tracker
        for site in arriving:
            supposed = supposed if site in supposed.standing() else supposed.after(Touch(site, True))
        ahead = self.scenes.supposing(supposed).scene() if supposed.line is self.game.line else None
        if ahead and ahead.status != "over" and (ahead.status not in ALARMS or scene.status in ALARMS):
            return replace(ahead, status=scene.status)
        return super().scene_with(arriving, scene)

    def asked(self) -> list[Touch]:
        return self.scenes.asked()

    def watched(self, scene: Scene) -> Collection[str]:
        moved = self.tracker.placing.moved.values()
        return {*super().watched(scene), *moved, *self.scenes.watched(scene)}

    def offers(self, viewer: Viewer) -> list[Json]:
        return self.page.offers(viewer)

    def view(self, viewer: Viewer) -> Json:
        return self.page.view(viewer)

    def search(self) -> Search[Any] | None:
        return (self.borrower or self.hints).search()

    def found(self, search: Search[Any], answers: list[Any], *, last: bool) -> None:
        if self.borrower:
            self.borrower.found(search, answers, last=last)
            return
        for answer in answers:
            self.hints.found(search, answer)
        if last:
            self.game.answers.finished.add(search)
        self.reconsider()

    def believed(self) -> tuple[Mapping[str, str | None], list[str]]:
        tracker = self.tracker
        if self.state.over and tracker.errand not in (None, "redo"):
            return tracker.layout, []  # A finished game is shown as it ended, whatever has become of its pieces.
        return self.borrower.believed() if self.borrower else (tracker.standing(), tracker.held())

    def arrangement(self) -> Mapping[str, list[str]]:
        return self.borrower.arrangement() if self.borrower else self.reader.arrangement(self.state)

    def already_placed(self) -> Mapping[str, list[str]]:
        if self.borrower:
            return self.borrower.already_placed()
        unsettled = self.game.notes.unsettled
        return {place: kinds for place, kinds in self.arrangement().items() if unsettled and place not in unsettled}

    def wanted(self) -> Mapping[str, str]:
        return self.scenes.wanted()

    def barred(self, viewer: Viewer) -> frozenset[int]:
        return self.page.barred(viewer)

    def waiting(self, viewer: Viewer) -> str | None:
        words = "It is {}'s turn. Play it on their device, or on the owner's if that has no seat."
        return words.format(self.game.seat.name) if self.page.waits(viewer) else None

"""The part of a ``Play`` that chooses the cues and the words."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from copy import copy
from typing import Generic, Self

from hw.board import Board
from magmaboard.lights.scene import Scene, Status
from magmaboard.lights.theme import PYRAMIDS
from magmaboard.model import MOST_NAMED, S, listed
from magmaboard.model.lesson import Lesson, LessonStep
from magmaboard.table.turn import Turn
from magmaboard.tracker import STRANGER, Guide, Mend, Partly, Touch, Tracker

ERRANDS: dict[str | None, tuple[Status, str]] = {
    "setup": ("setup", ""),
    "undo": ("moving", "Taking it back."),
    "redo": ("moving", "Making it again."),
    "out-of-turn": ("wrong", "That move is another player's to make."),
    "changed": ("wrong", "The pieces have moved since the board last saw them."),
    "unsure": ("unsure", "The board cannot tell which piece is which."),
    None: ("wrong", "That is not a legal move."),
}


def stranger_words(board: Board, where: str, *, several: bool) -> str:
    """Say that the sensors do not know some pieces, with the remedy."""
    if board.tagged:
        return f"The piece on {where} has no tag that belongs in this game. Take it off, or enrol it."
    fault = (
        f"The pieces on {where} fit no colour. Stand each"
        if several
        else f"The piece on {where} fits no colour. Stand it"
    )
    return f"{fault} in the middle of its square. If that does not help, calibrate the board again in the workshop."


class Scenes(ABC, Generic[S]):
    """Makes the scenes of set-up, undo, repair and checks. Each game adds those of its own turns."""

    errands: Mapping[str | None, tuple[Status, str]] = ERRANDS
    """The status and the opening words of each errand, and of a repair."""

    def __init__(self, play: Turn[S]) -> None:
        self.play, self.reader, self.hints, self.game = play, play.reader, play.hints, play.game
        self._supposed: Tracker[S] | None = None

    @property
    def tracker(self) -> Tracker[S]:
        return self._supposed or self.game.tracker

    def supposing(self, tracker: Tracker[S]) -> Self:
        """Return the scenes that there would be if this were believed of the pieces."""
        scenes = copy(self)
        scenes._supposed = tracker
        return scenes

    @abstractmethod
    def turn_scene(self, partly: Partly | None) -> Scene:
        """Return the scene while nothing is wrong: at rest, with pieces in the air, or with a move ``partly`` made."""

    @abstractmethod
    def over_scene(self) -> Scene:
        """Return the scene once the game has ended. Its words are the result that the list of games shows."""

    @abstractmethod
    def name(self, kind: str) -> str:
        """Return a piece in words, such as "red piece (R)"."""

    def facts(self) -> list[str]:
        """Return whose turn it is and the counts, in a few short lines for the board's display."""
        return []

    def decorate(self, scene: Scene) -> None:
        """Add what is always lit, such as whose turn it is."""
        self.light_seats(scene)

    def light_seats(self, scene: Scene, awaited: Collection[int] | None = None) -> None:
        """Light the seats that are awaited, or else the one on turn. At the end light the winners, or all in a draw."""
        game, info = self.game, self.game.info
        if len(game.seats) > 1:
            seats = [info.on_turn(game.state)] if awaited is None else awaited
            ended = game.state.over and (info.winners(game.state) or game.seat_numbers)
            scene.cue("turn", [f"seat.{seat}" for seat in ended or seats])

    def place_name(self, place: str) -> str:
        """Return a place in words."""
        return place

    def light(self, place: str) -> str:
        """Return the site whose LED stands for a place."""
        return place

    def belongs_on(self, place: str) -> str:
        """Return what the game has on a place, in words."""
        return f"the {self.name(self.tracker.layout[place])} on {self.place_name(place)}"

    def scene(self) -> Scene:
        """Return what to show now."""
        tracker = self.tracker
        if self.game.state.over and tracker.errand != "redo":
            scene = self.over_scene()
        elif tracker.guide:
            scene = self.guided_scene(tracker.guide)
        else:
            scene = self.turn_scene(tracker.partly)
        self.decorate(scene)
        if self.game.lesson and not (self.hints.presses or (tracker.guide and scene.status != "over")):
            self._teach(self.game.lesson, scene)
        if tracker.asks_for_check:
            self._add_check(scene, tracker.to_check)
        return scene

    def _teach(self, lesson: Lesson, scene: Scene) -> None:
        game = self.game
        if scene.status == "over":
            scene.words = lesson.closing if game.info.winners(game.state)[:1] == [1] else scene.words
        elif step := lesson.step_after(game.moves):
            self.teach(step, scene)
        elif scene.status == "ready" and not game.seat.computer:
            scene.afresh("That was not the lesson's move. Undo takes it back, or you can play on, with Hint to help.")

    def teach(self, step: LessonStep, scene: Scene) -> None:
        """Say and light a lesson's next move, until the hands have begun it."""
        if step.words and scene.status == "ready":
            state = self.game.state
            scene.afresh(step.words).cue("hint", self.game.info.marked_sites(state, state.parse(step.move)))

    def _add_check(self, scene: Scene, places: Collection[str]) -> None:
        belongs = listed([self.belongs_on(place) for place in places])
        scene.words = f"The sensors could not follow that. Check for {belongs}. {scene.words}".strip()
        colours = {one: self.reader.colour(self.tracker.layout.get(one, "")) for one in places}
        scene.tints |= {place: colour for place, colour in colours.items() if colour in PYRAMIDS}
        scene.cue("check", dict.fromkeys(map(self.light, places)))

    def guided_scene(self, guide: Guide) -> Scene:
        """Light what to lift and where it goes, and mark whatever else will need mending."""
        tracker, step = self.tracker, guide.step
        status, why = self.errands[tracker.errand]
        why = (tracker.wrong and tracker.wrong.why) or why
        if tracker.errand in ("undo", "redo") and guide.strayed:
            status = "wrong"
        elif not (tracker.errand or tracker.wrong):
            status, why = "moving", ""
        scene = Scene(status, f"{why} {self.step_words(guide, step)}".strip())
        scene.cue("take", map(self.light, step.take)).cue("put", map(self.light, step.put))
        if step.unseen:
            scene.cue("take" if step.put else "put", self.light(step.unseen))
        if status in ("wrong", "unsure"):
            scene.cue("wrong", [site for place in guide.misplaced if (site := self.light(place)) not in scene.cues])
        if self.play.can_vouch:
            belongs = listed([self.belongs_on(place) for place in sorted(guide.misplaced)])
            belongs = "every piece as the page shows it" if status == "setup" else belongs
            scene.ask_ok(f"Or press OK once you see {belongs}.")
        return scene

    def step_words(self, guide: Guide, step: Mend) -> str:
        """Return the guide's next step in words."""
        named = (sorted(map(self.place_name, places)) for places in (step.take, step.put))
        take, put = (f"the {len(names)} lit places" if len(names) > MOST_NAMED else listed(names) for names in named)
        if step.kind == STRANGER:
            return stranger_words(self.game.context.board, take, several=len(step.take) > 1)
        piece = self.name(step.kind) if step.kind else "pieces" if len(step.take) > 1 else "piece"
        if step.holding:
            return f"With your other hand lift the {piece} on {take}, for the {self.name(step.holding)}."
        if take and put:
            return f"Move the {piece} from {take} to {put}."
        if take and guide.wants(step.kind):
            return f"Lift the {piece} on {take}."
        if take:
            return f"Take the {piece} on {take} off the board."
        return f"Put one {piece} on each of {put}." if len(step.put) > 1 else f"Put the {piece} on {put}."

    def putting_back(self, pieces: Collection[str], scene: Scene) -> Scene:
        """Light the places of held pieces that no move accounts for, and name them."""
        for piece in pieces:
            scene.say(f"The {self.name(self.tracker.layout[piece])} goes back on {self.place_name(piece)}.")
        return scene.cue("put", map(self.light, pieces))

    def asked(self) -> list[Touch]:
        """Return the touches that the lights are waiting for."""
        if guide := self.tracker.guide:
            step = guide.step
            return [Touch(place, False) for place in step.take] or [Touch(place, True) for place in step.put]
        scene, standing = self.scene(), self.tracker.standing()
        takes = [Touch(site, False) for site in scene.showing("take") if site in standing]
        return [Touch(site, True) for site in scene.showing("put") if site not in standing] or takes

    def wanted(self) -> Mapping[str, str]:
        """Return the kind of piece for each place that the lights ask to have filled. It may name more places."""
        tracker = self.tracker
        return tracker.guide.target if tracker.guide else tracker.layout

    def expected(self) -> Mapping[str, list[str]]:
        """Return the pieces that belong on each place at this point of the turn, sensed or not."""
        return self.reader.arrangement(self.game.state)

    def watched(self, scene: Scene) -> Collection[str]:
        """Return where the next touch is likely, besides the pieces out of place and the sites asked for."""
        return ()

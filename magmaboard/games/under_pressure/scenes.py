"""Which of Under Pressure's cues are shown when."""

from collections.abc import Collection, Mapping

from magmaboard.games.under_pressure import cues, words
from magmaboard.games.under_pressure.hints import UnderPressureHints
from magmaboard.games.under_pressure.kinds import BLOCK, COUNTER, TILE
from magmaboard.games.under_pressure.places import sort_of
from magmaboard.games.under_pressure.play import UnderPressurePlay
from magmaboard.games.under_pressure.searches import is_followed
from magmaboard.lights.scene import Scene
from magmaboard.model import count, listed
from magmaboard.model.lesson import LessonStep
from magmaboard.table.scenes import ERRANDS, Scenes
from magmaboard.tracker import Guide, Mend, Partly, Touch
from rules.under_pressure import Roll, UnderPressure
from rules.under_pressure.maps import COUNTERS


class UnderPressureScenes(Scenes[UnderPressure]):
    """Makes the scenes of a roll, a rotation and an eruption."""

    play: UnderPressurePlay
    hints: UnderPressureHints
    errands = ERRANDS | dict.fromkeys(("undo", "redo"), ("moving", ""))  # The news names the turn.

    def __init__(self, play: UnderPressurePlay) -> None:
        super().__init__(play)
        self._places, self._spread = play.places, cues.distances(play.places.map)

    def name(self, kind: str) -> str:
        return words.piece(kind)

    def place_name(self, place: str) -> str:
        if sort_of(place) == BLOCK:
            # A border has two names, and the players know it by the chamber that its block was put on.
            lines = self.game.line, *self.game.made_again(self.game.line)
            for block in (block for line in lines for block in line.state.blocks.values()):
                if self._places.block_place(block) == place:
                    return words.place(f"{block.tile}.{block.side}")
        return words.MAIN if place in self._places.map.main else words.place(place)

    def light(self, place: str) -> str:
        return self._places.light(place)

    def belongs_on(self, place: str) -> str:
        if place in self._places.map.main:
            return f"{count(COUNTERS - len(self.game.state.chambers), COUNTER)} in {words.MAIN}"
        if sort_of(place) == COUNTER:
            return f"{count(self.game.state.counters[place], COUNTER)} on {place}"
        return super().belongs_on(place)

    def step_words(self, guide: Guide, step: Mend) -> str:
        after_mishap = self.tracker.had_mishap or self.tracker.errand not in ("setup", "undo", "redo")
        return words.mend(step, self.game.state, after_mishap=after_mishap) or super().step_words(guide, step)

    def scene(self) -> Scene:
        tracker = self.tracker
        if not (tracker.guide and tracker.wrong and self._ended_astray()):
            return super().scene()
        self.decorate(scene := self.guided_scene(tracker.guide))
        return scene

    def wanted(self) -> Mapping[str, str]:
        held = [] if self.tracker.guide else [step for way in self.play.progress().ways for step in way.held]
        return {**super().wanted(), **{step.target: COUNTER for step in held}}

    def expected(self) -> Mapping[str, list[str]]:
        expected, guide = dict(super().expected()), self.tracker.guide
        ways = () if self.tracker.errand or self.game.state.over else self.play.progress().ways
        for way in ways[:1]:
            onward = [step for step in way.held if not guide or step.source not in guide.target]
            gone = [step for step in (*way.arrived, *onward) if not step.stopped]
            expected |= {step.source: [] for step in gone}
            for step in gone:
                target = self._places.map.main[0] if step.enters else step.target
                # A counter in the hand waits for its chamber to be left, and is not yet expected there.
                if step.target not in [other.source for other in way.waiting]:
                    expected[target] = [*expected.get(target, ()), *[COUNTER] * step.counters]
        return {place: kinds for place, kinds in expected.items() if kinds}

    def _ended_astray(self) -> bool:
        """Whether the last counters came down outside a Main Chamber that is seen to be empty."""
        main, context = self._places.map.main, self.game.context
        if not (self.game.state.over and context.board.sensed.issuperset(main)):
            return False
        counters = [place for place in context.occupancy.standing if sort_of(place) == COUNTER]
        return bool(counters) and not any(place in main for place in counters)

    def turn_scene(self, partly: Partly | None) -> Scene:
        places, state, helped = self._places, self.game.state, self.game.seat.sees_moves
        progress, die = self.play.progress(), self.play.entries.die
        if die:
            scene = cues.rolled(places, state, die, progress, helped=helped)
        elif progress.rotation:
            scene = cues.rotating(places, state, progress.rotation)
        else:
            scene = Scene("moving", "") if progress.loose else self._resting()
        # After a roll, a block in the hand is on its way to a border, and "put it back" would read as an order.
        laying = [place for place in progress.loose if die and sort_of(place) == BLOCK and helped]
        for place in progress.loose:
            name, back = words.piece(places.layout(state)[place]), f"goes back on {self.place_name(place)}."
            if sort_of(place) == TILE:
                scene.say(f"Lay the tile on {words.place(place)} down again.")
            elif (stack := state.counters.get(place, 1)) > 1:
                scene.say(f"All {stack} counters go back on {place}.")
            else:
                scene.say(f"If not, the {name} {back}" if place in laying else f"The {name} {back}")
            scene.cue("put", places.light(place))
        if self.tracker.had_mishap and any(way.held for way in progress.ways):
            scene.say(words.FETCH)
        under_way = len(progress.loose) > len(laying) or progress.begun
        if self.hints.wanted and not under_way and not self.play.knob.dialled:
            advice = self.hints.hint()
            if self.hints.presses or (advice and advice.move):
                # Once the advice has been followed, the words go back to what is left to do.
                cues.add_hint(scene, places, advice, spoken=not (advice and is_followed(state, advice.move, progress)))
        return scene

    def _resting(self) -> Scene:
        dialled, state, before = self.play.knob.dialled, self.game.state, self.game.line.before
        if isinstance(dialled, str):
            return Scene("ready", f"Press OK to rotate the tile on {dialled}.", asks_for_ok=True).cue("offer", dialled)
        if dialled:
            return Scene("ready", f"Press OK to enter a roll of {dialled}.", asks_for_ok=True)
        real = ", or dial a real die's roll on the knob" if self._places.has_knob else ""
        scene = Scene("ready", words.entry(state) if self.play.just_played else "")
        scene.say(words.merged(before.state, state) if before and self.play.just_played else "")
        die = [site for face in range(1, 7) if (site := f"die.{face}") in self.game.context.board.lit]
        scene.cue("press-roll", die or self.game.context.status_site)
        return scene.say(f"Roll the die{real}.").say("Or rotate one tile." if state.mode == "hard" else "")

    def teach(self, step: LessonStep, scene: Scene) -> None:
        state, die, progress = self.game.state, self.play.entries.die, self.play.progress()
        move = state.parse(step.move)
        if not die and scene.status == "ready" and not self.play.knob.dialled:
            scene.afresh(step.words)
        elif isinstance(move, Roll) and die == move.die and not (progress.begun or is_followed(state, move, progress)):
            cues.light_move(scene.afresh(step.rolled), self._places, state, move)

    def facts(self) -> list[str]:
        state, die = self.game.state, self.play.entries.die
        inside = COUNTERS - len(state.chambers)
        return [
            f"Turn {state.turns + (not state.over)}" + (f"  Die {die}" if die else ""),
            f"In {inside}/4  Gauge {state.gauge}/3",
        ]

    def over_scene(self) -> Scene:
        return Scene("over", words.ending(self.game.state))

    def decorate(self, scene: Scene) -> None:
        state, play, die = self.game.state, self.play, self.play.entries.die
        pointing = state.spinner
        if not (self.tracker.errand or state.over):
            progress = play.progress()
            settled = progress.way and not self._places.senses_spinner
            pointing = progress.ways[0].direction if settled else progress.pointing or ""
            if progress.wrong and die and pointing not in (allowed := state.directions(die)):
                scene.cue("choice", [f"spinner.{direction}" for direction in allowed])
        scene.cue("points", [f"spinner.{pointing}"] if pointing else [])
        scene.cue("reached", [f"gauge.{step}" for step in range(1, state.gauge + 1)])
        cue, faces = ("offer", dialled) if isinstance(dialled := play.knob.dialled, int) else ("rolled", die or 0)
        scene.cue(cue, [f"die.{face}" for face in range(1, faces + 1)])
        if scene.status == "setup" and state.blocks and not self._places.senses_blocks:
            scene.say(f"Also put {listed([words.put(block) for block in state.blocks.values()])}.")
        if play.just_played:
            scene.show = cues.eruption(state, self._spread, (play.just_played, self.tracker.moved_by))
        if (news := play.news or play.reminder()) and scene.status != "over":
            scene.words = f"{news} {scene.words}"

    def asked(self) -> list[Touch]:
        if self.tracker.guide:
            return super().asked()
        progress = self.play.progress()
        asked = [Touch(place, True) for place in progress.loose]
        if way := progress.way:
            waiting = [step.source for step in way.waiting]
            asked += [Touch(step.target, True) for step in way.due]
            if self._places.senses_spinner and progress.pointing != way.direction:
                asked.append(Touch(f"spinner.{progress.pointing or way.direction}", progress.pointing is None))
            return asked or [Touch(source, False) for source in waiting]
        return asked

    def watched(self, scene: Scene) -> Collection[str]:
        targets = [step.target for way in self.play.progress().ways for step in way.steps]
        return [*self.game.state.chambers, *targets, *(touch.place for touch in self.asked())]

"""The half of a sitting that takes entries: the buttons, the knob, and the page's stand-ins for them."""

from dataclasses import replace
from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.entries import Entries, Stop, openings, stops
from magmaboard.games.under_pressure.places import COUNTER
from magmaboard.games.under_pressure.progress import legal_blocks
from magmaboard.games.under_pressure.turns import Turns
from magmaboard.model.actions import Action
from magmaboard.model.types import Viewer
from magmaboard.model.words import listed
from magmaboard.table.changes import CARRY_MS
from rules.setup import choice, number
from rules.under_pressure import SIDES, Block, Roll, Rotate, UnderPressure
from rules.under_pressure.maps import COUNTERS


class Controls(Turns):
    """Whatever the board does not sense is entered here, and saved with the game."""

    news = ""
    """An answer to the last press, which stands until the next touch or entry."""

    def enter(self, entries: Entries) -> None:
        """Take new entries. They close the turn before, or whichever reading of this one had ended."""
        self._note(entries)
        self.tracker.keep()
        self.tracker.reread()
        self.follow()

    def _note(self, entries: Entries) -> None:
        self.entries, self.notes["turn"], self.news = entries, entries.as_note(), ""

    # The knob

    @property
    def knob_stops(self) -> tuple[Stop, ...]:
        """What the knob chooses after a roll. With nothing to choose it stays with the die, to correct it."""
        die, kit = self.turn_entries.die, self.kit
        if not die or (kit.senses_spinner and kit.senses_blocks):
            return ()
        pointing = self.progress().pointing if kit.senses_spinner else None
        return stops(self.state, die, pointing, directions=not kit.senses_spinner, blocks=not kit.senses_blocks)

    @property
    def knob_stop(self) -> int:
        """Where among those the knob stands."""
        stops_, entries = self.knob_stops, self.turn_entries
        # The page can enter a direction that is forced, or a block before a direction. Neither has a stop.
        near = (Stop(entries.direction, entries.block), Stop(None, entries.block), Stop(None))
        return next(stops_.index(stop) for stop in near if stop in stops_)

    @property
    def knob_openings(self) -> tuple[int | str | None, ...]:
        """What the knob chooses before a roll."""
        return openings(self.state, tiles=self.state.mode == "hard" and not self.kit.senses_tiles)

    @property
    def dialled(self) -> int | str | None:
        """The face or the tile that the knob shows, and that a press would take."""
        return self.knob_openings[self.entries.dial % len(self.knob_openings)]

    def turn(self, steps: int) -> None:
        entries = self.turn_entries
        if self.state.over or self.tracker.errand:
            return
        if stops_ := self.knob_stops:
            index = self.knob_stop + steps
            # Blocks alone go round. With two directions the ends hold, or a long turn would swing the spinner over.
            stop = stops_[index % len(stops_) if stops_[0] == Stop(None) else min(max(index, 0), len(stops_) - 1)]
            self.enter(replace(entries, direction=stop.direction, block=stop.block, dial=0))
        elif entries.tile:
            self.enter(replace(entries, steps=(entries.steps + steps - 1) % 5 + 1))
        else:
            self._note(replace(self.entries, dial=(self.entries.dial + steps) % len(self.knob_openings)))

    # The buttons

    def press(self, button: str) -> None:
        dialled, (line, lifted) = self.dialled, self.ended_by_lift
        rolls = button == "roll" or (button == "ok" and isinstance(dialled, int))
        if rolls and line is self.line and abs(self.context.pressed_at - lifted) < CARRY_MS:
            self._note(replace(self.entries, dial=0))
            self.news = "The last counter was still in the air, so that roll does not count."
            return
        if button not in ("ok", "roll") or self.state.over:
            super().press(button)
            return
        if button == "ok":
            self.vouch()
        try:
            if dialled:
                self._note(replace(self.entries, dial=0))
            if isinstance(dialled, str) and button == "ok":
                self._rotate(Rotate(dialled, 1))
            elif rolls:
                self._roll(dialled if isinstance(dialled, int) else None)
            else:
                self._end_turn()
        except Refused as refusal:
            self.news = str(refusal)

    def undo(self) -> None:
        entries, before = self.turn_entries, self.state
        if self.dialled:
            self._note(replace(self.entries, dial=0))
            return
        self._note(Entries())
        self.hint_presses = 0
        if entries.die or entries.tile:
            self.tracker.lead("undo")
            self.follow()
            block = f" The {entries.block.token} block goes back where it was." if entries.block else ""
            self.news = f"The {f'roll of {entries.die}' if entries.die else 'rotation'} is taken back.{block}"
        else:
            last = self.line
            super().undo()
            if self.line is last.before:
                self.news = f"Took back {last.move}. {self._unsensed_undoing(last.move, before)}".strip()
        # The lights cannot tell a stack from a counter, so with stacks about this is a repair like any other.
        self.handling.mishap |= self.tracker.guide is not None and len(before.counters) < COUNTERS

    def _unsensed_undoing(self, move: Any, was: UnderPressure) -> str:
        """What must go back that the lights cannot lead, since no sensor would see it."""
        state, kit = self.state, self.kit
        if isinstance(move, Rotate):
            return "" if kit.senses_tiles else f"Turn the tile on {move.tile} {words.sides(-move.steps)}."
        assert isinstance(move, Roll)
        said = []
        if move.block and not kit.senses_blocks:
            old = state.blocks.get(move.block.token)
            said.append(f"Put {words.put(old) if old else f'the {move.block.token} block on the mat'}.")
        shared = [site for site, count in state.counters.items() if was.counters.get(site, count) != count]
        said += [f"{site} keeps {state.counters[site]} of the counters." for site in shared]
        return " ".join(said)

    def _roll(self, die: int | None) -> None:
        """Begin a turn with a real die's face, or else with the companion's own."""
        self._in_play()
        progress = self.progress()
        if progress.rotation:
            raise Refused("A rotation is a whole turn. Press OK to end it before you roll.")
        # A real die that was entered wrongly may be entered again, until a counter has been lifted.
        begun = any(march.arrived or march.held or march.strays for march in progress.marches)
        if self.turn_entries.die and (die is None or begun):
            forgotten = [step.source for step in progress.march.waiting] if progress.march else []
            still = f" {listed(forgotten)} {'have' if forgotten[1:] else 'has'} yet to move." if forgotten else ""
            held = " A counter is still in the air." * any(march.held for march in progress.marches)
            raise Refused(f"Finish this turn before the next roll.{still or held}")
        if COUNTER in self.tracker.held():
            raise Refused("A counter is still in the air. Put it down before the next roll.")
        self.hint_presses = 0
        self.enter(Entries(self.line.length, die or self.context.rng.randint(1, 6)))

    def _rotate(self, rotation: Rotate) -> None:
        self._in_play()
        if self.turn_entries.die:
            raise Refused("A tile is rotated instead of rolling. Undo takes the roll back.")
        self.state.play(rotation)
        self.enter(Entries(self.line.length, tile=rotation.tile, steps=rotation.steps))

    def _end_turn(self) -> bool:
        if self.tracker.guide or not self.progress().needs_ok:
            return False
        self.news = ""
        self.tracker.keep()
        self.tracker.reread("ok")
        self.tracker.keep()
        self.follow()
        return True

    def _in_play(self) -> None:
        if self.state.over:
            raise Refused("The game is over.")
        if self.tracker.errand:
            raise Refused("First set the pieces as the lights show.")

    # The page

    def do_roll(self, viewer: Viewer, action: Action) -> None:
        self._roll(None if action.get("die") is None else number(action, "die", 1, 6))

    def do_spin(self, viewer: Viewer, action: Action) -> None:
        entries = self._rolled("the spinner", sensed=self.kit.senses_spinner)
        allowed, direction = self.state.directions(entries.die or 0), choice(action, "direction", SIDES)
        if direction not in allowed:
            raise Refused(f"A {entries.die} turns the spinner from {self.state.spinner} to {' or '.join(allowed)}.")
        self.enter(replace(entries, direction=direction))

    def do_block(self, viewer: Viewer, action: Action) -> None:
        entries, block = self._rolled("a block", sensed=self.kit.senses_blocks), None
        if action.get("token") is not None:
            tile = choice(action, "tile", self.kit.map.tiles)
            block = Block(choice(action, "token", SIDES), tile, choice(action, "side", SIDES))
            if block not in legal_blocks(self.state):
                self.state.steps(self.state.spinner, block)  # The rules say why not.
        self.enter(replace(entries, block=block))

    def do_rotate(self, viewer: Viewer, action: Action) -> None:
        if self.kit.senses_tiles:
            raise Refused("This board senses its tiles, so turn the tile itself.")
        if steps := number(action, "steps", 0, 5):
            self._rotate(Rotate(choice(action, "tile", self.kit.map.tiles), steps))
        elif self.turn_entries.tile:
            self.enter(Entries())

    def do_end_turn(self, viewer: Viewer, action: Action) -> None:
        if not self._end_turn():
            raise Refused("The turn is not finished yet. The lights show what is left to do.")

    def _rolled(self, what: str, *, sensed: bool) -> Entries:
        self._in_play()
        if sensed:
            raise Refused(f"This board senses {what}, so move it by hand.")
        if not self.turn_entries.die:
            raise Refused("Roll the die first.")
        return self.turn_entries

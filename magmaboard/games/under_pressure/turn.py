"""Under Pressure's turn: the buttons, the knob, and the page's stand-ins for them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from magmaboard.errors import Refused
from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.counters import ends_unseen, steps_of
from magmaboard.games.under_pressure.dealing import Laying
from magmaboard.games.under_pressure.hints import UnderPressureHints
from magmaboard.games.under_pressure.kinds import COUNTER
from magmaboard.games.under_pressure.knob import Knob
from magmaboard.games.under_pressure.notes import Entries, UnderPressureNotes
from magmaboard.games.under_pressure.progress import Progress, legal_blocks
from magmaboard.games.under_pressure.reader import UnderPressureReader
from magmaboard.games.under_pressure.touches import TouchSorter
from magmaboard.model import Line, listed
from magmaboard.model.actions import Who, Word, action, one_of
from magmaboard.table import Restore, Touch, Turn
from magmaboard.table.changes import CARRY_MS
from rules.under_pressure import SIDES, Block, Move, Roll, Rotate, UnderPressure
from rules.under_pressure.maps import COUNTERS


class UnderPressureTurn(Turn[UnderPressure]):
    """Takes the roll, and whatever else of a turn the board does not sense. Those entries are saved with the game."""

    reader: UnderPressureReader
    uses_knob = True

    def __init__(self, hints: UnderPressureHints, notes: UnderPressureNotes) -> None:
        super().__init__(hints)
        self.notes, self.places = notes, self.reader.places
        self.knob = Knob(self.game, self.places, notes, self.progress)
        self.borrower = Laying(self, self.places, notes) if notes.to_lay else None
        self.news = ""
        """An answer to the last press, which stands until the next touch or entry."""
        self.occasion: object = None
        """A new object for each turn that has just been played, so that its eruption is shown once."""
        self.joined: dict[str, str] = {}
        """For the last takeback: the stack that each chamber's counters had joined, unseen."""
        self._sorter = TouchSorter(self.follower, self.reader, self.checkpoint)

    @property
    def entries(self) -> Entries:
        """What has been entered of the turn now in play."""
        return self.notes.entries(self.game.line)

    @property
    def moment(self) -> object:
        return self.game.line, self.notes.turn

    def progress(self) -> Progress:
        """Return how far that turn has got."""
        return self.reader.progress(self.follower.tracker.best.placing)

    # The sensors

    def touch(self, touch: Touch) -> None:
        if self.places.follows(touch.place) and not self.follower.tracker.errand:
            self.news = ""
        self._sorter.touch(touch)

    def checkpoint(self) -> Restore:
        restore_game, own = super().checkpoint(), (self._sorter.last_landing, self.news, self.occasion)

        def restore() -> None:
            restore_game()
            self._sorter.last_landing, self.news, self.occasion = own

        return restore

    def drop_checkpoints(self) -> None:
        self._sorter.last_landing = None

    def moved(self, before: Line[UnderPressure]) -> None:
        self.occasion = None if before.before is self.game.line else object()

    def catch_up(self, missed: Sequence[Touch]) -> None:
        if self.entries.die and not self.follower.tracker.guide:
            self.follower.tracker.reread()  # The roll began a turn, so the tracker may carry that turn on.
        super().catch_up([touch._replace(kind=None) for touch in missed if self.places.follows(touch.place)])

    def unseen(self, sites: Collection[str], asked: Touch | None) -> Touch | None:
        if asked or self.follower.tracker.guide or not self.places.senses_spinner:
            return asked
        # While two directions are open the lights ask for neither, but a spinner that fails must still be turned.
        progress = self.progress()
        unseen = [place for way in progress.ways if (place := f"spinner.{way.direction}") in sites]
        if progress.pointing is None:
            return Touch(unseen[0], True) if unseen else None
        pointer = f"spinner.{progress.pointing}"
        stale = progress.pointing not in [way.direction for way in progress.ways]
        return Touch(pointer, False) if unseen and stale and pointer in sites else None

    def tap(self, tag: str) -> None:
        """Ignore the pad, which only names tiles while they are being laid."""

    def lay_out(self) -> None:
        super().lay_out()
        if self.game.state.mode == "hard":  # Another game may have been dealt on these chambers since.
            self.notes.to_lay, self.notes.rings = list(self.places.map.tiles), dict(self.places.rings)
            self.borrower = Laying(self, self.places, self.notes)

    def settle(self) -> None:
        if self.borrower:
            self.borrower, self.notes.to_lay, self.notes.rings = None, [], dict(self.places.rings)
        super().settle()

    # The controls

    def dial(self, steps: int) -> None:
        if self.game.state.over or self.follower.tracker.errand:
            return
        if entries := self.knob.turned(steps):
            self._enter(entries)
        else:
            self._set_dial((self.notes.turn.dial + steps) % len(self.knob.openings))

    @property
    def pressed_early(self) -> bool:
        line, lifted = self._sorter.ended_by_lift
        return line is self.game.line and abs(self.game.context.pressed_at - lifted) < CARRY_MS

    def press(self, button: str) -> None:
        dialled = self.knob.dialled
        rolls = button == "roll" or (button == "ok" and isinstance(dialled, int))
        if rolls and self.pressed_early:
            self._set_dial(0)
            self.news = "The last counter was still in the air, so that roll does not count."
            return
        if button not in ("ok", "roll") or self.game.state.over:
            super().press(button)
            return
        if button == "ok":
            self.vouch()
        try:
            if dialled:
                self._set_dial(0)
            if isinstance(dialled, str) and button == "ok":
                self._rotate(Rotate(dialled, 1))
            elif rolls:
                self._roll(dialled if isinstance(dialled, int) else None)
            elif self._may_end_turn:
                self._end_turn()
        except Refused as refusal:
            self.news = str(refusal)

    def undo(self) -> None:
        entries, last = self.entries, self.game.line
        if self.knob.dialled:
            self._set_dial(0)
            return
        ways = () if self.follower.tracker.errand else self.progress().ways
        self.joined = {step.source: step.target for way in ways for step in way.arrived if ends_unseen(step, way.steps)}
        self.notes.turn, self.news, self.hints.presses = Entries(), "", 0
        if entries.die or entries.tile:
            self.follower.lead("undo")
            block = f" The {entries.block.token} block goes back where it was." if entries.block else ""
            self.news = f"The {f'roll of {entries.die}' if entries.die else 'rotation'} is taken back.{block}"
        else:
            super().undo()
            if self.game.line is last.before:
                move = last.move
                steps = steps_of(self.game.state, last.state.spinner, move.block) if isinstance(move, Roll) else ()
                self.joined = {step.source: step.target for step in steps if ends_unseen(step, steps)}
                self.news = f"Took back {words.turn(move)}. {self._unsensed_change(move, last.state, -1)}".strip()
        self._mind_stacks(last.state)

    def redone(self) -> dict[str, Line[UnderPressure]]:
        return {} if self.entries.die or self.entries.tile else super().redone()

    def redo(self, line: Line[UnderPressure]) -> None:
        was, self.notes.turn = self.game.state, Entries()
        super().redo(line)
        self.news = f"Redid {words.turn(line.move)}. {self._unsensed_change(line.move, was, 1)}".strip()
        self._mind_stacks(line.state)

    def _mind_stacks(self, later: UnderPressure) -> None:
        """Count a led move as a repair if there are stacks about, since the lights cannot tell one from a counter."""
        self.follower.handling.mishap |= self.follower.tracker.guide is not None and len(later.counters) < COUNTERS

    def _unsensed_change(self, move: Move, was: UnderPressure, sign: int) -> str:
        """Say what the lights cannot lead of a move, or with a ``sign`` of -1 of its takeback. No sensor sees it."""
        state, places, said = self.game.state, self.places, [self.reminder()]
        if isinstance(move, Rotate) and not places.senses_tiles:
            said = [self.reminder(but=move.tile), f"Turn the tile on {move.tile} {words.sides(sign * move.steps)}."]
            self.notes.unconfirmed.append(move.tile)
        elif isinstance(move, Roll) and move.block and not places.senses_blocks:
            said = [self.reminder(but=move.block.token), f"Put {words.block_now(state, move.block.token)}."]
            self.notes.unconfirmed.append(move.block.token)
        shared = [site for site, count in state.counters.items() if sign < 0 and was.counters.get(site, count) != count]
        said += [f"{site} keeps {state.counters[site]} of the counters." for site in shared]
        return " ".join(filter(None, said))

    def reminder(self, but: str = "") -> str:
        """Say how the tiles and blocks must stand that earlier presses of Undo or Redo changed unseen."""
        state, names = self.game.state, dict.fromkeys(name for name in self.notes.unconfirmed if name != but)
        stand = [words.block_now(state, name) if name in SIDES else words.tile_now(state, name) for name in names]
        return f"Check for {listed(stand)}." if stand else ""

    @action("roll", Who.ON_TURN)
    def _roll(self, die: Annotated[int, Field(ge=1, le=6)] | None = None) -> None:
        """Begin a turn with a real die's face, or else with the companion's own."""
        self._in_play()
        progress = self.progress()
        if progress.rotation:
            raise Refused("A rotation is a whole turn. Press OK to end it before you roll.")
        # A real die that was entered wrongly may be entered again, until a counter has been lifted.
        begun = any(way.arrived or way.held or way.strays for way in progress.ways)
        if self.entries.die and (die is None or begun):
            forgotten = [step.source for step in progress.way.waiting] if progress.way else []
            still = f" {listed(forgotten)} {'have' if forgotten[1:] else 'has'} yet to move." if forgotten else ""
            held = " A counter is still in the air." * any(way.held for way in progress.ways)
            raise Refused(f"Finish this turn before the next roll.{still or held}")
        if COUNTER in self.follower.tracker.held():
            raise Refused("A counter is still in the air. Put it down before the next roll.")
        self.hints.presses = 0
        self._enter(Entries(self.game.line.length, die or self.game.context.rng.randint(1, 6)))

    def _rotate(self, rotation: Rotate) -> None:
        self._in_play()
        if self.entries.die:
            raise Refused("A tile is rotated instead of rolling. Undo takes the roll back.")
        self.game.state.play(rotation)
        self._enter(Entries(self.game.line.length, tile=rotation.tile, steps=rotation.steps))

    @property
    def _may_end_turn(self) -> bool:
        return not self.follower.tracker.guide and self.progress().needs_ok

    @action("end-turn", Who.ON_TURN)
    def _end_turn(self) -> None:
        if not self._may_end_turn:
            raise Refused("The turn is not finished yet. The lights show what is left to do.")
        self.news = ""
        self.follower.tracker.keep()
        self.follower.reread("ok")
        self.follower.tracker.keep()

    @action("spin", Who.ON_TURN)
    def _spin(self, direction: Word) -> None:
        entries, state = self._rolled("the spinner", sensed=self.places.senses_spinner), self.game.state
        if one_of("direction", direction, SIDES) not in (allowed := state.directions(entries.die or 0)):
            raise Refused(f"A {entries.die} turns the spinner from {state.spinner} to {' or '.join(allowed)}.")
        self._enter(replace(entries, direction=direction))

    @action("block", Who.ON_TURN)
    def _block(self, token: Word | None = None, tile: Word = "", side: Word = "") -> None:
        entries, state, block = self._rolled("a block", sensed=self.places.senses_blocks), self.game.state, None
        if token is not None:
            tile = one_of("tile", tile, state.map.tiles)
            block = Block(one_of("token", token, SIDES), tile, one_of("side", side, SIDES))
            if block not in legal_blocks(state):
                state.steps(state.spinner, block)  # The rules say why not.
        self._enter(replace(entries, block=block))

    @action("rotate", Who.ON_TURN)
    def _rotate_by_page(self, steps: Annotated[int, Field(ge=0, le=5)], tile: Word = "") -> None:
        if self.places.senses_tiles:
            raise Refused("This board senses its tiles, so turn the tile itself.")
        if steps:
            self._rotate(Rotate(one_of("tile", tile, self.places.map.tiles), steps))
        elif self.entries.tile:
            self._enter(Entries())

    def _enter(self, entries: Entries) -> None:
        """Take new entries. They close the turn before, or whichever reading of this one had ended."""
        self.notes.turn, self.notes.unconfirmed, self.news = entries, [], ""
        self.follower.tracker.keep()
        self.follower.reread()

    def _set_dial(self, stop: int) -> None:
        self.notes.turn, self.news = replace(self.notes.turn, dial=stop), ""

    def _in_play(self) -> None:
        if self.game.state.over:
            raise Refused("The game is over.")
        if self.follower.tracker.errand:
            raise Refused("First set the pieces as the lights show.")

    def _rolled(self, what: str, *, sensed: bool) -> Entries:
        self._in_play()
        if sensed:
            raise Refused(f"This board senses {what}, so move it by hand.")
        if not self.entries.die:
            raise Refused("Roll the die first.")
        return self.entries

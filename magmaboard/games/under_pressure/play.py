"""Under Pressure's turn: the buttons, the knob, and the page's stand-ins for them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from magmaboard.errors import Refused
from magmaboard.games.under_pressure import words
from magmaboard.games.under_pressure.counters import steps_of
from magmaboard.games.under_pressure.dealing import Laying
from magmaboard.games.under_pressure.hints import UnderPressureHints
from magmaboard.games.under_pressure.kinds import BLOCK, COUNTER
from magmaboard.games.under_pressure.knob import Knob
from magmaboard.games.under_pressure.notes import Entries, UnderPressureNotes
from magmaboard.games.under_pressure.piles import Piles, before_steps, in_mid_turn, piles_of, restacking
from magmaboard.games.under_pressure.places import hex_of, sort_of
from magmaboard.games.under_pressure.progress import Progress, legal_blocks
from magmaboard.games.under_pressure.reader import UnderPressureReader
from magmaboard.model import Line, listed
from magmaboard.model.actions import Who, Word, action, one_of
from magmaboard.table import Play
from magmaboard.tracker import Mend, Touch
from magmaboard.tracker.plausibility import CARRY_MS, OVERLAP_MS
from rules.under_pressure import SIDES, Block, Move, Roll, Rotate, UnderPressure
from rules.under_pressure.maps import COUNTERS


class UnderPressurePlay(Play[UnderPressure]):
    """Takes the roll, and whatever else of a turn the board does not sense. Those entries are saved with the game."""

    reader: UnderPressureReader

    def __init__(self, reader: UnderPressureReader, hints: UnderPressureHints, notes: UnderPressureNotes) -> None:
        super().__init__(reader, hints)
        self.notes, self.places = notes, self.reader.places
        self.knob = Knob(self.game, self.places, notes, self.progress)
        self.borrower = Laying(self, self.places, notes) if notes.to_lay else None
        self._news = "", 0
        self.just_played: Line[UnderPressure] | None = None
        """The last turn that was played at this table, whose eruption is shown once."""

    @property
    def news(self) -> str:
        """An answer to the last press, which stands until the next entry, or touch that the lights did not lead."""
        return self._news[0] if self._news[1] == self.tracker.touches else ""

    @news.setter
    def news(self, words: str) -> None:
        self._news = words, self.tracker.touches

    @property
    def entries(self) -> Entries:
        """What has been entered of the turn now in play."""
        return self.notes.entries(self.game.line)

    @property
    def moment(self) -> object:
        return self.game.line, self.notes.turn

    def progress(self) -> Progress:
        """Return how far that turn has got."""
        return self.reader.progress(self.tracker.placing)

    # The sensors

    def touch(self, touch: Touch) -> None:
        """Leave out the places that the game does not read, and name the pieces that their places give away."""
        place, places = touch.place, self.places
        for source in touch.sources:
            # The Main Chamber is not followed, so a counter that slides out of it would seem to be a fifth.
            if source in places.map.main and source in self.tracker.standing():
                super().touch(Touch(source, False, at=touch.at))
        if places.follows(place) or (place in places.map.main and self._is_early_in_main(touch)):
            # A block that no hand was seen to lift is taken to be the one whose place it comes to.
            carried = hex_of(place) == "mat" and any(kind.startswith(BLOCK) for kind in self.tracker.held())
            kind = None if carried else self.reader.evident_kind(place, touch.kind)
            together = tuple(filter(places.follows, touch.together)) or touch.together * touch.blink
            super().touch(touch._replace(kind=kind, together=together).sliding_from(places.follows))
        elif place in places.map.main and (before := self.game.line.before) and len(before.state.chambers) < COUNTERS:
            self.note_unfollowed(touch)

    def _is_early_in_main(self, touch: Touch) -> bool:
        """Whether this is a counter in the Main Chamber while none belongs there, so that its sensor can tell."""
        tracker = self.tracker
        if not touch.landed or touch.blink:
            return touch.place in tracker.standing()
        if tracker.errand or len(self.state.chambers) < COUNTERS or COUNTER not in tracker.held():
            return False
        return not any(step.enters for way in self.progress().ways for step in way.steps)

    def moved(self, before: Line[UnderPressure]) -> None:
        self.just_played = None if before.before is self.game.line else self.game.line

    def catch_up(self, missed: Sequence[Touch] = ()) -> None:
        if self.entries.die and not self.tracker.guide:
            self.reread()  # The roll began a turn, so the tracker may carry that turn on.
        super().catch_up([touch._replace(kind=None) for touch in missed if self.places.follows(touch.place)])

    def unseen(self, sites: Collection[str]) -> Touch | None:
        if (asked := super().unseen(sites)) or self.tracker.guide or not self.places.senses_spinner:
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
        if self.state.mode == "hard":  # Another game may have been dealt on these chambers since.
            self.notes.to_lay, self.notes.rings = list(self.places.map.tiles), dict(self.places.rings)
            self.borrower = Laying(self, self.places, self.notes)

    def settle(self, line: Line[UnderPressure] | None = None) -> None:
        if self.borrower:
            self.borrower, self.notes.to_lay, self.notes.rings = None, [], dict(self.places.rings)
        super().settle(line)

    # The controls

    @property
    def uses_knob(self) -> bool:
        return not self.state.over

    def dial(self, steps: int) -> None:
        if self.state.over or self.tracker.errand:
            return
        if entries := self.knob.turned(steps):
            self._enter(entries)
        else:
            self._set_dial((self.notes.turn.dial + steps) % len(self.knob.openings))

    @property
    def _pressed_early(self) -> bool:
        """Whether the latest press came while the hand that ended the last turn was still carrying its piece."""
        line, last = self.just_played, self.tracker.moved_by
        if not (line and line.before) or len(line.state.counters) == len(line.before.state.counters):
            return False  # Every counter was seen to land.
        # A landing that is taken for a slide stands for the lift that follows it too.
        ms = CARRY_MS + OVERLAP_MS if last.sources else 0 if last.landed else CARRY_MS
        return abs(self.context.pressed_at - last.at) < ms

    def press(self, button: str) -> None:
        dialled = self.knob.dialled
        rolls = button == "roll" or (button == "ok" and isinstance(dialled, int))
        if rolls and self._pressed_early:
            self._set_dial(0)
            self.news = "The last counter was still in the air, so that roll does not count."
            return
        if button not in ("ok", "roll") or self.state.over:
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
        self.hints.asked = last, 0
        if entries.die or entries.tile:
            self.lead("undo")
            self.notes.turn = Entries()
            self.reread()
            block = f" The {entries.block.token} block goes back where it was." if entries.block else ""
            self.news = f"The {f'roll of {entries.die}' if entries.die else 'rotation'} is taken back.{block}"
            return
        self.notes.turn, self.news = Entries(), ""
        super().undo()
        if self.game.line is last.before:
            self.news = f"Took back {words.turn(last.move)}. {self._unsensed_change(last.move, -1)}".strip()

    def plan(self, line: Line[UnderPressure]) -> list[Mend]:
        """Count the counters out wherever there is a stack, since the shortest way for switches would mix them up."""
        piles, wanted, main = self._piles(), piles_of(line.state), self.places.map.main[0]
        if piles.total() > COUNTERS or all(count == 1 and place != main for place, count in (piles | wanted).items()):
            return []
        later = max(line, self.game.line, key=lambda one: one.length)
        steps = [step for way in self.progress().ways[:1] for step in way.steps]
        if later.before and isinstance(later.move, Roll) and not steps:
            steps = [*steps_of(later.before.state, later.state.spinner, later.move.block)]
        return [*restacking(piles, wanted, main, [{one.source, main if one.enters else one.target} for one in steps])]

    def _piles(self) -> Piles:
        """Return where the counters are believed to be. The rest are in the hands."""
        piles, guide, main = piles_of(self.state), self.tracker.guide, self.places.map.main[0]
        if guide and not guide.plan:
            chambers = [place for place in guide.board if sort_of(place) == COUNTER]
            return Counter({place: piles[place] or 1 for place in chambers} | {main: piles[main]})
        return before_steps(piles, guide.plan) if guide else in_mid_turn(piles, self.progress().ways[:1], main)

    def redone(self) -> dict[str, Line[UnderPressure]]:
        return {} if self.entries.die or self.entries.tile else super().redone()

    def redo(self, line: Line[UnderPressure]) -> None:
        self.notes.turn = Entries()
        super().redo(line)
        self.news = f"Redid {words.turn(line.move)}. {self._unsensed_change(line.move, 1)}".strip()

    def _unsensed_change(self, move: Move, sign: int) -> str:
        """Say what the lights cannot lead of a move, or with a ``sign`` of -1 of its takeback. No sensor sees it."""
        state, places, said = self.state, self.places, [self.reminder()]
        if isinstance(move, Rotate) and not places.senses_tiles:
            said = [self.reminder(but=move.tile), f"Turn the tile on {move.tile} {words.sides(sign * move.steps)}."]
            self.notes.unconfirmed.append(move.tile)
        elif isinstance(move, Roll) and move.block and not places.senses_blocks:
            said = [self.reminder(but=move.block.token), f"Put {words.block_now(state, move.block.token)}."]
            self.notes.unconfirmed.append(move.block.token)
        return " ".join(filter(None, said))

    def reminder(self, but: str = "") -> str:
        """Say how the tiles and blocks must stand that earlier presses of Undo or Redo changed unseen."""
        state, names = self.state, dict.fromkeys(name for name in self.notes.unconfirmed if name != but)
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
        if COUNTER in self.tracker.held():
            raise Refused("A counter is still in the air. Put it down before the next roll.")
        self.hints.asked = self.game.line, 0
        self._enter(Entries(self.game.line.length, die or self._own_die()))

    def _own_die(self) -> int:
        step = self.game.lesson and self.game.lesson.step_after(self.game.moves)
        move = step and self.state.parse(step.move)
        return move.die if isinstance(move, Roll) else self.context.rng.randint(1, 6)

    def _rotate(self, rotation: Rotate) -> None:
        self._in_play()
        if self.entries.die:
            raise Refused("A tile is rotated instead of rolling. Undo takes the roll back.")
        self.state.play(rotation)
        self._enter(Entries(self.game.line.length, tile=rotation.tile, steps=rotation.steps))

    @property
    def _may_end_turn(self) -> bool:
        return not self.tracker.guide and self.progress().needs_ok

    @action("end-turn", Who.ON_TURN)
    def _end_turn(self) -> None:
        if not self._may_end_turn:
            raise Refused("The turn is not finished yet. The lights show what is left to do.")
        self.news = ""
        self.close_moves()
        self.reread("ok")
        self.close_moves()

    @action("spin", Who.ON_TURN)
    def _spin(self, direction: Word) -> None:
        entries, state = self._rolled("the spinner", sensed=self.places.senses_spinner), self.state
        if one_of("direction", direction, SIDES) not in (allowed := state.directions(entries.die or 0)):
            raise Refused(f"A {entries.die} turns the spinner from {state.spinner} to {' or '.join(allowed)}.")
        self._enter(replace(entries, direction=direction))

    @action("block", Who.ON_TURN)
    def _block(self, token: Word | None = None, tile: Word = "", side: Word = "") -> None:
        entries, state, block = self._rolled("a block", sensed=self.places.senses_blocks), self.state, None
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
        self.close_moves()
        self.reread()

    def _set_dial(self, stop: int) -> None:
        self.notes.turn, self.news = replace(self.notes.turn, dial=stop), ""

    def _in_play(self) -> None:
        if self.state.over:
            raise Refused("The game is over.")
        if self.tracker.errand:
            raise Refused("First set the pieces as the lights show.")

    def _rolled(self, what: str, *, sensed: bool) -> Entries:
        self._in_play()
        if sensed:
            raise Refused(f"This board senses {what}, so move it by hand.")
        if not self.entries.die:
            raise Refused("Roll the die first.")
        return self.entries

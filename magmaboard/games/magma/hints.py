"""What is known of the way home from each position: hints, the coach's grades, par, and the companion's flows."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any

from magmaboard.games.magma import searches
from magmaboard.games.magma.bests import bests
from magmaboard.games.magma.searches import Way
from magmaboard.model import Line, count
from magmaboard.table import Hints, OpenGame, Search
from rules.magma import SCRAMBLE_FLOWS, Flow, Magma
from rules.magma.board import after

GOOD_WITHIN = 2
"""The coach calls a flow good if it costs at most this many more than the best."""


@dataclass(frozen=True)
class Par:
    """The length of the best line found for a deal, and how many flows any line must have."""

    flows: int
    at_least: int
    proved: bool


@dataclass
class MagmaNotes:
    """What a saved game of Magma keeps of the help that it has had."""

    pars: dict[str, Par] = field(default_factory=dict)
    """By the position that was dealt."""
    coached: bool = False


class MagmaHints(Hints[Magma]):
    """Keeps the shortest line known from each position, and scores a game that was solved without help."""

    def __init__(self, game: OpenGame[Magma]) -> None:
        super().__init__(game)
        self._notes, self._deal = self.game.read_notes(MagmaNotes), self._dealt()
        self._shown: Way | None = None
        others = (score for id, score in game.context.scores.items() if id != game.id)
        self.earlier_best = {score["key"]: score["flows"] for score in bests(others)}.get(game.state.design)
        """The fewest flows in which any other deal of this design was solved without help."""

    @property
    def available(self) -> bool:
        return super().available and not self.game.state.scrambling

    @property
    def par(self) -> Par | None:
        """The par of the deal that the player on turn is solving, once it is known."""
        return self._notes.pars.get(self._deal or "")

    def hint(self) -> Way | None:
        """Return the line to show, once one has been asked for and found."""
        return self._shown

    def press(self) -> None:
        super().press()
        self._show_best()

    def grades(self) -> tuple[dict[Flow, str], bool]:
        """Return the coach's grade of each legal flow, once it has looked, and whether the grades are proved."""
        ways = (self.game.answers.get(self._grading()) if self._coached else None) or {}
        best = min((len(way.flows) for way in ways.values()), default=0)
        more = {flow: len(way.flows) - best for flow, way in ways.items()}
        grades = {flow: "best" if not n else "good" if n <= GOOD_WITHIN else "poor" for flow, n in more.items()}
        return grades, all(way.proved for way in ways.values())

    def verdict(self) -> str | None:
        """Say whether the scramble of Do and Un-do can be undone in time."""
        if self.game.state.mode != "do-undo" or not (par := self.par):
            return None
        if par.flows <= SCRAMBLE_FLOWS:
            return f"It can be done: a way home in {count(par.flows, 'flow')} is known."
        if par.at_least > SCRAMBLE_FLOWS:
            return f"It cannot be done: at least {par.at_least} flows are needed."
        return f"No way home in {SCRAMBLE_FLOWS} is known; the best found takes {par.flows}."

    def companions_move(self, line: Line[Magma]) -> Flow | None:
        return next(iter(self.game.answers.get(self._planning(line.state)) or ()), None)

    def search(self) -> Search[Any] | None:
        state, answers = self.game.state, self.game.answers
        way, way_home = self._known(state.position), self._way_home(state.position)
        known = (way.flows if way else (),)
        if not state.over and self.game.seat.computer and not self.companions_move(self.game.line):
            return self._planning(state)
        if self._coached and not answers.get(self._grading()):
            return replace(self._grading(), aids=known)
        if self.available and way_home not in answers.finished and not (way and way.proved):
            return replace(way_home, aids=known, awaited=self.presses > 0)
        if self._deal and not self.par:
            return Search(searches.par, (state.design, self._deal), awaited=False)
        return self._next_proof()

    def found(self, search: Search[Any], answer: Any) -> None:
        if search.work is searches.plan:
            self._learn_plan(search.about[0], answer)
        elif search.work is searches.grades:
            self.game.answers.keep(search, answer)
            self._learn_grades(search.about[1], answer)
            self._notes.coached |= self._coached
        else:
            self._learn(position := search.about[1], answer)
            # Only a proof may change a par, since anything less would depend on how long the players thought.
            if search.work is searches.par or (answer.proved and position in self._notes.pars):
                self._notes.pars[position] = Par(len(answer.flows), answer.at_least, answer.proved)
                self._note_score()
        self._show_best()

    def moved(self, before: Line[Magma]) -> None:
        line = self.game.line
        for way in (self._shown, self._known(before.state.position)) if line.before is before else ():
            if way and way.flows[:1] == (line.move,):
                self._learn(after(before.state.position, line.move), Way(way.flows[1:], max(0, way.at_least - 1)))
        self._shown = None
        self._show_best()
        if line.before is not before or line.state.player != before.state.player:
            self._deal = self._dealt()
        self._note_score()

    def _show_best(self) -> None:
        """Take the best line so far as the hint. Once shown, its first flow holds still under the player's hand."""
        best = self._known(self.game.state.position) if self.presses else None
        if best and not (self._shown and self._shown.flows[0] != best.flows[0]):
            self._shown = best

    @property
    def _coached(self) -> bool:
        return self.game.seat.help == "coach" and self.available

    def _next_proof(self) -> Search[Way] | None:
        """Return the search that would prove the hint, or else the par, if either is unproved and has not had one."""
        state = self.game.state
        way, unproved = self._known(state.position), []
        if self.available and way and not way.proved:
            unproved.append(state.position)
        if self._deal and self.par and not self.par.proved:
            unproved.append(self._deal)
        for position in unproved:
            known = self._known(position)
            proof = Search(searches.proof, (state.design, position), (known.flows if known else (),), awaited=False)
            if proof not in self.game.answers.finished:
                return proof
        return None

    def _planning(self, state: Magma) -> Search[tuple[Flow, ...]]:
        return Search(searches.plan, (state, self.game.seats[state.player - 1].computer, int(self.game.id, 16)))

    def _way_home(self, position: str) -> Search[Way]:
        return Search(searches.way_home, (self.game.state.design, position))

    def _grading(self) -> Search[dict[Flow, Way]]:
        return Search(searches.grades, (self.game.state.design, self.game.state.position))

    def _known(self, position: str) -> Way | None:
        return self.game.answers.get(self._way_home(position))

    def _dealt(self) -> str | None:
        """Return the position that the player on turn was given to solve."""
        state = self.game.state
        first = next(line for line in self.game.line.onward() if line.state.player == state.player)
        return None if state.scrambling else first.state.position

    def _learn(self, position: str, way: Way) -> None:
        """Keep the shorter line and the higher bound. A line of equal length never displaces the one being followed."""
        if known := self._known(position):
            way = Way(min(known.flows, way.flows, key=len), max(known.at_least, way.at_least))
        self.game.answers.keep(self._way_home(position), way)

    def _learn_grades(self, position: str, grades: dict[Flow, Way]) -> None:
        at_least = 1 + min(way.at_least for way in grades.values())
        for flow, way in grades.items():
            self._learn(after(position, flow), way)
            self._learn(position, Way((flow, *way.flows), at_least))

    def _learn_plan(self, start: Magma, flows: tuple[Flow, ...]) -> None:
        states = list(accumulate(flows, Magma.play, initial=start))
        # The first flows are filed last, since they must be the last to be forgotten.
        for number in reversed(range(len(flows))):
            if self.game.seats[states[number].player - 1].computer:
                self.game.answers.keep(self._planning(states[number]), flows[number:])

    def _note_score(self) -> None:
        """Score a whole deal or a rung of the ladder that was solved without help. Nothing else counts."""
        state, notes = self.game.state, self.game.notes
        unaided, notes.score = not (self.game.seat.hints or self._notes.coached or notes.imported), None
        solved = state.over and state.mode == "solo" and state.flows[0] > 0
        rung = notes.options.get("flows", 0) if notes.options.get("mode") == "ladder" else 0
        if solved and unaided and state.flows[0] <= rung:
            notes.score = {"player": self.game.seat.name, "rung": rung}
        elif solved and notes.options.get("deal") not in (None, "puzzle") and unaided:
            design, par = notes.about.get("design", state.design), self.par and self.par.flows
            notes.score = {"key": state.design, "design": design, "flows": state.flows[0], "par": par}
        self._notes.coached |= self._coached

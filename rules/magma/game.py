"""A game of Magma at one moment: the patience, Do and Un-do, or Level-Up."""

from dataclasses import dataclass
from typing import Any, Self

from rules.errors import BadSetup, IllegalMove
from rules.magma.board import PATHS, Flow, after, flows_into, gap_of, is_solved, solved_position
from rules.magma.notation import read_design, read_flow, read_position, written
from rules.setup import Setup, choice, only_keys

MODES = ("solo", "do-undo", "level-up")
# In Do and Un-do, player 1 makes exactly this many flows and player 2 may make as many.
SCRAMBLE_FLOWS = 30


@dataclass(frozen=True, slots=True)
class Magma:
    """One moment of a game. Begin with ``from_setup``; ``play`` returns the next moment."""

    mode: str
    design: str
    position: str
    """The layer now in play."""
    flows: tuple[int, ...]
    """How many flows each player has made."""
    start2: str | None = None
    """Level-Up: the smalls as they are dealt to player 2."""
    player: int = 1
    """Who is on turn, or was when the game ended."""
    over: bool = False
    winner: int | None = None

    @classmethod
    def from_setup(cls, setup: Setup) -> Self:
        """The start of the game that a record describes, with its design in letters. Raises ``BadSetup``."""
        only_keys(setup, ("mode", "design", "start", "start2"))
        mode = choice(setup, "mode", MODES, "solo")
        design = read_design(setup.get("design"))
        if mode != "level-up" and "start2" in setup:
            raise BadSetup("start2", f'a {mode} game has no second deal. Remove it, or set mode = "level-up".')
        if mode == "do-undo":
            if "start" in setup:
                raise BadSetup("start", 'a do-undo game starts solved. Remove it, or set mode = "solo".')
            return cls(mode, design, solved_position(design), (0, 0))
        start = read_position(setup.get("start"), design)
        if mode == "solo":
            return cls(mode, design, start, (0,), over=is_solved(design, start))
        start2 = read_position(setup.get("start2"), design, "start2")
        return cls(mode, design, start, (0, 0), start2)._reach(start, (0, 0))

    @property
    def gap(self) -> str:
        """The name of the open square."""
        return gap_of(self.position)

    @property
    def solved(self) -> bool:
        """Whether the layer in play matches the design. During a scramble that ends nothing."""
        return is_solved(self.design, self.position)

    @property
    def scrambling(self) -> bool:
        """Whether player 1 of Do and Un-do is on turn."""
        return self.mode == "do-undo" and self.player == 1

    def legal_moves(self) -> tuple[Flow, ...]:
        """Every flow that may be made now, in alphabetical order."""
        return () if self.over else flows_into(self.gap)

    def parse(self, text: str) -> Flow:
        """Read a flow in any letter case, with spaces, any dash or none. Raises ``MalformedMove``."""
        return read_flow(text)

    def play(self, move: Flow | str) -> Self:
        """The game after a flow. Raises ``IllegalMove`` or ``MalformedMove``."""
        flow = move if isinstance(move, Flow) else read_flow(move)
        if self.over or flow not in PATHS or flow.gap != self.gap:
            raise IllegalMove(self._objection(read_flow(str(flow))))
        flows = self.flows
        flows = (flows[0] + 1, *flows[1:]) if self.player == 1 else (flows[0], flows[1] + 1)
        return self._reach(after(self.position, flow), flows)

    def summary(self) -> dict[str, Any]:
        """The game as plain data."""
        return {
            "mode": self.mode,
            "design": written(self.design),
            "position": written(self.position),
            "gap": self.gap,
            "flows": list(self.flows),
            "player": self.player,
            "solved": self.solved,
            "winner": self.winner,
        }

    def _reach(self, position: str, flows: tuple[int, ...]) -> Self:
        """The game with this position and these counts, once the turn has passed and the end been judged."""
        player, winner = self.player, None
        over = solved = is_solved(self.design, position)
        if self.mode == "do-undo":
            player = 1 if flows[0] < SCRAMBLE_FLOWS else 2
            over = player == 2 and (solved or flows[1] == SCRAMBLE_FLOWS)
            if over:
                winner = 2 if solved else 1
        elif self.start2 is not None and solved:
            if player == 1:
                player, position = 2, self.start2
                over = is_solved(self.design, position)
            if over and flows[0] != flows[1]:
                winner = 1 if flows[0] < flows[1] else 2
        return type(self)(self.mode, self.design, position, flows, self.start2, player, over, winner)

    def _objection(self, flow: Flow) -> str:
        if self.over:
            why = "the puzzle is solved" if self.solved else f"player 2 has used all {SCRAMBLE_FLOWS} flows"
            return f"{flow} comes after the end of the game: {why}, so no more flows may be made."
        if flow.gap != self.gap:
            rule = f"a flow must jump into the gap, which is on {self.gap}, not {flow.gap}"
        else:
            rule = "the jumper must start exactly two squares from the gap, along a rank, file or diagonal"
        return f"{flow} is not legal: {rule}. The legal flows are {', '.join(map(str, self.legal_moves()))}."

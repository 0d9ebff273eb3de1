"""The companion in either seat of any mode."""

from collections.abc import Sequence
from functools import reduce
from random import Random

from rules.magma.advisor.solver import glance, read_level, solve
from rules.magma.board import Flow, after, is_solved
from rules.magma.game import SCRAMBLE_FLOWS, Magma

# How far from solved each level keeps its scramble. A random one is beyond most people, so the lower levels hold back.
_SCRAMBLE_AIM = {"easy": 7, "normal": 14, "strong": 1000}


def scramble_flow(state: Magma, rng: Random, level: str = "strong") -> Flow:
    """Player 1's next flow in Do and Un-do."""
    return _plan(state, level, rng)[0]


def choose(state: Magma, level: str = "strong", seed: int = 0, known: Sequence[Flow] = ()) -> tuple[Flow, ...]:
    """The flows that the player on turn should make, to the end of that turn; none once the game is over.

    That is the rest of a scramble, or a line that solves the layer in play. Every flow can be played, so in Do and
    Un-do a line that is too long stops at player 2's last flow. ``known`` is kept unless it is bettered or unsound.
    """
    if state.over:
        return ()
    if state.scrambling:
        return _scramble(state, level, Random(seed), known)
    line = solve(state.design, state.position, seed=seed, level=level, known=known).line
    return line[: SCRAMBLE_FLOWS - state.flows[1]] if state.mode == "do-undo" else line


def recommend(state: Magma, *, level: str = "strong", seed: int = 0, die: int | None = None) -> Flow | None:
    """The next move, as ``rules.advisor.recommend`` gives it. Magma has no die."""
    return next(iter(choose(state, read_level(level), seed)), None)


def _plan(state: Magma, level: str, rng: Random) -> tuple[Flow, ...]:
    """At least the next flow of a scramble. It ends on a solved board only if it must."""
    level = read_level(level)
    if level == "strong" and state.scrambling:
        from rules.magma.advisor.search import farthest  # Late, because it loads NumPy.

        line = farthest(state.design, state.position, SCRAMBLE_FLOWS - state.flows[0], rng)
        if line and not is_solved(state.design, reduce(after, line, state.position)):
            return line
    aim = _SCRAMBLE_AIM[level]
    to_go = {flow: glance(state.design, after(state.position, flow)) for flow in state.legal_moves()}
    return (min(to_go, key=lambda flow: (to_go[flow] == 0, abs(aim - to_go[flow]), rng.random())),)


def _scramble(state: Magma, level: str, rng: Random, known: Sequence[Flow]) -> tuple[Flow, ...]:
    line: list[Flow] = []
    while state.scrambling:
        known = known if known and known[0] in state.legal_moves() else _plan(state, level, rng)
        line.append(known[0])
        state, known = state.play(known[0]), known[1:]
    return tuple(line)

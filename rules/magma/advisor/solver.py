"""The shortest way home from a position, at a chosen effort."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random

from rules.magma.advisor.solution import Round, Solution
from rules.magma.board import PATHS, Flow, after, gap_of, is_solved
from rules.magma.notation import read_design, read_position
from rules.setup import choice

LEVELS = ("easy", "normal", "strong")
KeepGoing = Callable[[], bool] | None

_FIRST_WIDTH = 200
_MODEST = (Round(4000, 50_000),)
_DEFAULT = (Round(5000, 500_000), Round(60_000, 13_000_000))
# The widest beam sets the peak of memory. After it the proof goes on alone, and in the end finds the best line.
_UNHURRIED = (*_DEFAULT, Round(250_000, inf))


def solve(
    design: str,
    position: str,
    *,
    seed: int = 0,
    level: str = "strong",
    known: Sequence[Flow] = (),
    keep_going: KeepGoing = None,
) -> Solution:
    """The best line found, which is empty only if the position is solved.

    Without ``keep_going`` the work is fixed, so the same question gets the same answer. With it, the search goes on
    until the line is proved or the call, made every few milliseconds, returns False; a first line is always finished.

    The answer is never longer than ``known``, and is ``known`` unless a shorter line is found. A ``known`` line that
    does not solve this position is ignored.

    The levels ``easy`` and ``normal`` give a longer line, which the ``seed`` varies, or else keep to ``known``.
    """
    *_, last = improving(design, position, seed=seed, level=level, known=known, keep_going=keep_going)
    return last


def improving(
    design: str,
    position: str,
    *,
    seed: int = 0,
    level: str = "strong",
    known: Sequence[Flow] = (),
    keep_going: KeepGoing = None,
    unhurried: bool = True,
) -> Iterator[Solution]:
    """As ``solve``, but gives a first line quickly and then each shorter line or higher bound as it is found.

    Unless ``unhurried``, ``keep_going`` can only cut the fixed work short.
    """
    level, design = read_level(level), read_design(design)
    position = read_position(position, design, "position")
    if level == "strong":
        return _search(design, position, known, keep_going, _UNHURRIED if keep_going and unhurried else _DEFAULT)
    if _solving_part(design, position, known):
        return _search(design, position, known, keep_going, ())
    return _careless(design, position, level, Random(seed), keep_going)


def estimate(design: str, position: str, known: Sequence[Flow] = (), keep_going: KeepGoing = None) -> Solution:
    """A good line for about a tenth of the work of ``solve``. Here ``keep_going`` can only cut the work short."""
    *_, last = _search(design, position, known, keep_going, _MODEST)
    return last


def glance(design: str, position: str) -> int:
    """The length of the first line that a search would find."""
    return len(next(_search(design, position, (), None, ())).line)


def read_level(level: str) -> str:
    """One of ``LEVELS``. Raises ``BadSetup``."""
    return choice({"level": level}, "level", LEVELS)


def _careless(design: str, position: str, level: str, rng: Random, keep_going: KeepGoing) -> Iterator[Solution]:
    """A poor line with a good first flow: poor first flows could lead in a circle if asked for one at a time."""
    good = estimate(design, position, (), keep_going)
    if not good.line:
        yield good
        return
    # More colours need a wider beam to find their way at all.
    colours = len(set(design))
    width = max(1, colours - 3) if level == "easy" else max(2, colours**3 // 10)
    rest = next(_search(design, after(position, good.line[0]), (), None, (), width, rng))
    yield Solution.of((good.line[0], *rest.line), good.at_least)


def _search(
    design: str,
    position: str,
    known: Sequence[Flow],
    keep_going: KeepGoing,
    rounds: Sequence[Round],
    first_width: int = _FIRST_WIDTH,
    rng: Random | None = None,
) -> Iterator[Solution]:
    if is_solved(design, position):
        yield Solution.of((), 0)
        return
    from rules.magma.advisor.search import Search  # Late, because it loads NumPy.

    search = Search(design, position, _solving_part(design, position, known))
    told, stopped = None, False
    for _ in search.run(first_width, rounds, rng):
        if (solution := search.solution) and solution != told:
            yield (told := solution)
        stopped = stopped or (keep_going is not None and not keep_going())
        if stopped and told:
            return
    if (solution := search.solution) and solution != told:
        yield solution


def _solving_part(design: str, position: str, line: Sequence[Flow]) -> tuple[Flow, ...]:
    """The line as far as its first solved board, or nothing if it is illegal or never gets there."""
    for count, flow in enumerate(line, 1):
        if flow not in PATHS or flow.gap != gap_of(position):
            break
        position = after(position, flow)
        if is_solved(design, position):
            return tuple(line[:count])
    return ()

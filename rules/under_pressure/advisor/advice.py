"""One piece of advice: the move, the chance of a full eruption and the turns still to play."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import IllegalMove, RulesError
from rules.setup import quoted, suggest
from rules.under_pressure.advisor.caves import STEP_LOST
from rules.under_pressure.advisor.player import Player
from rules.under_pressure.game import UnderPressure
from rules.under_pressure.maps import COUNTERS
from rules.under_pressure.moves import Move, Roll

LEVELS = ("easy", "normal", "strong")

# The least that an estimate allows for what the guides leave out; more where one roll can beat one block.
_DOUBT = 0.001
_DOUBT_IF_RISKY = 0.005


@dataclass(frozen=True, slots=True)
class Advice:
    """What to do, and how the game stands if that is done and strong advice is followed from then on."""

    move: Move | None
    """``None`` means: roll the die."""
    chance: float
    """The chance of a full eruption."""
    exact: bool
    """Whether ``chance`` is certain, which it is only at 0 and 1. Otherwise call it an estimate."""
    turns: float | None
    """An estimate of the turns to the end, this one included; ``None`` without a table, or if there is no end."""


def advise(
    state: UnderPressure,
    die: int | None,
    *,
    level: str = "strong",
    seed: int = 0,
    keep_going: Callable[[], bool] | None = None,
) -> Advice:
    """How to play this ``die``, or with ``None`` whether to rotate a tile instead of rolling.

    The same arguments give the same advice. ``keep_going`` is asked while tables are built: once it says no, rougher
    advice is given at once, and the next call takes up the building where it stopped.
    Raises ``IllegalMove`` if the game is over, and another ``RulesError`` for a die or level that does not exist.
    """
    check_level(level)
    if state.over:
        raise IllegalMove("The game is over: every counter is in the Main Chamber, so there is nothing to advise.")
    player = Player(state, keep_going)
    move = player.rotation() if die is None else player.roll(die, level, seed)
    return _forecast(move, state.play(move) if move else state, keep_going)


def recommend(state: UnderPressure, *, level: str = "strong", seed: int = 0, die: int | None = None) -> Move | None:
    """The next move, as ``rules.advisor.recommend`` gives it."""
    check_level(level)
    if state.over:
        return None
    return Player(state).rotation() if die is None else Player(state).roll(die, level, seed)


def regret(state: UnderPressure, move: Move) -> tuple[Move | None, float, float]:
    """The advised move in place of this one, and what this one loses: in steps of the gauge, and in turns.

    Both are estimates, and the turns include the price of the steps. ``None`` means that rolling was advised.
    """
    player = Player(state)
    preferred = player.roll(move.die, "strong", 0) if isinstance(move, Roll) else player.rotation()
    if preferred == move:
        return preferred, 0, 0
    best = 1 + _cost(state.play(preferred)) if preferred else _cost(state)
    turns = max(0, 1 + _cost(state.play(move)) - best)
    return preferred, min(turns / STEP_LOST, COUNTERS - 1), turns


def _cost(state: UnderPressure) -> float:
    """The expected turns to the end, with the price of every step of the gauge that is or will be lost."""
    entries = COUNTERS - len(state.chambers) - state.gauge
    return STEP_LOST * (entries - 1) if state.over else STEP_LOST * entries + Player(state).cost(STEP_LOST)


def check_level(level: str) -> None:
    """Refuse a level that does not exist."""
    if level not in LEVELS:
        raise RulesError(f"{quoted(level)} is not a level. {suggest(level, LEVELS)}")


def _forecast(move: Move | None, after: UnderPressure, keep_going: Callable[[], bool] | None) -> Advice:
    played = float(move is not None)
    if after.over:
        return Advice(move, float(after.gauge == COUNTERS - 1), True, played)
    player = Player(after, keep_going)
    if player.is_sealed:
        return Advice(move, 0.0, True, None)
    # A cost is turns + price × steps lost, so a second reckoning at a higher price tells the two apart.
    cost = player.cost(STEP_LOST)
    risk = max(player.cost(1.5 * STEP_LOST) - cost, 0) / (0.5 * STEP_LOST)
    turns = played + max(cost - risk * STEP_LOST, 1) if player.table else None
    if len(after.chambers) < COUNTERS or len(player.caves.entry_sides(player.groups)) > 1:
        return Advice(move, 0.0, True, turns)
    doubt = _DOUBT_IF_RISKY if player.caves.risky else _DOUBT
    return Advice(move, min(max(1 - risk, doubt), 1 - doubt), False, turns)

"""One way to ask the advisor of any game for a move."""

from importlib import import_module
from typing import Any

from rules.state import State

__all__ = ["LEVELS", "recommend"]

LEVELS = ("easy", "normal", "strong")


def recommend(state: State, *, level: str = "strong", seed: int = 0, die: int | None = None) -> Any:
    """The move that the player on turn should make. The same arguments give the same move.

    It is ``None`` if the game is over, or if chance comes next: a roll, unless ``die`` gives it, or a draw or a claim
    from a real bag. Raises ``RulesError`` for a level or a die that does not exist.
    """
    modules = [kind.__module__.split(".") for kind in type(state).__mro__]
    game = next((parts[1] for parts in modules if parts[0] == "rules" and len(parts) > 2), None)
    if game is None or not hasattr(state, "parse"):
        raise TypeError(
            f"recommend needs the state of a shipped game, such as table.state, and not a {type(state).__name__}."
        )
    return import_module(f"rules.{game}.advisor").recommend(state, level=level, seed=seed, die=die)

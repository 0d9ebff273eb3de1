"""Finishing a game with the advisor's own play."""

from random import Random

from rules.under_pressure.advisor.advice import check_level
from rules.under_pressure.advisor.player import Player
from rules.under_pressure.game import UnderPressure
from rules.under_pressure.moves import Move


def play_out(state: UnderPressure, rng: Random, level: str = "strong") -> list[Move]:
    """The moves that finish a game, with each die drawn from ``rng`` only once the advisor has chosen to roll.

    A game that drags on is taken over by the strong level, and later by play that gives up on the gauge. The moves
    stop short of the end if blocks have sealed the last counters in for good, or after twenty times the patience.
    """
    check_level(level)
    patience = 200 + 5 * len(state.map.tiles)
    seed = rng.getrandbits(32)
    moves: list[Move] = []
    while not state.over and len(moves) < 20 * patience:
        player = Player(state, hurry=len(moves) >= 2 * patience)
        if player.is_sealed:
            break
        move = player.rotation() or player.roll(rng.randint(1, 6), level if len(moves) < patience else "strong", seed)
        moves.append(move)
        state = state.play(move)
    return moves

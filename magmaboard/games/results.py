"""Each named player's results, from the finished games in the journal."""

from collections.abc import Iterable
from contextlib import suppress

from magmaboard.errors import Unusable
from magmaboard.games.records import game_of
from magmaboard.model import IllegalRecord, Json, SavedGame
from magmaboard.store.presets import Presets


def results(games: Iterable[SavedGame], presets: Presets) -> list[Json]:
    """Return each person with their games, the latest first. Lessons and imported records are nobody's result."""
    players: dict[str, Json] = {}
    for saved in games:
        if saved.result is None or saved.notes.get("imported") or "lesson" in saved.notes:
            continue
        # A game that cannot be read stays under Saved games, where opening it says what is the matter.
        with suppress(Unusable, IllegalRecord, AttributeError, LookupError, TypeError):
            for name, result in _results_of(saved, presets):
                players.setdefault(name.casefold(), {"name": name, "games": []})["games"].append(result)
    for player in players.values():
        player["games"].sort(key=lambda result: result["started"], reverse=True)
    return [*players.values()]


def _results_of(saved: SavedGame, presets: Presets) -> list[tuple[str, Json]]:
    game, notes = game_of(saved, presets), saved.notes
    winners = notes["winners"] if "winners" in notes else game.winners(game.referee(saved.record).state)
    shared = {"game": game.name, "title": game.title, "started": saved.started, **game.figures(saved)}
    people = [(number, seat) for number, seat in enumerate(notes["seats"], 1) if not seat.get("computer")]
    return [(seat["name"], shared | {"won": number in winners, "hints": seat["hints"]}) for number, seat in people]

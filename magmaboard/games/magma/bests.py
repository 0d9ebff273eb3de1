"""Personal bests."""

from collections.abc import Iterable

from magmaboard.model import Json


def bests(scores: Iterable[Json]) -> list[Json]:
    """Return the score with the fewest flows for each design."""
    best: Json = {}
    for score in scores:
        match score:  # A restored game may have been scored by another version.
            case {"key": str(key), "design": str(), "flows": int(flows)} if flows <= best.get(key, score)["flows"]:
                best[key] = score
    return sorted(best.values(), key=lambda score: score["design"])

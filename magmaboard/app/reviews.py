"""Reviews of saved games: each position, and the advisor's view once the game is over."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from magmaboard.errors import Refused
from magmaboard.games.game import Game
from magmaboard.games.records import game_of
from magmaboard.games.review import Loss, Review
from magmaboard.model import Json, Line, Record, SavedGame
from magmaboard.store.presets import Presets
from magmaboard.table import Search
from rules.errors import RulesError

MOST_OPEN = 4
MOST_LOSSES = 3
LONGEST_JUDGED = 1000
_ONLY_AT_THE_END = ("result", "started", "taken_back", "hints", "open", "turn", "day")


@dataclass
class _Reviewed:
    saved: SavedGame
    game: Game[Any]
    lines: list[Line[Any]]
    search: Search[Review] | None
    """What is still to be asked of the advisor."""
    review: Review | None = None


class Reviews:
    """Keeps the games that were looked at lately. An unfinished one gets no advice, which would be a free hint."""

    def __init__(self) -> None:
        self._open: dict[str, _Reviewed] = {}

    def search(self) -> Search[Review] | None:
        """Return the search that is wanted now."""
        return next((one.search for one in reversed(self._open.values()) if one.search), None)

    def found(self, search: Search[Any], answers: list[Any], *, last: bool) -> bool:
        """Take in a search's answers, and return whether it is a review's."""
        asking = [one for one in self._open.values() if one.search == search]
        for one in asking:
            one.review, one.search = answers[-1] if answers else one.review, None if last else search
        return bool(asking)

    def view(self, saved: SavedGame, presets: Presets, number: int | None) -> Json:
        """Return the position after so many moves, by default the last, with the moves that cost most."""
        one = self._reviewed(saved, presets)
        game, lines, review = one.game, one.lines, one.review
        number = len(lines) - 1 if number is None else max(0, min(number, len(lines) - 1))
        seats, state = saved.notes.get("seats", ()), lines[number].state
        following = lines[number + 1].move if lines[number + 1 :] else None
        loss = next((loss for loss in review.losses if loss.number == number + 1), None) if review else None
        return {
            "title": game.title,
            "view": game.view or game.name,
            "players": [seat["name"] for seat in seats],
            "moves": len(lines) - 1,
            "number": number,
            "position": game.position(lines[number]),
            "next": following and self._move(game, state, following) | {"by": self._seat(one, number + 1)["name"]},
            "loss": loss and {"words": loss.words} | self._preferred(game, state, loss),
            "result": saved.result,
            "thinking": one.search is not None,
            "costly": review and [self._costly(one, loss) for loss in self._worst(one)],
            "to_go": review.to_go if review else [],
            "secret": _has_secrets(saved, game, lines[0]),
        }

    def record_to(self, saved: SavedGame, presets: Presets, number: int) -> Record:
        """Return the record of a game's first moves, with its seats. Raises ``Refused`` if it would tell a secret."""
        one = self._reviewed(saved, presets)
        if _has_secrets(saved, one.game, one.lines[0]):
            raise Refused("Playing on from here would show the bag of an unfinished game. Finish that game first.")
        record = one.game.export(saved)
        about = {key: value for key, value in record.about.items() if key not in _ONLY_AT_THE_END}
        return replace(record, moves=record.moves[: max(0, number)], about=about)

    def _reviewed(self, saved: SavedGame, presets: Presets) -> _Reviewed:
        one = self._open.pop(saved.id, None)
        if one is None or (one.saved.record, one.saved.result) != (saved.record, saved.result):
            line = (game := game_of(saved, presets)).referee(saved.record)
            is_judged = saved.result is not None and line.length <= LONGEST_JUDGED
            one = _Reviewed(saved, game, line.onward(), game.review(saved.record, line) if is_judged else None)
        self._open = dict([*self._open.items(), (saved.id, one)][-MOST_OPEN:])
        return one

    def _worst(self, one: _Reviewed) -> list[Loss]:
        """Return the costliest moves that people made, or the companion's if it played alone."""
        losses = one.review.losses if one.review else ()
        if any(not seat.get("computer") for seat in one.saved.notes["seats"]):
            losses = [loss for loss in losses if not self._seat(one, loss.number).get("computer")]
        return sorted(sorted(losses, key=lambda loss: -loss.size)[:MOST_LOSSES])

    def _costly(self, one: _Reviewed, loss: Loss) -> Json:
        return loss._asdict() | self._move(one.game, one.lines[loss.number - 1].state, one.lines[loss.number].move)

    def _seat(self, one: _Reviewed, number: int) -> Json:
        seat: Json = one.saved.notes["seats"][one.game.on_turn(one.lines[number - 1].state) - 1]
        return seat

    def _move(self, game: Game[Any], state: Any, move: Any) -> Json:
        return {"move": str(move), "label": game.move_words(state, move), "sites": game.marked_sites(state, move)}

    def _preferred(self, game: Game[Any], state: Any, loss: Loss) -> Json:
        with suppress(RulesError):
            return self._move(game, state, state.parse(loss.preferred))
        return {"move": loss.preferred, "label": loss.preferred, "sites": []}


def _has_secrets(saved: SavedGame, game: Game[Any], start: Line[Any]) -> bool:
    # The record of a turn that is still open can read as a finished game.
    return saved.result is None and game.has_secrets(start.state)

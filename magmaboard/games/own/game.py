"""A game of one's own as the command line and the page know it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from magmaboard.errors import Unusable
from magmaboard.games.game import HintRequest
from magmaboard.games.options import SEED, Option, seat_options, seeded
from magmaboard.games.own import looks
from magmaboard.games.own.advisor import advise
from magmaboard.games.own.hints import OwnHints
from magmaboard.games.own.page import OwnPage
from magmaboard.games.own.play import OwnPlay
from magmaboard.games.own.reader import OwnReader
from magmaboard.games.own.review import review
from magmaboard.games.own.rules import Position, Rules
from magmaboard.games.own.scenes import OwnScenes, result
from magmaboard.games.review import Review
from magmaboard.games.simple.game import Outcome, SimpleGame
from magmaboard.model import IllegalRecord, Json, Line, Record, SavedGame, count
from magmaboard.store.presets import Presets
from magmaboard.store.tags import as_enrolled
from magmaboard.table import Activity, OpenGame, Play, Search, TableContext
from magmaboard.tracker import Layout
from rules.errors import BadSetup
from rules.setup import Setup, quoted

if TYPE_CHECKING:
    from rich.text import Text

LONGEST_AUTOPLAY = 1000
"""Some games never end unless somebody plays well."""


class OwnGame(SimpleGame[Position]):
    """Gives a loaded game all that the shipped ones have."""

    view, keys = "own", ("seed",)
    scenes, page = OwnScenes, OwnPage

    def __init__(self, rules: Rules) -> None:
        self.rules, self.name, self.title, self.size = rules, rules.source.name, rules.title, rules.size
        self.about = rules.about
        super().__init__()
        self.simulated_board = f"{self.shape}-hall"

    def start(self, setup: Setup) -> Position:
        if not isinstance(seed := setup.get("seed", ""), str | int):
            raise BadSetup("seed", f'{quoted(seed)} is neither text nor a whole number. Write it like seed = "1234".')
        return self.rules.start(str(seed))

    def layout(self, state: Position) -> Layout:
        return state.layout

    def outcomes(self, state: Position) -> Iterable[Outcome]:
        return state.outcomes()

    def piece_name(self, kind: str) -> str:
        return looks.look_of(self.rules, kind).name

    def players(self, state: Position) -> int:
        return self.rules.players

    def rules_state(self, state: Position) -> Any:
        return state.state

    def options(self, presets: Presets) -> list[Option]:
        players = self.rules.players
        seats = (seat_options(seat, {}, {} if players > 1 else None) for seat in range(1, players + 1))
        return [
            *(option for seat in seats for option in seat),
            *[Option("takebacks", "Allow takebacks", True)] * (players > 1),
            *[SEED] * self.rules.is_random,
        ]

    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        return Record(self.name, {"seed": seeded(options, rng)["seed"]} if self.rules.is_random else {})

    def resume(self, context: TableContext, presets: Presets, saved: SavedGame) -> Play[Position]:
        try:
            return super().resume(context, presets, saved)
        except IllegalRecord as error:
            remedy = f"The rules in {self.rules.source.where} have changed since. Put the earlier ones back to play on."
            raise Unusable(f"{error} {remedy}") from None

    def play(self, game: OpenGame[Position]) -> OwnPlay:
        game.notes.needs = {"title": self.title, "source": self.rules.source.needs}
        return OwnPlay(OwnReader(self, hints := OwnHints(game)), hints)

    def picture(self, state: Position) -> "Text":
        names = [f"Player {seat}" for seat in range(1, self.rules.players + 1)]
        turn = f" {names[state.player - 1]} is on turn." * (len(names) > 1)
        return looks.picture(state).append(
            result(state, names) if state.over else f"{count(state.made, 'move')} made.{turn}"
        )

    def hint(self, line: Line[Position], request: HintRequest) -> Json:
        keep_going = request.keep_going
        advice = advise(line.state, request.level, request.seed, keep_going or (lambda: True), endless=bool(keep_going))
        wins = f" That wins in {count(len(advice.line), 'move')}: {', '.join(advice.line)}" * advice.wins
        return {"move": advice.line[0], "line": list(advice.line), "words": f"Play {advice.line[0]}.{wins}"}

    def play_out(self, line: Line[Position], levels: Sequence[str], seed: int) -> Line[Position]:
        last = line.length + LONGEST_AUTOPLAY
        while not line.state.over and line.length < last:
            for move in advise(line.state, levels[(line.state.player - 1) % len(levels)], seed, lambda: True).line:
                line = line.after(move)
        return line

    def position(self, line: Line[Position]) -> Json:
        layout = line.state.layout
        game = {"title": self.title, "size": self.size, "looks": looks.as_data(self.rules, layout.values())}
        return {"pieces": layout, "game": game}

    def review(self, record: Record, line: Line[Position]) -> Search[Review]:
        return Search(review, (self.rules.source, str(record.setup.get("seed", "")), tuple(line.moves)))

    def _tag_kinds(self, more: Iterable[str] = ()) -> Mapping[str, str]:
        return {
            as_enrolled(kind): kind for kind in (*self.rules.usual_start.layout.values(), *self.rules.pieces, *more)
        }

    def has_tag_kind(self, kind: str) -> bool:
        return kind in self._tag_kinds()

    def tag_kinds(self, activity: Activity) -> list[Json]:
        needed = activity.box.counts
        kinds = self._tag_kinds(needed).items()
        return [{"kind": enrolled, "label": self.piece_name(kind), "needed": needed[kind]} for enrolled, kind in kinds]

    def export_as(self, saved: SavedGame, suffix: str) -> str:
        if not suffix or suffix != self.rules.export_as:
            return super().export_as(saved, suffix)
        line, names = self.referee(saved.record), [str(seat["name"]) for seat in saved.notes.get("seats", ())]
        with self.rules.guarded():
            return str(self.rules.game.export(line.state.state, line.moves, names))

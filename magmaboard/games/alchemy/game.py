"""Alchemy ICE as the command line and the page know it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random, SystemRandom
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from hw.board import Board
from magmaboard.errors import Refused
from magmaboard.games.alchemy import searches, verbs, words
from magmaboard.games.alchemy.hints import AlchemyHints
from magmaboard.games.alchemy.lessons import LESSONS
from magmaboard.games.alchemy.notes import AlchemyNotes
from magmaboard.games.alchemy.open_turn import OpenTurn, last_placed, opened, whole
from magmaboard.games.alchemy.page import AlchemyPage
from magmaboard.games.alchemy.play import AlchemyPlay
from magmaboard.games.alchemy.reader import AlchemyReader
from magmaboard.games.alchemy.scenes import AlchemyScenes
from magmaboard.games.alchemy.seating import Chair
from magmaboard.games.game import Game, HintRequest
from magmaboard.games.options import Option, read_options, seat_options
from magmaboard.games.review import Review
from magmaboard.model import Json, Line, Record, SavedGame
from magmaboard.store.presets import Presets
from magmaboard.table import Activity, OpenGame, Play, Search, TableContext
from rules.alchemy import SQUARES, Alchemy, Move, Place, deal, describe, public_record
from rules.alchemy.bag import COPIES, REAL, USUAL_COLOURS, kinds
from rules.errors import IllegalMove
from rules.pyramids import COLOURS
from rules.setup import Setup

if TYPE_CHECKING:
    from rich.text import Text

    from magmaboard.simulated_board.verbs import ScriptTable, Step

_COUNTS = ("2", "3", "4", "5", "6")
_CONNECTIONS = {"neighbour": "Leaves a pyramid alone", "group": "Splits its group"}
_DEALT = {"bag": ("dealt",)}


class AlchemyGame(Game[Alchemy]):
    """Olle Johansson's game for two to six."""

    name = "alchemy"
    title = "Alchemy ICE"
    about = "For two to six on a chessboard: take rows of one colour as towers, until you have your secret three."
    shape = "chess"
    simulated_board = "chess-pico"
    keys = ("players", "bag", "colours", "min_pips", "connection")
    verbs = (verbs.place, verbs.draw, verbs.claim)
    lessons = LESSONS
    scenes, page = AlchemyScenes, AlchemyPage
    first_options = MappingProxyType({"seat2": "easy"})

    def start(self, setup: Setup) -> Alchemy:
        return Alchemy.from_setup(setup)

    def players(self, state: Alchemy) -> int:
        return state.players

    def on_turn(self, state: Alchemy) -> int:
        return state.turn

    def legal(self, state: Alchemy) -> list[str]:
        return [str(move) for move in state.legal_moves()]

    def by_hand(self, table: "ScriptTable", move: Move) -> "Iterable[Step]":
        return verbs.by_hand(table, move)

    def whole(self, line: Line[Alchemy]) -> Line[Alchemy]:
        return whole(line)

    def after(self, line: Line[Alchemy], move: str) -> Line[Alchemy]:
        after = whole(line).after(move)
        if isinstance(state := line.state, OpenTurn) and getattr(after.move, "square", None) != state.square:
            raise IllegalMove(f"The turn that began on {state.square} is still open. End it first.")
        return after

    def choices(self, play: Play[Alchemy], line: Line[Alchemy]) -> list[Json]:
        state, choices = whole(line).state, []
        begun = line.state.square if isinstance(line.state, OpenTurn) else None
        for square in [begun] if begun else SQUARES if state.waiting == "place" else ():
            if not state.board[square]:
                placing = {"first": square, "brings": state.held}
                for row in state.offers(square):
                    move, label = Place(square, row.ends), f"Take the {words.row(row)}"
                    choices.append(placing | {"move": str(move), "then": row.squares, "label": label})
                choices.append(placing | {"move": square, "then": (), "label": "Leave it"})
        return choices

    def move_words(self, state: Alchemy, move: Move) -> str:
        if not isinstance(move, Place):
            return str(move)
        return f"the {words.piece(state.hands[state.turn - 1][0])} on {words.move(move)}"

    def marked_sites(self, state: Alchemy, move: Move) -> list[str]:
        return [move.square] if isinstance(move, Place) else []

    def position(self, line: Line[Alchemy]) -> Json:
        return {"pieces": line.state.board.pieces(), "game": {"last": last_placed(line), "towers": line.state.towers}}

    def review(self, record: Record, line: Line[Alchemy]) -> Search[Review]:
        placed = [(one.length, one.before.state, one.move) for one in line.onward() if one.before]
        turns = [(number, state.seen_by(state.turn), move) for number, state, move in placed if isinstance(move, Place)]
        return Search(searches.review, (turns,))

    def picture(self, state: Alchemy) -> "Text":
        from magmaboard.games.alchemy.picture import picture

        return picture(state)

    def hint(self, line: Line[Alchemy], request: HintRequest) -> Json:
        from rules.alchemy.advisor import choose

        state = line.state
        if state.waiting == "draw":
            return {"move": None, "words": f"Player {state.drawer} draws first. Add the piece, such as 'draw R3'."}
        if state.waiting == "claim":
            return {"move": None, "words": "Play has stopped. Add the winner's claim, or 'no claim'."}
        move = choose(state.seen_by(state.turn), request.level, request.seed, request.keep_going)
        piece = words.with_code(state.hands[state.turn - 1][0])
        return {"move": str(move), "words": f"Player {state.turn}: put the {piece} on {words.move(move)}."}

    def play_out(self, line: Line[Alchemy], levels: Sequence[str], seed: int) -> Line[Alchemy]:
        return searches.play_out(line, levels, seed)

    def options(self, presets: Presets) -> list[Option]:
        seats = (seat_options(n, {"players": _COUNTS[n - 2 :]} if n > 2 else {}, _DEALT) for n in range(1, 7))
        return [
            Option("players", "Players", "2", {count: count for count in _COUNTS}),
            Option("bag", "Pieces", "dealt", {"dealt": "The companion deals", REAL: "We draw from our bag"}),
            *(option for seat in seats for option in seat),
            Option("min_pips", "Pips in a row", "7", {"7": "At least 7", "6": "At least 6"}),
            Option("connection", "A row stays if taking it", "neighbour", _CONNECTIONS),
            Option("colours", "The five colours, by letter", USUAL_COLOURS),
            Option("takebacks", "Allow takebacks", True),
            Option("seed", "Seed (whoever knows it can work out the secrets)", "", when=_DEALT),
        ]

    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        """Shuffle the bag. Without a seed the system does it, since the state of ``rng`` is written into traces."""
        setup: Json = {"players": int(options["players"]), "bag": REAL, "colours": options["colours"]}
        setup["colours"] = self.start(setup).colours
        if options["bag"] != REAL:
            setup["bag"] = deal(Random(options["seed"]) if options["seed"] else SystemRandom(), setup.pop("colours"))
        return Record(self.name, setup | {"min_pips": int(options["min_pips"]), "connection": options["connection"]})

    def begin(self, context: TableContext, presets: Presets, given: Mapping[str, Any], **notes: Any) -> Activity:
        blind_deal = not read_options(self.options(presets), given)["seed"]
        return super().begin(context, presets, given, blind_deal=blind_deal, **notes)

    def rematch(self, context: TableContext, presets: Presets, last: SavedGame, by_lights: bool) -> Activity:
        """Keep the players' seats."""
        chairs = [Chair(chair["holder"], 1 if chair["holder"] else 0) for chair in last.notes["chairs"]]
        seats = zip(chairs, last.notes["seats"], strict=False)
        on_phones = all(chair.holder or seat["computer"] for chair, seat in seats)
        return self.again(context, presets, last, by_lights and not on_phones, chairs=chairs)

    def dealt_with(self, last: SavedGame, options: Json, presets: Presets) -> tuple[Json, Presets]:
        start = self.start(last.record.setup)
        return {"colours": start.colours, "bag": "dealt" if start.dealt else REAL} | options, presets

    def for_lights(self, board: Board, options: Json) -> Json:
        """Draw from the real bag, since no light can show a secret objective. The companion cannot sit at that."""
        if not (board.has_encoder or board.has_pad):
            raise Refused(f"{self.title} needs a display, a knob or a scan pad. Without them, deal it on the page.")
        return {name: value for name, value in options.items() if not name.startswith("seat")} | {"bag": REAL}

    def play(self, game: OpenGame[Alchemy]) -> AlchemyPlay:
        notes, before, move = game.read_notes(AlchemyNotes), game.line.before, game.line.move
        if notes.claimant not in (None, *game.seat_numbers):
            raise game.damaged()
        if notes.open and before and isinstance(move, Place):
            rows = tuple(row for row in before.state.offers(move.square) if str(row) in notes.open)
            game.line = opened(before, move.square, rows) if rows and not move.take else game.line
        for seat in () if game.state.dealt else game.seats:
            seat.computer = None
        return AlchemyPlay(AlchemyReader(hints := AlchemyHints(game)), hints, notes)

    def tag_kinds(self, activity: Activity) -> list[Json]:
        pieces = activity.box.counts or kinds(USUAL_COLOURS)
        return [{"kind": kind, "label": describe(kind), "needed": COPIES} for kind in pieces]

    def has_tag_kind(self, kind: str) -> bool:
        return kind in kinds(COLOURS)

    def details(self, saved: SavedGame) -> list[str]:
        return ["Real bag" if saved.record.setup.get("bag") == REAL else "Dealt"]

    def left_out_of_export(self, saved: SavedGame) -> str:
        dealt = saved.record.setup.get("bag") != REAL or saved.notes.get("options", {}).get("bag") == "dealt"
        if saved.result or not dealt:
            return ""
        return (
            "The record of an unfinished game holds no secrets, so it goes on from a real bag, without the companion, "
            "its objectives or Redo. To keep those, resume the saved game or restore a backup."
        )

    def has_secrets(self, state: Alchemy) -> bool:
        return state.dealt and not state.over

    def export(self, saved: SavedGame) -> Record:
        """Leave out the secrets. An open turn stays open, since closing it draws a piece or ends the game."""
        record, on_offer = super().export(saved), saved.notes.get("open")
        about = {**record.about, "open": on_offer} if on_offer else dict(record.about)
        closed = record.moves[:-1] if on_offer else record.moves
        if not self.has_secrets(self.referee(replace(record, moves=closed)).state):
            return replace(record, about=about)
        setup, moves = public_record(self.start(record.setup), closed)
        about.pop("taken_back", None)  # With the draws among the moves, none would be found again.
        about |= {"options": {**about.get("options", {}), "bag": "dealt"}, "left_out": self.left_out_of_export(saved)}
        return replace(record, setup=setup, moves=(*moves, *record.moves[len(closed) :]), about=about)

    def notes_of(self, record: Record, presets: Presets) -> Json:
        on_offer = record.about.get("open")
        return super().notes_of(record, presets) | {"open": [*map(str, on_offer)] if isinstance(on_offer, list) else []}

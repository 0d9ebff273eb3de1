"""Under Pressure as the command line and the page know it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from random import Random
from typing import TYPE_CHECKING

from pydantic import TypeAdapter, ValidationError

from hw.board import Board
from magmaboard.games.game import Game, HintRequest
from magmaboard.games.options import SEED, Option, seeded
from magmaboard.games.review import Review
from magmaboard.games.under_pressure import maps, searches, tiles, verbs, words
from magmaboard.games.under_pressure.hints import UnderPressureHints
from magmaboard.games.under_pressure.kinds import COUNTER
from magmaboard.games.under_pressure.lessons import LESSONS
from magmaboard.games.under_pressure.notes import UnderPressureNotes
from magmaboard.games.under_pressure.page import UnderPressurePage
from magmaboard.games.under_pressure.piles import piles_of
from magmaboard.games.under_pressure.places import Places
from magmaboard.games.under_pressure.play import UnderPressurePlay
from magmaboard.games.under_pressure.reader import UnderPressureReader
from magmaboard.games.under_pressure.scenes import UnderPressureScenes
from magmaboard.model import HELP, Json, Line, Record, SavedGame
from magmaboard.model.actions import Who, Word, action, one_of
from magmaboard.store.presets import Presets, PresetsWithCopies, file_name
from magmaboard.table import Activity, OpenGame, Play, Search
from rules.errors import RulesError
from rules.setup import Setup
from rules.under_pressure import Move, Roll, UnderPressure
from rules.under_pressure.deal import deal, tunnels_table
from rules.under_pressure.maps import COUNTERS

if TYPE_CHECKING:
    from rich.text import Text

    from magmaboard.simulated_board.verbs import ScriptTable, Step

_MODES = {"easy": "Easy: open chambers", "hard": "Hard: tunnels and walls"}
_HARD = {"mode": ("hard",)}


class UnderPressureGame(Game[UnderPressure]):
    """Drayer ink's co-operative game."""

    name = "under-pressure"
    title = "Under Pressure"
    about = "A co-operative game on hexes: steer four counters into the Main Chamber together."
    shape = "hex"
    simulated_board = "hex-pico"
    keys = ("mode", "spinner", "map", "tunnels")
    verbs = (verbs.lift, verbs.place, verbs.roll, verbs.spin, verbs.block, verbs.rotate)
    lessons = LESSONS
    scenes, page = UnderPressureScenes, UnderPressurePage

    def start(self, setup: Setup) -> UnderPressure:
        return UnderPressure.from_setup(setup)

    def spelt_out(self, setup: Setup, presets: Presets) -> Setup:
        name = setup.get("map")
        return {**setup, "map": maps.MAPS.find(presets, name)[1].setup()} if isinstance(name, str) else setup

    def by_hand(self, table: "ScriptTable", move: Move) -> "Iterable[Step]":
        return verbs.by_hand(table, move)

    def choices(self, play: Play[UnderPressure], line: Line[UnderPressure]) -> list[Json]:
        assert isinstance(play, UnderPressurePlay)
        state, die = line.state, play.notes.entries(line).die
        return [
            {
                "move": str(move),
                "direction": (direction := move.direction(state.spinner)),
                "block": move.block and asdict(move.block),
                "border": move.block and move.block.border,
                "light": move.block and play.places.light(play.places.block_place(move.block)),
                "steps": [step._asdict() for step in state.steps(direction, move.block)],
            }
            for move in (state.legal_moves(die) if die else ())
            if isinstance(move, Roll)
        ]

    def move_words(self, state: UnderPressure, move: Move) -> str:
        if not isinstance(move, Roll):
            return f"the tile on {move.tile} turned {words.sides(move.steps)}"
        block = f", with {words.put(move.block)}" if move.block else ""
        return f"a roll of {move.die} to {move.direction(state.spinner)}{block}"

    def marked_sites(self, state: UnderPressure, move: Move) -> list[str]:
        if not isinstance(move, Roll):
            return [move.tile]
        block = [f"{move.block.tile}.{move.block.side}"] if move.block else []
        return [f"spinner.{move.direction(state.spinner)}", *block]

    def carries(self, play: Play[UnderPressure], line: Line[UnderPressure]) -> Mapping[str, str]:
        if not (line.before and isinstance(line.move, Roll)):
            return {}
        steps, main = line.before.state.steps(line.state.spinner, line.move.block), line.state.map.main[0]
        return {step.source: main if step.enters else step.target for step in steps if not step.stopped}

    def winners(self, state: UnderPressure) -> list[int]:
        return [1] * (state.gauge == COUNTERS - 1)

    def position(self, line: Line[UnderPressure]) -> Json:
        state, map_ = line.state, line.state.map
        stacks = piles_of(state)
        game = state.summary() | {"tiles": map_.tiles, "main": map_.main, "starts": map_.starts}
        return {"pieces": dict.fromkeys(stacks, COUNTER), "stacks": stacks, "game": game}

    def review(self, record: Record, line: Line[UnderPressure]) -> Search[Review]:
        lines = line.onward()
        return Search(searches.review, ([one.state for one in lines], [one.move for one in lines[1:]]))

    def unfit_choices(self, presets: Presets, board: Board) -> Mapping[str, Collection[str]]:
        playable, every = board.sensed | board.lit, maps.MAPS.every(presets)
        return {"map": [name for name, (_, map_) in every.items() if not playable.issuperset(map_.tiles)]}

    def picture(self, state: UnderPressure) -> "Text":
        from magmaboard.games.under_pressure.picture import picture

        return picture(state)

    def hint(self, line: Line[UnderPressure], request: HintRequest) -> Json:
        [advice] = searches.find_advice(request.keep_going, line.state, request.chance, request.level, request.seed)
        answer = advice.as_data()
        more = f"Written: {advice.move}" if advice.move else "Give the roll with --die for its direction and block."
        return answer | {"words": f"{answer['words']} {more}"}

    def play_out(self, line: Line[UnderPressure], levels: Sequence[str], seed: int) -> Line[UnderPressure]:
        from rules.under_pressure.advisor import play_out

        for move in play_out(line.state, Random(seed), levels[0]):
            line = line.after(move)
        return line

    def options(self, presets: Presets) -> list[Option]:
        return [
            Option("mode", "Game", "easy", _MODES),
            Option("map", "Map", "crater", maps.MAPS.choices(presets)),
            Option("tiles", "Tile set", "basalt", maps.TILE_SETS.choices(presets), when=_HARD),
            Option(SEED.name, SEED.label, SEED.default, when=_HARD),
            Option("name1", "Who is playing", ""),
            Option("help1", "Help", "hint", HELP),
        ]

    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        title, map_ = maps.MAPS.find(presets, options["map"])
        setup: Json = {"mode": options["mode"], "spinner": "n", "map": map_.setup()}
        about = {"map_name": title}
        if options["mode"] == "hard":
            about["tile_set"], tile_set = maps.TILE_SETS.find(presets, options["tiles"])
            about["seed"] = seeded(options, rng)["seed"]
            setup["tunnels"] = tunnels_table(deal(map_, tile_set, Random(about["seed"])))
        return Record(self.name, setup, about=about)

    def dealt_with(self, last: SavedGame, options: Json, presets: Presets) -> tuple[Json, Presets]:
        """Take the map from the record. The tiles come from there only if their set, which has spares, is gone."""
        setup, title = last.record.setup, last.about("map_name", "Your map")
        names = {"map": file_name(str(options.get("map", title)))}
        copies = {"maps": {names["map"]: {**setup.get("map", {}), "title": title}}}
        if tunnels := setup.get("tunnels"):
            title = last.about("tile_set", "Your tiles")
            names["tiles"] = file_name(str(options.get("tiles", title)))
            if names["tiles"] not in presets.paths("tiles"):
                copies["tiles"] = {names["tiles"]: {"title": title, "tiles": [*tunnels.values()]}}
        return options | names, PresetsWithCopies(presets, copies)

    def export(self, saved: SavedGame) -> Record:
        """Add what has been entered of the turn in play, such as its roll."""
        record, turn = super().export(saved), saved.notes.get("turn", {})
        entered = {key: value for key, value in turn.items() if value and key not in ("at", "dial")}
        in_play = entered and turn["at"] == len(record.moves)
        return replace(record, about={**record.about, "turn": entered}) if in_play else record

    def notes_of(self, record: Record, presets: Presets) -> Json:
        notes, entered = super().notes_of(record, presets), record.about.get("turn")
        turn = {"turn": {**entered, "at": len(record.moves)}} if isinstance(entered, dict) else {}
        with suppress(ValidationError, RulesError):
            if TypeAdapter(UnderPressureNotes).validate_python(turn).fit(self.start(record.setup).map):
                notes |= turn
        return notes

    def play(self, game: OpenGame[UnderPressure]) -> UnderPressurePlay:
        notes, state = game.read_notes(UnderPressureNotes), game.state
        if not notes.fit(state.map):
            raise game.damaged()
        if notes.to_lay is None and state.mode == "hard" and game.notes.dealing:
            notes.to_lay = list(state.map.tiles)
        places = Places(game.context.board, self.start(game.record.setup), notes.rings, game.context.health.blind)
        reader = UnderPressureReader(game, places, notes)
        return UnderPressurePlay(reader, UnderPressureHints(game, notes), notes)

    def details(self, saved: SavedGame) -> list[str]:
        mode = str(saved.record.setup.get("mode", "easy")).capitalize()
        return [saved.about("map_name", "Your map"), mode]

    def is_untouched(self, saved: SavedGame) -> bool:
        notes, chambers = saved.notes, len(saved.record.setup.get("tunnels", ()))
        entered = notes.get("turn", {}).get("at", -1) >= 0 or 0 < chambers > len(notes.get("to_lay", ()))
        return super().is_untouched(saved) and not entered

    def upload(self, presets: Presets, name: str, title: str, text: str) -> str | None:
        return maps.add(presets, name, title, text) if name in maps.KINDS else None

    @action("delete-map", Who.OWNER)
    def _delete_map(self, presets: Presets, name: str, what: Word = "map") -> Json:
        kind = maps.KINDS[one_of("what", what, maps.KINDS)]
        presets.delete(kind.folder, name)
        return {"message": f"The {kind.words} is deleted. Saved games keep their own copy of it."}

    def has_tag_kind(self, kind: str) -> bool:
        return kind == COUNTER or kind in map(tiles.tag_kind, tiles.patterns())

    def tag_kinds(self, activity: Activity) -> list[Json]:
        board, needed = activity.context.board, Counter[str | None]()
        for kind, count in activity.box.counts.items():
            needed[activity.box.tag_of(kind)] += count
        kinds = [{"kind": COUNTER, "label": COUNTER, "needed": COUNTERS}] if board.tagged else []
        for pattern in tiles.patterns() if board.has_pad else ():
            kind = tiles.tag_kind(pattern)
            kinds.append({"kind": kind, "label": f"tile with tunnels {' '.join(pattern)}", "needed": needed[kind]})
        return kinds

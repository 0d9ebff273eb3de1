"""Magma as the command line and the page know it."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from random import Random
from typing import TYPE_CHECKING, Any

from pydantic import TypeAdapter, ValidationError

from hw.board import Board
from magmaboard.games.game import HintRequest
from magmaboard.games.magma import designs, puzzles, reader, searches
from magmaboard.games.magma.bests import bests
from magmaboard.games.magma.dealing import CENTRE, DEALT_SQUARES, FROM_THE_BAG, START_KEYS, DealNotes
from magmaboard.games.magma.hints import MagmaHints
from magmaboard.games.magma.lessons import LESSONS
from magmaboard.games.magma.page import MagmaPage
from magmaboard.games.magma.play import MagmaPlay
from magmaboard.games.magma.scenes import MagmaScenes, ending
from magmaboard.games.options import SEED, Option, plain, read_options, seat_options, seats_of, seeded
from magmaboard.games.review import Review
from magmaboard.games.simple.game import Outcome, SimpleGame
from magmaboard.games.terminal import STYLES
from magmaboard.model import Download, Json, Line, Record, SavedGame, Seat, count
from magmaboard.model.actions import Who, action
from magmaboard.store.presets import Presets, PresetsWithCopies, file_name
from magmaboard.table import Activity, OpenGame, Search, TableContext
from magmaboard.tracker import Layout
from rules.errors import BadSetup
from rules.magma import GAP, Magma, written
from rules.magma.deal import deal
from rules.pyramids import COLOURS
from rules.setup import Setup

if TYPE_CHECKING:
    from rich.text import Text

_MODES = {"solo": "Solo", "do-undo": "Do and Un-do", "level-up": "Level-Up", "ladder": "Ladder", "daily": "Daily"}
_DEALS = {
    "any": "Any deal",
    "easy": "Easy",
    "medium": "Medium",
    "hard": "Hard",
    "puzzle": "A short puzzle",
    "bag": "Draw from my bag",
}
_LAYERS: dict[str, list[int]] = {"solo": [1], "do-undo": [], "level-up": [1, 2], "ladder": [1], "daily": []}
_CONTEST = {"mode": ("do-undo", "level-up")}
_DEALT = {"mode": [mode for mode in _MODES if mode != "daily"]}


class MagmaGame(SimpleGame[Magma]):
    """Matthew Rogers's patience, and its two games for two players."""

    name = "magma"
    title = "Magma"
    about = "A patience on the 5×5 board: flow every piece home to its own colour."
    size, noun = 5, "flow"
    simulated_board = "volcano-colour"
    script_board = "volcano-hall"
    keys = ("mode", "design", "start", "start2")
    lessons = LESSONS
    scenes, page = MagmaScenes, MagmaPage

    def start(self, setup: Setup) -> Magma:
        return Magma.from_setup(setup)

    def spelt_out(self, setup: Setup, presets: Presets) -> Setup:
        return {**setup, "design": written(designs.find(presets, setup.get("design"))[1])}

    def players(self, state: Magma) -> int:
        return len(state.flows)

    def layout(self, state: Magma) -> Layout:
        return reader.layout(state.position)

    def outcomes(self, state: Magma) -> Iterable[Outcome]:
        return reader.outcomes(state)

    def piece_name(self, kind: str) -> str:
        return reader.piece_name(kind)

    def picture(self, state: Magma) -> "Text":
        from rich.text import Text

        picture = Text(f"  {'position':18}design\n", style="none")
        for row in range(5):
            picture.append(f"{5 - row} ", "dim")
            for letters in (state.position, state.design):
                for letter in letters[5 * row : 5 * row + 5]:
                    picture.append(" · " if letter == GAP else f" {letter} ", STYLES.get(letter))
                picture.append("   ")
            picture.append("\n")
        picture.append("   a  b  c  d  e\n", "dim")
        if state.over:
            return picture.append(ending(state, [Seat("Player 1"), Seat("Player 2")], None).words)
        turn = "" if state.mode == "solo" else f" Player {state.player} is on turn."
        return picture.append(f"{' and '.join(count(flows, 'flow') for flows in state.flows)} made.{turn}")

    def hint(self, line: Line[Magma], request: HintRequest) -> Json:
        from rules.magma import advisor

        state = line.state
        if state.scrambling:
            flows = [str(flow) for flow in advisor.choose(state, level=request.level, seed=request.seed)]
            words = f"Scramble with {flows[0]}."
            return {"move": flows[0], "line": flows, "at_least": 0, "proved": False, "words": words}
        found = advisor.solve(
            state.design, state.position, seed=request.seed, level=request.level, keep_going=request.keep_going
        )
        way, flows = searches.Way(found.line, found.at_least), [str(flow) for flow in found.line]
        bound = "" if way.proved else f"; no line is under {way.at_least}"
        words = f"Play {flows[0]}. Home in {count(len(flows), 'flow')} ({way.claim}{bound}): {' '.join(flows)}"
        return {"move": flows[0], "line": flows, "at_least": way.at_least, "proved": way.proved, "words": words}

    def play_out(self, line: Line[Magma], levels: Sequence[str], seed: int) -> Line[Magma]:
        from rules.magma import advisor

        while not line.state.over:
            player = line.state.player
            for flow in advisor.choose(line.state, level=levels[(player - 1) % len(levels)], seed=seed):
                line = line.after(flow)
                if line.state.over or line.state.player != player:
                    break
        return line

    def winners(self, state: Magma) -> list[int]:
        return [1] if state.mode == "solo" else super().winners(state)

    def position(self, line: Line[Magma]) -> Json:
        return {"pieces": self.layout(line.state), "game": {"design": reader.layout(line.state.design)}}

    def review(self, record: Record, line: Line[Magma]) -> Search[Review]:
        lines = line.onward()
        return Search(searches.review, ([one.state for one in lines], [one.move for one in lines[1:]]))

    def figures(self, saved: SavedGame) -> Json:
        if saved.record.setup.get("mode", "solo") != "solo":
            return {}
        par = next((par["flows"] for par in saved.notes.get("pars", {}).values()), None)
        day = saved.about("day", "") or None
        return {"flows": len(saved.record.moves), "par": par, "day": day}

    def puzzles(self, scores: Iterable[Json], player: str) -> list[Json]:
        return puzzles.offers(scores, player)

    def options(self, presets: Presets) -> list[Option]:
        choices = designs.DESIGNS.choices(presets, lambda letters: {"design": letters})
        usable = [name for name, choice in choices.items() if "design" in choice]
        usual = "caldera" if "caldera" in usable else usable[0]
        return [
            Option("mode", "Game", "solo", _MODES),
            Option("design", "Design", usual, choices, when=_DEALT),
            Option("deal", "Deal", "any", _DEALS, when={"mode": ("solo", "level-up")}),
            Option("flows", "Flows in the puzzle", 4, limits=(1, puzzles.TOP_RUNG), when={"deal": ("puzzle",)}),
            replace(SEED, when=_DEALT),
            Option("day", "Another day's, such as 2027-01-31", "", when={"mode": ("daily",)}),
            *seat_options(1, {}, _CONTEST),
            *seat_options(2, _CONTEST, {}),
            Option("takebacks", "Allow takebacks", False, when=_CONTEST),
            Option("design_lights", "Show the design dimly on the lights", False),
        ]

    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        if options["deal"] == "bag":
            raise BadSetup("deal", "only a board can follow a draw from the bag. Choose another deal, or play it.")
        record = self._blind_deal(options := _settled(options, (), rng), presets)
        if options["deal"] == "any" or options["mode"] == "daily":
            return record
        [(starts, words)] = searches.dealing(self.start(record.setup).design, options).answers()
        setup = {**record.setup, **{START_KEYS[layer]: written(start) for layer, start in enumerate(starts, 1)}}
        return replace(record, setup=setup, about={**record.about, "deal": words})

    def begin(self, context: TableContext, presets: Presets, given: Mapping[str, Any], **notes: Any) -> Activity:
        options = _settled(chosen := read_options(self.options(presets), given), context.scores.values(), context.rng)
        notes["takebacks"] = options["mode"] not in _CONTEST["mode"] or options["takebacks"]
        notes["to_deal"] = [] if options["deal"] == "any" else _LAYERS[options["mode"]]
        if context.board.field and _LAYERS[options["mode"]] and options["deal"] in ("any", "bag"):
            standing = context.occupancy.standing
            notes["may_pour"] = options["deal"] == "any" and not chosen.get("seed")
            # The pieces that the last game left are no deal.
            notes["clearing"] = CENTRE in standing or (len(standing) == len(DEALT_SQUARES) and not context.poured)
        return self.open_record(context, presets, self._blind_deal(options, presets), options, **notes)

    def _blind_deal(self, options: Json, presets: Presets) -> Record:
        """Return the record of a deal from the seed alone."""
        if options["mode"] == "daily":
            day, setup = puzzles.day(options["day"]), {"mode": "solo", "design": puzzles.CALDERA}
            about = {"design": "Caldera", "deal": f"puzzle of {day}", "day": day}
            return Record(self.name, setup | {"start": puzzles.daily(day)}, about=about)
        title, design = designs.find(presets, options["design"])
        rng, layers = Random(options["seed"]), _LAYERS[options["mode"]]
        starts = {START_KEYS[layer]: written(deal(design, rng)) for layer in layers}
        about = {"deal": FROM_THE_BAG} if options["deal"] == "bag" else {"seed": options["seed"]}
        setup = {"mode": "solo" if layers == [1] else options["mode"], "design": written(design), **starts}
        return Record(self.name, setup, about={"design": title, **(about if layers else {})})

    def dealt_with(self, last: SavedGame, options: Json, presets: Presets) -> tuple[Json, Presets]:
        title = last.about("design", designs.UNTITLED)
        name = file_name(str(options.get("design", title)))
        copy = {"title": title, "design": last.record.setup.get("design")}
        if options.get("mode") in ("ladder", "daily"):
            options = options | {"deal": "any", "flows": ""}
        return options | {"design": name}, PresetsWithCopies(presets, {"designs": {name: copy}})

    def for_lights(self, board: Board, options: Json) -> Json:
        """Deal blind, unless there is a way to tell the board what comes out of the bag."""
        can_enter = board.has_encoder or board.has_pad or board.identified
        return options | {"deal": "any"} if options.get("deal") == "bag" and not can_enter else options

    def details(self, saved: SavedGame) -> list[str]:
        dealt_as = saved.notes.get("options", {}).get("mode") or saved.record.setup.get("mode", "solo")
        mode = _MODES.get(str(dealt_as).lower(), "")
        return [saved.about("design", designs.UNTITLED), mode, saved.about("deal", "")]

    def is_untouched(self, saved: SavedGame) -> bool:
        from_bag = saved.notes.get("options", {}).get("deal") == "bag"
        drawn = from_bag and (saved.notes.get("drawn") or 1 not in saved.notes.get("to_deal", ()))
        return super().is_untouched(saved) and not drawn

    def export(self, saved: SavedGame) -> Record:
        """Add how far a draw from the bag has got, since its record holds a stand-in until that ends."""
        record, notes = super().export(saved), saved.notes
        drawing = notes.get("to_deal") and notes["options"].get("deal") == "bag"
        draw = {key: notes[key] for key in ("to_deal", "drawn", "clearing") if drawing}
        return replace(record, about={**record.about, "draw": draw}) if draw else record

    def notes_of(self, record: Record, presets: Presets) -> Json:
        notes, state = super().notes_of(record, presets), self.start(record.setup)
        if "design" not in notes["about"] and (title := designs.title_of(presets, state.design)):
            notes["about"]["design"] = title
        with suppress(ValidationError):
            draw = TypeAdapter(DealNotes).validate_python(record.about.get("draw"))
            notes |= asdict(draw) if draw.fit(state) and notes["options"].get("deal") == "bag" else {}
        return notes

    def play(self, game: OpenGame[Magma]) -> MagmaPlay:
        if not (notes := game.read_notes(DealNotes)).fit(game.state):
            raise game.damaged()
        if game.notes.takebacks is None:
            game.notes.takebacks = game.state.mode == "solo"
        return MagmaPlay(reader.MagmaReader(self, hints := MagmaHints(game)), hints, notes)

    def tag_kinds(self, activity: Activity) -> list[Json]:
        needed = activity.box.counts
        return [{"kind": f"{c}2", "label": f"{name} medium", "needed": needed[c]} for c, name in COLOURS.items()]

    def bests(self, scores: Iterable[Json]) -> list[Json]:
        return bests(scores)

    @action("save-design", Who.ANYONE)
    def _save_design(self, presets: Presets, name: str, design: str | list[str]) -> Json:
        return {"message": designs.save(presets, name, design)}

    @action("replace-design", Who.OWNER)
    def _replace_design(self, presets: Presets, old: str, name: str, design: str | list[str]) -> Json:
        return {"message": designs.save(presets, name, design, replacing=old)}

    @action("delete-design", Who.OWNER)
    def _delete_design(self, presets: Presets, name: str) -> Json:
        presets.delete("designs", name)
        return {"message": "The design is deleted. Saved games keep their own copy of it."}

    def download(self, presets: Presets, name: str, query: Mapping[str, str], board: Board | None) -> Download | None:
        if name != "card":
            return None
        from magmaboard.games.magma import card

        title, design = designs.find(presets, query.get("design"))
        if title == designs.UNTITLED:
            title = plain(query.get("title", "")) or designs.title_of(presets, design) or title
        sheet = card.card(title, design, board if board and self.fits(board.shape) else None)
        return Download(f"{file_name(title) or 'design'}.svg", "image/svg+xml", sheet.whole().encode())


def _settled(options: Json, scores: Iterable[Json], rng: Random) -> Json:
    """Return the options with their seed, and with the puzzle that the ladder or the day calls for."""
    if options["mode"] == "daily":
        return options | {"deal": "puzzle"}
    if options["mode"] == "ladder":
        options = options | {"deal": "puzzle", "flows": puzzles.next_rung(scores, seats_of(options, 1)[0]["name"])}
    return seeded(options, rng)

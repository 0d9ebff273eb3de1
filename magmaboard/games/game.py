"""What the companion needs to know of a game. One game in progress is a ``Play``."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from hw.board import Board
from magmaboard.errors import Refused, Unusable
from magmaboard.games import remarks
from magmaboard.games.options import Option, read_options, seats_of
from magmaboard.games.review import Review
from magmaboard.model import Download, IllegalRecord, Json, Line, Record, S, SavedGame
from magmaboard.model.lesson import Lesson
from magmaboard.store.bounds import check_count, check_words
from magmaboard.store.presets import Presets
from magmaboard.table import Activity, GamePage, KeepGoing, OpenGame, Play, Scenes, Search, TableContext
from rules.errors import BadSetup, IllegalMove, MalformedMove
from rules.setup import Setup

if TYPE_CHECKING:
    from rich.text import Text

    from magmaboard.simulated_board.verbs import ScriptTable, Step, Verb

LONGEST_MOVE = 1000


@dataclass(frozen=True, slots=True)
class HintRequest:
    """How the command line asks for a hint."""

    level: str = "strong"
    seed: int = 0
    chance: int | None = None
    """What chance has given for this turn, in a game that has any."""
    keep_going: KeepGoing | None = None
    """Given with a time limit. Without it the effort is a fixed amount of work."""


class Game(ABC, Generic[S]):
    """Referees, deals and opens games of one kind. Its one instance holds no state.

    A method marked with ``@action`` is a page's action that needs no game in progress. It may take ``presets``.
    """

    name: str
    title: str
    about: str
    shape: str
    also_fits: Sequence[str] = ()
    """Shapes of board that were built for another game, and on part of which this one can be played."""
    script_board: str | None = None
    """The board that a hand script is played on if it names none, where that is not ``simulated_board``."""
    simulated_board: str
    """The shipped board that is simulated for someone who has chosen none."""
    keys: tuple[str, ...]
    """The keys of its records' set-up."""
    scenes: type[Scenes[S]]
    page: type[GamePage[S]]
    view = ""
    """The folder of its view in ``web/static/games``, if that is not its name."""
    verbs: Sequence["Verb"] = ()
    """Hand-script verbs of its own, which may also stand in for common ones."""
    lessons: Sequence[Lesson] = ()
    """In the order in which they are taken."""
    first_options: Mapping[str, str] = {}
    """The options of a newcomer's first game, where they are not the usual ones."""

    @abstractmethod
    def start(self, setup: Setup) -> S:
        """Return the state that a spelt-out set-up describes. Raises ``BadSetup``."""

    @abstractmethod
    def options(self, presets: Presets) -> list[Option]:
        """Return the choices that start a game."""

    @abstractmethod
    def deal(self, options: Json, presets: Presets, rng: Random) -> Record:
        """Return a new game for checked options. Raises ``BadSetup`` or ``Unusable``."""

    @abstractmethod
    def play(self, game: OpenGame[S]) -> Play[S]:
        """Build the ``Play`` of an open game. Raises ``Refused`` if the game does not fit the board."""

    @abstractmethod
    def picture(self, state: S) -> "Text":
        """Return the position for a terminal, with a line of plain words."""

    @abstractmethod
    def hint(self, line: Line[S], request: HintRequest) -> Json:
        """Return advice on an unfinished game: at least its ``move``, and ``words`` for people."""

    @abstractmethod
    def play_out(self, line: Line[S], levels: Sequence[str], seed: int) -> Line[S]:
        """Finish a game by the companion's own play, with these levels in the seats in turn."""

    @abstractmethod
    def by_hand(self, table: "ScriptTable", move: Any) -> "Iterable[Step]":
        """Yield what simulated hands do to make a legal move. Each step is done before the next is asked for."""

    @abstractmethod
    def choices(self, play: Play[S], line: Line[S]) -> list[Json]:
        """Return each ``move`` that the page offers at the end of a line, with the sites that choose it."""

    def move_words(self, state: S, move: Any) -> str:
        """Return a legal move as a player would name it."""
        return str(move)

    @abstractmethod
    def marked_sites(self, state: S, move: Any) -> list[str]:
        """Return the sites that point a legal move out."""

    @abstractmethod
    def position(self, line: Line[S]) -> Json:
        """Return what the page needs to draw the end of a line: its ``pieces``, its ``game``, and no secret."""

    @abstractmethod
    def review(self, record: Record, line: Line[S]) -> Search[Review]:
        """Return the search for the advisor's view of a finished game."""

    def carries(self, play: Play[S], line: Line[S]) -> Mapping[str, str]:
        """Return where the last move of a line takes each piece that stays on the board."""
        return {}

    def whole(self, line: Line[S]) -> Line[S]:
        """Return a table's line without a move that is only begun."""
        return line

    def after(self, line: Line[S], move: str) -> Line[S]:
        """Play a whole move at the end of a table's line, which may hold part of it. Raises ``RulesError``."""
        return line.after(move)

    def winners(self, state: S) -> list[int]:
        """Return the seats that have won a finished game."""
        return [winner] if (winner := getattr(state, "winner", None)) else []

    def figures(self, saved: SavedGame) -> Json:
        """Return what a finished game adds to its player's results, besides a win."""
        return {}

    def puzzles(self, scores: Iterable[Json], player: str) -> list[Json]:
        """Return the offers that begin its puzzles, for this player and for any other who has a score."""
        return []

    def fits(self, shape: str) -> bool:
        """Whether it can be played on a board of this shape."""
        return shape == self.shape or shape in self.also_fits

    def needs_another(self, board: Board) -> Refused:
        """Return the error for a board that it does not fit."""
        shapes = " or ".join((self.shape, *self.also_fits))
        return Refused(f"{self.title} needs a {shapes} board, and {board.name} is not one.")

    def spelt_out(self, setup: Setup, presets: Presets) -> Setup:
        """Return the set-up with each named preset replaced by its contents. Raises ``BadSetup``."""
        return setup

    def players(self, state: S) -> int:
        """Return how many seats a game has."""
        return 1

    def on_turn(self, state: S) -> int:
        """Return the seat whose turn it is, counting from 1."""
        return 1

    def legal(self, state: S) -> list[str] | None:
        """Return every legal next move, unless chance decides them."""
        return None

    def rules_state(self, state: S) -> object:
        """Return a state as the game's own rules hold it."""
        return state

    def has_secrets(self, state: S) -> bool:
        """Whether the whole record would tell a player what they must not know yet."""
        return False

    def tag_kinds(self, activity: Activity) -> list[Json]:
        """Return what can be enrolled: each ``kind``, its ``label``, and how many the game in play has ``needed``."""
        return []

    def has_tag_kind(self, kind: str) -> bool:
        """Whether any game of this kind can have a piece that is enrolled so."""
        return False

    def details(self, saved: SavedGame) -> list[str]:
        """Return what tells a saved game from others of its kind, such as its design and its mode."""
        return []

    def is_untouched(self, saved: SavedGame) -> bool:
        """Whether a saved game is only a deal, in which nothing has been played or entered."""
        return not (saved.record.moves or saved.notes.get("taken_back")) and saved.result is None

    def left_out_of_export(self, saved: SavedGame) -> str:
        """Say how this game's record differs from the game, or differed from the one that it was exported from."""
        return ""

    def upload(self, presets: Presets, name: str, title: str, text: str) -> str | None:
        """Keep a preset that the page sends, and say what came of it, unless the name is not this game's."""
        return None

    def bests(self, scores: Iterable[Json]) -> list[Json]:
        """Return its personal bests, from among the scores of all games."""
        return []

    def unfit_choices(self, presets: Presets, board: Board) -> Mapping[str, Collection[str]]:
        """Return the values of each option that cannot be played on this board."""
        return {}

    def download(self, presets: Presets, name: str, query: Mapping[str, str], board: Board | None) -> Download | None:
        """Return a file to print, to fit the open board if there is one, unless the name is not this game's."""
        return None

    def referee(self, record: Record) -> Line[S]:
        """Play a record's moves. Raises ``IllegalRecord``, or ``Unusable`` if a move or the set-up cannot be read."""
        check_words(record.setup, record.name)
        check_count(max(map(len, record.moves), default=0), LONGEST_MOVE, "characters in a move", record.name)
        try:
            line = Line(self.start(record.setup))
        except BadSetup as error:
            raise Unusable(f"{record.name}: {error}") from None
        for number, move in enumerate(record.moves, 1):
            try:
                line = line.after(move)
            except MalformedMove as error:
                raise Unusable(f"{record.name}: moves: move {number}: {error}") from None
            except IllegalMove as error:
                raise IllegalRecord(f"{record.name}: move {number}: {error}", number) from None
        return line

    def begin(self, context: TableContext, presets: Presets, given: Mapping[str, Any], **notes: Any) -> Activity:
        """Deal a new game at a table, with these options. Raises ``BadSetup``, ``Unusable`` or ``Refused``."""
        options = read_options(self.options(presets), given)
        return self.open_record(context, presets, self.deal(options, presets, context.rng), options, **notes)

    def again(
        self, context: TableContext, presets: Presets, last: SavedGame | None, by_lights: bool = False, **notes: Any
    ) -> Activity:
        """Deal afresh as the last game was dealt, or with the usual options if it does not suit this board.

        ``by_lights``, whatever the LEDs could not lead with no words is changed.
        """
        with suppress(BadSetup, Refused):
            if last and "lesson" not in last.notes:
                given = last.notes.get("options")
                options, own = self.dealt_with(last, given if isinstance(given, dict) else {}, presets)
                same = remarks.readable({**last.record.setup, **options, "seed": ""}, self.options(own))
                return self.begin(context, own, self.for_lights(context.board, same) if by_lights else same, **notes)
        return self.begin(context, presets, self.for_lights(context.board, {}) if by_lights else {}, **notes)

    def begin_lesson(self, context: TableContext, presets: Presets, lesson: Lesson) -> Activity:
        """Open one of its ``lessons`` as a new game."""
        record = Record(self.name, self.spelt_out(lesson.setup, presets), about=lesson.about)
        return self.open_record(context, presets, record, dict(lesson.options), lesson=lesson.name)

    def lesson_after(self, lesson: Lesson) -> Lesson | None:
        """Return the lesson that follows one, if any does."""
        return next(iter(self.lessons[self.lessons.index(lesson) + 1 :]), None)

    def dealt_with(self, last: SavedGame, options: Json, presets: Presets) -> tuple[Json, Presets]:
        """Return the options that deal a game like a saved one, and presets that hold the copies in its record."""
        return options, presets

    def for_lights(self, board: Board, options: Json) -> Json:
        """Return the nearest options whose game can be played with no screen. Raises ``Refused`` if none can."""
        return options

    def rematch(self, context: TableContext, presets: Presets, last: SavedGame, by_lights: bool) -> Activity:
        """Deal for the players who have just been playing this game."""
        return self.again(context, presets, last, by_lights)

    def open_record(
        self, context: TableContext, presets: Presets, record: Record, options: Json, **notes: Any
    ) -> Play[S]:
        """Open a record as a new game. Unless it is over, it begins with the lights leading the pieces into place."""
        if not self.fits(context.board.shape):
            raise self.needs_another(context.board)
        line, about = self.referee(record), remarks.of(record)
        seats = remarks.seated(record, seats_of(options, self.players(line.state)), options)
        usual = {"options": options, "seats": seats, "about": about, "takebacks": options.get("takebacks")}
        usual["dealing"] = not line.state.over
        saved = SavedGame(f"{context.rng.getrandbits(32):08x}", record, usual | notes, None, remarks.started(record))
        return self._open(context, presets, saved, line)

    def import_record(
        self, context: TableContext, presets: Presets, record: Record, given: Json, **more: Any
    ) -> Play[S]:
        """Open a record with all that its export noted, except where the ``given`` options say otherwise."""
        notes = self.notes_of(record, presets)
        if given:
            known = self.options(presets)
            values = read_options(known, given, notes["options"] | remarks.readable(record.setup, known))
            given = {name: values[name] for name in given}
        notes["takebacks"] = given.get("takebacks", notes["takebacks"])
        return self.open_record(context, presets, record, notes.pop("options") | given, **notes, **more)

    def notes_of(self, record: Record, presets: Presets) -> Json:
        """Return the notes that ``export`` wrote into a record, as far as they can be used."""
        takebacks = record.about.get("takebacks")
        return {
            "about": remarks.of(record),
            "remarks": remarks.others(record) or None,
            "taken_back": remarks.taken_back(record),
            "options": remarks.options(record, self.options(presets)),
            "takebacks": takebacks if isinstance(takebacks, bool) else None,
        }

    def resume(self, context: TableContext, presets: Presets, saved: SavedGame) -> Play[S]:
        """Open a saved game. Raises ``Refused`` if its notes are damaged, or it does not fit the board."""
        return self._open(context, presets, saved, self.referee(saved.record))

    def _open(self, context: TableContext, presets: Presets, saved: SavedGame, line: Line[S]) -> Play[S]:
        game = OpenGame(self, context, saved, line)
        if len(game.seats) < self.players(game.state):
            raise game.damaged()
        play = self.play(game)
        play.scenes, play.page = self.scenes(play), self.page(play)
        play.rematch = partial(self._next_game, context, presets, game.lesson)
        return play

    def _next_game(
        self, context: TableContext, presets: Presets, lesson: Lesson | None, last: SavedGame, by_lights: bool
    ) -> Activity:
        if lesson is None:
            return self.rematch(context, presets, last, by_lights)
        if last.result and (following := self.lesson_after(lesson)):
            return self.begin_lesson(context, presets, following)
        options = dict(self.first_options)
        return self.begin(context, presets, self.for_lights(context.board, options) if by_lights else options)

    def export(self, saved: SavedGame) -> Record:
        """Return a saved game as a record that anyone may see, with its players and its choices."""
        return replace(saved.record, about=remarks.written(saved))

    def export_as(self, saved: SavedGame, suffix: str) -> str:
        """Return a saved game in a format of the game's own. Raises ``Refused`` if it has none with this suffix."""
        raise Refused(f"{self.title} has no export as {suffix[:20]!r}. Leave that out, to get its record.")

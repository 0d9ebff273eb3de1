"""Records and saved games, as far as reading them needs to know the games. docs/records.md is the reference."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from magmaboard import games
from magmaboard.errors import Unusable
from magmaboard.games import remarks
from magmaboard.games.game import Game
from magmaboard.model import MOST_MOVES, IllegalRecord, Json, Line, Record, SavedGame
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import Presets
from magmaboard.store.text import check_format, read_toml
from magmaboard.table import Play
from rules.errors import BadSetup
from rules.setup import only_keys, quoted

if TYPE_CHECKING:
    from magmaboard.store.backup import Backup


def referee(record: Record, presets: Presets | None = None) -> Line[Any]:
    """Play a record's moves through. Raises ``IllegalRecord`` or ``Unusable``."""
    return games.named(record.game, presets).referee(record)


def read_record(path: Path, presets: Presets | None = None) -> Record:
    """Return the record in a file. Raises ``Unusable``."""
    return parse_record(read_toml(path), str(path), presets)


def parse_record(data: Mapping[str, Any], name: str = "the record", presets: Presets | None = None) -> Record:
    """Return the record with these keys. Raises ``Unusable``."""
    setup, presets = dict(data), presets or Presets()
    check_format(setup, name)
    try:
        game = games.chosen(setup, "game", presets)
        only_keys(setup, ("game", *game.keys, "moves", "about"))
        del setup["game"]
        moves, about = _moves(setup.pop("moves", [])), setup.pop("about", {})
        if not isinstance(about, dict):
            raise BadSetup("about", f"{quoted(about)} is not a table. Write [about] on a line, with its keys below.")
        if strays := sorted(about.keys() & {"moves", *game.keys} - {"players", *data}):
            raise BadSetup(f"about.{strays[0]}", "this belongs to the game. Move it above the line [about].")
        return Record(game.name, game.spelt_out(setup, presets), moves, about, name)
    except BadSetup as error:
        raise Unusable(f"{name}: {error}") from None


def _moves(moves: object) -> tuple[str, ...]:
    if not isinstance(moves, list):
        raise BadSetup("moves", f'{quoted(moves)} is not a list. Write moves = ["first", "second"].')
    if len(moves) > MOST_MOVES:
        raise BadSetup("moves", f"there are {len(moves):,}, and the limit is {MOST_MOVES:,}. Split the record.")
    for number, move in enumerate(moves, 1):
        if not isinstance(move, str):
            raise BadSetup("moves", f"move {number}, {quoted(move)}, is not text. Write it in quotes.")
    return tuple(moves)


def game_of(saved: SavedGame, presets: Presets) -> Game[Any]:
    """Return the kind of a saved game. Raises ``Unusable``, with what it needs, if that is missing or fails to load."""
    name = saved.record.game
    if name in games.NAMES or name in games.catalogue(presets).names:
        return games.named(name, presets)
    if source := _needs(saved).get("source"):
        raise Unusable(f"This game needs {str(source)[:80]}. Put that back, and start magmaboard again.")
    raise Unusable(f"{saved.id}: this version does not know {name[:30]!r}. Update magmaboard.")


def _needs(saved: SavedGame) -> Json:
    return needs if isinstance(needs := saved.notes.get("needs"), dict) else {}


def kind_of(play: Play[Any]) -> Game[Any]:
    """Return the kind of an open game."""
    return cast("Game[Any]", play.game.info)


def export(saved: SavedGame, presets: Presets) -> Record:
    """Return a saved game as a record. A game of one's own has no secrets, so its code is not needed for that."""
    return (
        replace(saved.record, about=remarks.written(saved)) if _needs(saved) else game_of(saved, presets).export(saved)
    )


def is_in_play(play: Play[Any] | None) -> bool:
    """Whether a game has been begun and is not over."""
    if play is None or play.state.over:
        return False
    return bool(play.moves) or not kind_of(play).is_untouched(play.game.as_saved(None))


def import_notice(play: Play[Any]) -> str:
    """Say how a game that has just been imported differs from the one that was exported, if it must."""
    game = kind_of(play)
    return "" if game.has_secrets(play.state) else game.left_out_of_export(play.snapshot())


def list_row(saved: SavedGame, presets: Presets) -> Json:
    """Return a game's row in the list of games, which holds no secret."""
    name, seats = saved.record.game, saved.notes.get("seats")
    seats = seats if isinstance(seats, list) else []
    title, source = str(_needs(saved).get("title", name)), _needs(saved).get("source")
    details, untouched, left_out = [f"needs {source}"] * bool(source), False, ""
    # Damaged notes must not hide the whole list. Opening that game says what is the matter.
    with suppress(Unusable, AttributeError, TypeError):
        title = (game := game_of(saved, presets)).title
        details, untouched, left_out = game.details(saved), game.is_untouched(saved), game.left_out_of_export(saved)
        details = [f"Lesson: {one.title}" for one in game.lessons if one.name == saved.notes.get("lesson")] or details
    return {
        "id": saved.id,
        "game": name,
        "title": title,
        "details": [str(detail) for detail in details if detail],
        "untouched": untouched,
        "started": saved.started or None,
        "players": [str(seat.get("name")) for seat in seats if isinstance(seat, dict)],
        "moves": len(saved.record.moves),
        "over": saved.result is not None,
        "result": saved.result,
        "left_out_of_export": left_out,
    }


def back_up_all(home: Path, writer: JournalWriter) -> "Backup":
    """Make a backup. It holds the games that the disk has not taken, since a full disk is when it is needed most."""
    from magmaboard.store.backup import back_up

    saved = writer.games()
    writer.read_scores()
    missing = [f"Older games may be missing from the backup. {writer.problem}"] if writer.problem else []
    code = f"The games in {home / 'games'} are code, so no backup holds them. Keep your own copy of those files."
    missing += [code] * any((home / "games").glob("*.py"))
    return back_up(home, saved, writer.scores, [*_secrets_warnings(saved), *missing, *writer.journal.recovered()])


def _secrets_warnings(saved: Sequence[SavedGame]) -> list[str]:
    """Return a warning for each game whose secrets a backup of these would hold."""
    titles = set()
    for one in saved:
        game = games.named(one.record.game) if one.result is None and one.record.game in games.NAMES else None
        with suppress(Unusable, IllegalRecord):  # A game that cannot be carried on has nothing left to give away.
            if game and game.title not in titles and game.has_secrets(referee(one.record).state):
                titles.add(game.title)
    words = "The backup holds the secrets of an unfinished game of {}. Do not read or share it until that ends."
    return [words.format(title) for title in sorted(titles)]

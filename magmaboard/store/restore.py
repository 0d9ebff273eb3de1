"""Merges a backup into a data directory. Nothing there is replaced, and restoring twice adds nothing more."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from magmaboard.errors import Unusable
from magmaboard.model import Json, Record, SavedGame, count
from magmaboard.store.backup import read_backup
from magmaboard.store.home import choose_board, chosen_board
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import Presets, file_name
from magmaboard.store.tags import Tags
from magmaboard.store.text import read_text, write_text

_WORDS = {
    "games": "game",
    "designs": "design",
    "maps": "map",
    "tiles": "tile set",
    "boards": "board file",
    "tags": "tag",
}
_OWN_FILES = {"preferences.toml": "The brightness and the sound are", "wizard.json": "The unfinished wizard is"}


@dataclass(frozen=True, slots=True)
class Restored:
    """What came of a restore."""

    added: Mapping[str, int]
    """How many there are more of ``games``, ``tags`` and each kind of preset."""
    notes: Sequence[str]
    """Wherever the backup and this board differed, what was done."""
    board: str | None
    """The board that is now chosen, if none was before."""

    @property
    def words(self) -> str:
        added = [count(number, word) for kind, word in _WORDS.items() if (number := self.added.get(kind))]
        opening = (
            f"Restored {', '.join(added)}." if added else "The backup holds no game, file or tag that is new here."
        )
        return " ".join([opening, *self.notes, *[f"The board is now {self.board}."] * bool(self.board)])


def restore(body: bytes, name: str, home: Path, writer: JournalWriter, tags: Tags) -> Restored:
    """Add what a backup holds. ``name`` is what errors call it. Raises ``Unusable``."""
    contents, presets = read_backup(body, name), Presets(home)
    if contents.tags and tags.problem:
        raise Unusable(f"{tags.problem} Nothing was restored.")
    # The journal raises if it cannot be read, where the writer would carry on without it.
    here = {game.id: game for game in (*writer.journal.games(), *writer.games(0))}
    games = _new_games(contents.games, here)
    copies = sum(id != theirs for id, theirs in games.items())
    new_tags = {tag: kind for tag, kind in contents.tags.items() if tag not in tags.kinds}
    notes = [f"Games that differ from their namesakes here were added beside them: {copies}."] * bool(copies)
    if differing := sum(tags.kinds.get(tag, kind) != kind for tag, kind in contents.tags.items()):
        notes.append(f"Tags that are enrolled here as something else stay so: {differing}.")
    if damaged := contents.games.damaged:
        notes.append(f"Games that are damaged in the backup were passed over: {damaged}.")
    known = here.keys() | games.keys() | writer.journal.scores().keys()
    scored = [_deleted_with(score, id) for id, score in contents.scores.items() if id not in known]
    own_files = {name: text for name, text in contents.own_files.items() if not os.path.lexists(home / name)}
    notes += [f"{_OWN_FILES[name]} restored." for name in own_files]
    if bare := sum(not (contents.games[id].record.moves or contents.games[id].result) for id in games.values()):
        notes.insert(0, f"Deals with no move yet, which Saved games may leave out: {bare}.")
    added = Counter(games=len(games), tags=len(new_tags))
    try:
        names = _add_seeds(contents.seeds, presets, home, added, notes)
        if games or scored:
            writer.journal.adopt(lambda: chain((_under_id(contents.games[games[id]], id) for id in games), scored))
        for name, text in own_files.items():
            write_text(home / name, text)
        if new_tags:
            tags.enrol(new_tags)
        board = _choose(contents.board, names, presets, home)
    except Unusable as error:
        raise Unusable(f"{error} Nothing was lost: restore again to finish.") from None
    return Restored(dict(+added), notes, board)


def _new_games(games: Mapping[str, SavedGame], here: Mapping[str, SavedGame]) -> dict[str, str]:
    """Return the id of each game to add, with its id in the backup."""
    new: dict[str, str] = {}
    for theirs in games:
        id = theirs
        while id in here or id in new:
            game = _under_id(games[theirs], id)
            if (here[id] if id in here else games[new[id]]).holds(game):
                break
            id = game.copied().id  # It always finds the same id, and so is known when it is restored again.
        else:
            new[id] = theirs
    return new


def _deleted_with(score: Json, id: str) -> SavedGame:
    return SavedGame(id, Record("", {}), {"score": score}, "Finished.").deleted()


def _under_id(game: SavedGame, id: str) -> SavedGame:
    return game if game.id == id else replace(game, id=id)


def _add_seeds(
    seeds: Mapping[str, str], presets: Presets, home: Path, added: Counter[str], notes: list[str]
) -> dict[str, str]:
    """Write the backup's presets, and return the name that each now goes by."""
    names, clashes = {}, []
    own = {kind: _own(presets, home, kind) for kind in {path.partition("/")[0] for path in seeds}}
    for path, text in seeds.items():
        kind, name = path.partition("/")[0], file_name(Path(path).stem) or "unnamed"
        if name in own[kind] or os.path.lexists(home / kind / f"{name}.toml"):
            clashes.append((path, kind, name, text))
        else:
            write_text(home / kind / f"{name}.toml", text)
            own[kind][name], names[path] = text, name
            added[kind] += 1
    by_text = {(kind, text): name for kind in own for name, text in reversed(own[kind].items())}
    taken = {kind: set(presets.paths(kind)) for kind in own}
    numbers: Counter[tuple[str, str]] = Counter()
    for path, kind, name, text in clashes:
        if (kind, text) not in by_text:
            free = name
            while free in taken[kind]:  # Not ``free_path``, which would list the folder again for each file.
                numbers[kind, name[:45]] += 1
                free = f"{name[:45]}-{numbers[kind, name[:45]] + 1}"
            write_text(home / kind / f"{free}.toml", text)
            by_text[kind, text] = free
            taken[kind].add(free)
            added[kind] += 1
            notes.append(f"The backup's {_WORDS[kind]} {name} differs from the one here, and is kept as {free}.")
        names[path] = name if own[kind].get(name) == text else by_text[kind, text]
    return names


def _own(presets: Presets, home: Path, kind: str) -> dict[str, str | None]:
    """Return the text of the user's own files of a kind, or ``None`` for one that cannot be read."""
    texts: dict[str, str | None] = {}
    for name, path in presets.paths(kind).items():
        if path.parent == home / kind:
            texts[name] = None
            with suppress(Unusable):
                texts[name] = read_text(path)
    return texts


def _choose(theirs: tuple[str, bool] | None, names: Mapping[str, str], presets: Presets, home: Path) -> str | None:
    """Take over the backup's choice of board, unless this directory has settings, even broken ones."""
    try:
        if theirs is None or chosen_board(home):
            return None
        board = names.get(f"boards/{file_name(theirs[0])}.toml", file_name(theirs[0]))
        presets.board(presets.path("boards", board))
    except Unusable:
        return None
    choose_board(home, board, simulated=theirs[1])
    return board

"""A journal of many games, and what a worn card does to it."""

from collections import Counter
from contextlib import closing

from magmaboard.errors import Unusable
from magmaboard.model.record import Record, SavedGame
from magmaboard.store.journal import Journal

DO_UNDO = {"mode": "do-undo", "design": "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"}


def game(number, moves=("c1-c3", "c4-c2")):
    notes = {"seats": [{"name": f"Player {number}"}, {"name": "Zoë"}]}
    return SavedGame(
        f"{number:08x}", Record("magma", DO_UNDO, tuple(moves)), notes, started="2026-01-01T00:00:00+00:00"
    )


def fill(home, count=30):
    """Returns the games, the one played last first."""
    games = [game(number, ("c1-c3", "c4-c2") * number) for number in range(count)]
    with closing(Journal(home)) as journal:
        journal.adopt(games)
    return games


def flip_bits(home, flips, rng):
    games, tally = fill(home), Counter()
    sound = (path := home / "journal.sqlite3").read_bytes()
    for flip in range(flips):
        for file in home.iterdir():
            file.unlink()
        damaged = bytearray(sound)
        # The header is small and matters most, so it gets more than its share.
        damaged[rng.randrange(len(sound) if flip % 5 else 108)] ^= 1 << rng.randrange(8)
        path.write_bytes(damaged)
        with closing(Journal(home, repair=True)) as journal:
            try:
                journal.save(game(99))
                found = [one for one in journal.games() if one != game(99)]
            except Unusable:
                tally["stuck"] += 1
                continue
        tally["changed"] += sum(one not in games for one in found)
        if journal.set_aside:
            tally.update({"at risk": len(games), "kept": len(found)})
        else:
            tally["unnoticed"] += len(found) < len(games)
    return tally

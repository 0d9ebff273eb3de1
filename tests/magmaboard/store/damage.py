"""A journal of many games, and what a worn card does to it."""

from collections import Counter
from contextlib import closing
from dataclasses import replace

from magmaboard.errors import Unusable
from magmaboard.model.record import Record, SavedGame
from magmaboard.store.journal import JOURNAL, SECOND_COPY, Journal

PAGE = 4096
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
        journal.adopt(lambda: games)
    return games


def _flip_bits(sound, rng):
    damaged = bytearray(sound)
    for _ in range(rng.choice([1, 1, 8])):
        # The header is small and matters most, so it gets more than its share.
        damaged[rng.randrange(len(sound) if rng.random() < 0.8 else 108)] ^= 1 << rng.randrange(8)
    return bytes(damaged)


def _zero_pages(sound, rng):
    start = PAGE * rng.randrange(len(sound) // PAGE)
    return (sound[:start] + bytes(length := PAGE * rng.choice([1, 1, 4])) + sound[start + length :])[: len(sound)]


def _cut_short(sound, rng):
    return sound[: rng.choice([0, rng.randrange(len(sound)), PAGE * rng.randrange(len(sound) // PAGE)])]


DAMAGES = (_flip_bits, _zero_pages, _cut_short, lambda sound, rng: None)


def _played_in(home, count):
    """Returns the games, and the last as it was a move earlier. Most are finished, and one has been deleted."""
    games = [replace(game(n, ("c1-c3", "c4-c2") * (n % 40)), result="Solved." if n % 5 else None) for n in range(count)]
    with closing(Journal(home, repair=True)) as journal:
        journal.adopt(lambda: games)
        journal.delete(games.pop().id)
        journal.save(earlier := game(0, ("c1-c3",)))
        copy_behind = (home / SECOND_COPY).read_bytes()
        games[0] = game(0)
        journal.save(games[0])
    return games, earlier, copy_behind


def damage_one_file(home, trials, rng, count=30):
    """Damages either file in turn and opens the games as ``play`` does.

    In one trial in four, the power had gone before the last move reached the second copy.
    """
    games, earlier, copy_behind = _played_in(home, count)
    sound, tally = {name: (home / name).read_bytes() for name in (JOURNAL, SECOND_COPY)}, Counter()
    for _ in range(trials):
        for file in home.iterdir():
            file.unlink()
        files = sound | ({SECOND_COPY: copy_behind} if rng.random() < 0.25 else {})
        name = rng.choice(list(files))
        for one, data in (files | {name: rng.choice(DAMAGES)(files[name], rng)}).items():
            if data is not None:
                (home / one).write_bytes(data)
        try:
            with closing(Journal(home, repair=True)) as journal:
                found, said = {one.id: one for one in journal.games()}, journal.recovered()
                journal.save(game(999))
            (home / JOURNAL).unlink()
            with closing(Journal(home)) as journal:
                tally["copy not mended"] += {one.id: one for one in journal.games()} != found | {
                    game(999).id: game(999)
                }
        except Unusable:
            tally["stuck"] += 1
            continue
        last_move = found.get(earlier.id) == earlier
        tally["last moves lost"] += last_move
        tally["in silence"] += last_move and not said
        tally["games lost or changed"] += sum(found.get(one.id) != one for one in games) - last_move
        tally["came back"] += len(found.keys() - {one.id for one in games})
        tally["announced"] += bool(said)
    return tally

"""The bag of 75 pyramids: dealing one, and reading one from a record."""

import re
from collections import Counter
from collections.abc import Iterable
from random import Random

from rules.errors import BadSetup
from rules.pyramids import COLOURS, SIZES
from rules.setup import Setup, quoted, text

COPIES = 5
COLOURS_IN_PLAY = 5
BAG_SIZE = COLOURS_IN_PLAY * len(SIZES) * COPIES
OBJECTIVE_SIZE = 3
USUAL_COLOURS = "RYGBK"
REAL = "real"


def kinds(colours: Iterable[str]) -> tuple[str, ...]:
    """One piece of each size in each colour."""
    return tuple(f"{colour}{pips}" for colour in colours for pips in SIZES)


PIECES = kinds(COLOURS)
PIECE_HELP = f"Write a colour ({' '.join(COLOURS)}) and 1, 2 or 3 pips, such as R3."


def describe(piece: str) -> str:
    """A piece in words, such as ``large red``."""
    return f"{SIZES[int(piece[1])]} {COLOURS[piece[0]]}"


def deal(rng: Random, colours: str = USUAL_COLOURS) -> str:
    """A shuffled bag, written as a record's ``bag``."""
    pieces = list(kinds(_named_colours({"colours": colours}))) * COPIES
    rng.shuffle(pieces)
    return " ".join(pieces)


def read_bag(setup: Setup) -> tuple[str, tuple[str, ...]]:
    """The five colours of a set-up, and its pieces in the order drawn: none for the real bag."""
    written = _written(setup, "bag")
    if written is None:
        raise BadSetup("bag", f'missing. List all {BAG_SIZE} pieces as drawn, "R2 K3 ...", or write bag = "{REAL}".')
    if written.lower() == REAL:
        return _named_colours(setup), ()
    order = tuple(re.findall(r"[A-Z][0-9]+|[^\s,]+", written.upper()))
    for place, piece in enumerate(order, 1):
        if piece not in PIECES:
            remedy = PIECE_HELP if len(order) > 1 else f'List all {BAG_SIZE} pieces, or write bag = "{REAL}".'
            raise BadSetup("bag", f"{quoted(piece)} (number {place}) is not a piece. {remedy}")
    colours = _in_order(piece[0] for piece in order)
    _check_counts(order, colours)
    if "colours" in setup and _named_colours(setup) != colours:
        problem = f"{quoted(setup['colours'])} differs from the bag's colours, {colours}. Leave this key out."
        raise BadSetup("colours", problem)
    return colours, order


def _check_counts(order: tuple[str, ...], colours: str) -> None:
    counts = Counter(order)
    remedy = f"A bag has {BAG_SIZE} pieces: {COPIES} of each size in each of {COLOURS_IN_PLAY} colours."
    if len(colours) != COLOURS_IN_PLAY:
        raise BadSetup("bag", f"holds {len(order)} pieces in {len(colours)} colours ({colours or 'none'}). {remedy}")
    if wrong := [f"{counts[piece]} of {piece}" for piece in kinds(colours) if counts[piece] != COPIES]:
        raise BadSetup("bag", f"holds {len(order)} pieces, with {', '.join(wrong)}. {remedy}")


def _written(setup: Setup, key: str) -> str | None:
    """The text under a key, which may also be given as a list of words."""
    value = setup.get(key)
    if isinstance(value, list | tuple) and all(isinstance(word, str) for word in value):
        return " ".join(value)
    return None if value is None else text(setup, key, REAL if key == "bag" else USUAL_COLOURS)


def _named_colours(setup: Setup) -> str:
    written = _written(setup, "colours")
    if written is None:
        return USUAL_COLOURS
    by_name = {name.upper(): letter for letter, name in COLOURS.items()}
    letters = "".join(by_name.get(word, word) for word in re.split(r"[\s,]+", written.upper()))
    colours = _in_order(letters)
    if not len(colours) == len(letters) == COLOURS_IN_PLAY:
        remedy = f'Choose five different letters from {" ".join(COLOURS)}, such as "{USUAL_COLOURS}".'
        raise BadSetup("colours", f"{quoted(written)} is not five colours. {remedy}")
    return colours


def _in_order(letters: Iterable[str]) -> str:
    """Colours in their standard order, since the order in which a bag brings them is a secret."""
    present = set(letters)
    return "".join(colour for colour in COLOURS if colour in present)

"""Designs, positions and flows as people write them."""

import re
from collections import Counter
from functools import cache

from rules.errors import BadSetup, MalformedMove
from rules.magma.board import CENTRE, GAP, INDEX, SQUARES, Flow, solved_position
from rules.pyramids import COLOURS
from rules.setup import quoted

EXAMPLE_DESIGN = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"
EXAMPLE_START = "GBBYG/RRKCO/KY.OC/ORPBP/PRCGK"
# Besides the hyphen: the soft hyphen, U+2010 to U+2015, the minus sign and the small and full-width forms.
_FLOW = re.compile(r"([a-z][0-9]+)[-\u00ad\u2010-\u2015\u2212\ufe58\ufe63\uff0d]*([a-z][0-9]+)")
_flow = cache(Flow)
"""One object for each flow, however often a long game repeats it."""


def written(position: str) -> str:
    """A design or position as records spell it: rank 5 first, with a stroke between ranks."""
    return "/".join(position[start : start + 5] for start in range(0, 25, 5))


def read_flow(text: object) -> Flow:
    """The two squares that a move names, whether or not they make a legal flow."""
    if not isinstance(text, str):
        raise MalformedMove(f'{quoted(text)} is not text. Write a flow in quotes, such as "c1-c3".')
    found = _FLOW.fullmatch("".join(text.lower().split()))
    if not found:
        raise MalformedMove(f"{quoted(text)} is not a flow. Write the jumper's square and then the gap, such as c1-c3.")
    for square in found.groups():
        if square not in INDEX:
            raise MalformedMove(f"{quoted(text)} names {quoted(square)}, which is off the board. Use a1 to e5.")
    return _flow(found[1], found[2])


def read_design(text: object) -> str:
    """The 25 letters of a design, from text or a list of rows. Raises ``BadSetup``."""
    design = _read_letters(text, "design", EXAMPLE_DESIGN)
    if GAP in design:
        square = SQUARES[design.index(GAP)]
        raise BadSetup("design", f"{square} is a gap ('{GAP}'), but a large stands on every square. Give it a colour.")
    if len(set(design)) < 2:
        raise BadSetup("design", f"every square is {COLOURS[design[0]]}. Use at least two colours; five are advised.")
    return design


def read_position(text: object, design: str, key: str = "start") -> str:
    """The 25 letters of a position that holds this design's mediums. Raises ``BadSetup``, naming ``key``."""
    position = _read_letters(text, key, EXAMPLE_START)
    gaps = position.count(GAP)
    if gaps != 1:
        count = f"{gaps} gaps" if gaps else "no gap"
        raise BadSetup(key, f"{quoted(written(position))} has {count}. Mark exactly one square with '{GAP}'.")
    held, needed = Counter(position), Counter(solved_position(design))
    faults = [
        f"{held[colour]} {name} ({colour}) instead of {needed[colour]}"
        for colour, name in COLOURS.items()
        if held[colour] != needed[colour]
    ]
    if faults:
        raise BadSetup(
            key,
            f"{quoted(written(position))} does not match the design: it has {', '.join(faults)}. "
            f"Use one piece for each large, less one of the centre's colour ({COLOURS[design[CENTRE]]}).",
        )
    return position


def _read_letters(value: object, key: str, example: str) -> str:
    remedy = f'Write five rows of five letters, rank 5 first, such as {key} = "{example}".'
    if value is None:
        raise BadSetup(key, f"missing. {remedy}")
    if isinstance(value, list | tuple) and all(isinstance(row, str) for row in value):
        value = "/".join(value)
    if not isinstance(value, str):
        raise BadSetup(key, f"{quoted(value)} is not text. {remedy}")
    # A middle dot is the other usual way to draw an empty square.
    rows = [row for line in value.replace("·", GAP).splitlines() for part in line.split("/") if (row := _bare(part))]
    letters = "".join(rows)
    shown = quoted("/".join(rows))
    for letter in letters:
        if not letter.isascii() or (letter.upper() not in COLOURS and letter != GAP):
            known = ", ".join(f"{colour} {name}" for colour, name in COLOURS.items())
            raise BadSetup(key, f"{quoted(letter)} in {shown} is not a colour. Use {known}.")
    if len(rows) == 5:
        for rank, row in zip("54321", rows, strict=True):
            if len(row) != 5:
                raise BadSetup(key, f"rank {rank}, {quoted(row)}, has {len(row)} squares instead of 5. {remedy}")
    elif len(rows) > 1:
        raise BadSetup(key, f"{shown} has {len(rows)} rows instead of 5. {remedy}")
    elif len(letters) != 25:
        raise BadSetup(key, f"{shown} has {len(letters)} squares instead of 25. {remedy}")
    return letters.upper()


def _bare(row: str) -> str:
    return "".join(row.split())

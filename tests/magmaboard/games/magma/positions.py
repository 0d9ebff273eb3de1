"""Magma records and handlings that many tests share."""

from random import Random

from tests.messy.core import Hands

DESIGN = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"
START = "COYOR/GCBGB/PO.PY/KCBGR/PKRKR"
DEAL = {"game": "magma", "design": DESIGN, "start": START}
# Solved by c5-c3 alone.
NEARLY_HOME = {"game": "magma", "design": "RBGPP/RBYRC/YKYKC/PROGG/BOOCY", "start": "RBYPP/RBGRC/YK.KC/PROGG/BOOCY"}
SOURCES = ["a1", "a3", "a5", "c1", "c5", "e1", "e3", "e5"]
BOARDS = ["volcano-hall", "volcano-pico", "volcano-rfid", "volcano-colour"]


def flow(table, *moves):
    for move in moves:
        made = table.state.parse(str(move))
        table.move(made.source, made.gap).move(made.middle, made.source)
    return table


def true_position(table):
    squares = [file + rank for rank in "54321" for file in "abcde"]
    return "".join(table.pieces.on[square][0].kind if square in table.pieces.on else "." for square in squares)


def obey(table, **keywords):

    hands = Hands(table, Random(0))
    hands.obey(**keywords)
    table.pace_ms = None
    return hands.tally["repair steps"]

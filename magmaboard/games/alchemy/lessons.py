"""Alchemy's lesson: three towers, one of them pinned, against a companion that helps."""

from collections import Counter

from magmaboard.model.lesson import Lesson, LessonStep
from rules.alchemy.bag import COPIES, USUAL_COLOURS, kinds

# As they are drawn: an open piece each, both objectives, and then the piece of each later placement.
_DRAWN = ["R3", "R2", "R1", "G2", "B1", "Y3", "K1", "K2", "R2", "G3", "G3", "B3", "G1", "Y1", "B2", "Y2", "B2"]
_REST = Counter(dict.fromkeys(kinds(USUAL_COLOURS), COPIES)) - Counter(_DRAWN)

LESSONS = (
    Lesson(
        "towers",
        "Three towers",
        {"players": 2, "bag": " ".join([*_DRAWN, *_REST.elements()])},
        [
            LessonStep("d4", "Your secret aim is a red, a green and a blue tower. Put your large red on d4."),
            LessonStep("e4"),
            LessonStep("f4 take d4-f4", "Three of one colour in a line, with 7 pips, are a row. Play f4, and take it."),
            LessonStep("c3"),
            LessonStep("d4", "That is your red tower. Anyone's pieces count, so build on this green: play d4."),
            LessonStep("f5"),
            LessonStep("e5", "A small green makes 3 + 3 + 1 pips, and diagonals count. Play e5."),
            LessonStep("a8"),
            LessonStep("g5 take c3-e5", "The row is pinned, or f5 would be left alone. Free it with g5, and take it."),
            LessonStep("b8"),
            LessonStep("h5 take f5-h5", "Only blue is left, and it has 5 pips in a line. Play h5, and take the row."),
        ],
        "You win! In a whole game your rivals see your next piece, and will block you or take the row first.",
        {"seat2": "easy"},
    ),
)

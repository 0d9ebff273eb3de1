"""Magma's lessons: the flow, and then the designer's three tactics. Each line is a shortest one."""

from magmaboard.games.magma.puzzles import CALDERA
from magmaboard.model.lesson import Lesson, LessonStep


def _lesson(name: str, title: str, start: str, steps: list[tuple[str, str]], closing: str) -> Lesson:
    setup = {"mode": "solo", "design": CALDERA, "start": start}
    return Lesson(name, title, setup, [LessonStep(*step) for step in steps], closing, about={"design": "Caldera"})


LESSONS = (
    _lesson(
        "flows",
        "The flow",
        "KRKGG KKGKG RB.RG BBRYY BBYYY",
        [
            ("a3-c3", "Bring every piece onto its own colour. Red on a3 is two squares from the gap: jump it in."),
            ("b5-b3", "The blue that it jumped stepped back to a3. That is one flow, and both are home. Now jump b5."),
            ("d4-b4", "A flow can run along a rank, a file or a diagonal. Two pieces are left: jump d4."),
        ],
        "Solved! A whole game is a full shuffle, in as few flows as you can. Three tactics will help.",
    ),
    _lesson(
        "undoing",
        "Undo finished parts",
        "KKKBG KKRGG B.RRG GBRYY BBYYY",
        [
            ("d5-b3", "Only d5 and a2 are wrong, but every flow disturbs a piece that is home. Let it: jump d5."),
            ("a2-c4", "Now three are wrong, and that is the way forward. Jump a2, so that blue steps home."),
            ("d5-b3", "The red that you disturbed comes back as green goes home. Jump d5."),
        ],
        "Solved! A finished part must often be undone for a flow or two.",
    ),
    _lesson(
        "edges",
        "Edges first",
        "KKKRG GKGKG RB.RG BBRYY BBYYY",
        [
            ("a3-c3", "The gap keeps churning the middle, but an edge changes only when you jump from it. Mend a3."),
            ("d5-b3", "An edge gets the piece that is jumped. Green is on c4, so jump d5 over it."),
            ("a4-c4", "One edge square is left, and black is next to it. Jump a4."),
            ("d4-b4", "The edge is done, and the middle is nearly done with it. Jump d4."),
        ],
        "Solved! Work from the edges inward, since the middle will not stay put.",
    ),
    _lesson(
        "lines",
        "Reorder a line",
        "KKKGG KKRGG RBR.G BBRYY BBYYY",
        [
            ("b3-d3", "Rank 3 has the right pieces in the wrong order. You need never leave it: jump b3."),
            ("a3-c3", "Jump a3, along the same rank."),
            ("d3-b3", "Bring blue back toward its end: jump d3."),
            ("a3-c3", "Blue is now next to its square. Jump a3 over it."),
        ],
        "Solved! A line can be reordered within itself. You are ready for a whole game, or the puzzle ladder.",
    ),
)

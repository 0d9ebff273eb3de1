"""Under Pressure's lesson, on the nine chambers below the vent. Its die is loaded."""

from magmaboard.model.lesson import Lesson, LessonStep

LESSONS = (
    Lesson(
        "eruption",
        "A full eruption",
        {
            "mode": "easy",
            "spinner": "n",
            "map": {"tiles": "c3 c4 c5 d2 d3 d4 e3 e4 e5", "main": "d5", "starts": "c3 d2 d3 e3"},
        },
        [
            LessonStep(
                "1 cw",
                "Bring all four counters into the Main Chamber on one turn. Roll the die, which is loaded for now.",
                "A 1 turns the spinner one side, either way, and every counter then moves as it points. Go ne.",
            ),
            LessonStep(
                "2 ccw",
                "The edge of this small map stopped e3, so another counter joined it. They now move as one. Roll.",
                "A 2 gives s or nw. Go nw, toward the Main Chamber.",
            ),
            LessonStep(
                "5 ccw block n d4 n",
                "Stopping some counters while the others catch up is the whole game. Roll.",
                "Going n, d4 would enter alone and be wasted. Put the n block on d4's n side, and then go n.",
            ),
            LessonStep(
                "1 ccw",
                "The block held d4, and two more joined it. Blocks stay until you move them. Roll.",
                "Go nw: the edge holds c5 while the other three arrive.",
            ),
            LessonStep(
                "4 ccw",
                "All four are together, next to the Main Chamber. Roll.",
                "Go ne, and in!",
            ),
        ],
        "A full eruption! A whole game has a larger map and a fair die, and everyone decides together.",
        about={"map_name": "Below the vent"},
    ),
)

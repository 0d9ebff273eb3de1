"""What is known of the way home from the positions of one game."""

from magmaboard.games.magma.searches import Way
from rules.magma import Flow
from rules.magma.board import after

MOST_REMEMBERED = 200
GOOD_WITHIN = 2
"""The coach calls a flow good if it costs at most this many more than the best."""


class Advice:
    """Answers are filed by position, so one that comes late can never be shown for another."""

    def __init__(self) -> None:
        self.ways: dict[str, Way] = {}
        self.searched: set[str] = set()
        self.grades: tuple[str, dict[Flow, Way]] = ("", {})
        self._shown: tuple[str, Way] | None = None

    def learn(self, position: str, way: Way) -> None:
        """Keep the shorter line and the higher bound. A line of equal length never displaces the one being followed."""
        if known := self.ways.pop(position, None):
            way = Way(min(known.flows, way.flows, key=len), max(known.at_least, way.at_least))
        self.ways[position] = way
        if len(self.ways) > MOST_REMEMBERED:
            oldest = next(iter(self.ways))
            del self.ways[oldest]
            self.searched.discard(oldest)

    def learn_grades(self, position: str, grades: dict[Flow, Way]) -> None:
        """Keep the way home after each flow, and so from here."""
        self.grades = position, grades
        at_least = 1 + min(way.at_least for way in grades.values())
        for flow, way in grades.items():
            self.learn(after(position, flow), way)
            self.learn(position, Way((flow, *way.flows), at_least))

    def flowed(self, position: str, flow: Flow) -> None:
        """Carry the lines that begin with this flow over to the next position."""
        shown = self._shown[1] if self._shown and self._shown[0] == position else None
        for way in (shown, self.ways.get(position)):
            if way and way.flows[:1] == (flow,):
                self.learn(after(position, flow), Way(way.flows[1:], max(0, way.at_least - 1)))
        self._shown = None

    def known(self, position: str) -> tuple[Flow, ...]:
        """The best line so far, if there is one."""
        return self.ways[position].flows if position in self.ways else ()

    def hint(self, position: str) -> Way | None:
        """The best line so far. Once shown, its first flow holds still under the player's hand."""
        best = self.ways.get(position)
        if best and not (self._shown and self._shown[0] == position and self._shown[1].flows[0] != best.flows[0]):
            self._shown = position, best
        return self._shown[1] if best and self._shown else None

    def graded(self, position: str) -> dict[Flow, str]:
        """Each legal flow as ``best``, ``good`` or ``poor``, once the coach has looked."""
        if self.grades[0] != position:
            return {}
        lengths = {flow: len(way.flows) for flow, way in self.grades[1].items()}
        best = min(lengths.values())
        return {
            flow: "best" if length == best else "good" if length <= best + GOOD_WITHIN else "poor"
            for flow, length in lengths.items()
        }

    def grades_proved(self) -> bool:
        """Whether the coach's grades are certain."""
        return all(way.proved for way in self.grades[1].values())

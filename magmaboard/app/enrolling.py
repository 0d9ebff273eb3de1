"""Teaching the companion which tag is in which kind of piece."""

from magmaboard.errors import Unusable
from magmaboard.lights.scene import Scene
from magmaboard.table.activity import Activity, TableContext
from magmaboard.table.occupancy import Touch


class Enrolling(Activity):
    """Every tag that is tapped on the pad, or put down on a reader, becomes one ``kind``."""

    def __init__(self, context: TableContext, kind: str, label: str) -> None:
        super().__init__(context)
        self.kind, self._label = kind, label
        self._news = ""

    def scene(self) -> Scene:
        how = "Tap each {} on the scan pad." if self.context.board.has_pad else "Put each {} down on an empty place."
        count = self.context.tags.count(self.kind)
        return Scene("setup", f"{self._news} {how.format(self._label)} Enrolled so far: {count}.".strip())

    def touch(self, touch: Touch) -> None:
        if touch.landed and (tag := self.context.occupancy.tag(touch.place)):
            self.tap(tag)

    def tap(self, tag: str) -> None:
        was = self.context.tags.kinds.get(tag)
        try:
            self.context.tags.enrol({tag: self.kind})
        except Unusable as error:
            self._news = str(error)
            return
        self._news = "Got it." if was is None else "That one is enrolled already."
        if was not in (None, self.kind):
            self._news = f"That tag was enrolled as {was}, and is now {self.kind}."

"""Teaching the companion which tag is in which kind of piece."""

from magmaboard.errors import Unusable
from magmaboard.lights.scene import Scene
from magmaboard.store.tags import Tags
from magmaboard.table import Activity, TableContext, Touch


class Enrolling(Activity):
    """Enrols as one ``kind`` every tag that is tapped on the pad, or put down on a reader."""

    enrols: str

    def __init__(self, context: TableContext, tags: Tags, kind: str, label: str) -> None:
        super().__init__(context)
        self._tags, self.enrols, self._label, self._news = tags, kind, label, ""

    def scene(self) -> Scene:
        how = "Tap each {} on the scan pad." if self.context.board.has_pad else "Put each {} down on an empty place."
        so_far = f"Enrolled so far: {self._tags.count(self.enrols)}."
        return Scene("setup", self._news).say(how.format(self._label)).say(so_far)

    def touch(self, touch: Touch) -> None:
        if touch.landed and (tag := self.context.occupancy.tag(touch.place)):
            self.tap(tag)

    def tap(self, tag: str) -> None:
        was = self._tags.kinds.get(tag)
        try:
            self._tags.enrol({tag: self.enrols})
        except Unusable as error:
            self._news = str(error)
            return
        self._news = "Got it." if was is None else "That one is enrolled already."
        if was not in (None, self.enrols):
            self._news = f"That tag was enrolled as {was}, and is now {self.enrols}."

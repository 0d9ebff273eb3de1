"""Teaching the companion which tag is in which kind of piece."""

from collections.abc import Mapping

from magmaboard.errors import Unusable
from magmaboard.lights.scene import Scene
from magmaboard.model import Json, Viewer
from magmaboard.model.actions import offer
from magmaboard.store.tags import Tags
from magmaboard.table import Activity, TableContext
from magmaboard.tracker import Touch


class Enrolling(Activity):
    """Enrols as one ``kind`` every tag that is tapped on the pad, or put down on a reader, until OK is pressed.

    ``labels`` has every kind that could be enrolled, in words.
    """

    enrols: str

    def __init__(self, context: TableContext, tags: Tags, kind: str, labels: Mapping[str, str]) -> None:
        super().__init__(context)
        self._tags, self.enrols, self._labels, self._news = tags, kind, labels, ""
        self._ended = False
        tags.shown -= {tag for tag, its in tags.kinds.items() if its == kind}

    @property
    def done(self) -> bool:
        return self._ended

    def scene(self) -> Scene:
        how = "Tap each {} on the scan pad." if self.context.board.has_pad else "Put each {} down on an empty place."
        scene = Scene("setup", self._news or "Enrolling tags.").say(how.format(self._labels[self.enrols]))
        return scene.ask_ok(f"Enrolled so far: {self._tags.count(self.enrols)}. Then press OK.")

    def offers(self, viewer: Viewer) -> list[Json]:
        if not viewer.owner:
            return []
        kinds = list(self._labels)
        following = kinds[kinds.index(self.enrols) + 1 :][:1]
        onward = [offer(f"Next: {self._labels[kind]}", "enrol", kind=kind) for kind in following]
        return [offer("Done", "enrol", primary=True, button="ok"), *onward]

    def press(self, button: str) -> None:
        self._ended |= button == "ok"

    def touch(self, touch: Touch) -> None:
        if (
            touch.landed
            and touch.place in self.context.board.tagged
            and (tag := self.context.occupancy.tag(touch.place))
        ):
            self.tap(tag)

    def tap(self, tag: str) -> None:
        was = self._tags.kinds.get(tag)
        try:
            self._tags.enrol({tag: self.enrols})
        except Unusable as error:
            self._news = str(error)
            return
        self._tags.shown.add(tag)
        self._news = "Got it." if was is None else "That one is enrolled already."
        if was and was != self.enrols:
            before = f"a {self._labels[was]}" if was in self._labels else "a piece of another game"
            self._news = f"That tag was enrolled as {before}, and is now a {self._labels[self.enrols]}."

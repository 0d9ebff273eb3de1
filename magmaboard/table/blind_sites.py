"""Plays around the sensors that fail, by the players' word and by the touches on either side."""

from magmaboard.table.activity import Activity
from magmaboard.table.context import TableContext
from magmaboard.table.occupancy import site_of
from magmaboard.tracker import Touch


class BlindSites:
    """Supplies the touches that a failed sensor misses, to whichever activity is passed in."""

    def __init__(self, context: TableContext) -> None:
        self._occupancy, self._health = context.occupancy, context.health

    def enter(self, activity: Activity, place: str, *, occupied: bool) -> None:
        """Take a player's word for a place, over its sensor's."""
        if touches := self._occupancy.enter(place, occupied=occupied):
            self._health.overrule(site_of(place))
            tracker = None if occupied else activity.tracker
            if tracker and (stray := tracker.stray) and stray != place and tracker.source_of_stray([place]):
                # The lift that was missed came before the landing that was seen.
                touches = [Touch(stray, False), *touches, Touch(stray, True, self._occupancy.standing[stray])]
            for touch in touches:
                activity.touch(touch)

    def confirm(self, activity: Activity) -> bool:
        """Take it that the player has done what the lights ask on a blind site. Returns whether there was one."""
        blind = self._health.blind
        if touch := activity.unseen(blind) if blind else None:
            self.enter(activity, touch.place, occupied=touch.landed)
        return touch is not None

    def overrule(self, activity: Activity) -> None:
        """Give up the sensor that disagrees with a player who insists that what the lights ask is done."""
        if suspect := self.suspect(activity):
            self.enter(activity, suspect, occupied=False)
        elif len(asked := activity.asked()) == 1:
            self.enter(activity, asked[0].place, occupied=asked[0].landed)

    def suspect(self, activity: Activity) -> str | None:
        """Return the site whose sensor, by missing a lift, would explain a piece that came from nowhere."""
        return activity.tracker.source_of_stray(self._occupancy.standing) if activity.tracker else None

    def before(self, activity: Activity, touch: Touch) -> None:
        """Enter the landing that is owed on a blind site, if the hands have gone on to another lift."""
        if not touch.landed and (tracker := activity.tracker):
            owed = [ask.place for ask in activity.asked() if ask.landed]
            if len(owed) == 1 and site_of(owed[0]) in self._health.blind and tracker.held():
                self.enter(activity, owed[0], occupied=True)

    def after(self, activity: Activity, touch: Touch) -> None:
        """Enter the lift from a blind site that explains a landing."""
        tracker = activity.tracker
        if tracker and tracker.stray == touch.place and (source := tracker.source_of_stray(self._health.blind)):
            self.enter(activity, source, occupied=False)

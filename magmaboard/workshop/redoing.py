"""The wizard's questions for redoing one place: the search for its LED, then its sensor."""

from hw.board import Board
from hw.sites import ring_switches
from magmaboard.workshop import places
from magmaboard.workshop.questions import Questions
from magmaboard.workshop.steps import Clear, WhichChannel, WhichLed


class Redoing:
    """Asks again about one place of a board on which ``reach`` LEDs can be lit."""

    def __init__(self, questions: Questions, board: Board, reach: int) -> None:
        self._questions, self._board, self._reach = questions, board, reach

    def ring(self, ring: str) -> None:
        """Ask for each switch of a ring."""
        wiring = self._questions.state.wiring
        for switch in ring_switches(ring):
            wiring = wiring.without_sensor(switch)
        self._questions.go("", *map(WhichChannel, ring_switches(ring)), wiring=wiring)

    def site(self, site: str) -> None:
        """Ask for a site's LED and its sensor, as far as it can have them."""
        sensed = places.group_of(site) in ("cells", "borders", "mat", "spinner") or site in self._board.sensed
        likely = self._questions.state.wiring.leds.get(site)
        search = [WhichLed.first(site, range(self._reach), likely)] if self._reach else []
        self._questions.go(
            "", *[Clear(redoing=True)] * bool(self._board.field), *search, *[WhichChannel(site)] * sensed
        )

    def lit_by(self, site: str, leds: tuple[int, ...]) -> None:
        """Take in that one of these LEDs was seen to light a site."""
        if len(leds) > 1:
            self.halve(site, leds)
            return
        wiring, [led] = self._questions.state.wiring, leds
        loser, had = wiring.strip.get(led), wiring.leds.get(site)
        others = [other for other in range(self._reach) if other != led]
        # A site that loses its LED has most likely been swapped with this one.
        again = [WhichLed.first(loser, others, had)] if loser and loser != site and others else []
        self._questions.go(f"{site} has LED {led}.", *again, wiring=wiring.with_led(site, led))

    def halve(self, site: str, leds: tuple[int, ...]) -> None:
        """Ask about half of the LEDs that may be a site's. If none is left, it has no LED."""
        if leds:
            half = -(-len(leds) // 2)
            self._questions.go("", WhichLed(site, leds[:half], leds[half:]))
        else:
            self._questions.go(f"{site} has no LED.", wiring=self._questions.state.wiring.with_led(site, None))

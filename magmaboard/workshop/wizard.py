"""The wiring wizard: a state machine that takes a builder's answers, the raw channels and the time."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from hw.board import Board
from hw.kinds.base import Scanned
from hw.sites import is_site, ring_of, ring_switches, sites_in_words, spellings
from magmaboard.errors import Refused
from magmaboard.model import listed
from magmaboard.workshop import places
from magmaboard.workshop.calibrating import EVERY_PIECE, Calibrating
from magmaboard.workshop.guess import Guess, guess, run_from
from magmaboard.workshop.knob import changes_a_click
from magmaboard.workshop.levels import Levels
from magmaboard.workshop.listener import Listener
from magmaboard.workshop.progress import Observed, Progress
from magmaboard.workshop.questions import Questions, State
from magmaboard.workshop.redoing import Redoing
from magmaboard.workshop.steps import (
    Clear,
    ColourOrder,
    Knob,
    Polarity,
    Review,
    Seat,
    Step,
    WhichChannel,
    WhichLed,
    WhichPiece,
    WhichPlace,
    WholeRun,
)
from magmaboard.workshop.wiring import Wiring, reach_of, reversible


class Wizard:
    """Learns a whole board or, with ``afresh`` false, starts at the review of what its file says."""

    def __init__(self, board: Board, levels: Levels, now: float, *, afresh: bool) -> None:
        self.board, self.levels = board, levels
        self.reach = reach_of(board)
        """How many LEDs can be lit."""
        self.heard: list[int] = []
        """The channels on which a piece has come to rest since the question was put."""
        self.at_rest: list[tuple[bool | None, int]] = []
        """Each channel's level and count of changes when the board was empty, if it was ever said to be."""
        self._filed = Wiring.of(board)
        first = State(Wiring(order=self._filed.order), (Clear(),)) if afresh else State(self._filed, ())
        self.questions = Questions(first, self._listen_afresh)
        self._go, self._redoing = self.questions.go, Redoing(self.questions, board, self.reach)
        self._calibrating = Calibrating(self.questions, levels)
        self._now, self._listener = now, Listener(levels, now)
        self.departed: frozenset[int] = frozenset()
        """The channels that have left their empty level while the polarity is asked for."""
        self._warned, self._turned_before = False, levels.turned

    @property
    def wiring(self) -> Wiring:
        """What is known so far."""
        return self.questions.state.wiring

    @property
    def step(self) -> Step:
        """The question now."""
        return self.questions.step

    @property
    def due(self) -> float:
        """When ``tick`` next has work, unless a channel changes first."""
        return self._listener.due

    @property
    def guess(self) -> Guess:
        """Where the lit LED probably is."""
        path = sorted(self.wiring.leds, key=self.wiring.leds.__getitem__)
        counts = [len(self.wiring.leds_of(site)) for site in path[-2:] if places.group_of(site) == "cells"]
        return Guess(path[-1]) if len(counts) == 2 and counts[1] < counts[0] else guess(self.board, path)

    @property
    def run(self) -> list[str]:
        """The row of lights beside the board that the lit LED probably begins."""
        site, step = self.guess.site, self.step
        run = run_from(self.board, site, list(self.wiring.leds)) if site else []
        return run if isinstance(step, WhichPlace) and not step.singly and step.led + len(run) <= self.reach else []

    @property
    def seats(self) -> list[str]:
        """The sides where the player can sit."""
        return list(places.seats(self.board, self.wiring.sites))

    @property
    def fraction_found(self) -> float:
        """How many of the board file's sensors and LEDs have been found, from 0 to 1."""
        if isinstance(self.step, Knob | Seat | Review):
            return 1
        found = len({*self.wiring.sensors, *self.questions.state.asked}) + len(self.wiring.leds)
        return min(1, found / max(1, len(self._filed.sensors) + len(self._filed.leds)))

    def progress(self) -> Progress:
        """Return what ``resume`` needs to carry on from here."""
        channels = self.levels.channels
        observed = Observed(
            at_rest=tuple(level for level, _ in self.at_rest),
            changed=tuple(n for n, (_, changes) in enumerate(self.at_rest) if channels[n].changes != changes),
            flickering=tuple(n for n, channel in enumerate(channels) if channel.flickers),
            heard=tuple(self.heard),
            departed=tuple(sorted(self.departed)),
        )
        return Progress(self.questions.number, tuple(self.questions.states), observed)

    def resume(self, progress: Progress) -> None:
        """Carry on where another wizard was interrupted. The board must only just have been opened."""
        observed = progress.observed
        self.questions.restore(progress.states, progress.question)
        # Changes are counted from 0 again, so -1 marks a channel that is known to have changed.
        self.at_rest = [(level, -(n in observed.changed)) for n, level in enumerate(observed.at_rest)]
        self.heard, self.departed = list(observed.heard), frozenset(observed.departed)
        self._listener = Listener(self.levels, self._now, {*self.heard, *self.departed})
        for number in observed.flickering:
            self.levels.channels[number].flickers = True

    def senses(self, number: int) -> bool:
        """Whether a channel says that a piece is there, by the polarity that has been learnt."""
        channel = self.levels.channels[number]
        return channel.on is not None and channel.on != (channel.inverts and channel.table in self.wiring.inverted)

    def tick(self, now: float) -> bool:
        """Look at the channels, and return whether that changed anything."""
        self._now, step, before = now, self.step, self._shown
        self._listener.listen(self.senses, now)
        if self.levels.offline:
            return False
        self.heard = self._listener.heard
        if isinstance(step, Polarity):
            self._watch_polarity(step, self._listener.steady)
        else:
            try:
                self._hear(step)
            except Refused as objection:
                self.heard, self.questions.news = [], str(objection)
        return before != self._shown

    @property
    def _shown(self) -> object:
        return self.questions.number, self.questions.news, self.heard, self.departed

    def answer(self, say: str, value: str, now: float) -> None:
        """Take the builder's word. Raises ``Refused`` if it is no answer to this question."""
        self._now = now
        if say == "back" and len(self.questions.states) > 1:
            self.questions.back()
        elif self.levels.offline:
            raise Refused(self.levels.offline)
        elif handler := self._answers(value).get(say):
            handler()
        else:
            raise Refused("That does not answer the wizard's question. The page shows what does.")
        self.tick(now)

    def _answers(self, value: str) -> Mapping[str, Callable[[], None]]:
        match step := self.step:
            case Clear():
                return {"empty": lambda: self._empty(step)}
            case Polarity():
                return {"nothing": lambda: self._no_polarity(step)}
            case ColourOrder(known):
                return {"colour": lambda: self._colour(known, value), "mixed": self._mixed, "nothing": self._no_light}
            case WhichPlace(led):
                return {
                    "place": lambda: self._place(led, [self._site(value)]),
                    "unused": lambda: self._pass(led, dark=False),
                    "nothing": lambda: self._pass(led, dark=True),
                    "end": lambda: self._go("", *self._after_the_strip()),
                } | ({"run": lambda: self._go("", WholeRun(led, (*self.run,)))} if self.run else {})
            case WholeRun(led, sites):
                return {
                    "yes": lambda: self._place(led, sites),
                    "no": lambda: self._go("Take them one at a time.", WhichPlace(led, singly=True)),
                }
            case WhichLed(site, lit, others):
                return {
                    "yes": lambda: self._redoing.lit_by(site, lit),
                    "no": lambda: self._redoing.halve(site, others),
                    "none": lambda: self._redoing.halve(site, ()),
                }
            case WhichChannel():
                return self._channel_answers(step)
            case WhichPiece():
                return {"none": lambda: self._go("")}
            case Knob():
                return {"turned": self._learn_knob, "skip-knob": lambda: self._go("The board file's knob is kept.")}
            case Seat():
                return {"seat": lambda: self._sit(value)}
        answers = {"redo": lambda: self._redo(value), "seat": lambda: self._go("", Seat())}
        answers |= {"knob": lambda: self._go("", Knob())} if self.board.encoder else {}
        return answers | ({"pieces": self._calibrating.measure_again} if self.board.field else {})

    def _channel_answers(self, step: WhichChannel) -> dict[str, Callable[[], None]]:
        site = step.site
        answers = {"nothing": lambda: self._nothing_heard(site), "none": lambda: self._skip([site], "")}
        if step.listed:
            group = places.group_of(site)
            rest = [
                s.site
                for s in self.questions.state.todo
                if isinstance(s, WhichChannel) and places.group_of(s.site) == group
            ]
            answers["skip"] = lambda: self._skip(rest, "Skipped.")
        if self.heard:
            answers |= {"doubled": lambda: self._doubled(site), "take": lambda: self._take(site, self.heard[:1])}
        return answers

    def _listen_afresh(self) -> None:
        self._listener = Listener(self.levels, self._now)
        self.heard, self.departed, self._warned = [], frozenset(), False
        self._turned_before = self.levels.turned

    def _site(self, name: str) -> str:
        site = name.strip().lower()
        site = spellings([*self.board.sensed, *self.board.lit, *self.wiring.sites]).get(site, site)
        if not is_site(site, self.board.shape) or site.startswith(("led.", "channel.")):
            raise Refused(f"{name[:20]!r} is no place on this board. Name {sites_in_words(self.board.shape)}.")
        return site

    # Polarity and colours

    def _empty(self, step: Clear) -> None:
        if (strays := self._calibrating.stray_magnets()) and not self._warned:
            self._warned = True
            self.questions.ask_again()
            raise Refused(f"A magnet is near {listed(strays[:4])}. Take it away, or say again that the board is empty.")
        self.at_rest = [(channel.on, channel.changes) for channel in self.levels.channels]
        tables = [Polarity(table) for table, part in self.board.sensors.items() if isinstance(part, Scanned)]
        steps = [*tables, *([ColourOrder()] if self.reach else self._after_the_strip())]
        self._go("", *[] if step.redoing else steps, wiring=self._calibrating.emptied())

    def _watch_polarity(self, step: Polarity, steady: list[int]) -> None:
        """Learn the polarity from a channel that leaves its level and returns, unlike a forgotten piece's."""
        for number in steady:
            channel, (empty, _) = self.levels.channels[number], self.at_rest[number]
            if channel.table != step.table:
                continue
            if channel.on != empty:
                self.departed |= {number}
            elif number in self.departed:
                opposite = empty if channel.inverts else step.again
                inverted = self.wiring.inverted | {step.table} if opposite else self.wiring.inverted
                news = "The polarity is the opposite of the board file's." if opposite else "The polarity is right."
                self._go(news, wiring=replace(self.wiring, inverted=inverted))
                return

    def _no_polarity(self, step: Polarity) -> None:
        part, inverted = self.board.parts[step.table], self.wiring.inverted
        if isinstance(part, Scanned) and part.one_way and not step.again and reversible(self.board, step.table):
            wiring = replace(self.wiring, inverted=inverted | {step.table})
            self._go("The diodes may point the other way.", Polarity(step.table, again=True), wiring=wiring)
        else:
            self._go(
                "The board file's polarity is kept.", wiring=replace(self.wiring, inverted=inverted - {step.table})
            )

    def _colour(self, known: str, letter: str) -> None:
        left = set(self.wiring.order) - set(known)
        if letter not in left:
            raise Refused("Choose one of the colours on the page.")
        if len(left) > 2:
            self._go("", ColourOrder(known + letter))
            return
        order = known + letter + (left - {letter}).pop()
        self._go(f"The colour order is {order.upper()}.", WhichPlace(0), wiring=replace(self.wiring, order=order))

    def _mixed(self) -> None:
        """Bytes meant for LEDs of three colours slip along a strip of four, and the other way round."""
        order = "rgb" if len(self.wiring.order) == 4 else "rgbw"
        self._go(f"Trying it as an {order.upper()} strip.", ColourOrder(), wiring=replace(self.wiring, order=order))

    def _no_light(self) -> None:
        wiring = replace(self.wiring, order=self._filed.order, dark=frozenset(range(self.reach)))
        wiring = wiring.with_strip(self._filed.strip)
        self._go("The board file's LEDs are kept as they are.", *self._after_the_strip(), wiring=wiring)

    # Along the strip

    def _place(self, led: int, sites: Sequence[str]) -> None:
        site, wiring, listener = sites[0], self.wiring, self._listener
        if site in wiring.leds:
            news = f"{site} has LED {led} as well as LED {wiring.leds[site]}."
            self._go(news, *self._onward(led + 1), wiring=wiring.with_strip(wiring.strip | {led: site}))
            return
        for number, each in enumerate(sites, led):
            wiring = wiring.with_led(each, number)
        sensed = len(sites) == 1 and (site in self.board.sensed or places.group_of(site) == "cells")
        steps = self._onward(led + len(sites), asked=[site] * sensed)
        if sensed:
            self._go("", WhichChannel(site), *steps, wiring=wiring)
            self._listener = listener  # The piece may have been put down before the tap.
        else:
            self._go(f"LED {led} is {' to '.join(dict.fromkeys((site, sites[-1])))}.", *steps, wiring=wiring)

    def _pass(self, led: int, *, dark: bool) -> None:
        wiring = replace(self.wiring, dark=self.wiring.dark | {led}) if dark else self.wiring
        self._go(f"LED {led} is left out.", *self._onward(led + 1), wiring=wiring)

    def _onward(self, led: int, asked: Sequence[str] = ()) -> list[Step]:
        singly = isinstance(self.step, WhichPlace) and self.step.singly and not asked
        return [WhichPlace(led, singly)] if led < self.reach else self._after_the_strip(asked)

    def _after_the_strip(self, asked: Sequence[str] = ()) -> list[Step]:
        unasked = places.in_order(self._filed.sensors.keys() - self.questions.state.asked - set(asked))
        pieces = EVERY_PIECE if self.board.field else ()
        return [
            *(WhichChannel(site, listed=True) for site in unasked),
            *pieces,
            *[Knob()] * self.board.has_encoder,
            Seat(),
        ]

    # Sensors

    def _hear(self, step: Step) -> None:
        if isinstance(step, WhichChannel) and ring_of(step.site):
            # As a tile turns, the switches of its ring that are known come and go.
            ring = ring_of(step.site)
            known = {channel for site, channel in self.wiring.sensors.items() if ring_of(site) == ring}
            self.heard = [channel for channel in self.heard if channel not in known]
        if len(self.heard) != 1:
            return
        owner = self.wiring.site_on(self.heard[0])
        if isinstance(step, WhichPiece):
            self._calibrating.measure(step.kind, self.heard[0])
        elif isinstance(step, WhichChannel) and owner in (None, step.site):
            self._take(step.site, self.heard)
        elif isinstance(step, WhichPlace) and owner is None and (guessed := self.guess).sure and guessed.site:
            heard = self.heard
            self._calibrating.walked_to(heard[0])  # A piece that will not do must place no LED either.
            self._place(step.led, [guessed.site])
            self._take(guessed.site, heard)
            self.questions.join_last_two()  # It was one act of the builder's.

    def _take(self, site: str, channels: Sequence[int]) -> None:
        """Give a site the first of these channels. A site that had it is asked for again."""
        channel, *echoes = channels
        loser = self.wiring.site_on(channel)
        wiring = self.wiring.without_sensor(site).without_sensor(loser or site)
        wiring = replace(
            wiring, sensors={**wiring.sensors, site: channel}, calibration=self._calibrating.walked_to(channel)
        )
        if echoes:
            wiring = replace(wiring, echoes={**wiring.echoes, site: tuple(echoes)})
        again = [WhichChannel(loser)] if loser and loser != site else []
        self._go(f"{site} is on {self.levels.channels[channel].label}.", *again, wiring=wiring, asked=[site])

    def _doubled(self, site: str) -> None:
        wiring = self.wiring.without_sensor(site)
        if free := [channel for channel in self.heard if wiring.site_on(channel) is None]:
            self._take(site, [free[0], *(channel for channel in self.heard if channel != free[0])])
        else:
            wiring = replace(wiring, unheard={**wiring.unheard, site: tuple(self.heard)})
            self._go(f"{site} is left without a sensor.", wiring=wiring, asked=[site])

    def _nothing_heard(self, site: str) -> None:
        ring = ring_of(site)
        covered = [
            other
            for other, channel in self.wiring.sensors.items()
            if self.senses(channel) and other != site and not (ring and ring_of(other) == ring)
        ]
        if covered and not self._warned:
            self._warned = True
            self.questions.ask_again()
            raise Refused(
                f"A piece seems to stand on {covered[0]}, and would hide this one if they share an input. "
                "Lift it and try again, or press Nothing happens again."
            )
        wiring = self.wiring.without_sensor(site)
        wiring = replace(wiring, unheard={**wiring.unheard, site: ()})
        self._go(f"{site} is left without a sensor.", wiring=wiring, asked=[site])

    def _skip(self, sites: Sequence[str], news: str) -> None:
        sites = [*sites, *(switch for ring in filter(None, map(ring_of, sites)) for switch in ring_switches(ring))]
        wiring = self.wiring
        for site in sites:
            wiring = wiring.without_sensor(site)
        self._go(news, wiring=wiring, asked=sites)

    # The knob, the seat, and one site again

    def _learn_knob(self) -> None:
        counted, self._turned_before = self.levels.turned - self._turned_before, self.levels.turned
        self.questions.ask_again()
        knob = changes_a_click(counted)
        news = f"Changes to a click: {abs(knob)}{', the other way round' * (knob < 0)}."
        self._go(news, wiring=replace(self.wiring, knob=knob))

    def _sit(self, seat: str) -> None:
        if seat not in self.seats:
            raise Refused("The player cannot sit there. Choose one of the sides on the page.")
        news = "" if seat == "near" else "The picture now shows the board from the player's side."
        self._go(news, wiring=self.wiring.seen_from(seat, self.board))

    def _redo(self, name: str) -> None:
        if self.board.shape == "hex" and ring_of(f"{name}.1"):
            self._redoing.ring(name)
            return
        site = self._site(name)
        if (channel := self.wiring.sensors.get(site)) is not None:
            self.levels.channels[channel].flickers = False  # It may have been mended. If not, it will be seen again.
        self._redoing.site(site)

"""What the models of messy hands share. The simulated pieces are the truth, and the table is judged against them.

Each game's module has ``BOARDS``, ``new_table(board, rng)``, ``agrees(table)``, ``legal_play(hands)`` and
``mess(hands)``. The last two each play one short episode from a board at rest to a board at rest, and assert what must
hold.

A handling has a *twin* if other legal play gives the same signals. No software reads both rightly, so those handlings
are counted in rows of their own.
"""

from collections import Counter
from dataclasses import replace
from importlib import import_module

from magmaboard import games
from magmaboard.errors import Refused
from magmaboard.tracker import distance
from tests.magmaboard.games.alchemy.tables import board as board_named
from tests.messy.judging import (
    BUMP,
    CHATTER,
    EARLY,
    EXCHANGE,
    HABITS,
    LONE,
    OVERLAP,
    PLAIN,
    ROCKING,
    SECOND_HAND,
    Fault,
)
from tests.messy.signals import Signals

GAMES = sorted(name.replace("-", "_") for name in games.NAMES)
MOST_REPAIR_STEPS = 400
MISHAP_SHARE = 0.15


def models():
    return {name: import_module(f"tests.messy.{name}") for name in GAMES}


class Hands:
    """Acts at a random pace, with electrical noise, and counts what it does in ``tally``.

    Handlings that have a twin are made only with ``twins``.
    """

    def __init__(self, table, rng, tally=None, *, twins=False):
        self.table, self.rng, self.twins = table, rng, twins
        self.tally = Counter() if tally is None else tally
        self.tagged = bool(table.board.tagged)
        self.log = []
        self.habit = self.row = PLAIN
        self.checks, self._check_is_lit = 0, False
        """How often the check cue has come on in this episode."""
        self.alarms_before = table.alarms
        self._sites = sorted(table.board.sensed)
        self._signals = Signals(table, rng)
        self._pause_owed = 0

    def begin(self, mishap=None, *, early=True):
        """Choose the habit of an episode. Readers have no magnets."""
        habits = (PLAIN, EARLY) if self.tagged else HABITS
        self.habit = self.rng.choice([habit for habit in habits if habit != EARLY or (early and not mishap)])
        self.row, self.checks, self.alarms_before = mishap or self.habit, 0, self.table.alarms
        if self.row == CHATTER and self.chance(0.3):
            self.twin(ROCKING)

    @property
    def saw_alarm(self):
        return self.table.alarms != self.alarms_before

    def _look_for_check(self):
        was_lit, self._check_is_lit = self._check_is_lit, bool(self.table.showing("check"))
        self.checks += self._check_is_lit and not was_lit

    def twin(self, row):
        """Return whether a handling that has a twin is to be made, and if so count the episode under its row."""
        if self.twins:
            self.row = row
        return self.twins

    def chance(self, share):
        return self.rng.random() > 1 - share

    def do(self, action, ms=None):
        """One action, then a pause: 80 ms or more for switches, and for readers as long as they need."""
        table, rng = self.table, self.rng
        self.log.append(action)
        self.tally["actions"] += 1
        if self.tagged:
            table.pace_ms = None
            table.do(action)
            self._look_for_check()
            return
        verb, site, *_ = [*action.split(), ""]
        pause = ms or rng.choice((80, 80, 80, 150, 400, 1500, 20_000))
        self._act(action, verb, site, pause)
        self._look_for_check()
        if self._signals.sliding:
            self._pause_owed = pause
        else:
            self._pause(pause)

    def _act(self, action, verb, site, pause):
        table, signals = self.table, self._signals
        slides = verb == "place" and signals.slides_to(site) and self._carries(action, signals.sliding)
        if slides and len(table.pieces.hands) > 1 and self.row == OVERLAP:
            slides = self.twin(SECOND_HAND)
        if not slides:
            self._let_go()
        hurries = self.habit != CHATTER or self.row == ROCKING
        signals.wait_for(site if verb in ("lift", "place") and hurries else None)
        if verb not in ("lift", "place", "away") and self.habit in (BUMP, CHATTER):
            table.settle()  # These read the game to know what to dial.
        if verb == "place" and signals.looks_jolted(site) and self.row == BUMP and not self.twin(EXCHANGE):
            signals.run(80)
        was_on = site in table.pieces.on
        if verb == "lift" and site in self._sites and self.habit == OVERLAP and action.count(" ") == 1:
            signals.hold_on(site)
        table.pace_ms = 0
        table.do(action)
        if slides:
            self.tally["overlaps"] += 1
            signals.let_go(after_ms := self.rng.choice((0, 3, *(self.rng.uniform(0, 200) for _ in range(4)))))
            self.log[-1] += f" (overlap {after_ms:.0f})"
        changed = site in self._sites and was_on != (site in table.pieces.on)
        signals.touched(site)
        if changed and self.habit == CHATTER and pause >= 80 and self.chance(0.5):
            self.tally["chatters"] += 1
            self.log[-1] += " (chatter)"
            signals.chatter(site, landed=not was_on)

    def _carries(self, action, source):
        in_hand = self.table.pieces.hands
        named = action.partition(" from ")[2]
        return "new" not in action and bool(in_hand) and (named or in_hand[-1].source) == source

    def _let_go(self):
        if self._signals.sliding:
            self._signals.let_go()
            self._pause(self._pause_owed)

    def _pause(self, ms):
        signals, rng = self._signals, self.rng
        self.log[-1] += f" +{ms:.0f}"
        if ms >= 80 and self.chance(0.1):
            self.tally["glitches"] += 1
            signals.run(rng.choice((3, 40)))
            self.table.do(f"glitch {rng.choice(self._sites)} {rng.randint(1, 8)}")
        bump_at = rng.uniform(0, ms) if self.habit == BUMP and self.chance(0.3) else ms
        signals.run(bump_at)
        if bump_at < ms:
            self.tally["bumps"] += 1
            jolted = signals.bump([site for site in self._sites if site in self.table.pieces.on])
            if len(jolted) == 1 and self.row == BUMP:
                self.twin(LONE)
            self.log[-1] += f" (bump at {bump_at:.0f}: {', '.join(jolted)})"
        signals.run(ms - bump_at)

    def knock_and_stand_up(self, among=None):
        """A sleeve fells two to five pieces that stand close, within 60 ms of each other. Any goes back anywhere."""
        self.look()
        table, rng = self.table, self.rng
        among = sorted(among or table.pieces.on)
        first = rng.choice(among)
        sites = sorted(among, key=lambda site: distance(first, site) + rng.random())[: rng.randint(2, 5)]
        table.pace_ms = 0
        for site in sites:
            self.log.append(f"lift {site} (knocked)")
            table.do(f"lift {site}")
            self._signals.run(rng.uniform(0, 60))
        self._signals.run(rng.choice((600, 2000, 5000)))
        for site, source in zip(rng.sample(sites, len(sites)), rng.sample(sites, len(sites)), strict=True):
            self.do(f"place {site} from {source}")

    def sweep(self, among=None):
        """A sleeve sweeps three to six pieces, or now and then all, off the board within 60 ms. They lie beside it."""
        self.look()
        table, rng = self.table, self.rng
        among = sorted(among or table.pieces.on)
        sites = rng.sample(among, len(among) if self.chance(0.1) else min(len(among), rng.randint(3, 6)))
        table.pace_ms, spread = 0, rng.choice((0, 20, 60))
        self.log.append(f"sweep {' '.join(sites)} in {spread} ms")
        for site in sites:
            table.do(f"lift {site}", "away")
            self._signals.run(spread / len(sites))
        self._signals.run(rng.choice((600, 2000, 5000)))

    def crowd(self, action):
        """A piece lands off centre, and holds up to four empty neighbours on until it is centred."""
        self.look()
        table, rng, site = self.table, self.rng, action.split()[1]
        empty = [other for other in self._sites if other not in table.pieces.on and other != site]
        beside = [other for other in empty if "." not in other and distance(site, other) <= 1]
        held = rng.sample(beside, min(len(beside), rng.randint(1, 4)))
        self.log.append(f"{action} (holding {' '.join(held)} on)")
        table.pace_ms = 0
        for other in rng.sample([site, *held], len(held) + 1):
            table.do(action if other == site else f"stick {other} on")
            self._signals.run(rng.uniform(0, 12))
        self._signals.run(rng.choice((300, 2000, 20_000)))
        for other in held:
            table.do(f"stick {other} free")
            self._signals.run(rng.uniform(0, 100))

    def look(self):
        """Wait until the sensors have seen all that was done, as a player does before reading the lights."""
        self._let_go()
        self._signals.wait_for()
        self.table.settle()

    def brush(self, site, source):
        """The piece from ``source`` touches an empty site in passing. The next action names it as from that site."""
        self.tally["brushes"] += 1
        self.do(f"place {site} from {source}", ms=self.rng.choice((40, 70, 120)))
        self.do(f"lift {site}", ms=80)

    def rest(self):
        self.look()
        self.table.wait(seconds=3)
        self._look_for_check()

    def story(self):
        return f"{self.table.status}: {self.table.words} After: {'; '.join(self.log[-60:])}"

    def obey(self, until=("ready", "over")):
        """Do only what the lights ask, with the piece that the words name, until the table is content."""
        table = self.table
        for _ in range(MOST_REPAIR_STEPS):
            self.rest()
            if table.status in until:
                while table.pieces.hands:
                    self.do("away")
                self.look()
                return
            self.obey_once()
        raise Fault("dead end", self)

    def obey_once(self):
        """Make one of the lifts or landings that the lights ask for."""
        table = self.table
        self.tally["repair steps"] += 1
        takes = [touch.place for touch in table.play.asked() if not touch.landed]
        puts = [touch.place for touch in table.play.asked() if touch.landed]
        if not (takes or puts):
            raise Fault("dead end", self, "The lights ask for nothing.")
        place = self.rng.choice(takes or puts)
        assert table.play.scenes.light(place) in table.showing("take" if takes else "put"), self.story()
        if takes:
            leaves = "off the board" in table.words
            self.do(f"lift {place}")
            if leaves:
                self.do("away")
        else:
            self._put(place)

    def _put(self, place):
        pieces, kind = self.table.pieces, self._named_for(place)
        held = [handful for handful in pieces.hands if kind in (None, handful.pieces[0].kind)]
        if not held and (pieces.tray[kind] or not pieces.hands):
            self.do(f"place {place} new {kind if pieces.tray[kind] else next(iter(pieces.tray))}")
        else:
            # If the named piece is not to be had, two were swapped unseen, and the player puts down what is held.
            handful = (held or pieces.hands)[0]
            pieces.hands.remove(handful)
            pieces.hands.append(handful)
            self.do(f"place {place}")

    def _named_for(self, place):
        play, words = self.table.play, self.table.words
        at = words.rfind(play.scenes.place_name(place))
        before = words if at < 0 else words[:at]
        last, kind = max(((before.rfind(play.scenes.name(kind)), kind) for kind in play.box.counts), default=(-1, None))
        return kind if last >= 0 else None


def play_games(model, board, rng, moves, tally):
    """Play at least so many moves, mostly legal and now and then a mishap. Returns the faults, each with its row.

    ``tally`` counts under (row, column) too. A game is given up at its first fault.
    """
    goal, faults = tally["moves"] + moves, []
    whole = board_named(board)
    # Hands that look at the board wait for its display to be drawn, so they are quicker without one.
    bare = replace(whole, parts={name: part for name, part in whole.parts.items() if name != "display"})
    while tally["moves"] < goal:
        with model.new_table(whole if tally["games"] % 4 == 3 else bare, rng) as table:
            hands = Hands(table, rng, tally, twins=True)
            tally["games"] += 1
            for _ in range(40):
                if table.status == "over" or tally["moves"] >= goal:
                    break
                if fault := _episode(model, hands):
                    faults.append((hands.row, str(fault)))
                    break
    return faults


def _episode(model, hands):
    tally, moves, is_mishap, fault = hands.tally, hands.tally["moves"], hands.chance(MISHAP_SHARE), None
    try:
        (model.mess if is_mishap else model.legal_play)(hands)
    except (Fault, Refused) as error:
        # The hands are refused when they carry on with a game that the table no longer has.
        fault = error if isinstance(error, Fault) else Fault("misread", hands, str(error))
        tally[hands.row, fault.kind] += 1
    if fault and not is_mishap:
        hands.rest()
        if not (hands.saw_alarm or hands.checks or model.agrees(hands.table)):
            tally[hands.row, "wrong in silence"] += 1
            fault = f"wrong in silence, {fault}"
    tally[hands.row, "episodes"] += 1
    tally[hands.row, "moves"] += tally["moves"] - moves
    tally[hands.row, "checks"] += hands.checks
    return fault

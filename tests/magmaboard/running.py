"""A station and its desk on a simulated clock, worked as a page would work them."""

import json
from contextlib import ExitStack

import pytest

from hw.sim import Bench
from magmaboard.desk import Desk
from magmaboard.host import Viewer
from magmaboard.searcher import Inline
from magmaboard.simulation.pieces import RestingRig
from magmaboard.station import Station
from magmaboard.store.journal import Journal
from magmaboard.store.scribe import Scribe
from magmaboard.store.shelf import Shelf

OWNER, PLAYER = Viewer(owner=True, key="owner"), Viewer(key="player")
PUZZLE = {"design": "pinwheel", "deal": "puzzle", "flows": 2, "seed": "7"}


class Running:
    """What ``magmaboard play`` starts, less the server and the real clock."""

    def __init__(self, home, board="volcano-hall", *, simulated=True):
        self.home, self.now = home, 0.0
        self.station = Station(home, Scribe(Journal(home, repair=True)), Inline(), lambda: self.now)
        self.station.open_chosen(board, simulated=simulated)
        self.desk = Desk(self.station)
        self.settle()

    def close(self):
        self.station.close()
        self.station.scribe.close()

    def view(self, viewer=OWNER):
        return json.loads(json.dumps(self.desk.view(viewer), allow_nan=False))

    def act(self, do, viewer=OWNER, **fields):
        answer = self.desk.act(viewer, {"do": do, "at": self.view_stamp, **fields})
        self.settle()
        return answer

    @property
    def view_stamp(self):
        return self.station.table.stamp if self.station.companion else 0

    def settle(self, most_ms=5000):
        """Step until the sensors have nothing more to say."""
        end = self.now + most_ms
        while companion := self.station.companion:
            companion.step(self.now)
            if companion.rig is None or (due := min(companion.rig.due, companion.table.correction_due)) > end:
                return
            self.now = max(self.now + 0.01, due)

    def deal(self, **options):
        """A short puzzle of Magma, set out."""
        self.act("new", game="magma", options=PUZZLE | options)
        self.act("set-out")

    def flow(self, flow=None):
        """Make a flow by hand: this one, or the first that is legal."""
        flow = flow or self.station.play.state.legal_moves()[0]
        over = "".join(chr((ord(a) + ord(b)) // 2) for a, b in zip(flow.source, flow.gap, strict=True))
        for source, target in ((flow.source, flow.gap), (over, flow.source)):
            self.act("lift", site=source)
            self.act("place", site=target)
        return str(flow)


@pytest.fixture
def run(tmp_path):
    """``run()`` starts a companion in a scratch home, or in another called ``home``."""
    with ExitStack() as stack:

        def start(*arguments, home="home", **keywords):
            running = Running(tmp_path / home, *arguments, **keywords)
            stack.callback(running.close)
            return running

        yield start


@pytest.fixture
def wire(monkeypatch):
    """``wire("volcano-pico")`` puts that board's chips where the real hardware would be, and returns their bench."""

    def connect(name):
        bench = Bench(Shelf().board(name))
        for module in ("magmaboard.station", "magmaboard.workshop.visit"):
            monkeypatch.setattr(f"{module}.open_rig", lambda board: RestingRig(bench, board))
        return bench

    return connect

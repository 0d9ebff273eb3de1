"""A session and its page API on a simulated clock, worked as a page would work them."""

import json
from contextlib import ExitStack
from itertools import count
from random import Random

import pytest

from hw.sim import Bench
from magmaboard.app.searcher import Inline
from magmaboard.app.session import Session
from magmaboard.model.types import Viewer
from magmaboard.simulated_board.rig import RestingRig
from magmaboard.store.journal import Journal
from magmaboard.store.journal_writer import JournalWriter
from magmaboard.store.presets import Presets
from magmaboard.web.page_api import PageApi
from rules.magma import advisor

OWNER, PLAYER = Viewer(owner=True, key="owner"), Viewer(key="player")
PUZZLE = {"design": "pinwheel", "deal": "puzzle", "flows": 2, "seed": "7"}
STRIPES = 'design = "RRRRR/RRRRR/RRRRR/RRRRR/RRRRB"'


class Running:
    """What ``magmaboard play`` starts, less the server and the real clock."""

    def __init__(self, home, board="volcano-hall", *, simulated=True, open_rig=None, seed=0):
        self.home, self.now = home, 0.0
        writer = JournalWriter(Journal(home, repair=True))
        self.session = Session(home, writer, Inline(), lambda: self.now, Random(seed), open_rig)
        self.session.open_chosen(board, simulated=simulated)
        self.api = PageApi(self.session)
        self.settle()

    def close(self):
        self.session.close()
        self.session.writer.close()

    def view(self, viewer=OWNER):
        return json.loads(json.dumps(self.api.view(viewer), allow_nan=False))

    def act(self, do, viewer=OWNER, **fields):
        answer = self.api.act(viewer, {"do": do, "at": self.view_stamp, **fields})
        self.settle()
        return answer

    @property
    def view_stamp(self):
        return self.session.table.stamp if self.session.companion else 0

    def settle(self, most_ms=5000):
        """Step until the sensors have nothing more to say."""
        end = self.now + most_ms
        while companion := self.session.companion:
            companion.step(self.now)
            if companion.rig is None or (due := min(companion.rig.due, companion.answer_due)) > end:
                return
            self.now = max(self.now + 0.01, due)

    def wait(self, ms):
        end = self.now + ms
        while self.now < end:
            self.now = max(self.now + 0.01, min(self.session.companion.due, end))
            self.session.companion.step(self.now)
        self.settle()

    def hold(self, button, ms):
        self.act("hold", button=button)
        self.wait(ms)
        self.act("release", button=button)

    def deal(self, **options):
        """A short puzzle of Magma, set out."""
        self.act("new", game="magma", options=PUZZLE | options)
        self.act("set-out")

    def flow(self, flow=None):
        """Make a flow by hand: this one, or the first that is legal."""
        flow = flow or self.session.play.state.legal_moves()[0]
        over = "".join(chr((ord(a) + ord(b)) // 2) for a, b in zip(flow.source, flow.gap, strict=True))
        for source, target in ((flow.source, flow.gap), (over, flow.source)):
            self.act("lift", site=source)
            self.act("place", site=target)
        return str(flow)


def finished(running, **options):
    """A whole solo deal, solved without help."""
    (running.home / "designs").mkdir(exist_ok=True)
    (running.home / "designs/stripes.toml").write_text(STRIPES)
    running.act("new", game="magma", options={"design": "stripes", "seed": "1"} | options)
    running.act("set-out")
    solve(running)
    return running.view()["game"]


def solve(running):
    state = running.session.play.state
    for flow in advisor.solve(state.design, state.position).line:
        running.flow(flow)


@pytest.fixture
def benches():
    """The chips that stand where real hardware would be, the latest last."""
    return []


@pytest.fixture
def wire(benches):
    """``wire("volcano-pico")`` puts that board's chips where the real hardware would be, and returns their bench."""

    def connect(name):
        benches.append(Bench(Presets().board(name)))
        return benches[-1]

    return connect


@pytest.fixture
def run(tmp_path, benches):
    """``run()`` starts a companion in a scratch home, or in another called ``home``. Each start has its own seed."""
    seeds = count()
    with ExitStack() as stack:

        def start(*arguments, home="home", open_rig=lambda board: RestingRig(benches[-1], board), **keywords):
            running = Running(tmp_path / home, *arguments, open_rig=open_rig, seed=next(seeds), **keywords)
            stack.callback(running.close)
            return running

        yield start

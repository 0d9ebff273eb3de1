"""No sequence of ordinary actions raises an exception, and what is saved is always what is shown.

``SEQUENCES=300 SEQUENCE_SEED=5`` makes a long run.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from magmaboard.errors import Refused
from magmaboard.model import Viewer
from magmaboard.store.journal import Journal
from tests.magmaboard.app.ordinary_actions import do_the_next_thing, move_back
from tests.magmaboard.running import OWNER, PLAYER, Running

BOARDS = {
    "magma": ["volcano-pico", "volcano-hall", "volcano-rfid", "volcano-colour", "chess-pico"],
    "under-pressure": ["hex-pico", "hex-hall", "hex-rfid"],
    "alchemy": ["chess-pico", "chess-hall"],
}
MODES = [
    *(("magma", "mode", mode) for mode in ("solo", "do-undo", "level-up")),
    *(("under-pressure", "mode", mode) for mode in ("easy", "hard")),
    *(("alchemy", "bag", bag) for bag in ("dealt", "real")),
]
# Games on these end within a few moves, and their searches at once.
PRESETS = {
    "designs/small.toml": 'design = "RRRRR/RRRRR/RRRRR/RRRRR/RRRGB"',
    "maps/small.toml": 'tiles = "c3 c4 d2 d3 d4 e3 e4"\nmain = "c5 d5 e5"\nstarts = "c3 d2 d3 e3"',
}
QUICK = {"design": ["small"], "map": ["small"], "deal": ["puzzle", "any", "bag"], "flows": [1, 2, 3]}
VIEWERS = (OWNER, PLAYER, Viewer(key="another player"))

viewers, picks = st.sampled_from(VIEWERS), st.integers(0, 2**32)
lengths, sequels = st.sampled_from([12, 1, 4, 30]), st.sampled_from(["hint", "undo", None])
controls = st.sampled_from([1, -1, 3, "ok", "ok", "undo", "hint", "roll"])


def chosen_options(form, rng, settled):
    """Answer a New game form at random, but for the options that are ``settled``."""
    values = {field["name"]: field["default"] for field in form["fields"]}
    options = {}
    for field in form["fields"]:
        if all(values[other] in allowed for other, allowed in field.get("when", {}).items()):
            name, texts = field["name"], ["Zoë", ""] if "name" in field["name"] else [field["default"]]
            usual = [choice["value"] for choice in field.get("choices", ())] or texts
            usual = QUICK.get(name) or ([True, False] if field["type"] == "flag" else usual)
            # Left to chance, most seats would be the companion's, and few would have hints.
            kept = name.startswith(("seat", "help")) and rng.random() < 0.6
            options[name] = values[name] = settled.get(name, field["default"] if kept else rng.choice(usual))
    return options | {"seed": str(rng.randrange(100))} if options.get("bag") != "real" else options


class Evening(RuleBasedStateMachine):
    def __init__(self, game, first_options):
        super().__init__()
        self.game, self.first_options = game, first_options
        self.folder = TemporaryDirectory(dir=os.environ["PYTEST_DEBUG_TEMPROOT"])
        self.home, self.running, self.finished = Path(self.folder.name), None, set()
        for name, text in PRESETS.items():
            (self.home / name).parent.mkdir()
            (self.home / name).write_text(text)

    def teardown(self):
        if self.running:
            self.running.close()
        self.folder.cleanup()

    def act(self, do, viewer=OWNER, **fields):
        with suppress(Refused):
            self.running.act(do, viewer, **fields)

    @initialize(pick=picks, steps=lengths, then=sequels)
    def sit_down(self, pick, steps, then):
        self.rng = Random(pick)
        self.board = self.rng.choice(BOARDS[self.game])
        self.running = Running(self.home, self.board, seed=pick)
        self.deal(pick, self.first_options)
        self.play_on(steps, then)

    @rule(pick=picks)
    def deal(self, pick, settled=None):
        [form] = [form for form in self.running.view()["forms"] if form["game"] == self.game]
        self.running.act("new", game=self.game, options=chosen_options(form, Random(pick), settled or {}))
        self.act("set-out")

    @rule(steps=lengths, then=sequels)
    def play_on(self, steps, then):
        for _ in range(steps):
            with suppress(Refused):
                do_the_next_thing(self.running, self.rng)
            if then == "hint":
                self.act("hint")
            self.note_a_finish()
        if then == "undo":
            self.act("undo")

    @rule()
    def undo_and_redo(self):
        before = self.running.view()
        if before["status"] == "ready" and before["game"]["name"] == "magma":
            self.act("undo")
            if self.running.view()["game"]["moves"] != before["game"]["moves"]:
                self.act("redo")
            assert self.running.view()["game"]["moves"] == before["game"]["moves"]

    @rule(do=st.sampled_from(["undo", "redo", "hint"]), viewer=viewers, times=st.integers(1, 3))
    def ask(self, do, viewer, times):
        for _ in range(times):
            self.act(do, viewer)

    @rule(viewer=viewers, pick=picks)
    def take_an_offer(self, viewer, pick):
        if offers := self.running.view(viewer)["offers"]:
            self.act(viewer=viewer, **offers[pick % len(offers)]["action"])

    @rule(viewer=viewers, seat=st.integers(1, 3), do=st.sampled_from(["take-seat", "peek", "free-seat"]))
    def see_to_a_seat(self, viewer, seat, do):
        self.act(do, viewer, seat=seat)

    @rule(viewer=viewers, controls=st.lists(controls, max_size=8))
    def work_the_controls(self, viewer, controls):
        for one in controls:
            self.act("turn", viewer, steps=one) if isinstance(one, int) else self.act("press", viewer, button=one)
            self.note_a_finish()

    @rule(viewer=viewers, pick=picks)
    def touch_anything(self, viewer, pick):
        view = self.running.view()
        sites = view["board"]["sensed"]
        site = sites[pick % len(sites)]
        self.act("lift" if site in view["pieces"] else "place", viewer, site=site)

    @rule()
    def move_the_last_flow_back_by_hand(self):
        play = self.running.session.play
        if play and self.game == "magma" and play.moves:
            with suppress(Refused):
                move_back(self.running, play.game.line.move)

    @rule(seconds=st.sampled_from([1, 3, 70]))
    def wait(self, seconds):
        self.running.now += seconds * 1000
        self.running.settle()

    @rule(pick=picks)
    def restart(self, pick):
        self.running.close()
        self.running = Running(self.home, self.board, seed=self.rng.getrandbits(32))
        games = self.running.act("games")["games"]
        self.act("carry-on") if pick % 2 else self.running.act("resume", id=games[pick % len(games)]["id"])

    @rule()
    def export_and_import(self):
        if game := self.running.view()["game"]:
            self.running.api.upload(
                OWNER, "record", self.running.api.download(OWNER, "record", {"id": game["id"]}).body
            )
            self.running.settle()
            assert [move for move in self.running.view()["game"]["moves"] if "draw" not in move] == [
                move for move in game["moves"] if "draw" not in move
            ]

    def note_a_finish(self):
        if (play := self.running.session.play) and play.state.over and self.running.view()["status"] == "over":
            self.finished.add((json.dumps(play.game.record.setup), play.moves))

    @invariant()
    def every_view_is_whole_and_is_what_is_saved(self):
        self.note_a_finish()
        saved = {game.id: game for game in Journal(self.home).games()}
        for view in map(self.running.view, VIEWERS):
            assert not [warning for warning in view["warnings"] if "report" in warning or "saved" in warning]
            if game := view["game"]:
                its = saved[game["id"]]
                assert (game["moves"], game["over"]) == (list(its.record.moves), its.result is not None)
        assert self.finished <= {
            (json.dumps(one.record.setup), one.record.moves) for one in saved.values() if one.result
        }
        if display := self.running.view()["display"]:
            assert any(line.strip() for line in display["lines"])


# A short run would otherwise miss some modes.
@pytest.mark.parametrize(("game", "option", "mode"), MODES)
def test_any_sequence_of_ordinary_actions(game, option, mode):
    chosen = settings(
        max_examples=int(os.environ.get("SEQUENCES", "3")),
        stateful_step_count=20,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    evening = seed(int(os.environ.get("SEQUENCE_SEED", "0")))(lambda: Evening(game, {option: mode}))
    run_state_machine_as_test(evening, settings=chosen)

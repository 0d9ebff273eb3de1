"""Every action and every line of the knob's menu, as each role."""

import pkgutil
from contextlib import suppress
from importlib import import_module
from itertools import count, product

import pytest

import magmaboard
from magmaboard.app.panel.panel import MENU_MS
from magmaboard.errors import Refused
from magmaboard.games.records import parse_record
from magmaboard.model import Viewer
from magmaboard.model.actions import REGISTRY, Handler, Who, action
from magmaboard.simulation.replay import replay
from magmaboard.store.text import record_text
from magmaboard.web.transfers import Downloads, Uploads
from magmaboard.workshop.actions import WorkshopActions
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.running import OWNER, PLAYER
from tests.own_games import with_games

ANN, BOB = Viewer(key="ann" * 8), Viewer(key="bob" * 8)
HOMES = count()
OWNERS = """backup backup-warnings board delete delete-design delete-map enrol forget-tags replace-design show-tag
    shut-down unplug workshop boards sleep"""
ON_TURN = """as-shown block choose end-turn enter-colour help hint hold laid lay-out lift ok place press roll rotate
    sensor set-as-entered pour set-out spin tap turn move play-on turn-tile"""
ANYONES = """again away brightness carry-on checked claim correct-draw deal enter-piece free-seat games key leave-seat
    move-seat new no-claim peek record redo release replug resume save-design share sound take-seat
    trace undo withdraw learn play-from puzzles results review"""
RIGHTS = {Who.OWNER: OWNERS.split(), Who.ON_TURN: ON_TURN.split(), Who.ANYONE: ANYONES.split()}


def names_of(kind):
    return {REGISTRY[method].name for method in vars(kind).values() if callable(method) and method in REGISTRY}


def test_every_action_has_the_rights_that_are_listed_here():
    for module in pkgutil.walk_packages(magmaboard.__path__, "magmaboard."):
        if not module.name.endswith("__main__"):
            import_module(module.name)
    in_workshop = {one for method, one in REGISTRY.items() if method.__module__.startswith("magmaboard.workshop")}
    others = {(one.name, one.who) for one in set(REGISTRY.values()) - in_workshop}

    assert {one.who for one in in_workshop} == {Who.OWNER}
    assert others - {(name, Who.OWNER) for name in names_of(WorkshopActions)} <= {
        (name, who) for who, names in RIGHTS.items() for name in names
    }
    assert {name for name, _ in others} >= {name for names in RIGHTS.values() for name in names}


def test_an_action_cannot_be_made_without_rights():
    with pytest.raises(TypeError, match="who"):
        action("new-thing")


def seated(run, board="chess-pico", **about):
    """Alchemy at Ann's turn, with Ann and Bob on phones of their own."""
    running = run(board, home=f"home {next(HOMES)}")
    record = dealt("R3 K1 R3 K1 R2 Y1 R2", about={"players": ["Ann", "Bob"], **about})
    running.api.upload(OWNER, "record", record_text(parse_record(record)).encode())
    running.settle()
    running.act("take-seat", ANN, seat=1)
    running.act("take-seat", BOB, seat=2)
    running.shut_downs = []
    running.session.on_shut_down = lambda: running.shut_downs.append(running.now)
    return running


def refusal(do, *arguments, **fields):
    try:
        do(*arguments, **fields)
    except Refused as error:
        return str(error)
    return ""


def dealing(board, game=None, *, set_out=False, **options):
    def start(run):
        running = run(board, home=f"{board} {game} {options}")
        if game:
            running.act("new", game=game, options=options)
        if set_out:
            running.act("set-out")
        return running

    return start


def own_game(run):
    running = run(home="own")
    with_games(running.home)
    running.act("new", game="noughts")
    return running


SITUATIONS = [
    seated,
    own_game,
    dealing("volcano-hall"),
    dealing("volcano-hall", "magma", deal="bag"),
    dealing("hex-hall", "under-pressure", mode="hard"),
    dealing("hex-hall", "under-pressure", set_out=True),
]


@pytest.mark.parametrize("viewer", [OWNER, ANN, BOB, PLAYER], ids=["owner", "on turn", "waiting", "onlooker"])
def test_every_action_is_refused_to_just_those_who_lack_its_rights(run, monkeypatch, viewer):
    situations, done = [start(run) for start in SITUATIONS], []
    monkeypatch.setattr(Handler, "run", lambda *arguments, **supplied: done.append(True))
    untried = {name for names in RIGHTS.values() for name in names} - names_of(Downloads) - {"share"}

    for running, (who, names) in product(situations, RIGHTS.items()):
        waits = running is situations[0] and viewer in (BOB, PLAYER)
        for name in names:
            done.clear()
            if "at this point" not in (said := refusal(running.act, name, viewer)):
                untried.discard(name)
                assert ("Only the board's owner" in said) == (who is Who.OWNER and not viewer.owner), name
                assert ("It is Ann's turn" in said) == (who is Who.ON_TURN and waits), name
                assert bool(done) == (not said), name
    assert untried == set()


@pytest.mark.parametrize("viewer", [OWNER, ANN])
def test_a_backup_and_a_trace_with_secrets_are_the_owners(run, viewer):
    api = seated(run).api
    said = {name: refusal(api.download, viewer, name, {}) for name in names_of(Downloads)}
    said |= {f"upload {name}": refusal(api.upload, viewer, name, b"") for name in names_of(Uploads)}

    refused = {name for name, words in said.items() if "Only the board's owner" in words}
    assert refused == (set() if viewer.owner else {"backup", "trace", "upload backup"})


def menu_lines(running, viewer, path):
    """Work the knob down to a list of the menu, and return its lines. A line that acts leads to none."""
    running.act("turn", viewer, steps=1)
    for number in path:
        menu = running.session.companion.panel._menu
        running.act("turn", viewer, steps=number - menu._path[-1].chosen)
        running.act("press", viewer, button="ok")
    menu = running.session.companion.panel._menu
    is_list = menu and len(menu._path) == len(path) + 1 and not menu._showing
    return tuple(item.label for item in menu._items()) if is_list else ()


def two_moves_in(run, done):
    """Ann's second turn. Each action of the menu is noted in ``done``, with its sender."""
    running = seated(run)
    for mover, site, kind in ((ANN, "a1", "R3"), (BOB, "h8", "K1")):
        running.act("place", mover, site=site, kind=kind)
    act = running.session.act
    running.session.act = lambda sender, fields: done.append((sender, fields["do"])) or act(sender, fields)
    return running


@pytest.mark.parametrize("viewer", [OWNER, ANN], ids=["owner", "player"])
def test_no_line_of_the_menu_does_more_than_its_sender_may(run, viewer):
    paths, lists, done, running = [()], set(), [], None
    for path in paths:
        running, before = running or two_moves_in(run, done), len(done)
        game = running.session.play.game.id

        lines = menu_lines(running, viewer, path)

        paths += [(*path, number) for number in range(len(lines)) if (path[:1], lines) not in lists]
        lists.add((path[:1], lines))
        assert viewer.owner or not running.shut_downs
        assert running.session.play.game.id == game or len(path) > 2, "A game is left only after a question."
        running.now += MENU_MS
        running.settle()
        running = running if len(done) == before else None
    assert {sender for sender, _ in done} == {viewer}
    assert ("shut-down" in {name for _, name in done}) == viewer.owner
    assert {"new", "undo", "brightness"} <= {name for _, name in done}


def test_a_player_cannot_finish_the_owners_way_through_the_menu(run):
    running = seated(run)
    for steps in (1, -1):
        running.act("turn", steps=steps)
    running.act("press", button="ok")
    running.act("turn", steps=-1)

    running.act("press", ANN, button="ok")

    assert running.shut_downs == []


@pytest.mark.parametrize("button", ["power", " Power"])
def test_the_power_button_is_the_owners(run, button):
    running = seated(run)
    for verb in ("press", "hold"):
        assert "Only the board's owner" in refusal(running.act, verb, ANN, button=button)


def test_touches_that_were_sent_in_turn_make_no_move_once_it_has_passed(run):
    running = seated(run)
    for site, kind in (("a1", "R3"), ("h8", "K1")):
        running.api.act(ANN, {"do": "place", "site": site, "kind": kind})
    running.settle()
    running.now += 2000
    running.settle()

    view = running.view()
    assert (view["game"]["moves"], view["status"], view["cues"]["h8"]) == (["a1"], "wrong", ["take"])
    assert replay(running.api.download(OWNER, "trace", {}).body.decode(), "it")[0].play.moves == ("a1",)


@pytest.mark.parametrize("toucher", [OWNER, BOB])
def test_with_takebacks_off_a_placed_piece_is_led_back(run, toucher):
    running = seated(run, takebacks=False)
    running.act("place", ANN, site="d4", kind="R3")

    with suppress(Refused):
        running.act("lift", toucher, site="d4")
        running.act("place", toucher, site="e5")
    running.now += 3000
    running.settle()

    view = running.view()
    assert (view["game"]["moves"], view["cues"]["d4"]) == (["d4"], ["put"])

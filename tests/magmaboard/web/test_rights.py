"""What a player's device may do, and what it is asked first."""

import re

import pytest
from playwright.sync_api import expect

from magmaboard.errors import Refused
from magmaboard.games.records import parse_record
from magmaboard.model import Viewer
from magmaboard.store.text import record_text
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.running import OWNER, PLAYER

ANN, BEN = Viewer(key="ann" * 8), Viewer(key="ben" * 8)
NAMED = dealt("R3 K1 R3 K1 R2 Y1 R2", about={"players": ["Ann", "Ben"]})


@pytest.mark.parametrize("simulated", [True, False])
def test_only_a_real_ok_button_lets_an_owner_in(run, wire, simulated):
    bench, holds = wire("volcano-hall"), []
    running = run(simulated=simulated)
    running.act("deal")
    running.session.on_long_hold = lambda: holds.append(running.now)

    running.act("hold", PLAYER, button="ok") if simulated else bench.press("ok")
    running.act("ok", PLAYER)
    running.now += 5100
    running.settle()

    assert len(holds) == (not simulated)


@pytest.mark.parametrize(("seconds", "let_in"), [(3, 0), (6, 1)])
def test_holding_ok_lets_an_owner_in_though_the_press_resumes_a_game(table, seconds, let_in):
    holds = []
    assert table.restart().status == "idle"
    table.table.on_long_hold = lambda: holds.append(table.now)

    table.do("hold ok").wait(seconds=seconds).do("release ok").wait(seconds=6)

    assert (len(holds), table.status, table.warnings) == (let_in, "ready", [])


def test_a_player_cannot_take_the_board_from_a_game_in_play(run):
    running = run()
    running.act("new", game="alchemy", options={"seed": "1"})
    other = running.view()["game"]["id"]
    running.act("new", PLAYER, game="magma")
    running.deal(flows=3)
    running.flow()
    before = running.view(PLAYER)

    for do in (
        lambda: running.act("new", PLAYER, game="under-pressure"),
        lambda: running.act("resume", PLAYER, id=other),
        lambda: running.api.upload(PLAYER, "record", b'game = "alchemy"\nplayers = 2\nbag = "real"'),
    ):
        with pytest.raises(Refused, match="needs another board"):
            do()
    assert running.view(PLAYER) == before
    assert [form["game"] for form in before["forms"]] == ["magma"]


def test_a_seated_device_plays_its_own_turns_alone_and_may_mend_any(run):
    running = run("chess-hall")
    running.api.upload(OWNER, "record", record_text(parse_record(NAMED)).encode())
    running.settle()
    running.act("take-seat", BEN, seat=2)
    running.act("take-seat", ANN, seat=1)
    with pytest.raises(Refused, match="It is Ann's turn"):
        running.act("place", PLAYER, site="a1", kind="R3")

    for do in ("place", "hint", "press", "end-turn"):
        with pytest.raises(Refused, match="It is Ann's turn"):
            running.act(do, BEN, site="a1", kind="R3", button="ok")
    running.act("place", ANN, site="a1", kind="R3")
    running.act("place", BEN, site="h8", kind="K1")
    running.act("undo", BEN)
    running.act("lift", BEN, site="h8")

    assert (running.view()["game"]["moves"], running.view(BEN)["game"]["your_turn"]) == (["a1"], True)


def test_the_key_of_a_moved_seat_is_in_no_trace(run):
    running = run("chess-hall")
    running.act("new", game="alchemy", options={"seed": "1"})
    running.act("take-seat", ANN, seat=1)
    running.act("move-seat", ANN, key=BEN.key)
    assert running.view(ANN)["game"]["own"] == 1

    running.act("take-seat", Viewer(key=BEN.key, invitation=BEN.key), seat=1)

    assert [running.view(viewer)["game"]["own"] for viewer in (ANN, BEN)] == [None, 1]
    assert BEN.key not in running.api.download(OWNER, "trace", {}).body.decode()


def test_a_device_that_takes_a_second_seat_over_leaves_its_own_with_a_mark(play, visit):
    companion = play("alchemy", "--lan")
    ann, ben = (visit(companion.link_for("player"), phone=True) for _ in range(2))
    ann.press("Player 1")
    ben.press("Player 2")
    ann.press("Move to another device")
    link = ann.page.get_by_label("Link", exact=True).input_value()

    ben.page.goto(companion.address + link[link.index("join/") :])

    ben.until(lambda view: view["game"]["own"] == 1)
    assert [(seat["taken"], seat["left"]) for seat in ben.view["game"]["seats"]] == [(True, 0), (False, 1)]


def test_new_game_asks_before_it_closes_the_game_in_play(play, visit):
    companion = play("alchemy", "--lan")
    owner, player = visit(companion.link), visit(companion.link_for("player"), phone=True)
    owner.tap("d4")
    player.until(lambda view: view["in_play"])
    game = player.view["game"]["id"]

    player.press("New game")
    player.press("Start")
    expect(player.page.get_by_role("dialog")).to_contain_text("Alchemy ICE is open, after 1 move")
    player.press("Cancel")
    owner.press("New game")
    owner.press("Magma")
    owner.press("Start")
    expect(owner.page.get_by_role("dialog")).to_contain_text("The simulated board changes too")
    assert owner.view["game"]["id"] == game

    owner.press("Start")
    player.until(lambda view: view["game"] and view["game"]["name"] == "magma")


def test_a_newcomer_is_asked_to_sit_is_told_of_the_turn_and_leaves_a_mark(play, visit):
    companion = play("alchemy", "--lan", "--set=name1=Ann", "--set=name2=Ben")
    screen, phone = visit(companion.link), visit(companion.link_for("player"), phone=True)
    label = phone.page.locator(".status .label")

    phone.click(phone.page.get_by_role("group", name="Who are you?").get_by_role("button", name="Ben"))
    expect(phone.page.locator(".own .token").last).to_be_in_viewport(ratio=1)
    expect(label).to_have_text("Ready")
    phone.tap("a1")
    phone.sees_notice("It is Ann's turn")
    screen.tap("d4")
    expect(label).to_have_text("Your turn")
    expect(phone.page).to_have_title(re.compile("^Your turn"))

    phone.press("Leave the seat")
    expect(screen.page.locator('[data-seat="2"]')).to_contain_text("objective seen by 1 device that left")
    expect(phone.page.locator(".notice")).to_have_count(0)


def test_who_are_you_keeps_its_buttons_in_place_and_readable(play, visit):
    companion = play("alchemy", "--lan", "--set=players=6")
    first, second = (visit(companion.link_for("player"), phone=True) for _ in range(2))
    buttons = second.page.get_by_role("group", name="Who are you?").get_by_role("button")
    expect(buttons).to_have_count(7)
    before = [one.bounding_box() for one in buttons.all()]

    first.press("Player 2")

    expect(second.button("Player 2")).to_be_disabled()
    assert [one.bounding_box() for one in buttons.all()] == before
    assert buttons.evaluate_all("all => all.every(one => one.scrollWidth <= one.clientWidth)")
    expect(buttons.last).to_be_in_viewport(ratio=1)
    expect(first.page.locator(".own .label")).to_have_text("Player 2's objective")


def test_a_seats_link_works_once(play, visit):
    companion = play("alchemy", "--lan")
    first = visit(companion.link_for("player"), phone=True)
    first.press("Player 1")
    first.press("Move to another device")
    link = first.page.get_by_label("Link", exact=True).input_value()
    link = companion.address + link[link.index("join/") :]
    (second := visit(link, phone=True)).until(lambda view: view["game"]["own"] == 1)

    third = visit(link, phone=True)

    third.sees_notice("has been used already")
    assert [person.view["game"]["own"] for person in (second, third)] == [1, None]
    assert '"objective":[' not in "".join(third.received)

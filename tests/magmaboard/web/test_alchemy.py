"""Alchemy, played through the page against the real companion on its simulated board."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from magmaboard.games.records import parse_record
from magmaboard.store.text import record_text
from tests.magmaboard.games.alchemy.tables import dealt, real

# Player 1 needs red, green and blue, and is handed them in turn; player 2 scatters smalls and mediums.
PIECES = "R3 Y1 R3 K1 R2 Y1 G3 K1 G3 Y1 G2 K1 B3 Y2 B3 K2 B2"
OBJECTIVES = (["R1", "G1", "B1"], ["Y3", "Y3", "K3"])
ROW = ("a1", "b1", "c1")
RECORD = dealt(PIECES, objectives=" ".join(OBJECTIVES[0] + OBJECTIVES[1]))


@pytest.fixture
def start(play, tmp_path):
    """Runs the companion on a record's keys."""

    def run(keys, *arguments):
        (path := tmp_path / "game.toml").write_text(record_text(parse_record(keys)))
        return play(str(path), *arguments)

    return run


def seat(person, number):
    return person.page.locator(f'[data-seat="{number}"]')


def objective_shown(person, number):
    return seat(person, number).locator(".objective .token")


def made(people, count):
    for person in people:
        person.until(lambda view: len(view["game"]["moves"]) == count and view["status"] in ("ready", "over"))


def objectives_in(message):
    """Every objective anywhere in a message."""
    if isinstance(message, dict):
        own = [message["objective"]] if message.get("objective") else []
        return own + objectives_in(list(message.values()))
    return [found for part in message for found in objectives_in(part)] if isinstance(message, list) else []


def test_two_seats_play_to_a_win_and_each_is_sent_only_its_own_objective(start, visit):
    companion = start(RECORD, "--lan")
    first = visit(companion.link)
    first.sees_status("ready")
    second = visit(companion.link_for("player"), phone=True)
    people = first, second
    for number, person in enumerate(people, 1):
        person.press(f"This is my seat: Player {number}")
        expect(objective_shown(person, number)).to_have_count(3)
    expect(seat(first, 2)).to_contain_text("on another device")
    expect(objective_shown(first, 2)).to_have_count(0)
    expect(objective_shown(second, 1)).to_have_count(0)
    assert second.page.evaluate("document.documentElement.scrollWidth") == 360

    scattered = iter(("a8", "c8", "e8", "g8", "a6", "c6", "e6", "g6"))
    for turn, square in enumerate(ROW * 3):
        if square == "a1":
            first.drag(first.page.get_by_role("button", name="To place"), square)
        elif square == "b1":
            first.site(square).focus()
            first.page.keyboard.press("Enter")
        else:
            expect(first.site("c1").locator(".may")).to_have_count(1)
            first.tap(square)
            expect(second.page.locator(".row-line")).to_have_count(1)
            first.tap("b1", "c1", "a1")
            if turn == 8:
                for person in people:
                    person.until(lambda view: "takes the blue row" in view["words"])
                expect(second.page.get_by_role("button", name="Take the")).to_have_count(0)
                before_the_end = [list(person.received) for person in people]
                with second.page.expect_download() as download:
                    second.page.evaluate(
                        "id => void (location.href = `/download/record?id=${id}`)", second.view["game"]["id"]
                    )
                exported = tomllib.loads(download.value.path().read_text())
            first.click(first.page.get_by_role("button", name="Take the"))
        made(people, 2 * turn + 1)
        if turn < 8:
            second.site(next(scattered)).tap()
            made(people, 2 * turn + 2)

    for person, received, own in zip(people, before_the_end, OBJECTIVES, strict=True):
        sent = objectives_in([json.loads(text) for text in received])
        assert sent and all(objective == own for objective in sent)
        assert RECORD["bag"][-20:] not in "".join(received)
        expect(person.page.locator(".status p")).to_have_text("Player 1 wins, with red, green and blue.")
        expect(person.page.locator(".objective .token")).to_have_count(6)
        expect(seat(person, 1).locator(".tower")).to_have_count(3)
    assert exported["bag"] == "real"
    assert exported["moves"][-2:] == ["draw " + RECORD["bag"].split()[24], "c1"]


def test_a_shared_screen_shows_an_objective_only_while_peek_is_held(start, visit):
    person = visit(start(RECORD).link)
    person.sees_status("ready")

    person.button("Hold to peek: Player 2").hover()
    person.page.mouse.down()
    expect(objective_shown(person, 2).first).to_have_attribute("aria-label", "large yellow, tower needed")
    person.page.mouse.up()
    expect(objective_shown(person, 2)).to_have_count(0)
    person.button("Hold to peek: Player 1").focus()
    person.page.keyboard.down("Space")
    expect(objective_shown(person, 1)).to_have_count(3)
    person.page.keyboard.up("Space")

    expect(objective_shown(person, 1)).to_have_count(0)
    expect(seat(person, 2)).to_contain_text("1 peek")
    assert objectives_in([json.loads(text).get("view") for text in person.received]) == []


def test_a_private_link_moves_a_seat_and_the_owner_frees_a_lost_one(start, visit):
    companion = start(RECORD, "--lan")
    owner = visit(companion.link)
    owner.sees_status("ready")
    phone = visit(companion.link_for("player"), phone=True)
    phone.press("This is my seat: Player 2")
    phone.press("Move to another device")
    link = phone.page.get_by_label("Link", exact=True).input_value()

    tablet = visit(companion.address + link[link.index("join/") :])
    expect(objective_shown(tablet, 2)).to_have_count(3)
    expect(phone.page.locator(".token[aria-label*=tower]")).to_have_count(0)
    expect(seat(owner, 2).locator("header small")).to_have_text("on another device")
    expect(owner.button("Hold to peek: Player 2")).to_have_count(0)
    owner.press("Free Player 2's seat")
    owner.press("Free it")

    expect(objective_shown(tablet, 2)).to_have_count(0)
    expect(objective_shown(owner, 2)).to_have_count(0)


def test_draws_from_a_real_bag_are_entered_on_the_page(start, visit):
    person = visit(start(real()).link, phone=True)
    person.sees_status("ready")

    for count, piece in enumerate(("large red", "small green", "medium black"), 1):
        person.press(f"It is a {piece}")
        made([person], count)
    person.tap("d4")

    made([person], 4)
    assert person.view["game"]["moves"] == ["draw R3", "draw G1", "draw K2", "d4"]
    expect(person.page.get_by_role("group", name="Which piece did Player 2 draw?")).to_be_visible()
    expect(person.page.get_by_role("img", name="large red: 4")).to_be_visible()

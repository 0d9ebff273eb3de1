"""What the page does for every game: several devices, lost links, names, and its dialogs."""

import json
import re

from playwright.sync_api import expect

from magmaboard.web.access import Access

RECORD = """
game = "magma"
design = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"
start = "GBBYG/RRKCO/KY.OC/ORPBP/PRCGK"
"""
FLOWS = [("c5", "c3", "c4", "c5"), ("e4", "c4", "d4", "e4")]


class Airwaves:
    """Stands between a page and the companion, and can stop passing on what the companion says."""

    def __init__(self):
        self.silent = False
        self.unheard = []

    def __call__(self, person):
        def connect(page):
            companion = page.connect_to_server()
            companion.on_message(lambda text: (self.unheard.append if self.silent else page.send)(text))

        person.page.route_web_socket("**/socket", connect)


def opened(play, tmp_path, *arguments):
    (tmp_path / "game.toml").write_text(RECORD)
    return play(str(tmp_path / "game.toml"), *arguments)


def ready(person):
    person.until(lambda view: view["status"] in ("setup", "ready"))
    if person.view["status"] == "setup":
        person.press("Set the pieces out for me")
    person.sees_status("ready")
    return person


def flow(person, number):
    person.tap(*FLOWS[number - 1])
    person.until(lambda view: len(view["game"]["moves"]) == number and view["status"] == "ready")


def test_a_tap_on_a_stale_position_is_refused(play, visit, tmp_path):
    link, air = opened(play, tmp_path).link, Airwaves()
    laptop = ready(visit(link))
    flow(laptop, 1)
    phone = visit(link, phone=True, before=air)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)

    air.silent = True
    flow(laptop, 2)
    phone.press("Undo")
    laptop.until(lambda _: any("error" in json.loads(text) for text in air.unheard))

    assert "moved on" in next(json.loads(text)["error"] for text in air.unheard if "error" in json.loads(text))
    assert (laptop.view["status"], len(laptop.view["game"]["moves"])) == ("ready", 2)


def test_a_phone_that_slept_catches_up(play, visit, tmp_path):
    link, air = opened(play, tmp_path).link, Airwaves()
    laptop = ready(visit(link))
    phone = visit(link, phone=True, before=air)
    phone.page.clock.pause_at(phone.page.evaluate("Date.now()") / 1000 + 1)

    air.silent = True
    flow(laptop, 1)
    flow(laptop, 2)
    expect(phone.site("c3")).to_have_accessible_name(re.compile("empty"))
    phone.page.clock.fast_forward("10:00")
    phone.sees_status("unlinked")
    air.silent = False
    phone.page.clock.resume()

    phone.sees_status("ready")
    expect(phone.site("d4")).to_have_accessible_name(re.compile("empty"))
    phone.press("Undo")
    laptop.until(lambda view: "Taking it back" in view["words"])


def test_the_page_outlives_a_restart_and_offers_to_resume(play, visit, tmp_path):
    companion = opened(play, tmp_path)
    person = ready(visit(companion.link))
    flow(person, 1)

    companion.stop()
    person.sees_status("unlinked")
    play(port=companion.port)
    person.press("Resume")

    person.sees_status("ready")
    assert person.view["game"]["moves"] == ["c5-c3"]
    person.errors[:] = [error for error in person.errors if "ERR_CONNECTION_REFUSED" not in error]


def test_names_stay_text(play, visit):
    names = ["<img src=x onerror=alert(1)>", "</dt><b>" + "W" * 32]
    person = visit(play().link, phone=True)
    page = person.page
    person.press("New game")
    person.press("Do and Un-do")
    for seat, name in enumerate(names, 1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    person.press("Start")

    expect(page.locator(".score dt")).to_have_text(names)
    ready(person)
    expect(page.locator(".status p")).to_contain_text(names[0])
    person.menu("Saved games")
    expect(page.get_by_role("dialog")).to_contain_text(", ".join(names))
    assert page.locator("main img, dialog img, b:not(.tally > b)").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_player_joins_by_the_shared_link_and_is_shut_out_by_a_renewal(play, visit):
    companion = play("--lan")
    owner = visit(companion.link)
    owner.menu("Share")
    link = owner.page.get_by_role("textbox", name="Link").input_value()
    assert owner.page.locator(".qr img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0

    player = visit(companion.address + link[link.index("join/") :], phone=True)
    player.press("Menu")
    expect(player.page.locator(".menu")).to_contain_text("Saved games")
    expect(player.page.locator(".menu")).not_to_contain_text("Workshop")
    assert player.page.url == companion.address
    assert link.rpartition("/")[2] not in companion.output

    Access(companion.home).renew()
    player.click(player.page.locator(".menu").get_by_text("Saved games"))
    expect(player.page.locator(".status")).to_contain_text("link has been replaced")


def test_a_record_is_imported_and_a_game_is_deleted(play, visit):
    person = visit(play().link)
    games = person.page.get_by_role("dialog").get_by_role("listitem")
    person.menu("Saved games")
    person.upload("Import a record", "bad.toml", RECORD + 'moves = ["c4-c3"]')
    person.sees_notice("c4")
    person.errors.remove(next(error for error in person.errors if "400" in error))

    person.upload("Import a record", "good.toml", RECORD + 'moves = ["c5-c3"]')
    person.until(lambda view: view["game"]["moves"] == ["c5-c3"])
    person.menu("Saved games")
    person.upload("Import a record", "longer.toml", RECORD + 'moves = ["c5-c3", "e4-c4"]')
    person.press("Import")
    person.until(lambda view: len(view["game"]["moves"]) == 2)
    person.menu("Saved games")
    expect(games).to_have_count(2)

    person.click(games.filter(has_text="2 moves").get_by_role("button", name="Delete"))
    person.press("Delete")
    expect(games).to_have_text([re.compile("1 move")])
    person.page.keyboard.press("Escape")
    expect(person.button("Menu")).to_be_focused()


def test_a_bridged_board_is_chosen_and_its_cable_buttons_and_pad_work(play, visit):
    person = visit(play().link)
    page = person.page
    person.menu("Board")
    person.click(page.get_by_role("group", name="volcano-pico").get_by_role("button", name="Simulated"))
    person.until(lambda view: view["board"]["name"] == "volcano-pico" and view["status"] == "idle")

    person.press("Press the board's roll button")
    person.sees_status("setup")
    ready(person)
    person.press("Pull the cable")
    person.sees_status("offline")
    person.press("Plug the cable in")
    person.sees_status("ready")

    person.menu("Tags")
    red = page.get_by_role("listitem").filter(has_text="Red medium")
    person.click(red.get_by_role("button", name="Forget"))
    person.press("Forget")
    expect(red).to_contain_text("0 of")
    person.click(red.get_by_role("button", name="Enrol"))
    person.press("Tap it on the scan pad")
    expect(page.locator(".status p")).to_contain_text("Enrolled so far: 1")
    person.press("Done")
    person.until(lambda view: view["tags"]["enrolling"] is None)


def test_a_broken_board_file_is_explained_and_another_board_can_be_chosen(play, visit, tmp_path):
    (tmp_path / "mine.toml").write_text("shape = ")
    person = visit(play("--board", str(tmp_path / "mine.toml")).link)
    expect(person.page.locator(".status")).to_contain_text("mine.toml")

    person.menu("Board")
    person.click(person.page.get_by_role("group", name="volcano-hall").get_by_role("button", name="Simulated"))

    person.sees_status("idle")


def test_a_finger_drags_a_piece_without_scrolling_the_page(play, visit, tmp_path):
    person = ready(visit(opened(play, tmp_path).link, phone=True))
    screen = person.page.context.new_cdp_session(person.page)

    for touch, site in (("touchStart", "c1"), ("touchMove", "c2"), ("touchMove", "c3")):
        box = person.site(site).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        screen.send("Input.dispatchTouchEvent", {"type": touch, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    person.until(lambda view: view["pieces"].get("c3") == "C" and not view["hands"])
    assert person.page.evaluate("scrollY") == 0


def test_on_a_real_board_a_tap_moves_nothing_and_can_correct_a_sensor(play, visit, tmp_path):
    def as_if_real(person):
        def connect(page):
            companion = page.connect_to_server()
            companion.on_message(lambda text: page.send(text.replace('"simulated":true', '"simulated":false')))

        person.page.route_web_socket("**/socket", connect)

    person = ready(visit(opened(play, tmp_path).link, before=as_if_real))
    person.tap("c5")
    person.press("It is empty")

    person.sees_status("moving")
    assert "c3" in person.cued("put")
    assert person.view["hands"] == []
    expect(person.page.get_by_label("Tray")).to_have_count(0)


def test_with_reduced_motion_a_pulsing_light_is_steady(play, visit, tmp_path):
    person = ready(visit(opened(play, tmp_path).link, reduced_motion="reduce"))
    person.tap("c4", "c3")
    person.sees_status("wrong")

    def sent(number):
        """Wait for the blinking LED to be sent this many more times."""
        since = len(person.received)
        person.until(lambda _: sum('"leds"' in text for text in person.received[since:]) >= number)
        return {tuple(json.loads(text)["leds"]["c3"]) for text in person.received[since:] if '"leds"' in text}

    sent(4)
    colours, shown = set(), set()
    while len(colours) < 2:
        colours |= sent(1)
        shown.add(person.page.locator('[data-led="c3"]').get_attribute("style"))
    assert len(shown) == 1

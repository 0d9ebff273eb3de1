"""The workshop through the page, against the real companion on a simulated board."""

import io
import tomllib
import zipfile

from playwright.sync_api import expect

from tests.magmaboard.web.test_magma_page import SWITCHES, flow_by_taps, puzzle, set_out, way_home

SQUARES_ONLY = """
name = "bare"
shape = "volcano"
[chain]
load = 5
clock = 6
data = 13
sites = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3 c3 d3 e3 a4 b4 c4 d4 e4 a5 b5 c5 d5 e5"
[leds]
pin = 18  # the green wire
sites = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3 c3 d3 e3 a4 b4 c4 d4 e4 a5 b5 c5 d5 e5 status"
"""


def place(person, picture, site):
    return person.page.get_by_role("group", name=picture).locator(f'[data-place="{site}"]')


def wizard(person):
    return person.view["workshop"]["wizard"]


def enter(person):
    person.menu("Workshop")
    person.button("Start the wiring wizard").wait_for()


def look(person):
    """What is lit on the simulated board, as the page draws it: places, and the words about any other LED."""
    practice = person.page.locator(".practice")
    lit = practice.locator(".place:has(.bulb)").evaluate_all("all => all.map(place => place.dataset.place)")
    return lit, practice.locator(".aside").inner_text()


def answer(person):
    """Answer one question from what the simulated board shows."""
    asked, page = wizard(person), person.page
    expect(page.locator(".question p")).to_have_text(asked["words"])
    lit, beside = look(person)
    match asked["stage"]:
        case "start":
            person.press("The board is empty")
        case "polarity":
            person.click(place(person, "The simulated board", "c3"))
            expect(page.locator(".question p")).to_contain_text("lift the piece")
            person.click(place(person, "The simulated board", "c3"))
        case "colours":
            fill = page.locator(".practice .bulb").first.get_attribute("fill")
            person.press({"rgb(255,0,0)": "Red", "rgb(0,255,0)": "Green", "rgb(0,0,255)": "Blue"}[fill])
        case "strip" if lit == [asked["site"]] and "just move the piece" in asked["words"]:
            person.click(place(person, "The simulated board", lit[0]))
        case "strip" if lit:
            person.click(place(person, "The picture", lit[0]))
        case "strip" if "unused" in beside:
            person.press("Unused")
        case "strip" if "status" in beside:
            person.press("It is status")
        case "strip":
            person.press("No more LEDs")
        case "sensor":
            person.click(place(person, "The simulated board", asked["site"]))
        case "seat":
            person.press("Near side")
    person.until(lambda view: view["workshop"]["wizard"]["question"] > asked["question"])


def test_a_randomly_wired_board_goes_through_the_wizard_to_a_finished_game(play, visit, tmp_path):
    (board := tmp_path / "bare.toml").write_text(SQUARES_ONLY)
    person = puzzle(lambda: play("--board", str(board), "--simulated"), visit, 2, phone=True)
    set_out(person)
    game = person.view["game"]["id"]
    enter(person)
    person.press("Wire it at random")
    person.until(lambda view: view["workshop"]["practice"]["scrambled"] and not view["workshop"]["offline"])
    person.press("Start the wiring wizard")
    person.until(lambda view: view["workshop"]["wizard"])

    while wizard(person)["stage"] != "colours":
        answer(person)
    person.page.reload()  # A phone that slept finds the wizard where it was.
    while wizard(person)["stage"] != "review":
        answer(person)
    assert person.page.evaluate("document.querySelector('dialog').scrollWidth") <= 360
    person.page.get_by_label("Name of the new board file").fill("Kitchen")
    person.press("Save and use it")

    person.sees_notice("Saved as kitchen")
    person.sees_status("ready")
    text = (tmp_path / "home/boards/kitchen.toml").read_text()
    assert "# the green wire" in text
    assert (
        " ".join(tomllib.loads(text)["chain"]["sites"]).split()[:25]
        != tomllib.loads(SQUARES_ONLY)["chain"]["sites"].split()
    )
    assert (board.read_text(), person.view["game"]["id"]) == (SQUARES_ONLY, game)
    for flow in way_home(person, 2):
        flow_by_taps(person, flow)
    person.sees_status("over")


def test_the_live_view_shows_sensors_and_tests_leds_and_closing_gives_the_game_back(play, visit):
    person = puzzle(play, visit, 1, *SWITCHES)
    set_out(person)
    enter(person)
    channel = person.page.locator('[data-channel="chip 2 input D"]')

    expect(channel).to_contain_text("off")
    person.click(place(person, "The simulated board", "c3"))
    expect(channel).to_have_text("c3chip 2 Don ×1")
    person.press("Blue")
    expect(person.page.locator('.practice .bulb[fill="rgb(0,0,255)"]')).to_have_count(25)
    person.click(place(person, "The picture", "d2"))
    expect(person.page.locator(".practice .bulb")).to_have_count(1)
    assert look(person)[0] == ["d2"]

    person.press("Start the wiring wizard")
    person.button("The board is empty").wait_for()
    person.press("Close")
    person.press("Cancel")
    person.press("Close")
    person.button("Cancel").wait_for()
    person.page.keyboard.press("Escape")
    person.button("The board is empty").wait_for()
    person.press("Close")
    person.press("Stop")
    person.sees_status("ready")
    expect(person.page.get_by_role("dialog")).to_have_count(0)


def test_a_backup_is_downloaded_and_brings_a_deleted_design_back(play, visit, tmp_path):
    (design := tmp_path / "home/designs/mine.toml").parent.mkdir(parents=True)
    design.write_text('name = "Mine"\n')
    person = visit(play().link)
    person.menu("Backup and trace")
    with person.page.expect_download() as download:
        person.press("Download a backup")
    body = download.value.path().read_bytes()
    assert "designs/mine.toml" in zipfile.ZipFile(io.BytesIO(body)).namelist()

    design.unlink()
    file = {"name": download.value.suggested_filename, "mimeType": "application/zip", "buffer": body}
    person.page.get_by_label("Restore a backup").set_input_files(file)
    person.press("Restore")

    person.sees_notice("Restored 1 design.")
    assert design.read_text() == 'name = "Mine"\n'

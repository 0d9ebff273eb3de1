"""Designs, maps, tags, saved games and boards in their dialogs, and what the page says about them."""

import os
import re
import subprocess
import sys

from playwright.sync_api import expect

import seeds
from magmaboard.games.magma import designs
from magmaboard.store.presets import Presets
from tests.magmaboard.web.test_magma_page import flow_by_taps, puzzle, set_out, way_home

MAP = 'tiles = "a1 a2 b1 b2 c1 c2"\r\nmain = "b3"\r\nstarts = "a1 a2 c1 c2"\r\n'


def test_a_design_is_replaced_renamed_and_deleted(play, visit):
    companion = play()
    person, presets = visit(companion.link), Presets(companion.home)
    page, rows = person.page, person.page.locator(".own-designs strong")
    person.menu("Designs")
    page.get_by_label("Name").fill("Mine")
    person.click(person.button("Save design"), twice=True)
    expect(rows).to_have_text(["Mine"])

    person.press("Start from Geode")
    person.press("Save design")
    person.press("Replace")
    person.press("Rename")
    page.get_by_label("New name").fill("Yours")
    person.press("Rename")
    expect(rows).to_have_text(["Yours"])
    assert presets.get("designs", "yours")["design"].replace("/", "") == "".join(
        presets.get("designs", "geode")["design"].split()
    )

    person.press("Delete")
    person.press("Delete")
    person.sees_notice("deleted")
    assert list((companion.home / "designs").iterdir()) == []


def test_of_two_designs_with_one_title_the_edited_one_is_replaced(play, visit, tmp_path):
    presets = Presets(tmp_path / "home")
    for letters in ("RB", "GY"):
        designs.save(presets, "Twin", letters * 12 + letters[0])
    person = visit(play().link)
    person.menu("Designs")

    person.click(person.page.get_by_role("group", name="Twin (twin-2)").get_by_role("button", name="Edit"))
    person.press("a5: green")
    person.press("Save design")
    person.press("Replace")
    person.sees_notice("Saved")

    assert [designs.find(presets, name)[1][:3] for name in ("twin", "twin-2")] == ["RBR", "RYG"]


def test_a_map_and_a_tile_set_are_added_played_and_deleted(play, visit):
    person = visit(play().link, phone=True)
    page = person.page
    person.menu("Maps and tile sets")
    page.get_by_label("A new map").fill(MAP.replace("b3", "g4"))
    person.press("Add this map")
    person.sees_notice("The map: ")
    person.errors.remove(next(error for error in person.errors if "400" in error))
    expect(page.get_by_label("A new map")).to_have_value(re.compile("g4"))
    person.upload("Add from a file", "Small cave.toml", MAP)
    person.sees_notice("Saved as small-cave")
    person.press("Tile sets")
    person.press("Add this tile set")
    person.sees_notice("Saved as My tiles")
    person.press("Close")

    person.press("New game")
    person.press("Under Pressure")
    person.press("Hard: tunnels and walls")
    person.press("small-cave")
    person.press("My tiles")
    person.press("Start")
    expect(page.locator(".status p")).to_contain_text("6 to go")
    person.menu("How to play")
    expect(page.get_by_text("alone only vents")).to_contain_text("gauge rises")
    person.press("Close")

    person.menu("Maps and tile sets")
    person.press("Delete small-cave")
    person.press("Delete")
    expect(page.get_by_role("listitem").filter(has_text="Your own")).to_have_count(0)


def test_enrolling_leaves_the_board_in_view_and_ends_with_its_page(play, visit):
    companion = play("magma", "--board", "volcano-rfid", "--simulated")
    person = visit(companion.link)
    set_out(person)
    red = person.page.get_by_role("listitem").filter(has_text="Red medium")
    person.menu("Tags")
    person.click(red.get_by_text("Each tag"))
    person.click(red.get_by_role("button", name="Remove the tag").first)
    person.press("Remove")
    expect(red).to_contain_text("3 of 4")

    person.click(red.get_by_role("button", name="Enrol"))
    person.press("Show it a spare tag")
    expect(person.page.locator(".status p")).to_contain_text("Enrolled so far: 4")
    person.page.close()

    visit(companion.link).sees_status("ready")


def test_saved_games_and_new_game_know_what_was_played(play, visit):
    companion = play("alchemy", "--set=name1=Ann")
    person = visit(companion.link)
    person.tap("d4")
    person.until(lambda view: view["in_play"])
    person.page.close()
    companion.stop()

    companion = play("alchemy")
    assert "Alchemy ICE is unfinished, after 1 move" in companion.output
    person = visit(companion.link)
    person.press("Resume it")
    person.until(lambda view: view["game"]["moves"] == ["d4"])
    person.menu("Saved games")
    expect(person.page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        [re.compile("Alchemy ICE · Dealt.*Ann, Player 2 · 1 move")]
    )
    person.page.close()
    companion.stop()

    person = visit(play().link)
    person.press("New game")
    expect(person.button("Alchemy ICE")).to_have_attribute("aria-pressed", "true")
    expect(person.page.get_by_label("Name of player 1")).to_have_value("Ann")


def test_undo_asks_in_a_finished_game_and_tab_reaches_the_board_after_a_reload(play, visit):
    set_out(person := puzzle(play, visit, 1))
    flow_by_taps(person, *way_home(person, 1))
    person.until(lambda view: view["game"]["over"])
    person.page.reload()
    expect(person.site("c3")).to_have_attribute("tabindex", "0")

    person.press("Undo")
    person.press("Undo")
    person.menu("Saved games")
    expect(person.page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(
        ["Pinwheel · Solo · puzzle of 1 flow", "Solved in 1 flow"]
    )


def test_a_copied_board_file_marks_its_own_row(play, visit, tmp_path):
    (tmp_path / "home/boards").mkdir(parents=True)
    (tmp_path / "home/boards/mine.toml").write_text((seeds.FOLDER / "boards/volcano-hall.toml").read_text())
    person = visit(play("--board", "mine", "--simulated").link)
    person.menu("Board")

    marked = person.page.get_by_role("listitem").filter(has=person.page.locator('[aria-pressed="true"]'))
    expect(marked.locator("strong")).to_have_text(["mine"])


def test_messages_have_no_backticks_and_no_codes(play, visit):
    person = visit(play("alchemy").link)
    expect(person.page.locator(".status p")).to_have_text(re.compile(r"^Player 1: place the \w+ \w+\.$"))

    person.menu("Backup and trace")
    person.upload("Restore a backup", "notes.zip", "no backup")
    person.press("Restore")
    expect(person.page.locator(".notice code")).to_have_text("magmaboard backup")
    person.errors.remove(next(error for error in person.errors if "400" in error))


def test_link_prints_the_port_that_is_served(play):
    companion = play("--lan")
    environment = os.environ | {"MAGMABOARD_HOME": str(companion.home)}

    for flags in ([], ["--renew"], []):
        command = [sys.executable, "-m", "magmaboard", "link", *flags]
        printed = subprocess.run(command, env=environment, capture_output=True, text=True).stdout
        assert re.findall(r":(\d+)/join", printed) == [str(companion.port)] * 2


def test_escape_in_the_design_editor_asks_before_a_drawing_is_discarded(play, visit):
    person = visit(play("magma").link)
    person.menu("Designs")
    person.press("Paint with white")
    person.click(person.page.locator(".canvas button").first)

    for words in ("Discard this drawing?", "Designs"):
        person.page.keyboard.press("Escape")
        expect(person.page.locator("dialog h2")).to_have_text(words)
    expect(person.button("a5: white")).to_be_visible()

    person.press("Close")
    person.press("Discard")
    expect(person.page.locator("dialog")).to_have_count(0)


def test_a_part_of_the_page_that_fails_leaves_the_menu(play, visit):
    def spoil(person):
        broken = "export function create() { return { table: () => null.a, brief: () => null, panel: () => null.a }; }"
        person.page.route(
            "**/games/magma/view.js", lambda route: route.fulfill(body=broken, content_type="text/javascript")
        )

    person = visit(play("magma").link, before=spoil)

    expect(person.page.get_by_text("This part of the page failed.")).to_have_count(2)
    person.menu("Saved games")
    expect(person.page.locator("dialog h2")).to_have_text("Saved games")
    person.errors.clear()

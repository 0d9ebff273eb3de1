"""The wizard's page from step to step: what is in view, where its buttons are, and what it says."""

import json

import pytest
from playwright.sync_api import expect

import seeds
from tests.magmaboard.web.test_wizard import SQUARES_ONLY, enter, look, place, wizard

SMALL_PHONE = {"width": 360, "height": 640}
CONTROLS = ".pictures button, .keypad button, .keypad input, .footing button"
MEASURE = """(controls) => {
  const dialog = document.querySelector("dialog");
  const box = (one) => ["left", "top", "right", "bottom"].map((side) => Math.round(one.getBoundingClientRect()[side]));
  const isWhole = (one) => {
    const [left, top, right, bottom] = box(one);
    const onTop = [top + 2, bottom - 2].every((y) => one.contains(document.elementFromPoint((left + right) / 2, y)));
    const fits = one.scrollHeight <= one.clientHeight + 1 && one.scrollWidth <= one.clientWidth + 1;
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && onTop && fits;
  };
  const all = (selector) => [...dialog.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const name = (one) =>
    (["place", "skip"].includes(one.dataset.say) ? one.dataset.say : one.textContent || one.ariaLabel);
  return {
    scrolled: dialog.scrollTop,
    cut: all(`.question p, .picture, ${controls}`).filter((one) => !isWhole(one)).map(name),
    pictures: all(".picture").map(box),
    buttons: all(controls).map((one) => [name(one), box(one)]),
  };
}"""


def overlap(one, other):
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


class Watched:
    """Answers the wizard, and checks the layout before and after every answer."""

    def __init__(self, person):
        self.person, self.stages, self.spots = person, set(), {}

    def measure(self):
        asked = wizard(self.person)
        expect(self.person.page.locator(".question p")).to_have_text(asked["words"])
        seen = self.person.page.evaluate(MEASURE, CONTROLS)
        assert (seen["scrolled"], seen["cut"]) == (0, []), asked["words"]
        assert min(min(right - left, bottom - top) for left, top, right, bottom in seen["pictures"]) >= 130
        for name, box in [*seen["buttons"], ("The picture", seen["pictures"][0])]:
            assert self.spots.setdefault(name, box) == box, f"{name} moved, at: {asked['words']}"
        self.stages.add(asked["stage"])
        return dict(seen["buttons"])

    def tap(self, locator):
        """Tap something that changes the wizard's words, and return the buttons that are there then."""
        self.measure()
        before = wizard(self.person)
        self.person.click(locator)
        self.person.until(lambda view: any(wizard(self.person)[key] != before[key] for key in ("question", "words")))
        return self.measure()

    def press(self, *labels):
        for label in labels:
            # These two name what they are about, and are still the same buttons.
            name = "place" if label.startswith("It is ") else "skip" if label.startswith("Skip") else label
            under = [
                other for other, box in self.tap(self.person.button(label)).items() if overlap(box, self.spots[name])
            ]
            assert under in ([], [name]), f"A second tap on {label} would land on {under}"

    def carry(self, site):
        self.tap(self.person.page.locator(f'.practice [data-place="{site}"]').first)


@pytest.fixture
def workshop(play, visit, tmp_path):
    """``workshop(text)`` opens the workshop on a simulated board with that file."""

    def start(text=SQUARES_ONLY, **options):
        (board := tmp_path / "board.toml").write_text(text)
        companion = play("--board", str(board), "--simulated")
        person = visit(companion.link, **options)
        person.companion = companion
        enter(person)
        person.until(lambda view: not view["workshop"]["offline"])
        return person

    return start


def shown_with(**fields):
    """Return a ``before`` for ``visit`` that sets fields of the workshop's view, as only real hardware would."""

    def changed(text):
        message = json.loads(text)
        if workshop := message.get("view", {}).get("workshop"):
            workshop |= fields
        return json.dumps(message)

    def before(person):
        def relay(socket):
            socket.connect_to_server().on_message(lambda text: (person.receive(text), socket.send(changed(text))))

        person.page.route_web_socket("**/socket", relay)

    return before


def begin(person, label="Start the wiring wizard"):
    person.press(label)
    person.until(lambda view: view["workshop"]["wizard"])
    return Watched(person)


@pytest.mark.parametrize("options", [{"phone": True, "viewport": SMALL_PHONE}, {}], ids=["phone", "laptop"])
def test_every_step_is_in_view_and_a_second_tap_finds_no_other_button(workshop, options):
    person = workshop(SQUARES_ONLY.replace(" status", " tally.1 tally.2 status"), **options)
    watched = begin(person)
    watched.press("The board is empty")
    watched.carry("c3")
    watched.carry("c3")
    watched.press("Nothing lit", "Skip the rest", "Back", "Back", "Green", "Red")
    watched.press("Unused", "Back", "Nothing lit", "Back", "It is a1", "It has no sensor", "Back")
    watched.carry("a1")
    watched.press("It is b1")
    person.click(place(person, "The simulated board", "a1"))
    person.until(lambda view: not any(channel["on"] for channel in view["workshop"]["channels"]))
    watched.press("Nothing happens", "Back")
    watched.carry("a1")
    watched.press("Redo a1", "Back")
    while wizard(person)["site"] != "tally.1":
        if wizard(person)["stage"] == "strip":
            watched.tap(place(person, "The picture", look(person)[0][0]))
        watched.carry(wizard(person)["site"])
    watched.press("tally.1 to tally.2, in order", "No", "Back", "Yes", "It is status", "No more LEDs", "Left side")
    watched.press("Change the player's side", "Near side")
    person.click(place(person, "The picture", "c3"))
    watched.press("Redo c3", "No", "Yes", "It has no LED", "Nothing happens")

    assert watched.stages == {"start", "polarity", "colours", "strip", "search", "sensor", "seat", "review"}


def test_a_hex_boards_borders_mat_and_rings_are_in_view_on_a_small_phone(workshop):
    person = workshop((seeds.FOLDER / "boards/hex-pico.toml").read_text(), phone=True, viewport=SMALL_PHONE)
    watched = begin(person)
    watched.press("The board is empty", "Nothing happens", "Green", "Red", "No more LEDs", "Skip the rest")
    watched.carry("mat.n")
    watched.press("Skip the mat", "Skip the spinner", "Skip the borders")
    person.press("A tile")
    watched.carry(wizard(person)["site"].partition(".")[0])
    watched.press("Skip the rings")
    watched.press("Skip the knob", "Go on")
    hex_ = person.page.locator(".practice .face").first.bounding_box()
    person.press("Show the other picture")

    expect(person.page.locator(".plan")).to_be_visible()
    assert min(hex_["width"], hex_["height"]) > 30
    expect(person.page.locator(".plan > .label")).to_have_css("font-size", "12px")
    assert wizard(person)["stage"] == "review"


def test_a_real_boards_steps_are_in_view_under_a_warning(workshop):
    fault = "The wizard goes on, but a restart would lose answers. The disk is full. " * 3
    person = workshop(phone=True, viewport=SMALL_PHONE, before=shown_with(practice=None, faults=[fault]))
    watched = begin(person)

    watched.press("The board is empty", "Nothing happens", "Green", "Red", "It is a1", "It has no sensor")
    watched.press("No more LEDs", "Skip the rest", "Near side")

    expect(person.page.locator(".picture")).to_have_count(1)
    assert wizard(person)["stage"] == "review"


def test_both_pictures_name_a_square_alike_after_a_change_of_side(workshop):
    person = workshop()
    begin(person, "Redo one place").press("Change the player's side", "Left side")

    person.click(place(person, "The simulated board", "b4"))

    expect(place(person, "The picture", "b4").locator(".piece")).to_have_count(1)
    assert sorted(look(person)[0]) == ["a1", "b1", "b4", "c1", "d1", "e1"]


def test_a_square_without_a_sensor_is_marked_in_the_live_view_and_the_review(workshop):
    person = workshop(SQUARES_ONLY.replace("c3", "-", 1))
    expect(person.page.locator(".workshop .warning")).to_contain_text("no sensor for c3")
    expect(person.page.locator(".plan .faulty")).to_have_attribute("data-place", "c3")

    begin(person, "Redo one place")

    expect(person.page.locator(".findings")).to_contain_text("c3 has an LED and no sensor")
    expect(person.page.locator(".plan .faulty")).to_have_attribute("data-place", "c3")


def test_a_board_without_sensors_is_saved_only_when_the_warning_is_accepted(workshop, tmp_path):
    person = workshop(phone=True, viewport=SMALL_PHONE)
    begin(person).press("The board is empty", "Nothing happens", "Nothing lit", "Skip the rest", "Near side")

    person.press("Save and use it")
    expect(person.page.get_by_role("dialog")).to_contain_text("None of the squares has a sensor")
    person.press("Cancel")
    assert not (tmp_path / "home/boards").exists()
    person.press("Save and use it")
    person.press("Save anyway")

    person.sees_notice("no game can be played on this board")
    assert (tmp_path / "home/boards/my-bare.toml").exists()


def test_requests_that_are_sent_twice_act_once_and_show_no_error(workshop, tmp_path):
    person = workshop()
    watched = begin(person)
    watched.press("The board is empty", "Nothing happens", "Green", "Red")
    person.page.evaluate("""() => {
      const send = WebSocket.prototype.send;
      WebSocket.prototype.send = function (text) {
        send.call(this, JSON.stringify({ ...JSON.parse(text), id: 1e6 }));
        send.call(this, text);
      };
    }""")

    watched.press("Unused")
    assert wizard(person)["words"].startswith("LED 1 is lit")
    watched.press("No more LEDs", "Skip the rest", "Near side")
    person.press("Save and use it")
    person.press("Save anyway")

    person.sees_notice("Saved as my-bare,")
    assert [text for text in person.received if "error" in json.loads(text)] == []
    assert len(list((tmp_path / "home/boards").iterdir())) == 1


def test_the_page_carries_the_wizard_on_after_a_restart(workshop, play, visit, tmp_path):
    person = workshop()
    begin(person).press("The board is empty", "Nothing happens", "Green", "Red", "Unused")
    person.page.goto("about:blank")
    person.companion.stop()

    person = visit(play("--board", str(tmp_path / "board.toml"), "--simulated").link)
    person.menu("Workshop")

    expect(person.page.locator(".question p")).to_contain_text("LED 1 is lit")
    assert look(person)[0] == ["b1"]


def test_a_page_whose_workshop_was_closed_elsewhere_can_open_it_again(workshop, visit):
    person = workshop()
    other = visit(person.companion.link)
    other.button("Start the wiring wizard").wait_for()
    other.press("Close")

    person.press("Open the workshop")

    expect(person.button("Start the wiring wizard")).to_be_visible()


def test_an_error_goes_once_something_succeeds(workshop):
    person = workshop()
    watched = begin(person)
    watched.press("The board is empty", "Nothing happens", "Green", "Red", "It is a1")
    watched.carry("a1")
    watched.press("It is b1")
    person.press("Nothing happens")
    person.sees_notice("A piece seems to stand on a1")

    watched.carry("b1")

    assert person.page.locator(".notice").count() == 0


def test_a_command_in_a_warning_is_drawn_as_code(play, visit):
    faults = ["The strip failed. Run `magmaboard doctor`."]
    person = visit(play().link, before=shown_with(faults=faults))
    enter(person)

    warning = person.page.locator(".workshop .warning", has_text="The strip failed")
    expect(warning).to_have_text("The strip failed. Run magmaboard doctor.")
    expect(warning.locator("code")).to_have_text("magmaboard doctor")

"""Magma, played through the page against the real companion on its simulated board."""

import re
import tomllib

from playwright.sync_api import expect

from rules.magma import GAP, SQUARES, Flow, Magma

SWITCHES = ("--board=volcano-hall", "--simulated")


def puzzle(play, visit, flows, *board, **options):
    """A person at a short puzzle whose pieces are still in the tray."""
    person = visit(play(*board).link, **options)
    before = person.view["game"]["id"]
    person.press("New game")
    person.click(person.page.get_by_text("Pinwheel"))
    person.page.get_by_role("combobox", name="Deal").select_option(label="A short puzzle")
    person.page.get_by_label("Flows in the puzzle").fill(str(flows))
    person.page.get_by_label("Seed").fill("7")
    person.press("Start")
    person.until(lambda view: view["game"] and view["game"]["id"] != before)
    return person


def set_out(person):
    person.press("Set the pieces out for me")
    person.sees_status("ready")


def way_home(person, most):
    """A shortest line for the game on the page, by trying them all."""
    game = person.view["game"]
    design, start = (
        "".join(layer.get(square, GAP) for square in SQUARES) for layer in (game["design"], game["target"])
    )
    lines = [(Magma.from_setup({"design": design, "start": start}), [])]
    for _ in range(most):
        lines = [(state.play(flow), [*line, flow]) for state, line in lines for flow in state.legal_moves()]
        if won := [line for state, line in lines if state.over]:
            return won[0]
    raise AssertionError(f"No way home in {most} flows")


def over(flow: Flow) -> str:
    return "".join(chr((ord(a) + ord(b)) // 2) for a, b in zip(flow.source, flow.gap, strict=True))


def flow_by_taps(person, flow):
    made = len(person.view["game"]["moves"])
    person.tap(flow.source, flow.gap, over(flow), flow.source)
    person.until(lambda view: len(view["game"]["moves"]) == made + 1 and view["status"] in ("ready", "over"))


def test_a_game_is_set_up_and_solved_by_moving_pieces_with_a_mistake_mended(play, visit):
    person = puzzle(play, visit, 3)
    page, status = person.page, person.page.locator(".status p")

    # The lights lead the deal, one colour at a time.
    while tray := {kind for kind, count in person.view["tray"].items() if count}:
        expect(status).to_contain_text(re.compile(rf"\([{''.join(tray)}]\)"))
        colour = re.search(r"\(([A-Z])\)", status.inner_text())[1]
        first, *rest = person.cued("put")
        person.drag(page.locator(f'[data-kind="{colour}"]'), first)
        if rest:
            person.click(page.locator(f'[data-kind="{colour}"]'))
            person.tap(*rest)
        person.until(lambda view, colour=colour: not view["tray"].get(colour))
    person.sees_status("ready")
    line = way_home(person, 3)
    first = line[0]
    assert first.source in person.cued("can-lift")
    expect(page.locator(f'[data-led="{first.source}"] .bulb')).to_have_css("opacity", "1")

    # A slide leaves the same squares filled as a flow does.
    person.drag(over(first), first.gap)
    person.sees_status("wrong")
    assert (person.cued("take"), person.cued("put")) == ([first.gap], [over(first)])
    expect(status).to_contain_text(f"from {first.gap} to {over(first)}")
    person.drag(first.gap, over(first))
    person.sees_status("ready")
    assert person.view["game"]["moves"] == []

    person.drag(first.source, first.gap)
    person.drag(over(first), first.source)
    person.until(lambda view: view["game"]["moves"] == [str(first)])
    for flow in line[1:]:
        flow_by_taps(person, flow)

    person.sees_status("over")
    expect(page.locator(".eruption")).to_be_visible()
    expect(page.locator(".score")).to_contain_text(f"Flows{len(line)}Par{len(line)}best possible")

    person.menu("Saved games")
    with page.expect_download() as download:
        person.click(page.get_by_role("listitem").filter(has_text="open now").get_by_role("button", name="Export"))
    assert tomllib.loads(download.value.path().read_text())["moves"] == [str(flow) for flow in line]


def test_the_hint_leads_home_and_the_review_marks_the_wasted_flow(play, visit):
    person = puzzle(play, visit, 1, phone=True)
    page = person.page
    set_out(person)
    start, (winning,) = person.view["pieces"], way_home(person, 1)
    wasted = Flow(next(site for site in person.cued("can-lift") if site != winning.source), winning.gap)
    flow_by_taps(person, wasted)

    while person.view["status"] != "over":
        person.press("Hint")
        expect(page.locator(".advice")).to_contain_text("Start with")
        person.press("Hint")
        expect(page.locator(".advice")).to_contain_text("→")
        flow_by_taps(person, Flow(*page.locator(".advice .move").inner_text().split(" → ")))

    person.press("Review")
    expect(page.locator(".plot circle")).to_have_count(1)
    person.click(page.get_by_role("button", name=f"1. {wasted} Cost"))
    expect(page.locator("dialog .cue.hint")).to_be_visible()
    shown = page.locator("dialog g[role=img]:has(.landed)").evaluate_all(
        "sites => sites.map(site => [site.ariaLabel.slice(0, 2), site.querySelector('.landed text').textContent])"
    )
    assert dict(shown) == start
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_flow_is_made_with_the_keyboard_alone(play, visit):
    person = visit(play().link)
    keys = person.page.keyboard
    set_out(person)

    person.page.get_by_role("switch").focus()
    keys.press("Tab")
    expect(person.site("c3")).to_be_focused()
    expect(person.site("c3")).to_have_accessible_name(re.compile(r"c3: empty \w+ large"))
    for key in ["ArrowLeft"] * 3:  # The last meets the edge.
        keys.press(key)
    expect(person.site("a3")).to_have_accessible_name(re.compile(r"a3: \w+ medium on \w+ large, can be lifted"))
    for key in ("Enter", "ArrowRight", "ArrowRight", "Space", "ArrowLeft", "Enter", "ArrowLeft", "Enter"):
        keys.press(key)

    person.until(lambda view: view["game"]["moves"] == ["a3-c3"])
    expect(person.site("a3")).to_be_focused()

    for key in ("ArrowUp", "Enter", "Delete"):
        keys.press(key)
    person.until(lambda view: "a4" not in view["pieces"] and sum(view["tray"].values()) == 1)


def test_colours_drawn_from_the_bag_are_entered(play, visit):
    person = visit(play("magma", "--set", "deal=bag", *SWITCHES).link)
    colour = person.page.get_by_role("button", name=re.compile("It is red"))

    person.drag(person.page.locator('[data-kind="R"]'), "a5")
    expect(person.page.get_by_role("group", name="Which colour is on a5?")).to_be_visible()
    left = person.view["game"]["entering"]["left"]["R"]
    person.click(colour)

    expect(colour).to_have_accessible_name(f"It is red, {left - 1} left")
    assert person.view["game"]["target"] == {"a5": "R"}


def test_a_deal_is_poured_by_tapping_lit_squares_and_then_by_one_button(play, visit):
    person = visit(play("magma", "--set", "deal=bag").link)
    person.tap("e1", "b4")
    expect(person.page.locator(".status p")).to_contain_text("22 to go")

    person.press("Pour the pieces for me")

    person.until(lambda view: view["status"] == "ready")
    assert person.view["game"]["target"] == person.view["pieces"]


def test_the_keyboards_focus_follows_a_draw_from_the_bag(play, visit):
    person = visit(play("magma", "--set", "deal=bag", *SWITCHES).link)
    person.page.get_by_role("button", name=re.compile("It is red")).press("Enter")
    expect(person.site("a5")).to_be_focused()

    person.page.keyboard.press("Enter")

    person.until(lambda view: view["pieces"] == {"a5": "R"})


def test_a_design_is_painted_printed_saved_and_played(play, visit):
    person = visit(play().link)
    page = person.page
    person.menu("Designs")

    person.press("Paint with white")
    squares = page.get_by_role("group", name="Design").get_by_role("button")
    for index in range(25):
        if index == 20:
            expect(page.locator(".editor .warning")).to_contain_text("five or more")
            person.press("Paint with clear")
        squares.nth(index).dispatch_event("click")
    expect(page.locator(".editor .warning")).to_contain_text("Only 2 colours")
    expect(page.locator(".needs li")).to_have_text(["W20 white", "T5 clear"])

    card = page.request.get(page.get_by_role("link", name="Print the card").evaluate("link => link.href"))
    assert card.headers["content-type"] == "image/svg+xml"
    assert set(re.findall(">([A-Z])<", card.text())) == {"W", "T"}

    page.get_by_label("Name").fill("Snow line")
    person.press("Save design")
    person.sees_notice("Saved")
    person.press("Close")
    person.press("New game")
    person.click(page.locator(".gallery").get_by_text("Snow line"))
    person.press("Start")
    expect(person.site("a1")).to_have_accessible_name(re.compile("empty clear large"))


def test_the_page_can_move_the_companions_pieces(play, visit):
    choices = ("mode=level-up", "deal=puzzle", "flows=2", "seed=7", "seat1=strong")
    person = visit(play("magma", *(f"--set={choice}" for choice in choices)).link)
    set_out(person)

    person.press("Move its pieces for me")
    person.until(lambda view: view["game"]["player"] == 2 and view["status"] == "ready")
    assert (person.view["game"]["flows"], person.view["pieces"]) == ([2, 0], person.view["game"]["target"])


def test_two_pieces_in_the_hand_at_once_are_marked_until_they_are_checked(play, visit):
    set_out(person := puzzle(play, visit, 3, *SWITCHES))
    colours = person.view["game"]["target"]
    first = min(colours)
    second = max(square for square in colours if colours[square] != colours[first])

    person.tap(first, second, second, first)
    expect(person.page.locator(".status p")).to_contain_text(re.compile(rf"Check for .* on {first} and .* on {second}"))
    assert sorted(person.cued("check")) == [first, second]

    person.press("I have checked")
    expect(person.page.locator(".cue-check")).to_have_count(0)

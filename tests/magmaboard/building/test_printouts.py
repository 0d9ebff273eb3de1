"""The design card, the tiles and the mat, measured against the template and the printed parts."""

from math import atan2, degrees
from xml.etree import ElementTree

import pytest

from hw.board import parse_board
from hw.sites import SIDES
from magmaboard.building.layout import TILE_MAGNETS, lay_out
from magmaboard.building.tiles import mat, tile_sheets
from magmaboard.drawing.sheets import PAGE_WIDTH, WINDOW
from magmaboard.games.magma.card import card
from magmaboard.games.under_pressure.maps import TILE_SETS
from magmaboard.store.presets import Presets
from rules.magma import SQUARES
from scripts.printable_parts import PYRAMIDS
from scripts.printing.printables import Magnet, Measurements, Pyramid, printables

shipped = Presets().board
DESIGN = "ROYGCBPKWT" * 2 + "ROYGC"
SEVERAL = {"shape": "volcano", "switches": {"pins": [4], "sites": "c3"}, "leds": {"pin": 18, "sites": "c3 c3 b3 b3 b3"}}


def groups(sheet, kind):
    return ElementTree.fromstring(sheet.whole()).findall(f".//{{*}}g[@data-{kind}]")


def offset(group):
    return tuple(map(float, group.get("transform").removeprefix("translate(").rstrip(")").split()))


def centres(group):
    return [(float(circle.get("cx")), float(circle.get("cy"))) for circle in group.iterfind(".//{*}circle")]


def corners(shape):
    return [tuple(map(float, point.split(","))) for point in shape.get("points").split()]


def bearing(x, y):
    return round(degrees(atan2(x, -y))) % 360


def flat(points):
    return [value for point in sorted(points) for value in point]


@pytest.mark.parametrize(
    ("board", "pitch"),
    [
        (shipped("volcano-hall"), None),
        (shipped("volcano-pico"), 33.3),
        (shipped("chess-hall"), None),
        (parse_board(SEVERAL), 45),
    ],
)
def test_a_card_laid_on_the_template_has_its_squares_on_the_sensors_and_a_hole_at_each_led(board, pitch):
    layout = lay_out(board, pitch)
    squares = {group.get("data-square"): group[0] for group in groups(card("A", DESIGN, board, pitch), "square")}
    left, top = (a - b for a, b in zip(layout.sensors["c3"], offset(squares["c3"]), strict=True))

    assert [square.find("{*}text").text for square in map(squares.get, SQUARES)] == list(DESIGN)
    for name, square in squares.items():
        x, y = offset(square)
        holes = [(left + x + dx, top + y + dy) for dx, dy in centres(square)]
        leds = [layout.leds[number] for number in board.leds.places.get(name, [])]

        assert flat(holes) == pytest.approx(flat(leds), abs=0.03)
        assert name not in layout.centres or (left + x, top + y) == pytest.approx(layout.centres[name], abs=0.03)


@pytest.mark.parametrize(
    ("board", "cut", "part"),
    [
        ("volcano-hall", "recess", "recess-medium"),
        ("volcano-hall", "pedestal", "pedestal"),
        ("chess-hall", "recess", "recess-large"),
    ],
)
def test_each_opening_clears_its_printed_part_and_leaves_the_letter(board, cut, part):
    pyramids = {size: Pyramid(*map(float, sizes.split("x"))) for size, sizes in PYRAMIDS.items()}
    solid = printables(Measurements(pyramids, Magnet(6, 3), Magnet(5, 2), 18, 3, 0.1))[part]
    width = 2 * max(corner[0] for triangle in solid for corner in triangle)
    sheet = card("A", DESIGN, shipped(board))
    openings = [float(group[0].get("width")) for group in groups(sheet, "cut") if group.get("data-cut") == cut]
    letter = groups(sheet, "square")[0].findall(".//{*}text")[1]

    assert openings == pytest.approx([width + 1] * 25)
    assert letter.text == "R" and float(letter.get("y")) < -openings[0] / 2


def test_an_opening_that_would_cut_the_card_apart_is_left_out_and_named():
    sheet = card("A", DESIGN, pitch=28)

    assert {group.get("data-cut") for group in groups(sheet, "cut")} == {"edge", "pedestal"}
    assert "a recess would leave too little card" in sheet.whole()


def test_a_card_is_life_size_in_as_many_pages_as_it_takes_and_its_title_stays_text():
    svg = ElementTree.fromstring(card("<b>&", DESIGN).whole())

    assert svg.get("width") == f"{svg.get('viewBox').split()[2]}mm"
    assert svg.find("{*}title").text == "<b>&, 32 mm pitch"
    assert [len(card("A", DESIGN, shipped(name)).pages()) for name in ("volcano-hall", "chess-hall")] == [1, 2]


def faces(board, tiles):
    return [face for sheet in tile_sheets("A", tiles, lay_out(shipped(board))) for face in groups(sheet, "face")]


def tunnels(face):
    lines = map(corners, face.iterfind("{*}polyline"))
    return tuple(SIDES[bearing(*end) // 60] for start, end in lines if start == (0, 0))


def test_every_tile_has_its_hard_face_and_an_easy_one():
    _, tiles = TILE_SETS.find(Presets(), "basalt")
    *pairs, main = faces("hex-hall", tiles)

    assert tuple(map(tunnels, pairs[::2])) == tiles
    assert [tunnels(face) for face in pairs[1::2]] == [SIDES] * 32
    assert main.get("data-face") == "main"
    assert 2 * max(y for _, y in corners(main[0])) == 59


def test_a_hard_face_has_walls_on_its_other_sides_and_is_unturned_over_its_magnets():
    hard = faces("hex-pico", (("se", "nw"),))[0]
    walls = [ends for ends in map(corners, hard.iterfind("{*}polyline")) if ends[0] != (0, 0)]

    assert tunnels(hard) == ("n", "s")
    assert [bearing(a[0] + b[0], a[1] + b[1]) for a, b in walls] == [60, 120, 240, 300]
    assert [bearing(*at) for at in centres(hard.find("{*}g"))] == [at % 360 for at in TILE_MAGNETS]
    assert not centres(faces("hex-hall", (("n",),))[0].find("{*}g"))


@pytest.mark.parametrize("pitch", [40, 60, 75])
def test_no_tile_lies_across_two_pages(pitch):
    sheets = tile_sheets("A", (("n",),) * 7, lay_out(shipped("hex-hall"), pitch))
    drawn = [ElementTree.fromstring(shape) for sheet in sheets for _, shape in sheet.marks]
    points = [(offset(tile)[0] + x, offset(tile)[1] + y) for tile in drawn for x, y in corners(tile[0][0])]

    assert len(drawn) == 15 and all(len(sheet.pages()) == 1 for sheet in sheets)
    assert all(0 < x < PAGE_WIDTH and 0 < y < WINDOW for x, y in points)


def test_the_mat_has_each_block_over_its_switch_and_a_hole_at_each_led():
    board = shipped("hex-pico")
    layout = lay_out(board)
    sheet = mat(board, layout)
    left, top = layout.centres["mat"]

    for place in groups(sheet, "place"):
        x, y = layout.sensors[f"mat.{place.get('data-place')}"]
        assert place.get("transform") == f"rotate({bearing(x - left, y - top)})"
        assert offset(place[0]) == (0, -30)
    holes = [centres(group)[0] for group in groups(sheet, "led") if group.get("data-led") == "mat"]
    leds = [layout.leds[board.leds.index[f"mat.{side}"]] for side in SIDES]

    assert [value for x, y in holes for value in (x + left, y + top)] == pytest.approx(sum(leds, ()), abs=0.02)
    assert (len(groups(sheet, "place")), len(groups(sheet, "led")), len(sheet.pages())) == (6, 12, 1)

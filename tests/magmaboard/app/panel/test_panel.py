"""The display, the sounds and the menu, each by itself."""

import tomllib
from itertools import pairwise
from xml.etree import ElementTree

import pytest
import segno

import seeds
from hw.screen import COLUMNS, ROWS
from magmaboard import games
from magmaboard.app.panel import screens
from magmaboard.app.panel.key import key
from magmaboard.app.panel.panel import PAGE_MS
from magmaboard.app.panel.preferences import Preferences
from magmaboard.app.panel.tunes import RUMBLE, TUNES, named
from magmaboard.errors import Refused
from magmaboard.games.magma.game import MagmaGame
from magmaboard.games.options import Option
from magmaboard.lights.scene import Scene
from magmaboard.lights.theme import STYLES
from magmaboard.model import Viewer
from magmaboard.simulation.table import OWNER
from tests.magmaboard.app.panel.player import Player
from tests.magmaboard.games.alchemy.tables import dealt
from tests.magmaboard.games.magma.positions import NEARLY_HOME, flow
from tests.magmaboard.running import PLAYER
from tests.magmaboard.store.traces import replayed, result

MERGING = {"tiles": "c4 d2 d3 d4 e4", "main": "d5", "starts": "d4 d3 d3 d2"}


@pytest.fixture
def sit(run, wire):
    def start(board="volcano-hall", *, display=True):
        (bench := wire(board)).fit("display", display)
        running = run(board, simulated=False)
        return running, Player(running, bench)

    return start


def test_a_tune_is_known_by_its_first_tone_alone():
    assert [named(tune) for tune in (*TUNES.values(), RUMBLE)] == [*([name] for name in TUNES), []]


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-pico", "volcano-rfid"])
def test_a_simulated_table_hears_and_reads_the_chips(make_table, board):
    table = make_table(board, NEARLY_HOME)
    assert (table.sounds, table.display[:2]) == ([], ["Flows 0", "Lift a lit piece, and"])

    table.move("c4", "c3").wait(seconds=2).move("c3", "c4").press("hint")
    flow(table, "c5-c3")

    assert (table.sounds, table.display[:2]) == (["mistake", "hint", "over"], ["Flows 1", "Solved in 1 flow."])


def test_a_vent_and_a_minor_eruption_have_their_own_sounds(make_table):
    table = make_table("hex-hall", {"game": "under-pressure", "map": MERGING})
    table.do("roll 6").move("d4", "main").move("d3", "d4").move("d2", "d3").wait(seconds=1)
    table.do("roll 6").move("d4", "main").move("d3", "d4").wait(seconds=1)

    assert table.sounds == ["vent", "minor-eruption"]


def test_long_words_take_turns_and_lose_nothing():
    words = " ".join(f"word{number}" for number in range(40))
    pages = screens.pages(["Flows 3"], words, "A footer")

    assert all(len(page.lines) <= ROWS and max(map(len, page.lines)) <= COLUMNS for page in pages)
    assert " ".join(line for page in pages for line in page.lines[1:] if line != "...") == words


def test_the_display_turns_its_pages_by_itself(table):
    table.table.offline = "word " * 60 + "end"
    table.table.refresh(table.now)

    assert [table.wait(seconds=seconds).display[-1][-3:] for seconds in (1, 3.5, 3.5, 3.5)] == [
        "...",
        "...",
        "end",
        "...",
    ]


def test_a_page_turns_at_its_time_though_the_clock_rounds(table):
    written = 262_064.43676587698
    turns = written + PAGE_MS
    assert turns - written < PAGE_MS
    panel, scene = table.companion.panel, Scene("ready", "Many words. " * 30)

    panel.show(table.companion.rig, scene, (), written)
    assert panel.due == turns
    panel.show(table.companion.rig, scene, (), turns)
    assert panel.due == written + 2 * PAGE_MS


@pytest.mark.parametrize("chosen", range(12))
def test_the_chosen_line_is_always_in_view_and_whole(chosen):
    labels = [f"Line {number} of a list that is long" for number in range(12)]

    assert f">{labels[chosen]}" in " ".join(line.strip() for line in screens.choices("A", labels, chosen).lines)


def test_the_menu_shows_the_players_code_and_the_address(sit):
    running, player = sit()
    link = "http://192.168.100.23:8525/join/" + "a" * 22
    running.session.links = lambda: ("http://192.168.100.23:8525/", link)
    player.turn(1)
    player.choose("Page address")

    assert "192.168.100.23:8525" in "".join(player.bench.display())
    assert player.bench.display_picture() == tuple(
        tuple(map(bool, row)) for row in segno.make_qr(link, error="l").matrix
    )


def test_a_new_option_of_a_game_is_in_the_menu_as_on_the_page(sit, monkeypatch):
    usual = MagmaGame.options
    monkeypatch.setattr(MagmaGame, "options", lambda *both: [*usual(*both), Option("hats", "Hats", 1, limits=(1, 3))])
    running, player = sit()
    player.turn(1)
    player.choose("New game", "Hats: 1", "3", "Start")

    assert running.session.play.game.notes.options["hats"] == 3
    assert running.view()["forms"][0]["last"]["hats"] == 3


def test_the_menu_sets_help_brightness_and_sound_and_they_outlast_a_restart(sit):
    running, player = sit("chess-hall")
    player.press("roll")
    bright = max(player.bench.leds()["status"])
    player.turn(1)
    player.choose("Help for Player 1", "Coach", "Brightness", "25%", "Sound", "Off", "Back to the game")
    player.put("d4")

    assert running.session.play.game.seats[0].help == "coach"
    assert (round(bright / max(player.bench.leds()["status"])), player.sounds) == (4, [])
    assert (running.view()["tune"]["number"], Preferences(running.home).brightness) == (1, 25)
    assert Preferences(running.home).sound is False


def test_the_menu_resumes_an_earlier_game(sit):
    running, player = sit("chess-hall")
    player.press("roll")
    player.put("d4")
    first = running.session.play.game.id
    player.press("roll", ms=2200)
    player.turn(1)
    player.choose("Saved games", "Dealt")

    assert running.session.play.game.id == first


def test_where_the_knob_has_work_holding_undo_opens_the_menu_and_takes_nothing_back(make_table):
    table = make_table("hex-hall").do("roll 4", "hold undo").wait(seconds=1).do("release undo")
    assert table.display[:2] == ["MENU", ">Back to the game"]

    assert table.press("undo").showing("rolled")
    assert not table.press("undo").showing("rolled")
    assert result(replayed(table)) == result(table.table)


@pytest.mark.parametrize("leave", [lambda table: table.lift("c1"), lambda table: table.wait(seconds=61)])
def test_a_touch_or_a_minute_closes_the_menu(table, leave):
    assert table.do("turn 1").display[0] == "MENU"
    assert leave(table).display[0] == "Flows 0"


def test_a_refusal_is_read_on_the_display_and_the_menu_stays(sit, tmp_path):
    (tmp_path / "home/maps").mkdir(parents=True)
    (tmp_path / "home/maps/far.toml").write_text('tiles = "k1 k2"\nmain = "k3"\nstarts = "k1 k1 k2 k2"')
    _, player = sit("hex-hall")
    player.turn(1)
    player.choose("New game", "Map", "far", "Start")
    assert player.reads.startswith("This map does not fit hex-hall")

    player.press("ok")
    assert ">Start" in player.reads


def test_a_peek_lasts_while_hint_is_held_is_counted_and_is_no_hint(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3")).do("hold hint").wait(seconds=1)
    assert " ".join(table.display).startswith("Player 1's objective: small green, small blue and small black.")

    view = table.do("release hint").play.view(OWNER)
    assert (view["seats"][0]["peeks"], view["hints_used"], table.display[0]) == (1, 0, "Player 1 R3 R3")
    assert table.press("hint").showing("hint")


def test_a_seat_on_a_phone_is_not_shown_on_the_display(make_table):
    table = make_table("chess-hall", dealt("R3 K1 R3"))
    table.ask("take-seat", Viewer(key="a phone"), seat=1)

    assert "on another device" in " ".join(table.do("hold hint").wait(seconds=1).display)


@pytest.mark.parametrize(("display", "bag"), [(True, "dealt"), (False, "real")])
def test_without_a_display_roll_deals_alchemy_from_the_real_bag(sit, display, bag):
    running, player = sit("chess-hall", display=display)
    player.press("roll")
    player.turn(1)

    assert running.session.play.game.notes.options["bag"] == bag
    assert (running.view()["warnings"], "Press OK to enter" in running.view()["words"]) == ([], not display)


def test_a_board_that_cannot_lead_alchemy_says_so(run, tmp_path):
    data = (seeds.FOLDER / "boards/chess-hall.toml").read_text().partition("[encoder]")[0]
    (path := tmp_path / "bare.toml").write_text(data)
    assert "display" not in tomllib.loads(data)
    running = run(str(path))
    running.act("press", button="roll")

    assert "needs a display, a knob or a scan pad" in running.view()["words"]


def test_a_colour_from_the_bag_is_dialled(make_table):
    table = make_table(options={"deal": "bag"}).do("turn 2")
    [sample] = table.showing("sample")
    colour = table.play.view(OWNER)["design"][sample]

    assert table.press("ok").play.view(OWNER)["target"] == {"a5": colour}


def test_a_display_that_fails_ends_neither_the_game_nor_its_buttons(make_table):
    table = make_table("volcano-hall", NEARLY_HOME).do("turn 1")
    table.bench.fit("display", False)
    table.settle().press("hint")
    assert ("display" in "".join(table.warnings), table.showing("hint")) == (True, ["c5"])

    table.bench.fit("display", True)
    assert (flow(table.settle(), "c5-c3").display[1], table.warnings) == ("Solved in 1 flow.", [])


@pytest.mark.parametrize("board", ["volcano-hall", "volcano-pico"])
def test_the_power_button_darkens_a_simulated_table(make_table, board):
    table = make_table(board).press("power")
    assert "hold Power for two seconds" in table.words
    assert table.wait(6).display and "Power" not in table.words

    lit = [sum(map(any, table.do("hold power").wait(ms=ms).leds.values())) for ms in (100, 700, 700)]
    assert lit[0] > lit[1] > lit[2] > 0 and "Keep holding" in table.display[0]
    table.wait(1)

    assert ({*table.leds.values()}, table.display) == ({(0, 0, 0)}, [])


@pytest.mark.parametrize("action", [{"do": "shut-down"}, {"do": "hold", "button": " Power"}])
def test_only_the_owners_page_shuts_down_or_sees_the_display(run, action):
    running, asked = run(), []
    running.session.on_shut_down = lambda: asked.append(True)
    with pytest.raises(Refused, match="Only the board's owner"):
        running.act(viewer=PLAYER, **action)
    assert (asked, running.view(PLAYER)["display"]) == ([], None)

    running.act(**action)
    running.wait(2100)
    assert asked == [True]


@pytest.mark.parametrize(
    ("text", "read", "problem"),
    [
        ('Brightness = "50"\r\nSOUND = "No"', (50, False), None),
        ("brightness = 900", (100, True), "brightness: "),
        ("volume = 3", (100, True), "volume"),
        ("sound =", (100, True), "not valid TOML"),
    ],
)
def test_preferences_are_read_as_typed_or_named(tmp_path, text, read, problem):
    (tmp_path / "preferences.toml").write_text(text)
    preferences = Preferences(tmp_path)

    assert (preferences.brightness, preferences.sound) == read
    assert problem in preferences.problem if problem else preferences.problem is None


def test_the_key_has_every_cue_on_one_page():
    drawing = ElementTree.fromstring(key())
    texts = [text.text for text in drawing.iter("{http://www.w3.org/2000/svg}text")]

    assert {style.means for style in STYLES.values()} <= {*texts}
    assert max(float(text.get("y")) for text in drawing.findall("{*}text")) < float(drawing.get("height")[:-2]) < 255


def test_every_game_has_facts_that_fit_the_display(make_table):
    tables = [make_table(games.named(name).simulated_board) for name in games.NAMES]

    assert all(0 < len(line) <= COLUMNS for table in tables for line in table.play.facts() or [""])
    assert all(one.display != other.display for one, other in pairwise(tables))

"""The wizard against simulated boards that are wired at random. It is told only what a builder would tell it."""

from dataclasses import replace
from random import Random

import pytest

import seeds
from hw.sites import UNUSED
from magmaboard.errors import Refused
from magmaboard.store.presets import Presets
from magmaboard.workshop.practice import ORDERS, miswired
from magmaboard.workshop.wiring import Wiring
from tests.magmaboard.running import OWNER
from tests.magmaboard.workshop.builder import Builder

SMALL_HEX = """
shape = "hex"
[chain]
load = 5
clock = 6
data = 13
sites = ["a2 a3 b1 b2 b3 c2 c3 b2.n", "b2.ne c3.s mat.n spinner.se - - - -",
    "b2.turn.1 b2.turn.2 b2.turn.3 a2.turn.1 a2.turn.2 a2.turn.3"]
[leds]
pin = 18
sites = "a2 a3 b3 b2 b1 c2 c3 b2.n mat.n mat.s gauge.1 status"
"""
MIXED = """
shape = "volcano"
[chain]
load = 5
clock = 6
data = 13
sites = "a1 b1 c1"
[switches]
pins = [4, 17]
sites = "d1 e1"
"""


@pytest.fixture
def build(run, tmp_path):
    """``build(board, wire)`` opens the workshop on a board whose true wiring ``wire`` makes from its file."""

    def start(board="volcano-hall", wire=lambda board: board, *, afresh=True, **builder):
        if "\n" in board:
            (path := tmp_path / "made.toml").write_text(board)
            board = str(path)
        running = run(board)
        truth = wire(Presets().board(board))
        running.session.open(board, simulated=True, wiring=truth)
        made = Builder(running, **builder)
        made.truth = truth
        made.do("begin", afresh=afresh)
        return made

    return start


def shuffled(seed):
    return lambda board: miswired(board, Random(seed), snaking=False)


def changed(board, table, **keys):
    return replace(board, parts={**board.parts, table: board.parts[table].model_copy(update=keys)})


def swapped(table, first, second):
    names = {first: second, second: first}
    return lambda board: changed(board, table, sites=tuple(names.get(s, s) for s in board.parts[table].sites))


def facts(board):
    wiring = Wiring.of(board)
    return (
        wiring.sensors,
        wiring.strip,
        wiring.order,
        [getattr(part, "active", None) for part in board.sensors.values()],
    )


def saved(builder):
    builder.until("review").save("mine")
    return Presets(builder.running.home).board("mine")


def found(builder):
    return [(finding["kind"], finding["words"]) for finding in builder.wizard["findings"]]


@pytest.mark.parametrize(
    ("board", "seed"),
    [
        *(("volcano-hall", seed) for seed in range(4)),
        *((board, 7) for board in ("volcano-pico", "volcano-rfid", "chess-hall", "hex-hall")),
        *(pytest.param(SMALL_HEX, seed, id=f"small-hex-{seed}") for seed in range(8)),
        *(pytest.param(MIXED, seed, id=f"mixed-{seed}") for seed in range(6)),
    ],
)
def test_it_learns_a_shuffled_board_exactly(build, board, seed):
    builder = build(board, shuffled(seed))
    assert facts(builder.truth) != facts(builder.running.session.table.context.board)

    assert found(builder.until("review")) == []
    assert facts(saved(builder)) == facts(builder.truth)


@pytest.mark.parametrize("active", ["low", "high"])
@pytest.mark.parametrize(
    "board", ["volcano-matrix", "volcano-matrix-pico", "volcano-expanders", "volcano-expanders-pico"]
)
def test_it_learns_a_shuffled_board_whose_strip_is_rgbw_though_the_file_says_not(build, board, active):
    def wire(board):
        [table] = board.sensors
        return changed(miswired(changed(board, "leds", order="grbw"), Random(active)), table, active=active)

    builder = build(board, wire)

    assert found(builder.until("review")) == []
    assert (builder.said["mixed"], builder.said["nothing"]) == (1, "matrix" in board and active == "high")
    assert facts(saved(builder)) == facts(builder.truth)


@pytest.mark.parametrize(("filed", "true"), [("grbw", "wrgb"), ("grbw", "brg"), ("grb", "gwbr")])
def test_white_may_be_any_byte_or_none(build, filed, true):
    builder = build(f'{SMALL_HEX}order = "{filed}"', lambda board: changed(board, "leds", order=true))
    builder.until("review").carry("b2")

    assert builder.lights["b2"] == (0, 102, 0)
    assert saved(builder).leds.order == true


def test_it_learns_several_leds_to_a_site_and_guesses_them(build):
    def doubled(board):
        return changed(board, "leds", sites=tuple(site for site in board.leds.sites[:25] for _ in "ab"))

    builder = build("volcano-matrix", lambda board: miswired(doubled(board), Random(3)))
    builder.until("sensor", builder.truth.leds.sites[6]).carry(builder.truth.leds.sites[6])

    assert builder.wizard["site"] == builder.truth.leds.sites[6]
    assert facts(saved(builder)) == facts(builder.truth)


def test_a_matrix_that_answers_neither_way_keeps_its_polarity(build):
    builder = build("volcano-matrix").until("polarity")
    builder.say("nothing")
    assert builder.wizard["words"].startswith("Once more")
    builder.say("nothing")

    assert facts(saved(builder)) == facts(builder.truth)


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("active", ["low", "high"])
def test_it_learns_every_colour_order_and_polarity(build, order, active):
    builder = build(SMALL_HEX, lambda board: changed(changed(board, "leds", order=order), "chain", active=active))
    builder.until("review").carry("b2")
    red, green, blue = builder.lights["b2"]

    assert green > red == blue == 0
    board = saved(builder)
    assert (board.leds.order, board.chain.active) == (order, active)


@pytest.mark.parametrize("seed", range(6))
def test_it_names_stuck_dead_and_doubled_channels_and_learns_the_rest(build, seed):
    builder = build("volcano-hall", lambda board: miswired(board, Random(seed)))
    practice = builder.running.session.table.borrower.practice
    practice.spoil(Random(seed))
    (stuck, dead), [pair] = practice.stuck, practice.joined.items()
    true = Wiring.of(builder.truth).sensors
    labels = {site: f"chip {n // 8 + 1} input {'HGFEDCBA'[n % 8]}" for site, n in true.items()}

    words = found(builder.until("review"))

    assert sorted(kind for kind, _ in words) == ["dead", "dead", "doubled", "stuck"]
    assert f": {labels[stuck]}." in dict(words)["stuck"]
    assert {text.split(".")[0] for kind, text in words if kind == "dead"} == {
        f"No sensor answered on {site}" for site in (stuck, dead)
    }
    assert all(name in dict(words)["doubled"] for name in (*pair, labels[pair[1]]))
    sound = true.keys() - {stuck, dead, *pair}
    assert {(site, true[site]) for site in sound} < Wiring.of(saved(builder)).sensors.items()
    assert f"No sensor answered on {dead}" in (builder.running.home / "boards/mine.toml").read_text()


def test_faults_that_are_mended_and_redone_leave_no_trace(build):
    builder = build("volcano-hall", shuffled(3))
    practice = builder.running.session.table.borrower.practice
    practice.spoil(Random(1))
    spoilt = [*practice.stuck, *practice.joined, *practice.joined.values()]
    builder.until("review").do("mend")

    for site in spoilt:
        builder.say("redo", site)
        builder.until("review")

    assert found(builder) == []
    assert facts(saved(builder)) == facts(builder.truth)


def test_a_snaking_strip_needs_few_taps(build):
    builder = build("chess-hall", lambda board: changed(board, "leds", sites=board.leds.sites[63::-1]))

    assert facts(saved(builder)) == facts(builder.truth)
    assert builder.said["place"] <= 12


@pytest.mark.parametrize(("gap", "taps"), [((), 0), ((UNUSED,), 30)])
def test_a_row_of_lights_is_taken_at_once_unless_it_has_a_gap(build, gap, taps):
    def wire(board):
        return changed(board, "leds", sites=(*board.leds.sites[:-2], *gap, *board.leds.sites[-2:]))

    builder = build(wire=wire).until("strip", "tally.1")
    assert builder.wizard["answers"][0]["label"] == "tally.1 to tally.30, in order"

    builder.said.clear()
    builder.say("run")

    assert facts(saved(builder)) == facts(builder.truth)
    assert builder.said["place"] == taps


def test_a_strip_may_be_longer_than_its_file_says(build):
    def spaced(board):
        return changed(board, "leds", sites=tuple(name for site in board.leds.sites for name in (site, UNUSED)))

    builder = build(SMALL_HEX, spaced)

    assert saved(builder).leds.index["status"] == 22


@pytest.mark.parametrize(
    ("seat", "their_a1", "their_b1"), [("right", "e1", "e2"), ("far", "e5", "d5"), ("left", "a5", "a4")]
)
def test_the_player_may_sit_on_another_side(build, seat, their_a1, their_b1):
    builder = build(afresh=False, seat=seat)
    builder.say("seat")
    was, now = Wiring.of(builder.truth), Wiring.of(saved(builder))

    assert [(now.sensors[site], now.leds[site]) for site in ("a1", "b1", "c3")] == [
        (was.sensors[site], was.leds[site]) for site in (their_a1, their_b1, "c3")
    ]
    assert now.leds["status"] == was.leds["status"]


def test_a_hex_board_turns_with_its_borders_mat_and_rings(build):
    builder = build(SMALL_HEX, afresh=False, seat="far right")
    builder.say("seat")
    assert [answer["value"] for answer in builder.wizard["answers"]] == ["near", "far right", "far left"]
    was, now = Wiring.of(builder.truth).sensors, Wiring.of(saved(builder)).sensors

    # What lay to the north-east now lies to the south, and what lay north lies south-east.
    renamed = {"c3": "b1", "b3": "c2", "b2": "b2", "b2.n": "b2.se", "mat.n": "mat.se", "b2.turn.1": "b2.turn.2"}
    assert {old: now[new] for old, new in renamed.items()} == {old: was[old] for old in renamed}


@pytest.mark.parametrize("seats", [["right"], ["far"], ["left"], ["left", "far"]])
def test_the_simulated_board_is_named_from_the_players_side_too(build, seats):
    builder = build(afresh=False)
    for seat in seats:
        builder.say("seat")
        builder.say("seat", seat)
    assert sorted(builder.lights) == ["a1", "b1", "c1", "d1", "e1"]

    builder.carry("b4")
    assert [channel["site"] for channel in builder.workshop["channels"] if channel["on"]] == ["b4"]
    assert (builder.workshop["practice"]["piece"], "b4" in builder.lights) == ("b4", True)

    builder.do("stop")
    [site] = [channel["site"] for channel in builder.workshop["channels"] if channel["on"]]
    assert builder.workshop["practice"]["piece"] == site != "b4"


def test_a_turned_hex_board_has_each_border_once_and_its_rings_can_be_redone(build):
    builder = build(SMALL_HEX, afresh=False)
    before = builder.workshop["places"]
    builder.say("seat")
    builder.say("seat", "far right")
    turned = builder.workshop

    assert len(turned["places"]) == len(before)
    assert set(turned["practice"]["places"]) <= set(turned["places"])
    builder.say("redo", "b2.turn")
    assert builder.until("review").workshop["practice"]["tile"] == ("b2", 3)
    assert [one["site"] for one in builder.workshop["channels"]] == [one["site"] for one in turned["channels"]]


def test_a_hex_board_whose_outline_has_one_north_keeps_it(build):
    builder = build("hex-hall", afresh=False)

    assert [answer["say"] for answer in builder.wizard["answers"]] == ["knob"]
    builder.say("seat")
    with pytest.raises(Refused, match="cannot sit there"):
        builder.say("seat", "far")


def test_a_piece_slid_across_other_sensors_counts_where_it_rests(build):
    builder = build().until("sensor", "b1")
    running = builder.running
    for site in ("c2", "b2"):
        running.api.act(OWNER, {"do": "workshop", "what": "carry", "site": site})
        running.settle(100)

    builder.carry("b1")

    assert builder.wizard["news"] == "b1 is on chip 1 input G."


def test_the_piece_may_come_before_the_tap(build):
    builder = build().until("strip")
    builder.carry("a1")
    builder.say("place", "a1")

    assert (builder.wizard["stage"], builder.wizard["news"]) == ("strip", "a1 is on chip 1 input H.")


def test_a_piece_put_back_where_it_was_is_not_taken_for_a_fault(build):
    builder = build().until("sensor", "b1")
    builder.carry("")
    builder.carry("a1")
    assert "That is the sensor of a1" in builder.wizard["words"]

    assert facts(saved(builder)) == facts(builder.truth)


def test_a_forgotten_piece_does_not_turn_the_polarity(build):
    builder = build(SMALL_HEX)
    builder.carry("c3")
    builder.say("empty")
    builder.carry("")

    assert found(builder.until("review")) == []
    assert facts(saved(builder)) == facts(builder.truth)


def test_a_piece_that_may_hide_a_shared_input_is_pointed_out_once(build):
    builder = build().until("sensor", "b1")

    with pytest.raises(Refused, match="stand on a1"):
        builder.say("nothing")
    builder.say("nothing")
    assert found(builder)[0][0] == "dead"


def test_one_piece_on_two_channels_is_named(build):
    builder = build().until("sensor", "a1")
    builder.running.session.table.borrower.practice.bench.put("e5")
    builder.carry("a1")
    builder.say("doubled")

    [(kind, words)] = found(builder)
    assert kind == "doubled"
    assert words.startswith("One piece on a1 trips chip 1 input H and chip 4 input H.")


def test_a_flickering_channel_is_named_and_holds_nothing_up(build):
    builder = build().until("sensor", "a1")
    running = builder.running
    practice = running.session.table.borrower.practice
    for beat in range(40):
        if beat == 10:
            practice.carry("a1")
        practice.bench.stick("e5", beat % 2 == 0)
        running.settle(40)

    assert builder.wizard["news"] == "a1 is on chip 1 input H."
    assert found(builder)[0][1].startswith("Flickering: chip 4 input H.")

    practice.bench.stick("e5", None)
    assert [kind for kind, _ in found(builder.until("review"))] == ["flickering"]
    builder.say("redo", "e5")
    assert found(builder.until("review")) == []


def test_a_reader_that_does_not_answer_is_named(build):
    builder = build("volcano-rfid", lambda board: changed(board, "readers", sites=(UNUSED, *board.readers.sites[1:])))

    assert found(builder)[0][1].startswith("Not answering: reader 0.")


def test_an_led_that_stays_dark_is_named_and_its_sensor_still_learnt(build):
    builder = build(SMALL_HEX).until("strip")
    builder.say("nothing")

    assert found(builder.until("review"))[0][1].startswith("Not seen to light: LED 0.")
    board = saved(builder)
    assert "a2" in board.sensed - board.lit


def test_a_strip_that_does_not_light_keeps_its_map(build):
    builder = build(SMALL_HEX, swapped("chain", "a2", "c3")).until("colours")
    builder.say("nothing")

    assert found(builder.until("review"))[0][1].startswith("The strip did not light.")
    assert facts(saved(builder)) == facts(builder.truth)


def test_a_group_that_was_not_built_is_skipped(build):
    builder = build(SMALL_HEX).until("sensor", "a2.turn.2")
    builder.say("skip")

    assert saved(builder).sensed == builder.truth.sensed - {"a2.turn", "b2.turn"}


def test_going_back_undoes_each_answer_to_the_start(build):
    builder = build(SMALL_HEX, shuffled(2)).until("review")
    while builder.wizard["back"]:
        builder.say("back")

    assert (builder.wizard["stage"], builder.workshop["leds"]) == ("start", {})
    assert facts(saved(builder)) == facts(builder.truth)


def test_a_wrong_tap_is_taken_back(build):
    builder = build(wire=shuffled(1)).until("strip")
    builder.say("place", "c3")
    builder.say("back")

    assert facts(saved(builder)) == facts(builder.truth)


def test_redoing_one_site_of_a_working_board_mends_both_of_a_swapped_pair(build):
    builder = build(wire=lambda board: swapped("leds", "b2", "d4")(swapped("chain", "b2", "e5")(board)), afresh=False)
    builder.on_a_clash = "take"
    builder.say("redo", "b2")

    assert facts(saved(builder)) == facts(builder.truth)
    assert builder.said["yes"] + builder.said["no"] <= 12


def test_a_ring_is_redone_by_itself(build):
    builder = build(SMALL_HEX, swapped("chain", "b2.turn.1", "b2.turn.3"), afresh=False)
    builder.say("redo", "b2.turn")

    assert facts(saved(builder)) == facts(builder.truth)


def test_a_border_is_one_site_under_both_of_its_names(build):
    builder = build(SMALL_HEX).until("strip", "b2.n")
    builder.say("place", " B3.S ")

    assert builder.wizard["site"] == "b2.n"


@pytest.mark.parametrize(
    ("say", "value", "words"),
    [
        ("place", "z9", "no place on this board"),
        ("seat", "far", "does not answer"),
    ],
)
def test_a_bad_answer_is_refused_and_changes_nothing(build, say, value, words):
    builder = build().until("strip", "b1")
    before = builder.wizard

    with pytest.raises(Refused, match=words):
        builder.say(say, value)
    assert builder.wizard == before


@pytest.mark.parametrize(
    ("stage", "say", "value", "button"),
    [("sensor", "nothing", "", "Nothing happens")],
)
def test_a_refusal_names_the_button_to_press_as_it_is_printed(build, stage, say, value, button):
    builder = build().until(stage, "b1")

    with pytest.raises(Refused, match=f"press {button}"):
        builder.say(say, value)
    assert button in [answer["label"] for answer in builder.wizard["answers"]]


def test_a_simulated_board_is_said_to_match_its_file_only_if_it_does(build):
    builder = build(afresh=False)
    assert builder.workshop["practice"]["as_filed"]
    for say, value in (("redo", "c3"), ("yes", ""), ("none", "")):
        builder.say(say, value)
    builder.save()

    assert not Builder(builder.running).workshop["practice"]["as_filed"]


def test_a_copy_of_an_answer_does_nothing_and_another_answer_to_that_question_is_refused(build):
    builder = build().until("strip")
    question = builder.wizard["question"]
    for say in ("unused", "unused", "back"):
        asked, _ = builder.wizard["question"], builder.say(say)
        after = builder.wizard
        builder.do("answer", question=asked, say=say)
        builder.do("answer", question=question, say="unused")
        assert builder.wizard == after

    assert after["words"].startswith("LED 1 is lit")
    with pytest.raises(Refused, match="moved on"):
        builder.do("answer", question=question, say="end")


def test_a_copy_of_an_answer_does_not_overrule_the_warning_that_it_brought(build):
    builder = build().until("sensor", "b1")
    question = builder.wizard["question"]
    with pytest.raises(Refused, match="stand on a1"):
        builder.say("nothing")

    builder.do("answer", question=question, say="nothing")

    assert (builder.wizard["stage"], found(builder)) == ("sensor", [])


def test_it_waits_out_a_pulled_cable(build):
    builder = build("volcano-pico").until("sensor", "b1")
    bench = builder.running.session.table.borrower.practice.bench
    bench.unplug()
    builder.running.settle()
    with pytest.raises(Refused):
        builder.say("none")
    assert builder.workshop["offline"]

    bench.replug()
    builder.running.settle()
    assert list(builder.lights) == ["b1"]
    builder.carry("b1")
    assert builder.wizard["news"] == "b1 is on chip 1 input G."


def test_the_new_file_keeps_pins_and_comments_and_reads_in_rows(build):
    builder = build("volcano-pico", afresh=False)
    builder.save("Mine")
    text, old = (builder.running.home / "boards/mine.toml").read_text(), seeds.FOLDER / "boards/volcano-pico.toml"

    maps = ('    "', "    #", "name")
    assert {line for line in old.read_text().splitlines() if not line.startswith(maps)} <= set(text.splitlines())
    assert '"d2 e2 a3 b3 c3 d3 e3 a4",  # from chip 2 input H' in text
    assert any('"e2 d2 c2 b2 a2",' in line and line.endswith("# from LED 5") for line in text.splitlines())


def test_a_file_that_cannot_be_edited_is_written_afresh(build):
    builder = build(SMALL_HEX.replace('"hex"', "“hex”"), shuffled(4))

    assert facts(saved(builder)) == facts(builder.truth)

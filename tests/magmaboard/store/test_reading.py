"""Files as people save them read the same, and anything else is refused in words."""

import codecs
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from magmaboard import games
from magmaboard.errors import Unusable
from magmaboard.games.records import parse_record, read_record, referee
from magmaboard.model import is_shown
from magmaboard.model.record import MOST_MOVES, IllegalRecord
from magmaboard.simulation.script import MOST_ACTIONS, read_script
from magmaboard.simulation.table import SimulatedTable
from magmaboard.store.presets import Presets
from magmaboard.store.tags import read_tags
from magmaboard.store.text import MOST_BYTES, as_toml, decode, parse_toml, read_text, read_toml, record_text, write_text
from rules.under_pressure.maps import MOST_HEXES

FIXTURES = Path(__file__).parents[2] / "fixtures/0.1"
RECORDS = [FIXTURES / f"records/{name}.toml" for name in ("magma", "under-pressure", "alchemy")]
BOARD, TAGS, SCRIPT = (FIXTURES / name for name in ("home/boards/kitchen.toml", "home/tags.toml", "flow.hands"))
fuzzing = settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))

SAVED = {
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "in UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "in big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "in UTF-32": lambda text: text.encode("utf-32"),
    "in Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "with old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "with decomposed accents": lambda text: text.replace("ë", "e\u0308").encode(),
    "with no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "with curly quotes": lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text).encode(),
    "with keys in capitals": lambda text: re.sub(r"(?m)^\[?\w+", lambda key: key[0].upper(), text).encode(),
    "between fences": lambda text: f"```toml\r\n{text}```\r\n".encode(),
    "in full-width letters": lambda text: text.replace("a", "\uff41").replace("1", "\uff11").encode(),
    "indented": lambda text: re.sub(r"(?m)^", "\t ", text).encode(),
}


def read(path, like):
    if like in RECORDS:
        return read_record(path)
    if like == SCRIPT:
        return [(action.at, action.verb, action.words) for action in read_script(read_text(path), "")]
    return Presets().board(path) if like == BOARD else read_tags(read_toml(path), "")


@pytest.mark.parametrize("how", SAVED)
def test_every_format_reads_the_same_however_it_was_saved(tmp_path, how):
    for clean in (*RECORDS, BOARD, TAGS, SCRIPT):
        (path := tmp_path / clean.name).write_bytes(SAVED[how](clean.read_text()))
        assert read(path, clean) == read(clean, clean), clean.name


@pytest.mark.parametrize(
    ("title", "encoding"), [("№1", "utf-8"), ("火山 🌋", "utf-8"), ("½ – €5 …", "cp1252"), ("Юля", "utf-16")]
)
def test_a_short_file_keeps_an_odd_title(title, encoding):
    text = f'format = 1\ntitle = "{title}"\ndesign = "RBGPP/RBKRC/YKYKC/PROGG/BOOCY"\n'

    assert decode(text.encode(encoding), "it") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "shift-jis"])
def test_an_encoding_that_would_have_to_be_guessed_is_refused_with_the_remedy(encoding):
    with pytest.raises(Unusable, match="Save it as plain text, in UTF-8"):
        decode('title = "火山、Ann"\n'.encode(encoding), "it")


@pytest.mark.parametrize("written", ["1", '"1"', "1.0"])
def test_the_format_is_a_number_however_it_is_written(written):
    assert read_tags(parse_toml(f'format = {written}\n[tags]\n04-a1-b2-c3 = "r2"', ""), "") == {"04A1B2C3": "R2"}


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('04A1B2C3 = ""', "is no tag"),
        ('04A1B2C3 = "counter."', "is no tag"),
        ('04A1B2C3 = "R2"\n"04:A1:B2:C3" = "G2"', "is both 'R2' and 'G2'"),
    ],
)
def test_a_tag_without_one_clear_kind_is_refused(lines, words):
    with pytest.raises(Unusable, match=words):
        read_tags(parse_toml(f"[tags]\n{lines}", ""), "")


PAST_A_LIMIT = {
    "size": (lambda: "#" * (MOST_BYTES + 1), "larger than 4 MB"),
    "nested lists": (lambda: "a = " + "[" * 100_000, "nested more than 20 deep"),
    "nested tables": (lambda: "a = " + "{a = " * 21 + "1" + "}" * 21, "nested more than 20 deep"),
    "a dotted key": (lambda: "a." * 1_000_000 + "a = 1", "nested more than 20 deep"),
    "a dotted key in a table": (lambda: "a = {" + '"a=#" . ' * 400_000 + "a = 1}", "nested more than 20 deep"),
    "a long number": (lambda: "format = " + "9" * 5000, "more digits"),
    "a long hexadecimal number": (lambda: "game = 0x" + "f" * 5000, "more digits"),
    "moves": (lambda: 'game = "magma"\nmoves = [' + '"",' * (MOST_MOVES + 1) + "]", "the limit is 100,000"),
    "hexes": (
        lambda: as_toml(
            {
                "game": "under-pressure",
                "map": {
                    "tiles": " ".join(f"{file}{rank}" for file in "abcdefghijklmnopqrst" for rank in range(1, 60)),
                    "main": "u1",
                    "starts": "a1 a2 a3 a4",
                },
            }
        ),
        f"at most {MOST_HEXES}",
    ),
    "a picture": (lambda: "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
}


@pytest.mark.parametrize("what", PAST_A_LIMIT)
def test_a_record_past_a_limit_is_refused_by_name(tmp_path, what):
    text, words = PAST_A_LIMIT[what]
    (path := tmp_path / "big.toml").write_text(text())

    with pytest.raises(Unusable, match=f"big.toml: .*{words}"):
        referee(read_record(path))


def test_an_endless_file_is_not_read_to_its_end():
    with pytest.raises(Unusable, match="larger than 4 MB"):
        read_text(Path("/dev/zero"))


def test_a_line_of_dots_is_not_nesting():
    assert parse_toml(f'about = """\n{"." * 80}\n{". " * 40}\n"""', "")["about"].count(".") == 120


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("0 look\n" * (MOST_ACTIONS + 1), "line 200001: the limit is 200,000 actions"),
        ("99999999999 look", "line 1: .*past the limit"),
        ("20 look\n10 look", "line 2: .*comes before the line above"),
        ("look", "line 1: 'look' cannot be read"),
    ],
    ids=["long", "late", "backward", "no time"],
)
def test_a_bad_hand_script_is_refused_by_line(script, words):
    with pytest.raises(Unusable, match=f"^hands: {words}"):
        read_script(script, "hands")


values = st.recursive(
    st.one_of(st.booleans(), st.integers(-5, 100), st.floats(), st.dates(), st.text(max_size=8))
    | st.sampled_from(["", "a1", "c1-c3", "real", "crater", "n se", "a1 a1", "draw R3", "4 cw", "claim 9", "²", "a٣"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a1", "tiles", ""]), inner),
    max_leaves=4,
)


@st.composite
def spoilt(draw, path):
    """The file with a value replaced or dropped, or with a few bytes changed."""
    if draw(st.booleans()):
        data, at = path.read_bytes(), draw(st.integers(0, path.stat().st_size))
        return data[:at] + draw(st.binary(max_size=3) | st.text(max_size=3).map(str.encode)) + data[at + 1 :]
    whole = part = tomllib.loads(path.read_text())
    while True:
        key = draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (part[key] and isinstance(part[key], dict | list) and draw(st.booleans())):
            break
        part = part[key]
    part[key] = draw(values)
    if draw(st.integers(0, 9)) == 9:
        del part[key]
    return as_toml(whole).encode()


def assert_clear(error, name):
    assert str(error).startswith(f"{name}: ")
    assert len(str(error)) < 1000


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
@fuzzing
@given(data=st.data())
def test_any_record_is_refereed_and_survives_an_export_or_is_refused(path, data):
    try:
        record = parse_record(parse_toml(decode(data.draw(spoilt(path)), "it"), "it"), "it")
        line = referee(record)
    except (Unusable, IllegalRecord) as error:
        assert_clear(error, "it")
    else:
        assert referee(parse_record(parse_toml(record_text(replace(record, about={})), "it"))).state == line.state


@pytest.mark.parametrize("like", [BOARD, TAGS], ids=["board", "tags"])
@fuzzing
@given(data=st.data())
def test_any_board_or_tag_file_is_read_or_refused(tmp_path, like, data):
    (path := tmp_path / "file.toml").write_bytes(data.draw(spoilt(like)))
    try:
        Presets().board(path) if like == BOARD else read_tags(read_toml(path), str(path))
    except Unusable as error:
        assert_clear(error, path)


ACTIONS = (
    "lift S,place S,place S from S,place S new,place S new K,away,press B,hold B,release B,turn N,tap,tap K,glitch S N,"
    "stick S on,stick S off,unplug,replug,look,roll N,spin D,block D S D,rotate S N,lift S N,draw K,claim N K K K,S"
)
WORDS = {
    "S": ["a1", "c1", "c3", "d4", "e1", "main", "spinner.n", "c3.n", "c3.turn", "c3.turn=2", "z9", "=", "c3."],
    "B": ["ok", "undo", "roll", "stop"],
    "N": ["1", "2", "4", "0", "-1", "²", "9" * 30],
    "K": ["r", "r3", "counter", "x"],
    "D": ["n", "se", "up"],
}


@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
@settings(fuzzing, max_examples=25)
@given(rng=st.randoms(use_true_random=True), junk=st.text(max_size=20))
def test_any_line_of_a_hand_script_is_played_or_refused(record, rng, junk):
    record = read_record(record)
    with SimulatedTable(games.named(record.game).simulated_board, record) as table:
        for action in (*rng.sample(ACTIONS.split(","), 10), junk):
            line = " ".join(rng.choice(WORDS.get(word, [word])) for word in action.split(" "))
            try:
                table.run(f"{table.now:.0f} {line}", "hands")
            except Unusable as error:
                assert re.match(r"hands: line \d", str(error))


@fuzzing
@given(name=st.text(max_size=12) | st.sampled_from(["\x1b[2J", "\\e", '"\n[map]', "\xad\x9b\u202e", "\U000e0001"]))
def test_any_name_is_exported_as_text(name):
    text = record_text(replace(read_record(RECORDS[0]), about={"players": [name], f"-{name}": 1}))

    assert all(map(is_shown, text.replace("\n", "")))
    assert tomllib.loads(text)["about"] == {"players": [name], f"-{name}": 1}


def test_a_file_that_cannot_be_replaced_stays_whole_and_leaves_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_text(path := tmp_path / "tags.toml", "before")
    monkeypatch.setattr("os.fsync", full)

    with pytest.raises(Unusable, match=r"No space left.*Free some space"):
        write_text(path, "after")
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "before")


def test_the_manuals_record_and_design_are_sound(tmp_path):
    manual = (FIXTURES.parents[2] / "docs/records.md").read_text()
    record, design, *others = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    write_text(tmp_path / "designs/rings.toml", design)
    named = parse_record({"game": "magma", "mode": "do-undo", "design": "Rings"}, presets=Presets(tmp_path))

    assert referee(parse_record(parse_toml(record, ""))).state.over
    assert named.setup["design"].startswith("RBBBR/")
    games = [referee(parse_record(parse_toml(other, ""), presets=Presets())) for other in others]
    assert [len(game.moves) for game in games] == [3, 4]


@pytest.mark.parametrize("data", [b"", codecs.BOM_UTF8])
def test_an_empty_file_is_read_without_a_word(data, caplog):
    assert (decode(data, "it"), caplog.records) == ("", [])


def test_a_name_that_the_locale_cannot_spell_is_refused(tmp_path):
    with pytest.raises(Unusable, match="this locale cannot spell that"):
        write_text(tmp_path / "\ud800" / "tags.toml", "")

"""Reads text and TOML as people really save them, and writes files so that a power cut never halves one."""

import logging
import os
import re
import string
import tomllib
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from magmaboard.errors import Unusable
from magmaboard.model import Record, harmless
from magmaboard.store.bounds import MOST_NESTING, check_count, check_toml, check_words, long_number, too_deep

MOST_BYTES = 4_000_000
MOST_WIDE_CHARACTERS = 8_000_000

# What word processors and web pages put in place of plain spaces and line ends, or slip in unseen.
_INVISIBLE = {0xA0: " ", 0x2009: " ", 0x202F: " ", 0x3000: " ", 0x200B: "", 0xFEFF: "", 0x1A: "", 0x2028: "\n"}
# An East Asian keyboard types these full-width letters and digits.
_FULL_WIDTH = {ord(plain) + 0xFEE0: plain for plain in string.ascii_letters + string.digits}
_FENCED = re.compile(r"(\s*+)```\w*+ *+(\n.*\n)```\s*+", re.DOTALL)
_CURLY_QUOTES = {0x201C: '"', 0x201D: '"', 0x201E: '"', 0x2018: "'", 0x2019: "'"}
# Values that other languages take and TOML does not: False, 05, .4 and 4. Texts and comments are passed over.
_SLIPS = re.compile(
    r"""(?P<text>"[^"]*"?|'[^']*'?|#.*)|(?<![\w.-])(?:(?i:true|false)|0\d+(?:\.\d+)?|\.\d+|\d+\.)(?![\w.:-]|\s*=)"""
)
_LARGEST_NUMBER = 2**63
# Normalising takes the square of a row of accents' length, so it is done in pieces that end between letters.
_PIECE = re.compile(r".{1,100}[^\0-\x7f]{0,30}", re.DOTALL)

# The library takes an empty file for one that it could not decode, and would say so on the terminal.
logging.getLogger("bs4.dammit").disabled = True


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """Read a text file, in any usual encoding and with any line ends."""
    try:
        with path.open("rb") as file:
            return decode(file.read(most_bytes + 1), str(path), most_bytes)
    except FileNotFoundError:
        raise Unusable(f"{path}: there is no such file. Check the name and the folder.") from None
    except IsADirectoryError:
        raise Unusable(f"{path}: this is a folder. Name a file in it.") from None
    except OSError as error:
        raise Unusable(f"{path}: cannot be read ({error.strerror}). Check the file's permissions.") from None


def decode(data: bytes, name: str, most_bytes: int = MOST_BYTES) -> str:
    """Turn a file's bytes into plain text. ``name`` is what errors call the file."""
    if len(data) > most_bytes:
        raise Unusable(f"{name}: larger than {most_bytes // 1_000_000} MB, the limit. Check that it is the right file.")
    if not (text := _decoded(data, name)).isascii():  # Each character may then take four bytes, in every copy.
        check_count(len(text), MOST_WIDE_CHARACTERS, "characters", name)
    text, plain = text.replace("\r\n", "\n").replace("\r", "\n"), _INVISIBLE | _FULL_WIDTH
    text = _PIECE.sub(lambda piece: unicodedata.normalize("NFC", piece[0]).translate(plain), text)
    # Text copied from a forum or a chat comes between fences. Their lines stay, empty, so that line numbers hold.
    return fenced[1] + fenced[2] if (fenced := _FENCED.fullmatch(text)) else text


def _decoded(data: bytes, name: str) -> str:
    from bs4.dammit import UnicodeDammit  # Late, since it is slow to import and the shipped files do not need it.

    # Latin-1 takes any bytes, so the library never goes on to guess.
    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"])
    if found.original_encoding == "latin-1" or "\0" in (text := found.unicode_markup or ""):
        raise Unusable(f"{name}: this is not a text file in a usual encoding. Save it as plain text, in UTF-8.")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    """Read a TOML file, with every key in lower case."""
    return parse_toml(read_text(path), str(path))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Parse TOML, with every key in lower case."""
    try:
        try:
            data = _loads(text, name)
        except tomllib.TOMLDecodeError as error:
            data = _with_straight_quotes(text, name, error)
        tables: dict[str, Any] = _lowered(data, name, MOST_NESTING)
    except RecursionError:
        raise too_deep(name) from None
    check_words(without_moves(tables), name)
    return tables


def without_moves(data: Mapping[str, Any]) -> dict[str, Any]:
    """Return a file's keys but for a record's moves, which have a limit of their own."""
    return {key: value for key, value in data.items() if key != "moves"}


def _loads(text: str, name: str) -> dict[str, Any]:
    check_toml(text, name)
    return tomllib.loads(text)


def _with_straight_quotes(text: str, name: str, error: tomllib.TOMLDecodeError) -> dict[str, Any]:
    try:
        return _loads(text.translate(_CURLY_QUOTES), name)
    except tomllib.TOMLDecodeError:
        lines = text.split("\n")
        found = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = lines[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
        line = line.strip()[:70]
        mended = _SLIPS.sub(lambda slip: slip["text"] or _as_toml_spells(slip[0]), line)
        remedy = 'each line as key = "value", with every quote and bracket closed' if mended == line else repr(mended)
        raise Unusable(f"{name}: not valid TOML: {str(error)[-200:]}, in {line!r}. Write {remedy}.") from None


def _as_toml_spells(word: str) -> str:
    return word.lower() if word.isalpha() else str(float(word) if "." in word else int(word))


def _lowered(value: Any, name: str, depth: int) -> Any:
    if depth < 0:
        raise RecursionError
    if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
        raise long_number(name)
    if isinstance(value, list):
        return [_lowered(item, name, depth - 1) for item in value]
    if not isinstance(value, dict):
        return value
    table = {}
    for key, item in value.items():
        if (lower := key.strip().lower()) in table:
            raise Unusable(f"{name}: the key {key[:70]!r} is given twice, in different letter case. Remove one.")
        table[lower] = _lowered(item, name, depth - 1)
    return table


def check_format(data: dict[str, Any], name: str, known: int = 1) -> None:
    """Take the optional ``format`` key out of a file's tables, refusing a later version's file."""
    version = data.pop("format", known)
    if re.fullmatch(r"[0-9]{1,9}(\.0)?", str(version)):
        version = int(float(version))
    if type(version) is not int or not 1 <= version <= known:
        remedy = "Update magmaboard to read it" if type(version) is int and version > 0 else f"Write format = {known}"
        raise Unusable(f"{name}: format: {str(version)[:30]!r} is not a format that this version knows. {remedy}.")


def write_text(path: Path, text: str, *, mode: int = 0o666) -> None:
    """Replace a file whole or not at all. A ``mode`` of 0o600 keeps it from other users."""
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    except UnicodeEncodeError:
        raise Unusable(f"{path}: this locale cannot spell that. Use one with UTF-8, such as LC_ALL=C.UTF-8.") from None
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise Unusable(
            f"{path}: cannot be written ({error.strerror}). Free some space, or check the folder's permissions."
        ) from None


def sync_folder(folder: Path) -> None:
    """Make a renaming outlast a power cut, on the file systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_toml(path: Path, data: dict[str, Any]) -> None:
    """Replace a TOML file whole or not at all."""
    write_text(path, as_toml(data))


def as_toml(data: Mapping[str, Any]) -> str:
    """Write TOML that is safe to print."""
    import tomli_w

    return harmless(tomli_w.dumps(data))


def record_text(record: Record) -> str:
    """Write a record as a file's text. ``games.records`` reads one."""
    return as_toml(record.as_data())

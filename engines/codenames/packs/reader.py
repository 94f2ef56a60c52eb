"""Reading a word pack: the words that can go on cards, and what was skipped and why."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from engines.codenames.packs.decoding import decode_pack
from engines.codenames.packs.entries import entries_of
from engines.codenames.packs.lines import INVISIBLE, Entry
from engines.game import Refusal

LARGEST_FILE = 2**20
MOST_ENTRIES = 20_000
LONGEST_ENTRY = 40
FEWEST_WORDS = 25
# Composing accents takes quadratic time, and cannot bring more than this within the limit.
LONGEST_COMPOSED = 4 * LONGEST_ENTRY
DAMAGED = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffd-\uffff]")
COLOURS = re.compile(r"\x1b\[[\d;]*+m")  # a terminal's
JOINERS = " \u200c\u200d"


@dataclass(frozen=True)
class Skipped:
    line: int
    text: str
    reason: str


@dataclass(frozen=True)
class Loaded:
    words: tuple[str, ...]
    skipped: tuple[Skipped, ...]
    guessed: str | None = None  # the encoding, if it had to be guessed


def read_pack_file(path: Path) -> Loaded:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    return read_pack(data)


def read_pack(data: bytes) -> Loaded:
    check_size(len(data))
    return read_pack_text(*decode_pack(data))


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"The file is over the limit of {LARGEST_FILE >> 20} MB.")


def read_pack_text(text: str, guessed: str | None = None) -> Loaded:
    kept: dict[str, Entry] = {}
    skipped = []
    for line, written, fault in _within_limit(text):
        word = cleaned(written.replace("_", " "))
        fault = fault or _fault(word)
        if not fault and (first := kept.get(key := identity(word))):
            fault = f"a duplicate of “{first.text}” on line {first.line}"
        if fault:
            skipped.append(Skipped(line, _quotable(written), fault))
        else:
            kept[key] = Entry(line, word)
    if len(kept) < FEWEST_WORDS:
        raise _too_few(len(kept), skipped)
    return Loaded(tuple(entry.text for entry in kept.values()), tuple(skipped), guessed)


def cleaned(text: str) -> str:
    """With single spaces, composed accents and nothing invisible. Case stays as written."""
    text = " ".join(INVISIBLE.sub("", COLOURS.sub("", text)).strip("\0").split()).strip(JOINERS)
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_COMPOSED else text


def identity(word: str) -> str:
    """The same for words that differ only in case or Unicode form. Año is not ano."""
    folded = unicodedata.normalize("NFKD", word).casefold()
    # A Turkish İ folds to an i with a second dot; an emoji may carry a selector or not.
    plain = folded.replace("i\u0307", "i").replace("\ufe0f", "").replace("\ufe0e", "")
    return unicodedata.normalize("NFKC", plain)


def _within_limit(text: str) -> list[Entry]:
    entries = []
    for entry in entries_of(text):
        if entry.text.strip():
            entries.append(entry)
        if len(entries) > MOST_ENTRIES:
            raise Refusal(f"The pack is over the limit of {MOST_ENTRIES:,} entries.")
    return entries


def _fault(word: str) -> str | None:
    if len(word) > LONGEST_ENTRY:
        return f"longer than {LONGEST_ENTRY} characters"
    if DAMAGED.search(word):
        return "has a damaged or control character"
    if all(unicodedata.category(char) in ("Cf", "Mn", "Me", "Zs") for char in word):
        return "nothing to put on a card"
    return None


def _quotable(text: str) -> str:
    shown = DAMAGED.sub("\ufffd", " ".join(text.split()))
    return shown if len(shown) <= LONGEST_COMPOSED else f"{shown[:LONGEST_COMPOSED]}…"


def _too_few(count: int, skipped: list[Skipped]) -> Refusal:
    cause = f"The pack has {count} word{'s' * (count != 1)}, and a board needs {FEWEST_WORDS}"
    if skipped:
        first = skipped[0]
        cause += f" ({len(skipped):,} skipped, the first on line {first.line}: {first.reason})"
    if count <= 1 or any(len(entry.text) > LONGEST_ENTRY for entry in skipped):
        cause += ": put one on each line, or all on one line with commas between them"
    return Refusal(f"{cause}.")

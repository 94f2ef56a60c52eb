"""Reading a word pack: the words that can go on cards, and what was skipped and why."""

import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from engines.codenames.packs.entries import (
    FEWEST_WORDS,
    LONGEST_ENTRY,
    Entry,
    check_count,
    heads_words,
)
from engines.codenames.packs.layout import entries_of
from engines.files import text as files
from engines.files.cleaning import DAMAGED, cleaned, excerpt
from engines.files.stand_ins import StandIns
from engines.game import Refusal
from engines.words.server_emoji import SERVER_EMOJI, around_emoji, counted_length

LARGEST_FILE = 2**20
LONGEST_QUOTE = 4 * LONGEST_ENTRY
HAS_DAMAGE = "has a damaged or control character"
CODE = re.compile(r"[;{}]$|\w\(.*\):?$|^(def|import|return) .*[^\w ]")
NUMBER = re.compile(r"(?!(1\d|20)\d\d$)[-+]?\d[\d., ]*%?")  # but not a year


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
    return read_pack(files.read_bytes(path, LARGEST_FILE))


def read_pack(data: bytes) -> Loaded:
    files.check_size(len(data), LARGEST_FILE)
    return read_pack_text(*files.decode(data))


def read_pack_text(text: str, guessed: str | None = None) -> Loaded:
    kept: dict[str, Entry] = {}
    skipped = []
    for line, written, fault in _within_limit(text):
        word = cleaned(around_emoji(lambda words: words.replace("_", " "), written))
        fault = fault or _fault(word)
        key = (
            "" if fault else identity(SERVER_EMOJI.sub(r"<\g<id>>", word))
        )  # whatever it is called
        if first := kept.get(key):
            fault = f"a duplicate of “{first.text}” on line {first.line}"
        if fault:
            skipped.append(Skipped(line, excerpt(written, LONGEST_QUOTE), fault))
        else:
            kept[key] = Entry(line, word)
    words = tuple(entry.text for entry in kept.values())
    _check_kind(words, text)
    if len(kept) < FEWEST_WORDS:
        raise _too_few(len(kept), skipped, guessed)
    return Loaded(words, tuple(skipped), guessed)


def identity(word: str) -> str:
    """The same for words that differ only in case or Unicode form. Año is not ano."""
    folded = unicodedata.normalize("NFKD", word).casefold()
    # A Turkish İ folds to an i with a second dot; an emoji may carry a selector or not.
    plain = folded.replace("i\u0307", "i").replace("\ufe0f", "").replace("\ufe0e", "")
    return unicodedata.normalize("NFKC", plain)


def _within_limit(text: str) -> list[Entry]:
    entries, hidden = [], StandIns(text)
    with hidden.restoring_refusals():
        for line, written, fault in entries_of(hidden.text):
            if written.strip():
                entries.append(Entry(line, hidden.restored(written), fault))
                check_count(len(entries))
    return entries


def _check_kind(words: tuple[str, ...], text: str) -> None:
    """A pack may have a few entries that look like code or numbers, but is not made of them."""
    code, numbers = list(filter(CODE.search, words)), list(filter(NUMBER.fullmatch, words))
    if 2 * len(code) > len(words):
        raise Refusal(
            f"The file is program text, such as “{excerpt(code[0])}”: "
            'write just the words, as in ["anchor", "barrel"] or one on each line.'
        )
    if 2 * len(numbers) > len(words) and not any(map(heads_words, re.split(r"\W", text[:20]))):
        raise Refusal(
            f"The file is a list of numbers, such as {', '.join(numbers[:3])}, and not of words "
            "such as anchor, barrel. To have them as cards, put the heading “word” above them."
        )


def _fault(word: str) -> str | None:
    if counted_length(word) > LONGEST_ENTRY:
        return f"longer than {LONGEST_ENTRY} characters"
    if DAMAGED.search(word):
        return HAS_DAMAGE
    return None if word else "nothing to put on a card"


def _too_few(count: int, skipped: list[Skipped], guessed: str | None) -> Refusal:
    cause = f"The pack has {count} word{'s' * (count != 1)}, and a board needs {FEWEST_WORDS}"
    if skipped:
        first = skipped[0]
        cause += f" ({len(skipped):,} skipped, the first on line {first.line}: {first.reason})"
    if count <= 1 or any(counted_length(entry.text) > LONGEST_ENTRY for entry in skipped):
        cause += ": put one on each line, or commas between them, as in anchor, barrel, ice cream"
    if guessed or any(entry.reason == HAS_DAMAGE for entry in skipped):
        cause += ". If the file is in another encoding, save it as UTF-8"
    return Refusal(f"{cause}.")

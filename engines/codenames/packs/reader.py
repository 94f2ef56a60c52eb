"""Reading a word pack: the words that can go on cards, and what was skipped and why."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from engines.codenames.packs.descriptions import LONGEST_DESCRIPTION, SEPARATORS, is_prose
from engines.codenames.packs.entries import (
    FEWEST_WORDS,
    LONGEST_ENTRY,
    Entry,
    check_count,
    heads_words,
)
from engines.codenames.packs.layout import entries_of
from engines.codenames.packs.lines import unquoted
from engines.files import text as files
from engines.files.cleaning import DAMAGED, cleaned, excerpt
from engines.files.stand_ins import StandIns
from engines.game import Refusal
from engines.words.server_emoji import SERVER_EMOJI, around_emoji, counted_length

LARGEST_FILE = 2**20
LONGEST_QUOTE = 4 * LONGEST_ENTRY
HAS_DAMAGE = "has a damaged or control character"
CODE = re.compile(r"[;{}]$|\w\(.*\):?$|^(def|import|return) .*[^\w ]")
WHICH_READING = (
    "If a line such as “{}” is a card and its description, turn the descriptions option on; if it "
    "is all one card, turn it off."
)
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
    descriptions: dict[str, str] = field(default_factory=dict)  # by card
    if_described: "Loaded | None" = None  # if some lines could be a card and its description

    @property
    def in_doubt(self) -> list[tuple[str, str]]:
        """The cards and descriptions that only `if_described` has."""
        others = self.if_described.descriptions.items() if self.if_described else ()
        return [(card, text) for card, text in others if card not in self.descriptions]


def read_pack_file(path: Path, described: bool | None = None) -> Loaded:
    return read_pack(files.read_bytes(path, LARGEST_FILE), described)


def read_pack(data: bytes, described: bool | None = None) -> Loaded:
    files.check_size(len(data), LARGEST_FILE)
    return read_pack_text(*files.decode(data), described)


def read_pack_text(text: str, guessed: str | None = None, described: bool | None = None) -> Loaded:
    """`described` settles whether `Star Wars: A New Hope` is a card and its description."""
    if described is not None or not any(mark.search(text) for mark in SEPARATORS):
        return _read(text, guessed, described)
    split = None
    with suppress(Refusal):
        split = _read(text, guessed, described=True)
    try:
        loaded = _read(text, guessed, described=None)
    except Refusal as refusal:
        if not (split and split.descriptions):
            raise
        if is_prose(list(split.descriptions.values())):
            return split
        line = excerpt(": ".join(next(iter(split.descriptions.items()))))
        raise Refusal(f"{refusal} {WHICH_READING.format(line)}") from refusal
    both = replace(loaded, if_described=split)
    return both if both.in_doubt else loaded


def _read(text: str, guessed: str | None, described: bool | None) -> Loaded:
    kept: dict[str, Entry] = {}
    skipped = []
    for line, written, fault, said in _within_limit(text, described):
        word = cleaned(around_emoji(lambda words: words.replace("_", " "), written))
        fault = fault or _fault(word)
        key = (
            "" if fault else identity(SERVER_EMOJI.sub(r"<\g<id>>", word))
        )  # whatever it is called
        said = "" if described is False else _description(said)
        if first := kept.get(key):
            kept[key] = first._replace(description=first.description or said)
            fault = f"a duplicate of “{first.text}” on line {first.line}"
        if fault:
            skipped.append(Skipped(line, excerpt(written, LONGEST_QUOTE), fault))
        else:
            kept[key] = Entry(line, word, description=said)
    words = tuple(entry.text for entry in kept.values())
    _check_kind(words, text)
    if len(kept) < FEWEST_WORDS:
        raise _too_few(len(kept), skipped, guessed)
    descriptions = {entry.text: entry.description for entry in kept.values() if entry.description}
    return Loaded(words, tuple(skipped), guessed, descriptions)


def _description(written: str) -> str:
    if not any(map(str.isalpha, written)):
        return ""
    text = cleaned(DAMAGED.sub(" ", cleaned(unquoted(written.strip()))))
    return text if len(text) <= LONGEST_DESCRIPTION else excerpt(text, LONGEST_DESCRIPTION - 1)


def identity(word: str) -> str:
    """The same for words that differ only in case or Unicode form. Año is not ano."""
    folded = unicodedata.normalize("NFKD", word).casefold()
    # A Turkish İ folds to an i with a second dot; an emoji may carry a selector or not.
    plain = folded.replace("i\u0307", "i").replace("\ufe0f", "").replace("\ufe0e", "")
    return unicodedata.normalize("NFKC", plain)


def _within_limit(text: str, described: bool | None) -> list[Entry]:
    entries, hidden = [], StandIns(text)
    with hidden.restoring_refusals():
        for line, written, fault, said in entries_of(hidden.text, described=described):
            if written.strip():
                entries.append(Entry(line, hidden.restored(written), fault, hidden.restored(said)))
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

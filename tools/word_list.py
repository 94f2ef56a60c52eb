"""A folded list of words from a file that is laid out as a pack, but without a pack's limits."""

from pathlib import Path

from engines.codenames.packs.entries import Entry
from engines.codenames.packs.layout import entries_of
from engines.files.text import decode, read_bytes
from engines.game import Refusal
from engines.words.text import fold

LONGEST_ENTRY = 1000  # folding accents takes quadratic time


def read_word_list(file: Path, most_megabytes: int = 1) -> list[str]:
    if file.exists() and not file.is_file():
        raise Refusal(f"{file} is not a file.")
    text = decode(read_bytes(file, most_megabytes << 20, str(file)), str(file)).text
    entries = entries_of(text, is_pack=False)
    words = (fold(entry.text.replace("_", " ")) for entry in entries if _may_be_a_word(entry))
    return list(dict.fromkeys(filter(None, (word.strip(' ",;') for word in words))))


def _may_be_a_word(entry: Entry) -> bool:
    return not entry.fault and len(entry.text) <= LONGEST_ENTRY

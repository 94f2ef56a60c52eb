"""What a pack's file lists, and how its words are told from what is written round them."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engines.files.cleaning import excerpt, label
from engines.game import Refusal

LONGEST_ENTRY = 40
FEWEST_WORDS = 25
MOST_ENTRIES = 20_000
FEWEST_LISTED = 5  # a shorter list beside the words has their tags or authors
MOST_NAMES_SHOWN = 6
# A heading chooses between columns or lists, and it is all that marks the top of a lone column.
WORD_HEADING = re.compile(
    "(code|card|key)?words?(list)?|vocabulary|codenames?|terms?|nouns?|mots?|wort|wörter|begriffe?|palabras?"
    "|palavras?|parol[ae]|woord(en)?|ord|sanat?|kelime(ler)?|s[lł]o[vw][oa]|слов[оа]|λέξη"
    "|単語|[单單][词詞]|[词詞][语語]|단어|كلمة|מילה"
)


class Entry(NamedTuple):
    line: int
    text: str
    fault: str | None = None  # why it can be no word
    description: str = ""


def check_count(entries: int) -> None:
    if entries > MOST_ENTRIES:
        raise Refusal(f"The pack is over the limit of {MOST_ENTRIES:,} entries.")


def heads_words(heading: str) -> bool:
    return bool(WORD_HEADING.fullmatch(label(heading)))


def choose(lists: Mapping[str, Sequence[object]], kind: str, advice: str) -> list[str]:
    """The names of the lists or columns that make the pack. If that is not plain, it asks."""
    for is_named in (lambda name: label(name) in ("word", "words"), heads_words):
        if len(named := list(filter(is_named, lists))) == 1:
            return named
    names = [name for name in lists if len(lists[name]) >= FEWEST_LISTED] or list(lists)
    # Several that are each too short for a board are the topics of one pack.
    if len(names) < 2 or (len(names) > 2 and all(len(lists[n]) < FEWEST_WORDS for n in names)):
        return names
    raise which(names, kind, advice)


def which(names: Sequence[str], kind: str, advice: str) -> Refusal:
    shown = ", ".join(f"“{excerpt(name)}”" for name in names[:MOST_NAMES_SHOWN])
    shown += " and more" * (len(names) > MOST_NAMES_SHOWN)
    return Refusal(f"The file has {len(names):,} {kind}: {shown}. Which is the pack? {advice}.")

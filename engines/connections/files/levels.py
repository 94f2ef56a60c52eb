"""A group's level as files give it: a number, a colour, an emoji or a word."""

import re
from functools import lru_cache

from engines.connections.puzzle import GROUPS
from engines.files.cleaning import cleaned, excerpt, whole_number
from engines.game import Refusal

EMOJI = ("🟨🟡💛", "🟩🟢💚", "🟦🔵💙", "🟪🟣💜")
COLOURS = (
    "yellow gelb jaune amarillo amarelo giallo geel #f9df6d",
    "green grün vert verde groen #a0c35a",
    "blue blau bleu azul blu blauw #b0c4ef",
    "purple violet lila violett morado roxo viola paars #ba81c5",
)
# These only put a puzzle's groups in order, since two of them may both be easy.
WORDED = (
    "easiest veryeasy",
    "easy simple straightforward beginner basic",
    "medium moderate normal intermediate",
    "hard difficult challenging advanced tough",
    "tricky hardest veryhard expert extreme devious insane",
)
NAMED = {name: n for n in range(GROUPS) for name in (*EMOJI[n], *COLOURS[n].split())}
RANKS = {word: rank for rank, words in enumerate(WORDED) for word in words.split()}
# As in `bg-yellow-200`, `🟨 Yellow`, `1 - Yellow`, `Yellow (easy)` and `Level 1`.
DRESSED = re.compile(rf"bg-(\w+)(?:-\d+)?|[\W\d]*({'|'.join(NAMED)})(?:\(\w+\)|\W*)|level(\d)")
NO_LEVEL = re.compile(r"|-|-1|#?n/a|nan?|none|null|#[\da-f]{6}|red|orange|pink|teal")


def is_level_name(spelling: str) -> bool:
    return (key := level_key(spelling)) in NAMED or key in RANKS


@lru_cache(maxsize=64)
def level_key(spelling: str) -> str:
    """The same for `Very Hard` and `very_hard`, and empty where there is no level."""
    key = re.sub("[ _]", "", whole_number(cleaned(spelling).casefold().replace("−", "-")))
    if key not in NAMED and (found := DRESSED.fullmatch(key)):
        key = found[found.lastindex or 0]
    return "" if key not in NAMED and NO_LEVEL.fullmatch(key) else key


def read_levels(spellings: list[str]) -> list[int]:
    """Levels 1 to 4 count from 0, and groups with none take the unused ones in the file's order."""
    keys = list(map(level_key, spellings))
    if all(key in RANKS for key in keys):
        order = sorted(range(GROUPS), key=lambda group: RANKS[keys[group]])
        return [order.index(group) for group in range(GROUPS)]
    given = list(map(read_level, spellings))
    if set(given) == set(range(1, GROUPS + 1)):
        return [level - 1 for level in given if level]
    unused = (level for level in range(GROUPS) if level not in given)
    return [next(unused) if level is None else level for level in given]


def read_level(spelling: str) -> int | None:
    key = level_key(spelling)
    if re.fullmatch(r"\d{1,2}", key):
        return int(key)
    if key in RANKS:
        return max(0, RANKS[key] - 1)
    if key and key not in NAMED:
        raise Refusal(f"The level {excerpt(spelling)} is not 0 to 3, a colour, or easy to tricky.")
    return NAMED.get(key)

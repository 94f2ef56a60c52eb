"""The common words that a tile can be turned into."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from string import ascii_lowercase

from engines.connections.solver.tables import NOT_WORDS, homophones
from engines.meaning import lexicon
from engines.words.forms import english_forms
from engines.words.text import tokens

SHORTEST_HIDDEN = 3
MOST_READINGS = 12  # the commonest are kept


def _letters(text: str) -> str:
    return "".join(tokens(text))


def _cuts(text: str) -> list[tuple[str, str]]:
    letters = _letters(text)
    return [(letters[:cut], letters[cut:]) for cut in range(len(letters) + 1)]


@cache
def _anagrams() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for word in lexicon.rows():
        found.setdefault("".join(sorted(word)), []).append(word)
    return found


@cache
def _alphabetical() -> list[str]:
    return sorted(lexicon.rows())


def _completions(start: str) -> list[str]:
    words = _alphabetical()
    return words[bisect_right(words, start) : bisect_right(words, f"{start}~")]


PLAYS: dict[str, Callable[[str], Iterable[str]]] = {
    "homophone": lambda text: homophones().get(_letters(text), ()),
    "insertion": lambda text: (a + new + b for a, b in _cuts(text) for new in ascii_lowercase),
    "deletion": lambda text: (a + b[1:] for a, b in _cuts(text)),
    "change": lambda text: (a + new + b[1:] for a, b in _cuts(text) for new in ascii_lowercase),
    "anagram": lambda text: _anagrams().get("".join(sorted(_letters(text))), ()),
    "completion": lambda text: _completions(_letters(text)),
    "start": lambda text: (a for a, _ in _cuts(text) if len(a) >= SHORTEST_HIDDEN),
    "end": lambda text: (b for _, b in _cuts(text) if len(b) >= SHORTEST_HIDDEN),
}


def readings(play: str, text: str) -> list[int]:
    """The lexicon rows of what a play makes of a tile, but for mere forms of it."""
    rows, forms = lexicon.rows(), english_forms()
    words = {word for word in PLAYS[play](text) if word in rows and word not in NOT_WORDS}
    return sorted(rows[word] for word in words if not forms.are_forms(word, text))[:MOST_READINGS]

"""Short names for photos, made of whole phrases from their captions."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from engines.pictures.deck import Card
from engines.words.text import tokens

LEAD_IN = re.compile(
    r"^(?:(?:there|this|here|it) (?:is|are) )?(?:(?:an?|the) )?"
    r"(?:(?:(?:black and white|close[ -]?up|old|blurry) )?"
    r"(?:picture|photo|photograph|image|view|shot|close[ -]?up) of (?:(?:an?|the) )?)?",
    re.IGNORECASE,
)
ARTICLES = frozenset(["a", "an", "the", "some"])
# A phrase ends before one of these, and never with one.
JOINING = frozenset(
    tokens(
        "about above across against along and are around as at atop behind below beside between "
        "but by down during for from has have in inside into is near next of off on onto or out "
        "outside over that through to under underneath up where which while who with without "
        "covered dressed filled full holds looks parked rides sit sits stand stands topped"
    )
)
NOT_VERBS = frozenset(tokens("building ceiling dining evening living morning parking wedding"))
UNFINISHED = frozenset(tokens("his her its their he she they one front top side middle"))
# What can be left off the front, and leave the subject.
TRIMMINGS = frozenset(
    tokens(
        "black blue brown gray green grey pink purple red white yellow and big large little long "
        "old small tall very young two three four several many bunch couple group herd lot of"
    )
)
MOST_READ = 10  # of a card's captions
SKIP_COST = 0.3  # in captions that agree, for each word that is left off the front


def short_names(cards: Iterable[Card], limit: int) -> list[str]:
    """Each unlike those before it, if its captions allow."""
    names: list[str] = []
    for card in cards:
        choices = _choices(card, limit)
        taken = {name.casefold() for name in names}
        unused = (name for name in choices if name.casefold() not in taken)
        names.append(next(unused, choices[0]))
    return names


def in_whole_words(text: str, limit: int) -> str:
    """Only a first word that is itself too long is cut, as in a script with no spaces."""
    words = textwrap.shorten(text, limit, placeholder="…", break_on_hyphens=False)
    return text[: limit - 1] + "…" if words == "…" else words


@lru_cache(1024)
def _choices(card: Card, limit: int) -> tuple[str, ...]:
    """Its own name if that fits, and then the phrases that most of its captions agree with."""
    captions = [LEAD_IN.sub("", text).rstrip(". ") or text for text in card.captions[:MOST_READ]]
    said = Counter(word for text in captions for word in set(map(_bare, text.split())))
    worth: dict[str, float] = {}
    for text in captions:
        words = [word for word in text.split() if word.lower() not in ARTICLES]
        for start, end in _phrases(words[:limit]):
            if len(name := " ".join(words[start:end]).rstrip(",;:.")) <= limit:
                meant = set(map(_bare, words[start:end])) - JOINING - UNFINISHED
                worth.setdefault(name, sum(said[word] for word in meant) - SKIP_COST * start)
    whole = [text for text in captions[:1] if len(text) <= limit]
    phrases = sorted(worth, key=lambda name: -worth[name])
    return (*whole, *phrases) or (in_whole_words(captions[0], limit),)


def _phrases(words: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Spans that start in the subject, perhaps after its adjectives, and stop at a phrase's end."""
    subject = next((n for n, word in enumerate(words) if _bare(word) not in TRIMMINGS), 0)
    starts = [n for n in range(subject + 1) if words[n:] and _bare(words[n]) not in JOINING]
    for end, last in enumerate(words[subject:], subject + 1):
        stops = end == len(words) or last[-1] in ",;:." or _joins(words[end])
        if stops and not _joins(last) and _bare(last) not in UNFINISHED:
            yield from ((start, end) for start in starts)


def _joins(word: str) -> bool:
    word = _bare(word)
    return word in JOINING or (word.endswith("ing") and word not in NOT_VERBS)


def _bare(word: str) -> str:
    return word.lower().strip(",;:.!?\"'()")

"""A server's entries of one day: which are the same clue, and which won."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from engines.codenames.contest.clues import same_clue
from engines.codenames.contest.rules import Entry, Key


@dataclass(frozen=True)
class Entrant:
    name: str
    entry: Entry
    mark: str  # of the entry's word


@dataclass(frozen=True)
class Winner:
    """One clue, and everybody who won with it."""

    entry: Entry
    names: tuple[str, ...]


@dataclass(frozen=True)
class Prizes:
    best: list[Winner]  # none if nobody scored
    favourites: list[Winner] | None  # None once the votes are no longer kept
    votes: int  # for each favourite


def mark_of(date: object, word: str) -> str:
    """What a vote holds in place of a clue, which must go when its author deletes it."""
    return hashlib.sha256(f"{date} {same_clue(word)}".encode()).hexdigest()[:16]


def prizes(key: Key, entrants: Sequence[Entrant], votes: Iterable[str]) -> Prizes:
    """A score has a ceiling, so words found break a tie. Votes for a clue that has gone lapse."""
    cast = Counter(votes)
    scored = [one for one in entrants if key.score(one.entry)]
    chosen = [one for one in entrants if cast[one.mark]]
    return Prizes(
        best=_leaders(key, scored, lambda one: _merit(key, one.entry)),
        favourites=_leaders(key, chosen, lambda one: (cast[one.mark],)),
        votes=max((cast[one.mark] for one in chosen), default=0),
    )


def _merit(key: Key, entry: Entry) -> tuple[int, int]:
    return key.score(entry), key.found(entry)


def _leaders(
    key: Key, entrants: Sequence[Entrant], measure: Callable[[Entrant], tuple[int, ...]]
) -> list[Winner]:
    top, by_clue = max(map(measure, entrants), default=None), defaultdict(list)
    by_name = sorted(entrants, key=lambda one: one.name)
    for one in sorted(by_name, key=lambda one: _merit(key, one.entry), reverse=True):
        if measure(one) == top:
            by_clue[one.mark].append(one)
    return [Winner(same[0].entry, tuple(one.name for one in same)) for same in by_clue.values()]

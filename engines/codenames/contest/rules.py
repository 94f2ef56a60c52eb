"""How an entry is played on a key, and what it scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from engines.codenames.teams import SOLO_TEAM, Colour, rival
from engines.days import MOST_POINTS

OURS, THEIRS = SOLO_TEAM, rival(SOLO_TEAM)
# One word more is worth saying if it has better than one chance in three of being found.
FOUND, SHORT, THEIR_WORD = 2, -1, -1


@dataclass(frozen=True)
class Entry:
    word: str
    count: int
    guesses: tuple[int, ...] = ()  # in order; none until the guesser has played


@dataclass(frozen=True)
class Key:
    cards: tuple[str, ...]
    colours: tuple[Colour, ...]

    def words_of(self, colour: Colour) -> tuple[str, ...]:
        return tuple(w for w, its in zip(self.cards, self.colours, strict=True) if its is colour)

    def play(self, word: str, count: int, ranking: Sequence[int]) -> Entry:
        """The guesser goes down its ranking until it has made the count, or a mistake."""
        right = next(n for n, card in enumerate(ranking) if self.colours[card] is not OURS)
        return Entry(word, count, tuple(ranking[: min(count, right + 1)]))

    def found(self, entry: Entry) -> int:
        return sum(self.colours[card] is OURS for card in entry.guesses)

    def mistake(self, entry: Entry) -> Colour | None:
        return next((self.colours[c] for c in entry.guesses if self.colours[c] is not OURS), None)

    def score(self, entry: Entry) -> int:
        found, mistake = self.found(entry), self.mistake(entry)
        if mistake is Colour.ASSASSIN:
            return 0
        total = FOUND * found + SHORT * (entry.count - found) + THEIR_WORD * (mistake is THEIRS)
        return min(max(total, 0), MOST_POINTS)

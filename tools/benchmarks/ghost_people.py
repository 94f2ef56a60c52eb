"""Simulated people to play Ghost against. They share no code and no word order with the AI."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from random import Random

from engines.ghost.moves import Challenge, GiveUp, Move, Play, Prove
from engines.ghost.state import Rules, State
from engines.shipped import read_lines

SPREAD = 0.6  # in Zipf units: how far one person's familiarity strays from a word's frequency
UNSEEN = 0.5  # the Zipf frequency of a word that has none


def vocabulary(size: int, rng: Random) -> list[str]:
    """One person's words: mostly the frequent ones, with gaps and oddities of their own."""
    zipf = _frequencies()
    return sorted(zipf, key=lambda word: -rng.gauss(zipf[word], SPREAD))[:size]


@cache
def _frequencies() -> dict[str, float]:
    lines = map(str.split, read_lines("spelling/words.txt"))
    seen = {word: float(zipf) for _, zipf, *words in lines for word in words}
    return {word: seen.get(word) or UNSEEN for word in read_lines("ghost/enable.txt")}


class Words:
    """What somebody knows: for each fragment, a word that it is in and the next fragments."""

    def __init__(self, words: Iterable[str], rules: Rules) -> None:
        self.rules, self.whole = rules, set[str]()
        self.proofs: dict[str, str] = {}
        self.after: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self.add(word)

    def add(self, word: str) -> None:
        if len(word) < self.rules.min_length:
            return
        self.whole.add(word)
        for start in range(len(word) if self.rules.both_ends else 1):
            for stop in range(len(word), start, -1):
                if (fragment := word[start:stop]) in self.proofs:
                    break
                self.proofs[fragment] = word
                self.after[fragment[:-1]].append(fragment)
                if self.rules.both_ends and fragment[1:] != fragment[:-1]:
                    self.after[fragment[1:]].append(fragment)


class Casual:
    """Avoids completing a word, and challenges what fits none that they know.

    A `strong` one also looks a letter ahead, for a fragment that the other must complete.
    """

    def __init__(self, words: Words, rng: Random, strong: bool = False) -> None:
        self.words, self.rng, self.strong = words, rng, strong

    def move(self, state: State) -> Move:
        if state.challenger:
            word = self.proof(state.fragment)
            return Prove(word) if word else GiveUp()
        if (longer := self.extend(state.fragment)) is None:
            return Challenge()
        return Play(longer[-1]) if longer[:-1] == state.fragment else Play(longer[0], front=True)

    def proof(self, fragment: str) -> str | None:
        word = self.words.proofs.get(fragment)
        return word if word != fragment else None

    def extend(self, fragment: str) -> str | None:
        after, whole = self.words.after, self.words.whole
        options = after.get(fragment, [])
        going_on = [longer for longer in options if longer not in whole]
        traps = [f for f in going_on if self.strong and whole.issuperset(after[f])]
        return self.rng.choice(traps or going_on or options) if options else None

    def see(self, line: Sequence[str], word: str | None, won: bool) -> None:
        """A round has ended. `line` has the fragments that they made in it."""


class Repeater(Casual):
    """Plays as a strong casual player, but repeats whatever has won.

    | habit | repeats |
    |---|---|
    | `first line` | the first win from each seat, whatever becomes of it |
    | `last line` | the latest win from each seat |
    | `repertoire` | in every position, the letter that has won most often, less its losses |
    | `steering` | the same, and from any other position heads for a word that has won |
    | `always H` | the same, and opens with H, which is a forced win in the classic game |
    """

    HABITS = ("first line", "last line", "repertoire", "steering", "always H")

    def __init__(self, words: Words, rng: Random, habit: str) -> None:
        super().__init__(words, rng, strong=True)
        self.habit = habit
        self.lines: dict[int, Sequence[str]] = {}  # by the length of their first fragment
        self.scores = Counter[str]()
        self.winners = Words((), words.rules)

    def proof(self, fragment: str) -> str | None:
        word = self.winners.proofs.get(fragment, fragment)
        return word if word != fragment else super().proof(fragment)

    def extend(self, fragment: str) -> str | None:
        if self.habit == "always H" and not fragment:
            return "h"
        fitting = self.winners.after.get(fragment, [])
        options = [*self.words.after.get(fragment, []), *fitting]
        if self.habit.endswith("line"):
            lines = self.lines.values()
            tried = [longer for longer in options if any(longer in line for line in lines)]
        else:
            best = max((self.scores[longer] for longer in options), default=0)
            tried = [longer for longer in options if self.scores[longer] == best > 0]
        if self.habit in ("steering", "always H") and not tried:
            tried = [f for f in fitting if (len(self.winners.proofs[f]) - len(f)) % 2]
        tried = [longer for longer in tried if longer not in self.words.whole]
        return self.rng.choice(tried) if tried else super().extend(fragment)

    def see(self, line: Sequence[str], word: str | None, won: bool) -> None:
        for fragment in line:
            self.scores[fragment] += 1 if won else -1
        if won and word:
            self.winners.add(word)
        if won and line and (self.habit == "last line" or len(line[0]) not in self.lines):
            self.lines[len(line[0])] = line


class Collector(Repeater):
    """A steering repeater who has also looked up a few rare words, to be challenged on."""

    def __init__(self, words: Words, rng: Random, rare: Iterable[str]) -> None:
        super().__init__(words, rng, "steering")
        for word in rare:
            self.winners.add(word)

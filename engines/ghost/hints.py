"""What a hint says: a letter, and a familiar word that it leads to."""

from dataclasses import dataclass
from itertools import islice
from random import Random

from engines.ghost.ai import GhostAI
from engines.ghost.fragments import NEVER, Seating
from engines.ghost.state import State

FAMILIAR = 20_000  # words: the most familiar, which a hint keeps to if it can
WORDS_WEIGHED = 30  # of a fragment's, most familiar first
CHOICES = 3  # a hint is one of this many of the best, so that it varies


@dataclass(frozen=True)
class Suggestion:
    fragment: str  # with the letter added
    word: str | None  # longer than that; None if only crude words are
    safe: bool  # against perfect play


def suggest(ai: GhostAI, state: State, rng: Random) -> Suggestion | None:
    """None if every letter that fits completes a word, or none fits.

    A safe letter comes first. Without one, it is the hardest to punish of those that lead to a
    familiar word.
    """
    index, length = ai.index(state.rules), len(state.fragment)
    every = index.extensions(state.fragment)
    needs = index.needs(NEVER, Seating.to_play(state.fragment, len(state.alive)))
    graded = []
    for longer, number in zip(every, index.find(every).tolist(), strict=True):
        if number < 0 or index.layers[length].rank[number] != NEVER:
            continue
        need, rank = int(needs[length][number]), int(index.layers[length].cleanest[number])
        is_clean = rank != NEVER and longer not in ai.words.crude
        grade = (is_clean, need == NEVER, rank < FAMILIAR)
        graded.append((grade, need if rank < FAMILIAR else 0, -rank, longer))
    if not graded:
        return None
    graded.sort(reverse=True)
    (_, safe, familiar), *_ = best = graded[0]
    equals = [one for one in graded[:CHOICES] if one[0] == best[0]] if safe and familiar else [best]
    longer = rng.choice(equals)[-1]
    return Suggestion(longer, _aim(ai, state, longer), safe)


def _aim(ai: GhostAI, state: State, longer: str) -> str | None:
    """If a familiar word would end the round on somebody else's letter, that one."""
    words, rules = ai.words, state.rules
    fitting = words.fitting(longer, rules.both_ends, max(rules.min_length, len(longer) + 1))
    clean = list(islice((word for word in fitting if word not in words.crude), WORDS_WEIGHED))
    for word in clean:
        if words.rank(word) >= FAMILIAR:
            break
        on_the_way = range(max(len(longer), rules.min_length), len(word))
        is_reached = rules.both_ends or not any(word[:stop] in words for stop in on_the_way)
        if is_reached and (len(word) - len(longer)) % len(state.alive):
            return word
    return clean[0] if clean else None

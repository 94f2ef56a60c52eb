"""The AI players. A level is mostly a vocabulary: it solves the game over the words it knows.

`lost_to` is the words that it has lost to in this place, once for each loss. It knows them at any
level, expects the others to know them, and plays away from them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from threading import Lock

import numpy as np

from engines.ghost.dictionary import Dictionary
from engines.ghost.fragments import NEVER, Fragments, Ints, Layer, Seating, solve
from engines.ghost.moves import Call, Challenge, GiveUp, Move, Play, Prove
from engines.ghost.state import Rules, State

REMEMBERED_INDEXES = 3  # about 8 MB each for the classic game, 25 MB for SuperGhost
REMEMBERED_WORDS = 10_000  # looking one up reads the dictionary through
NEAR_BEST = 0.25  # play varies among the letters within this share of the best
SETBACK = 0.5  # what a loss takes from a letter for `original`, as a share of the largest sum
RECENT = 30  # losses, among which it counts those to a word that had beaten it already
REPEATS_TO_STUDY, REPEATS_TO_FOCUS = 2, 3  # from one opening; from all of them
FAMILIAR_BYTES = 40_000  # of the dictionary: about 5,000 words, whose spellings look right
LOOKS_RIGHT = 4  # a fragment looks right if every run of this many letters is familiar
PASSABLE = 3  # a bluff of its own need only be sayable


@dataclass(frozen=True)
class Level:
    known: int = NEVER  # how many of the most familiar words it plans with
    plan: str = "minimax"  # or "weights", by the words' frequencies, or "none"
    gullible: float = 0.0  # the chance of playing on from a fragment that only looks right
    bluffs: float = 0.0  # the chance of bluffing when lost
    slips: float = 0.0  # the chance of not looking ahead
    recognises: int = 0  # how many it can think of when none of those it knows best will fit
    studies: int = 0  # how many it knows after an opening that keeps beating it the same way

    @property
    def reach(self) -> int:
        return max(self.known, self.recognises)


LEVELS = {
    "easy": Level(1_500, "none", gullible=0.5, recognises=5_200),
    "normal": Level(5_500, gullible=0.3, slips=0.65, recognises=30_000, studies=80_000),
    "hard": Level(33_000, gullible=0.1, bluffs=0.3, studies=NEVER),
    "perfect": Level(),
    "original": Level(plan="weights"),
}


@dataclass(frozen=True)
class Advice:
    fragment: str | None  # with the letter added; None to challenge
    safe: bool = False


class GhostAI:
    def __init__(self, words: Dictionary) -> None:
        self.words = words
        self._lock = Lock()  # so that two tables never build the same index side by side
        self._indexes = lru_cache(REMEMBERED_INDEXES)(Fragments)
        self._is_word = lru_cache(REMEMBERED_WORDS)(words.__contains__)
        familiar = words.text[:FAMILIAR_BYTES].decode()
        self._familiar = _runs(familiar, LOOKS_RIGHT) | _runs(familiar, PASSABLE)

    def index(self, rules: Rules) -> Fragments:
        with self._lock:
            return self._indexes(self.words, rules.both_ends, rules.min_length)

    def move(self, state: State, level: Level, rng: Random, lost_to: Sequence[str] = ()) -> Move:
        fragment, rules = state.fragment, state.rules
        level = _roused(level, state, lost_to[-RECENT:])
        if state.challenger:
            word = self._proof(fragment, rules, level, self._lessons(fragment, rules, lost_to))
            return Prove(word) if word else GiveUp()
        if rules.manual_calls and self.knows_as_word(fragment, rules, level, lost_to):
            return Call()
        longer = self.extend(fragment, rules, len(state.alive), level, rng, lost_to).fragment
        if longer is None:
            return Challenge()
        return Play(longer[-1]) if longer[:-1] == fragment else Play(longer[0], front=True)

    def _lessons(self, fragment: str, rules: Rules, lost_to: Sequence[str]) -> list[str]:
        """The losses that this round could still come to."""
        fitting = (word for word in lost_to if rules.fits(word, fragment))
        return [word for word in fitting if len(word) >= rules.min_length and self._is_word(word)]

    def _proof(
        self, fragment: str, rules: Rules, level: Level, lessons: Sequence[str]
    ) -> str | None:
        index = self.index(rules)
        if (number := index.find([fragment])[0]) < 0:
            return None
        layer = index.layers[len(fragment) - 1]
        is_crude = layer.commonest[number] != layer.cleanest[number]
        if layer.commonest[number] >= level.reach and not lessons and not is_crude:
            return None
        # Even a word beyond its level will do in place of a crude one.
        rank = (
            layer.commonest[number] if layer.cleanest[number] == NEVER else layer.cleanest[number]
        )
        if (word := self.words.word(rank)) != fragment:
            return word
        return self.words.proof(fragment, rules.both_ends, len(fragment) + 1)

    def knows_as_word(
        self, fragment: str, rules: Rules, level: Level, lost_to: Sequence[str] = ()
    ) -> bool:
        index = self.index(rules)
        if not fragment or (number := index.find([fragment])[0]) < 0:
            return False
        return bool(
            index.layers[len(fragment) - 1].rank[number]
            < (NEVER if fragment in lost_to else level.reach)
        )

    def extend(
        self,
        fragment: str,
        rules: Rules,
        players: int,
        level: Level,
        rng: Random,
        lost_to: Sequence[str] = (),
    ) -> Advice:
        index, length = self.index(rules), len(fragment)
        lessons = self._lessons(fragment, rules, lost_to)
        layers = index.knowing(set(lessons)) if lessons else index.layers
        every = index.extensions(fragment)
        numbers = index.find(every)
        known = [
            option
            for option, number in enumerate(numbers.tolist())
            if number >= 0 and layers[length].commonest[number] < level.known
        ]
        unknown = [longer for option, longer in enumerate(every) if option not in known]
        if not known and level.known < level.reach:
            wider = replace(level, known=level.reach)
            return self.extend(fragment, rules, players, wider, rng, lost_to)
        if not known:
            fooled = rng.random() < level.gullible and length >= LOOKS_RIGHT
            return Advice(self._bluff(unknown, LOOKS_RIGHT, rng) if fooled else None)

        layer, fitting = layers[length], np.flatnonzero(numbers >= 0)
        clean = [
            option
            for option in fitting[layer.cleanest[numbers[fitting]].argsort()].tolist()
            if layer.cleanest[numbers[option]] != NEVER and every[option] not in self.words.crude
        ]
        goes_on = layer.rank[numbers[known]] >= level.known
        losses = np.array([sum(rules.fits(w, every[option]) for w in lessons) for option in known])
        if len(self.words) > level.known and rng.random() < level.slips:
            level = replace(level, plan="none")
        seating = Seating.to_play(fragment, players)
        merit = _merit(index, layers, length, numbers[known], seating, level)
        if level.plan == "weights":
            merit -= SETBACK * np.abs(merit).max() * losses
        merit = np.where(goes_on, merit, -np.inf)
        # Only the perfect player goes a crude way when another fits, and only to stay perfect.
        must_win = level.known == NEVER and merit.max() == NEVER
        polite = np.isin(known, clean) & (merit == NEVER if must_win else True)
        if polite.any():
            known, merit, losses = np.array(known)[polite].tolist(), merit[polite], losses[polite]
        elif clean and not must_win:
            return Advice(every[clean[0]])

        best = merit.max()
        safe = level.plan == "minimax" and best == NEVER
        bluffs = not safe and rng.random() < level.bluffs
        if bluffs and (bluff := self._bluff(unknown, PASSABLE, rng)):
            return Advice(bluff)
        if level.plan == "weights" and not fragment:  # any letter that favours it will do
            best = min(best, 0)
        elif not safe:
            best -= NEAR_BEST * abs(best)
        good = merit >= best
        freshest = np.flatnonzero(good & (losses == losses[good].min()))
        return Advice(every[known[rng.choice(freshest.tolist())]], bool(safe))

    def _bluff(self, options: Sequence[str], run_length: int, rng: Random) -> str | None:
        """One of some impossible fragments that looks as if it could be a word's."""
        for option in rng.sample(options, len(options)):
            runs = _runs(option, run_length)
            if runs and runs <= self._familiar and option not in self.words.crude:
                return option
        return None


def _roused(level: Level, state: State, recent: Sequence[str]) -> Level:
    """The level as it plays against people who keep winning with the same words."""
    here = [word for word in recent if state.opening and state.rules.fits(word, state.opening)]
    if level.studies and len(here) - len(set(here)) >= REPEATS_TO_STUDY:
        return replace(level, known=level.studies, slips=0, bluffs=0)
    if len(recent) - len(set(recent)) >= REPEATS_TO_FOCUS:
        return replace(level, known=level.reach, slips=0, bluffs=0) if level.studies else level
    return level


def _runs(text: str, length: int) -> set[str]:
    return {text[at : at + length] for at in range(len(text) - length + 1)}


def _merit(
    index: Fragments, layers: list[Layer], layer: int, numbers: Ints, seating: Seating, level: Level
) -> np.ndarray:
    if level.plan == "minimax":
        is_usual = layers is index.layers  # only that solution is worth keeping
        needs = (
            index.needs(level.known, seating) if is_usual else solve(layers, level.known, seating)
        )
        return needs[layer][numbers].astype(float)
    if level.plan == "weights":
        return index.signed_weights(seating)[layer][numbers].astype(float)
    return np.zeros(len(numbers))

"""Builds `data/ghost`: the words in order of familiarity, their weights and their definitions."""

import math
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from wonderwords import is_profanity
from wordfreq import word_frequency

from engines.ghost.dictionary import FOLDER
from engines.shipped import read_lines
from engines.words import affixes
from tools.building.files import write_lines
from tools.building.ghost.familiarity import british_spellings, familiarity, missed_words
from tools.building.ghost.meanings import Meanings
from tools.building.vocabulary import CRUDE_DOMAINS
from tools.building.wordnet import open_wordnet

HEAVIEST = math.log(1e6)  # weights run from 0 to 13.81, as in the Ghost app that `original` follows
RAREST = 1e-8  # wordfreq has nothing below this


def build_ghost(home: Path) -> None:
    american = {*read_lines("ghost/enable.txt"), *read_lines("ghost/supplement.txt")}
    british = british_spellings(american)
    listed = american | british.keys() | missed_words()
    rng = Random(0)
    weights = {word: _weight(word_frequency(word, "en"), rng) for word in sorted(listed)}
    wordnet = open_wordnet(home)
    scores = familiarity(listed, british, wordnet)
    words = sorted(
        listed, key=lambda w: (-round(scores[w], 3), -word_frequency(w, "en"), len(w), w)
    )
    crude = _crude_words(words, wordnet)
    crude |= {word for word, usual in british.items() if usual in crude}
    meanings = Meanings(wordnet, british, crude).of(listed)
    lines = [f"{word}\t{meaning}" for word, meaning in sorted(meanings.items())]
    write_lines(FOLDER / "words.txt", words)
    write_lines(FOLDER / "crude.txt", sorted(crude))
    write_lines(FOLDER / "definitions.txt", ["# word, then its definition or =base", *lines])
    np.save(FOLDER / "weights.npy", np.array([weights[word] for word in words], np.float16))


def _weight(frequency: float, rng: Random) -> float:
    """On a log scale, commoner being heavier; without a frequency, random and mostly light."""
    if not frequency:
        return HEAVIEST * rng.random() ** 2
    return min(HEAVIEST, math.log(max(frequency / RAREST, 1)))


def _crude_words(words: list[str], wordnet: Any) -> set[str]:
    def is_slur(word: str) -> bool:
        senses = [lemma.synset() for lemma in wordnet.lemmas(word)]
        return bool(senses) and all(
            any(domain.name() in CRUDE_DOMAINS for domain in sense.usage_domains())
            for sense in senses
        )

    roots = {word for word in words if is_profanity(word) or is_slur(word)}
    inflected = {w for w in words if affixes.without_ending(w, affixes.INFLECTIONS) & roots}
    return roots | {
        word for word in inflected if not set(wordnet._morphy(word, "v")) - roots - {word}
    }

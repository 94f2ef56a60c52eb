"""Builds `data/ghost`: the words in order of frequency, their weights and their definitions."""

import math
import re
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from tqdm import tqdm
from wonderwords import is_profanity
from wordfreq import word_frequency

from engines.ghost.dictionary import FOLDER
from engines.shipped import read_lines
from engines.words import affixes
from tools.building.files import write_lines
from tools.building.vocabulary import CRUDE_DOMAINS
from tools.building.wordnet import open_wordnet

HEAVIEST = math.log(1e6)  # weights run from 0 to 13.81, as in the Ghost app that `original` follows
RAREST = 1e-8  # wordfreq has nothing below this
DEFINITION_LENGTH = 110


def build_ghost(home: Path) -> None:
    listed = sorted({*read_lines("ghost/enable.txt"), *read_lines("ghost/supplement.txt")})
    frequency = {word: word_frequency(word, "en") for word in listed}
    rng = Random(0)
    weights = {word: _weight(frequency[word], rng) for word in listed}
    words = sorted(listed, key=lambda word: (-frequency[word], len(word), word))
    wordnet = open_wordnet(home)
    crude = _crude_words(listed, wordnet)
    meanings = {
        word: meaning
        for word in tqdm(listed, desc="Definitions")
        if word not in crude and (meaning := _meaning(word, wordnet))
    }
    # A base must have a definition of its own.
    lines = [
        f"{w}\t{m}"
        for w, m in sorted(meanings.items())
        if m[0] != "=" or meanings.get(m[1:], "=")[0] != "="
    ]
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


def _meaning(word: str, wordnet: Any) -> str | None:
    lemmas = [lemma for lemma in wordnet.lemmas(word) if lemma.name() == word]
    if not lemmas:
        bases = (base for pos in "nvar" for base in wordnet._morphy(word, pos) if base != word)
        return next((f"={base}" for base in bases), None)
    text = max(lemmas, key=lambda lemma: lemma.count()).synset().definition()
    text = re.sub(r"^\(.*?\) *", "", text).split(";")[0].replace("`", "'").strip()
    is_short = len(text) <= DEFINITION_LENGTH
    return text if is_short else text[:DEFINITION_LENGTH].rpartition(" ")[0] + "…"

"""The evidence that a person would pick a card for a clue."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from engines.meaning import lexicon
from engines.meaning.profiles import Profiles, Senses, Vectors
from engines.models.encoders import MODELS
from engines.vectors import Floats, unit
from engines.words.forms import english_forms

BLEND = (*MODELS, "hubness", "gloss", "kind", "compound")
ASSOCIATION = ("linked", "associates")
FEATURES = (*BLEND, *ASSOCIATION, "gpt2", "graded")
NEAREST_ASSOCIATES = 3


class Clues:
    """Words in the role of clues, which takes less to know of them than a card does."""

    def __init__(self, words: Sequence[str], vectors: Vectors) -> None:
        self.words = words
        self.vectors = vectors

    @cached_property
    def by_stem(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            for stem in english_forms().stems(word):
                found.setdefault(stem, []).append(index)
        return found


def features(cards: Profiles, card: int, senses: Senses | None, clues: Clues) -> Floats:
    """A row for each of FEATURES, a column for each clue."""
    found = {space: clues.vectors[space] @ cards.vectors[space][card] for space in cards.vectors}
    # Negated, so that more of every feature means more likely.
    found["hubness"] = np.full(len(clues.words), -cards.hubness[card])
    found["associates"] = _near_associates(cards, card, clues, found)
    found["gloss"] = found["minilm"]
    found["kind"], found["compound"] = np.zeros((2, len(clues.words)))
    if senses:
        if len(senses.glosses):
            found["gloss"] = (senses.glosses @ clues.vectors["minilm"].T).max(axis=0)
        for kind, steps in senses.kinds.items():
            found["kind"][clues.by_stem.get(kind, [])] = steps**-0.5
        for partner in senses.partners:
            found["compound"][clues.by_stem.get(partner, [])] = 1
    return np.array([found[name] for name in FEATURES], np.float32)


def _near_associates(cards: Profiles, card: int, clues: Clues, cosines: Vectors) -> Floats:
    """How near each clue is to the card's few closest associates, whichever sense they are of."""
    itself = sum(cosines[space] for space in MODELS)
    if not cards.vectors["linked"][card].any():
        return np.zeros(len(clues.words), np.float32)
    rows = cards.neighbours[card]
    others = sum(unit(lexicon.table(space)[rows]) @ clues.vectors[space].T for space in MODELS)
    every = np.vstack([others, itself]) / len(MODELS)
    nearest: Floats = np.sort(every, axis=0)[-NEAREST_ASSOCIATES:].mean(axis=0)
    return nearest

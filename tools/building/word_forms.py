"""The tables of forms and compounds: what spelling suggests, kept where the meanings agree."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from tqdm import tqdm

from engines.shipped import read_lines
from engines.vectors import Floats
from engines.words import affixes

Table = dict[str, set[str]]

FORM_COSINE = 0.45  # centred MiniLM; CORNER and CORN are far below it
PART_COSINE = 0.35
PART_RANK = 15_000  # rarer words (ELE, TION) split others only by accident
LONG_PART = 4  # two parts this long are seldom a coincidence
NOT_PARTS = {*affixes.SUFFIXES, *affixes.PREFIXES, "ins", "ted", "der"} - {"ship", "hood"}


class Analyser:
    def __init__(self, words: Sequence[str], vectors: Floats, wordnet: Any) -> None:
        self._rows = {word: row for row, word in enumerate(words)}
        self._vectors = vectors
        self._wordnet = wordnet
        self._parts = {word for word in words[:PART_RANK] if wordnet.synsets(word)} - NOT_PARTS
        self._described = cache(self._words_describing)

    def tables(self) -> tuple[Table, Table]:
        """Each word's bases, and each compound's parts."""
        bases: Table = {}
        compounds: Table = {}
        for word in tqdm(self._rows, desc="Word forms"):
            inflected = self._inflected_from(word)
            bases[word] = inflected | self._derived_from(word)
            compounds[word] = set() if inflected else self._compounded_from(word)
        for exceptions in self._wordnet._exception_map.values():
            for word, roots in exceptions.items():
                if word.isalpha() and (known := set(roots) & self._rows.keys() - {word}):
                    bases.setdefault(word, set()).update(known)
        _correct(bases, compounds, read_lines("lexicon/form-corrections.txt"))
        return bases, compounds

    def _inflected_from(self, word: str) -> set[str]:
        candidates = affixes.without_ending(word, affixes.INFLECTIONS) & self._rows.keys()
        if word.endswith("men") and word[:-3] + "man" in self._rows:
            candidates.add(word[:-3] + "man")
        related = {base for base in candidates if self._related(word, base, FORM_COSINE)}
        listed = {base for pos in "nv" for base in self._wordnet._morphy(word, pos)} & candidates
        if related or self._wordnet.lemmas(word) or not candidates:
            # HOPING is of HOPE, not of HOP: of several spellings, the nearest in meaning wins.
            candidates = related or (listed if word.endswith(("ed", "s")) else set())
        return (
            {max(sorted(candidates), key=lambda b: self._cosine(word, b))} if candidates else set()
        )

    def _derived_from(self, word: str) -> set[str]:
        candidates = affixes.without_ending(word, affixes.SUFFIXES) | affixes.without_prefix(word)
        linked = {
            other.name().lower()
            for lemma in self._wordnet.lemmas(word)
            for other in lemma.derivationally_related_forms() + lemma.pertainyms()
            if len(other.name()) < len(word) and other.name()[:3].lower() == word[:3]
        }
        return (linked & self._rows.keys()) | {
            base
            for base in candidates & self._rows.keys()
            if self._wordnet.lemmas(base) and self._related(word, base, FORM_COSINE)
        }

    def _compounded_from(self, word: str) -> set[str]:
        return {
            part
            for split in affixes.splits(word, self._parts)
            if min(map(len, split)) >= LONG_PART
            or self._wordnet.lemmas("_".join(split))
            or self._wordnet.lemmas("-".join(split))
            or any(
                self._related(word, part, PART_COSINE) for part in set(split) - affixes.PARTICLES
            )
            for part in split
        }

    def _related(self, word: str, root: str, cosine: float) -> bool:
        return self._cosine(word, root) >= cosine or root in self._described(word)

    def _cosine(self, one: str, other: str) -> float:
        return float(self._vectors[self._rows[one]] @ self._vectors[self._rows[other]])

    def _words_describing(self, word: str) -> set[str]:
        senses = [lemma.synset() for lemma in self._wordnet.lemmas(word)]
        text = " ".join(
            [sense.definition() for sense in senses]
            + [name for sense in senses for up in sense.hypernyms() for name in up.lemma_names()]
        )
        found = set(re.findall("[a-z]+", text.lower()))
        return found | {token.removesuffix("s") for token in found}


def _correct(bases: Table, compounds: Table, corrections: Iterable[str]) -> None:
    for verdict, word, *roots in map(str.split, corrections):
        if verdict == "unrelated":
            bases.get(word, set()).difference_update(roots)
            if compounds.get(word, set()) & set(roots):
                compounds[word] = set()
        else:
            {"form": bases, "compound": compounds}[verdict].setdefault(word, set()).update(roots)


def table_lines(table: Table) -> list[str]:
    return [" ".join([word, *sorted(roots)]) for word, roots in sorted(table.items()) if roots]

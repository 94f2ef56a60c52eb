"""Asking about words: the shipped tables first, then the disk cache, then the worker."""

import base64
import json
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path

import numpy as np

from engines.game import Json
from engines.meaning import lexicon
from engines.models.client import Models, ModelUnavailable
from engines.models.encoders import MINILM_ONNX
from engines.models.word_cache import WordCache
from engines.models.word_lists import (
    WORD_LISTS,
    common_words,
    dictionary_form,
    is_listed,
    question,
    unlisted,
)
from engines.models.wordnet import WORDNET, WORDNET_TAGS
from engines.vectors import Floats, unit


class Lookup:
    """Where a model is not available, the texts that need it are left out of the answer.

    A `strict` lookup raises `ModelUnavailable` instead.
    """

    def __init__(self, models: Models, cache: Path | None = None, strict: bool = False) -> None:
        self._strict = strict
        self._models = models
        self._cache = WordCache((cache or models.home / "cache") / "words.db")
        self._may_ask = True

    def without_worker(self) -> "Lookup":
        limited = copy(self)
        limited._may_ask = False
        return limited

    def vectors(self, space: str, words: Sequence[str]) -> Floats:
        """Unit vectors of folded words in one of the lexicon's spaces; zeros for those left out."""
        return self.vectors_by_space([space], words)[space]

    def vectors_by_space(self, spaces: Sequence[str], words: Sequence[str]) -> dict[str, Floats]:
        rows = lexicon.rows()
        embedded = self.embed(MINILM_ONNX, [word for word in words if word not in rows])
        common = [index for index, word in enumerate(words) if word in rows]
        new = [index for index, word in enumerate(words) if word in embedded]

        def in_space(space: str) -> Floats:
            table = lexicon.table(space)
            vectors = np.zeros((len(words), table.shape[1]), np.float32)
            vectors[common] = table[[rows[words[n]] for n in common]]
            if new:
                vectors[new] = lexicon.predict(space, np.array([embedded[words[n]] for n in new]))
            return unit(vectors)

        return {space: in_space(space) for space in spaces}

    def vectors_or_stand_ins(self, space: str, words: Sequence[str]) -> Floats:
        """As `vectors`, but a word that is left out has that of the common words in it."""
        vectors = self.vectors(space, words)
        for index in np.flatnonzero(~vectors.any(axis=1)).tolist():
            vectors[index] = lexicon.stand_in_vector(space, words[index])
        return vectors

    def embed(self, model: str, texts: Iterable[str]) -> dict[str, Floats]:
        answers = self._ask(model, texts)
        return {text: np.frombuffer(answer, np.float32) for text, answer in answers.items()}

    def entries(self, words: Iterable[str]) -> dict[str, Json]:
        """What WordNet has on each word."""
        return {word: json.loads(answer) for word, answer in self._ask(WORDNET, words).items()}

    def tags(self, words: Iterable[str]) -> dict[str, dict[str, float]]:
        """Each word's WordNet tags, with their weights."""
        return {word: json.loads(answer) for word, answer in self._ask(WORDNET_TAGS, words).items()}

    def dictionary_forms(self, language: str, words: Iterable[str]) -> dict[str, str]:
        asked = {question(dictionary_form, language, word): word for word in words}
        answers = self._ask(WORD_LISTS, asked)
        return {asked[text]: json.loads(answer) for text, answer in answers.items()}

    def listed(self, language: str, words: Iterable[str]) -> set[str]:
        """Those of the words that the language has."""
        asked = {question(is_listed, language, word): word for word in words}
        answers = self._ask(WORD_LISTS, asked)
        return {asked[text] for text, answer in answers.items() if json.loads(answer)}

    def unlisted(self, language: str, words: Iterable[str]) -> set[str] | None:
        """Those of a whole pack's words that the language lacks; None without an answer."""
        answers = self._ask(WORD_LISTS, [question(unlisted, language, sorted(set(words)))])
        return next((set(json.loads(answer)) for answer in answers.values()), None)

    def common_words(self, language: str) -> list[str]:
        answers = self._ask(WORD_LISTS, [question(common_words, language)])
        return [word for answer in answers.values() for word in json.loads(answer)]

    def _ask(self, model: str, texts: Iterable[str]) -> dict[str, bytes]:
        wanted = set(texts)
        found = self._cache.read(model, wanted) if wanted else {}
        if (new := sorted(wanted - found.keys())) and self._may_ask:
            try:
                answers = map(base64.b64decode, self._models.ask(model, new))
            except ModelUnavailable:
                if self._strict:
                    raise
            else:
                fresh = dict(zip(new, answers, strict=True))
                self._cache.write(model, fresh)
                found |= fresh
        return found


class WithoutCommonSenses(Lookup):
    """For the words of descriptions: WordNet's senses add little, and would start the worker."""

    def entries(self, words: Iterable[str]) -> dict[str, Json]:
        return super().entries(word for word in words if word not in lexicon.rows())

"""Another language's listener and space: words are translated, and the English listener judges.

The multilingual model knows well which words mean the same, and poorly which go together.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from engines.languages.translation import Translations
from engines.languages.vocabulary import Vocabulary
from engines.meaning import fairness, lexicon
from engines.meaning.features import FEATURES, Clues, features
from engines.meaning.listener import fitted_weights
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import Profiles, shipped_senses
from engines.meaning.space import MiniLMSpace
from engines.models.encoders import MULTILINGUAL
from engines.vectors import Flags, Floats, unit
from engines.words.emoji import in_words
from engines.words.spelling import lower_case
from engines.words.text import tidy

REMEMBERED_CARDS = 500  # 20 kB each
UNCLEAR_CARD = 0.4  # below this clarity a card is probably misread, so it is clued last
CLEAR_CLUE = 0.45
UNSPACED = ("ja", "ko", "zh")  # their lists lack many words, which they hold in pieces
# The model was trained on sentences. Alone, PLAYA is read as "plaid"; UN PLAYA is a beach.
LEAD_INS = {
    **dict.fromkeys(("es", "fr", "it", "ca", "ro"), "un"),
    **dict.fromkeys(("sv", "da", "nb"), "en"),
    **dict.fromkeys(("cs", "sk", "sl", "sh"), "to je"),
    **{"de": "ein", "nl": "een", "pt": "um", "tr": "bir", "hu": "egy", "el": "ένα", "vi": "một"},
    **{"ru": "это", "uk": "це", "bg": "това е", "mk": "ова е", "pl": "to jest", "fi": "se on"},
    **{"lt": "tai", "lv": "tas ir", "id": "sebuah", "ms": "sebuah"},
}


def usual_case(word: str, language: str) -> str:
    """The model reads capitals badly, but German nouns need theirs."""
    text = lower_case(tidy(in_words(word)), language)
    return text.title() if language == "de" else text


def model_text(word: str, language: str) -> str:
    return f"{LEAD_INS.get(language, '')} {usual_case(word, language)}".lstrip()


class Bridge:
    threshold = MiniLMSpace.threshold

    def __init__(self, language: str, vocabulary: Vocabulary, lookup: Lookup) -> None:
        self._language, self._vocabulary, self._lookup = language, vocabulary, lookup
        self._weights = np.array([fitted_weights()[name] for name in FEATURES], np.float32)
        self._weights[FEATURES.index("compound")] = 0  # WATERBED is no link from AGUA to CAMA
        self._row_of = {model_text(clue, language): n for n, clue in enumerate(vocabulary.clues)}
        translations = vocabulary.translator.translate(vocabulary.vectors)
        self._as_clues = self._clues_from(translations)
        place = {row: index for index, row in enumerate(lexicon.clue_rows().tolist())}
        self._english_clues = np.array([place.get(row, 0) for row in translations.rows[:, 0]])
        self._card_scores = lru_cache(REMEMBERED_CARDS)(self._against_vocabulary)
        self.clues = vocabulary.clues
        self.clue_vectors = self._as_clues.vectors["minilm"]

    def vectors(self, words: Sequence[str]) -> Floats:
        return self._translate(self._read(words)).vectors("minilm")

    def clue_scores(self, cards: Sequence[str]) -> Floats:
        return np.array([self._card_scores(vector.tobytes()) for vector in self._read(cards)])

    def fair_links(self, cards: Sequence[str], scores: Floats) -> Flags:
        fair = np.zeros(scores.shape, bool)
        read = self._translate(self._read(cards))
        for index in np.flatnonzero(read.clarity >= UNCLEAR_CARD).tolist():
            clues = np.flatnonzero(scores[index] >= fairness.LISTED)
            least = fairness.least_scores(
                lexicon.words()[read.rows[index, 0]], self._english_clues[clues]
            )
            fair[index, clues] = scores[index, clues] >= least
        return fair

    def scores(self, cards: Sequence[str], clue: str) -> Floats | None:
        heard = self._translate(self._read([clue]))
        if not heard.weights.any() or not self._is_language(clue, heard.clarity[0]):
            return None
        return self._score(self._translate(self._read(cards)), self._clues_from(heard))[:, 0]

    def _is_language(self, clue: str, clarity: float) -> bool:
        """The model has a vector for any gibberish, so the word lists must vouch for a clue."""
        if model_text(clue, self._language) in self._row_of:
            return True
        words = re.split("[ '-]", usual_case(clue, self._language))
        return (
            any(word.lower() in lexicon.rows() for word in words)
            or (self._language in UNSPACED and not clue.isascii() and clarity >= CLEAR_CLUE)
            or bool(self._lookup.listed(self._language, words))
        )

    def _read(self, words: Sequence[str]) -> Floats:
        """Centred vectors; zeros for a new word while the model is not available."""
        texts = [model_text(word, self._language) for word in words]
        new = self._lookup.embed(MULTILINGUAL, set(texts) - self._row_of.keys())
        vectors = np.zeros((len(texts), self._vocabulary.vectors.shape[1]), np.float32)
        for index, text in enumerate(texts):
            if text in self._row_of:
                vectors[index] = self._vocabulary.vectors[self._row_of[text]]
            elif text in new:
                vectors[index] = unit(new[text] - self._vocabulary.translator.centre)
        return vectors

    def _translate(self, vectors: Floats) -> Translations:
        return self._vocabulary.translator.translate(vectors)

    def _clues_from(self, words: Translations) -> Clues:
        likeliest = [lexicon.words()[row] for row in words.rows[:, 0]]
        return Clues(likeliest, {space: words.vectors(space) for space in lexicon.SPACES})

    def _against_vocabulary(self, vector: bytes) -> Floats:
        card = self._translate(np.frombuffer(vector, np.float32)[None])
        scores: Floats = self._score(card, self._as_clues)[0]
        return scores

    def _score(self, cards: Translations, clues: Clues) -> Floats:
        rows, known, read = cards.rows[:, 0], cards.weights[:, 0] > 0, self._clues_from(cards)
        neighbours, hubness = lexicon.table("neighbours")[rows], lexicon.table("hubness")[rows]
        profiles = Profiles(read.words, read.vectors, neighbours, hubness, known)
        scores = [
            self._weights @ features(profiles, card, shipped_senses(word), clues)
            for card, word in enumerate(read.words)
        ]
        total: Floats = (np.array(scores) + np.float32(fitted_weights()["bias"])) * known[:, None]
        return total

"""The AI for each language."""

import contextlib
import logging
import threading
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from engines.codenames.ai.language_taboo import LanguageTaboo, own_words
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.kit import Pack
from engines.game import Refusal
from engines.languages import detection, vocabulary
from engines.languages.bridge import Bridge, model_text
from engines.languages.vocabulary import CANDIDATES, EDITION, Vocabulary
from engines.meaning.described import DescriptionReader, words_of
from engines.meaning.hearing import Reading
from engines.meaning.known import unknown_cards
from engines.meaning.lookup import Lookup
from engines.meaning.own_vectors import OwnVectors
from engines.meaning.profiles import profile, senses_of, shipped_entries
from engines.models.client import NOT_INSTALLED, Models, is_installed
from engines.models.encoders import MULTILINGUAL
from engines.models.word_lists import WORD_LISTS
from engines.vectors import Floats
from engines.words.emoji import reading
from engines.words.scripts import ENGLISH, NAMES

log = logging.getLogger(__name__)

NO_WORD_LIST = frozenset({"th", "hy", "ka"})
NOT_IN_THE_MODEL = frozenset({"bn", "fil", "is", "ta"})
LISTED_IN_PIECES = frozenset({"ja", "ko", "zh"})  # so a word that the list lacks may be common
KEPT_IN_MEMORY = 3  # languages, of about 50 MB each
WORDS_A_REQUEST = 128  # under a second, which is as long as a table in another language waits
ENGLISH_WORDS_A_REQUEST = 16  # each has definitions to embed
MOST_WARMED = 1000  # of an English pack; the others are read when they are first dealt

Progress = Callable[[int, int], None]  # words done, and words in all
Descriptions = Mapping[str, str]  # by card
NONE: Descriptions = {}


def language_name(code: str) -> str:
    return NAMES.get(code, "an unknown language")


class Languages:
    """Safe to call from any thread. Only `why_unplayable` is quick."""

    def __init__(self, english: WordAI, models: Models, vocabulary_size: int = CANDIDATES) -> None:
        self.english = english
        self._models = models
        self._size = vocabulary_size
        self._lookup = Lookup(models)
        self._strict = Lookup(models, strict=True)
        self._building: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._loading = threading.Lock()
        self._loaded = lru_cache(KEPT_IN_MEMORY)(self._load)
        self._failures: dict[str, str] = {}

    def detect(self, words: Sequence[str], descriptions: Sequence[str] = ()) -> str:
        return detection.detect(words, self._models, descriptions)

    def unknown_cards(self, pack: Pack) -> list[str] | None:
        """Those that the AI would play by chance; None if it cannot tell. No model is started."""
        cards = _undescribed(pack.words, pack.descriptions, pack.language)
        if pack.language == ENGLISH:
            own = self.english.listener if isinstance(self.english.listener, OwnVectors) else ()
            return unknown_cards(cards, not own, own)
        words = own_words(pack.words, pack.language)
        rare = self._lookup.without_worker().unlisted(pack.language, words)
        if rare is None or pack.language in LISTED_IN_PIECES:
            return None
        return [card for card in cards if not rare.isdisjoint(own_words([card], pack.language))]

    def why_unplayable(self, language: str) -> str | None:
        """Why the AI cannot play a language now, if it cannot."""
        if language == ENGLISH or (language in NAMES and self._file(language).exists()):
            return None
        unprepared = _cannot_play(language, "Its vocabulary is not ready. Add the pack again.")
        return _why_never_playable(language) or self._failures.get(language, unprepared)

    def prepare(
        self, language: str, words: Sequence[str], progress: Progress, said: Descriptions = NONE
    ) -> None:
        """Do now all that needs a model. What an interrupted call finished is not done again."""
        if language == ENGLISH:
            self._warm_english(_undescribed(words, said, language), progress)
            return
        if reason := _why_never_playable(language):
            raise Refusal(reason)
        try:
            more = {word for text in said.values() for word in words_of(text, language)}
            self._prepare(language, [*words, *sorted(more)], progress)
            self._lookup.unlisted(language, own_words(words, language))  # kept for `unknown_cards`
        except (Refusal, OSError) as error:
            cause = error if isinstance(error, Refusal) else _unsaved(error)
            self._failures[language] = _cannot_play(language, str(cause))
            raise Refusal(self._failures[language]) from error
        self._failures.pop(language, None)

    def ai(self, language: str) -> WordAI:
        if language == ENGLISH:
            return self.english
        with self._loading:
            return self._loaded(language)

    def _prepare(self, language: str, words: Sequence[str], progress: Progress) -> None:
        cards = [model_text(word, language) for word in words]
        done, total = 0, len(cards)

        def embed(texts: Sequence[str]) -> Floats:
            nonlocal done
            vectors: list[Floats] = []
            for batch in _batches(texts, WORDS_A_REQUEST):
                found = self._strict.embed(MULTILINGUAL, batch)
                vectors += [found[text] for text in batch]
                done += len(batch)
                progress(done, total)
            return np.array(vectors)

        self._strict.embed(MULTILINGUAL, cards[:1])  # before the lock, so that all see a download
        with self._building[language]:
            if self._saved(language) is None:
                common = self._strict.common_words(language)[: self._size]
                english = vocabulary.english_words(self._size)
                total += len(common) + len(english)
                progress(done, total)
                own = embed([model_text(word, language) for word in common])
                chosen = vocabulary.choose(language, common, own, english, embed(english))
                chosen.save(self._file(language))
        for batch in _batches(cards, WORDS_A_REQUEST):
            self._strict.dictionary_forms(language, own_words(batch, language))
            embed(batch)

    def _warm_english(self, words: Sequence[str], progress: Progress) -> None:
        """English plays without any model, so nothing here is a cause to refuse."""
        rare = [word for word in map(reading, words) if word not in shipped_entries()][:MOST_WARMED]
        done = len(words) - len(rare)
        for batch in _batches(rare, ENGLISH_WORDS_A_REQUEST):
            progress(done, len(words))
            senses_of(batch, self._lookup)
            profile(batch, self._lookup)
            done += len(batch)
        progress(done, len(words))

    def _load(self, language: str) -> WordAI:
        saved = self._saved(language) if language in NAMES else None
        if saved is None:
            raise Refusal(
                self.why_unplayable(language) or _cannot_play(language, "Its file is damaged.")
            )
        bridge = Bridge(language, saved, self._lookup)
        ban = partial(LanguageTaboo, language, self._lookup)
        return WordAI(bridge, bridge, ban, Reading, DescriptionReader(bridge, language))

    def _saved(self, language: str) -> Vocabulary | None:
        file = self._file(language)
        try:
            return Vocabulary.load(file)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            log.warning("Discarding the vocabulary %s, which cannot be used (%r)", file, error)
            with contextlib.suppress(OSError):
                file.unlink()
            return None

    def _file(self, language: str) -> Path:
        return self._models.home / "languages" / f"{language}-{self._size}-{EDITION}.npz"


def _undescribed(cards: Sequence[str], said: Descriptions, language: str) -> list[str]:
    return [card for card in cards if card not in said or not words_of(said[card], language)]


def _why_never_playable(language: str) -> str | None:
    if language not in NAMES:
        return "The AI cannot play this pack, as it cannot tell what language it is in."
    if language in NO_WORD_LIST:
        return _cannot_play(language, "It has no list of that language's words to take clues from.")
    if language in NOT_IN_THE_MODEL:
        return _cannot_play(language, "Its multilingual model does not know that language.")
    if not (is_installed(MULTILINGUAL) and is_installed(WORD_LISTS)):
        return _cannot_play(language, NOT_INSTALLED)
    return None


def _cannot_play(language: str, cause: str) -> str:
    return f"The AI cannot play in {language_name(language)}. {cause}"


def _unsaved(error: OSError) -> str:
    return f"Its vocabulary could not be saved: {error.strerror or 'the disk may be full'}."


def _batches(texts: Sequence[str], size: int) -> list[Sequence[str]]:
    return [texts[start : start + size] for start in range(0, len(texts), size)]

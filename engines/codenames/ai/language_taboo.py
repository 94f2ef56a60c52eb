"""The clues that the AI must not give in a language other than English."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from engines.codenames.clue_rule import conflict
from engines.languages.bridge import usual_case
from engines.meaning.lookup import Lookup
from engines.words.emoji import without_emoji
from engines.words.inflections import ARTICLES, is_small_word
from engines.words.scripts import HAN, HANGUL, is_written_in, script
from engines.words.spelling import plain_words, without_marks

SAME_START = 3  # letters: GATO and GATITO, КОШКА and КОШАЧИЙ
SHORTEST_ROOT = 3
VOWELS = re.compile("[aeiouyıаеиоуыэюяіїєьъαεηιουωاويةוי]")
CACHED_WORDS = 20_000


class LanguageTaboo:
    """It bans whatever looks related, since a clue lost costs less than an argument."""

    def __init__(
        self, language: str, lookup: Lookup, visible: Sequence[str], used: Sequence[str]
    ) -> None:
        self._language, self._visible = language, visible
        # The dictionary form catches what no ending does: ЛЮДИ is a form of ЧЕЛОВЕК.
        forms = lookup.dictionary_forms(language, own_words(visible, language)).values()
        texts = [without_emoji(text) for text in (*visible, *forms)]
        words = {word for text in texts for word in _bare_words(text, language)}
        earlier = {word for clue in used for word in _bare_words(clue, language)}
        self._starts = {word[:SAME_START] for word in words | earlier}
        self._words = " ".join(words)
        self._roots = {_root(word) for word in words if _can_be_a_part(word)}
        self._skeletons = tuple({s for word in words if len(s := _skeleton(word)) > 1})
        self._characters = {char for char in self._words if script(char) == HAN}

    def allows(self, clue: str) -> bool:
        return not any(map(self._looks_related, _bare_words(clue, self._language))) and not any(
            conflict(clue, card, self._language) for card in self._visible
        )

    def _looks_related(self, word: str) -> bool:
        return (
            word[:SAME_START] in self._starts
            or not self._characters.isdisjoint(word)
            or (_can_be_a_part(word) and _root(word) in self._words)
            or any(root in word for root in self._roots)
            or _skeleton(word).startswith(self._skeletons)
        )


def own_words(cards: Sequence[str], language: str) -> list[str]:
    """The words on some cards that the language's dictionary may have."""
    words = (word for card in cards for word in usual_case(card, language).split())
    return [word for word in words if is_written_in(language, word)]


@lru_cache(CACHED_WORDS)
def _bare_words(text: str, language: str) -> tuple[str, ...]:
    words = plain_words(text, language)
    main = [word for word in words if not is_small_word(word, language)] or words
    article = ARTICLES.get(language, "")
    return tuple(without_marks(word).removeprefix(article) or word for word in main)


def _can_be_a_part(word: str) -> bool:
    return len(word) >= SHORTEST_ROOT or script(word[0]) in (HANGUL, "KANA", "DEVANAGARI")


def _root(word: str) -> str:
    """Without a last vowel, which forms and compounds change."""
    is_ending = VOWELS.match(word[-1]) or unicodedata.category(word[-1])[0] == "M"
    return word[:-1] if is_ending and len(word) > SHORTEST_ROOT else word


def _skeleton(word: str) -> str:
    """The first letter and the consonants, which stay when vowels change: ЛЕВ, ЛЬВИНЫЙ."""
    return word[0] + VOWELS.sub("", word[1:])

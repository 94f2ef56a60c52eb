"""Which language a list of words is in."""

import base64
import json
from collections.abc import Sequence
from statistics import fmean

from engines.meaning import lexicon
from engines.models.client import Models, ModelUnavailable
from engines.models.word_lists import WORD_LISTS, question, zipf_frequencies
from engines.words.emoji import reading, without_emoji
from engines.words.scripts import BY_SCRIPT, ENGLISH, HAN, KANA, LATIN, UNKNOWN, scripts_of
from engines.words.text import split_words, tidy

SAMPLE = 300  # entries
PLAINLY_ENGLISH = 0.8  # of the words are in the shipped lexicon
UNLISTED = 2.0  # the Zipf frequency taken for a word that a list lacks; lists end at 3
# A language displaces English when this share of the words are ten times commoner in it.
TELLING_SHARE = 0.4
ACCENTED_SHARE = 0.1  # more than English has, even on a menu
# For when there are no word lists. The first language whose letters appear is taken.
TELLING_LETTERS = {
    **{"uk": "іїєґ", "mk": "ѓќѕјљњ", "ru": "ыэё", "ur": "ٹڈڑںے", "fa": "پچژگکی", "vi": "ơưạảệốộ"},
    **{"pl": "łąężź", "cs": "řůě", "tr": "ğış", "hu": "őű", "ro": "șță", "pt": "ãõ", "es": "ñ"},
    **{"da": "æø", "sv": "å", "de": "ßäöü", "fr": "èêœçû"},
}


def detect(entries: Sequence[str], models: Models, descriptions: Sequence[str] = ()) -> str:
    """Invented names are in no language, so a pack of them is in that of its descriptions."""
    language = _detect(entries, models)
    if language in (ENGLISH, UNKNOWN) and 2 * len(descriptions) > len(entries):
        is_invented = _english_share(reading(" ".join(entries)).split() or [""]) < 1 / 2
        return _detect(descriptions, models) if is_invented else language
    return language


def _detect(entries: Sequence[str], models: Models) -> str:
    sample = entries[:: len(entries) // SAMPLE + 1]
    text = tidy(without_emoji(" ".join(sample)))
    words = [word for word in split_words(text) if scripts_of(word)]
    if not words:
        return ENGLISH  # emoji are read by their English names
    by_word = [scripts_of(word).most_common(1)[0][0] for word in words]
    main = max(by_word, key=lambda name: by_word.count(name))
    if main in (HAN, KANA) and KANA in scripts_of(text):
        return "ja"
    candidates = list(BY_SCRIPT.get(main, [UNKNOWN]))
    words = [word for word, name in zip(words, by_word, strict=True) if name == main]
    if len(candidates) == 1 or _english_share(words) >= PLAINLY_ENGLISH:
        return candidates[0]
    try:
        return _by_frequency(words, candidates, models)
    except ModelUnavailable:
        return _by_letters(words, candidates)


def _by_frequency(words: Sequence[str], candidates: Sequence[str], models: Models) -> str:
    answers = models.ask(WORD_LISTS, [question(zipf_frequencies, c, words) for c in candidates])
    zipfs = {
        language: [max(zipf, UNLISTED) for zipf in json.loads(base64.b64decode(answer))]
        for language, answer in zip(candidates, answers, strict=True)
    }
    best = max(candidates, key=lambda language: sum(zipfs[language]))
    if ENGLISH not in candidates:
        return best
    gains = (own - english for own, english in zip(zipfs[best], zipfs[ENGLISH], strict=True))
    if fmean(gain >= 1 for gain in gains) >= TELLING_SHARE:
        return best
    known_in_english = fmean(zipf > UNLISTED for zipf in zipfs[ENGLISH])
    if known_in_english >= 1 / 2 or not _looks_foreign(words):
        return ENGLISH
    return _by_letters(words, candidates) if best == ENGLISH else best


def _by_letters(words: Sequence[str], candidates: Sequence[str]) -> str:
    is_latin = candidates[0] in BY_SCRIPT[LATIN]
    if is_latin and not _looks_foreign(words):
        return ENGLISH
    letters = set("".join(words).lower())
    telling = (c for c, own in TELLING_LETTERS.items() if c in candidates and letters & set(own))
    return next(telling, UNKNOWN if is_latin else candidates[0])


def _looks_foreign(words: Sequence[str]) -> bool:
    accented = fmean(not word.isascii() for word in words)
    return accented >= ACCENTED_SHARE and _english_share(words) < 1 / 2


def _english_share(words: Sequence[str]) -> float:
    return fmean(word.lower() in lexicon.rows() for word in words)

"""Other languages' words, from wordfreq and simplemma. Only the worker loads those."""

import json
import math
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

from engines.words.scripts import ENGLISH, HAN, HANGUL, is_written_in, script
from engines.words.text import is_word_character

WORD_LISTS = "word lists"  # its name among the worker's models
FORMS_READ = 50_000
GRAMMAR_WORDS = 60  # in any language, the commonest words are of this kind
STRAY = 3  # a word this many times commoner in English is English
SHORTEST_WORD = {HAN: 1, HANGUL: 1, "ARABIC": 2, "HEBREW": 2, "DEVANAGARI": 2, "KANA": 2}
LONG_WORD = 8  # shorter ones, such as TIEFE, are nouns in their own right
LEMMA_CODES = {"sh": "hbs"}
NO_LEMMAS = frozenset({"ja", "ko", "ur", "vi", "zh"})


def consult(question: str) -> object:
    """The answer to a JSON list of a function's name and its arguments."""
    name, *arguments = json.loads(question)
    functions = (common_words, dictionary_form, is_listed, unlisted, zipf_frequencies)
    by_name: dict[str, Any] = {function.__name__: function for function in functions}
    return by_name[name](*arguments)


def question(function: Callable[..., object], *arguments: object) -> str:
    return json.dumps([function.__name__, *arguments])


def common_words(language: str) -> list[str]:
    """Dictionary forms as they are properly spelt, commonest first, counting all their forms."""
    listed = dict(islice(_frequencies(language), FORMS_READ))
    english = dict(_frequencies(ENGLISH))
    lemma_of = _lemmatiser(language)
    totals: defaultdict[str, float] = defaultdict(float)
    for form, frequency in listed.items():
        is_stray = english.get(form, 0) > STRAY * frequency
        if not is_stray and _is_word(form, language) and (lemma := lemma_of(form)):
            totals[lemma] += frequency
    grammar = set(islice(listed, GRAMMAR_WORDS))
    return [
        word
        for word in sorted(totals, key=lambda word: -totals[word])
        if _is_word(word, language)
        and (key := _as_listed(word, language)) in listed
        and key not in grammar
    ]


def dictionary_form(language: str, word: str) -> str:
    """What the word is a form of, in the spelling of `common_words`; else the word itself."""
    if language == "zh":
        return word.translate(_simplified_characters())
    return _lemmatiser(language)(_as_listed(word, language)) or word


def is_listed(language: str, word: str) -> bool:
    """Whether anybody writes the word, be it rare, slang or a name."""
    key = _as_listed(word, language)
    if language not in NO_LEMMAS and _lemmatiser(language)(key):
        return True
    return any(key == listed for listed, _ in _frequencies(language, "best"))


def unlisted(language: str, words: Sequence[str]) -> list[str]:
    """Those for which `is_listed` is false, in one reading of the list."""
    keys = {word: _as_listed(word, language) for word in words}
    missing = set(keys.values()).difference(word for word, _ in _frequencies(language, "best"))
    has_lemma = _lemmatiser(language) if language not in NO_LEMMAS else lambda key: None
    return [word for word, key in keys.items() if key in missing and not has_lemma(key)]


def zipf_frequencies(language: str, words: Sequence[str]) -> list[float]:
    """How common each word is: 3 for once in a million words, 6 for once in a thousand, or 0."""
    keys = [_as_listed(word, language) for word in words]
    wanted = set(keys)
    # English is the language to beat, so its rare names and slang count too.
    size = "large" if language == ENGLISH else "small"
    found = {word: share for word, share in _frequencies(language, size) if word in wanted}
    return [9 + math.log10(found[key]) if key in found else 0 for key in keys]


def _frequencies(language: str, size: str = "small") -> Iterator[tuple[str, float]]:
    """Commonest first. Read afresh, as wordfreq's own functions keep every list for good."""
    import wordfreq

    bands = wordfreq.read_cBpack(wordfreq.available_languages(size)[language])
    for centibels, band in enumerate(bands):
        share = wordfreq.cB_to_freq(-centibels)
        yield from ((word, share) for word in band)


def _as_listed(word: str, language: str) -> str:
    from wordfreq.preprocess import preprocess_text

    listed: str = preprocess_text(word, language)
    return listed.translate(_simplified_characters()) if language == "zh" else listed


@lru_cache(1)
def _simplified_characters() -> dict[int, str]:
    # wordfreq.chinese has this table, but cannot be imported without a tokeniser.
    import gzip

    import msgpack  # type: ignore[import-untyped]
    from wordfreq.util import data_path

    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        table: dict[int, str] = msgpack.load(file, raw=False, strict_map_key=False)
    return table


def _is_word(word: str, language: str) -> bool:
    return (
        is_written_in(language, word)
        and all(is_word_character(char) and not char.isdigit() for char in word)
        and len(word) >= SHORTEST_WORD.get(script(word[0]), 3)
        and not (language == "ja" and _is_japanese_fragment(word))
    )


def _is_japanese_fragment(word: str) -> bool:
    """The list cuts verbs from their endings (食べ, 走っ), and has the endings as words."""
    hiragana = ["HIRAGANA" in unicodedata.name(char, "") for char in word]
    return all(hiragana) or (hiragana[-1] and word[-1] not in "うくぐすつぬぶむるい")


@lru_cache(1)
def _lemmatiser(language: str) -> Callable[[str], str | None]:
    """From wordfreq's spelling to the dictionary form; None for what the dictionary lacks."""
    if language in NO_LEMMAS:
        return lambda word: word
    from simplemma.strategies import DictionaryLookupStrategy
    from simplemma.strategies.dictionaries import StreamDictionaryFactory

    dictionary = DictionaryLookupStrategy(StreamDictionaryFactory())

    def lemma_of(word: str) -> str | None:
        spellings = _spellings(word, language)
        lemmas = [dictionary.get_lemma(s, LEMMA_CODES.get(language, language)) for s in spellings]
        if language == "de" and len(word) >= LONG_WORD and lemmas[1] == word.rstrip("mnrs")[:-1]:
            return lemmas[1]  # WELTWEITE is listed as a noun, but is met as a form of WELTWEIT
        own = (lemma for lemma, spelt in zip(lemmas, spellings, strict=True) if lemma == spelt)
        return next(own, None) or next(filter(None, lemmas), None)

    return lemma_of


def _spellings(word: str, language: str) -> list[str]:
    """wordfreq folds case, which loses German's capitals and ß, and Greek's final sigma."""
    if language == "de":
        return [s for w in (word, word.replace("ss", "ß")) for s in (w.capitalize(), w)]
    return [word[:-1] + "ς" if word.endswith("σ") else word]

"""Which words get a shipped vector, and which of them the AI may give as clues."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import Any

from wonderwords import is_profanity
from wordfreq import top_n_list, zipf_frequency

from engines.meaning.lexicon import COMMON_WORDS
from engines.shipped import read_lines

CLUE_WORDS = 10_000  # before the exclusions are taken out
FUNCTION_WORDS = 100  # the very commonest words (THE, WAS, JUST) say nothing as clues
CRUDE_DOMAINS = {"obscenity.n.02", "ethnic_slur.n.01", "disparagement.n.01"}
HYPHENATED_ZIPF = 2.0
KINGDOMS = {"noun.animal": "animal", "noun.plant": "plant or food", "noun.food": "plant or food"}


def lexicon_words(extra: Iterable[str]) -> list[str]:
    """The commonest words, names and slang included, then any of `extra` that they lack."""
    plain = [word for word in top_n_list("en", 2 * COMMON_WORDS) if re.fullmatch("[a-z]{2,}", word)]
    common = plain[:COMMON_WORDS]
    return common + sorted(set(extra) - set(common))


def clue_words(words: Sequence[str], associates: Set[str], wordnet: Any) -> list[str]:
    """The commonest dictionary words, and common words that association lists vouch for."""
    common = words[FUNCTION_WORDS:COMMON_WORDS]
    chosen = set([word for word in common if _is_good_clue(word, wordnet)][:CLUE_WORDS])
    chosen |= {word for word in associates if len(word) > 2 and not is_profanity(word)}
    chosen -= set(read_lines("lexicon/excluded.txt"))
    return [word for word in common if word in chosen]


def _is_good_clue(word: str, wordnet: Any) -> bool:
    if len(word) < 3 or not re.search("[aeiouy]", word) or is_profanity(word):
        return False
    lemmas = [
        lemma
        for lemma in wordnet.lemmas(word)
        if lemma.synset().pos() != "r" and not lemma.name().isupper()
    ]
    if not lemmas or _is_inflected(word, lemmas, wordnet):
        return False
    if any(domain.name() in CRUDE_DOMAINS for domain in lemmas[0].synset().usage_domains()):
        return False
    return not all(_is_surname(lemma) for lemma in lemmas)


def _is_inflected(word: str, lemmas: Sequence[Any], wordnet: Any) -> bool:
    """GLASSES, TAKEN and BIGGER are; WEDDING and GROUND are nouns in their own right."""

    def has_base(pos: str) -> bool:
        return any(
            zipf_frequency(base, "en") > zipf_frequency(word, "en") - 1
            for base in wordnet._morphy(word, pos)
            if base != word and len(base) > 2
        )

    if word.endswith("s") and not word.endswith("ss") and has_base("n"):
        return True
    nouns = [lemma for lemma in lemmas if lemma.synset().pos() == "n"]
    if word.endswith("ing") and has_base("v"):
        return not any(lemma.count() > 1 for lemma in nouns)
    return not nouns and (has_base("v") or has_base("a"))


def _is_surname(lemma: Any) -> bool:
    synset = lemma.synset()
    return bool(synset.instance_hypernyms()) and synset.lexname() == "noun.person"


def hyphenated_words(wordnet: Any) -> list[str]:
    """Dictionary words with a hyphen, except those that are also written as two words."""
    names = set(wordnet.all_lemma_names())
    return sorted(
        name
        for name in names
        if re.fullmatch("[a-z]+(-[a-z]+)+", name)
        and name.replace("-", "_") not in names
        and zipf_frequency(name, "en") >= HYPHENATED_ZIPF
    )


def kingdom_lines(words: Sequence[str], wordnet: Any) -> list[str]:
    """The words whose main sense is an animal, and those whose main sense is a plant or food."""
    members: dict[str, list[str]] = {kingdom: [] for kingdom in KINGDOMS.values()}
    for word in words:
        senses = [sense for sense in wordnet.synsets(word, "n") if not sense.instance_hypernyms()]
        # WordNet's first TIGER is a fierce person.
        names = [sense.lexname() for sense in senses if sense.lexname() != "noun.person"]
        if names and names[0] in KINGDOMS and " " not in word:
            members[KINGDOMS[names[0]]].append(word)
    return [f"{kingdom}: {' '.join(found)}" for kingdom, found in members.items()]

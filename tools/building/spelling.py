"""Builds `data/spelling`: real words and their frequencies, other spellings of them, and names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Set
from importlib.resources import files
from pathlib import Path
from typing import Any

from wordfreq import iter_wordlist, zipf_frequency

from engines.shipped import DATA, read_lines
from engines.words.dictionary import IN_DICTIONARY, ONLY_SEEN
from engines.words.text import tokens
from tools.building.files import write_lines
from tools.building.wordnet import open_wordnet

FOLDER = DATA / "spelling"
PLAIN = re.compile("[a-z]{2,}")
RAREST_SEEN = 1.2  # below this, being seen says little more of a word than not being seen
RARER_MISSPELLED = 1.0  # a spelling that is more than a tenth as common as the right one is a name
RAREST_BRITISH = 1.5
BRITISH_PATTERNS = (
    *(
        ("our", "or"),
        ("is(?=e|ing|ation)", "iz"),
        ("ys(?=e|ing)", "yz"),
        ("(?<=[tb])re(?=s?$)", "er"),
    ),
    *(("ll(?=ed|ing|er|or|ous)", "l"), ("[ao]e(?=...)", "e"), ("ence(?=s?$)", "ense")),
    ("ogue(?=s?$)", "og"),
)
NAMESAKES = 3  # an ordinary word is a given name too if this many people have it: BILL, not BIG


def build_spelling(home: Path) -> None:
    wordnet = open_wordnet(home)
    ordinary = {*read_lines("ghost/enable.txt"), *read_lines("ghost/supplement.txt")}
    headwords = set(filter(PLAIN.fullmatch, wordnet.all_lemma_names()))
    real = ordinary | headwords
    zipf = {word: zipf_frequency(word, "en") for word in {*real, *iter_wordlist("en")}}
    zipf = {word: zipf[word] for word in sorted(zipf) if PLAIN.fullmatch(word)}
    misspellings = dict(_misspellings(zipf, real)) | _corrections("misspelled")
    british = dict(_british(zipf, wordnet)) | _corrections("british")
    common = set(read_lines("lexicon/words.txt"))
    forms = dict(_forms(ordinary - headwords - common, common, wordnet))
    for name, table in (("misspellings", misspellings), ("british", british), ("forms", forms)):
        write_lines(FOLDER / f"{name}.txt", _grouped({k: v for k, v in table.items() if k != v}))
    usages = {
        word: f"{IN_DICTIONARY if word in real else ONLY_SEEN} {frequency:.1f}"
        for word, frequency in zipf.items()
        if (word in real or frequency >= RAREST_SEEN) and misspellings.get(word, word) == word
    }
    write_lines(FOLDER / "words.txt", _grouped(usages))
    _build_names(ordinary, wordnet)


def _grouped(table: Mapping[str, str]) -> list[str]:
    """A line for each value, followed by its keys."""
    groups = defaultdict(list)
    for word in sorted(table):
        groups[table[word]].append(word)
    return [" ".join([heading, *groups[heading]]) for heading in sorted(groups)]


def _corrections(kind: str) -> dict[str, str]:
    lines = map(str.split, read_lines("spelling/corrections.txt"))
    return {typed: usual for listed, typed, usual in lines if listed == kind}


def _misspellings(zipf: Mapping[str, float], real: Set[str]) -> Iterator[tuple[str, str]]:
    """Those of codespell's that people write so often that they could pass for words."""
    for line in (files("codespell_lib") / "data/dictionary.txt").read_text("utf-8").splitlines():
        typed, _, fixes = line.partition("->")
        meant = max(fixes.split(","), key=lambda fix: zipf.get(fix.strip(), 0)).strip()
        is_rarer = RAREST_SEEN <= zipf.get(typed, 0) <= zipf.get(meant, 0) - RARER_MISSPELLED
        if is_rarer and typed not in real:
            yield typed, meant


def _british(zipf: Mapping[str, float], wordnet: Any) -> Iterator[tuple[str, str]]:
    """COLOUR means what COLOR does, but FOUR does not mean what FOR does."""
    for word in (word for word in zipf if zipf[word] >= RAREST_BRITISH):
        for pattern, american in BRITISH_PATTERNS:
            other = re.sub(pattern, american, word)
            if other != word and zipf.get(other, 0) >= max(RAREST_BRITISH, zipf[word] - 1):
                senses = set(wordnet.synsets(word))
                if senses and senses <= set(wordnet.synsets(other)):
                    yield word, other


def _forms(rare: Set[str], common: Set[str], wordnet: Any) -> Iterator[tuple[str, str]]:
    """Rare inflections of common words: WALRUSES, JUGGLED."""
    for word in rare:
        bases = (base for pos in "nva" for base in wordnet._morphy(word, pos) if base in common)
        if base := next(bases, None):
            yield word, base


def _build_names(ordinary: Set[str], wordnet: Any) -> None:
    """WordNet's names of several words, and the first and last names of its people."""
    names, first, last = set(), Counter[str](), set()
    for sense in wordnet.all_synsets("n"):
        is_person = sense.instance_hypernyms() and sense.lexname() == "noun.person"
        for name in sense.lemma_names():
            words, parts = tokens(name.replace("_", " ")), name.split("_")
            if len(parts) > 1 and parts[0][0].isupper() and parts[-1][0].isupper():
                names.add("".join(words))
                if is_person:
                    first[words[0]] += 1
                    last.add(words[-1])
    given = {name for name, people in first.items() if name not in ordinary or people >= NAMESAKES}
    kinds = {"whole": names, "first": filter(PLAIN.fullmatch, given), "last": last}
    write_lines(FOLDER / "names.txt", (" ".join([k, *sorted(v)]) for k, v in kinds.items()))

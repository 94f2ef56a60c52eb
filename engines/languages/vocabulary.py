"""A language's clue vocabulary: how it is chosen, and its file."""

import fnmatch
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from engines.languages.translation import Translator, hubness
from engines.meaning import lexicon
from engines.shipped import read_lines
from engines.vectors import Floats, quantise, unit
from engines.words.forms import english_forms

CANDIDATES = 9000
EDITION = 2  # in the file's name: raise it when the choice changes, and vocabularies are remade
GRAMMAR_WORDS = 400  # English's commonest
LEAST_CLARITY = 0.48  # below this, many translations are mere lookalikes
LEAST_CLARITY_OF_NAME = 0.6  # most names have no translation, and are read as a lookalike
SAME_START = 3


@dataclass(frozen=True)
class Vocabulary:
    clues: Sequence[str]  # commonest first
    vectors: Floats  # centred
    translator: Translator

    def save(self, file: Path) -> None:
        """All or nothing, as another process may be reading it."""
        file.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder) / file.name
            np.savez(
                draft,
                clues=np.array(self.clues),
                vectors=quantise(self.vectors),
                # Words and not rows, since a new version may have another lexicon.
                english_words=np.array([lexicon.words()[row] for row in self.translator.rows]),
                english=quantise(self.translator.english),
                centre=self.translator.centre,
                hubness=self.translator.hubness,
            )
            draft.replace(file)

    @classmethod
    def load(cls, file: Path) -> "Vocabulary":
        with file.open("rb") as opened, np.load(opened) as saved:
            rows = np.array([lexicon.rows()[word] for word in saved["english_words"].tolist()])
            translator = Translator(rows, unit(saved["english"]), saved["centre"], saved["hubness"])
            return cls(saved["clues"].tolist(), unit(saved["vectors"]), translator)


def english_words(size: int) -> list[str]:
    """What a word may be translated to.

    Words that are never clues are among them, so that their translations can be told and dropped.
    """
    clues = lexicon.clue_words()[: size * len(lexicon.clue_words()) // CANDIDATES]
    grammar = lexicon.words()[:GRAMMAR_WORDS]
    unfit = (*read_lines("lexicon/excluded.txt"), *read_lines("ghost/crude.txt"))
    last = lexicon.rows()[clues[-1]]
    common_unfit = [word for word in unfit if lexicon.rows().get(word, last) < last]
    return list(dict.fromkeys([*clues, *read_lines("codenames/deck.txt"), *grammar, *common_unfit]))


def choose(
    language: str, words: Sequence[str], vectors: Floats, english: Sequence[str], theirs: Floats
) -> Vocabulary:
    """Of a language's common words, those that the model clearly reads as a good English clue."""
    centre, english_vectors = vectors.mean(axis=0), unit(theirs - theirs.mean(axis=0))
    own = unit(vectors - centre)
    rows = np.array([lexicon.rows()[word] for word in english])
    translator = Translator(rows, english_vectors, centre, hubness(english_vectors, own))
    found = translator.translate(own)
    is_name = [language != "de" and word != word.lower() for word in words]
    least = np.where(is_name, LEAST_CLARITY_OF_NAME, LEAST_CLARITY)
    clear = np.isin(found.rows[:, 0], lexicon.clue_rows()) & (found.clarity >= least)
    is_crude, meanings = crude_word_matcher(language), lexicon.words()
    kept: dict[tuple[str, str], int] = {}
    for index in np.flatnonzero(clear).tolist():
        if not is_crude(word := words[index].lower()):
            # Of relatives with one meaning, such as МОРЕ and МОРСКОЙ, the commonest is enough.
            meaning = min(english_forms().stems(meanings[found.rows[index, 0]]), key=len)
            kept.setdefault((word[:SAME_START], meaning), index)
    chosen = list(kept.values())
    return Vocabulary([words[index] for index in chosen], own[chosen], translator)


def crude_word_matcher(language: str) -> Callable[[str], object]:
    lines = (line.split(": ") for line in read_lines("languages/crude.txt"))
    patterns = [p for codes, listed in lines if language in codes.split() for p in listed.split()]
    return re.compile("|".join(map(fnmatch.translate, patterns)) or "(?!)").match

"""Builds `data/lexicon`: the word lists, their vectors and their forms."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from engines.semantics.associations import associations
from engines.semantics.encoders import MINILM
from engines.semantics.vectors import quantise, unit
from engines.semantics.wordnet import open_wordnet
from engines.shipped import read_lines
from tools.building import vocabulary
from tools.building.embeddings import embed_all
from tools.building.word_forms import Analyser, table_lines


def build_lexicon(folder: Path, home: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    wordnet = open_wordnet(home)
    associates = {word for senses in associations().values() for sense in senses for word in sense}
    words = vocabulary.lexicon_words(
        [*read_lines("codenames/deck.txt"), *associations(), *associates]
    )
    vectors = embed_all(MINILM, words, home)
    centre = vectors[: vocabulary.COMMON_WORDS].mean(axis=0)
    bases, compounds = Analyser(words, unit(vectors - centre), wordnet).tables()

    write_lines(folder / "words.txt", words)
    write_lines(folder / "clues.txt", vocabulary.clue_words(words, associates, wordnet))
    write_lines(folder / "hyphenated.txt", vocabulary.hyphenated_words(wordnet))
    write_lines(folder / "bases.txt", table_lines(bases))
    write_lines(folder / "compounds.txt", table_lines(compounds))
    np.save(folder / "minilm.npy", quantise(vectors - centre))
    np.save(folder / "minilm-centre.npy", centre)


def write_lines(file: Path, lines: Iterable[str]) -> None:
    file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8", newline="\n")

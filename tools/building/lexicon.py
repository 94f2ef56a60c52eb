"""Builds `data/lexicon`: the word lists, their forms, their vectors and their senses."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.meaning.associations import associations
from engines.meaning.lexicon import COMMON_WORDS
from engines.models.encoders import MINILM, MODELS, encode
from engines.models.wordnet import entry
from engines.shipped import DATA, read_lines
from engines.vectors import Floats, quantise, unit
from tools.building import vocabulary
from tools.building.context_vectors import context_vectors
from tools.building.files import write_lines
from tools.building.linking import link
from tools.building.word_forms import Analyser, table_lines
from tools.building.wordnet import open_wordnet

FOLDER = DATA / "lexicon"
WIDEST = 384  # wider vectors are cut to their main components, at no cost in agreement
REDUCED = 256


def build_lexicon(home: Path) -> None:
    wordnet = open_wordnet(home)
    cards = sorted({*read_lines("codenames/deck.txt"), *associations("cards-*")})
    words = vocabulary.lexicon_words([*cards, *associations(), *_associates("*")])
    clues = vocabulary.clue_words(words, _associates("cards-*"), wordnet)
    write_lines(FOLDER / "words.txt", words)
    write_lines(FOLDER / "clues.txt", clues)
    write_lines(FOLDER / "hyphenated.txt", vocabulary.hyphenated_words(wordnet))
    write_lines(FOLDER / "kingdoms.txt", vocabulary.kingdom_lines(words, wordnet))

    vectors = build_vectors(words, np.flatnonzero(np.isin(words, clues)), home)
    bases, compounds = Analyser(words, vectors["minilm"], wordnet).tables()
    write_lines(FOLDER / "bases.txt", table_lines(bases))
    write_lines(FOLDER / "compounds.txt", table_lines(compounds))
    build_senses(cards, home)


def build_vectors(
    words: Sequence[str], clue_rows: NDArray[np.intp], home: Path
) -> dict[str, Floats]:
    vectors = {}
    for space, model in MODELS.items():
        raw = _embed_all(model, words, home)
        centre = raw[:COMMON_WORDS].mean(axis=0)
        centred = raw - centre
        if raw.shape[1] > WIDEST:
            centred = centred @ _main_components(centred[:COMMON_WORDS])
        if model == MINILM:
            np.save(FOLDER / f"{space}-centre.npy", centre)
        np.save(FOLDER / f"{space}.npy", quantise(centred))
        vectors[space] = unit(centred)
    linked, neighbours, listed, hubness = link(
        words, unit(np.hstack(list(vectors.values()))), clue_rows
    )
    np.save(FOLDER / "linked.npy", quantise(linked @ _main_components(linked[clue_rows])))
    np.save(FOLDER / "gpt2.npy", quantise(context_vectors(words, linked, clue_rows, home)))
    np.save(FOLDER / "neighbours.npy", neighbours)
    np.save(FOLDER / "hubness.npy", hubness)
    np.save(FOLDER / "listed-neighbours.npy", listed)
    return vectors


def build_senses(cards: Sequence[str], home: Path) -> None:
    glosses: list[str] = []
    lines = []
    for card in cards:
        found = dict(entry(card))
        found["rows"] = [len(glosses), len(glosses) + len(found["glosses"])]
        glosses += found.pop("glosses")
        lines.append(f"{json.dumps(card)}:{json.dumps(found, separators=(',', ':'))}")
    write_lines(FOLDER / "senses.json", ["{", ",\n".join(lines), "}"])
    raw = _embed_all(MINILM, glosses, home)
    np.save(FOLDER / "glosses-centre.npy", raw.mean(axis=0))
    np.save(FOLDER / "glosses.npy", quantise(raw - raw.mean(axis=0)))


def _embed_all(model: str, texts: Sequence[str], home: Path) -> Floats:
    """With a cache, so that a rebuild pays only for the new texts."""
    file = home / "build" / f"{model.rpartition('/')[2]}.npz"
    known: dict[str, Floats] = {}
    if file.exists():
        with np.load(file) as saved:
            names = saved["texts"].tobytes().decode().split("\n")
            known = dict(zip(names, saved["vectors"], strict=True))
    if new := sorted(set(texts) - known.keys()):
        known.update(zip(new, encode(model, new, home, progress=True), strict=True))
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".partial.npz")
        joined = np.frombuffer("\n".join(known).encode(), np.uint8)
        np.savez(partial, texts=joined, vectors=np.array(list(known.values())))
        partial.replace(file)
    return np.array([known[text] for text in texts])


def _associates(files: str) -> set[str]:
    return {word for senses in associations(files).values() for sense in senses for word in sense}


def _main_components(vectors: Floats) -> Floats:
    _, axes = np.linalg.eigh((vectors.T @ vectors).astype(float))
    return axes[:, : -REDUCED - 1 : -1].astype(np.float32)

"""The evidence that tiles belong together, by name.

A *likeness* is a 16 by 16 table of pairs. An *affinity* has a row for each tile and a column for
each *hub*: something that a whole group could have in common, such as a topic or a missing word.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engines.connections.solver import lists, tables, wordplay
from engines.connections.solver.knowledge import Knowledge
from engines.meaning import lexicon
from engines.meaning.book import LEVELS, Grade, book
from engines.meaning.references import cards_for
from engines.vectors import Floats, unit
from engines.words.forms import english_forms
from engines.words.text import tokens

Named = Iterator[tuple[str, Floats]]

TOPIC_SPACES = ("linked", "mpnet")
WORDPLAY_TOPICS = 6000  # the commonest clue words; a tile has many readings to compare
STEM_SHARE = 0.6  # of a phrase's strength, for another form of its word
TIE_BONUS = 0.12  # the cosine that a listed tie to a topic is worth
TAG_KINDS = ("near", "kind", "word")
ENDINGS = ("s", "ing", "ed", "er", "y")


@dataclass(frozen=True)
class Evidence:
    likenesses: dict[str, Floats]
    affinities: dict[str, Floats]
    traits: dict[str, Floats]  # a number for each tile


def gather(known: Knowledge) -> Evidence:
    """Names that start with `tag` or `gloss` are there only if the worker could be asked."""
    evidence = Evidence({}, {}, dict(_traits(known.texts)))
    likenesses, affinities = evidence.likenesses, evidence.affinities
    for space, vectors in known.vectors.items():
        likenesses[space] = vectors @ vectors.T
    likenesses.update(_spelling(known.texts))
    for space in TOPIC_SPACES:
        affinities[f"topic {space}"] = known.vectors[space] @ lexicon.clue_vectors(space).T
    affinities.update(_partners(known))
    affinities.update(_graded(known.texts))
    affinities.update(lists.affinities(known))
    # One tile of a group is often known by its vector, another by a phrase, a third by WordNet.
    affinities["any topic"] = affinities["topic linked"] + TIE_BONUS * affinities.pop("tie")
    for play in wordplay.PLAYS:
        readings = [wordplay.readings(play, text) for text in known.texts]
        vectors_of = [unit(lexicon.table("linked")[rows]) for rows in readings]
        likenesses[play] = closest_pairs(vectors_of, vectors_of)
        affinities[play] = _closest(vectors_of, lexicon.clue_vectors("linked")[:WORDPLAY_TOPICS])
        words = [[lexicon.words()[row] for row in rows] for rows in readings]
        affinities[f"{play} list"] = _shared(np.stack([lists.holding(each) for each in words]))
    if known.tags is not None:
        _add_tags(evidence, known.texts, known.tags)
    if known.glosses is not None:
        _add_glosses(evidence, known.vectors["minilm"], known.glosses)
    return evidence


def _closest(sets: Sequence[Floats], targets: Floats) -> Floats:
    """For each set of vectors and each target, the greatest cosine; 0 at the least."""
    cosines = np.concatenate([each.reshape(-1, targets.shape[1]) for each in sets]) @ targets.T
    parts = np.split(cosines, np.cumsum([len(each) for each in sets])[:-1])
    return np.stack([part.max(axis=0, initial=0) for part in parts])


def closest_pairs(sets: Sequence[Floats], others: Sequence[Floats]) -> Floats:
    cosines = _closest(sets, np.concatenate(others))
    parts = np.split(cosines, np.cumsum([len(each) for each in others])[:-1], axis=1)
    return np.stack([part.max(axis=1, initial=0) for part in parts], axis=1)


def _partners(known: Knowledge) -> Named:
    """Hubs that are words: those that complete a phrase, and those that come to mind."""
    associated = np.zeros((len(known.texts), len(lexicon.rows())), np.float32)
    for row, text in zip(associated, known.texts, strict=True):
        for word in {text, *english_forms().stems(text)}:
            row[tables.associates().get(word, [])] = 1
    yield "associate", _shared(associated)
    ties = np.zeros_like(associated)
    for place, name in enumerate(("before", "after")):
        strengths = np.stack([_phrase_partners(text, place) for text in known.texts])
        yield name, _shared(strengths)
        # The table lacks many phrases, so a tile that is merely near the word gets some credit.
        hubs = np.flatnonzero((strengths > 0).sum(axis=0) > 1)
        nearness = known.vectors["linked"] @ unit(lexicon.table("linked")[hubs]).T
        credit = strengths[:, hubs] + associated[:, hubs] / 2 + nearness
        yield f"{name} or near", np.asarray(credit / 2, np.float32)
        ties = np.maximum(ties, strengths)
    yield "tie", (ties + associated)[:, lexicon.clue_rows()]


def _graded(texts: Sequence[str]) -> Named:
    """Hubs from Codenames: clues that point to the tiles, and cards that the tiles point to."""
    rows = [book().rows.get(text, -1) for text in texts]
    yield "clue", _shared(LEVELS[book().table[rows]] / LEVELS.max())
    grades = book().table[:, [book().nearest_column(text) for text in texts]].T
    for own, text in zip(grades, texts, strict=True):
        own[[book().rows[card] for card in cards_for(text)]] = Grade.REFERENCE
    yield "card", _shared(LEVELS[grades] / LEVELS.max())


def _phrase_partners(text: str, place: int) -> Floats:
    strengths = tables.phrase_partners(text, place)
    for stem in english_forms().stems(text) - {text}:
        strengths = np.maximum(strengths, STEM_SHARE * tables.phrase_partners(stem, place))
    return strengths


def _shared(affinity: Floats) -> Floats:
    return affinity[:, (affinity > 0).sum(axis=0) > 1]


def _add_tags(
    evidence: Evidence, texts: Sequence[str], tags: Sequence[Mapping[str, float]]
) -> None:
    tags = [{**own, f"word:{text}": 1} for text, own in zip(texts, tags, strict=True)]
    every = sorted({tag for own in tags for tag in own})
    table = np.array([[own.get(tag, 0) for tag in every] for own in tags], np.float32)
    weighted = table * np.array([tables.rarity(tag) for tag in every], np.float32)
    kinds = np.array([tag.partition(":")[0] for tag in every])
    for kind in TAG_KINDS:
        evidence.affinities[f"tag {kind}"] = _shared(weighted[:, kinds == kind])
    for kind in (*TAG_KINDS, "field"):
        vectors = unit(weighted[:, kinds == kind])
        evidence.likenesses[f"tag cosine {kind}"] = np.sqrt(vectors @ vectors.T)
    evidence.affinities["tag field"] = _shared(weighted[:, kinds == "field"])
    named = np.zeros_like(evidence.affinities["any topic"])
    for column, tag in enumerate(every):
        if tag in _topic_tags():
            named[:, _topic_tags()[tag]] = weighted[:, column]
    evidence.affinities["tag topic"] = evidence.affinities["any topic"] + 2 * TIE_BONUS * named
    evidence.traits["tag count"] = np.log1p((table > 0).sum(axis=1), dtype=np.float32)
    for part in ("noun", "verb", "adj"):
        fields = [tag.startswith(f"field:{part}") for tag in every]
        evidence.traits[f"tag {part}"] = table[:, fields].max(axis=1, initial=0)


@cache
def _topic_tags() -> dict[str, int]:
    return {f"word:{word}": column for column, word in enumerate(lexicon.clue_words())}


def _add_glosses(evidence: Evidence, own: Floats, glosses: Sequence[Floats]) -> None:
    """A tile is as near as its nearest sense: puzzles like the ones that a word's vector hides."""
    senses = [
        each.reshape(-1, len(vector)) if each.size else vector[None]
        for vector, each in zip(own, glosses, strict=True)
    ]
    evidence.likenesses["gloss"] = closest_pairs(senses, senses)
    to_word = _closest(senses, own)
    evidence.likenesses["gloss to word"] = np.maximum(to_word, to_word.T)
    evidence.likenesses["gloss both ways"] = np.minimum(to_word, to_word.T)
    topics = _closest(senses, lexicon.clue_vectors("minilm"))
    evidence.affinities["gloss topic"] = topics
    evidence.affinities["gloss and word topic"] = (topics + evidence.affinities["topic linked"]) / 2
    if "tag topic" in evidence.affinities:
        evidence.affinities["gloss and tag topic"] = (topics + evidence.affinities["tag topic"]) / 2
    evidence.affinities["gloss sense"] = np.minimum(_closest(senses, np.concatenate(senses)), 0.6)


def _spelling(texts: Sequence[str]) -> Named:
    keys = {
        "same start": [text[:3] for text in texts],
        "same end": [text[-3:] for text in texts],
        "same last letter": [text[-1:] for text in texts],
        "same length": [str(len(text)) for text in texts],
        "same letters": ["".join(sorted(text)) for text in texts],
    }
    for name, values in keys.items():
        yield name, np.equal.outer(np.array(values), np.array(values)).astype(np.float32)


def _traits(texts: Sequence[str]) -> Named:
    rows = lexicon.rows()
    traits: dict[str, Sequence[float]] = {
        "length": [np.log1p(len(text)) for text in texts],
        "rarity": [np.log(100 + rows.get(text, 2 * len(rows))) for text in texts],
        "phrase": [len(tokens(text)) > 1 for text in texts],
        "compound": [bool(english_forms().parts(text)) for text in texts],
        "palindrome": [text == text[::-1] for text in texts],
        "has homophone": [text in tables.homophones() for text in texts],
        **{f"ends {end}": [text.endswith(end) for text in texts] for end in ENDINGS},
    }
    for name, values in traits.items():
        yield name, np.array(values, np.float32)

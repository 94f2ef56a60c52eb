"""What is computed once for a deck, so that it plays with no model loaded."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.listener import SCORE_STEP
from engines.models.client import is_installed
from engines.models.encoders import MINILM, WORDLLAMA, encode
from engines.models.word_cache import WordCache
from engines.pictures.deck import Card
from engines.pictures.earth_mover import all_pairs
from engines.pictures.keywords import Keywords, keyword_tables, keywords
from engines.shipped import read_lines
from engines.vectors import Bytes, Floats, quantise, unit

Progress = Callable[[int, int], None]

CAPTIONS_AT_ONCE = 256
PAIRS_PER_CAPTION = 10_000  # this many distances take as long as embedding a caption

# The keywords' share, and logits for each unit of cosine. No two symbols show the same thing, so
# they have fewer words in common.
FOR_SCENES, FOR_SYMBOLS = (2 / 3, 7.0), (1 / 2, 8.3)
MOST_SHARED_WORDS = 2500
PICTURES_PER_NEIGHBOUR = 160  # only a large deck has others that are really like a picture
BORROWED = 0.5  # the weight of the neighbours' mean, against the picture's own keywords
# In a photo, people match things rather than colours and actions, and any person with any other.
NOT_A_THING, A_KIND_OF_PERSON, ANY_PERSON = 0.4, 0.2, 3.4
MENTIONS = 0.35  # an exponent: what one caption in five names is there all the same
AGREEMENT = 0.5  # an exponent: how much more a word counts if captions agree on it
ROWS_AT_ONCE = 512


def compute_tables(
    cards: Sequence[Card],
    home: Path,
    progress: Progress,
    clue_words: Mapping[str, Sequence[str]] | None = None,
) -> dict[str, np.ndarray]:
    """The deck's tables by name. `progress` is told how much is done, out of how much.

    `clue_words` has, by id, what a picture calls to mind beyond its captions.
    """
    captions = sum(len(card.captions) for card in cards)
    total = captions + len(cards) ** 2 // PAIRS_PER_CAPTION
    sets = embed_captions(cards, home, lambda done: progress(done, total))
    scores = score_table(sets, lambda pairs: progress(captions + pairs // PAIRS_PER_CAPTION, total))
    means = np.array([vectors.mean(axis=0) for vectors in sets])
    found = [keywords(card, (clue_words or {}).get(card.id, ())) for card in cards]
    meanings = [means]
    if is_installed(WORDLLAMA):  # it has no wheels for Arm Linux or Python 3.14
        static = [_encode(WORDLLAMA, card.captions, home).mean(axis=0) for card in cards]
        meanings.append(np.array(static))
    tables = {
        "scores": scores,
        "links": link_table(meanings, found, scenes=clue_words is None),
        "meanings": quantise(means - lexicon.table("minilm-centre")),
        **keyword_tables(found),
    }
    progress(total, total)
    return tables


def embed_captions(
    cards: Sequence[Card], home: Path, progress: Callable[[int], None]
) -> list[Floats]:
    """Each card's caption vectors. They are kept on disk, so a second build skips this."""
    cache = WordCache(home / "cache" / "captions.db")
    texts = [caption for card in cards for caption in card.captions]
    known = cache.read(MINILM, set(texts))
    new = sorted(set(texts) - known.keys())
    for start in range(0, len(new), CAPTIONS_AT_ONCE):
        batch = new[start : start + CAPTIONS_AT_ONCE]
        vectors = _encode(MINILM, batch, home)
        fresh = {text: row.tobytes() for text, row in zip(batch, vectors, strict=True)}
        cache.write(MINILM, fresh)
        known |= fresh
        progress(len(texts) * (start + len(batch)) // len(new))
    return [
        np.array([np.frombuffer(known[c], np.float32) for c in card.captions]) for card in cards
    ]


def _encode(model: str, captions: Sequence[str], home: Path) -> Floats:
    try:
        return encode(model, captions, home)
    except ModuleNotFoundError as error:
        raise Refusal(
            f"Building a deck needs {error.name}: install parlour-bot[models]."
        ) from error
    except OSError as error:
        raise Refusal(f"The model {model} could not be downloaded or read.") from error


def score_table(sets: Sequence[Floats], progress: Callable[[int], None]) -> np.ndarray:
    """Pbatch's scores: 100 for a perfect match, 0 for the deck's most distant pair."""
    distances = np.zeros((len(sets), len(sets)), np.float16)
    done, furthest = 0, 1e-3
    for rows, columns, block in all_pairs(sets):
        distances[np.ix_(rows, columns)], distances[np.ix_(columns, rows)] = block, block.T
        furthest = max(furthest, float(block.max()))
        done += block.size * (1 if rows is columns else 2)
        progress(done)
    scores = np.empty(distances.shape, np.uint8)
    for row, distance in enumerate(distances):
        scores[row] = np.round(100 * (1 - distance.astype(np.float32) / furthest)).clip(0, 100)
    return scores


def link_table(meanings: Sequence[Floats], by_picture: Sequence[Keywords], scenes: bool) -> Bytes:
    """How strongly one picture points to another, as a logit on the word listener's scale.

    It blends the cosines of the captions' mean vectors with that of the keywords. Captions leave
    much unsaid, so a picture also borrows the keywords of those most like it: a kitchen has an
    oven.

    `meanings` has, for each model, the mean vector of each picture's captions.
    `scenes` says that the keywords tell what is in a photo, not what a symbol calls to mind.
    """
    share, scale = FOR_SCENES if scenes else FOR_SYMBOLS
    meaning = unit(np.hstack([unit(rows - rows.mean(axis=0)) for rows in meanings]))
    words = _word_vectors(by_picture, scenes)
    if scenes and (neighbours := len(words) // PICTURES_PER_NEIGHBOUR):
        borrowed = np.empty_like(words)
        for row, cosines in enumerate(_cosines(meaning, words, share)):
            nearest = np.argpartition(-cosines, neighbours)[:neighbours]
            borrowed[row] = unit(words[row] + BORROWED * words[nearest].mean(axis=0))
        words = borrowed
    table = np.empty((len(words), len(words)), np.int8)
    for row, cosines in enumerate(_cosines(meaning, words, share)):
        table[row] = np.round(scale * cosines / SCORE_STEP)
    return table


def _cosines(meaning: Floats, words: Floats, share: float) -> Iterator[Floats]:
    for start in range(0, len(words), ROWS_AT_ONCE):
        rows = slice(start, start + ROWS_AT_ONCE)
        by_words, by_meaning = words[rows] @ words.T, meaning[rows] @ meaning.T
        yield from share * by_words + (1 - share) * by_meaning


def _word_vectors(by_picture: Sequence[Keywords], scenes: bool) -> Floats:
    """Tf-idf, with a column for each word that pictures share, and a last one for any person."""
    having = Counter(word for found in by_picture for word in found)
    shared = [word for word, cards in having.most_common(MOST_SHARED_WORDS) if cards > 1]
    columns = {word: column for column, word in enumerate(shared)}
    vectors = np.zeros((len(by_picture), len(columns) + 1), np.float32)
    sureness = _sureness(by_picture)
    for vector, found in zip(vectors, by_picture, strict=True):
        weights = {word: np.log((len(by_picture) + 1) / having[word]) for word in found}
        for word, weight in found.items():
            seen = weight**MENTIONS * _visibility(word) * sureness[word]
            weights[word] *= seen if scenes else weight
        if scenes:
            people = sum(found[word] for word in found.keys() & _words_for("people"))
            vector[-1] = ANY_PERSON * min(people, 1) ** MENTIONS
        for word in weights.keys() & columns.keys():
            vector[columns[word]] = weights[word]
        vector /= math.hypot(vector[-1], *weights.values()) or 1
    return vectors


def _sureness(by_picture: Sequence[Keywords]) -> dict[int, float]:
    """For each word, how far a photo's other captions agree when one has it; 1 is the usual.

    All who see a zebra say so, but ENCLOSURE is one writer's whim. So two photos with a zebra
    surely look alike, and two with an enclosure may not.
    """
    said, agreed = defaultdict[int, float](float), defaultdict[int, float](float)
    for found in by_picture:
        for word, share in found.items():
            said[word] += share
            agreed[word] += share**2
    all_said, all_agreed = sum(said.values()), sum(agreed.values())
    return {word: (agreed[word] / said[word] * all_said / all_agreed) ** AGREEMENT for word in said}


def _visibility(word: int) -> float:
    if word in _words_for("people"):
        return A_KIND_OF_PERSON
    return 1.0 if word in _words_for("things") else NOT_A_THING


@cache
def _words_for(kind: str) -> frozenset[int]:
    return frozenset(lexicon.rows()[word] for word in read_lines(f"pictures/{kind}.txt"))

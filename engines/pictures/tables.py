"""What is computed once for a deck, so that it plays with no model loaded."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from engines.game import Refusal
from engines.meaning import lexicon
from engines.models.encoders import MINILM, WORDLLAMA, encode
from engines.models.word_cache import WordCache
from engines.pictures.deck import Card
from engines.pictures.earth_mover import all_pairs
from engines.pictures.keywords import keyword_tables, keywords
from engines.pictures.links import link_table
from engines.vectors import Floats, quantise

Progress = Callable[[int, int], None]

CAPTIONS_AT_ONCE = 256
PAIRS_PER_CAPTION = 10_000  # this many distances take as long as embedding a caption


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
    static = np.array([_encode(WORDLLAMA, card.captions, home).mean(axis=0) for card in cards])
    tables = {
        "scores": scores,
        "links": link_table([means, static], found, scenes=clue_words is None),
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

"""A deck of photos with no captions: the image model picks, from a list, what each one shows."""

import hashlib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from tqdm import tqdm

from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.listener import SCORE_STEP
from engines.models.client import megabytes_for
from engines.models.downloads import NotDownloaded
from engines.models.encoders import SIGLIP
from engines.models.image_model import ImageModel
from engines.models.memory import free_megabytes
from engines.models.word_cache import WordCache
from engines.pictures.deck import Card
from engines.pictures.keywords import Keywords, keyword_tables, word_rows
from engines.pictures.tables import embed_captions
from engines.shipped import DATA, read_lines
from engines.vectors import Floats, quantise, unit

SIGHTS = DATA / "pictures" / "sights.npy"
SHARPNESS = 47  # a sight weighs e times less for each 1/47 that its cosine is under the best's
# The most sights, and the least weight of one.
IN_NAME, IN_CAPTION, IN_KEYWORDS = (3, 0.35), (6, 0.2), (10, 0.12)
LINK_SCALE = 3.5  # logits for each unit of cosine, of the photos' looks and again of their sights


@cache
def sights() -> list[str]:
    return [sight for line in read_lines("pictures/sights.txt") for sight in line.split(", ")]


def look_at(photos: Sequence[Path], home: Path) -> Floats:
    """Each photo's vector. They are kept on disk, so a second build looks only at new photos."""
    kept = WordCache(home / "cache" / "photos.db")
    digests = [hashlib.sha256(file.read_bytes()).hexdigest() for file in photos]
    known = kept.read(SIGLIP, set(digests))
    if new := {key: file for key, file in zip(digests, photos, strict=True) if key not in known}:
        model = _loaded(home)
        for digest, file in tqdm(new.items(), "Naming", unit=" photos"):
            with Image.open(file) as photo:
                known[digest] = model.see(photo).tobytes()
            kept.write(SIGLIP, {digest: known[digest]})
    return np.array([np.frombuffer(known[digest], np.float32) for digest in digests])


def _loaded(home: Path) -> ImageModel:
    instead = "With --captions FILE, a deck needs no image model."
    if (free := free_megabytes()) < (needed := megabytes_for(SIGLIP)):
        raise Refusal(
            f"Naming photos needs {needed:,} MB of memory, and {free:,} MB are free. {instead}"
        )
    try:
        return ImageModel(home)
    except NotDownloaded as refusal:
        raise Refusal(f"{refusal} {instead}") from refusal
    except (ImportError, OSError, RuntimeError) as error:
        raise Refusal(f"The model {SIGLIP} could not be loaded: {error}. {instead}") from error


def named(ids: Sequence[str], looks: Floats) -> list[Card]:
    cards = []
    for card_id, weights in zip(ids, _weights(looks), strict=True):
        name, caption = (", ".join(_clearest(weights, *room)) for room in (IN_NAME, IN_CAPTION))
        cards.append(Card(card_id, name, (caption,)))
    return cards


def seen_tables(cards: Sequence[Card], looks: Floats, home: Path) -> dict[str, np.ndarray]:
    """The tables that captions would give, for cards that are `named`."""
    weights, likeness = _weights(looks), looks @ looks.T
    likeness -= likeness.min()
    likeness *= 100 / max(float(likeness.max()), 1e-3)
    scores = likeness.round().astype(np.uint8)
    del likeness  # 400 MB, for the largest deck
    # Centred, since what all of an album has in common tells no two photos apart.
    both = np.hstack([unit(rows - rows.mean(axis=0)) for rows in (looks, unit(weights))])
    means = np.array([vectors[0] for vectors in embed_captions(cards, home, lambda _: None)])
    return {
        "scores": scores,
        "links": (both @ (LINK_SCALE / SCORE_STEP * both.T)).round().astype(np.int8),
        "meanings": quantise(means - lexicon.table("minilm-centre")),
        **keyword_tables([_keywords(row) for row in weights]),
    }


def _weights(looks: Floats) -> Floats:
    """A row for each photo, with 1 for its clearest sight."""
    cosines = looks @ unit(np.load(SIGHTS)).T
    weights: Floats = np.exp(SHARPNESS * (cosines - cosines.max(axis=1, keepdims=True)))
    return weights


def _clearest(weights: Floats, most: int, least: float) -> dict[str, float]:
    best = np.argsort(-weights, kind="stable")[:most]
    return {sights()[sight]: float(weights[sight]) for sight in best if weights[sight] >= least}


def _keywords(weights: Floats) -> Keywords:
    found: dict[int, float] = {}
    for sight, weight in _clearest(weights, *IN_KEYWORDS).items():
        for row in sorted(word_rows(sight)):
            found.setdefault(row, weight)
    return found

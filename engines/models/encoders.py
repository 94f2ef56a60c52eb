"""The embedding models. Only the worker and `build` load them."""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engines.vectors import Floats, unit

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
MPNET = "sentence-transformers/all-mpnet-base-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDLLAMA = "wordllama"  # static vectors that come in its package and need no torch
# By the name of its table in the lexicon. Lightest first, in case not all of them fit.
MODELS = {"wordllama": WORDLLAMA, "minilm": MINILM, "mpnet": MPNET}


class NotDownloaded(Exception):
    """A model is not on disk, and the hub did not supply it."""


def is_on_disk(model: str, home: Path) -> bool:
    """Whether it can be used without a download. The hub's own library may not be installed."""
    if model not in (MINILM, MPNET, MULTILINGUAL):
        return True
    hub = os.environ.get("HF_HUB_CACHE") or Path(os.environ.get("HF_HOME", home / "models"), "hub")
    folder = Path(hub, f"models--{model.replace('/', '--')}").expanduser()
    return any(folder.glob("snapshots/*/model.safetensors"))


def encode(model: str, texts: Sequence[str], home: Path, progress: bool = False) -> Floats:
    """A unit vector for each text."""
    if model == WORDLLAMA:
        return unit(_load_wordllama().embed(list(texts)))
    vectors = _load(model, home).encode(
        list(texts), batch_size=64, normalize_embeddings=True, show_progress_bar=progress
    )
    return np.asarray(vectors, dtype=np.float32)


@cache
def _load_wordllama() -> Any:
    logging.basicConfig()  # else importing it turns on INFO messages for every library
    import wordllama

    return wordllama.WordLlama.load(
        cache_dir=Path(wordllama.__file__).parent, disable_download=True
    )


@cache
def _load(model: str, home: Path) -> Any:
    os.environ.setdefault("HF_HOME", str(home / "models"))
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from sentence_transformers import SentenceTransformer

    try:
        # Asking the hub first would stall every start on a machine that cannot reach it.
        return SentenceTransformer(model, device="cpu", local_files_only=True)
    except (OSError, ValueError):
        try:
            return SentenceTransformer(model, device="cpu")
        except Exception as error:  # the hub's client raises many kinds
            raise NotDownloaded(error) from error

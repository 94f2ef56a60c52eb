"""The embedding models. Only the worker and `build` load them."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from engines.semantics.vectors import Floats

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


def encode(model: str, texts: Sequence[str], home: Path, progress: bool = False) -> Floats:
    """A unit vector for each text."""
    vectors = _load(model, home).encode(
        list(texts), batch_size=64, normalize_embeddings=True, show_progress_bar=progress
    )
    return np.asarray(vectors, dtype=np.float32)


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
        return SentenceTransformer(model, device="cpu")

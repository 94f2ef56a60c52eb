"""Embedding many texts, with a cache so that a rebuild pays only for the new ones."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from engines.models.encoders import encode
from engines.vectors import Floats


def embed_all(model: str, texts: Sequence[str], home: Path) -> Floats:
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

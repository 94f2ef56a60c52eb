"""Builds the maps from the small run-time model's vectors to each of the lexicon's own models."""

from pathlib import Path

import numpy as np

from engines.meaning import lexicon
from engines.models.encoders import MINILM_ONNX, MODELS
from engines.vectors import unit
from tools.building.lexicon import FOLDER, embed_all

RIDGE = 1.0


def build_maps(home: Path) -> None:
    """A ridge regression over the lexicon's words. A map's last row is its intercept."""
    vectors = embed_all(MINILM_ONNX, lexicon.words(), home)
    known = np.column_stack([vectors, np.ones(len(vectors))])
    spread = known.T @ known + RIDGE * np.eye(known.shape[1])
    for space in MODELS:
        mapping = np.linalg.solve(spread, known.T @ unit(lexicon.table(space)))
        np.save(FOLDER / f"{space}-map.npy", mapping.astype(np.float32))

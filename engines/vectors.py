"""The kinds of array, and arithmetic on word vectors, one to a row."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]
Bytes = NDArray[np.int8]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]


def unit(vectors: NDArray[np.number]) -> Floats:
    """Rows scaled to length one, so that dot products are cosines. Zero rows stay zero."""
    rows = np.asarray(vectors, dtype=np.float32)
    scaled: Floats = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def quantise(vectors: Floats) -> Bytes:
    """Each row's direction in a byte a dimension; `unit` reads it back."""
    peak = np.maximum(np.abs(vectors).max(axis=-1, keepdims=True), 1e-9)
    quantised: Bytes = np.round(vectors / peak * 127).astype(np.int8)
    return quantised

"""GPT-2's table of token embeddings, as word vectors.

The sentence models put words together for what they mean. This table puts them together for the
company that they keep, so it errs in other ways than they do. The model itself is never run.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engines.models.downloads import fetch
from engines.vectors import Floats, unit
from tools.building.linking import BORROW_FROM, BORROW_SHARPNESS, nearest_among

MODEL = "openai-community/gpt2"
FREQUENCY_AXES = 3  # the strongest components say how common a token is, not what it means
DIMENSIONS = 256


def context_vectors(
    words: Sequence[str], linked: Floats, clue_rows: NDArray[np.intp], home: Path
) -> Floats:
    vectors, whole = _token_vectors(words, home)
    vectors -= vectors[whole].mean(axis=0)
    _, axes = np.linalg.eigh((vectors[whole].T @ vectors[whole]).astype(float))
    vectors = unit(vectors @ axes[:, ::-1][:, FREQUENCY_AXES : FREQUENCY_AXES + DIMENSIONS])
    # The pieces of a word that is not one token say little, so it borrows from its nearest words.
    lenders = nearest_among(linked[~whole], linked, clue_rows[whole[clue_rows]])
    for row, (nearest, similarity) in zip(np.flatnonzero(~whole), lenders, strict=True):
        weights = np.exp(BORROW_SHARPNESS * similarity[:BORROW_FROM])
        vectors[row] += unit(weights @ vectors[nearest[:BORROW_FROM]])
    return unit(vectors)


def _token_vectors(words: Sequence[str], home: Path) -> tuple[Floats, NDArray[np.bool_]]:
    """Each word's mean over its spellings that are one token, and whether it has any."""
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    folder = fetch(MODEL, home)
    table = load_file(folder / "model.safetensors")["wte.weight"]
    table = unit(table - table.mean(axis=0))
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    vectors, whole = [], []
    for word in words:
        spellings = [tokenizer.encode(f" {form}").ids for form in (word, word.title(), f"{word}s")]
        single = [ids[0] for ids in spellings if len(ids) == 1]
        vectors.append(table[single or spellings[0]].mean(axis=0))
        whole.append(bool(single))
    return unit(np.array(vectors)), np.array(whole)

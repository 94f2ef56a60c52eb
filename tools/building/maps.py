"""The maps from MiniLM to the lexicon's other spaces, which place a word that it lacks."""

import numpy as np

from engines.meaning import lexicon
from engines.shipped import DATA
from engines.vectors import unit

RIDGE = 1.0


def build_maps() -> None:
    """A ridge regression over the lexicon's words."""
    known = unit(lexicon.table("minilm"))
    spread = known.T @ known + RIDGE * np.eye(known.shape[1])
    for space in set(lexicon.SPACES) - {"minilm"}:
        mapping = np.linalg.solve(spread, known.T @ unit(lexicon.table(space)))
        np.save(DATA / "lexicon" / f"{space}-map.npy", mapping.astype(np.float16))

"""Builds the listener: vectors fitted to the clue book, maps, weights, and scores for the deck."""

import json
import sys
from collections.abc import Sequence

import numpy as np

from engines.codenames.standard import standard_deck
from engines.meaning.features import FEATURES
from engines.meaning.listener import SCORE_STEP, BlendListener, fitted_weights
from engines.meaning.lookup import Lookup
from engines.shipped import DATA
from engines.vectors import quantise
from tools.building import fitting
from tools.building.graded_space import graded_vectors
from tools.building.maps import build_maps
from tools.guess_data import Trial

FOLDER = DATA / "codenames"


def build_listener(lookup: Lookup, trials: Sequence[Trial] | None) -> None:
    """Without trials, the shipped weights are kept."""
    np.save(DATA / "lexicon" / "graded.npy", quantise(graded_vectors()))
    build_maps()
    weights = _fitted(trials, lookup) if trials else dict(fitted_weights())
    scores = BlendListener(lookup, {**weights, "bias": 0}).compute(standard_deck())
    weights["bias"] = -round(float(np.median(scores)), 3)  # most pairs are unrelated
    steps = np.round((scores + weights["bias"]) / SCORE_STEP)
    np.save(FOLDER / "scores.npy", np.clip(steps, -127, 127).astype(np.int8))
    (FOLDER / "listener.json").write_text(json.dumps(weights, indent=2) + "\n", newline="\n")


def _fitted(trials: Sequence[Trial], lookup: Lookup) -> dict[str, float]:
    evidence = fitting.gather(trials, lookup)
    held_out = fitting.agreements(evidence, fitting.held_out_graded(evidence))
    print(f"Agreement on unseen boards: {held_out @ evidence.weight:.3f}", file=sys.stderr)
    weights = fitting.fit(evidence, FEATURES)
    return {name: round(float(weight), 3) for name, weight in zip(FEATURES, weights, strict=True)}

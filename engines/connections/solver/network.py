"""The learned group score: one small network for pairs of tiles, and one for groups."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from engines.connections.solver.features import Features, pool
from engines.connections.solver.tables import FOLDER
from engines.game import Json
from engines.shipped import DATA
from engines.vectors import Floats

WEIGHTS = DATA / FOLDER / "weights.json"
# By name, best first: the features that each scorer does without, for lack of a model.
SCORERS = {"full": (), "wordnet": ("gloss",), "light": ("gloss", "tag")}


@dataclass(frozen=True)
class Network:
    """One hidden layer of rectified units, beside a linear term."""

    inputs: Sequence[str]
    hidden: Floats
    bias: Floats
    output: Floats
    linear: Floats

    def __call__(self, features: Mapping[str, Floats]) -> Floats:
        rows = np.stack([features[name] for name in self.inputs], dtype=np.float32).T
        scores: Floats = np.maximum(rows @ self.hidden + self.bias, 0) @ self.output
        return scores + rows @ self.linear

    def dump(self) -> Json:
        arrays = {name: array for name, array in vars(self).items() if name != "inputs"}
        rounded = {name: array.astype(float).round(4).tolist() for name, array in arrays.items()}
        return {"inputs": list(self.inputs), **rounded}

    @classmethod
    def load(cls, data: Json) -> "Network":
        arrays = {name: np.array(data[name], np.float32) for name in data.keys() - {"inputs"}}
        return cls(data["inputs"], **arrays)


@dataclass(frozen=True)
class Scorer:
    pairs: Network
    groups: Network

    def __call__(self, features: Features) -> Floats:
        return self.groups(features.groups | pool(self.pairs(features.pairs)))


@cache
def shipped() -> Json:
    weights: Json = json.loads(WEIGHTS.read_bytes())
    return weights


@cache
def shipped_scorer(name: str) -> Scorer:
    data = shipped()["scorers"][name]
    return Scorer(Network.load(data["pairs"]), Network.load(data["groups"]))

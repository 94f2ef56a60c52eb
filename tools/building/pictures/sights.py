"""`build sights`: the image model's vector for each thing that it can name in a photo."""

from pathlib import Path

import numpy as np

from engines.models.image_model import ImageModel
from engines.vectors import quantise
from tools.decks.sights import SIGHTS, sights

PROMPT = "a photo of {}"


def build_sights(home: Path) -> None:
    np.save(SIGHTS, quantise(ImageModel(home).read([PROMPT.format(sight) for sight in sights()])))

"""What WordNet says of a word, as tags that other words can share."""

import re
from pathlib import Path
from typing import Any

from engines.models.wordnet import open_wordnet

WORDNET_TAGS = "wordnet-tags"  # its name among the worker's models
SENSE_DECAY = 0.08  # a word's tenth sense counts a little over half as much as its first
STEP_DECAY = 0.9


def tags(word: str, home: Path) -> dict[str, float]:
    """Each tag as `kind:name`, weighted from 0 to 1 by how common the sense behind it is."""
    wordnet = open_wordnet(home)
    found: dict[str, float] = {}
    for part_of_speech in "nvar":
        for rank, sense in enumerate(wordnet.synsets(word.replace(" ", "_"), part_of_speech)):
            for tag, weight in _sense_tags(sense, wordnet):
                found[tag] = max(found.get(tag, 0), round(weight / (1 + SENSE_DECAY * rank), 2))
    return dict(sorted(found.items()))


def _sense_tags(sense: Any, wordnet: Any) -> list[tuple[str, float]]:
    near = [
        sense,
        *sense.hypernyms(),
        *sense.instance_hypernyms(),
        *sense.similar_tos(),
        *sense.also_sees(),
        *sense.verb_groups(),
        *sense.part_holonyms(),
        *sense.member_holonyms(),
        *sense.topic_domains(),
        *sense.usage_domains(),
    ]
    names = {name.lower() for each in near for name in each.lemma_names()}
    defining = re.findall("[a-z]{3,}", sense.definition().lower())
    return [
        (f"field:{sense.lexname()}", 1),
        *((f"near:{each.name()}", 1) for each in near),
        *((f"kind:{up.name()}", STEP_DECAY**steps) for up, steps in sense.hypernym_distances()),
        *((f"word:{name}", 1) for name in names),
        *((f"word:{wordnet.morphy(word) or word}", STEP_DECAY) for word in defining),
    ]

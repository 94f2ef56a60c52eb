"""The shipped WordNet tables, against nltk's reading of the original files."""

from random import Random

from engines.meaning import lexicon
from engines.models import wordnet
from tools.building.wordnet import open_wordnet


def test_words_and_their_forms_have_the_senses_that_nltk_finds(home):
    original = open_wordnet(home)
    awkward = ["geese", "axes", "better", "ice creams", "New York", "zorgblat", "", "é"]
    for word in (*Random(0).sample(lexicon.words(), 300), *awkward):
        senses = original.synsets(word.replace(" ", "_"))
        glosses = wordnet.entry(word)["glosses"]
        definitions = [sense.definition() for sense in senses[: wordnet.MOST_SENSES]]
        assert [gloss.partition(": ")[2] for gloss in glosses] == definitions
        ancestors = {up.name() for sense in senses for up, _ in sense.hypernym_distances()}
        kinds = {tag for tag in wordnet.tags(word) if tag.startswith("kind:")}
        assert kinds == {f"kind:{name}" for name in ancestors}

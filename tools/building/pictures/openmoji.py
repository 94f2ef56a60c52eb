"""`build pictures`: the built-in decks, and the lists of words that any deck is built with."""

from pathlib import Path

from engines.meaning import lexicon
from engines.pictures.deck import BUILT_IN, GLYPHS, Card, read_deck, write_deck
from engines.pictures.tables import compute_tables
from engines.shipped import DATA, read_lines
from tools.building.files import write_lines
from tools.building.pictures.mashups import build_mashups
from tools.building.wordnet import open_wordnet

CREDIT = "All emojis designed by OpenMoji, the open-source emoji and icon project. CC BY-SA 4.0."
PERSON = "noun.person"
THINGS = ("noun.artifact", "noun.animal", "noun.food", "noun.plant")
# Where WordNet's first noun is not what a caption means.
MORE_PEOPLE = {"person", "people", "men", "crowd", "adult", "male", "female"}
NOT_THINGS = {"young"}


def read_captions() -> tuple[list[Card], dict[str, list[str]]]:
    """The cards, and by id their clue words."""
    cards, clue_words = [], {}
    for file in sorted((DATA / "pictures" / "captions").glob("*.txt")):
        for line in read_lines(f"pictures/captions/{file.name}"):
            code, name, *captions, words = line.split(" | ")
            cards.append(Card(code, name, tuple(captions)))
            clue_words[code] = words.split(", ")
    return cards, clue_words


def write_visible_words(home: Path) -> None:
    """The lexicon's words for things and for people, going by their commonest sense as a noun."""
    wordnet = open_wordnet(home)
    kinds = {
        word: senses[0].lexname()
        for word in lexicon.rows()
        if (senses := wordnet.synsets(word, "n"))
    }
    # WHITE is seldom a person.
    people = {w for w, kind in kinds.items() if kind == PERSON and not wordnet.synsets(w, "a")}
    things = {word for word, kind in kinds.items() if kind in THINGS}
    write_lines(DATA / "pictures" / "people.txt", sorted(people | MORE_PEOPLE))
    write_lines(DATA / "pictures" / "things.txt", sorted(things - MORE_PEOPLE - NOT_THINGS))


def build_pictures(home: Path) -> None:
    write_visible_words(home)
    cards, clue_words = read_captions()
    tables = compute_tables(cards, home, lambda *_: None, clue_words)
    write_deck(DATA / "pictures" / BUILT_IN, cards, tables, GLYPHS, CREDIT)
    build_mashups(read_deck(BUILT_IN, DATA / "pictures" / BUILT_IN))

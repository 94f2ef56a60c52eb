import re

from wonderwords import is_profanity

from engines.codenames.standard import standard_deck
from engines.meaning import lexicon, repertoire
from engines.meaning.associations import associations
from engines.meaning.book import graded
from engines.meaning.listener import SCORE_STEP
from engines.shipped import DATA, read_lines


def test_the_deck_is_plain_distinct_words_that_need_no_model():
    deck = standard_deck()
    assert len(set(deck)) == len(deck) >= 400
    assert all(re.fullmatch("[a-z]{3,9}", word) for word in deck)
    assert set(deck) <= lexicon.rows().keys() & associations().keys()


def test_the_clue_vocabulary_is_clean():
    clues = set(lexicon.clue_words())
    assert len(clues) > 10_000
    assert clues <= lexicon.rows().keys()
    assert not clues & {*read_lines("lexicon/excluded.txt"), "the", "http", "lol", "nazi", "rape"}
    assert not any(map(is_profanity, clues))


def test_there_is_a_row_for_every_word():
    for name in (*lexicon.SPACES, "neighbours", "listed-neighbours", "hubness"):
        assert len(lexicon.table(name)) == len(lexicon.rows())


def test_the_association_lists_are_well_formed_and_built_in():
    for word, senses in associations().items():
        associates = [associate for sense in senses for associate in sense]
        assert len(associates) >= 10
        assert all(re.fullmatch("[a-z]+", associate) for associate in associates)
        assert {word, *associates} <= lexicon.rows().keys()


def test_the_decks_scores_are_what_the_shipped_weights_give(ai_without_models):
    listener, cards = ai_without_models.listener, standard_deck()[::40]
    computed = graded(listener.compute(cards), repertoire.grades(cards))
    assert abs(listener.clue_scores(cards) - computed).max() <= SCORE_STEP


def test_a_readme_accounts_for_every_file():
    def accounted_for(file):
        readmes = [folder / "README.md" for folder in file.parents if folder.is_relative_to(DATA)]
        text = "".join(readme.read_text("utf-8") for readme in readmes if readme.exists())
        return file.name in text or f"{file.parent.name}/*" in text

    files = [file for file in DATA.rglob("*.*") if file.name != "README.md"]
    assert [file.name for file in files if not accounted_for(file)] == []

import re

from wonderwords import is_profanity

from engines.codenames.standard import standard_deck
from engines.semantics import lexicon
from engines.semantics.associations import associations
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


def test_there_is_a_vector_for_every_word():
    assert len(lexicon.table("minilm")) == len(lexicon.rows())


def test_the_data_readme_accounts_for_every_file():
    readme = (DATA / "README.md").read_text()
    files = [file for file in DATA.rglob("*.*") if file.name != "README.md"]
    assert [
        f.name for f in files if f.name not in readme and f"{f.parent.name}/*" not in readme
    ] == []

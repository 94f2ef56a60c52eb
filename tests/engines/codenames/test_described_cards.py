from random import Random

import pytest

from engines.codenames.ai.board import Board
from engines.codenames.ai.languages import Languages
from engines.codenames.kit import Pack
from engines.codenames.packs.themed import FILES, shipped_words
from engines.languages.detection import detect
from engines.meaning.known import unknown_cards
from tests.engines.codenames.packs.words import DESCRIBED
from tests.packages import needs_models

CARDS = [*DESCRIBED, "piano"]


@pytest.fixture(scope="module")
def described(ai):
    return ai.describing(DESCRIBED)


@pytest.mark.parametrize(
    ("clue", "meant"),
    [
        ("gecko", "Vorpix"),
        ("haunted", "Oshka"),
        ("glaciers", "Fenwit"),
        ("electrisity", "Zindle"),
        ("keyboard", "piano"),
    ],
)
def test_the_guesser_goes_by_descriptions_and_by_plain_cards(described, clue, meant):
    assert CARDS[described.rank(CARDS, clue)[0]] == meant


def test_an_invented_word_in_a_description_is_found_and_not_corrected(ai_without_models):
    ai = ai_without_models.describing({"Oshka": "the mayor of Refferee"})
    assert ai.rank(["whistle", "Oshka"], "refferee") == [1, 0]
    assert not ai.hear("refferee").corrected


@pytest.mark.parametrize("strategy", ["expected", "contrastive", "montecarlo"])
def test_a_clue_leads_to_described_cards(described, strategy):
    board = Board(team=("Oshka", "Skorn"), enemy=("Pibbet", "piano"), assassin=("Borlo",))
    given = described.give_clue(board, strategy, Random(0))
    assert board.words[described.rank(board.words, given.clue)[0]] in given.targets


def test_one_colour_is_no_clue_for_another(described):
    listener = described.listener
    [fair] = listener.fair_links(["Oshka"], listener.clue_scores(["Oshka"]))
    links = dict(zip(listener.clues, fair, strict=True))
    assert (links["purple"], links["haunted"], links["pink"]) == (True, True, False)


def test_a_description_that_says_nothing_leaves_the_card_as_it_was(ai):
    scores = ai.describing({"piano": "the one"}).scores(["piano", "cat"], "music")
    assert scores.tolist() == ai.scores(["piano", "cat"], "music").tolist()


def test_invented_names_and_first_names_are_unknown_until_described(ai, models):
    known = (
        "piano",
        "Paris",
        "Quasimodo",
        "axolotl",
        "Buenos Aires",
        "The Spoon Incident",
        "🐙",
        "Oshka",
    )
    unknown = ("Gyarados", "Kevin", "Dave's van", "Zindle")
    pack = Pack("mine", known + unknown, "en", {"Oshka": "a ghost", "Zindle": "that zorblat"})
    assert Languages(ai, models).unknown_cards(pack) == list(unknown)


@pytest.mark.parametrize("name", FILES)
def test_the_ai_knows_every_shipped_card_without_a_model(name):
    assert unknown_cards(shipped_words(name), reads_rare_words=False, also=()) == []


@needs_models
def test_invented_names_are_in_the_language_of_their_descriptions(models):
    said = ["un fantasma que vive en la cocina"] * 25
    assert detect(list(DESCRIBED), models, said) == "es"
    assert detect(shipped_words("food")[:25], models, said) == "en"

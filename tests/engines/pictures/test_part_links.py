from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from engines.codenames.ai import guesser
from engines.codenames.ai.board import Board
from engines.codenames.moves import Clue
from engines.codenames.state import State, Turn
from engines.codenames.teams import Colour
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.deck import GLYPHS, MASHUPS, read_deck, write_deck
from engines.pictures.decks import Decks
from engines.pictures.part_links import PART_LINKS
from engines.shipped import DATA
from tools.building.pictures import links as picture_links
from tools.building.pictures.mashups import mashup_tables, read_idea

PICTURES, DECK = Decks(DATA).get(), Decks(DATA).get(MASHUPS)
CLUE = "tiger, trumpet"
BOARD = (
    "leopard, key",
    "lion, pizza",
    "accordion, bus",
    "zebra, violin",
    "banana, bed",
    "wolf, taxi",
)


@pytest.fixture(scope="module")
def picture_ai(tmp_path_factory):
    return PictureAI(Lookup(Models(tmp_path_factory.mktemp("home"), free_memory=lambda: 0)))


@pytest.fixture(scope="module")
def scores(picture_ai, tmp_path_factory):
    """For CLUE, of some cards of BOARD."""
    ideas = {
        text: "[{}] on [{}] | on 50 50 | base".format(*text.split(", ")) for text in (CLUE, *BOARD)
    }
    cards = {text: read_idea(idea, PICTURES) for text, idea in ideas.items()}
    folder, deck = tmp_path_factory.mktemp("deck"), list(cards.values())
    write_deck(folder, deck, mashup_tables(deck, PICTURES), GLYPHS, "")
    built = read_deck("few", folder)
    return lambda *board: picture_ai.picture_scores(
        built, [cards[t].id for t in board], cards[CLUE].id
    )


def test_each_part_of_a_clue_points_to_a_card_of_its_own(scores):
    leopard, accordion, banana = scores("leopard, key", "accordion, bus", "banana, bed")
    assert min(leopard, accordion) > banana + 2


def test_the_guesser_turns_to_the_other_part_once_one_has_had_its_card(scores, codenames):
    cards = ("leopard, key", "wolf, taxi", "accordion, bus", "banana, bed")
    key = (Colour.RED, Colour.BLUE, Colour.RED, Colour.ASSASSIN)
    state = State(cards, key, Colour.RED, turns=(Turn(Colour.RED, Clue(CLUE, 2)),))
    scorer = SimpleNamespace(scores=lambda board, _: scores(*board))
    for card in (0, 2):
        view = codenames.view(state, "red-guessers")
        move = guesser.choose(scorer, view, view.open_turn, (0, 1))
        assert move.card == card
        state = codenames.apply(state, "red-guessers", move)


def test_a_card_gains_from_a_second_part_and_loses_to_a_rival(scores):
    assert scores("zebra, violin") > scores("accordion, bus") + 0.3
    assert (
        scores("leopard, key", "lion, pizza")[0] < scores("leopard, key", "accordion, bus")[0] - 0.2
    )


def test_a_clue_is_for_several_cards_and_has_no_picture_that_is_on_the_board(picture_ai):
    counts = []
    for seed in range(20):
        cards = tuple(Random(seed).sample(DECK.ids, 20))
        board = Board(cards[:8], cards[8:15], cards[15:19], cards[19:])
        given, hand = (
            picture_ai.give_clue(DECK, board),
            picture_ai.hand(DECK, board, 12, Random(seed)),
        )
        shown = {part for card in cards for part in DECK.card(card).parts}
        assert all(shown.isdisjoint(DECK.card(clue).parts) for clue in (given.clue, *hand))
        assert picture_ai.picture_scores(DECK, cards, given.clue).argmax() < 8
        assert sum(picture_ai.picture_scores(DECK, cards, clue).argmax() < 8 for clue in hand) >= 8
        counts.append(given.count)
    assert np.mean(counts) > 2


def test_the_shipped_table_is_that_of_the_lines_which_link_every_picture():
    assert np.array_equal(
        DECK.table(PART_LINKS), picture_links.part_link_table(DECK.cards, PICTURES)
    )
    assert ((picture_links.read_grades(PICTURES) >= 3).sum(axis=1) > 3).all()


def test_a_fringe_is_a_grade_further_and_the_highest_grade_stands():
    groups = picture_links.group_links(["cats 5: lion, tiger | cat, lynx", "pets 2: @cats, dog"])
    links = [*groups, *picture_links.pair_links(["dog: | cat | lion"])]
    grades = picture_links.grade_table(["lion", "tiger", "cat", "lynx", "dog"], links)
    assert grades[0].tolist() == [5, 5, 4, 4, 3]
    assert grades[2].tolist() == [4, 4, 5, 3, 4]
    assert grades[4].tolist() == [3, 2, 4, 0, 5]


@pytest.mark.parametrize(
    ("line", "cause"),
    [("cats: lion", "a grade"), ("cats 5: loin", "'loin'"), ("cats 5: @cats", "'@cats'")],
)
def test_a_bad_line_is_named(line, cause):
    with pytest.raises(ValueError, match=cause):
        picture_links.grade_table(["lion"], picture_links.group_links([line]))

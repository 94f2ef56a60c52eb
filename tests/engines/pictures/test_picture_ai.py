from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.codenames.ai.board import Board, NoClue
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import SPYMASTERS, PictureAI
from engines.pictures.deck import NO_PICTURES, Card, DeckGone, read_deck, write_deck
from engines.pictures.decks import Decks
from engines.pictures.tables import compute_tables
from engines.shipped import DATA
from tests.packages import needs_models, skip_without_models
from tools.building.pictures.openmoji import read_captions

DECK = Decks(DATA).get()
IDS = {card.name: card.id for card in DECK.cards}
SCENES = {
    "cat": ["A cat asleep on a laptop.", "A grey cat lying on a laptop computer."],
    "twin": ["A cat sleeping on a laptop.", "A grey cat lying on a laptop computer."],
    "kitten": ["A kitten chasing a ball in the garden."],
    "bus": ["A red bus in a street.", "A bus at a bus stop.", "People boarding a bus."],
    "coach": ["A yellow school bus parked in a field."],
    "pizza": ["A pizza with olives on a plate."],
    "cake": ["A slice of chocolate cake.", "Dessert on a table."],
    "skier": ["A man skiing down a snowy mountain."],
    "foreign": ["雪の中の犬"],
}


@pytest.fixture(scope="module")
def ai(tmp_path_factory):
    """With no memory for a model."""
    return PictureAI(Lookup(Models(tmp_path_factory.mktemp("home"), free_memory=lambda: 0)))


def built(folder, scenes):
    cards = [Card(name, captions[0], tuple(captions)) for name, captions in scenes.items()]
    steps = []
    tables = compute_tables(cards, folder, lambda *step: steps.append(step))
    assert steps == sorted(steps) and steps[-1][0] == steps[-1][1]
    write_deck(folder, cards, tables, NO_PICTURES, "")
    return read_deck("scenes", folder)


@pytest.fixture(scope="module")
def scenes(tmp_path_factory):
    skip_without_models()
    return built(tmp_path_factory.mktemp("scenes"), SCENES)


def ids(*names):
    return tuple(IDS[name] for name in names)


OTHERS = ids("pizza", "leopard", "snowman", "taxi")


def names(cards):
    return [DECK.card(card).name for card in cards]


def dealt(seed, team=8, enemy=7, neutral=4, assassin=1):
    cards = iter(Random(seed).sample(DECK.ids, team + enemy + neutral + assassin))
    return Board(*(tuple(next(cards) for _ in range(n)) for n in (team, enemy, neutral, assassin)))


def test_the_shipped_deck_is_built_from_the_shipped_captions():
    assert list(DECK.cards) == read_captions()[0], "run `build pictures`"
    assert len(DECK.cards) >= 600
    assert {len(card.captions) for card in DECK.cards} == {5}


def test_the_shipped_deck_has_no_near_copies(ai):
    assert not any(ai.near_copies(DECK, [card]) for card in DECK.ids)


@settings(max_examples=40)
@given(
    st.builds(
        dealt,
        st.integers(),
        st.integers(1, 12),
        st.integers(0, 8),
        st.integers(0, 7),
        st.integers(0, 3),
    ),
    st.sampled_from(SPYMASTERS),
    st.integers(1, 9),
    st.floats(0, 1),
)
def test_every_clue_is_legal_and_means_only_the_teams_cards(ai, board, strategy, most, decay):
    first = ai.give_clue(DECK, board, strategy, decay).clue
    given = ai.give_clue(DECK, replace(board, used=(first,), most=most), strategy, decay)
    assert given.clue in DECK.rows and given.clue not in (*board.words, first)
    assert 1 <= given.count == len(set(given.targets) & set(board.team)) <= most


@pytest.mark.parametrize("strategy", SPYMASTERS)
def test_a_clue_joins_the_cards_that_belong_together(ai, strategy):
    board = Board(ids("trumpet", "tiger", "violin"), OTHERS, ids("rocket"), ids("anchor"))
    given = ai.give_clue(DECK, board, strategy, 0.5)
    assert set(names(given.targets)) == {"trumpet", "violin"}


def test_expected_gives_up_a_target_that_is_no_likelier_than_the_assassin(ai):
    board = Board(ids("trumpet", "tiger", "violin"), OTHERS, ids("rocket"), ids("guitar"))
    given = ai.give_clue(DECK, board, "expected", 0.5)
    assert given.count == 1
    *targets, assassin = ai.picture_scores(DECK, given.targets + board.assassin, given.clue)
    assert assassin < min(targets) - 1


@pytest.mark.parametrize("decay", [0, 0.3, 0.5, 0.9, 1])
def test_decay_takes_the_highest_decaying_sum_as_pbatch_describes_it(ai, decay):
    board, table = dealt(3), np.array(DECK.table("scores"))

    def decaying_sum(clue):
        scores = [
            (int(table[DECK.rows[clue], DECK.rows[c]]), c not in board.team) for c in board.words
        ]
        ranked = enumerate(sorted(scores, reverse=True))
        return sum(decay**place * (-score if wrong else score) for place, (score, wrong) in ranked)

    best = max(decaying_sum(clue) for clue in DECK.ids if clue not in board.words)
    assert decaying_sum(ai.give_clue(DECK, board, "decay", decay).clue) == pytest.approx(best)


def test_a_greater_decay_links_more_cards(ai):
    def cards_linked(decay):
        return sum(ai.give_clue(DECK, dealt(seed), "decay", decay).count for seed in range(30))

    assert cards_linked(0.05) < cards_linked(0.8)


@pytest.mark.parametrize("strategy", SPYMASTERS)
def test_the_same_scene_is_never_the_clue_but_the_same_subject_may_be(ai, scenes, strategy):
    assert ai.near_copies(scenes, ["cat", "bus"]) == {"twin"}
    board = Board(("cat",), ("bus",), (), ("pizza",))
    assert ai.give_clue(scenes, board, strategy, 0.5).clue == "kitten"
    with pytest.raises(NoClue, match="no picture left"):
        ai.give_clue(scenes, replace(board, used=tuple(SCENES.keys() - {"twin"})), strategy, 0.5)


@needs_models
def test_a_deck_whose_captions_are_all_the_same_still_has_clues(ai, tmp_path):
    deck = built(tmp_path, {str(number): ["Our holiday"] for number in range(50)})
    board = Board(deck.ids[:9], deck.ids[9:17], deck.ids[17:24], deck.ids[24:25])
    for strategy in SPYMASTERS:
        clue = ai.give_clue(deck, board, strategy, 0.5).clue
        assert clue not in {*board.words, *ai.near_copies(deck, board.words)}


def test_a_card_that_the_deck_has_lost_is_refused(ai, scenes):
    with pytest.raises(DeckGone):
        ai.give_clue(scenes, Board(("gone",)), "expected", 0.5)


def test_the_guesser_reads_pictures_and_words_with_no_model(ai):
    cards = ids("cow", "rocket", "violin", "snowman")
    assert ai.picture_scores(DECK, cards, IDS["trumpet"]).argmax() == 2
    for card, word in enumerate(["Farm", "ORBIT", "orchestras", "cold weather"]):
        scores = ai.word_scores(DECK, cards, word)
        assert scores.argmax() == card and scores[card] > 2 > np.median(scores)
    assert ai.word_scores(DECK, cards, "zzqxv") is None


def test_an_owners_deck_reads_words_and_is_searched_with_no_model(ai, scenes):
    assert ai.word_scores(scenes, ["bus", "skier", "foreign", "pizza"], "winter").argmax() == 1
    assert set(ai.search(scenes, "buses", 2)) == {"bus", "coach"}
    assert ai.search(scenes, "雪の中の犬", 1) == ["foreign"]
    assert ai.give_word_clue(scenes, Board(("bus", "coach"), ("cat",), ("foreign",))).count == 2


def test_a_word_clue_joins_pictures_and_is_not_given_twice(ai):
    board = Board(ids("trumpet", "tiger", "violin"), OTHERS, ids("rocket"), ids("anchor"))
    given = ai.give_word_clue(DECK, board)
    assert set(names(given.targets)) == {"trumpet", "violin"}
    assert ai.give_word_clue(DECK, replace(board, used=(given.clue.upper(),))).clue != given.clue


def test_a_hand_is_legal_and_has_something_for_most_cards(ai):
    served = []
    for seed in range(15):
        board = replace(dealt(seed), used=DECK.ids[::9])
        hand = ai.hand(DECK, board, 12, Random(seed))
        assert len(set(hand) - {*board.words, *board.used}) == 12
        firsts = {ai.picture_scores(DECK, board.words, clue).argmax() for clue in hand}
        served += [card in firsts for card in range(len(board.team))]
    assert np.mean(served) > 0.8
    assert set(hand) != set(ai.hand(DECK, board, 12, Random("another")))


def test_a_hand_is_short_only_when_the_deck_runs_out(ai, scenes):
    hand = ai.hand(scenes, Board(("cat",), used=("bus",)), 12, Random(0))
    assert sorted(hand) == sorted(SCENES.keys() - {"cat", "twin", "bus"})


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Dog", "dog"),
        ("hot dog", "hot dog"),
        ("wolves", "wolf"),
        ("🐄", "cow"),
        ("PINATA", "piñata"),
        ("a red apple", "red apple"),
    ],
)
def test_search_puts_the_picture_that_was_named_first(ai, text, first):
    assert names(ai.search(DECK, text, 5))[0] == first


def test_search_goes_on_to_meanings_and_finds_nothing_for_nonsense(ai):
    assert "cobweb" in names(ai.search(DECK, "tarantula", 5))
    assert [ai.search(DECK, text, 5) for text in ("", " \u200b", "zzqxv", "?!")] == [[]] * 4


@needs_models
def test_a_deck_with_no_english_word_in_it_still_plays(ai, tmp_path):
    deck = built(tmp_path, {"a": ["雪の犬"], "b": ["海の犬"], "c": ["赤い車"], "d": ["🙂", "?"]})
    board = Board(("a",), assassin=("c",))
    assert ai.give_clue(deck, board, "expected", 0.5).targets == ("a",)
    assert ai.give_word_clue(deck, board).targets == ("a",)
    assert ai.search(deck, "赤い車", 1) == ["c"]

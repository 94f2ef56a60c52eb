"""The clue book and the references: the files themselves, and how the AI plays from them."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from wonderwords import is_profanity

from engines.codenames.ai.board import Board
from engines.codenames.moves import Guess, Pass
from engines.codenames.options import Options
from engines.codenames.standard import standard_deck
from engines.game import AIContext
from engines.meaning import lexicon, repertoire
from engines.meaning.associations import associations
from engines.meaning.book import Book, Grade, book, parts
from engines.meaning.listener import heard_grades
from engines.meaning.references import cards_for
from engines.shipped import read_lines
from engines.words.text import run_together, tokens

DECK = standard_deck()
LIKELY_CARDS = {*DECK, *associations("cards-*")}
LINES = read_lines("codenames/book.txt")
REFERENCES = dict(line.split(": ") for line in read_lines("codenames/references.txt"))
PHRASE = r"[A-Za-z0-9][A-Za-z0-9 '.&-]+"


def opening(seed):
    return Board.opening(Random(seed).sample(DECK, 25))


def test_every_line_grades_likely_cards_once_each():
    for line in LINES:
        clue, graded = line.split(":")[0], parts(line)
        cards = [card for part in graded.values() for card in part]
        assert re.fullmatch(PHRASE, clue), line
        assert len(set(cards)) == len(cards), line
        assert set(cards) <= LIKELY_CARDS - {clue.lower()}, line
        assert graded.keys() & {Grade.STRONG, Grade.FAIR}, line


def test_the_book_is_large_and_has_no_clue_twice():
    assert len({run_together(clue) for clue in book().clues}) == len(LINES) >= 5000
    assert set(book().cards) == LIKELY_CARDS


def test_the_ai_has_forty_fair_clues_for_every_card_of_the_deck():
    fair = (repertoire.grades(DECK) >= Grade.FAIR).sum(axis=1)
    assert {card: clues for card, clues in zip(DECK, fair, strict=True) if clues < 40} == {}


def test_every_likely_card_has_references():
    listed = Counter(card for line in REFERENCES.values() for card in line.split(", "))
    assert listed.keys() == LIKELY_CARDS
    assert min(listed.values()) >= 15
    assert [name for name in REFERENCES if not re.fullmatch(PHRASE, name)] == []
    assert len(set(map(run_together, REFERENCES))) == len(read_lines("codenames/references.txt"))


@pytest.mark.parametrize(
    ("typed", "listed"),
    [("the hobbit", "Hobbit"), ("Ben & Jerry's", "Ben and Jerry's"), ("Sir Newton", "Newton")],
)
def test_a_name_is_known_in_its_other_forms(typed, listed):
    assert set(cards_for(typed)) >= set(cards_for(listed)) != set()


def test_nothing_crude_is_listed_and_no_excluded_word_is_given():
    phrases = (*book().clues, *REFERENCES)
    assert not list(filter(is_profanity, {word for text in phrases for word in tokens(text)}))
    assert not set(read_lines("lexicon/excluded.txt")).intersection(repertoire.clues())


@pytest.mark.parametrize(
    ("clue", "card"), [("african", "monkey"), ("china", "virus"), ("woman", "cow"), ("fat", "pig")]
)
def test_no_clue_is_aimed_at_a_card_so_as_to_insult(ai, clue, card):
    fair = ai.listener.fair_links([card], ai.listener.clue_scores([card]))
    assert not fair[0, ai.listener.clues.index(clue)]


def test_a_card_left_out_of_a_line_is_unrelated_and_a_stranger_is_ungraded():
    small = Book(["pirate: ship | hook, flag | map", "Star Wars: | force |"])
    columns = [small.column(clue) for clue in ("PIRATE", "star-wars", "tax")]
    assert small.grades(["ship", "flag", "map", "force", "zorb"], columns).T.tolist() == [
        [3, 2, 1, 0, -1],
        [0, 0, 0, 2, -1],
        [-1, -1, -1, -1, -1],
    ]


@pytest.mark.parametrize(
    ("typed", "line"),
    [("pirates", "pirate"), ("jumping", "jump"), ("pea", "peas"), ("mar", None)],
)
def test_a_form_of_a_clue_takes_its_line_and_a_lookalike_does_not(typed, line):
    small = Book([f"{clue}: sun | |" for clue in ("pirate", "jump", "peas", "jam", "Marx")])
    assert small.nearest_column(typed) == (small.clues.index(line) if line else -1)


def test_a_name_is_not_heard_as_a_plural():
    assert heard_grades(["jar"], "jams") >= Grade.FAIR > heard_grades(["jar"], "James")


def test_on_the_deck_clues_and_hints_aim_only_at_graded_links(ai):
    grades = Counter()
    for seed in range(30):
        board = opening(seed)
        for given in (ai.give_clue(board, "expected", Random(seed)), *ai.hints(board)):
            grades.update(book().grades(given.targets, [book().column(given.clue)])[:, 0])
    assert min(grades) >= Grade.FAINT
    assert grades[Grade.FAINT] < grades.total() / 3


def test_no_clue_has_a_fair_link_to_the_assassin(ai):
    for seed in range(60):
        board = opening(seed)
        given = ai.give_clue(board, "expected", Random(seed))
        assert book().grades(board.assassin, [book().column(given.clue)]) < Grade.FAIR


def test_cards_that_the_book_lacks_are_clued_beside_those_that_it_has(ai):
    team = ("trombone", "bassoon", "piano")
    assert "bassoon" not in book().rows
    given = ai.give_clue(Board(team, ("desert", "cheese"), ("ladder",)), "expected", Random(0))
    assert set(given.targets) == set(team)


def test_the_fitted_vectors_carry_the_grades_to_other_words():
    def nearness(one, other):
        vectors = (lexicon.blend("graded", [lexicon.rows()[word]]) for word in (one, other))
        return np.dot(*vectors)

    assert not {"schooner", "bassoon"} & book().rows.keys()
    assert nearness("schooner", "pirate") > 0.4 > 0.2 > nearness("bassoon", "pirate")


def test_the_same_position_gets_different_clues_of_the_same_size(ai):
    clues = [
        [ai.give_clue(opening(seed), "expected", Random(n)) for n in range(5)] for seed in range(10)
    ]
    assert sum(len({given.clue for given in five}) > 1 for five in clues) >= 4
    assert all(np.ptp([given.count for given in five]) <= 1 for five in clues)


def test_a_channel_does_not_hear_its_recent_clues_again(codenames):
    """Even when the very same board is dealt."""
    options = Options("solo")
    first, memory, heard = codenames.deal(options, {}, Random(0)), {}, []
    for _ in range(3):
        state = replace(first, source=codenames.deal(options, memory, Random(0)).source)
        context = AIContext(options, frozenset(), Random(0))
        while seat := state.seat_to_act:
            if turn := state.open_turn:
                left = [card for card in turn.clue.targets if card not in state.revealed]
                move = Guess(left[0]) if left else Pass()
            else:
                move = codenames.ai_move(codenames.view(state, seat), context)
            state = codenames.apply(state, seat, move)
        heard += [turn.clue.word for turn in state.turns if turn.clue]
        memory = codenames.remember(state, memory)
    assert len(set(heard)) == len(heard) >= 6


@pytest.mark.parametrize(
    ("clue", "targets"),
    [
        ("Hogwarts", ("school", "witch")),
        ("keeper", ("zoo", "bee")),
        ("Star Wars", ("force", "space")),
        ("Cinderellas", ("glass", "ball")),
        ("Wonka", ("chocolate", "ticket")),
    ],
)
def test_the_guesser_gets_the_reference_with_no_model(ai_without_models, clue, targets):
    cards = ("tennis", "lobster", "pencil", "desert", "hammer", "tractor", "ninja", *targets)
    assert {cards[card] for card in ai_without_models.rank(cards, clue)[:2]} == set(targets)

from collections import Counter
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.moves import Clue, Guess, Pass, Peek, Sweep, Timeout
from engines.codenames.options import Options
from engines.codenames.state import Rules, State
from engines.codenames.teams import Colour
from engines.game import AIContext, IllegalMove

RED, BLUE, NEUTRAL, ASSASSIN = range(9), range(9, 17), range(17, 24), 24
KEY = (*[Colour.RED] * 9, *[Colour.BLUE] * 8, *[Colour.NEUTRAL] * 7, Colour.ASSASSIN)


@pytest.fixture
def play(codenames):
    def play(*moves, rules=Rules(), first=Colour.RED):  # noqa: B008
        state = State(tuple(codenames.kit.standard[:25]), KEY, first, rules)
        for move in moves:
            state = codenames.apply(state, state.seat_to_act, move)
        return state

    return play


def clue(count):
    return Clue("calendar", count)


@given(st.integers())
def test_a_deal_has_nine_eight_seven_and_one(codenames, seed):
    state = codenames.deal(Options(), {}, Random(seed))
    assert len(set(state.cards)) == 25
    assert sorted(Counter(state.key).values()) == [1, 7, 8, 9]
    assert (state.left(state.first), state.left(Colour.ASSASSIN)) == (9, 1)


def test_a_team_may_guess_one_more_than_the_count(play):
    assert play(clue(2), Guess(0), Guess(1)).seat_to_act == "red-guessers"
    assert play(clue(2), Guess(0), Guess(1), Guess(2)).seat_to_act == "blue-spymaster"


@pytest.mark.parametrize("count", [0, None])
def test_zero_and_unlimited_have_no_cap(play, count):
    assert play(clue(count), *map(Guess, RED)).winner is Colour.RED


@pytest.mark.parametrize("card", [BLUE[0], NEUTRAL[0]])
def test_a_wrong_card_ends_the_turn(play, card):
    assert play(clue(3), Guess(card)).seat_to_act == "blue-spymaster"


def test_the_assassin_loses(play):
    assert play(clue(1), Guess(ASSASSIN)).winner is Colour.BLUE


def test_finding_the_other_teams_last_card_wins_it_for_them(play):
    blue_turn = (clue(None), *map(Guess, BLUE[:-1]), Pass())
    state = play(*blue_turn, clue(1), Guess(BLUE[-1]), first=Colour.BLUE)
    assert state.winner is Colour.BLUE


def test_a_covered_word_becomes_a_legal_clue(play, codenames):
    word = codenames.kit.standard[NEUTRAL[0]]
    with pytest.raises(IllegalMove, match="on the board"):
        play(Clue(word, 1))
    assert play(clue(1), Guess(NEUTRAL[0]), Clue(word, 1)).open_turn.clue.word == word


def test_a_timeout_passes_the_turn_at_either_stage(play):
    assert play(Timeout()).seat_to_act == play(clue(1), Timeout()).seat_to_act == "blue-spymaster"


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        ([clue(1), Pass()], "at least one guess"),
        ([clue(2), Guess(0), Guess(0)], "already been guessed"),
        ([clue(1), Guess(25)], "no such card"),
        ([clue(1), Guess(-1)], "no such card"),
        ([clue(1), clue(1)], "must guess"),
        ([clue(10)], "0 to 9"),
        ([Clue(None, 1)], "needs a word"),
        ([Guess(0)], "must give a clue"),
        ([Sweep((0,))], "must give a clue"),
        ([Clue("calendar", 1, (0,)), Peek()], "solo"),
        ([clue(1), Guess(ASSASSIN), clue(1)], "over"),
    ],
)
def test_an_illegal_move_says_why(play, moves, reason):
    with pytest.raises(IllegalMove, match=reason):
        play(*moves)


@pytest.mark.parametrize(("difficulty", "pace"), [("easy", 0.9), ("normal", 1.3), ("hard", 1.9)])
def test_the_computer_keeps_its_pace_and_off_the_players_cards(play, codenames, difficulty, pace):
    view = codenames.view(play(rules=Rules(solo=True)), "computer")
    context = AIContext(Options(mode="solo", difficulty=difficulty), frozenset(), Random(0))
    sweeps = [codenames.ai_move(view, context).cards for _ in range(3000)]
    assert mean(len(set(cards) & set(RED)) for cards in sweeps) == pytest.approx(pace, abs=0.05)
    assert not {card for cards in sweeps for card in cards} & {*BLUE, ASSASSIN}


def test_no_word_comes_back_until_the_deck_is_used_up(codenames):
    memory, boards = {}, []
    for seed in range(len(codenames.kit.standard) // 25 + 1):
        state = codenames.deal(Options(), memory, Random(seed))
        memory = codenames.remember(state, memory)
        boards.append(set(state.cards))
    assert len(set().union(*boards[:-1])) == 25 * (len(boards) - 1)
    assert not boards[-1] & boards[-2]

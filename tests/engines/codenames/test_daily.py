import json
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engines.codenames.clue_rule import check_clue
from engines.codenames.daily import choosing
from engines.codenames.daily.game import DailyCodenames, Options
from engines.codenames.daily.par import par_of
from engines.codenames.daily.rules import DayBoard
from engines.codenames.daily.spymaster import Spymaster
from engines.codenames.daily.state import GUESSER
from engines.codenames.moves import Clue, Guess, Hint, Pass, Peek
from engines.codenames.teams import Colour
from engines.days import DAY, FIRST_DAY
from engines.game import IllegalMove
from engines.meaning.book import Grade, book
from engines.stored import from_json, to_json
from tests.boards import chosen_board

GAME = DailyCodenames()


@pytest.fixture(scope="module")
def board():
    return chosen_board(FIRST_DAY)


def start(board):
    return GAME.deal(Options(str(FIRST_DAY)), {}, Random(), board)


def play(state, *moves):
    for move in moves:
        state = GAME.apply(state, GUESSER, move if isinstance(move, Pass) else Guess(move))
    return state


def hidden(state, colour):
    return [n for n, its in enumerate(state.key) if its is colour and n not in state.revealed]


def as_meant(state):
    while not state.over:
        state = play(state, *state.open_turn.clue.targets)
        state = state if state.over else play(state, Pass())
    return state


def test_a_date_has_one_board_with_a_fair_and_safe_clue_for_every_position(board):
    assert choosing.choose_board(FIRST_DAY) == board
    assert from_json(json.loads(json.dumps(to_json(board))), DayBoard) == board
    state = start(board)
    assert (len(set(board.cards)), len(state.agents_left)) == (25, 9)
    assert state.open_turn.clue.count >= 3
    [assassin] = hidden(state, Colour.ASSASSIN)
    for left in (left for size in range(1, 10) for left in combinations(state.agents_left, size)):
        clues = board.script.clues_for(left)
        assert clues and all(set(clue.targets) <= set(left) for clue in clues)
    for clue in board.script.clues:
        grades = book().grades(board.cards, [book().column(clue.word)])[:, 0]
        assert grades[list(clue.targets)].min() >= Grade.FAIR
        assert grades[assassin] == Grade.UNRELATED
        assert check_clue(clue.word, board.cards, False, "en")
    par = par_of(Spymaster(board.cards, board.key))
    assert par.clues == board.par >= len(as_meant(state).turns)
    assert 0.25 < par.made < 0.8


def test_no_card_comes_twice_in_a_week():
    monday = FIRST_DAY + 4 * DAY
    week = [card for n in range(7) for card in choosing.cards_of_the_day(monday + n * DAY)]
    assert len(week) == len(set(week)) > 7 * 25
    assert choosing.cards_of_the_day(monday) != choosing.cards_of_the_day(monday + 7 * DAY)


def test_a_turn_ends_with_a_pass_a_wrong_card_or_the_bonus_guess(board):
    state = start(board)
    meant = state.open_turn.clue.targets
    with pytest.raises(IllegalMove, match="at least one guess"):
        play(state, Pass())
    for move in (Peek(), Hint(), Clue("calendar", 1)):
        with pytest.raises(IllegalMove, match="only guess or pass"):
            GAME.apply(state, GUESSER, move)
    found = play(state, *meant)
    assert (len(found.turns), found.open_turn.guesses_left) == (1, 1)
    bonus = play(found, found.agents_left[0])
    assert (len(bonus.turns), len(bonus.agents_left)) == (2, 8 - len(meant))
    passed, missed = play(found, Pass()), play(found, hidden(found, Colour.NEUTRAL)[0])
    in_another_order = play(state, *reversed(meant), Pass())
    assert passed.open_turn == missed.open_turn == in_another_order.open_turn != found.open_turn


def test_points_follow_par_and_any_win_beats_any_loss(board):
    flawless = as_meant(start(board))
    for over_par, points in {-2: 10, -1: 10, 0: 9, 1: 8, 4: 5}.items():
        assert GAME.points(replace(flawless, par=len(flawless.turns) - over_par)) == points
    state = start(board)
    slipped = as_meant(play(state, hidden(state, Colour.NEUTRAL)[0]))
    assert GAME.points(replace(slipped, par=len(slipped.turns))) == 8
    while len(state.agents_left) > 1:
        state = play(state, state.agents_left[0])
    killed = play(state, *hidden(state, Colour.ASSASSIN))
    while not state.over:
        state = play(state, hidden(state, Colour.NEUTRAL)[0])
    assert len(state.turns) == board.par + 4
    assert len({turn.clue.word for turn in state.turns}) == len(state.turns)
    for lost in (killed, state):
        assert (GAME.outcome(lost).winners, GAME.points(lost)) == (frozenset(), 2)


@pytest.mark.parametrize("seed", range(10))
def test_random_play_ends_survives_json_and_shows_no_secret(board, seed):
    state, rng = start(board), Random(seed)
    while not GAME.outcome(state):
        assert GAME.load(json.loads(json.dumps(GAME.dump(state)))) == state
        for view in (GAME.view(state, None), GAME.view(state, GUESSER)):
            assert {n for n, colour in enumerate(view.colours) if colour} == state.revealed
            assert "targets=(" not in repr(view).replace("targets=()", "")
        try:
            state = play(state, rng.choice([Pass(), rng.randrange(-1, 26), *state.agents_left[:1]]))
        except IllegalMove as refusal:
            assert str(refusal).endswith(".")
    assert len(state.turns) <= state.most_clues
    assert (state.script, GAME.to_act(state)) == (None, ())

from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.duet.player import agent_chances
from engines.codenames.duet.state import DuetState
from engines.codenames.moves import AskAgain, Clue, Guess, Pass, Timeout
from engines.codenames.options import Options
from engines.codenames.teams import Colour
from engines.game import AIContext, IllegalMove

RED, BLUE = "red-side", "blue-side"
COLOURS = {"G": Colour.AGENT, "N": Colour.NEUTRAL, "X": Colour.ASSASSIN}
# Red's colour, then Blue's.
PAIRS = ["GG"] * 3 + ["GN"] * 5 + ["GX"] + ["NG"] * 5 + ["XG", "XX", "XN", "NX"] + ["NN"] * 7
GG, GN, GX, NG, XG, XX, XN, NX, NN = map(PAIRS.index, dict.fromkeys(PAIRS))
REDS_AGENTS, BLUES_OWN_AGENTS = range(9), range(9, 15)
CLUE = Clue("calendar", 1)


@pytest.fixture
def play(codenames):
    def play(*moves, turns=9):
        red, blue = (tuple(COLOURS[pair[side]] for pair in PAIRS) for side in (0, 1))
        cards = tuple(codenames.kit.standard[:25])
        state = DuetState(cards, red, Colour.RED, blue_key=blue, turn_limit=turns)
        for move in moves:
            seat, move = move if isinstance(move, tuple) else (state.seat_to_act, move)
            state = codenames.apply(state, seat, move)
        return state

    return play


@given(st.integers())
def test_the_keys_overlap_as_printed(codenames, seed):
    state = codenames.deal(Options("duet"), {}, Random(seed))
    letters = {colour: letter for letter, colour in COLOURS.items()}
    pairs = [letters[a] + letters[b] for a, b in zip(state.key, state.blue_key, strict=True)]
    assert Counter(pairs) == Counter(PAIRS)
    assert state.agents_left == 15


@pytest.mark.parametrize(("difficulty", "turns"), [("easy", 11), ("normal", 9), ("hard", 9)])
def test_sudden_death_comes_after_the_last_turn(codenames, difficulty, turns):
    state = codenames.deal(Options("duet", difficulty), {}, Random(0))
    for _ in range(turns):
        assert not state.sudden_death
        state = codenames.apply(state, state.seat_to_act, Timeout())
    assert state.sudden_death and not state.over


def test_a_guess_is_judged_by_the_clue_givers_key(play):
    assert play(CLUE, Guess(GX)).agents_left == 14
    assert play(CLUE, Guess(XG)).lost
    assert not play(CLUE, Guess(NX)).over


def test_there_is_no_cap_on_guesses_and_a_pass_uses_one_turn(play):
    state = play(CLUE, *map(Guess, range(6)), Pass())
    assert (state.agents_left, state.turns_left, state.seats_to_act) == (9, 8, (BLUE,))


def test_a_bystander_is_closed_to_one_side_only(play):
    missed = (CLUE, Guess(NG), CLUE)
    assert play(*missed, Guess(NG)).agents_left == 14
    with pytest.raises(IllegalMove, match="bystander for your side"):
        play(*missed, Guess(NN), CLUE, Guess(NG))


def test_a_card_that_both_sides_missed_is_covered_and_may_be_a_clue(play):
    state = play(CLUE, Guess(NN))
    with pytest.raises(IllegalMove, match="on the board"):
        play(CLUE, Guess(NN), Clue(state.cards[NN], 1))
    assert play(CLUE, Guess(NN), CLUE, Guess(NN), Clue(state.cards[NN], 1)).open_turn


def test_a_side_whose_agents_are_found_gives_no_more_clues(play):
    state = play(CLUE, *map(Guess, REDS_AGENTS), CLUE, Guess(NN))
    assert (state.turns_left, state.seats_to_act, state.open_turn) == (7, (BLUE,), None)


def test_fifteen_agents_win_for_both_sides(play, codenames):
    state = play(CLUE, *map(Guess, REDS_AGENTS), CLUE, *map(Guess, BLUES_OWN_AGENTS))
    assert codenames.outcome(state).winners == {"red", "blue"}


def test_a_clue_that_the_ai_cannot_use_costs_no_turn(play):
    state = play(CLUE, AskAgain())
    assert (state.turns_left, state.seats_to_act) == (9, (RED,))


def test_in_sudden_death_either_side_guesses_and_nobody_gives_a_clue(play):
    start = (CLUE, Guess(NN))
    state = play(*start, (RED, Guess(NG)), (BLUE, Guess(GN)), (BLUE, Guess(GG)), turns=1)
    assert (state.agents_left, state.seats_to_act) == (12, (RED, BLUE))
    with pytest.raises(IllegalMove, match="sudden death"):
        play(*start, CLUE, turns=1)


@pytest.mark.parametrize("move", [Guess(GN), Guess(XX), Timeout()])
def test_in_sudden_death_any_miss_loses(play, codenames, move):
    outcome = codenames.outcome(play(CLUE, Guess(NN), (RED, move), turns=1))
    assert not outcome.winners and not outcome.abandoned


def test_sudden_death_can_be_won(play):
    guesses = [(RED, Guess(card)) for card in BLUES_OWN_AGENTS]
    assert play(CLUE, *map(Guess, REDS_AGENTS), *guesses, turns=1).won


def test_when_both_pass_in_sudden_death_the_first_must_guess(play):
    passes = (CLUE, Guess(NN), (RED, Pass()), (BLUE, Pass()))
    assert play(*passes, turns=1).seats_to_act == (RED,)
    with pytest.raises(IllegalMove, match="somebody has to guess"):
        play(*passes, (RED, Pass()), turns=1)


def test_the_ai_knows_that_only_one_of_its_assassins_is_an_agent(play, codenames):
    def chance(*moves):
        view = codenames.view(play(CLUE, Guess(NN), CLUE, *moves), RED)
        return agent_chances(view)[view.cards[XX]]

    assert chance() == pytest.approx(1 / 3)
    assert chance(Guess(XG)) < 0.001


def test_the_ai_lets_its_partner_go_first_when_it_has_nothing_to_go_on(play, codenames):
    def move(*moves):
        view = codenames.view(play(Timeout(), *moves, turns=1), BLUE)
        return codenames.ai_move(view, AIContext(Options(mode="duet"), frozenset(), Random(0)))

    assert move() == Pass()
    assert isinstance(move((BLUE, Pass()), (RED, Pass())), Guess)

"""The clue contest's scores, keys and winners."""

import datetime
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.codenames.ai import expected
from engines.codenames.ai.board import Board
from engines.codenames.contest.clues import check_entry, is_crude
from engines.codenames.contest.dealing import Contest, daily_contest
from engines.codenames.contest.game import ENTRANT, GUESSER, ClueContest, HandBack
from engines.codenames.contest.guesser import contest_ai, ranking
from engines.codenames.contest.results import Entrant, mark_of, prizes
from engines.codenames.contest.rules import OURS, THEIRS, Entry, Key
from engines.codenames.moves import Clue
from engines.codenames.teams import Colour
from engines.game import AIContext, DailyOptions, IllegalMove
from engines.models.client import Models
from render.codenames import contest as text

CARDS = (
    "plant toast breeze tree oven rib oak smoke cheese "
    "gate siren stamp wand villain bunker gravity hatch "
    "monster print champion stove puppet parrot bench curtain"
)
KEY = Key(
    tuple(CARDS.split()), (*[OURS] * 9, *[THEIRS] * 8, *[Colour.NEUTRAL] * 7, Colour.ASSASSIN)
)
CONTEST = Contest(KEY, Entry("leaf", 4, (3, 0, 6, 2)))
RED, BYSTANDER, ASSASSIN = 9, 17, 24


@pytest.mark.parametrize(
    ("count", "order", "guesses", "score"),
    [
        (3, [0, 1, 2, RED], 3, 6),
        (4, [0, 1, 2, BYSTANDER, 3], 4, 5),
        (4, [0, 1, 2, RED, 3], 4, 4),
        (9, [0, 1, 2, BYSTANDER, 3], 4, 0),
        (5, [0, 1, 2, 3, ASSASSIN], 5, 0),
        (6, [0, 1, 2, 3, 4, 5, RED], 6, 10),
    ],
)
def test_scores(count, order, guesses, score):
    entry = KEY.play("clue", count, order)
    assert (entry.guesses, KEY.score(entry)) == (tuple(order[:guesses]), score)


@given(st.permutations(range(25)), st.integers(1, 9))
def test_no_count_beats_saying_how_many_will_be_found(order, count):
    right = KEY.found(KEY.play("clue", 9, order))
    exact = KEY.score(KEY.play("clue", max(right, 1), order))
    assert 0 <= KEY.score(KEY.play("clue", count, order)) <= exact <= 10


def test_each_day_has_its_own_key_with_several_clues_for_three_or_four(models):
    ai = contest_ai(models)
    days = [datetime.date(2027, 3, day) for day in (1, 2, 3)]
    contests = [daily_contest(ai, day) for day in days]
    assert daily_contest(ai, days[0]) == contests[0]
    assert len({contest.key.cards for contest in contests}) == 3
    for contest in contests:
        key, own = contest.key, contest.ai_entry
        assert sorted(key.colours) == sorted(KEY.colours)
        assert check_entry(own.word, key.cards) and key.score(own) >= 8
        board = Board(*map(key.words_of, (OURS, THEIRS, Colour.NEUTRAL, Colour.ASSASSIN)))
        bold = [one for one in expected.suggestions(board, ai.listener) if one.count >= 3]
        first = {frozenset(one.targets): one for one in reversed(bold)}.values()
        played = [key.play(one.clue, one.count, ranking(ai, key.cards, one.clue)) for one in first]
        assert sum(key.score(entry) >= 6 for entry in played) >= 3


def test_the_guesser_sees_no_key_and_does_not_make_do_without_its_model(home):
    game = ClueContest(contest_ai(Models(home, free_memory=lambda: 0)))
    options = DailyOptions("2027-03-01")
    context = AIContext(options, frozenset({GUESSER}), Random(0))
    state = game.apply(
        game.deal(options, {}, Random(0), CONTEST), ENTRANT, Clue("arboriculture", 2)
    )
    assert game.view(state, GUESSER).key.colours == ()
    with pytest.raises(IllegalMove, match="already entered"):
        game.apply(state, ENTRANT, Clue("forest", 2))
    move = game.ai_move(game.view(state, GUESSER), context)
    assert isinstance(move, HandBack) and "too little memory" in move.reason
    state = game.apply(game.apply(state, GUESSER, move), ENTRANT, Clue("forest", 2))
    state = game.apply(state, GUESSER, game.ai_move(game.view(state, GUESSER), context))
    assert game.points(state) == 4 and game.load(game.dump(state)) == state


def test_crude_clues_are_told_from_those_that_only_look_it():
    assert all(map(is_crude, ["shit", "f.u.c.k", "dumbass", "boobs", "adolf hitler"]))
    assert not any(map(is_crude, ["pawn", "cocktail", "therapist", "shiitake", "scunthorpe"]))


def entrant(name, word, count, order=range(25)):
    return Entrant(name, KEY.play(word, count, order), mark_of("day", word))


def test_ties_share_a_prize_and_votes_for_a_clue_that_has_gone_lapse():
    ann, ben, cleo = (
        entrant("Ann", "pizza", 3),
        entrant("Ben", "Pizza", 3),
        entrant("Cleo", "bbq", 3),
    )
    dev = entrant("Dev", "forest", 1)
    won = prizes(KEY, [ann, ben, cleo, dev], [dev.mark, cleo.mark, "gone", "gone"])
    assert [winner.names for winner in won.best] == [("Ann", "Ben"), ("Cleo",)]
    assert [winner.names for winner in won.favourites] == [("Cleo",), ("Dev",)]
    assert "1 vote each" in text.winners(KEY, won, public=True)
    nothing = prizes(KEY, [entrant("Ann", "stage", 1, [ASSASSIN])], [])
    assert text.winners(KEY, nothing, public=True) == "🏆 Nobody scored.\n❤️ Nobody voted."


def test_the_winners_fit_a_field_however_many_tie_and_whatever_they_are_called():
    crowd = [entrant("@*" * 16, f"{n % 20}{'x' * 38}", 9) for n in range(100)]
    shown = text.winners(KEY, prizes(KEY, crowd, [one.mark for one in crowd]), public=True)
    assert len(f"{shown}\n{text.ai_line(KEY, crowd[0].entry)}") <= 1024
    assert "more clues" in shown and "others" in shown

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wonderwords import is_profanity

from engines.connections.puzzle import Feedback, Result, is_won, judge, mistakes
from engines.connections.solver.feedback import Told, check_history
from engines.connections.solver.heuristics import Heuristics
from engines.connections.solver.knowledge import tile_text
from engines.connections.solver.network import shipped
from engines.connections.solver.partitions import MEMBERS, group_of, overlaps
from engines.connections.solver.profiles import Profiles
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.models.client import Models, ModelUnavailable
from engines.models.encoders import MINILM
from engines.models.wordnet import WORDNET_TAGS
from engines.shipped import read_lines
from engines.words.text import tokens
from tests.engines.connections.solver_boards import EMOJI, PLAIN, WORDPLAY, puzzle
from tests.packages import needs_models
from tools.benchmarks.connections import split_by_date

ANY = np.ones(len(MEMBERS), bool)
ROWS = YELLOW, GREEN, BLUE, PURPLE = [group_of(range(at, at + 4)) for at in range(0, 16, 4)]
COLUMNS = [group_of(range(at, 16, 4)) for at in range(4)]
ONLY_EMBEDDING = [{"embedding": 1}] * 4


@pytest.fixture(scope="module")
def no_models(tmp_path_factory):
    return Models(tmp_path_factory.mktemp("light"), free_memory=lambda: 0)


@pytest.fixture(scope="module")
def light(no_models):
    return Solver(no_models)


@pytest.fixture(scope="module")
def heuristics(no_models):
    texts = [tile_text(word) for word in WORDPLAY.words]
    return Heuristics(texts, Lookup(no_models).vectors("minilm", texts))


def scripted(**heuristics):
    """Heuristics that give these groups these scores, and the others 0."""
    board = Heuristics([], np.zeros(0))
    for name in ("embedding", "phrase", "insertion", "homophone"):
        scores = np.zeros(len(MEMBERS), np.float32)
        for group, score in heuristics.get(name, {}).items():
            scores[group] = score
        setattr(board, name, scores)
    return board


@pytest.mark.parametrize("board", [PLAIN, WORDPLAY, EMOJI])
def test_the_posterior_wins_fair_puzzles(models, board):
    assert is_won(Solver(models).play(board))


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("board", [PLAIN, EMOJI])
def test_it_wins_easy_puzzles_without_models(light, board, strategy):
    assert is_won(light.play(board, strategy))


def test_names_are_grouped_by_the_lists_even_without_models(light):
    names = puzzle(
        "heat jazz magic thunder",
        "mounds crunch payday dove",
        "hook cars up jaws",
        "ford bush grant polk",
    )
    assert is_won(light.play(names))


def test_every_list_has_a_title_of_its_own_and_nothing_crude():
    lines = read_lines("connections/solver/lists.txt")
    assert len({line.split(": ")[0] for line in lines}) == len(lines) > 3000
    assert all(len(line.split(", ")) >= 4 for line in lines)
    assert not list(filter(is_profanity, set(tokens(" ".join(lines)))))


def test_it_plays_on_wordnet_alone(models, tmp_path):
    class OnlyWordNet:
        def ask(self, model, texts):
            if model != WORDNET_TAGS:
                raise ModelUnavailable("No room.")
            return models.ask(model, texts)

    assert is_won(Solver(OnlyWordNet(), tmp_path).play(PLAIN))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_tiles_that_mean_nothing_still_get_guesses(light, strategy):
    nonsense = puzzle("ኀ ኁ ኂ ኃ", "ኄ ኅ ኆ ኈ", "ኊ ኋ ኌ ኍ", "ነ ኑ ኒ ና")
    assert len(light.play(nonsense, strategy)) >= 4


@pytest.mark.parametrize(
    "options", [{}, {"strategy": "profiles"}, {"strategy": "profiles", "purple_first": True}]
)
@settings(max_examples=3)
@given(words=st.permutations(WORDPLAY.words))
def test_no_guess_is_repeated_or_goes_against_the_feedback(light, options, words):
    answer = puzzle(*(" ".join(words[at : at + 4]) for at in range(0, 16, 4)))
    history = []
    while not is_won(history) and len(history) < 9:
        guess = light.guess(words, history, **options)
        assert set(guess) not in [set(earlier.words) for earlier in history]
        check_history(words, [*history, Feedback(guess, Result.CORRECT)])
        history.append(judge(answer, guess))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_neither_tile_order_nor_threads_change_a_guess(no_models, strategy):
    solver = Solver(no_models)
    orders = [PLAIN.words, PLAIN.words[::-1], PLAIN.words[5:] + PLAIN.words[:5]]
    with ThreadPoolExecutor() as pool:
        guesses = pool.map(lambda words: frozenset(solver.guess(words, [], strategy)), orders)
    assert len(set(guesses)) == 1


def test_a_solved_board_is_refused(light):
    with pytest.raises(Refusal, match="nothing left"):
        light.guess(PLAIN.words, [judge(PLAIN, group.words) for group in PLAIN.groups])


@pytest.mark.parametrize(
    ("heuristic", "group"),
    [("embedding", YELLOW), ("phrase", GREEN), ("insertion", BLUE), ("homophone", PURPLE)],
)
def test_each_heuristic_finds_its_kind_of_group(heuristics, heuristic, group):
    assert heuristics.scores(heuristic, ANY).argmax() == group


def test_wordplay_is_held_to_its_threshold_and_a_shortlist(heuristics):
    assert heuristics.insertion[heuristics.insertion > 0].min() >= 0.55
    assert heuristics.homophone[heuristics.homophone > 0].min() >= 0.58
    many = scripted(insertion={group: 0.6 + group / 100 for group in range(6)})
    assert list(np.flatnonzero(many.scores("insertion", ANY))) == [3, 4, 5]


def test_the_prefilter_keeps_phrase_scores_for_the_best_by_embedding(no_models):
    texts = [tile_text(word) for word in WORDPLAY.words]
    narrow = Heuristics(texts, Lookup(no_models).vectors("minilm", texts), prefilter=1)
    assert narrow.scores("phrase", ANY)[GREEN] == 0 < narrow.phrase[GREEN]


def test_the_best_set_beats_the_best_group():
    board = scripted(embedding={**dict.fromkeys(ROWS, 0.5), GREEN: 0.6, COLUMNS[0]: 0.9})
    assert Profiles(board, ONLY_EMBEDDING).choose([]) == GREEN


def test_a_heuristic_without_weight_is_not_computed(no_models):
    texts = [tile_text(word) for word in PLAIN.words]
    board = Heuristics(texts, Lookup(no_models).vectors("minilm", texts))
    Profiles(board, ONLY_EMBEDDING).choose([])
    assert not {"phrase", "insertion", "homophone"} & vars(board).keys()


def test_a_slot_is_normalised_by_its_weights():
    board = scripted(embedding={YELLOW: 0.5}, phrase={GREEN: 0.6})
    assert Profiles(board, [{"embedding": 100}, {"phrase": 1}, {}, {}]).choose([]) == GREEN


def test_a_solved_colour_loses_its_slot():
    board = scripted(embedding={GREEN: 0.5}, homophone={PURPLE: 0.9})
    profiles = Profiles(board)
    assert (
        profiles.choose([Told(COLUMNS[0], Result.WRONG), Told(YELLOW, Result.CORRECT, 0)]) == PURPLE
    )
    assert (
        profiles.choose([Told(COLUMNS[0], Result.WRONG), Told(YELLOW, Result.CORRECT, 3)]) == GREEN
    )


def test_a_near_miss_is_repaired_before_a_better_group_is_tried():
    board = scripted(embedding={**dict.fromkeys(ROWS, 0.4), PURPLE: 0.9})
    miss = Told(group_of([0, 1, 2, 4]), Result.ONE_AWAY)
    assert Profiles(board, ONLY_EMBEDDING).choose([miss]) == YELLOW


def test_a_wrong_guess_sweeps_away_the_groups_one_tile_from_it():
    board = scripted(embedding=dict.fromkeys(ROWS, 0.9))
    wrong = group_of([0, 1, 2, 4])
    assert overlaps(wrong)[Profiles(board).choose([Told(wrong, Result.WRONG)])] < 3


def test_purple_first_tries_purple_then_blue_then_gives_wordplay_up():
    spare = group_of([10, 11, 12, 13])
    board = scripted(
        embedding={YELLOW: 1},
        phrase={YELLOW: 1},
        insertion={BLUE: 0.7},
        homophone={PURPLE: 0.7, group_of([4, 5, 14, 15]): 0.6, spare: 0.59},
    )
    eager = Profiles(board, purple_first=True)
    wrong = [Told(PURPLE, Result.WRONG), Told(BLUE, Result.WRONG)]
    assert Profiles(board).choose([]) == YELLOW
    assert [eager.choose(wrong[:count]) for count in range(3)] == [PURPLE, BLUE, YELLOW]
    later = [*wrong, Told(YELLOW, Result.CORRECT, 0)]
    assert board.homophone[Profiles(board).choose(later)] > 0
    assert board.homophone[eager.choose(later)] == 0


def test_it_wins_published_puzzles_that_it_was_not_fitted_on(models):
    if not os.environ.get("PARLOUR_TEST_DATA"):
        pytest.skip("PARLOUR_TEST_DATA does not name the reference data")
    latest = split_by_date(Path(os.environ["PARLOUR_TEST_DATA"]) / "connections/archive.json")[1]
    assert shipped()["until"] < latest[0].date.isoformat()
    solver = Solver(models)
    games = [solver.play(each) for each in latest[::8]]
    assert sum(map(is_won, games)) > len(games) / 3  # a guard; the benchmark measures
    assert max(map(mistakes, games)) <= 4


@needs_models
def test_the_embedding_score_is_minilms_own_cosine(models, heuristics):
    vectors = np.array(list(Lookup(models).embed(MINILM, ["won", "too", "fore", "ate"]).values()))
    cosines = (vectors @ vectors.T)[np.triu_indices(4, 1)]
    assert heuristics.embedding[PURPLE] == pytest.approx(cosines.mean(), abs=0.01)

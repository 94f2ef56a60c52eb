import json
import os
import re
from pathlib import Path
from random import Random

import numpy as np
import pytest

from engines.codenames.standard import standard_deck
from engines.game import Refusal
from engines.meaning import lexicon
from engines.meaning.features import FEATURES
from engines.meaning.listener import fitted_weights
from engines.meaning.lookup import Lookup
from tests.packages import needs_gensim
from tools import bench
from tools.benchmarks import intervals
from tools.building import fitting
from tools.guess_data import Trial, read_trials
from tools.word_list import read_word_list

DECK = standard_deck()


@pytest.fixture
def reference_data():
    if not os.environ.get("PARLOUR_TEST_DATA"):
        pytest.skip("PARLOUR_TEST_DATA does not name the reference data")
    return Path(os.environ["PARLOUR_TEST_DATA"])


def trials_by(pick, number=60):
    rng = Random(0)
    boards = [
        (tuple(rng.sample(DECK, 12)), rng.choice(lexicon.clue_words())) for _ in range(number)
    ]
    return [
        Trial("study", board, clue, (frozenset([pick(board, clue)]),)) for board, clue in boards
    ]


def test_the_fit_finds_what_the_guessers_go_by(models, monkeypatch):
    monkeypatch.setattr(fitting, "RIDGE", 0.01)
    lookup = Lookup(models)

    def by_wordllama(board, clue):
        return board[
            np.argmax(lookup.vectors("wordllama", board) @ lookup.vectors("wordllama", [clue])[0])
        ]

    evidence = fitting.gather(trials_by(by_wordllama), lookup)
    assert FEATURES[fitting.fit(evidence, FEATURES).argmax()] == "wordllama"
    assert fitting.agreements(evidence, fitting.held_out_scores(evidence, FEATURES)).mean() > 0.75


def test_guessers_who_ignore_the_clue_cannot_be_predicted(models):
    evidence = fitting.gather(trials_by(lambda board, clue: board[-1]), Lookup(models))
    assert fitting.agreements(evidence, fitting.held_out_scores(evidence, FEATURES)).mean() < 0.25


def test_later_turns_of_a_game_are_held_out_with_it(models):
    boards = (DECK[:25], DECK[2:25], DECK[30:55])
    trials = [Trial("study", board, "water", (frozenset(board[-1:]),)) for board in boards]
    first, later, other = fitting.gather(trials, Lookup(models)).game
    assert first == later != other


def test_the_shipped_weights_are_the_fit_and_agree_with_people(reference_data, models):
    evidence = fitting.gather(read_trials(reference_data / "guesses"), Lookup(models))
    shipped = [fitted_weights()[name] for name in FEATURES]
    assert fitting.fit(evidence, FEATURES) == pytest.approx(shipped, abs=0.02)
    held_out = fitting.agreements(evidence, fitting.held_out_scores(evidence, FEATURES))
    assert held_out @ evidence.weight >= 0.58


@needs_gensim
def test_bench_plays_every_spymaster_on_a_given_list(parlour, tmp_path):
    words = [*lexicon.clue_words(), *DECK[:60]]
    rows = lexicon.table("gpt2")[[lexicon.rows()[word] for word in words], :64]
    lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, rows, strict=True))
    (tmp_path / "judge.txt").write_text("".join(lines))
    (tmp_path / "words.txt").write_text("\n".join([*DECK[:60], "unheard of"]))
    done = parlour(
        "bench", "codenames", "--judge", "judge.txt", "--words", "words.txt", "--boards", "9"
    )
    assert "9 boards from the 60 of 61 words" in done.stdout
    for strategy in ("expected", "contrastive", "montecarlo", "normal", "9 turns", "11 turns"):
        assert re.search(rf"{strategy} +[\d.]+% \([\d.]+ to [\d.]+\)", done.stdout)


def test_intervals_match_the_textbook():
    assert intervals.share(81, 263) == "30.8% (25.5 to 36.6)"
    assert intervals.mean([6, 8] * 50) == "7.00 (6.80 to 7.20)"


@pytest.mark.parametrize(
    "saved",
    [
        "# mine\r\nIce_Cream\r\n\r\n café \r\nCAFE\r\n".encode("utf-16"),
        "ice cream; café".encode("cp1252"),
    ],
)
def test_a_word_list_is_read_as_people_save_it(tmp_path, saved):
    (tmp_path / "words.txt").write_bytes(saved)
    assert read_word_list(tmp_path / "words.txt") == ["ice cream", "cafe"]


def test_a_bad_record_of_guesses_is_named(tmp_path):
    good = {"board": ["Sun", "moon"], "clue": "hot", "guesses": ["sun"]}
    (tmp_path / "a.jsonl").write_text(
        f"{json.dumps(good)}\n{json.dumps({**good, 'guesses': ['x']})}"
    )
    with pytest.raises(Refusal, match=r"a\.jsonl, record 2: 'guesses' must be"):
        read_trials(tmp_path)


@needs_gensim
def test_the_daily_bench_plays_chosen_and_dealt_boards(tmp_path, capsys):
    rng = Random(0)
    lines = (f"{word} {rng.random()} {rng.random()}" for word in DECK if word.isalpha())
    (judge := tmp_path / "judge.txt").write_text("\n".join(lines))
    bench.run(["daily", "--judge", str(judge), "--days", "1"])
    printed = capsys.readouterr().out
    assert re.search(r"an opening for 3 or more +100\.0%", printed)
    assert re.search(r"judge: makes par +0\.0% .* 0\.0% ", printed)  # it knows no clue

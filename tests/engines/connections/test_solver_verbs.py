import json
from types import SimpleNamespace

import numpy as np
import pytest

from engines.connections.solver.features import ONE, PAIRS, Features
from engines.connections.solver.network import Network
from engines.connections.solver.partitions import MEMBERS, group_of
from engines.connections.solver.posterior import chances
from engines.connections.solver.solver import Solver
from engines.models.client import Models
from tests.engines.connections.solver_boards import PLAIN, WORDPLAY
from tools import solve
from tools.ask import answer
from tools.building.connections.solver_fitting import Example, fit
from tools.cli import main

WORDS = list(PLAIN.words)
SOLVED = [{"words": WORDS[at : at + 4], "result": "correct"} for at in (0, 4, 12)]


@pytest.fixture
def ask(home):
    solver = Solver(Models(home, free_memory=lambda: 0))
    line = {"op": "connections.guess", "words": WORDS}
    return lambda **fields: answer(SimpleNamespace(solver=solver), json.dumps(line | fields), 0)


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(solve, "Models", lambda home: Models(home, free_memory=lambda: 0))
    puzzles = [
        PLAIN.dump() | {"id": "7", "date": "2031-03-14"},
        WORDPLAY.dump() | {"id": "8", "date": "2031-03-02"},
    ]
    (tmp_path / "puzzles.json").write_text(json.dumps({"puzzles": puzzles}))
    return "puzzles.json"


@pytest.mark.parametrize("strategy", ["posterior", "profiles"])
def test_ask_gives_words_back_as_spelled(ask, strategy):
    history = [SOLVED[0] | {"level": 3}, SOLVED[1] | {"level": -1}, SOLVED[2]]
    assert ask(history=history, strategy=strategy) == {"words": WORDS[8:12]}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"words": WORDS[1:]}, "16 tiles"),
        ({"words": "MANGO"}, "list of words"),
        ({"strategy": "luck"}, "posterior, profiles"),
        ({"history": ["MANGO"]}, "list of objects"),
        ({"history": [{"words": WORDS[:4]}]}, "'result' is missing"),
        ({"history": [SOLVED[0] | {"result": "close"}]}, "correct, one_away, wrong"),
        ({"history": [SOLVED[0] | {"level": 4}]}, "0 to 3"),
        ({"history": [SOLVED[0], SOLVED[0] | {"result": "wrong"}]}, "Guess 2 cannot be wrong"),
        ({"history": SOLVED * 40}, "limit of 100"),
    ],
)
def test_ask_says_what_is_wrong(ask, fields, cause):
    assert cause in ask(**fields)["error"]


@pytest.mark.parametrize("which", [["7"], ["2031-03-14"], ["--id", "7"], ["--date", "14/3/2031"]])
def test_solve_finds_a_puzzle_by_id_or_date(file, capsys, which):
    assert main(["solve", file, *which]) == 0
    out = capsys.readouterr().out
    assert "MANGO, PAPAYA, GUAVA, APRICOT: correct (yellow: Kind 0)" in out
    assert out.endswith("Won with 0 mistakes.\n")


def test_solve_follows_its_weights_and_purple_first(file, capsys):
    def first_guess(*options):
        assert main(["solve", file, "8", *options]) == 0
        return capsys.readouterr().out.splitlines()[0]

    assert "WON, TOO, FORE, ATE" in first_guess("--purple-first")
    weights = {"yellow": {"phrase": 1}, "Group 2": {}, "blue": {}, "purple": {}}
    assert "TOOTH, PAINT, HAIR, SAGE" in first_guess("--weights", json.dumps(weights))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "has 2 puzzles"),
        (["9"], "has no puzzle 9"),
        (["2/3/2031"], "ambiguous"),
        (["7", "--weights", "nowhere.json"], "cannot be read"),
        (["7", "--weights", "{oops"], "not valid JSON"),
        (["7", "--weights", '{"red": {}}'], "yellow, green"),
        (["7", "--weights", '{"blue": {"rhyme": 1}}'], "embedding, phrase"),
        (["7", "--weights", '{"blue": {"phrase": NaN}}'], "numbers from 0"),
    ],
)
def test_solve_refuses_in_a_sentence(file, capsys, arguments, cause):
    assert main(["solve", file, *arguments]) == 1
    assert cause in capsys.readouterr().err


def test_the_benchmark_plays_the_latest_puzzle(file, capsys):
    assert main(["bench", "connections", "--puzzles", file, "--light"]) == 0
    out = capsys.readouterr().out
    assert "1 puzzles, 2031-03-14" in out
    assert "| `posterior` | 100.0%" in out


def test_a_few_puzzles_do_not_replace_the_weights(file, capsys):
    assert main(["build", "solver", "--puzzles", file]) == 1
    assert "needs 100 puzzles" in capsys.readouterr().err


def test_fitting_finds_a_planted_signal_and_survives_saving():
    rng = np.random.default_rng(0)

    def example():
        groups = [group_of(tiles) for tiles in rng.permutation(16).reshape(4, 4)]
        signal = rng.normal(50, 3, len(ONE)).astype(np.float32)
        signal[PAIRS[:, groups]] += 10
        noise = rng.normal(size=len(MEMBERS)).astype(np.float32)
        return Example(Features({"signal": signal, "tag": -signal}, {"noise": noise}), groups)

    scorer, unseen = fit([example() for _ in range(30)], without=("tag",)), example()
    assert set(np.argsort(chances(scorer(unseen.features), []))[-4:]) == set(unseen.answer)
    assert scorer.pairs.inputs == ["signal"]
    saved = Network.load(json.loads(json.dumps(scorer.pairs.dump())))
    pairs = unseen.features.pairs
    assert saved(pairs) == pytest.approx(scorer.pairs(pairs), abs=0.05)

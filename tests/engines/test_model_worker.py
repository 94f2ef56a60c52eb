import os
import signal
import threading
from contextlib import closing
from random import Random

import psutil
import pytest

from engines.codenames.ai.board import Board
from engines.codenames.standard import standard_ai
from engines.meaning import lexicon
from engines.meaning.lookup import Lookup
from engines.meaning.profiles import shipped_entries
from engines.models.client import Models, ModelUnavailable
from engines.models.encoders import MINILM_ONNX
from engines.models.memory import free_megabytes
from engines.vectors import unit


@pytest.mark.parametrize("space", lexicon.SPACES)
def test_each_models_vectors_are_predicted_from_the_small_one(models, space):
    lookup, words = Lookup(models), ["ocean", "violin", "cheese", "lawyer", "tiger"]
    embedded = lookup.embed(MINILM_ONNX, words)
    predicted = lexicon.predict(space, unit([embedded[word] for word in words]))
    cosines = predicted @ lookup.vectors(space, words).T
    assert cosines.diagonal().min() > (0.97 if space == "minilm" else 0.2)
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2, 3, 4]


def test_a_vector_does_not_depend_on_what_else_was_asked(models):
    alone = models.ask(MINILM_ONNX, ["axolotl"])
    assert models.ask(MINILM_ONNX, ["axolotl", "a much longer text " * 200])[:1] == alone


def test_the_worker_agrees_with_the_shipped_senses(models):
    fresh, shipped = Lookup(models).entries(["bank"])["bank"], shipped_entries()["bank"]
    assert (fresh["kinds"], fresh["partners"]) == (shipped["kinds"], shipped["partners"])
    assert len(fresh["glosses"]) == len(range(*shipped["rows"]))
    assert "slope" in fresh["kinds"]


def test_new_cards_are_worked_out_once_and_then_read_from_disk(models):
    board = Board(("polar bear", "snow leopard", "axolotl"), ("tax return",), (), ("harpsichord",))
    first = standard_ai(models).listener.clue_scores(board.words)
    without_worker = standard_ai(Models(models.home, free_memory=lambda: 0))
    assert (without_worker.listener.clue_scores(board.words) == first).all()
    given = without_worker.give_clue(board, "expected", Random(0))
    assert {"polar bear", "snow leopard"} <= set(given.targets)


def test_a_damaged_cache_is_done_without(home, caplog):
    (home / "cache").mkdir(parents=True)
    (home / "cache" / "words.db").write_text("not a database\n" * 100)
    with closing(Models(home)) as models:
        assert Lookup(models).embed(MINILM_ONNX, ["axolotl"])
    assert "safe to delete" in caplog.text


def test_any_word_is_read_in_little_memory_and_without_torch(home):
    with closing(Models(home, free_memory=lambda: 300)) as models:
        cards = ["tractor", "Beethovenesque", "salad"]
        assert standard_ai(models).rank(cards, "symphony")[0] == 1
        cards = ["tractor", "piano", "salad"]
        assert cards[standard_ai(models).rank(cards, "Beethovenesque")[0]] == "piano"
        assert not any("torch" in part.path for part in psutil.Process(models.pid).memory_maps())


def test_names_and_phrases_outside_the_tables_are_understood(ai):
    cards = ["tractor", "wizard", "salad", "Golden Gate Bridge"]
    assert cards[ai.rank(cards, "Harry Potter")[0]] == "wizard"
    assert cards[ai.rank(cards, "San Francisco")[0]] == "Golden Gate Bridge"


def test_without_memory_for_a_model_a_lighter_method_plays(ai_without_models):
    ai = ai_without_models
    assert ai.rank(["tractor", "wave", "salad"], "ocean surfboards")[0] == 1
    board = Board(("polar bear", "grizzly cub"), ("fire engine",), (), ("xqzzv",))
    for strategy in ai.spymasters:
        assert ai.give_clue(board, strategy, Random(0)).targets


def test_the_worker_starts_on_demand_without_the_token_and_goes_when_idle(home, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    with closing(Models(home, idle_seconds=1)) as models:
        assert models.pid is None
        models.ask(MINILM_ONNX, ["word"])
        worker = psutil.Process(models.pid)
        assert "DISCORD_TOKEN" not in worker.environ()
        assert psutil.wait_procs([worker], timeout=60)[0] == [worker]


def test_a_request_that_killed_the_worker_is_not_retried_but_others_are_served(home):
    with closing(Models(home)) as models:

        def kill_when_started():
            while models.pid is None:
                threading.Event().wait(0.01)
            os.kill(models.pid, signal.SIGTERM)

        threading.Thread(target=kill_when_started, daemon=True).start()
        with pytest.raises(ModelUnavailable, match="crashed or stopped answering"):
            models.ask(MINILM_ONNX, ["fatal"])
        with pytest.raises(ModelUnavailable, match="crashed on these words"):
            models.ask(MINILM_ONNX, ["fatal"])
        assert models.pid is None
        assert len(models.ask(MINILM_ONNX, ["harmless"])) == 1


def test_a_model_that_cannot_be_loaded_is_reported_and_left_alone(home, tmp_path, caplog):
    with closing(Models(home)) as models:
        for _ in range(2):
            with pytest.raises(ModelUnavailable):
                models.ask(str(tmp_path / "no" / "such" / "model"), ["word"])
        assert caplog.text.count("Doing without") == 1


def test_a_containers_limit_caps_the_free_memory(tmp_path):
    for name, text in {
        "max": 100 << 20,
        "current": 70 << 20,
        "stat": f"inactive_file {10 << 20}",
    }.items():
        (tmp_path / f"memory.{name}").write_text(f"{text}\n")
    assert free_megabytes(tmp_path) == 40
    (tmp_path / "memory.max").write_text("max\n")
    assert free_megabytes(tmp_path) > 40

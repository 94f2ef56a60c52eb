"""The `connections.guess` op of `ask`."""

from random import Random
from typing import Any

from engines.connections.puzzle import GROUPS, Feedback, Result
from engines.connections.solver.solver import STRATEGIES
from engines.game import Json, Refusal
from tools import fields
from tools.ask.loading import AIs

LONGEST_HISTORY = 100  # guesses; a real game has at most seven


def connections_guess(ais: AIs, request: Json, rng: Random) -> Json:
    words = fields.words(fields.required(request, "words"), "words")
    strategy = fields.choice(request, "strategy", STRATEGIES, STRATEGIES[0])
    history = [] if request.get("history") is None else request["history"]
    if not isinstance(history, list) or not all(isinstance(entry, dict) for entry in history):
        raise Refusal("'history' must be a list of objects, each with 'words' and 'result'.")
    if len(history) > LONGEST_HISTORY:
        raise Refusal(f"'history' is over the limit of {LONGEST_HISTORY} guesses.")
    return {"words": list(ais.solver.guess(words, list(map(_feedback, history)), strategy))}


def _feedback(entry: dict[str, Any]) -> Feedback:
    words = fields.words(fields.required(entry, "words"), "words")
    fields.required(entry, "result")
    result = Result(fields.choice(entry, "result", list(Result), ""))
    # Published puzzles give -1 for a level that is not known.
    if result != Result.CORRECT or entry.get("level") in (None, -1):
        return Feedback(words, result)
    return Feedback(words, result, fields.number(entry, "level", range(GROUPS), 0))

"""`ask`'s `codenames.clue` and `codenames.guess`."""

from random import Random

from engines.codenames.options import DEFAULT_SPYMASTER
from engines.game import Json, Refusal
from tools import fields
from tools.ask.loading import AIs


def codenames_clue(ais: AIs, request: Json, rng: Random) -> Json:
    name = fields.choice(request, "strategy", ais.words.spymasters, DEFAULT_SPYMASTER)
    board = fields.board(request)
    ai = ais.words.describing(fields.descriptions(request, board.words))
    suggestion = ai.give_clue(board, name, rng)
    return {"clue": suggestion.clue, "count": suggestion.count, "targets": suggestion.targets}


def codenames_guess(ais: AIs, request: Json, rng: Random) -> Json:
    board = fields.words(fields.required(request, "board"), "board")
    clue = fields.word(fields.required(request, "clue"), "clue")
    fields.check_count(fields.required(request, "count"))
    if not board:
        raise Refusal("'board' needs at least one word.")
    fields.check_cards(board)
    ranking = ais.words.describing(fields.descriptions(request, board)).rank(board, clue)
    if ranking is None:
        raise Refusal(f"The AI does not know {clue!r}, and no language model is available.")
    return {"ranking": [board[card] for card in ranking]}

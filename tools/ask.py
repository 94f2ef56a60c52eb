"""`ask`: the AIs as a service, one JSON object a line in and one a line out."""

import io
import json
import logging
import sys
from collections.abc import Callable
from contextlib import closing
from random import Random
from typing import cast

from engines.codenames.ai import WordAI
from engines.codenames.options import DEFAULT_SPYMASTER
from engines.codenames.standard import standard_ai
from engines.connections.solver.solver import Solver
from engines.game import Json, Refusal
from engines.pictures.ai import PictureAI
from engines.pictures.decks import Decks
from engines.semantics.lookup import Lookup
from engines.semantics.models import Models
from host.settings import load_settings
from tools import fields
from tools.ask_connections import connections_guess
from tools.ask_ghost import ghost_move
from tools.ask_pictures import pictures_clue, pictures_deck
from tools.cli import verb_parser
from tools.json_lines import parse_object, read_lines

log = logging.getLogger(__name__)


def codenames_clue(ai: WordAI, request: Json, rng: Random) -> Json:
    name = fields.choice(request, "strategy", ai.spymasters, DEFAULT_SPYMASTER)
    suggestion = ai.give_clue(fields.board(request), name, rng)
    return {"clue": suggestion.clue, "count": suggestion.count, "targets": suggestion.targets}


def codenames_guess(ai: WordAI, request: Json, rng: Random) -> Json:
    board = fields.words(fields.required(request, "board"), "board")
    clue = fields.word(fields.required(request, "clue"), "clue")
    fields.check_count(fields.required(request, "count"))
    if not board:
        raise Refusal("'board' needs at least one word.")
    fields.check_cards(board)
    ranking = ai.rank(board, clue)
    if ranking is None:
        raise Refusal(f"The AI does not know {clue!r}, and no language model is available.")
    return {"ranking": [board[card] for card in ranking]}


OPS: dict[str, Callable[[WordAI, Json, Random], Json]] = {
    "codenames.clue": codenames_clue,
    "codenames.guess": codenames_guess,
    "ghost.move": lambda _, request, rng: ghost_move(request, rng),
}


def answer(
    ai: WordAI,
    line: str | Refusal,
    seed: int | None,
    solver: Solver | None = None,
    pictures: tuple[PictureAI, Decks] | None = None,
) -> Json:
    ops = dict(OPS)
    if pictures:
        ops["pictures.deck"] = lambda _, request, rng: pictures_deck(pictures[1], request)
        ops["pictures.clue"] = lambda _, request, rng: pictures_clue(*pictures, request)
    if solver:
        ops["connections.guess"] = lambda _, request, rng: connections_guess(solver, request)
    try:
        if isinstance(line, Refusal):
            raise line
        request = parse_object(line)
        op = fields.required(request, "op")
        if not isinstance(op, str) or op not in ops:
            raise Refusal(f"There is no op {str(op)[:40]!r}. Choose one of: {', '.join(ops)}.")
        # Seeded anew, so that an answer never depends on the lines before it.
        return ops[op](ai, request, Random(seed))
    except Refusal as refusal:
        return {"error": str(refusal)}
    except Exception as error:
        log.exception("A request failed")
        return {"error": f"Parlour failed on this line: {type(error).__name__}."}


def run(arguments: list[str]) -> None:
    parser = verb_parser("ask")
    parser.add_argument("--seed", type=int, help="make the answers repeatable")
    seed = parser.parse_args(arguments).seed
    settings = load_settings()
    with closing(Models(settings.home)) as models:
        ai = standard_ai(models, settings.word_vectors)
        solver = Solver(models)
        pictures = PictureAI(Lookup(models)), Decks(settings.home)
        for line in read_lines(cast(io.BufferedReader, sys.stdin.buffer)):
            print(json.dumps(answer(ai, line, seed, solver, pictures)), flush=True)

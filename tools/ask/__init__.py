"""`ask`: the AIs as a service, one JSON object a line in and one a line out.

Nothing heavy is imported until a line needs it, so a line past a limit is refused at once.
"""

import io
import json
import logging
import os
import sys
from contextlib import ExitStack
from importlib import import_module
from random import Random
from typing import Any, cast

from engines.game import Json, Refusal
from tools import fields
from tools.ask.loading import Loader, OnDemand
from tools.cli import verb_parser
from tools.json_lines import parse_object, read_lines

log = logging.getLogger(__name__)

BOARDS = {
    "codenames.clue": fields.SIDES,
    "codenames.guess": ("board",),
    "pictures.clue": fields.SIDES,
}


def answer(
    ai: Any,
    line: str | Refusal,
    seed: int | None,
    solver: Any = None,
    pictures: tuple[Any, ...] = (None, None),
) -> Json:
    """`ai` is a `WordAI`, and `pictures` a `PictureAI` with its `Decks`; any may be `OnDemand`."""
    try:
        if isinstance(line, Refusal):
            raise line
        request = parse_object(line)
        rng = Random(seed)  # anew, so that an answer never depends on the lines before it
        # The arguments of each op. `ghost.move` is the function `ghost_move` in `ghost.py`.
        ops: dict[str, tuple[Any, ...]] = {
            "codenames.clue": (ai, request, rng),
            "codenames.guess": (ai, request, rng),
            "ghost.move": (request, rng),
            "pictures.deck": (pictures[1], request),
            "pictures.clue": (*pictures, request),
            "connections.guess": (solver, request),
        }
        op = fields.required(request, "op")
        if not isinstance(op, str) or op not in ops:
            raise Refusal(f"There is no op {str(op)[:40]!r}. Choose one of: {', '.join(ops)}.")
        lists = (request.get(name) for name in BOARDS.get(op, ()))
        fields.check_board_size(sum(len(cards) for cards in lists if isinstance(cards, list)))
        game, _, verb = op.partition(".")
        return cast(Json, getattr(import_module(f"tools.ask.{game}"), f"{game}_{verb}")(*ops[op]))
    except Refusal as refusal:
        return {"error": str(refusal)}
    except MemoryError:
        return {"error": "There is not enough memory to answer this line."}
    except Exception as error:
        log.exception("A request failed")
        return {"error": f"Parlour failed on this line: {type(error).__name__}."}


def run(arguments: list[str]) -> None:
    parser = verb_parser("ask")
    parser.add_argument("--seed", type=int, help="make the answers repeatable")
    seed = parser.parse_args(arguments).seed
    # Else numpy reserves 40 MB for each core, which boards this small have no use for.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    with ExitStack() as cleanup:
        load = Loader(cleanup)
        ai, solver = OnDemand(load.word_ai), OnDemand(load.solver)
        pictures = OnDemand(load.picture_ai), OnDemand(load.decks)
        for line in read_lines(cast(io.BufferedReader, sys.stdin.buffer)):
            print(json.dumps(answer(ai, line, seed, solver, pictures)), flush=True)

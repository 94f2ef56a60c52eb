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
from typing import cast

from engines.game import Json, Refusal
from tools import fields
from tools.ask.loading import AIs
from tools.cli import verb_parser
from tools.json_lines import parse_object, read_lines

log = logging.getLogger(__name__)

# Each op, with the fields that hold its board. `ghost.move` is `ghost_move` in `ghost.py`.
OPS = {
    "codenames.clue": fields.SIDES,
    "codenames.guess": ("board",),
    "ghost.move": (),
    "pictures.deck": (),
    "pictures.clue": fields.SIDES,
    "connections.guess": (),
}


def answer(ais: AIs, line: str | Refusal, seed: int | None) -> Json:
    try:
        request = parse_object(line)
        op = fields.required(request, "op")
        if not isinstance(op, str) or op not in OPS:
            raise Refusal(f"There is no op {str(op)[:40]!r}. Choose one of: {', '.join(OPS)}.")
        lists = (request.get(name) for name in OPS[op])
        fields.check_board_size(sum(len(cards) for cards in lists if isinstance(cards, list)))
        game, _, verb = op.partition(".")
        reply = getattr(import_module(f"tools.ask.{game}"), f"{game}_{verb}")
        rng = Random(seed)  # anew, so that an answer never depends on the lines before it
        return cast(Json, reply(ais, request, rng))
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
        ais = AIs(cleanup)
        for line in read_lines(cast(io.BufferedReader, sys.stdin.buffer)):
            print(json.dumps(answer(ais, line, seed)), flush=True)

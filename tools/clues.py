"""`clues`: the best clue for each subset of targets, listed as in *Codenames Spymaster*."""

import argparse
import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from random import Random

from engines.codenames.ai import contrastive
from engines.codenames.ai.board import Board
from engines.codenames.ai.contrastive import DEFAULT_MARGINS, METRICS, Margins, Scored
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.standard import standard_ai, standard_deck
from engines.game import Refusal
from engines.models.client import Models
from host.settings.owner import load_settings
from tools import fields
from tools.cli import positive, verb_parser

MOST_SUBSETS = 100_000


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = verb_parser("clues")
    parser.epilog = (
        "Separate words by spaces or commas, and quote a phrase. No words: a random board."
    )
    for side in fields.SIDES:
        parser.add_argument(f"--{side}", nargs="*", action="extend", default=[], metavar="WORD")
    parser.add_argument(
        "--margins",
        nargs="+",
        metavar="M",
        help=f"for bystanders, enemy and assassin (default: {' '.join(map(str, DEFAULT_MARGINS))})",
    )
    parser.add_argument("--metric", choices=METRICS, default="cosine")
    parser.add_argument("--min-targets", type=positive, help="default: 2")
    parser.add_argument("--max-targets", type=positive, default=4, help="default: 4")
    parser.add_argument("--seed", type=int, help="for the random board")
    request = parser.parse_args(arguments)
    try:
        margins = [float(margin) for margin in _split(request.margins or [])] or DEFAULT_MARGINS
    except ValueError:
        margins = []
    if len(margins) != len(DEFAULT_MARGINS) or not all(0 <= m < math.inf for m in margins):
        parser.error("--margins takes three numbers from 0 up: bystanders, enemy, assassin")
    if request.min_targets and request.min_targets > request.max_targets:
        parser.error("--min-targets is more than --max-targets")
    request.margins = Margins(*margins)
    return request


def listing(board: Board, best: Iterable[Scored]) -> Iterator[str]:
    yield f"Team words:\n\t{list(board.team)}"
    yield f"Enemy words:\n\t{list(board.enemy)}"
    yield f"Assassin word:\n\t{', '.join(board.assassin)}"
    yield f"Bystander words:\n\t{list(board.neutral)}"
    by_clue: dict[str, list[Scored]] = {}
    for scored in best:
        by_clue.setdefault(scored.clue, []).append(scored)
    for clue, subsets in by_clue.items():
        yield f'{len(subsets)} target subsets for "{clue}":'
        for subset in subsets:
            yield f"\t{len(subset.targets)}\t{subset.score:.3f}\t{list(subset.targets)}"


def run(arguments: list[str]) -> None:
    request = parse(arguments)
    sides = {side: _split(getattr(request, side)) for side in fields.SIDES}
    dealt = Board.opening(Random(request.seed).sample(standard_deck(), BOARD_SIZE))
    board = fields.board(sides) if any(sides.values()) else dealt
    most = min(request.max_targets, len(board.team))
    if sum(math.comb(len(board.team), size) for size in range(1, most + 1)) > MOST_SUBSETS:
        raise Refusal(f"That is over {MOST_SUBSETS:,} subsets: lower --max-targets.")
    settings = load_settings()
    with closing(Models(settings.home)) as models:
        space = standard_ai(models, settings.word_vectors).space
        best = contrastive.best_per_subset(
            replace(board, most=most), space, request.margins, request.metric
        )
        least = min(request.min_targets or 2, most)
        print("\n".join(listing(board, (s for s in best if len(s.targets) >= least))))


def _split(values: list[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",") if part.strip()]

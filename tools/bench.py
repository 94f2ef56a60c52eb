"""`bench`: measures the figures in the docs."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from engines.connections.solver.solver import STRATEGIES
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.deck import BUILT_IN
from engines.pictures.decks import Decks
from host.settings.owner import load_settings
from tools.benchmarks import (
    codenames_flags,
    connections,
    crashes,
    daily,
    first_guesses,
    ghost,
    limits,
    load,
    monkey,
    pictures,
    running_bot,
    spelling,
    unknown_words,
)
from tools.benchmarks.guessing import picture_positions
from tools.cli import positive, verb_parser


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = verb_parser("bench")
    parser.set_defaults(report=lambda _: running_bot.report())
    parts = parser.add_subparsers(metavar="PART", help="default: bot")
    parts.add_parser("bot", help="start-up time, memory and the speed of a clue")
    unknown = parts.add_parser("unknown-words", help="time and memory on words outside the tables")
    unknown.add_argument("--memory", type=positive, metavar="MB", help="play within this much")
    unknown.set_defaults(report=lambda request: unknown_words.report(request.memory))
    ghost.add_parser(parts)
    solver = parts.add_parser("connections", help="the solver's wins and speed")
    solver.add_argument(
        "--puzzles", type=Path, metavar="FILE", required=True, help="its latest fifth is played"
    )
    solver.add_argument("--strategy", choices=STRATEGIES, help="default: both")
    solver.add_argument("--light", action="store_true", help="play without models or WordNet")
    solver.set_defaults(report=report_connections)
    decks = parts.add_parser("pictures", help="the picture spymasters' play and speed")
    _describe_pictures(decks)
    for benchmark in (daily, spelling, load, crashes, limits, monkey):
        benchmark.add_parser(parts)
    games = parts.add_parser("codenames", help="how good the clues are, and the guesser")
    codenames_flags.describe(games)
    request = parser.parse_args(arguments)
    if request.report is codenames_flags.report and (misuse := codenames_flags.misuse(request)):
        games.error(misuse)
    if request.report is report_pictures and (misuse := picture_positions.misuse(request)):
        decks.error(misuse)
    return request


def _describe_pictures(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--deck", default=BUILT_IN, metavar="NAME", help="default: %(default)s")
    source.add_argument("--captions", type=Path, metavar="FILE", help="build a deck for this run")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="objects, for the guesser")
    parser.add_argument(
        "--against", metavar="NAME", help="compare first guesses with this deck of the same photos"
    )
    picture_positions.describe(parser)
    parser.add_argument("--boards", type=positive, help="default: 400, or 100 for --questions")
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(report=report_pictures)


def report_pictures(request: argparse.Namespace) -> Iterator[str]:
    home = load_settings().home
    if request.questions or request.answers:
        yield from picture_positions.report(request, home)
        return
    with closing(Models(home)) as models, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if request.captions:
            deck = pictures.deck_from(request.captions, Path(scratch), home)
        else:
            deck = Decks(home).get(request.deck)
        ai, boards = PictureAI(Lookup(models)), request.boards or 400
        if request.against:
            other = Decks(home).get(request.against)
            yield from first_guesses.report(ai, deck, other, request.labels, boards, request.seed)
        else:
            yield from pictures.report(ai, deck, home, request.labels, boards, request.seed)


def report_connections(request: argparse.Namespace) -> Iterator[str]:
    strategies = [request.strategy] if request.strategy else STRATEGIES
    return connections.report(request.puzzles, load_settings().home, strategies, request.light)


def run(arguments: list[str]) -> None:
    request = parse(arguments)
    for line in request.report(request):
        print(line, flush=True)

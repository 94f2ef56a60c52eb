"""`bench`: measures the figures in the docs."""

import argparse
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engines.codenames.ai.languages import Languages
from engines.codenames.standard import standard_ai, standard_deck, standard_game
from engines.connections.solver.solver import STRATEGIES
from engines.meaning.lookup import Lookup
from engines.meaning.vector_files import read_vectors
from engines.models.client import Models
from engines.pictures.ai import PictureAI
from engines.pictures.deck import BUILT_IN
from engines.pictures.decks import Decks
from host.settings.owner import load_settings
from tools.benchmarks import (
    codenames,
    connections,
    crashes,
    ghost,
    limits,
    load,
    monkey,
    pictures,
    running_bot,
    unknown_words,
)
from tools.benchmarks.solo_games import Judge
from tools.cli import positive, verb_parser
from tools.guess_data import read_trials
from tools.word_list import read_word_list

SAMPLED_WORDS = 400


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = verb_parser("bench")
    parser.set_defaults(report=lambda _: running_bot.report())
    parts = parser.add_subparsers(metavar="PART", help="default: bot")
    parts.add_parser("bot", help="start-up time, memory and the speed of a clue")
    unknown = parts.add_parser("unknown-words", help="time and memory on words outside the tables")
    unknown.add_argument("--memory", type=positive, metavar="MB", help="play within this much")
    unknown.set_defaults(report=lambda request: unknown_words.report(request.memory))
    levels = parts.add_parser("ghost", help="each level against the others, and their speed")
    levels.add_argument("--rounds", type=positive, default=400, help="for each pair (default: 400)")
    levels.add_argument("--variant", choices=["classic", "super"], default="classic")
    levels.set_defaults(report=lambda request: ghost.report(request.rounds, request.variant))
    solver = parts.add_parser("connections", help="the solver's wins and speed")
    solver.add_argument(
        "--puzzles", type=Path, metavar="FILE", required=True, help="its latest fifth is played"
    )
    solver.add_argument("--strategy", choices=STRATEGIES, help="default: both")
    solver.add_argument("--light", action="store_true", help="play without models or WordNet")
    solver.set_defaults(report=report_connections)
    _describe_pictures(parts.add_parser("pictures", help="the picture spymasters' play and speed"))
    for benchmark in (load, crashes, limits, monkey):
        benchmark.add_parser(parts)
    games = parts.add_parser("codenames", help="wins, also in Duet, and the listener's fit")
    games.add_argument("--judge", type=Path, metavar="FILE", help="word vectors for the guesser")
    games.add_argument("--guesses", type=Path, metavar="DIR", help="people's guesses, as .jsonl")
    games.add_argument(
        "--words",
        type=Path,
        metavar="PATH",
        help=f"a word list, or a folder of guesses to draw {SAMPLED_WORDS} words from "
        "(default: the standard deck)",
    )
    games.add_argument("--boards", type=positive, default=400, help="default: 400")
    games.add_argument("--seed", type=int, default=0)
    games.set_defaults(report=report_codenames)
    request = parser.parse_args(arguments)
    if request.report is report_codenames and not (request.judge or request.guesses):
        games.error("give --judge for the spymasters, --guesses for the listener, or both")
    return request


def _describe_pictures(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--deck", default=BUILT_IN, metavar="NAME", help="default: %(default)s")
    source.add_argument("--captions", type=Path, metavar="FILE", help="build a deck for this run")
    parser.add_argument("--labels", type=Path, metavar="FILE", help="objects, for the guesser")
    parser.add_argument("--boards", type=positive, default=400, help="default: 400")
    parser.add_argument("--seed", type=int, default=0)
    parser.set_defaults(report=report_pictures)


def report_pictures(request: argparse.Namespace) -> Iterator[str]:
    home = load_settings().home
    with closing(Models(home)) as models, TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if request.captions:
            deck = pictures.deck_from(request.captions, Path(scratch), home)
        else:
            deck = Decks(home).get(request.deck)
        ai = PictureAI(Lookup(models))
        yield from pictures.report(ai, deck, home, request.labels, request.boards, request.seed)


def report_codenames(request: argparse.Namespace) -> Iterator[str]:
    settings = load_settings()
    trials = read_trials(request.guesses) if request.guesses else None
    words = _words(request.words, request.seed)
    with closing(Models(settings.home)) as models:
        if request.judge:
            judge = Judge(*read_vectors(request.judge, "--judge"))
            ai = standard_ai(models, settings.word_vectors)
            yield from codenames.spymasters(ai, judge, words, request.boards, request.seed)
            game = standard_game(Languages(ai, models))
            yield from codenames.duets(game, judge, words, request.boards, request.seed)
        if trials:
            yield from codenames.listeners(trials, Lookup(models))


def report_connections(request: argparse.Namespace) -> Iterator[str]:
    strategies = [request.strategy] if request.strategy else STRATEGIES
    return connections.report(request.puzzles, load_settings().home, strategies, request.light)


def _words(path: Path | None, seed: int) -> list[str]:
    if path is None:
        return list(standard_deck())
    if not path.is_dir():
        return read_word_list(path)
    words = sorted({word for trial in read_trials(path) for word in trial.board})
    return Random(seed).sample(words, min(SAMPLED_WORDS, len(words)))


def run(arguments: list[str]) -> None:
    request = parse(arguments)
    for line in request.report(request):
        print(line, flush=True)

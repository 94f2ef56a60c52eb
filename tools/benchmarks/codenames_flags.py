"""`bench codenames`: its flags, and the measurement that each asks for."""

import argparse
import asyncio
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random

from engines.codenames.ai.languages import Languages
from engines.codenames.ai.word_ai import WordAI
from engines.codenames.kit import Pack
from engines.codenames.packs.reader import read_pack_file
from engines.codenames.rules import BOARD_SIZE
from engines.codenames.standard import standard_ai, standard_deck, standard_game
from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.meaning.vector_files import read_vectors
from engines.models.client import Models
from engines.words.text import fold
from host.settings.owner import load_settings
from tools.benchmarks import codenames
from tools.benchmarks.guessing import duets, guesser, played, positions
from tools.benchmarks.solo_games import Judge
from tools.cli import positive
from tools.guess_data import read_trials
from tools.word_list import read_word_list

SAMPLED_WORDS = 400
JUDGED_BOARDS, POSITIONS, DUETS, BOARDS_A_CLUE = 400, 300, 20, 5


def describe(parser: argparse.ArgumentParser) -> None:
    add, add_file = parser.add_argument, partial(parser.add_argument, type=Path, metavar="FILE")
    add_file("--judge", help="play whole games, with these word vectors as the guesser")
    add("--guesses", type=Path, metavar="DIR", help="people's guesses, as .jsonl")
    add_file("--clues", help="clues and their targets, for the AI's guesser")
    add("--descriptions", action="store_true", help="for --clues: --words is a pack that has them")
    add("--played", action="store_true", help="the AI's clues in your database, as people guessed")
    add_file("--questions", help="write positions here, for a reader who cannot see the key")
    add_file("--key", help="the questions' key (default: beside them, ending in .key.jsonl)")
    add(
        "--against",
        action="append",
        default=[],
        metavar="COMMAND",
        help="mix in the clues of another `parlour ask`; may be repeated",
    )
    add_file("--answers", nargs="+", action="extend", default=[], help="score a reader's guesses")
    add("--duet", action="store_true", help="the questions are the next round of games of Duet")
    add(
        "--words",
        type=Path,
        metavar="PATH",
        help=f"a word list, or a folder of guesses to draw {SAMPLED_WORDS} words from "
        "(default: the standard deck)",
    )
    add(
        "--boards",
        type=positive,
        help=f"default: {JUDGED_BOARDS} for --judge, {POSITIONS} for --questions, {DUETS} for "
        f"--duet and {BOARDS_A_CLUE} a clue for --clues",
    )
    add("--seed", type=int, default=0)
    parser.set_defaults(report=report)


def misuse(request: argparse.Namespace) -> str | None:
    """What is wrong with this mix of flags, if anything."""
    questions, answers = request.questions, request.answers
    if request.duet and (not questions or request.key or request.against):
        return "--duet needs --questions, and takes neither --key nor --against"
    if answers and not (questions or request.key):
        return "--answers needs the --questions that were answered, or their --key"
    if request.descriptions and not (request.clues and request.words):
        return "--descriptions needs --clues, and a pack as --words"
    if request.against and (answers or not questions):
        return "--against is for writing --questions"
    if questions and questions.resolve() in {f.resolve() for f in (*answers, request.key) if f}:
        return "--questions needs a file of its own"
    if not any((request.judge, request.guesses, request.clues, request.played, questions, answers)):
        return "give --judge, --guesses, --clues, --played, --questions or --answers"
    return None


def report(request: argparse.Namespace) -> Iterator[str]:
    settings, boards, seed = load_settings(), request.boards, request.seed
    trials = read_trials(request.guesses) if request.guesses else None
    words = _words(request.words, seed)
    with closing(Models(settings.home)) as models:
        ai = standard_ai(models, settings.word_vectors)
        game = standard_game(Languages(ai, models))
        if request.duet:
            deck, files = Pack("bench", tuple(words), "en"), (request.questions, request.answers)
            yield from duets.play_round(game, deck, boards or DUETS, seed, *files)
        elif request.answers:
            yield from positions.score(_key(request), request.answers)
        elif request.questions:
            yield _write_questions(request, ai, words)
        if request.played:
            yield from asyncio.run(played.report(settings.database, game))
        if request.clues:
            reader = ai.describing(_descriptions(request.words) if request.descriptions else {})
            yield from guesser.report(reader, request.clues, words, boards or BOARDS_A_CLUE, seed)
        if request.judge:
            judge, games = Judge(*read_vectors(request.judge, "--judge")), boards or JUDGED_BOARDS
            yield from codenames.spymasters(ai, judge, words, games, seed)
            yield from codenames.solos(game, judge, words, games, seed)
            yield from codenames.duets(game, judge, words, games, seed)
        if trials:
            yield from codenames.listeners(trials, Lookup(models))


def _write_questions(request: argparse.Namespace, ai: WordAI, words: list[str]) -> str:
    key, rng = _key(request), Random(request.seed)
    if key.exists():
        raise Refusal(f"{key} exists, and answers may depend on it. Delete it, or name another.")
    boards = positions.deal(words, request.boards or POSITIONS, rng)
    theirs = [positions.their_clues(command, boards) for command in dict.fromkeys(request.against)]
    ours = positions.our_clues(ai, boards, Random(request.seed))
    return positions.write([ours, *theirs], request.questions, key, rng)


def _key(request: argparse.Namespace) -> Path:
    key: Path = request.key or request.questions.parent / f"{request.questions.stem}.key.jsonl"
    return key


def _descriptions(pack: Path) -> dict[str, str]:
    return {fold(card): text for card, text in read_pack_file(pack).descriptions.items()}


def _words(path: Path | None, seed: int) -> list[str]:
    if path is None:
        return list(standard_deck())
    if path.is_dir():
        words = sorted({word for trial in read_trials(path) for word in trial.board})
        words = Random(seed).sample(words, min(SAMPLED_WORDS, len(words)))
    else:
        words = read_word_list(path)
    if len(words) < BOARD_SIZE:
        raise Refusal(f"A board takes {BOARD_SIZE} words, and {path} has {len(words)}.")
    return words

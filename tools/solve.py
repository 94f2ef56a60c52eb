"""`solve`: plays the Connections solver on a puzzle from a file."""

import argparse
import json
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from engines.connections.files.reader import Loaded, read_puzzle_file
from engines.connections.puzzle import GROUPS, Feedback, Puzzle, Result, is_won, mistakes
from engines.connections.solver.heuristics import HEURISTICS
from engines.connections.solver.profiles import GROUP_PROFILE_WEIGHTS, Weights
from engines.connections.solver.solver import STRATEGIES, Solver
from engines.files.dates import readings
from engines.game import Refusal
from engines.models.client import Models
from engines.words.names import meant
from host.settings.owner import load_settings
from render.text import plural
from tools.cli import verb_parser

COLOURS = ("yellow", "green", "blue", "purple")
LEVELS = {name: at for at, colour in enumerate(COLOURS) for name in (colour, f"group {at + 1}")}
LARGEST_WEIGHTS_FILE = 10_000  # bytes
LARGEST_WEIGHT = 1e6


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = verb_parser("solve")
    parser.add_argument(
        "file", type=Path, metavar="FILE", help="puzzles, in any shape that is read"
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument("puzzle", nargs="?", metavar="PUZZLE", help="its id or date, if not alone")
    which.add_argument("--id", help="the puzzle with this id")
    which.add_argument("--date", help="the puzzle of this date")
    parser.add_argument(
        "--strategy",
        choices=STRATEGIES,
        help="default: posterior, or profiles with either of the options below",
    )
    parser.add_argument(
        "--weights",
        metavar="JSON",
        help='group profiles, or a file of them: {"purple": {"embedding": 1, "homophone": 2}}',
    )
    parser.add_argument("--purple-first", action="store_true", help="lead with homophones")
    request = parser.parse_args(arguments)
    tuned = request.weights is not None or request.purple_first
    if tuned and request.strategy == "posterior":
        parser.error("--weights and --purple-first are for --strategy profiles")
    request.strategy = request.strategy or ("profiles" if tuned else "posterior")
    return request


def find(loaded: Loaded, request: argparse.Namespace) -> Puzzle:
    wanted = request.puzzle or request.id or request.date
    found = loaded.puzzles
    if wanted:
        own_id = meant(list({p.id for p in found}), wanted.removeprefix("#"), str)
        found = [] if request.date else [p for p in found if p.id == own_id]
    if wanted and not found and not request.id:
        dates = set(readings(wanted).values())
        if len(dates) > 1:
            raise Refusal(f"The date {wanted} is ambiguous: write it as YYYY-MM-DD.")
        found = [puzzle for puzzle in loaded.puzzles if puzzle.date in dates]
    if len(found) == 1:
        return found[0]
    if found and wanted:
        raise Refusal(f"{len(found)} puzzles in {request.file} match {wanted}.")
    if found:
        raise Refusal(f"{request.file} has {len(found)} puzzles: give the id or the date of one.")
    skipped = f" `inspect puzzles` shows why {len(loaded.skipped)} could not be read."
    raise Refusal(
        f"{request.file} has no puzzle {wanted or 'to play'}.{skipped if loaded.skipped else ''}"
    )


def read_weights(given: str) -> Weights:
    """The default profiles, with those that are given in their place."""
    try:
        if given.lstrip().startswith("{"):
            data = json.loads(given)
        else:
            with Path(given).open("rb") as file:
                data = json.loads(file.read(LARGEST_WEIGHTS_FILE))
    except OSError as error:
        raise Refusal(f"--weights: {given} cannot be read: {error.strerror}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"--weights is not valid JSON: {error}.") from error
    if not isinstance(data, dict) or not all(name.lower() in LEVELS for name in data):
        raise Refusal(f"--weights takes the keys {', '.join(COLOURS)}, or Group 1 to Group 4.")
    profiles = {LEVELS[name.lower()]: _profile(name, profile) for name, profile in data.items()}
    return [profiles.get(level, GROUP_PROFILE_WEIGHTS[level]) for level in range(GROUPS)]


def _profile(name: str, profile: Any) -> dict[str, float]:
    if not isinstance(profile, dict) or not profile.keys() <= set(HEURISTICS):
        raise Refusal(f"--weights: {name} takes weights for {', '.join(HEURISTICS)}.")
    if not all(type(w) in (int, float) and 0 <= w <= LARGEST_WEIGHT for w in profile.values()):
        raise Refusal(f"--weights: {name} takes numbers from 0 to {LARGEST_WEIGHT:,.0f}.")
    return profile


def report(puzzle: Puzzle, history: Sequence[Feedback]) -> Iterator[str]:
    for number, feedback in enumerate(history, 1):
        told = feedback.result.replace("_", " ")
        if feedback.level is not None:
            told += f" ({COLOURS[feedback.level]}: {puzzle.groups[feedback.level].name})"
        yield f"{number}. {', '.join(feedback.words)}: {told}"
    yield f"{'Won' if is_won(history) else 'Lost'} with {plural(mistakes(history), 'mistake')}."
    found = {feedback.level for feedback in history if feedback.result == Result.CORRECT}
    for group in puzzle.groups:
        if group.level not in found:
            yield f"Missed {COLOURS[group.level]}: {group.name}: {', '.join(group.words)}"


def run(arguments: list[str]) -> None:
    request = parse(arguments)
    weights = GROUP_PROFILE_WEIGHTS if request.weights is None else read_weights(request.weights)
    puzzle = find(read_puzzle_file(request.file), request)
    with closing(Models(load_settings().home)) as models:
        history = Solver(models).play(puzzle, request.strategy, weights, request.purple_first)
    print(*report(puzzle, history), sep="\n")

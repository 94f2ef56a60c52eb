"""The solver's wins on puzzles that it was not fitted on, and its speed."""

import datetime
import statistics
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from tqdm import tqdm

from engines.connections.files.reader import read_puzzle_file
from engines.connections.puzzle import Puzzle
from engines.connections.solver.network import shipped
from engines.connections.solver.solver import Solver, is_won, mistakes
from engines.game import Refusal
from engines.semantics.encoders import MODELS
from engines.semantics.models import Models, ModelUnavailable
from engines.semantics.wordnet import WORDNET
from tools.benchmarks import intervals


def split_by_date(file: Path) -> tuple[list[Puzzle], list[Puzzle]]:
    """The earliest four fifths, to fit on, and the latest fifth, to report on."""
    puzzles = sorted(read_puzzle_file(file).puzzles, key=lambda p: p.date or datetime.date.min)
    if not puzzles:
        raise Refusal(f"{file} has no puzzle that can be read.")
    cut = len(puzzles) * 4 // 5
    return puzzles[:cut], puzzles[cut:]


def report(file: Path, home: Path, strategies: Sequence[str], light: bool) -> Iterator[str]:
    puzzles = split_by_date(file)[1]
    dates = [puzzle.date.isoformat() for puzzle in puzzles if puzzle.date]
    span = f", {dates[0]} to {dates[-1]}" if dates else ""
    yield f"The latest fifth: {len(puzzles)} puzzles{span}."
    until = shipped()["until"]
    yield f"The weights were fitted on {shipped()['puzzles']} puzzles, up to {until}."
    if dates and until and dates[0] <= until:
        yield "Some of these are no later than that, and may have been fitted on."
    yield "| strategy | wins | without a mistake | groups found | seconds a puzzle: median, most |"
    yield "|---|---|---|---|---|"
    with closing(Models(home, free_memory=lambda: 0) if light else Models(home)) as models:
        _warm(models)
        for strategy in strategies:
            yield _row(models, strategy, puzzles)


def _warm(models: Models) -> None:
    for model in (WORDNET, *MODELS.values()):
        try:
            models.ask(model, ["warm"])
        except ModelUnavailable:
            continue  # `Models` has logged why


def _row(models: Models, strategy: str, puzzles: Sequence[Puzzle]) -> str:
    games, seconds = [], []
    for puzzle in tqdm(puzzles, strategy, leave=False, disable=None):
        with tempfile.TemporaryDirectory() as empty:  # so that every word is unseen
            solver = Solver(models, Path(empty))
            start = time.perf_counter()
            games.append(solver.play(puzzle, strategy))
            seconds.append(time.perf_counter() - start)
    cells = (
        f"`{strategy}`",
        intervals.share(sum(map(is_won, games)), len(games)),
        intervals.share(sum(not mistakes(game) for game in games), len(games)),
        intervals.mean([len(game) - mistakes(game) for game in games]),
        f"{statistics.median(seconds):.2f}, {max(seconds):.2f}",
    )
    return f"| {' | '.join(cells)} |"

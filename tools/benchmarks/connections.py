"""The solver's wins on puzzles that it was not fitted on, and its speed."""

import datetime
import re
import statistics
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path

from tqdm import tqdm

from engines.connections.files.reader import read_puzzle_file
from engines.connections.puzzle import Feedback, Puzzle, is_won, mistakes
from engines.connections.solver.network import shipped
from engines.connections.solver.solver import Solver
from engines.game import Refusal
from engines.models.client import Models, ModelUnavailable
from engines.models.encoders import MINILM_ONNX
from engines.models.wordnet import WORDNET
from tools.benchmarks import intervals
from tools.benchmarks.unknown_words import resident_megabytes

Games = Sequence[Sequence[Feedback]]

# A rough sorting of categories by their names. The first pattern that matches decides.
KINDS = {
    "sounds": r"homophone|sound|rhym|pronounc|silent",
    "changed letters": r"anagram|letter|backward|\b(plus|minus|removed|added|changed)\b",
    "hidden words": r"^(start|end|beginning|first word|last word|second word)|hid|contain",
    "fill in the blank": r"__|words (before|after)",
    "things that": r"^(things|what|associated)|\bthat\b",
    "synonyms, kinds and names": r"",
}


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
        played = {}
        for strategy in strategies:
            played[strategy], seconds = _play(models, strategy, puzzles)
            yield _row(strategy, played[strategy], seconds)
        if models.pid:
            yield f"\nThe bot and its worker then hold {resident_megabytes():,} MB."
    yield ""
    yield from by_kind(puzzles, played)


def by_kind(puzzles: Sequence[Puzzle], played: Mapping[str, Games]) -> Iterator[str]:
    yield f"| kind of category | groups | {' | '.join(f'found by `{s}`' for s in played)} |"
    yield "|---|---|" + "---|" * len(played)
    places: dict[str, list[tuple[int, int]]] = {kind: [] for kind in KINDS}
    for index, puzzle in enumerate(puzzles):
        for group in puzzle.groups:
            kind = next(kind for kind in KINDS if re.search(KINDS[kind], group.name.lower()))
            places[kind].append((index, group.level))
    for kind, groups in places.items():
        found = [
            sum(told.level == level for index, level in groups for told in games[index])
            for games in played.values()
        ]
        if groups:
            shares = " | ".join(intervals.share(count, len(groups)) for count in found)
            yield f"| {kind} | {len(groups)} | {shares} |"


def _warm(models: Models) -> None:
    for model in (WORDNET, MINILM_ONNX):
        with suppress(ModelUnavailable):  # `Models` has logged why
            models.ask(model, ["warm"])


def _play(models: Models, strategy: str, puzzles: Sequence[Puzzle]) -> tuple[Games, list[float]]:
    games, seconds = [], []
    for puzzle in tqdm(puzzles, strategy, leave=False, disable=None):
        with tempfile.TemporaryDirectory() as empty:  # so that every word is unseen
            solver = Solver(models, Path(empty))
            start = time.perf_counter()
            games.append(solver.play(puzzle, strategy))
            seconds.append(time.perf_counter() - start)
    return games, seconds


def _row(strategy: str, games: Games, seconds: Sequence[float]) -> str:
    cells = (
        f"`{strategy}`",
        intervals.share(sum(map(is_won, games)), len(games)),
        intervals.share(sum(not mistakes(game) for game in games), len(games)),
        intervals.mean([len(game) - mistakes(game) for game in games]),
        f"{statistics.median(seconds):.2f}, {max(seconds):.2f}",
    )
    return f"| {' | '.join(cells)} |"

"""The Connections solver's tables, and its weights."""

import json
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import numpy as np
from tqdm import tqdm

from engines.connections.puzzle import Puzzle, tile_key
from engines.connections.solver.evidence import gather
from engines.connections.solver.features import Features, describe
from engines.connections.solver.knowledge import look_up
from engines.connections.solver.network import SCORERS, WEIGHTS
from engines.connections.solver.partitions import group_of
from engines.game import Refusal
from engines.meaning.lookup import Lookup
from engines.models.client import Models
from tools.benchmarks.connections import split_by_date
from tools.building.connections.solver_fitting import Example, fit
from tools.building.files import write_lines

FEWEST_PUZZLES = 100  # to fit on; with fewer, the weights would be worse than those they replace


def build_solver(home: Path, file: Path | None) -> None:
    """The weights are kept unless there is a file of puzzles to fit them on."""
    puzzles = split_by_date(file)[0] if file else None
    if puzzles is not None and len(puzzles) < FEWEST_PUZZLES:
        raise Refusal(
            f"Fitting needs {FEWEST_PUZZLES} puzzles in the earliest four fifths of the file, "
            f"and it has {len(puzzles)}."
        )
    # Imported here, as it needs the `build` extra.
    from tools.building.connections.solver_tables import build_tables

    build_tables(home)
    if puzzles:
        with closing(Models(home)) as models:
            lookup = Lookup(models)
            examples = [example(puzzle, lookup) for puzzle in tqdm(puzzles, disable=None)]
        write_weights(examples, puzzles[-1])


def example(puzzle: Puzzle, lookup: Lookup) -> Example:
    words = sorted(puzzle.words, key=tile_key)
    known = look_up(words, lookup)
    if known.tags is None or known.glosses is None:
        raise Refusal("Fitting needs the English model, and memory for it: see `doctor`.")
    features = describe(gather(known))
    halved = {name: column.astype(np.float16) for name, column in features.groups.items()}
    answer = [group_of(map(words.index, group.words)) for group in puzzle.groups]
    return Example(Features(features.pairs, halved), answer)  # type: ignore[arg-type]


def write_weights(examples: Sequence[Example], latest: Puzzle) -> None:
    scorers = {name: fit(examples, without) for name, without in SCORERS.items()}
    weights = {
        "puzzles": len(examples),
        "until": latest.date and latest.date.isoformat(),
        "scorers": {
            name: {"pairs": scorer.pairs.dump(), "groups": scorer.groups.dump()}
            for name, scorer in scorers.items()
        },
    }
    write_lines(WEIGHTS, [json.dumps(weights, separators=(",", ":"))])

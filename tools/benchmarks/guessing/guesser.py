"""How many of their targets the AI's guesser finds, on a file of clues."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean

from tqdm import tqdm

from engines.codenames.ai.word_ai import WordAI
from engines.codenames.clue_rule import check_clue, conflict
from engines.codenames.rules import BOARD_SIZE, MAX_COUNT
from engines.game import IllegalMove, Json, Refusal
from engines.words.text import fold
from tools import fields
from tools.benchmarks import intervals
from tools.json_lines import read_records


@dataclass(frozen=True)
class Case:
    clue: str
    targets: tuple[str, ...]
    kind: str


def report(ai: WordAI, file: Path, deck: Sequence[str], boards: int, seed: int) -> Iterator[str]:
    shares: dict[str, list[float]] = defaultdict(list)
    for case in tqdm(read_records(file, _case), desc="clues", leave=False):
        try:
            check_clue(case.clue, case.targets, relaxed=True)
        except IllegalMove as objection:
            yield f"Left out {case.clue!r}: {objection}"
            continue
        rng = Random(f"{seed}:{fold(case.clue)}")
        dealt = (_deal(case, deck, rng) for _ in range(boards))
        shares[case.kind].append(fmean(_share_found(ai, case, board) for board in dealt))
    if not shares:
        raise Refusal(f"There is no legal clue in {file}.")
    rows = [("all", [share for kind in shares.values() for share in kind])]
    rows += sorted(item for item in shares.items() if item[0])
    width = max(len(kind) for kind, _ in rows)
    yield f"{'':{width}}  clues  share of targets found, on {boards} boards a clue"
    for kind, found in rows:
        figure = intervals.mean(found) if len(found) > 1 else f"{found[0]:.2f}"
        yield f"{kind:{width}}  {len(found):5}  {figure}"


def _deal(case: Case, deck: Sequence[str], rng: Random) -> list[str]:
    others = (card for card in rng.sample(deck, len(deck)) if card not in case.targets)
    legal = (card for card in others if not conflict(case.clue, card))
    cards = [*case.targets, *islice(legal, BOARD_SIZE - len(case.targets))]
    if len(cards) < BOARD_SIZE:
        raise Refusal(f"Too few of the words can share a board with the clue {case.clue!r}.")
    return rng.sample(cards, BOARD_SIZE)


def _share_found(ai: WordAI, case: Case, board: Sequence[str]) -> float:
    """A clue that means nothing to the AI finds nothing."""
    best = (ai.rank(board, case.clue) or [])[: len(case.targets)]
    return sum(board[card] in case.targets for card in best) / len(case.targets)


def _case(row: Json) -> Case:
    clue = fields.word(fields.required(row, "clue"), "clue")
    targets = tuple(map(fold, fields.words(fields.required(row, "targets"), "targets")))
    if not 1 <= len(targets) <= MAX_COUNT:
        raise Refusal(f"'targets' takes from 1 to {MAX_COUNT} words.")
    fields.check_cards(targets)
    return Case(clue, targets, fold(fields.word(row["kind"], "kind")) if row.get("kind") else "")

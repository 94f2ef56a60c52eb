"""People's recorded guesses: JSON lines of `board`, `clue` and `guesses`, a study to a file."""

from dataclasses import dataclass
from pathlib import Path

from engines.game import Json, Refusal
from engines.words.text import fold
from tools import fields
from tools.json_lines import read_records


@dataclass(frozen=True)
class Trial:
    """One clue on one board, with what each person picked for it."""

    study: str
    board: tuple[str, ...]
    clue: str
    guesses: tuple[frozenset[str], ...]


def read_trials(path: Path) -> list[Trial]:
    """From a file, or from a folder of `.jsonl` files."""
    picks: dict[tuple[str, tuple[str, ...], str], list[frozenset[str]]] = {}
    for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
        for board, clue, guesses in read_records(file, _pick):
            picks.setdefault((file.stem, board, clue), []).append(guesses)
    if not picks:
        raise Refusal(f"There are no guesses in {path}: it should hold .jsonl files.")
    return [Trial(*key, tuple(guesses)) for key, guesses in picks.items()]


def _pick(row: Json) -> tuple[tuple[str, ...], str, frozenset[str]]:
    board, guesses = (
        frozenset(map(fold, fields.words(fields.required(row, name), name)))
        for name in ("board", "guesses")
    )
    if not guesses or not guesses <= board:
        raise Refusal("'guesses' must be one or more of the board's words.")
    return tuple(sorted(board)), fold(fields.word(fields.required(row, "clue"), "clue")), guesses

"""People's recorded guesses: JSON lines of `board`, `clue` and `guesses`, a study to a file."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from engines.game import Refusal
from engines.words.text import fold
from tools import fields
from tools.json_lines import parse_object, read_lines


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
        for board, clue, guesses in _read_file(file):
            picks.setdefault((file.stem, board, clue), []).append(guesses)
    if not picks:
        raise Refusal(f"There are no guesses in {path}: it should hold .jsonl files.")
    return [Trial(*key, tuple(guesses)) for key, guesses in picks.items()]


def _read_file(file: Path) -> Iterator[tuple[tuple[str, ...], str, frozenset[str]]]:
    try:
        with file.open("rb") as source:
            lines = list(read_lines(source))
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from error
    for number, line in enumerate(lines, 1):
        try:
            row = parse_object(line)
            board, guesses = (
                frozenset(map(fold, fields.words(fields.required(row, name), name)))
                for name in ("board", "guesses")
            )
            if not guesses or not guesses <= board:
                raise Refusal("'guesses' must be one or more of the board's words.")
            clue = fold(fields.word(fields.required(row, "clue"), "clue"))
            yield tuple(sorted(board)), clue, guesses
        except Refusal as refusal:
            raise Refusal(f"{file}, record {number}: {refusal}") from refusal

"""Reading a file of puzzles. The format is told from the content, never from the file's name."""

from dataclasses import dataclass
from pathlib import Path

from engines.connections.files.dates import settled_order
from engines.connections.files.delimited import delimited_drafts, refuse_incomplete_header
from engines.connections.files.drafts import Draft, finish
from engines.connections.files.group_lines import parse_group_line
from engines.connections.files.json_shapes import json_drafts
from engines.connections.files.json_text import json_values, looks_like_json
from engines.connections.files.limits import LARGEST_FILE, check_count, check_parts, check_size
from engines.connections.files.plain_text import plain_text
from engines.connections.files.typed_text import typed_drafts
from engines.connections.puzzle import Puzzle
from engines.game import Refusal

__all__ = [
    "LARGEST_FILE",
    "Loaded",
    "Skipped",
    "parse_group_line",
    "read_puzzle_file",
    "read_puzzles",
]


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class Loaded:
    puzzles: list[Puzzle]
    skipped: list[Skipped]


def read_puzzle_file(path: Path) -> Loaded:
    try:
        check_size(path.stat().st_size)
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)  # a pipe does not tell its size
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}.") from error
    return read_puzzles(data)


def read_puzzles(data: bytes) -> Loaded:
    """The sound puzzles and the broken ones. A file with neither, or past a limit, is refused."""
    check_size(len(data))
    drafts = _drafts(plain_text(data))
    check_count(len(drafts))
    date_order = settled_order(draft.date for draft in drafts)
    loaded = Loaded([], [])
    for position, draft in enumerate(drafts, 1):
        try:
            loaded.puzzles.append(finish(draft, position, date_order))
        except Refusal as refusal:
            loaded.skipped.append(Skipped(draft.where, str(refusal)))
    return loaded


def _drafts(text: str) -> list[Draft]:
    if looks_like_json(text):
        if drafts := json_drafts(json_values(text)):
            return drafts
        raise Refusal("The JSON has no puzzles: each needs its answers, categories or groups.")
    check_parts(text.count("\n"), "lines")
    table = delimited_drafts(text)
    if drafts := table or typed_drafts(text):
        return drafts
    if table is not None:
        raise Refusal("The table has a header but no puzzles.")
    refuse_incomplete_header(text)
    raise Refusal(
        "The file has no puzzles: it should be JSON, a table with Word and Group Name columns, "
        "or lines such as NAME: A, B, C, D."
    )

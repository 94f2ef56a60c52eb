"""Reading a file of puzzles. The format is told from the content, never from the file's name."""

import re
from dataclasses import dataclass
from pathlib import Path

from engines.connections.files.drafts import Draft, finish
from engines.connections.files.shapes import value_drafts
from engines.connections.files.tables import delimited_drafts, missing_column
from engines.connections.files.typed_text import typed_drafts
from engines.connections.puzzle import Puzzle
from engines.files.cleaning import excerpt
from engines.files.dates import settled_order
from engines.files.stand_ins import StandIns
from engines.files.text import check_size, decode, plain, read_bytes
from engines.files.values import MOST_PARTS, document_of
from engines.game import Refusal

LARGEST_FILE = 10 * 2**20
# As copied from Discord or Reddit.
SPOILER = re.compile(r"(?<!\S)\|\|([^|\n]++)\|\|(?![\w|])|>!([^<>\n]+)!<")


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class Loaded:
    puzzles: list[Puzzle]
    skipped: list[Skipped]
    guessed: str | None = None  # the encoding, if it had to be guessed


def read_puzzle_file(path: Path) -> Loaded:
    return read_puzzles(read_bytes(path, LARGEST_FILE))


def read_puzzles(data: bytes) -> Loaded:
    """The sound puzzles and the broken ones. A file with neither, or past a limit, is refused."""
    check_size(len(data), LARGEST_FILE)
    text, guessed = decode(data)
    hidden = StandIns(text)
    with hidden.restoring_refusals():
        drafts = _drafts(plain(hidden.text).replace("\0", ""))
    if hidden.text != text:
        drafts = [draft.respelled(hidden.restored) for draft in drafts]
    date_order = settled_order(draft.date for draft in drafts)
    loaded = Loaded([], [], guessed)
    for position, draft in enumerate(drafts, 1):
        try:
            loaded.puzzles.append(finish(draft, position, date_order))
        except Refusal as refusal:
            loaded.skipped.append(Skipped(draft.where, str(refusal)))
    return loaded


def _drafts(text: str) -> list[Draft]:
    if not text.strip():
        raise Refusal("The file is empty.")
    document = document_of(text)
    if document and (drafts := value_drafts(document.values)):
        return drafts
    if document and document.form != "YAML":  # typed lines under headings may pass for YAML
        raise Refusal(
            f"The file is {document.form} with no puzzles: each needs four named groups of four, "
            'as in {"groups": [{"name": "PETS", "words": ["CAT", "DOG", "RAT", "FISH"]}, …]}.'
        )
    if text.count("\n") > MOST_PARTS:
        raise Refusal(f"The file has over {MOST_PARTS:,} lines, which is the limit.")
    text = SPOILER.sub(r"\1\2", text)
    lines = text.split("\n")
    table = delimited_drafts(lines)
    if drafts := table or typed_drafts(text):
        return drafts
    if table is not None:
        raise Refusal("The table has a header but no puzzles.")
    if column := missing_column(lines):
        raise Refusal(f"The table has no {column} column: head it as in Word,Group Name,Level.")
    raise Refusal(
        f"The file has no puzzles, and begins “{excerpt(text[:200])}”: give it a header such as "
        "Group,Word 1,Word 2,Word 3,Word 4, or four lines such as PETS: CAT, DOG, RAT, FISH."
    )

"""What a caption file says, whatever its form, and how much it may hold."""

import re
from dataclasses import dataclass, field

from engines.files.cleaning import TERMINAL_COLOURS, cleaned
from engines.game import Refusal

LARGEST_FILE = 50 * 2**20
MOST_PICTURES = 10_000
MOST_CAPTIONS = 1_000_000  # the largest file, full of sentences; tiny ones would exhaust memory
LONGEST_TEXT = 1_000  # characters, more than the embedding model reads
UNPRINTABLE = re.compile(f"{TERMINAL_COLOURS.pattern}|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Entry:
    id: str
    file: str
    captions: tuple[str, ...]
    credit: str = ""
    size: tuple[float, float] | None = None  # width and height, if the caption file gives them


@dataclass
class CaptionFile:
    entries: list[Entry]
    credit: str = ""
    notes: list[str] = field(default_factory=list)  # on what was not used


def check_pictures(count: int) -> None:
    if count > MOST_PICTURES:
        raise Refusal(f"The caption file is over the limit of {MOST_PICTURES:,} pictures.")


def check_captions(count: int) -> None:
    if count > MOST_CAPTIONS:
        raise Refusal(f"The caption file is over the limit of {MOST_CAPTIONS:,} captions.")


def tidy(text: str) -> str:
    """One line of printable text."""
    text = text[:LONGEST_TEXT]
    return cleaned(text if text.isprintable() else UNPRINTABLE.sub(" ", text))


def tidy_path(text: str) -> str:
    """A file's name, spelled one way on every system. Its spaces stay as they are."""
    path = " ".join(map(tidy, text[:LONGEST_TEXT].split(" "))).strip().replace("\\", "/")
    while path.startswith("./"):
        path = path[2:]
    return path

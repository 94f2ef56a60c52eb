"""Which of a table's columns hold the file names, the captions and the credits."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from engines.files.cleaning import label
from engines.pictures.captions.entries import LONGEST_TEXT, tidy

# Flickr's caption sets number each row after the name: dog.jpg#0.
PICTURE_NAME = re.compile(
    r"\.(?:jpe?g|jfif|png|webp|gif|bmp|tiff?|avif|hei[cf])(#\d+)?[\s\u200b]*$", re.IGNORECASE
)
FILE = re.compile(r"(?:(?:file|image|img|picture|pic|photo)s?){1,2}(?:name|path)?s?|path")
FILE_AT_A_PINCH = re.compile(r"(?:image|img|picture|photo)?id|name")
CAPTION = re.compile(r".*(?:caption|description|sentence).*|(?:alt)?text|alt|cap|desc")
CREDIT = re.compile(r"(?:photo|image)?credits?|author|photographer|licen[cs]e|attribution|source")
COUNTER = re.compile(r"(?:caption|comment|sentence|row)?(?:id|no|number|index|count)")
LETTER = re.compile(r"[^\W\d_]")
ADDRESS = re.compile(r"\s*https?://\S+\s*")


@dataclass(frozen=True)
class Columns:
    file: int
    header: tuple[str, ...]  # empty if the table has none
    first_row: int  # after any title and the header
    credits: tuple[int, ...]
    not_captions: frozenset[int]
    named: bool  # whether the header says which columns are captions
    evidence: tuple[int, ...]  # greater for the delimiter that the table was saved with

    @property
    def ignored(self) -> list[str]:
        unused = self.not_captions - {self.file, *self.credits}
        return [self.header[column] for column in sorted(unused) if self.header[column]]


def find_columns(rows: Sequence[list[str]]) -> Columns | None:
    """From the table's first rows. None if they show no column of file names."""
    found = [
        (number, column, cell)
        for number, cells in enumerate(rows)
        for column, cell in enumerate(cells)
        if len(cells) > 1 and len(cell) < LONGEST_TEXT and PICTURE_NAME.search(cell)
    ]
    counts = Counter(column for _, column, cell in found if not ADDRESS.fullmatch(cell))
    file = counts.most_common(1)[0][0] if counts else None
    start = next((number for number, column, _ in found if column == file), len(rows))
    headers = [number for number in range(start) if is_header(rows[number])]
    # A title such as "Photos, 2024" may pass for a header, but names no caption.
    labelled = max(headers, key=lambda number: _names_captions(rows[number]), default=None)
    if labelled is not None:
        header, start = rows[labelled], labelled + 1
    else:
        header = next((cells for cells in reversed(rows[:start]) if _filled(cells) > 1), [])
    labels = [_label(cell) for cell in header]
    if file is None:
        if labelled is None:
            return None
        file = (_matching(FILE, labels) or _matching(FILE_AT_A_PINCH, labels))[0]
    credits = [column for column in _matching(CREDIT, labels) if column != file]
    others = {file, *credits, *_matching(COUNTER, labels)}
    named = set(_matching(CAPTION, labels)) - others
    if named:
        for column, cell in enumerate(header):  # one heading may stand over several columns
            if column - 1 in named and not cell.strip():
                named.add(column)
        others |= set(range(len(header))) - named
    clean = sum(column == file and not re.search("[,;\t|]", cell) for _, column, cell in found)
    return Columns(
        file=file,
        header=tuple(map(tidy, header)),
        first_row=start,
        credits=tuple(credits),
        not_captions=frozenset(others),
        named=bool(named),
        evidence=(clean, labelled is not None, len(found)),
    )


def reads_as_caption(cell: str) -> bool:
    """For a column with no heading to go by: not a number, a date or an address."""
    return bool(LETTER.search(cell)) and not ADDRESS.fullmatch(cell)


def is_header(cells: list[str]) -> bool:
    labels = [_label(cell) for cell in cells]
    if _matching(FILE, labels):
        return _filled(cells) > 1
    return bool(_matching(FILE_AT_A_PINCH, labels)) and _names_captions(cells)


def _names_captions(cells: list[str]) -> bool:
    return any(CAPTION.fullmatch(_label(cell)) for cell in cells)


def _label(cell: str) -> str:
    """`File name (required)` and `caption_2` as `filename` and `caption`."""
    return re.sub(r"\d", "", label(cell.partition("(")[0]))


def _matching(pattern: re.Pattern[str], labels: list[str]) -> list[int]:
    return [column for column, label in enumerate(labels) if pattern.fullmatch(label)]


def _filled(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)

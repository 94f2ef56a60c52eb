"""A puzzle as a file spells it. Every format yields drafts, and one function judges them."""

import re
from dataclasses import dataclass, field

from engines.connections.files.cleaning import clean, excerpt, trim
from engines.connections.files.dates import read_date
from engines.connections.puzzle import GROUPS, Group, Puzzle, check_puzzle
from engines.game import Refusal

LONGEST_ID = 80  # short enough to show in a list of puzzles
MOST_NAMES_SHOWN = 6  # in a reason, which has to stay a short line
SQUARES = "🟨🟩🟦🟪"
COLOURS = ("yellow", "green", "blue", "purple")
NAMED_LEVELS = {name: level for names in (SQUARES, COLOURS) for level, name in enumerate(names)}
NO_LEVEL = {"", "-", "-1", "n/a", "#n/a", "na", "nan", "none", "null"}
SPREADSHEET_NUMBER = re.compile(r"-?\d{1,15}([.,]0{1,2}|([.,]\d{1,15})?[eE][+-]\d\d?)")


@dataclass
class DraftGroup:
    name: str
    level: str
    words: list[str]


@dataclass
class Draft:
    place: str  # such as "line 18"
    id: str = ""
    date: str = ""
    groups: list[DraftGroup] = field(default_factory=list)
    problem: str = ""  # what the format's reader already found wrong

    @property
    def where(self) -> str:
        """Its place, with the id and date that its author knows it by."""
        labels = [self.id and f"id {excerpt(self.id)}", excerpt(self.date)]
        return f"{self.place} ({', '.join(filter(None, labels))})" if any(labels) else self.place


def finish(draft: Draft, position: int, date_order: str | None) -> Puzzle:
    """The playable puzzle, or a refusal with the reason that it is not one."""
    if draft.problem:
        raise Refusal(draft.problem)
    if len(draft.groups) != GROUPS:
        raise Refusal(_wrong_count(draft.groups))
    groups = [
        Group(clean(group.name), level, tuple(map(clean, group.words)))
        for group, level in zip(draft.groups, _levels(draft.groups), strict=True)
    ]
    puzzle_id = whole_number(clean(draft.id)) or str(position)
    if len(puzzle_id) > LONGEST_ID:
        raise Refusal(f"Its id has over {LONGEST_ID} characters.")
    groups.sort(key=lambda group: group.level)
    puzzle = Puzzle(tuple(groups), puzzle_id, read_date(draft.date, date_order))
    check_puzzle(puzzle)
    return puzzle


def whole_number(text: str) -> str:
    """The 3 that a spreadsheet saved as 3.0, 3,00 or 3.00E+00. Other text is unchanged."""
    if not SPREADSHEET_NUMBER.fullmatch(text):
        return text
    number = float(text.replace(",", "."))
    return str(int(number)) if number.is_integer() else text


def read_level(spelling: str) -> int | None:
    text = whole_number(trim(spelling).casefold().replace("−", "-"))
    if text in NO_LEVEL:
        return None
    if text in NAMED_LEVELS:
        return NAMED_LEVELS[text]
    if not re.fullmatch(r"\d{1,2}", text):
        raise Refusal(f"The level {excerpt(spelling)} is not 0 to 3 or a group's colour.")
    return int(text)


def _wrong_count(groups: list[DraftGroup]) -> str:
    """With the names, among which a misspelled one stands out."""
    names = " | ".join(excerpt(group.name) for group in groups[:MOST_NAMES_SHOWN])
    listed = f": {names}" if 0 < len(groups) <= MOST_NAMES_SHOWN else ""
    return f"It has {len(groups)} group{'s' * (len(groups) != 1)}, not {GROUPS}{listed}."


def _levels(groups: list[DraftGroup]) -> list[int]:
    """Levels 1 to 4 count from 0, and groups with none take the unused ones in the file's order."""
    given = [read_level(group.level) for group in groups]
    if set(given) == set(range(1, GROUPS + 1)):
        return [level - 1 for level in given if level]
    unused = (level for level in range(GROUPS) if level not in given)
    return [next(unused) if level is None else level for level in given]

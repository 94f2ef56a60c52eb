"""A puzzle as a file spells it. Every format yields drafts, and one function judges them."""

from collections.abc import Callable
from dataclasses import dataclass, field

from engines.connections.files.levels import read_levels
from engines.connections.puzzle import GROUPS, Group, Puzzle, check_puzzle
from engines.files.cleaning import DAMAGED, cleaned, excerpt, whole_number
from engines.files.dates import read_date
from engines.game import Refusal

MOST_PUZZLES = 10_000
LONGEST_ID = 80  # short enough to show in a list of puzzles
LONGEST_TEXT = 1000  # far past the limit of any name or tile
MOST_NAMES_SHOWN = 6  # in a reason, which has to stay a short line


@dataclass(slots=True)
class DraftGroup:
    name: str
    level: str
    words: list[str]


@dataclass(slots=True)
class Draft:
    """A puzzle, or the part of one that a row or a line gives."""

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

    def respelled(self, spell: Callable[[str], str]) -> "Draft":
        groups = [
            DraftGroup(spell(group.name), spell(group.level), list(map(spell, group.words)))
            for group in self.groups
        ]
        return Draft(self.place, spell(self.id), spell(self.date), groups, spell(self.problem))


def check_count(puzzles: int) -> None:
    if puzzles > MOST_PUZZLES:
        raise Refusal(f"The file is over the limit of {MOST_PUZZLES:,} puzzles.")


def finish(draft: Draft, position: int, date_order: str | None) -> Puzzle:
    """The playable puzzle, or a refusal with the reason that it is not one."""
    if draft.problem:
        raise Refusal(draft.problem)
    if len(draft.groups) != GROUPS:
        raise Refusal(_wrong_count(draft.groups))
    levels = read_levels([group.level for group in draft.groups])
    groups = [
        Group(sound(group.name), level, tuple(map(sound, group.words)))
        for group, level in zip(draft.groups, levels, strict=True)
    ]
    puzzle_id = whole_number(sound(draft.id)) or str(position)
    if len(puzzle_id) > LONGEST_ID:
        raise Refusal(f"Its id has over {LONGEST_ID} characters.")
    groups.sort(key=lambda group: group.level)
    puzzle = Puzzle(tuple(groups), puzzle_id, read_date(draft.date, date_order))
    check_puzzle(puzzle)
    return puzzle


def sound(text: str) -> str:
    """The text cleaned, unless it lost a character on its way here."""
    text = cleaned(text[:LONGEST_TEXT])
    if DAMAGED.search(text):
        raise Refusal(f"The text {excerpt(text)} has a damaged or control character.")
    return text


def _wrong_count(groups: list[DraftGroup]) -> str:
    """With the names, among which a misspelled one stands out."""
    names = " | ".join(excerpt(group.name) for group in groups[:MOST_NAMES_SHOWN])
    listed = f": {names}" if 0 < len(groups) <= MOST_NAMES_SHOWN else ""
    return f"It has {len(groups)} group{'s' * (len(groups) != 1)}, not {GROUPS}{listed}."

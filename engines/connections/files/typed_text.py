"""Typed puzzles: a group a line, easiest first, with a blank line between puzzles."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

from engines.connections.files import labels
from engines.connections.files.cleaning import trim
from engines.connections.files.dates import readings
from engines.connections.files.drafts import SQUARES, Draft, DraftGroup
from engines.connections.files.group_lines import (
    LONGEST_LINE,
    has_separator,
    parse_group_line,
    split_name,
    split_tiles,
)
from engines.connections.files.limits import check_count
from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.game import Refusal

COMMENT = re.compile(r"#+(\s|$)|//")
BULLET = re.compile(r"([-*•–]|\d{1,2}[.)])\s+")
COLOUR = re.compile(rf"([{SQUARES}])+\s*(?=[^\s:])")
NUMBERED = re.compile(
    r"(?:(?:puzzle|game|connections|parlour|id)[\s:#]*|#)(\d+)\b[\s:,(–—-]*", re.I
)
PLAIN_PUZZLE = re.compile(r"^(?:\n?[^\n:#/]++:(?:[^\n,;]++[,;]){3}[^\n,;]++$\n?){4}", re.MULTILINE)
HEADINGS = {
    *labels.ID,
    *labels.DATE,
    "connections",
    "title",
    "author",
    "by",
    "editor",
    "note",
    "notes",
    "source",
}


@dataclass
class Line:
    """A line that is meant as a group, with what came between it and the one before."""

    number: int
    text: str
    blanks: int
    headings: list[str]


def typed_drafts(text: str) -> list[Draft]:
    """Empty unless some line is a sound group: colons alone do not make prose a puzzle file."""
    # Those in the usual form are counted far sooner than they are read.
    check_count(sum(1 for _ in PLAIN_PUZZLE.finditer(text)))
    lines: list[Line] = []
    for line in _group_lines(text):
        lines.append(line)
        check_count(len(lines) // (GROUPS + 1))  # loose, as broken puzzles may have extra lines
    if not any(isinstance(_group(line.text), DraftGroup) for line in lines):
        return []
    return [_draft(block) for block in _puzzle_blocks(lines)]


def _group_lines(text: str) -> Iterator[Line]:
    blanks, headings = 0, list[str]()
    for number, raw in enumerate(io.StringIO(text), 1):
        line = raw.strip()[: LONGEST_LINE + 1]
        if not trim(line).strip(",;"):
            blanks += 1
        elif not COMMENT.match(line) and _is_group(line):
            yield Line(number, line, blanks, headings)
            blanks, headings = 0, []
        elif not COMMENT.match(line) or any(_id_and_date(line)):
            headings.append(line)


def _is_group(line: str) -> bool:
    parts = split_name(line)
    if not parts:
        return has_separator(line) and len(split_tiles(line)) >= GROUP_SIZE
    name, rest = parts
    listed = len(split_tiles(rest)) == GROUP_SIZE
    if listed and has_separator(rest):
        return True
    if labels.label(name) in HEADINGS or any(_id_and_date(line)):
        return False
    return has_separator(rest) or (listed and ":" in line)


def _puzzle_blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Four lines each where the layout allows. A run that does not divide stays whole, as broken:
    to cut it anyway would mix the groups of neighbouring puzzles."""
    spacing = min((line.blanks for line in lines[1:]), default=0)  # 1 if double-spaced
    runs: list[list[Line]] = []
    for line in lines:
        if not runs or line.blanks > spacing or line.headings:
            runs.append([])
        runs[-1].append(line)
    joined = runs[:1]
    for run in runs[1:]:
        if _is_one_puzzle(joined[-1], run, spacing):
            joined[-1] += run
        else:
            joined.append(run)
    for run in joined:
        size = len(run) if len(run) % GROUPS else GROUPS
        yield from (run[start : start + size] for start in range(0, len(run), size))


def _is_one_puzzle(before: list[Line], after: list[Line], spacing: int) -> bool:
    """Whether what parts two short runs is only a stray blank line, or a line of other text."""
    if any(any(_id_and_date(heading)) for heading in after[0].headings):
        return False
    total = len(before) + len(after)
    return total == GROUPS or (total < GROUPS and after[0].blanks <= spacing)


def _draft(block: list[Line]) -> Draft:
    draft = Draft(f"line {block[0].number}")
    for heading in block[0].headings:
        puzzle_id, date = _id_and_date(heading)
        draft.id, draft.date = puzzle_id or draft.id, date or draft.date
    for line in block:
        group = _group(line.text)
        if isinstance(group, Refusal):
            draft.problem = f"Line {line.number}: {group}"
            break
        draft.groups.append(group)
    return draft


def _group(line: str) -> DraftGroup | Refusal:
    if bullet := BULLET.match(line):
        line = line[bullet.end() :]
    colour = COLOUR.match(line)
    try:
        group = parse_group_line(line[colour.end() :] if colour else line, 0)
    except Refusal as refusal:
        return refusal
    return DraftGroup(group.name, colour[1] if colour else "", list(group.words))


def _id_and_date(heading: str) -> tuple[str, str]:
    """What a heading such as `Puzzle 12, 14 March 2031` or `Date: 2031-03-14` gives."""
    heading = re.sub(r"^#+\s", "", heading).strip(" *=")
    name, _, value = heading.partition(":")
    if labels.label(name) in labels.DATE:
        return "", value.strip()
    numbered = NUMBERED.match(heading)
    rest = heading[numbered.end() :] if numbered else heading
    dated = readings(rest) and not rest.isdecimal()
    return numbered[1] if numbered else "", rest.rstrip("):") if dated else ""

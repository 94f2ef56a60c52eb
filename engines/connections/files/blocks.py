"""Telling puzzles apart where a file has a group on each line, and only headings or blank lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engines.connections.files import labels
from engines.connections.files.drafts import Draft, check_count
from engines.connections.puzzle import GROUPS
from engines.files.cleaning import label
from engines.files.dates import is_date

PUZZLE = r"\b(?:puzzle|game|connections|parlour|id|day|no)"
# After a word for a puzzle or a #, or between any word and the date, which is then a bar.
NUMBER = re.compile(rf"(?i)(?:{PUZZLE}[\s:#,.]*+|#|^[^\W\d]++ (?=\d++\W*\|))(\d++)\b")
DATE = re.compile(
    r"(?ix) \b (?: \d{1,4}[-/.]\w{1,9}[-/.]\d{1,4} | [^\W\d]{3,10}\.?\ \d\d?(?:\w\w)?[, ]++\d{4}"
    r"| \d\d?(?:\w\w|\.)?\ (?:of\ |de\ )?[^\W\d]{3,10}\.?[, ]++(?:de\ )?\d{4} )"
    r"(?![-/.]?\d)"
)
LONGEST_HEADING = 200


@dataclass
class Line:
    """A line that is meant as a group, with what came between it and the one before."""

    draft: Draft
    blanks: int
    headings: list[str]


def id_and_date(heading: str) -> tuple[str, str]:
    """What a heading such as `Puzzle 12, 14 March 2031` or `Date: 2031-03-14` gives."""
    heading = re.sub(r"^(#+\s)+", "", heading[:LONGEST_HEADING]).strip(" *=")
    name, _, value = heading.partition(":")
    if label(name) in labels.DATE:
        return "", value.strip()
    if is_date(heading) and "#" not in heading:
        return "", heading.rstrip(":")
    date = next(filter(is_date, DATE.findall(heading)), "")
    number = NUMBER.search(heading.replace(date, "|") if date else heading)
    # A date in other text, as in "Exported on 2031-03-14", is not the puzzle's.
    is_its_date = number or re.search(rf"(?i)({PUZZLE}|answers|solution|quiz)\b", heading)
    return number[1] if number else "", date if is_its_date else ""


def block_drafts(lines: list[Line]) -> Iterator[Draft]:
    for count, block in enumerate(_blocks(lines), 1):
        check_count(count)
        draft = Draft(block[0].draft.place)
        for heading in block[0].headings:
            puzzle_id, date = id_and_date(heading)
            draft.id, draft.date = puzzle_id or draft.id, date or draft.date
        draft.groups = [group for line in block for group in line.draft.groups]
        draft.problem = next((line.draft.problem for line in block if line.draft.problem), "")
        yield draft


def _blocks(lines: list[Line]) -> Iterator[list[Line]]:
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
        if len(run) == GROUPS + 1 and [n for n, x in enumerate(run) if x.draft.problem] == [GROUPS]:
            yield from (run[:GROUPS], run[GROUPS:])  # a closing remark with a colon and a comma
            continue
        size = len(run) if len(run) % GROUPS else GROUPS
        yield from (run[start : start + size] for start in range(0, len(run), size))


def _is_one_puzzle(before: list[Line], after: list[Line], spacing: int) -> bool:
    """Whether what parts two short runs is only a stray blank line, or a line of other text."""
    total = len(before) + len(after)
    fits = total == GROUPS or (total < GROUPS and after[0].blanks <= spacing)
    return fits and not any(any(id_and_date(heading)) for heading in after[0].headings)

"""The words in a text that has one on each line."""

import re
from collections.abc import Iterator

from engines.codenames.packs.columns import SAMPLE, TOTAL
from engines.codenames.packs.entries import Entry, heads_words
from engines.files.cleaning import label

PADDING = ",; \t"
QUOTED = re.compile(r""""((?:[^"]|"")*+)"|'(.*)'|“(.*)”""")
BULLET = re.compile(r"^(?:[-*+•–·]\s++(?:\[[ xX]\]\s++)?|•|\d++(?:[.):]\s++|[.)](?=[^\W\d])))")
RULE = re.compile(r"[-=*~.]{3,}")
DECORATED = re.compile(r"\[.+\]|([=*_~-])\1.+\1\1")  # [Animals], == Animals ==
TITLE = re.compile(r"(?i)\b(words?|list|pack|deck|cards|codenames)\b|\S+ \S+ \S+")
# As likely to be a card as to head a column, so the reply tells that it was left out.
MAYBE_HEADING = re.compile("names?|items?|cards?|entry|entries|text|title|value|english")
MOST_TITLES = 3


def line_entries(lines: list[str], filled: list[int], headings: bool) -> Iterator[Entry]:
    """Bullets, quotes and commas are the list's own if most lines have them, else the entry's."""
    sample = [lines[n].strip() for n in filled[:SAMPLE]]
    bulleted = 2 * sum(bool(BULLET.match(line)) for line in sample) > len(sample)
    padded = 2 * sum(lines[n][-1] in PADDING or lines[n][0] in ",;" for n in filled[:SAMPLE]) > len(
        sample
    )
    quoted = 2 * sum(BULLET.sub("", line, 1)[:1] in "\"'“" for line in sample) > len(sample)
    above = _column_heading(lines, filled) if headings else 0
    for n in filled[above:]:
        line = lines[n].strip(PADDING) if padded else lines[n].strip()
        if RULE.fullmatch(line) or (n == filled[-1] and _is_total(line)):
            continue
        bullet = BULLET.match(line) if bulleted else None
        if headings and not bullet and (bulleted or _is_heading(lines, n, filled)):
            yield Entry(n + 1, line, "a heading")
            continue
        line = line[bullet.end() :] if bullet else line
        # A spreadsheet quotes just the cells that need it, and YAML those that it would misread.
        needs_quotes = line.startswith('"') and any(mark in line[1:-1] for mark in ',;"')
        yield Entry(n + 1, unquoted(line) if quoted or bullet or needs_quotes else line)


def unquoted(text: str) -> str:
    found = QUOTED.fullmatch(text)
    return found[found.lastindex or 0].replace('""', '"').replace("\\'", "'") if found else text


def _column_heading(lines: list[str], filled: list[int]) -> int:
    """How many lines a lone column's heading takes, with any titles above it."""
    for place, n in enumerate(filled[: MOST_TITLES + 1]):
        after_title = not lines[n - 1].strip(PADDING) and any(lines[n + 1 : n + 2])
        if heads_words(lines[n]) and (place == 0 or after_title):
            return place + 1
    return 0


def _is_heading(lines: list[str], n: int, filled: list[int]) -> bool:
    line, below = lines[n], lines[n + 1] if n + 1 < len(lines) else ""
    if n == filled[0]:
        others = [lines[other] for other in filled[1:SAMPLE]]
        if not below and TITLE.search(line) and len(others) > 1 and lines[filled[1] + 1]:
            return True
        if MAYBE_HEADING.fullmatch(label(line)) and [line, *others] != sorted([line, *others]):
            return True
    elif lines[n - 1]:
        return line.endswith(":") and line[0].isalpha()
    # The first line of a section.
    shouted = (
        line.isupper() and below.islower() and "" in lines[filled[0] : filled[0] + SAMPLE][:-1]
    )
    marked = DECORATED.fullmatch(line) and any(map(str.isalpha, line)) and below
    return bool(line.endswith(":") or RULE.fullmatch(below) or shouted or marked)


def _is_total(line: str) -> bool:
    return bool(TOTAL.fullmatch(line)) and any(map(str.isdecimal, line))

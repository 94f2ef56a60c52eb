"""The words in a text that has one on each line."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from engines.codenames.packs.columns import SAMPLE, TOTAL
from engines.codenames.packs.entries import FEWEST_WORDS, Entry, heads_words, which
from engines.files.cleaning import label

PADDING = ",; \t"
PADDED = re.compile("^[,;]|[,;]$")
OPENS_QUOTE = re.compile("^[\"'“]")
QUOTED = re.compile(r""""((?:[^"]|"")*+)"|'(.*)'|“(.*)”""")
ESCAPED_QUOTE = re.compile(r"""(\\(?=')|"(?=")|'(?='))(.)""")
BULLET = re.compile(
    r"^\t*+(?:[-*+•–·]\s++(?:\[[ xX]\]\s++)?|•|-(?=[^\W\d])|\d++(?:[.):]\s++|[.)](?=[^\W\d])))"
)
RULE = re.compile(r"[-=~.]{3,}|\*{3}")
DECORATED = re.compile(r"\[.+\]|([=*_~-])\1.+\1\1")  # [Animals], == Animals ==
DETAIL = re.compile(r"(?i)(name|title|author|description|language|version|source|licen[cs]e): ")
TITLE = re.compile(r"(?i)\b(words?|list|pack|deck|cards|codenames)\b|\S+ \S+ \S+")
# As likely to be a card as to head a column, so the reply tells that it was left out.
MAYBE_HEADING = re.compile("names?|items?|cards?|entry|entries|phrases?|text|title|value|english|0")
MOST_TITLES = 3
WHICH_SECTION = (
    "Keep only that one. To use all, delete the headings or put # and a space before them"
)


def line_entries(lines: list[str], filled: list[int], headings: bool) -> Iterator[Entry]:
    """Bullets, quotes and commas are the list's own if most lines have them, else the entry's."""
    sample = [lines[n] for n in filled[:SAMPLE]]
    bulleted, padded, quoted = (
        2 * sum(bool(habit.search(line)) for line in sample) > len(sample)
        for habit in (BULLET, PADDED, OPENS_QUOTE)
    )
    above = _column_heading(lines, filled) if headings else 0
    end = _total(lines, filled, has_header=above > 0) if headings else len(filled)
    for n in filled[above:end]:
        line = lines[n].strip(PADDING) if padded else lines[n].strip()
        if line == '""' or RULE.fullmatch(line):
            continue
        bullet = BULLET.match(line) if bulleted else None
        if headings and not bullet and (bulleted or _is_heading(lines, n, filled)):
            yield Entry(n + 1, line, "a heading")
            continue
        line = line[bullet.end() :].partition(" # ")[0].rstrip() if bullet else line
        # A spreadsheet quotes just the cells that need it, and YAML those that it would misread.
        needs_quotes = line.startswith('"') and any(mark in line[1:-1] for mark in ',;"')
        yield Entry(n + 1, unquoted(line) if quoted or bullet or needs_quotes else line)


def one_list(entries: Iterable[Entry]) -> list[Entry]:
    """Sections are a pack's topics, unless two of them could each fill a board."""
    entries, sections, name = list(entries), defaultdict[str, list[Entry]](list), "the first"
    for entry in entries:
        if entry.fault:
            name = entry.text.strip("[]=*_~-: ")
        else:
            sections[name].append(entry)
    if len(full := [name for name in sections if len(sections[name]) >= FEWEST_WORDS]) > 1:
        raise which(full, "lists of words", WHICH_SECTION)
    return entries


def unquoted(text: str) -> str:
    found = QUOTED.fullmatch(text)
    return ESCAPED_QUOTE.sub(r"\2", found[found.lastindex or 0]) if found else text


def _column_heading(lines: list[str], filled: list[int]) -> int:
    """How many lines a lone column's heading takes, with any titles above it."""
    for place, n in enumerate(filled[: MOST_TITLES + 1]):
        after_title = not lines[n - 1].strip(f'{PADDING}"') and any(lines[n + 1 : n + 2])
        if heads_words(lines[n]) and (place == 0 or after_title):
            return place + 1
    return 0


def _is_heading(lines: list[str], n: int, filled: list[int]) -> bool:
    line, below = lines[n], "".join(lines[n + 1 : n + 2])
    if DETAIL.match(line) or (line.endswith(":") and line[0].isalpha()):
        return True
    if n != filled[0] and lines[n - 1]:
        return False
    if n == filled[0] and len(filled) >= FEWEST_WORDS:
        stands_alone = not below and lines[filled[1] + 1] and TITLE.search(line)
        is_count = line == str(len(filled) - 1)
        if stands_alone or is_count or _is_title([lines[other] for other in filled[:SAMPLE]]):
            return True
    # The first line of a section.
    shouted = line.isupper() and below.islower() and _has_sections(lines, filled)
    decorated = DECORATED.fullmatch(line) and any(map(str.isalpha, line)) and below
    return bool(RULE.fullmatch(below) or shouted or decorated)


def _is_title(sample: list[str]) -> bool:
    """Whether the first line is unlike the rest, or speaks of words, and is not in its place."""
    first, *rest = sample
    if first != first.upper() and all(map(str.isupper, rest)):
        return True
    parts = re.split("[ _]", first)
    names = any(map(heads_words, parts)) or all(MAYBE_HEADING.fullmatch(label(p)) for p in parts)
    return names and sample != sorted(sample)


def _has_sections(lines: list[str], filled: list[int]) -> bool:
    """Whether every block of lines begins in capitals, as a stray NASA would not."""
    starts = [lines[n] for n in filled[:SAMPLE] if n == filled[0] or not lines[n - 1]]
    return len(starts) > 1 and all(map(str.isupper, starts))


def _total(lines: list[str], filled: list[int], has_header: bool) -> int:
    """Where a closing total begins. With no number, header or gap to tell, `total` is a card."""
    for place in range(max(2, len(filled) - 2), len(filled)):
        line, above = lines[filled[place]], lines[filled[place] - 1]
        rest = "".join(lines[n] for n in filled[place + 1 :])
        is_apart = has_header and (not above or (line.istitle() and not above.istitle()))
        if TOTAL.fullmatch(line + rest) and (is_apart or re.search(r"\d", line + rest)):
            return place
    return len(filled)

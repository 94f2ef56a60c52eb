"""A text's entries, whichever way it lists them. The content tells which, never a file's name."""

import re
from collections.abc import Iterator

from engines.codenames.packs.json_list import json_entries, list_start
from engines.codenames.packs.lines import Entry, is_comment, split_lines
from engines.codenames.packs.spreadsheet import column_entries, find_header

SEPARATORS = ",;，；、،؛"  # with those of Chinese, Japanese and Arabic
QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
FIELD = re.compile(rf'\s*+"(?:[^"]|"")*+"\s*+(?![^{SEPARATORS}])|[^{SEPARATORS}]+')
PADDING = ",; \t"
SAMPLE = 200  # lines, enough to see a habit


def entries_of(text: str, lone_heading: bool = True) -> Iterator[Entry]:
    """With `lone_heading`, a line that is only `word` may head a column, instead of being one."""
    lines = split_lines(text)
    filled = [n for n, line in enumerate(lines) if line and not is_comment(line)]
    if filled and lines[filled[0]].lstrip()[0] in "[{/":
        bare = "\n".join("" if is_comment(line) else line for line in lines)
        if (start := list_start(bare)) is not None:
            return json_entries(bare, start)
    if len(filled) == 1:
        return _split(filled[0] + 1, lines[filled[0]])
    if header := find_header(lines, filled, lone_heading):
        return column_entries(lines, header)
    return _one_a_line(lines, filled)


def _split(number: int, line: str) -> Iterator[Entry]:
    if not any(separator in line for separator in SEPARATORS):
        line = line.replace("\t", ",")  # a row copied from a spreadsheet
    return (Entry(number, _unquoted(field[0].strip())) for field in FIELD.finditer(line))


def _one_a_line(lines: list[str], filled: list[int]) -> Iterator[Entry]:
    """Quotes and commas round an entry are a program's if most lines have them, else its own."""
    sample = [lines[n] for n in filled[:SAMPLE]]
    padded = 2 * sum(line[-1] in PADDING for line in sample) > len(sample)
    quoted = 2 * sum(line[0] == '"' for line in sample) > len(sample)
    for n in filled:
        line = lines[n].strip(PADDING) if padded else lines[n].strip()
        if not line:
            continue
        # A spreadsheet quotes just the cells that need it.
        needs_quotes = any(mark in line[1:-1] for mark in ',;"')
        yield Entry(n + 1, _unquoted(line) if quoted or needs_quotes else line)


def _unquoted(text: str) -> str:
    found = QUOTED.fullmatch(text)
    return found[1].replace('""', '"') if found else text

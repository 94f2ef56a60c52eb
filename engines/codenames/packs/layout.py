"""A text's entries, whichever way it lists them. The content tells which, never a file's name."""

import re
from collections.abc import Iterator
from heapq import merge
from itertools import islice

from engines.codenames.packs.columns import SAMPLE, holds_words, table_entries, word_header
from engines.codenames.packs.descriptions import is_described_header, split_descriptions
from engines.codenames.packs.entries import (
    FEWEST_WORDS,
    LONGEST_ENTRY,
    Entry,
    check_count,
    heads_words,
)
from engines.codenames.packs.lines import BULLET, DETAIL, PADDING, line_entries, one_list, unquoted
from engines.codenames.packs.lists import document_entries
from engines.files.cleaning import INVISIBLE
from engines.files.rows import Row, delimiters_of, rows_of
from engines.files.text import plain
from engines.files.values import document_of
from engines.game import Refusal

LINE_ENDS = re.compile("[\v\x85\u2028\u2029]")
SEPARATORS = ",;，；、،؛"  # with those of Chinese, Japanese and Arabic
DELIMITER = re.compile(f"[{SEPARATORS}\t|]")
FIELD = re.compile(rf'\s*+"(?:[^"]|"")*+"\s*+(?![^{SEPARATORS}])|[^{SEPARATORS}]+')
# A column of row numbers is often headed #, and #️⃣ is an emoji.
COMMENT = re.compile(r'\s*+(?:#(?![,;\t|]|\ufe0f?\u20e3)|//\s|"?sep=.\W*$)')
FRONT_MATTER = re.compile(r"\A---\n\w+:.*\n(?:.*\n){0,20}?---$", re.MULTILINE)  # of a blog post
HASHTAG = re.compile(rf"#\w.{{0,{LONGEST_ENTRY - 2}}}")
TOPIC = re.compile(r"^[^,;:\t\"]{1,40}: (?=[^,]++,[^,]++,)")  # Animals: cat, dog, owl
# Between a word and its meaning, or its count or rank.
GLOSS = re.compile(r" [-–—] | ?= ?|: |(?<! ) ++(?=[\d.,]++$)|(?<=\d) ++")


def entries_of(text: str, is_pack: bool = True, described: bool | None = None) -> Iterator[Entry]:
    """A dictionary is read as a pack is, but has no limit on entries and no heading lines.

    `described` says whether `Gengar: a ghost` is a card and its description, or all one card.
    Left open, it is the first only if nearly all lines are like it.
    """
    entries = _entries(text, is_pack, described)
    if not described:
        return entries
    found = list(entries)
    parts = split_descriptions(["" if e.fault or e.description else e.text for e in found])
    return (
        entry._replace(text=card, description=said) if said else entry
        for entry, (card, said) in zip(found, parts, strict=True)
    )


def _entries(text: str, is_pack: bool, described: bool | None) -> Iterator[Entry]:
    text = LINE_ENDS.sub("\n", INVISIBLE.sub("", plain(text)))
    if document := document_of(text):
        return document_entries(document, text)
    text = FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    # A leading tab stays, as it may follow an empty cell.
    lines = [line.rstrip().lstrip(" \xa0\u3000") for line in text.split("\n")]
    filled = [n for n, line in enumerate(lines) if line and not COMMENT.match(line)]
    if is_pack:  # loosely, as not every line is an entry, but before the rows are cut
        check_count(sum(bool(lines[n].strip(PADDING)) for n in filled) // 3)
    hashtags = [
        Entry(n, line, "starts with #, which marks a comment")
        for n, line in enumerate(lines if "#" in text else (), 1)
        if HASHTAG.fullmatch(line)
    ]
    said = _cut_descriptions(lines, filled) if described else {}
    if len(filled) == 1:
        entries = _one_line(filled[0] + 1, lines[filled[0]])
    elif rows := (described is None and _glossary(lines, filled)) or _table(lines, filled):
        entries = table_entries(rows, headed=_is_ruled_under(rows[0], lines))
    else:
        entries = line_entries(lines, filled, headings=is_pack)
        entries = iter(one_list(entries)) if is_pack else entries
    if said:
        entries = (entry._replace(description=said.get(entry.line, "")) for entry in entries)
    return merge(entries, hashtags, key=lambda entry: entry.line) if hashtags else entries


def _cut_descriptions(lines: list[str], filled: list[int]) -> dict[int, str]:
    """Take them out of a list's lines, so that their commas do not make a table of it."""
    places = [n for n in filled if not DETAIL.match(lines[n])]
    parts = split_descriptions([lines[n] for n in places])
    if 2 * sum(bool(DELIMITER.search(card.strip(PADDING))) for card, _ in parts) > len(parts):
        return {}
    for n, (card, said) in zip(places, parts, strict=True):
        lines[n] = unquoted(card) if said else card
    return {n + 1: said for n, (_, said) in zip(places, parts, strict=True) if said}


def _one_line(number: int, line: str) -> Iterator[Entry]:
    if not any(separator in line for separator in SEPARATORS):
        line = re.sub("[\t|]", ",", line)  # a row copied from a spreadsheet
    fields = (field[0].strip() for field in FIELD.finditer(TOPIC.sub("", line)))
    return (Entry(number, unquoted(field)) for field in fields)


def _table(lines: list[str], filled: list[int]) -> list[Row]:
    """Empty unless one delimiter runs through the text: in a list, a comma is part of its entry."""
    sample = [lines[n] for n in filled[:SAMPLE]]
    delimiters = [d for d in delimiters_of(lines) + SEPARATORS[2:] if any(d in s for s in sample)]
    for delimiter in sorted(delimiters, key=lambda d: (-sum(d in s for s in sample), d == ",")):
        first = list(islice(_rows(lines, delimiter), SAMPLE))
        split = sum(len(row.cells) > 1 for row in first)
        wide = sum(len(list(filter(str.strip, row.cells))) > 1 for row in first)
        header = word_header(first)
        headed = header is not None and (header == 0 or 2 * split > len(first))
        headed |= bool(first) and is_described_header(first[0].cells)
        is_ruled = bool(first) and _is_ruled_under(first[0], lines)
        if headed or is_ruled or 2 * wide > len(first) or (wide and len(first) < FEWEST_WORDS):
            return list(_rows(lines, delimiter, checked=True))
    # A spreadsheet's lone column may have a line break in a cell.
    is_tall = any(row.height > 1 for row in islice(_rows(lines, ","), SAMPLE))
    return list(_rows(lines, ",")) if is_tall and any(map(heads_words, sample[:1])) else []


def _rows(lines: list[str], delimiter: str, checked: bool = False) -> Iterator[Row]:
    for row in rows_of(lines, delimiter):
        line = lines[row.line - 1]
        if COMMENT.match(line):
            continue
        if checked and row.height == 1 and row.cells[-1].endswith("\n"):
            raise Refusal(f"A quotation mark on line {row.line} is never closed.")
        if line[0] == "'":  # cut from a program's list
            row.cells[:] = (unquoted(cell.strip()) for cell in row.cells)
        elif bullet := BULLET.match(line):
            row.cells[0] = row.cells[0][bullet.end() :]
        if TOPIC.match(line):
            row.cells[0] = row.cells[0].partition(": ")[2]
        yield row


def _glossary(lines: list[str], filled: list[int]) -> list[Row]:
    """Rows for lines such as `acorn: an oak's nut` or `acorn 523`, if nearly all are so."""
    texts = ((n, lines[n].replace("\xa0", " ")) for n in filled)
    rows = (Row(n + 1, GLOSS.split(BULLET.sub("", spaced), 1)) for n, spaced in texts)
    first = list(islice(rows, SAMPLE))
    pairs = [r.cells for r in first if len(r.cells) > 1 and not re.search("[,;\t|]", r.cells[0])]
    is_habit = len(pairs) > max(0.8 * len(first), FEWEST_WORDS - 1)
    return [*first, *rows] if is_habit and any(map(holds_words, zip(*pairs, strict=True))) else []


def _is_ruled_under(row: Row, lines: list[str]) -> bool:
    """As the header of a table in Markdown is."""
    below = "".join(lines[row.line : row.line + 1])
    return len(row.cells) > 1 and bool(re.match(r"[ :|]*+--.*\|", below))

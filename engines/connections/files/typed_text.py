"""Typed puzzles: a group a line, easiest first, with a blank line between puzzles."""

import re
from collections.abc import Iterator

from engines.connections.files import group_lines, labels
from engines.connections.files.blocks import Line, block_drafts, id_and_date
from engines.connections.files.drafts import Draft, DraftGroup, check_count
from engines.connections.files.group_lines import LONGEST_LINE, is_list, split_name, split_tiles
from engines.connections.files.levels import EMOJI, NAMED, RANKS
from engines.connections.puzzle import GROUP_SIZE, GROUPS
from engines.files.cleaning import cleaned, label
from engines.game import Refusal

COMMENT = re.compile(r"#+(\s|$)|//")
BULLET = re.compile(r"^(?:[-*•–]|\d{1,2}[.)])\s+")
BOLD = re.compile(r"\*\*(?=\S)([^*]++)\*\*")
LEVEL_NAME = "|".join([*NAMED, *RANKS])
LEVEL = re.compile(
    rf"(?i)^([{''.join(EMOJI)}])+\s*+(?:[-:–]\s++)?"
    rf"|^[\[(]?({LEVEL_NAME})(?: group| category)?(?:[\])]:?|:|\s[-–—])\s++"
    r"|^(?:level|category|group) ([0-4])(?::|\s[-–—])\s++"
    rf"|\s\(({LEVEL_NAME})\)(?=:|\s[-–—]|$)"
)
BRACKETED = re.compile(r"([^:(]++)\(([^()]++)\)")  # NAME (A, B, C, D), or the other way round
# Four lines of one tile each, under their group's name.
FOUR_BULLETS = re.compile(r"(?m)^(?:[ \t]*+[-*•] [^\n:;,]++(?:\n|\Z)){4}")
PLAIN_PUZZLE = re.compile(r"^(?:\n?[^\n:#/]++:(?:[^\n,;]++[,;]){3}[^\n,;]++$\n?){4}", re.MULTILINE)
DASHED = re.compile(r"(?m)^[^\n:–—-]*+(?<= )[-–—] [^\n:,]++,")
COLON_THEN_DASH = re.compile(r"(?m)^([^\n:]++: [^\n:,;]{1,200}?) [-–—] (?=[^\n,]++,)")
HEADINGS = {*labels.ID, *labels.DATE, "connections", "title", "author", "by", "editor", "source"}
HEADINGS |= {"note", "notes"}


def typed_drafts(text: str) -> list[Draft]:
    """Empty unless some line is a sound group: colons alone do not make prose a puzzle file."""
    # Those in the usual form are counted far sooner than they are read.
    check_count(sum(1 for _ in PLAIN_PUZZLE.finditer(text)))
    lines: list[Line] = []
    if len(DASHED.findall(text)) > 2 * len(COLON_THEN_DASH.findall(text)):  # the dash ends a name
        text = COLON_THEN_DASH.sub(r"\1: ", text)
    for line in _group_lines(FOUR_BULLETS.sub(_on_one_line, text)):
        lines.append(line)
        check_count(len(lines) // (GROUPS + 1))  # loose, as broken puzzles may have extra lines
    return list(block_drafts(lines)) if any(line.draft.groups for line in lines) else []


def _on_one_line(bullets: re.Match[str]) -> str:
    tiles = [line.strip()[2:] for line in bullets[0].split("\n") if line]
    return bullets[0] if any(map(_is_group, tiles)) else "; ".join(tiles) + "\n" * GROUP_SIZE


def _group_lines(text: str) -> Iterator[Line]:
    blanks, headings, above = 0, list[str](), ""
    for number, raw in enumerate(text.split("\n"), 1):
        line = BOLD.sub(r"\1", BULLET.sub("", raw.strip()[: LONGEST_LINE + 1]))
        if not cleaned(line).strip(",;"):
            blanks += 1
        elif COMMENT.match(line) or not _is_group(bare := _without_level(line)[1]):
            above = line
            if not COMMENT.match(line) or any(id_and_date(line)):
                headings.append(line)
        else:
            if above and line == bare and is_list(line) and not split_name(line):  # named above
                headings = [heading for heading in headings if heading != above]
                line, blanks = f"{above.lstrip('# ').rstrip(':')}: {line}", 0
            yield Line(_draft(number, line), blanks, headings)
            blanks, headings, above = 0, [], ""


def _is_group(line: str) -> bool:
    if not (parts := split_name(line)):
        return group_lines.has_separator(line) and len(split_tiles(line)) >= GROUP_SIZE
    name, rest = parts
    if is_list(rest):
        return True
    if label(name) in HEADINGS or any(id_and_date(line)):
        return False
    return group_lines.has_separator(rest) or (":" in line and len(split_tiles(rest)) == GROUP_SIZE)


def _draft(number: int, line: str) -> Draft:
    level, bare = _without_level(line)
    if not split_name(bare):  # the colour is all the name that it has
        level, bare = "", _unbracketed(line)
    try:
        group = group_lines.parse_group_line(bare, 0)
    except Refusal as refusal:
        return Draft(f"line {number}", problem=f"Line {number}: {refusal}")
    return Draft(f"line {number}", groups=[DraftGroup(group.name, level, list(group.words))])


def _without_level(line: str) -> tuple[str, str]:
    """The level that a line gives, and the rest of it in the form `NAME: A, B, C, D`."""
    found = LEVEL.search(line)
    level = found[found.lastindex or 0] if found else ""
    bare = line.replace(found[0], "", 1) if found else line
    return level, _unbracketed(bare)


def _unbracketed(line: str) -> str:
    parts = BRACKETED.fullmatch(line)
    if parts and is_list(parts[2]):
        return f"{parts[1]}: {parts[2]}"
    is_reversed = parts and is_list(parts[1]) and not split_name(parts[1])
    return f"{parts[2]}: {parts[1]}" if parts and is_reversed else line

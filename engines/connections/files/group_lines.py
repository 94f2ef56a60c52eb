"""One group as a person types it: `NAME: A, B, C, D`."""

import contextlib
import re

from engines.connections.files.drafts import sound
from engines.connections.puzzle import GROUP_SIZE, LONGEST_NAME, Group, check_tiles
from engines.files.cleaning import excerpt
from engines.files.program_text import program_values
from engines.game import Refusal
from engines.words.server_emoji import SERVER_EMOJI, counted_length

LONGEST_LINE = 1000  # about twice the longest name and tiles
QUOTED = re.compile(r"""(?:^|(?<=[\s:,;|]))["“„](?:[^"“”]|"")*["”“](?=\s*(?:$|[:,;|\t]))""")
UNBROKEN = re.compile(f"{QUOTED.pattern}|{SERVER_EMOJI.pattern}")
# Tried in turn. A colon with no space after it may belong to a tile, such as 10:30.
NAME_ENDS = tuple(map(re.compile, (r":\s|：", r"(?<!\d):|:(?!\d\d)", r"\s[-–—=]\s", r"\t", ":")))
COMMA = r"[，、]|(?<!\d),|,(?!\d{3}(?!\d))"  # any but the one in 20,000
SEMICOLON = re.compile("[;；]")
SEPARATORS = (SEMICOLON, *map(re.compile, (r"\t+", r"\|", COMMA, r",\s", r"\s/\s")))
BARE_COMMA = re.compile(r",(?!0\d\d)")
SPACES = re.compile(r"\s+")


def parse_group_line(line: str, level: int) -> Group:
    """The group on a line such as `BOOKS: 1984, EMMA, DUNE, 20,000 LEAGUES`."""
    if len(line) > LONGEST_LINE:
        raise Refusal(f"A group's line can have at most {LONGEST_LINE:,} characters.")
    parts = split_name(line)
    if not parts:
        raise Refusal("Write a group as its name, a colon and four words, as in NAME: A, B, C, D.")
    name, words = sound(_unquoted(parts[0])), tuple(map(sound, listed_tiles(parts[1])))
    if not name or counted_length(name) > LONGEST_NAME:
        raise Refusal(f"A group's name must have 1 to {LONGEST_NAME} characters.")
    if len(words) != GROUP_SIZE:
        count = f"{len(words)} word{'s' * (len(words) != 1)}"
        advice = "separate them with commas"
        if len(words) > GROUP_SIZE:
            advice = "if a word holds a comma, separate them with semicolons"
        raise Refusal(f"The group {excerpt(name)} has {count}, not {GROUP_SIZE}: {advice}.")
    check_tiles(words)
    return Group(name, level, words)


def group_line(group: Group) -> str | None:
    """The plainest line that is read back as this very group, if there is one."""
    name, *words = ('"{}"'.format(text.replace('"', '""')) for text in (group.name, *group.words))
    for head in (group.name, name):
        for tiles in (", ".join(group.words), "; ".join(group.words), ", ".join(words)):
            with contextlib.suppress(Refusal):
                if parse_group_line(line := f"{head}: {tiles}", group.level) == group:
                    return line
    return None


def split_name(line: str) -> tuple[str, str] | None:
    """The name and the list after it. The name ends at the last colon before the list begins."""
    line = line.strip()
    masked = _masked(line)
    for pattern in NAME_ENDS:
        if not (end := pattern.search(masked)):
            continue
        if pattern is NAME_ENDS[0]:
            while (later := pattern.search(masked, end.end())) and not has_separator(
                masked[end.end() : later.start()]
            ):
                end = later
        name, tiles = line[: end.start()], line[end.end() :]
        return (tiles, name) if is_list(name) and not is_list(tiles) else (name, tiles)
    return None


def has_separator(text: str) -> bool:
    return any(separator.search(text) for separator in SEPARATORS)


def is_list(text: str) -> bool:
    """Whether the text is four tiles, with more than spaces between them."""
    return has_separator(text) and len(split_tiles(text[:LONGEST_LINE])) == GROUP_SIZE


def listed_tiles(cell: str) -> list[str]:
    """From one cell, where a program may have saved them as `['A', 'B', 'C', 'D']`."""
    cell = cell[:LONGEST_LINE].strip()
    tiles = program_values(cell) if re.fullmatch(r"""\[["'].*\]""", cell) else None
    if isinstance(tiles, list):
        return list(map(str, tiles))
    return split_tiles(re.sub(r"^\[([^\[\]]*)\]$", r"\1", cell))


def split_tiles(text: str) -> list[str]:
    """By the first separator that gives four tiles; failing that, by the one most used."""
    text = text.strip()
    masked = _masked(text)
    if masked.count("; ") > 1:  # then commas are inside tiles, even if they would make four
        return _split(text, masked, SEMICOLON)
    separators = [separator for separator in SEPARATORS if separator.search(masked)]
    if "," in masked and ", " not in masked:
        separators.append(BARE_COMMA)  # as in 100,200,300,400
    splits = [_split(text, masked, separator) for separator in separators]
    if not splits:
        spaced = _split(text, masked, SPACES)
        return spaced if len(spaced) == GROUP_SIZE else [text] if text else []
    return next((tiles for tiles in splits if len(tiles) == GROUP_SIZE), max(splits, key=len))


def _split(text: str, masked: str, separator: re.Pattern[str]) -> list[str]:
    edges = [0, *(edge for gap in separator.finditer(masked) for edge in gap.span()), len(text)]
    tiles = [_unquoted(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    while len(tiles) > GROUP_SIZE and not tiles[-1]:
        tiles.pop()
    return tiles


def _masked(text: str) -> str:
    """The text with its quotations and emoji blanked, so that nothing in them separates."""
    return UNBROKEN.sub(lambda whole: "_" * len(whole[0]), text)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].replace('""', '"') if QUOTED.fullmatch(text) else text

"""A JSON list of words, read an item at a time so that each has its line."""

import json
import re
from collections.abc import Iterator

from engines.codenames.packs.lines import Entry
from engines.game import Refusal

BLANK = r"(?:\s++|//[^\n]*+)*+"  # JSON has no comments, but people's files do
# A first entry such as [a link](...), [1] or {braces} does not make a file JSON.
LIST = re.compile(
    rf"{BLANK}\[(?={BLANK}"
    r"""[\s\[]*+(?:["']|\{\s*+"|(?:null|true|false|[-\d.]++)\s*+,|\]?\s*+\Z))"""
)
OBJECT = re.compile(rf'{BLANK}\{{{BLANK}"')
WORDS_MEMBER = re.compile(r'"words"\s*+:\s*+\[', re.IGNORECASE)
ANY_MEMBER = re.compile(r'"\s*+:\s*+\[')
SPACE = re.compile(BLANK)
SINGLE_QUOTED = re.compile(r"'([^'\\\n]*+)'")  # as Python and JavaScript print a list
DECODER = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)


def list_start(text: str) -> int | None:
    """Where the list's items begin, or None if the text is not JSON."""
    if found := LIST.match(text):
        return found.end()
    if not OBJECT.match(text):
        return None
    for member in (WORDS_MEMBER, ANY_MEMBER):
        if len(starts := [found.end() for found in member.finditer(text)]) == 1:
            return starts[0]
    raise Refusal('The JSON must be one list of words, such as ["anchor", "barrel"].')


def json_entries(text: str, start: int) -> Iterator[Entry]:
    line, counted, at = 1, 0, _past_space(text, start)
    while not text.startswith("]", at):
        line, counted = line + text.count("\n", counted, at), at
        value, end = _item(text, at)
        if isinstance(value, dict):
            value = next((value[key] for key in value if key.lower() == "word"), None)
        if isinstance(value, str):
            yield Entry(line, value)
        else:
            yield Entry(line, text[at:end], "not text")
        at = _past_space(text, end)
        if text.startswith(",", at):
            at = _past_space(text, at + 1)
        elif not text.startswith("]", at):
            raise _broken(text, at, "a comma is missing")
    if not OBJECT.match(text) and text[at + 1 :].strip(" \t\n;"):
        raise _broken(text, _past_space(text, at + 1), "there is more after the list")


def _item(text: str, at: int) -> tuple[object, int]:
    if found := SINGLE_QUOTED.match(text, at):
        return found[1], found.end()
    try:
        return DECODER.raw_decode(text, at)
    except json.JSONDecodeError as error:
        raise _broken(text, error.pos, "each word goes between double quotes") from error
    except RecursionError as error:
        raise _broken(text, at, "it is nested too deep") from error


def _past_space(text: str, at: int) -> int:
    found = SPACE.match(text, at)
    return found.end() if found else at


def _broken(text: str, at: int, cause: str) -> Refusal:
    line = text.count("\n", 0, at) + 1
    cause = cause if at < len(text) else "it ends before its closing bracket"
    return Refusal(f"The JSON list is broken at line {line}: {cause}.")

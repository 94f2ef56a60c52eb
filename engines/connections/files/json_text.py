"""JSON text to values, within the limits. Numbers stay as written, since 1.50 may be a tile."""

import json
import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from engines.connections.files.limits import DEEPEST_NESTING, MOST_PARTS, check_parts
from engines.game import Refusal

STRING = r'"(?:[^"\\\n]|\\.)*+"?'
COMMENT = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
# Each takes what it keeps in long runs: a match for every string would take far more memory.
COMMENTS = re.compile(rf'((?:{STRING}|[^"/]++)++)|{COMMENT}')
TRAILING_COMMAS = re.compile(rf'((?:{STRING}|[^",]++|,(?!\s*+[\]}}]))++)|,')
NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}\n'))
STRING_OF_BRACKETS = re.compile(rb'"[^"\n]*+"?')
STEPS = bytes.maketrans(b"[{]}", b"\1\1\xff\xff")  # in and out, as signed bytes
TOO_DEEP = f"The JSON is nested over the limit of {DEEPEST_NESTING} deep."
BETWEEN_VALUES = re.compile(r"[\s,]*")
OPENING = re.compile(r'(?:\s|//[^\n]*|/\*(?s:.*?)\*/)*+(\{|\[\s*+(?:[\[\]{"/]|\d+\s*,|\Z))')
DECODER = json.JSONDecoder(
    parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False
)


@dataclass(frozen=True)
class BrokenLine:
    """In a file with a value on each line, one that is not JSON."""

    number: int
    reason: str


def looks_like_json(text: str) -> bool:
    return bool(OPENING.match(text))


def json_values(text: str) -> list[Any]:
    """The file's values: one as a rule, several in JSON Lines or where files were joined."""
    try:
        return _values(text)
    except json.JSONDecodeError:
        text = _blanked(TRAILING_COMMAS, _blanked(COMMENTS, text)).rstrip()
    try:
        return _values(text)
    except json.JSONDecodeError as error:
        if lines := _values_by_line(text):
            return lines
        raise Refusal(_explain(error, error.lineno)) from error


def _values(text: str) -> list[Any]:
    _check_nesting(text)
    values: list[Any] = []
    position = 0
    while (gap := BETWEEN_VALUES.match(text, position)) and gap.end() < len(text):
        if text[gap.end()] not in "[{":
            raise json.JSONDecodeError("Unexpected text", text, gap.end())
        try:
            value, position = DECODER.raw_decode(text, gap.end())
        except RecursionError as error:
            raise Refusal(TOO_DEEP) from error
        values.append(value)
    if "\n" in text:  # a string that spans lines may have hidden brackets from the first check
        _check_nesting(text.replace("\n", ""))
    return values


def _values_by_line(text: str) -> list[Any]:
    """Empty unless the file is JSON Lines, where one bad line need not lose the others."""
    if not text.lstrip().startswith("{") or re.search(r"\n[ \t]*+[^{\s]", text.lstrip()):
        return []
    check_parts(text.count("\n"), "lines")
    values: list[Any] = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            values += _values(line)
        except json.JSONDecodeError as error:
            values.append(BrokenLine(number, _explain(error, number)))
    return [] if all(isinstance(value, BrokenLine) for value in values) else values


def _check_nesting(text: str) -> None:
    """Without a loop in Python, which would take longer than parsing does."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = unescaped.translate(None, NOT_STRUCTURE).replace(b'""', b"")
    steps = STRING_OF_BRACKETS.sub(b"", structure).translate(STEPS, b"\n")
    depths = accumulate(memoryview(steps[: 2 * MOST_PARTS]).cast("b"))
    if max(depths, default=0) > DEEPEST_NESTING:
        raise Refusal(TOO_DEEP)
    check_parts(steps.count(1), "lists and objects")


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Spaces for what the pattern finds outside strings, so that lines and columns stay true."""
    return pattern.sub(lambda found: found[1] or re.sub(".", " ", found[0]), text)


def _explain(error: json.JSONDecodeError, line: int) -> str:
    rest = error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated") or rest.isalpha():
        last = line + rest.count("\n")
        return f"The JSON ends early, at line {last}: it seems to have been cut off."
    fault = error.msg.removesuffix(" at")
    return (
        f"The JSON is broken at line {line}, column {error.colno}: {fault[0].lower()}{fault[1:]}."
    )
